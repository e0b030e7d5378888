"""Where the rules meet definitions: the numbers that they modify and the triggers they answer."""

from enum import Enum
from typing import Any

from gyoji.engine.abilities.effects import perform
from gyoji.engine.abilities.scope import Change, Scope, Situation
from gyoji.engine.abilities.standing import changed, in_force
from gyoji.engine.abilities.using import obstacle, set_off, spend
from gyoji.engine.abilities.verbs import How
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.definitions import Power
from gyoji.games.shinen.model.effects import WORDS
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Stat, Trigger
from gyoji.text.message import Text

MOST_POINTS = 15  # of effect in one blow, however it is modified


class Happening(Situation, kw_only=True):
    """A check, a blow or a spell, as an expression can read it."""

    check: Any = None
    blow: Any = None
    damage: int = 0  # dealt so far


def within(least: int, number: int, most: int) -> int:
    return least if number < least else most if number > most else number


def modified(
    ref: Referee | None,
    state: ShinenState,
    who: Character,
    stat: Stat,
    base: int,
    happening: Happening | None = None,
) -> int:
    """Apply the modifiers of one of their numbers, and tell each if there is a `ref`."""
    able = [w for w in state.fighters if w.marks or stat in w.sheet.topics]
    sources = happening.sources if happening else ()
    if not (able or (sources and any(stat in power.standing for _, power in sources))):
        return base
    situation, able = happening or Happening(subject=who), [w for w in able if not w.out]
    found = [
        Change(at.ability.name, effect.how, at.number(effect.amount))
        for at, effect in in_force(WORDS, state, who, stat, situation, able)
    ]
    if ref and found:
        in_play = [*situation.sources, *((w, power) for w in able for power in w.sheet.powers)]
        for change in found:
            _tell_modifier(ref, state, who, stat, change, in_play)
    return changed(base, found)


def _tell_modifier(
    ref: Referee,
    state: ShinenState,
    who: Character,
    stat: Stat,
    change: Change,
    in_play: list[tuple[Character, Power]],
) -> None:
    source, how, amount = change
    name: Text = source
    for holder, power in in_play:
        if power.name == source:
            state.show_ability(holder, source)
            name = power.label()
    if amount or how is not How.ADD:
        key = f"modified.{how.name.lower()}"
        ref.tell(key, who=who, name=name, stat=stat, amount=amount, signed=f"{amount:+}")


def fire(
    ref: Referee, state: ShinenState, trigger: Trigger, happening: Happening | None = None
) -> None:
    """Do what waits for a trigger: first the weapon and card in play, then traits and marks."""
    if happening:
        for user, power in happening.sources:
            if user is happening.subject:
                apply(ref, state, user, power, trigger, happening)
    able = [w for w in state.fighters if w.marks or trigger in w.sheet.topics]
    if able:
        set_off(ref, WORDS, state, trigger, happening, [who for who in able if not who.out])


def apply(
    ref: Referee,
    state: ShinenState,
    who: Character,
    power: Power,
    trigger: Enum,
    happening: Happening,
) -> None:
    """Do a weapon's or a card's effects of a trigger, if its condition and its uses allow."""
    effects = power.timed.get(trigger)
    if effects and not obstacle(at := Scope(WORDS, state, who, happening, power, ref)):
        spend(at)
        perform(at, effects)
