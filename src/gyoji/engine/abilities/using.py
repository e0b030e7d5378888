"""Uses abilities at a trigger: those that work by themselves, and those that are chosen."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

from msgspec import Struct

from gyoji.engine.abilities.checking import AnyAbility
from gyoji.engine.abilities.effects import count_of, perform
from gyoji.engine.abilities.scope import Scope, Situation, is_among
from gyoji.engine.abilities.standing import scope_of_mark
from gyoji.engine.abilities.vocabulary import Vocabulary
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.engine.state import State
from gyoji.text.message import Msg, Text

NO_REACTIONS = "no_reactions"  # a standing order, for the games that list it
MOST_REACTIONS = 20  # to one moment


class Usable(Struct, frozen=True):
    """An ability as a choice, with the scope in which it would be used."""

    at: Scope

    @property
    def id(self) -> str:
        return str(self.at.ability.name)

    def label(self) -> Label:
        return Label(self.at.ability.label(), self.at.ability.describe())


def uses_left(at: Scope) -> int | None:
    """Count the uses that `at.me` has left of `at.ability`. None: it has no limit."""
    ability = at.ability
    if ability.uses == "":
        return None
    key = _uses_key(ability)
    return at.number(ability.uses) - next((c.value for c in at.me.counts if c.name == key), 0)


def _uses_key(ability: AnyAbility) -> str:
    return f"uses {ability.name}"  # no record has a space in its name


def obstacle(at: Scope) -> Text | None:
    """Say why `at.me` cannot use `at.ability` now, if they cannot."""
    if (left := uses_left(at)) is not None and left <= 0:
        return Msg("engine.ability.spent")
    return at.words.obstacle(at) if at.holds(at.ability.when) else Msg("engine.ability.unmet")


def concerns(at: Scope, whose: str) -> bool:
    """Whether the moment is that of someone whom `whose` selects. One of nobody's concerns all."""
    subject = at.situation and at.situation.subject
    return subject is None or (is_among(subject, at.people(whose)) if whose else subject is at.me)


def usable(
    words: Vocabulary, state: State[Any], who: Any, trigger: Enum, situation: Any = None
) -> list[Usable]:
    """List the abilities that someone can choose to use at a trigger."""
    found = []
    for ability in words.kit(state, who).offered.get(trigger, ()):
        at = Scope(words, state, who, situation, ability)
        if concerns(at, ability.whose) and not obstacle(at):
            found.append(Usable(at))
    return found


def spend(at: Scope) -> None:
    """Count a use, and let the table know of the ability though its sheet is closed."""
    at.state.show_ability(at.me, at.ability.name)
    if at.ability.uses != "":
        count_of(at.me, _uses_key(at.ability), lasts=at.ability.per).value += 1


def use(ref: Referee, at: Scope, effects: Sequence[Any] | None = None) -> bool:
    """Use an ability: pay, and do the effects of its trigger. False if it came to nothing."""
    ability, at.referee = at.ability, ref
    key = "engine.ability.used" if ability.is_optional else "engine.ability.set_off"
    ref.tell(key, who=at.me, name=ability)
    spend(at)
    if not at.words.pay(at):
        return False
    perform(at, ability.timed.get(ability.trigger, ()) if effects is None else effects)
    return True


def set_off(
    ref: Referee,
    words: Vocabulary,
    state: State[Any],
    trigger: Enum,
    situation: Any = None,
    among: Sequence[Any] | None = None,
) -> None:
    """Do all that works by itself at a trigger, and end the marks that last until it.

    A game that knows which holders can matter passes them as `among`, which is quicker.
    """
    for who in words.holders(state) if among is None else among:
        for ability in words.kit(state, who).automatic.get(trigger, ()):
            at = Scope(words, state, who, situation, ability)
            if (due := _due(at, ability.timed[trigger])) and not obstacle(at):
                use(ref, at, due)
        if who.marks:
            set_off_marks(ref, words, state, who, trigger, situation)


def _due(at: Scope, effects: Sequence[Any]) -> list[Any]:
    """Pick the effects whose moment it is, unless it is plain that none of them would happen."""
    whose = at.ability.whose
    due = [e for e in effects if concerns(at, whose if e.is_left else e.whose or whose)]
    at.recipient = at.me
    idle = all(e.when and not (e.to or e.harmful or e.is_left or at.holds(e.when)) for e in due)
    return [] if idle else due


def set_off_marks(
    ref: Referee, words: Vocabulary, state: State[Any], who: Any, trigger: Enum, situation: Any
) -> None:
    """Do someone's marks that wait for a trigger, and end those that last until it."""
    for mark in [each for each in who.marks if trigger in (each.effect.on, each.effect.until)]:
        at, effect = scope_of_mark(words, state, who, mark, situation), mark.effect
        at.referee, fires = ref, effect.on is trigger and concerns(at, effect.whose)
        at.recipient = who
        fires = fires and at.holds(effect.when)
        if effect.until is trigger and (fires if effect.on is trigger else concerns(at, "")):
            who.marks = [each for each in who.marks if each is not mark]
        if fires:
            ref.tell("engine.ability.set_off", who=who, name=mark.name)
            perform(at, [effect.now()])


def occasion(
    ref: Referee,
    words: Vocabulary,
    state: State[Any],
    trigger: Enum,
    situation: Situation,
    *,
    outright: Any = None,
) -> None:
    """Set off a trigger, and offer the abilities that answer it until all pass or it is cancelled.

    Whoever has a closed sheet is always among those offered, since leaving them out would tell.
    """
    set_off(ref, words, state, trigger, situation)
    title = Msg("engine.ability.react", trigger=trigger, who=situation.subject)
    answered: list[tuple[str, str]] = []

    def options(who: Any) -> list[Usable]:
        found = usable(words, state, who, trigger, situation)
        return [each for each in found if (who.id, each.id) not in answered]

    def question(who: Any) -> One[Usable | None]:
        offer = [*options(who), None]
        return One("ability", offer, title=title, secret=True, order=NO_REACTIONS)

    while not situation.cancelled and len(answered) < MOST_REACTIONS:
        able = [who for who in words.holders(state) if who.id in state.story.closed or options(who)]
        waited = outright if outright and outright.id not in state.story.closed else None
        by = situation.other or situation.subject
        if not (reaction := able and ref.window(able, question, outright=waited, by=by)):
            return
        answered.append((reaction[0].id, reaction[1].id))
        use(ref, reaction[1].at)
