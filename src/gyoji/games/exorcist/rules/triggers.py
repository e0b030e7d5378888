"""Where the rules meet definitions: the modifiers in force, and what a trigger sets off."""

from typing import Any

from gyoji.engine.abilities.scope import Scope, Situation
from gyoji.engine.abilities.standing import changed, changes
from gyoji.engine.abilities.using import obstacle, occasion, set_off, use
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.profile import profile
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.words import REACTIONS, WORDS, Attribute, When


def varying(state: ExorcistState, *parties: Unit) -> dict[Any, list[Unit]]:
    """For each attribute, who has modifiers of it that come and go.

    Only a table's own definitions reach beyond their holder, or leave marks.
    """
    found: dict[Any, list[Unit]] = {}
    ids = [party.id for party in parties]
    others = [u for u in state.fighters if not (u.out or u.id in ids)] if state.homemade else ()
    for unit in (*parties, *others):
        marked = [mark.effect.topic for mark in unit.marks]
        for topic in dict.fromkeys([*profile(unit).kit.standing, *marked]):
            found.setdefault(topic, []).append(unit)
    return found


def number(state: ExorcistState, unit: Unit, attribute: Attribute, base: int) -> int:
    """One of a profile's numbers, with the modifiers that come and go, which no shipped one has."""
    if not (state.homemade and (among := varying(state, unit).get(attribute))):
        return base
    return max(0, min(99, changed(base, changes(WORDS, state, unit, attribute, None, among))))


def happen(ref: Referee, state: ExorcistState, when: When, situation: Situation) -> None:
    """Set off the 特性 in play and whatever else waits for a trigger, and offer any reactions."""
    for user, quirk in situation.sources:
        at = Scope(WORDS, state, user, situation, quirk)
        if when in quirk.timed and user is situation.subject and not obstacle(at):
            use(ref, at, quirk.timed[when])
    if when in REACTIONS and (state.homemade or state.story.closed):
        occasion(ref, WORDS, state, when, situation, outright=situation.subject)
    elif state.homemade or when in profile(situation.subject).kit.automatic:
        set_off(ref, WORDS, state, when, situation, None if state.homemade else [situation.subject])
