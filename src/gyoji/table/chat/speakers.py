"""Who a line is spoken as, and keeping a fighter's name from the seats that cannot see them."""

from msgspec.structs import replace

from gyoji.engine.runtime.match import Match
from gyoji.engine.state import GM, SPECTATOR
from gyoji.errors import BadInput, Refused
from gyoji.table.chat.transcript import Talk
from gyoji.table.protocol import MOST_NAME_CHARACTERS
from gyoji.text.message import Lang, Msg


def speakers(match: Match, seat: str) -> dict[str, str]:
    """List the names that a seat can speak under, by id."""
    known = match.known(seat)
    own = {fighter.id: fighter.name for fighter in known.fighters if fighter.seat == seat}
    return {seat: known.seats.get(seat, "")} | own


def speaker_for(wanted: str, match: Match, seat: str, lang: Lang) -> tuple[str, str]:
    """Find the id and the name to speak under. Only the GM may make up a name, which has no id."""
    if seat == SPECTATOR:
        return SPECTATOR, match.say(Msg("table.spectator"), lang)
    own, wanted = speakers(match, seat), wanted or seat
    if wanted in own:
        return wanted, own[wanted]
    if seat != GM:
        raise Refused("table.refused.speaker")
    if len(wanted) > MOST_NAME_CHARACTERS:
        raise BadInput("table.chat.name", most=MOST_NAME_CHARACTERS)
    return "", wanted


def seeing(talk: Talk, match: Match) -> tuple[str, ...] | None:
    """List the seats that both get a line and can see its speaker. None if no seat is left out."""
    if talk.speaker in ("", talk.seat):
        return None

    def sees(seat: str) -> bool:
        seen = ((fighter.id, fighter.name) for fighter in match.known(seat).fighters)
        return seat == talk.seat or (talk.speaker, talk.name) in seen

    hearers = talk.only or (*match.seats, SPECTATOR)
    found = tuple(filter(sees, hearers))
    return None if found == hearers else found


def as_its_seat(talk: Talk, match: Match) -> Talk:
    """Put a line under its seat's own name."""
    name = match.timeline.state.seats.get(talk.seat, talk.name)
    return replace(talk, speaker=talk.seat, name=name, portrait="")


def as_heard(talk: Talk, match: Match) -> list[Talk]:
    """Copy a line for the seats that cannot see its speaker, as if its own seat had said it."""
    if (aware := seeing(talk, match)) is None:
        return [talk]
    return [replace(talk, only=aware), replace(as_its_seat(talk, match), but=aware, reveals="")]


def whispered(talk: Talk, seats: tuple[str, ...] | None, match: Match) -> Talk:
    """Address a line to these seats, of which its own is the first. None is everyone."""
    names = match.timeline.state.seats
    return replace(talk, only=seats, to=tuple(names[seat] for seat in (seats or ())[1:]))
