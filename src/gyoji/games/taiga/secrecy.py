"""Keeping those in hiding out of what the table hears and waits for."""

from gyoji.engine.referee import Referee
from gyoji.games.taiga.state import LIE_LOW, Fight, Warrior


def report(ref: Referee, fight: Fight, who: Warrior, key: str, **values: object) -> None:
    """What a hidden warrior does is heard by their side alone."""
    if who.hidden:
        ref.whisper(fight.side_of(who), key, who=who, **values)
    else:
        ref.tell(key, who=who, **values)


def lies_low(fight: Fight, who: Warrior) -> bool:
    """Whether a turn is skipped unasked, since a wait for it would tell that they exist.

    With no ally in sight, the fight's going on tells that already.
    """
    if not who.undiscovered or LIE_LOW not in who.orders:
        return False
    return any(ally.up and ally is not who for ally in fight.friends(who))
