"""One warrior's turn: an action and a move, chosen from one prompt."""

from functools import partial

from gyoji.engine.abilities.scope import Situation
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.bounds import as_score
from gyoji.games.taiga.model.state import TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import Basic, Status, Timing
from gyoji.games.taiga.rules.actions import carry_out
from gyoji.games.taiga.rules.attack import Strike, attack, targets_of
from gyoji.games.taiga.rules.damage import leave_saddle
from gyoji.games.taiga.rules.field import move_cost
from gyoji.games.taiga.rules.movement import walk
from gyoji.games.taiga.rules.orders import Carry, Move, row_moves, wears_gale
from gyoji.games.taiga.rules.secrecy import before_waiting, lies_low
from gyoji.games.taiga.rules.situations import PROMPT
from gyoji.games.taiga.rules.standing import happen

_LOSE_A_TURN = (Status.STUNNED, Status.RECOIL)


def take_order(ref: Referee, state: TaigaState, who: Warrior, turn: Turn) -> bool:
    """Ask for one order and carry it out. False if the warrior is done for now."""
    before_waiting(ref, state, who)
    order, stat, boosts, move_after = ref.ask(
        who, partial(PROMPT.handlers["turn"], state, who, turn)
    )
    if isinstance(order, Basic):
        if order is Basic.DELAY:
            _delay(ref, state, who)
        return False
    if isinstance(order, Strike):
        if not (targets := targets_of(ref, state, who, order)):
            return True
        who.pay_action()
        turn.begun, turn.gale_step = True, turn.moved and wears_gale(state, who)
        attack(ref, state, who, targets, order.ways, stat, boosts)
    elif isinstance(order, Move):
        _move(ref, state, who, turn, order)
    else:
        rights = who.rights
        carry_out(ref, state, who, order, turn)
        if who.rights == rights:
            return True
    return bool(who.actions or (move_after and row_moves(who, turn)))


def _move(ref: Referee, state: TaigaState, who: Warrior, turn: Turn, order: Move) -> None:
    if not turn.gale_step:
        who.pay_moves(move_cost(state, who, order.row))
    turn.begun, turn.moved, turn.gale_step = True, True, False
    walk(
        ref, state, who, order.row, state.fighter(order.ally) if isinstance(order, Carry) else None
    )


def _delay(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """Put a turn off by negating its initiative (HR-12)."""
    who.initiative, who.waiting, state.turn = -who.initiative, True, None
    if not state.options.early_rights:
        who.actions, who.moves = as_score(who.actions - 1), as_score(who.moves - 1)
    key = "lies_low" if lies_low(state, who) else "delayed"
    ref.tell(key, who=who, initiative=who.initiative)


def begin_turn(ref: Referee, state: TaigaState, who: Warrior) -> Turn | None:
    """Begin a warrior's turn. None if it is lost, or they are being ridden."""
    who.effects.pop(Status.ROWLESS, None)
    if who.effects and (lost := [s for s in _LOSE_A_TURN if who.effects.pop(s, None)]):
        who.actions = who.moves = 0
        ref.tell("turn_lost", who=who, why=lost)
        return None
    if who.carrying:
        if (rider := state.fighter(who.master)).up:
            return None
        leave_saddle(state, rider)
    if not state.options.early_rights:
        who.grant_rights()
    turn = state.turn = Turn(who.id)
    ref.tell("turn_began", who=who)
    if who.effects.pop(Status.COWED, None):
        who.actions, turn.begun = 0, True
        ref.tell("action_lost", who=who)
    if who.initiative >= 0:  # a delayed turn has begun once already
        happen(ref, state, Timing.TURN_START, Situation(subject=who))
    return turn


def begin_extra_turn(ref: Referee, state: TaigaState, who: Warrior, letter: str) -> None:
    who.grant_rights()
    state.turn = Turn(who.id, letter, begun=True)
    ref.tell("extra_turn", who=who, letter=letter)


def end_turn(ref: Referee, state: TaigaState, who: Warrior, turn: Turn) -> None:
    """End a turn. Its unused rights stay as moves, for 自己犠牲 (HR-09).

    Turn B follows turn A of 連続行動, unless the recoil of 突撃 takes it (HR-60).
    """
    state.turn = None
    if who.actions:
        who.moves, who.actions = as_score(who.rights), 0
    if who.borrowed:
        who.spend(who.borrowed)
    if turn.extra != "A":
        return
    if who.effects.pop(Status.RECOIL, None):
        who.effects.pop(Status.CHARGE, None)
        ref.tell("recoil_paid", who=who)
    elif who.alert:
        begin_extra_turn(ref, state, who, "B")
