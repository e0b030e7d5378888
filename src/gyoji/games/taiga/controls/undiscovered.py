"""Playing the undiscovered. They get no prompt, which others would have to wait for."""

from collections.abc import Iterator
from typing import Annotated

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import Pick, running
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.rows import row_name
from gyoji.games.taiga.model.state import LIE_LOW, TaigaState, Warrior
from gyoji.games.taiga.model.terms import Procedure, Timing
from gyoji.games.taiga.rules.actions import Do, Perform, action_label, carry_out, done_by, order_for
from gyoji.games.taiga.rules.field import destinations
from gyoji.games.taiga.rules.movement import walk
from gyoji.games.taiga.rules.orders import Move
from gyoji.games.taiga.rules.using import aimed_at, is_covert, offered
from gyoji.text.message import Msg

_FULL_MOVE = 2
_POINTLESS_UNSEEN = frozenset((Procedure.FLURRY, Procedure.BIDE))


Sneak = Pick[Warrior, Move | Do | Perform]


def _lying_low(state: TaigaState, seat: str) -> list[Warrior]:
    own = (who for who in state.standing() if who.seat == seat)
    return [who for who in own if who.undiscovered and LIE_LOW in who.orders]


def _sneaks_of(state: TaigaState, who: Warrior) -> Iterator[Sneak]:
    for row in sorted(destinations(state, who, _FULL_MOVE)):
        look = Label(Msg("choice.move", row=row_name(row)))
        yield Pick(f"{who.id} {row}", who, Move(row), done_by(who, look))
    for at in offered(state, who, Timing.ACTION):
        mode = at.ability
        if (mode.quiet or is_covert(mode)) and _POINTLESS_UNSEEN.isdisjoint(mode.topics):
            for order in (order_for(mode, who) for each in aimed_at(at) if each is who):
                look = done_by(who, action_label(state, who, order))
                yield Pick(f"{who.id} {mode.id}", who, order, look)


def _sneaks(state: TaigaState, seat: str) -> list[Sneak]:
    ready = (who for who in _lying_low(state, seat) if who.waiting and who.alert)
    return [each for who in ready for each in _sneaks_of(state, who)]


@control(players=True, when=running)
def sneak(ref: Referee, state: TaigaState, deed: Annotated[Sneak, Among(_sneaks)]) -> None:
    """Spend this round's turn, at once, on something that nobody sees."""
    who, order = deed.who, deed.item
    who.waiting, who.actions, who.moves = False, 0, 0
    if isinstance(order, Move):
        walk(ref, state, who, order.row)
    else:
        carry_out(ref, state, who, order)


@control(players=True, when=running)
def stir(ref: Referee, state: TaigaState, who: Annotated[Warrior, Among(_lying_low)]) -> None:
    """Give a warrior who lies low their turns. A delayed one comes next, and makes them known."""
    who.orders.remove(LIE_LOW)
    if who.waiting:
        who.initiative = abs(who.initiative)
    ref.whisper([who], "stirred", who=who)
