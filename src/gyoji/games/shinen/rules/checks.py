"""Checks: 2D6 + 判定値, and then the cards, a bond or a reroll that the roller adds."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, Literal

from msgspec import Struct

from gyoji.dice.expression import kept_total
from gyoji.dice.rolls import Roll
from gyoji.engine.prompts import Label
from gyoji.engine.questions import Form, One, Question, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.known import reveal
from gyoji.games.shinen.model.sheet import Bond, Rating
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Ability, Stat, Trigger, Verdict
from gyoji.games.shinen.model.verses import verse
from gyoji.games.shinen.rules.hands import worst
from gyoji.games.shinen.rules.powers import Happening, fire, modified
from gyoji.text.message import Later, Msg, Text
from gyoji.text.typed import fold

REROLL: Literal["reroll"] = "reroll"
_PASS, _KEEP_YEARS = Msg("engine.pass"), Msg("choice.keep_years")
_ABILITIES = {fold(name): each for each in Ability for name in (each.value, each.name)}
_PLAIN_DICE = re.compile(r"([1-9])d([1-9]\d?)(?:kh([1-9]))?")


def _at_most(faces: tuple[int, ...], kept: int, most: int) -> bool:
    return sum(faces[-kept:]) <= most


class Check(Struct):
    """One check, from its declaration to its result."""

    who: Character
    skill: Ability | str
    rating: Rating
    target: int
    bonus: int = 0
    opposed: bool = False  # the defender has yet to set the real target
    pass_or_fail: bool = False  # nothing is gained by a higher total
    needs_card: bool = False
    stake: Any = None  # the blow or the spell that hangs on it, for the bot
    # What would be asked straight after a failure, so that it can share the prompt for cards.
    sequel: Callable[[], Question[Any]] | None = None
    formula: str = "check_bonus"
    part_of: Happening | None = None  # the attack that it makes or meets
    # Filled in as it is rolled.
    most_cards: int = 0  # that may be played
    roll: Roll = None  # type: ignore[assignment]
    kept: int = 1  # how many of its dice count, from the highest
    fumbled: bool = False
    rerolled: bool = False
    played: list[int] = []
    ruling: Verdict | None = None
    sequel_answer: Any = None  # None: it was not asked

    @property
    def total(self) -> int:
        return self.roll.read(kept_total, self.kept, True) + self.bonus

    @property
    def succeeded(self) -> bool:
        return self.reaches(self.target) if self.ruling is None else self.ruling is Verdict.SUCCESS

    def reaches(self, number: int) -> bool:
        """Whether the total is at least this. A fumble reaches nothing."""
        return not (self.fumbled or self.roll.read(_at_most, self.kept, number - self.bonus - 1))

    def label(self) -> Msg:
        key = "check.opposed" if self.opposed else "check.standing"
        return Msg(key, skill=self.skill, total=self.score(), target=self.target)

    def score(self) -> Text:
        return Msg("check.fumble") if self.fumbled else str(self.total)

    def thrown(self) -> Msg:
        """Show the dice, with the sum of those that count. A formula has told its own."""
        shown, total = self.roll.label(), self.total - self.bonus
        if not self.roll.sides:
            return Msg("check.result", total=total)
        return Msg(shown.key, **shown.values | {"total": total})


class BondUse(Bond, frozen=True, tag="Bond"):
    """A bond as a choice in a question."""


@lru_cache(maxsize=256)
def skill_named(name: str) -> Ability | str:
    return _ABILITIES.get(fold(name), name)


def rating_of(state: ShinenState, who: Character, skill: Ability | str) -> Rating:
    """Their rating in an ability or a skill, learnt or not."""
    return who.sheet.ratings.get(skill) or Rating(state.options.untrained, 0)


def make(ref: Referee, state: ShinenState, check: Check) -> None:
    """Roll a check, and let the roller improve it (SE-01)."""
    who, numbers = check.who, (check.rating.value, check.rating.level)
    reveal(state, who, check.skill)
    rolling = Happening(subject=who, check=check)
    if outer := check.part_of:
        rolling.other = outer.other if outer.subject is who else outer.subject
        rolling.sources, rolling.blow = outer.sources, outer.blow
    bonus = state.work_out(check.formula, who, numbers, ref) + who.modifier
    check.bonus += modified(ref, state, who, Stat.CHECK, bonus, rolling)
    _throw(ref, state, check)
    while _can_improve(state, check):
        answers = list(ref.ask(who, lambda: _improvements(state, check)))
        takes_cards = who.hand and check.most_cards
        cards = answers.pop(0) if takes_cards else []
        sequel_answer = answers.pop() if takes_cards and check.sequel else None
        if answers == [REROLL]:
            spend_years(ref, who, state.options.reroll_years, Msg("choice.reroll"))
            check.rerolled = True
            _throw(ref, state, check)
            continue
        if check.needs_card and not cards:
            cards = ref.ask(who, lambda: _theme(state, check, least=1)) or worst(state, who, 1)
        check.sequel_answer = sequel_answer
        if cards:
            _add_cards(ref, state, check, cards)
        if answers and (bond := answers[0]):
            _add_bond(ref, state, check, bond)
        break
    if who.ruling:
        check.ruling, check.fumbled, who.ruling = who.ruling, False, None
        ref.tell("check.overruled", who=who, verdict=check.ruling)
    fire(ref, state, Trigger.AFTER_CHECK, rolling)


def attempt(ref: Referee, state: ShinenState, check: Check) -> bool:
    """Make a check against its target, and announce the result."""
    make(ref, state, check)
    succeeded = check.succeeded
    ref.tell("check.success" if succeeded else "check.failure", who=check.who, check=check)
    return succeeded


def spend_years(ref: Referee, who: Character, years: int, why: Text) -> None:
    """Take years from their lifespan, and say when none are left."""
    who.years_left = max(0, who.years_left - years)
    ref.tell("years.spent", who=who, years=years, why=why, left=who.years_left)
    if not who.years_left:
        ref.tell("years.gone", who=who)


@lru_cache(maxsize=64)
def _plain_dice(formula: str) -> tuple[int, int, int] | None:
    """Read a formula such as 2D6 or 3D6KH2 as a count, sides and how many are kept."""
    found = _PLAIN_DICE.fullmatch(fold(formula) or "2d6")
    return found and (int(found[1]), int(found[2]), min(int(found[1]), int(found[3] or 9)))


def _throw(ref: Referee, state: ShinenState, check: Check) -> None:
    """Roll the table's dice. Plain ones are left unread, so that exact odds need not branch."""
    who, numbers = check.who, (check.rating.value, check.rating.level)
    if dice := _plain_dice(state.formulas.dice):
        count, sides, check.kept = dice
        check.roll = ref.roll(count, sides)
    else:
        check.roll = Roll([state.work_out("dice", who, numbers, ref)], 0)
    check.fumbled = check.roll.read(_at_most, check.kept, state.options.fumble)
    # No card saves a fumble, but a dream still needs its theme.
    most = 0 if check.fumbled else state.work_out("most_cards", who, numbers)
    check.most_cards = most if most > 0 else int(check.needs_card)
    roll, bonus, total = Later(check.thrown), f"{check.bonus:+}", Later(check.score)
    ref.tell("check.rolled", who=who, skill=check.skill, roll=roll, bonus=bonus, total=total)


