"""Keeping those in hiding out of what the table hears and waits for."""

from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.state import LIE_LOW, TaigaState, Warrior
from gyoji.games.taiga.model.terms import Phase


def report(ref: Referee, state: TaigaState, who: Warrior, key: str, **values: object) -> None:
    """What a hidden warrior does is heard by their side alone."""
    if who.hidden:
        ref.whisper(state.side_of(who), key, who=who, **values)
    else:
        ref.tell(key, who=who, **values)


def announce(ref: Referee, state: TaigaState, who: Warrior, key: str, **values: object) -> None:
    """A GM's act is always announced, though not whom it touched in hiding."""
    if who.hidden:
        ref.whisper([state.gm, *state.side_of(who)], key, who=who, **values)
        ref.tell_others([state.gm, *state.side_of(who)], "gm.unseen")
    else:
        ref.tell(key, who=who, **values)


def _wait_would_tell(state: TaigaState, who: Warrior) -> bool:
    """Whether a wait for their turn would be the first sign that they exist.

    In free play the GM is always waited for. A fight that goes on with one side in sight tells of
    one enemy already.
    """
    if not who.undiscovered or who.bot or state.phase is Phase.FREE_PLAY:
        return False
    standing = state.combatants()
    sides = {w.side for w in standing if not w.undiscovered}
    return len(sides) > 1 or who is not next((w for w in standing if w.side not in sides), None)


def lies_low(state: TaigaState, who: Warrior) -> bool:
    """Whether their turn is skipped unasked."""
    return LIE_LOW in who.orders and _wait_would_tell(state, who)


def before_waiting(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """Nobody is waited for whom the table has not heard of."""
    if LIE_LOW not in who.orders and _wait_would_tell(state, who):
        make_known(ref, state, who)


def make_known(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """From now on enemies know that they exist, though not where."""
    if who.undiscovered:
        state.meet(who)
        who.last_seen = 0
        ref.tell("stirs", who=who)
