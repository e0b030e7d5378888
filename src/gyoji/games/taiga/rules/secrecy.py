"""Keeping the table from waiting for someone whom the players have not heard of."""

from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.state import LIE_LOW, TaigaState, Warrior
from gyoji.games.taiga.model.terms import Phase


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
    """Make a warrior known if the wait for their turn would tell of them."""
    if LIE_LOW not in who.orders and _wait_would_tell(state, who):
        make_known(ref, state, who)


def make_known(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """Tell enemies that a warrior exists, though not where."""
    if who.undiscovered:
        state.meet(who)
        who.last_seen = 0
        ref.tell("stirs", who=who.name)