def _can_improve(state: ShinenState, check: Check) -> bool:
    """Whether a card, a bond or a reroll could still help."""
    if check.pass_or_fail and check.succeeded:
        return False
    return bool(check.who.hand and check.most_cards) or len(_lifespan_uses(state, check)) > 1


def _lifespan_uses(state: ShinenState, check: Check) -> list[Bond | str | None]:
    """What they can buy with lifespan for this check. None is to buy nothing."""
    who, options = check.who, state.options
    uses: list[Bond | str | None] = [None]
    if who.years_left:
        if who.years_left >= options.bond_years and not check.fumbled:
            uses += [BondUse(bond.name, bond.value) for bond in who.sheet.bonds]
        if who.years_left >= options.reroll_years and not check.rerolled:
            uses.append(REROLL)
    return uses


def _improvements(state: ShinenState, check: Check) -> Form[tuple[Any, ...]]:
    """Ask in one prompt for all that may follow the roll. With no card to play, lifespan leads."""
    uses, most = _lifespan_uses(state, check), check.most_cards
    if not (most and check.who.hand):
        title = Msg("ask.boost_without_cards", check=check)
        label = partial(_use_label, state, _PASS)
        return Form("lifespan", [One("lifespan", uses, label, title=title)], order="plain")
    if check.needs_card:
        cards = _theme(state, check, int(REROLL not in uses))  # one who rerolls picks no card yet
    else:
        values = {"check": check, "most": most}
        cards = Some("boost", check.who.hand, 0, most, state.deck.label, values=values, about=check)
    parts: list[Question[Any]] = [cards]
    if len(uses) > 1:
        parts.append(One("lifespan", uses, partial(_use_label, state, _KEEP_YEARS)))
    if check.sequel:
        parts.append(check.sequel())
    return Form(cards.key, parts, about=check, order="" if check.needs_card else "plain")


def _theme(state: ShinenState, check: Check, least: int) -> Some[int]:
    """Ask for a dream's cards, each shown with its verse. None starts chosen."""

    def label(card: int) -> Label:
        return Label(state.deck.names[card], verse(state.verses, card), card=state.deck.faces[card])

    hand, most = check.who.hand, check.most_cards
    values = {"check": check, "most": most}
    return Some("theme", hand, least, most, label, values=values, about=check, fallback=[])


def _use_label(state: ShinenState, neither: Msg, use: Bond | str | None) -> Label:
    if isinstance(use, Bond):
        return Label(use.name, Msg("hint.bond", value=use.value, years=state.options.bond_years))
    if use:
        return Label(Msg("choice.reroll"), Msg("hint.reroll", years=state.options.reroll_years))
    return Label(neither)


def _add_cards(ref: Referee, state: ShinenState, check: Check, cards: list[int]) -> None:
    who, deck, check.played = check.who, state.deck, cards
    for card in cards:
        who.hand.remove(card)
        check.bonus += deck.number[card]
    ref.tell("check.cards", who=who, cards=deck.numbered(cards), total=Later(check.score))


def _add_bond(ref: Referee, state: ShinenState, check: Check, bond: Bond) -> None:
    who, check.bonus = check.who, check.bonus + bond.value
    spend_years(ref, who, state.options.bond_years, bond.name)
    ref.tell("check.bond", who=who, bond=bond.name, value=bond.value, total=Later(check.score))
