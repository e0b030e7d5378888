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
    for _, power in happening.sources if happening else ():
        if stat in power.standing:
            return _modify(ref, state, who, stat, base, happening)
    for holder in state.fighters:
        if holder.marks or stat in holder.sheet.topics:
            return _modify(ref, state, who, stat, base, happening)
    return base


def _modify(
    ref: Referee | None,
    state: ShinenState,
    who: Character,
    stat: Stat,
    base: int,
    happening: Happening | None,
) -> int:
    situation, found = happening or Happening(subject=who), []
    able = [w for w in state.fighters if (w.marks or stat in w.sheet.topics) and not w.out]
    for at, effect in in_force(WORDS, state, who, stat, situation, able):
        how, amount, is_power = effect.how, at.number(effect.amount), isinstance(at.ability, Power)
        found.append(Change(at.ability.name, how, amount))
        if ref and is_power:
            state.show_ability(at.me, at.ability.name)
        if ref and (amount or how is not How.ADD):
            key, name = f"modified.{how.name.lower()}", source_of(at)
            ref.tell(key, who=who, name=name, stat=stat, amount=amount, signed=f"{amount:+}")
    return changed(base, found)


def source_of(at: Scope) -> Text:
    """Name the definition in hand, or the mark that one has left."""
    return at.ability.label() if isinstance(at.ability, Power) else str(at.ability.name)


def fire(
    ref: Referee, state: ShinenState, trigger: Trigger, happening: Happening | None = None
) -> None:
    """Do what waits for a trigger: first the weapon and card in play, then traits and marks."""
    if happening:
        for user, power in happening.sources:
            if user is happening.subject:
                apply(ref, state, user, power, trigger, happening)
    for holder in state.fighters:
        if holder.marks or trigger in holder.sheet.topics:
            set_off(ref, WORDS, state, trigger, happening)
            break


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
