"""Keeping those in hiding out of what the table hears and waits for."""

from gyoji.engine.referee import Referee
from gyoji.games.taiga.state import LIE_LOW, Fight, Warrior
from gyoji.games.taiga.terms import Phase, Role


def report(ref: Referee, fight: Fight, who: Warrior, key: str, **values: object) -> None:
    """What a hidden warrior does is heard by their side alone."""
    if who.hidden:
        ref.whisper(fight.side_of(who), key, who=who, **values)
    else:
        ref.tell(key, who=who, **values)


def announce(ref: Referee, fight: Fight, who: Warrior, key: str, **values: object) -> None:
    """A GM's act is always announced, though not whom it touched in hiding."""
    if who.hidden:
        ref.whisper([fight.gm, *fight.side_of(who)], key, who=who, **values)
        ref.tell_others([fight.gm, *fight.side_of(who)], "gm.unseen")
    else:
        ref.tell(key, who=who, **values)


def _wait_would_tell(fight: Fight, who: Warrior) -> bool:
    """Whether a wait for their turn would be the first sign that they exist.

    In free play the GM is always waited for. A fight that goes on with one side in sight tells of
    one enemy already.
    """
    if not who.undiscovered or who.bot or fight.phase is Phase.FREE_PLAY:
        return False
    standing = [w for w in fight.fighters if w.up and w.role is not Role.BARRIER]
    sides = {w.side for w in standing if not w.undiscovered}
    return len(sides) > 1 or who is not next((w for w in standing if w.side not in sides), None)


def lies_low(fight: Fight, who: Warrior) -> bool:
    """Whether their turn is skipped unasked."""
    return LIE_LOW in who.orders and _wait_would_tell(fight, who)


def before_waiting(ref: Referee, fight: Fight, who: Warrior) -> None:
    """Nobody is waited for whom the table has not heard of."""
    if LIE_LOW not in who.orders and _wait_would_tell(fight, who):
        make_known(ref, fight, who)


def make_known(ref: Referee, fight: Fight, who: Warrior) -> None:
    """From now on enemies know that they exist, though not where."""
    if who.undiscovered:
        fight.meet(who)
        who.last_seen = 0
        ref.tell("stirs", who=who)
