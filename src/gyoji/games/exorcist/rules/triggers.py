"""Where the rules meet definitions: the modifiers in force, and what a trigger sets off."""

from collections.abc import Sequence

from gyoji.engine.abilities.scope import Scope, Situation
from gyoji.engine.abilities.standing import changed, changes
from gyoji.engine.abilities.using import obstacle, occasion, set_off, use
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.words import REACTIONS, WORDS, Attribute, When


def holders(state: ExorcistState, unit: Unit) -> Sequence[Unit] | None:
    """Whose definitions bear on a fighter's act. No shipped one reaches beyond its holder's."""
    return None if state.homemade else (unit,)


def number(state: ExorcistState, unit: Unit, attribute: Attribute, base: int) -> int:
    """One of a profile's numbers, with the modifiers that come and go, which no shipped one has."""
    if not state.homemade:
        return base
    return max(0, min(99, changed(base, changes(WORDS, state, unit, attribute))))


def happen(ref: Referee, state: ExorcistState, when: When, situation: Situation) -> None:
    """Set off the 特性 in play and whatever else waits for a trigger, and offer any reactions."""
    for user, quirk in situation.sources:
        at = Scope(WORDS, state, user, situation, quirk)
        if when in quirk.timed and user is situation.subject and not obstacle(at):
            use(ref, at, quirk.timed[when])
    if when in REACTIONS and (state.homemade or state.story.closed):
        occasion(ref, WORDS, state, when, situation, outright=situation.subject)
    else:
        set_off(ref, WORDS, state, when, situation, holders(state, situation.subject))
