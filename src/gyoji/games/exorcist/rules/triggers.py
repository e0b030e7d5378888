"""Where the rules meet definitions: the modifiers in force, and what a trigger sets off."""

from typing import TYPE_CHECKING

from gyoji.engine.abilities.scope import Scope, Situation
from gyoji.engine.abilities.standing import changed, changes
from gyoji.engine.abilities.using import obstacle, occasion, set_off, use
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.words import REACTIONS, WORDS, Attribute, When

if TYPE_CHECKING:
    from gyoji.games.exorcist.rules.blows import Blow


WORDS.kit = lambda state, unit: unit.profile.kit


def number(state: ExorcistState, unit: Unit, attribute: Attribute, base: int) -> int:
    """One of a profile's numbers, with the modifiers that come and go, which no shipped one has."""
    if attribute not in state.own_words:
        return base
    return max(0, min(99, changed(base, changes(WORDS, state, unit, attribute))))


def happen(
    ref: Referee, state: ExorcistState, when: When, subject: Unit, blow: Blow | None = None
) -> None:
    """Set off whatever waits for a trigger, an attack's 特性 first, and offer any reactions."""
    quirks = blow.mode.quirks if blow and subject is blow.attacker else ()
    to_all = when in state.own_words or (state.story.closed and when in REACTIONS)
    if not (quirks or to_all or when in subject.profile.kit.automatic):
        return
    situation = blow.seen_by(subject) if blow else Situation(subject=subject)
    for quirk in quirks:
        if when in quirk.timed and not obstacle(
            at := Scope(WORDS, state, subject, situation, quirk)
        ):
            use(ref, at, quirk.timed[when])
    if to_all and when in REACTIONS:
        occasion(ref, WORDS, state, when, situation, outright=subject)
    else:
        set_off(ref, WORDS, state, when, situation, None if to_all else [subject])
