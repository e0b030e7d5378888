"""Checks: 2D6 + 判定値, and then the cards, a bond or a reroll that the roller adds."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from msgspec import Struct

from gyoji.dice.rolls import Roll
from gyoji.engine.prompts import Label
from gyoji.engine.questions import Form, One, Question, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.cards import NUMBER, card_label, card_name, card_names, face
from gyoji.games.shinen.model.known import reveal
from gyoji.games.shinen.model.sheet import Bond, Rating, Skill
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Ability, Verdict
from gyoji.games.shinen.model.verses import verse
from gyoji.games.shinen.rules.hands import bundle, worst
from gyoji.text.message import Msg, Text

REROLL: Literal["reroll"] = "reroll"
_PASS, _KEEP_YEARS = Msg("engine.pass"), Msg("choice.keep_years")


def _at_most(faces: tuple[int, ...], most: int) -> bool:
    return faces[0] + faces[1] <= most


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
    # Filled in as it is rolled.
    roll: Roll = None  # type: ignore[assignment]
    fumble: int = 0
    rerolled: bool = False
    played: list[int] = []
    ruling: Verdict | None = None
    sequel_answer: Any = None  # None: it was not asked

    @property
    def total(self) -> int:
        return self.roll.total + self.bonus

    @property
    def fumbled(self) -> bool:
        return self.ruling is None and self.roll.read(_at_most, self.fumble)

    @property
    def succeeded(self) -> bool:
        return self.reaches(self.target) if self.ruling is None else self.ruling is Verdict.SUCCESS

    @property
    def most_cards(self) -> int:
        """How many cards may be played. None saves a fumble, but a dream still needs its theme."""
        if not self.who.hand:
            return 0
        return int(self.needs_card) if self.fumbled else self.rating.level or 1

    def reaches(self, number: int) -> bool:
        """Whether the total is at least this. A fumble reaches nothing."""
        return not self.roll.read(_at_most, max(number - self.bonus - 1, self.fumble))

    def label(self) -> Msg:
        key = "check.opposed" if self.opposed else "check.standing"
        return Msg(key, skill=self.skill, total=Score(self), target=self.target)


class Score(Struct):
    """A check's total in a message. It is read only when shown, so exact odds need not branch."""

    check: Check

    def label(self) -> Text:
        return Msg("check.fumble") if self.check.fumbled else str(self.check.total)


class BondUse(Bond, frozen=True, tag="Bond"):
    """A bond as a choice in a question."""


def rating_of(state: ShinenState, who: Character, skill: Ability | str) -> Rating:
    """Their rating in an ability or a skill, learnt or not."""
    if isinstance(skill, Ability):
        return who.sheet.rating(skill)
    learnt = (each for each in who.sheet.skills if each.name == skill)
    return next(learnt, Rating(state.options.untrained, 0))


def make(ref: Referee, state: ShinenState, check: Check) -> None:
    """Roll a check, and let the roller improve it (SE-01)."""
    who = check.who
    check.bonus += check.rating.value + who.modifier
    reveal(state, who, check.skill if isinstance(check.skill, Ability) else Skill(name=check.skill))
    check.fumble = state.options.fumble
    _throw(ref, check)
    while _can_improve(state, check):
        answers = list(ref.ask(who, lambda: _improvements(state, check)))
        cards = answers.pop(0) if check.most_cards else []
        sequel_answer = answers.pop() if check.most_cards and check.sequel else None
        if answers == [REROLL]:
            spend_years(ref, who, state.options.reroll_years, Msg("choice.reroll"))
            check.rerolled = True
            _throw(ref, check)
            continue
        if check.needs_card and not cards:
            cards = ref.ask(who, lambda: _theme(state, check, least=1)) or worst(who, 1)
        check.sequel_answer = sequel_answer
        _add(ref, state, check, cards, *answers)
        break
    if who.ruling:
        check.ruling, who.ruling = who.ruling, None
        ref.tell("check.overruled", who=who, verdict=check.ruling)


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


def _throw(ref: Referee, check: Check) -> None:
    check.roll = ref.roll(2, 6)
    working = {"roll": check.roll, "bonus": f"{check.bonus:+}", "total": Score(check)}
    ref.tell("check.rolled", who=check.who, skill=check.skill, **working)


def _can_improve(state: ShinenState, check: Check) -> bool:
    """Whether a card, a bond or a reroll could still help."""
    if check.pass_or_fail and check.succeeded:
        return False
    return bool(check.most_cards) or len(_lifespan_uses(state, check)) > 1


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
    uses = _lifespan_uses(state, check)
    if not check.most_cards:
        title = Msg("ask.boost_without_cards", check=check)
        label = partial(_use_label, state, _PASS)
        return bundle(One("lifespan", uses, label, title=title, order="plain"))
    least = int(REROLL not in uses)  # someone who rerolls picks no card yet
    parts: list[Question[Any]] = [
        _theme(state, check, least) if check.needs_card else _boost(check)
    ]
    if len(uses) > 1:
        parts.append(One("lifespan", uses, partial(_use_label, state, _KEEP_YEARS)))
    if check.sequel:
        parts.append(check.sequel())
    return bundle(*parts)


def _boost(check: Check) -> Some[int]:
    hand, most = check.who.hand, check.most_cards
    values = {"check": check, "most": most}
    return Some("boost", hand, 0, most, card_label, values=values, about=check, order="plain")


def _theme(state: ShinenState, check: Check, least: int) -> Some[int]:
    """Ask for a dream's cards, each shown with its verse. None starts chosen."""

    def label(card: int) -> Label:
        return Label(card_name(card), verse(state.verses, card), card=face(card))

    hand, most = check.who.hand, check.most_cards
    values = {"check": check, "most": most}
    return Some("theme", hand, least, most, label, values=values, about=check, fallback=[])


def _use_label(state: ShinenState, neither: Msg, use: Bond | str | None) -> Label:
    if isinstance(use, Bond):
        return Label(use.name, Msg("hint.bond", value=use.value, years=state.options.bond_years))
    if use:
        return Label(Msg("choice.reroll"), Msg("hint.reroll", years=state.options.reroll_years))
    return Label(neither)


def _add(
    ref: Referee, state: ShinenState, check: Check, cards: list[int], bond: Bond | None = None
) -> None:
    """Add the chosen cards and bond to the check."""
    who = check.who
    check.played = cards
    for card in cards:
        who.hand.remove(card)
        check.bonus += NUMBER[card]
    if cards:
        ref.tell("check.cards", who=who, cards=card_names(cards), total=Score(check))
    if bond:
        check.bonus += bond.value
        spend_years(ref, who, state.options.bond_years, bond.name)
        ref.tell("check.bond", who=who, bond=bond.name, value=bond.value, total=Score(check))
