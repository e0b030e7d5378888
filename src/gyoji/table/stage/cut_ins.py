"""Which cut-ins a seat may play, and which the referee plays for what has just happened."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gyoji.engine.runtime.match import Match
from gyoji.engine.scenery import CutIn
from gyoji.engine.state import GM, SPECTATOR, Fighter, State
from gyoji.engine.storage.records import Entry, Event
from gyoji.table.protocol import Voice
from gyoji.table.stage.model import Played
from gyoji.text.catalogue import Catalogue
from gyoji.text.typed import fold

PLAYED = "table.stage.cut_in"


def played(cut_in: CutIn) -> Played:
    return Played(name=cut_in.name.lstrip("@＠"), picture=cut_in.picture, sound=cut_in.sound)


def event_for(cut_in: CutIn, portrait: str = "") -> Event:
    """Make the line of the log that plays a cut-in."""
    shown = played(cut_in)
    files = {"picture": shown.picture, "sound": shown.sound, "portrait": portrait}
    return Event(PLAYED, {"name": shown.name} | files)


def open_to(seat: str, cut_ins: Sequence[CutIn], state: State[Any]) -> Sequence[CutIn]:
    """List those that a seat's lines can play. To a player, any other is as if it did not exist."""
    if seat in (GM, SPECTATOR):
        return cut_ins if seat == GM else ()
    own = [fighter for fighter in state.fighters if fighter.seat == seat]
    return [c for c in cut_ins if c.anyone or any(_is_for(c, fighter, state) for fighter in own)]


def in_sight(cut_ins: Sequence[CutIn], match: Match) -> Sequence[CutIn]:
    """Leave out those of anyone who is offstage or unseen, whom a stray word would give away."""
    if not any(each.who for each in cut_ins):
        return cut_ins
    state, seen = match.timeline.state, {fighter.id for fighter in match.known(SPECTATOR).fighters}
    unseen = [fighter for fighter in state.fighters if fighter.id not in seen]
    waiting = {fold(role.name) for role in state.story.roles if role.waiting}
    return [
        each
        for each in cut_ins
        if fold(each.who) not in waiting and not any(_is_for(each, f, state) for f in unseen)
    ]


def set_off_by(
    entries: Sequence[Entry],
    cut_ins: Sequence[CutIn],
    voices: Mapping[str, Voice],
    state: State[Any],
    catalogue: Catalogue,
) -> Iterator[Entry]:
    """Play a cut-in for each event that is its occasion, to those who hear that event.

    A fighter's own goes before one that is for everyone.
    """
    for entry in entries if any(each.on for each in cut_ins) else ():
        event = entry.event
        marks, name = set(_marks(event.key, event.values, catalogue)), event.values.get("who")
        who = next((fighter for fighter in state.fighters if fighter.name == name), None)
        fitting = [each for each in cut_ins if each.on and each.on.name.lower() in marks]
        own = [each for each in fitting if who and _is_for(each, who, state)]
        for cut_in in (own or [each for each in fitting if not each.who])[:1]:
            portrait = voices.get(who.id, Voice()).portrait if who else ""
            yield Entry(event_for(cut_in, portrait), entry.only, entry.but)


def _is_for(cut_in: CutIn, fighter: Fighter[Any], state: State[Any]) -> bool:
    role = state.story.role_of(fighter.id) or fighter
    return fold(cut_in.who) in (fold(role.name), fold(fighter.name))


def _marks(key: str, values: dict[str, Any], catalogue: Catalogue) -> Iterator[str]:
    """Yield the `cut_in` marks of a message and of those inside it, such as a grade."""
    entry = catalogue.find(key) or {}
    if entry.get("tone") != "gm":  # a ruling speaks of a check; it is not one
        yield entry.get("cut_in", "")
        for inner in values.values():
            if type(inner) is dict:
                yield from _marks(inner["key"], inner["values"], catalogue)
