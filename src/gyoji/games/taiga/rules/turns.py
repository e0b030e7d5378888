"""One warrior's turn: an action and a move, chosen from one prompt."""

from functools import partial

from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.state import TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import Basic, Status
from gyoji.games.taiga.rules.actions import Do, Handle, Perform, carry_out, cost_of
from gyoji.games.taiga.rules.attack import Strike, attack
from gyoji.games.taiga.rules.damage import leave_saddle
from gyoji.games.taiga.rules.field import move_cost
from gyoji.games.taiga.rules.moments import PROMPT, Cost
from gyoji.games.taiga.rules.movement import walk
from gyoji.games.taiga.rules.orders import Move, chosen_boosts, row_moves, wears_gale
from gyoji.games.taiga.rules.secrecy import before_waiting, lies_low, report


def take_order(ref: Referee, state: TaigaState, who: Warrior, turn: Turn) -> bool:
    """Ask for one order and carry it out. False if the warrior is done for now."""
    before_waiting(ref, state, who)
    order, stat, boosts, move_after = ref.ask(
        who, partial(PROMPT.handlers["turn"], state, who, turn)
    )
    if isinstance(order, Strike):
        turn.begun = True
        who.actions -= 1
        turn.gale_step = turn.moved and wears_gale(who)
        attack(ref, state, who, order, stat, chosen_boosts(who, boosts))
    elif isinstance(order, Basic):
        if order is Basic.DELAY:
            _delay(ref, state, who)
        return False
    elif isinstance(order, Move):
        _move(ref, state, who, turn, order.row)
    elif not _pay_and_do(ref, state, who, turn, order):
        return True
    return bool(who.actions or (move_after and row_moves(who, turn)))


def _move(ref: Referee, state: TaigaState, who: Warrior, turn: Turn, row: int) -> None:
    if not turn.gale_step:
        who.pay_moves(move_cost(state, who, row))
    turn.begun, turn.moved, turn.gale_step = True, True, False
    walk(ref, state, who, row)


def _pay_and_do(
    ref: Referee, state: TaigaState, who: Warrior, turn: Turn, order: Do | Perform | Handle
) -> bool:
    """False if the warrior's rights are as they were."""
    cost, rights = cost_of(who, order), who.rights
    if cost is Cost.ACTION:
        who.actions -= 1
    elif cost is Cost.MOVE:
        who.pay_moves(1)
    turn.begun |= cost is not Cost.INSTANT
    carry_out(ref, state, who, order)
    return who.rights != rights


def _delay(ref: Referee, state: TaigaState, who: Warrior) -> None:
    who.initiative, who.waiting, state.turn = -who.initiative, True, None
    if not state.options.early_rights:
        who.actions, who.moves = max(0, who.actions - 1), max(0, who.moves - 1)
    key = "lies_low" if lies_low(state, who) else "delayed"
    report(ref, state, who, key, initiative=who.initiative)


def begin_turn(ref: Referee, state: TaigaState, who: Warrior) -> Turn | None:
    """None if the turn is lost."""
    who.effects.pop(Status.ROWLESS, None)
    if lost := [s for s in (Status.STUNNED, Status.RECOIL) if who.effects.pop(s, None)]:
        who.actions = who.moves = 0
        report(ref, state, who, "turn_lost", why=lost)
        return None
    if who.carrying:
        if (rider := state.fighter(who.master)).up:
            return None
        leave_saddle(state, rider)
    if not state.options.early_rights:
        who.grant_rights()
    turn = state.turn = Turn(who.id)
    report(ref, state, who, "turn_began")
    if who.effects.pop(Status.COWED, None):
        who.actions, turn.begun = 0, True
        report(ref, state, who, "action_lost")
    return turn


def begin_extra_turn(ref: Referee, state: TaigaState, who: Warrior, letter: str) -> None:
    who.grant_rights()
    state.turn = Turn(who.id, letter, begun=True)
    report(ref, state, who, "extra_turn", letter=letter)


def end_turn(ref: Referee, state: TaigaState, who: Warrior, turn: Turn) -> None:
    """What is unused stays as moves until the round ends, for 自己犠牲."""
    state.turn = None
    if who.actions:
        who.moves, who.actions = min(99, who.rights), 0
    if who.borrowed:
        who.spend(who.borrowed)
    if turn.extra != "A":
        return
    if who.effects.pop(Status.RECOIL, None):
        who.effects.pop(Status.CHARGE, None)
        report(ref, state, who, "recoil_paid")
    elif who.alert:
        begin_extra_turn(ref, state, who, "B")
