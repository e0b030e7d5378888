"""One warrior's turn: an action and a move, chosen from one prompt."""

from functools import partial

from gyoji.engine.referee import Referee
from gyoji.games.taiga.attack import Strike, attack
from gyoji.games.taiga.damage import leave_saddle
from gyoji.games.taiga.deeds import Do, Handle, Perform, carry_out, cost_of
from gyoji.games.taiga.field import move_cost
from gyoji.games.taiga.menu import Move, chosen_boosts, row_moves, turn_question, wears_gale
from gyoji.games.taiga.moments import Cost
from gyoji.games.taiga.movement import walk
from gyoji.games.taiga.secrecy import before_waiting, lies_low, report
from gyoji.games.taiga.state import Fight, Turn, Warrior
from gyoji.games.taiga.terms import Basic, Status


def take_order(ref: Referee, fight: Fight, who: Warrior, turn: Turn) -> bool:
    """Ask for one order and carry it out. False if the warrior is done for now."""
    if who.hidden:
        before_waiting(ref, fight, who)
    order, stat, boosts, move_after = ref.ask(who, partial(turn_question, fight, who, turn))
    if isinstance(order, Strike):
        turn.begun = True
        who.actions -= 1
        turn.gale_step = turn.moved and wears_gale(who)
        attack(ref, fight, who, order, stat, chosen_boosts(who, boosts) if boosts else ())
    elif isinstance(order, Basic):
        if order is Basic.DELAY:
            _delay(ref, fight, who)
        return False
    elif isinstance(order, Move):
        _move(ref, fight, who, turn, order.row)
    elif not _pay_and_do(ref, fight, who, turn, order):
        return True
    return bool(who.actions or (move_after and row_moves(who, turn)))


def _move(ref: Referee, fight: Fight, who: Warrior, turn: Turn, row: int) -> None:
    if not turn.gale_step:
        who.pay_moves(move_cost(fight, who, row))
    turn.begun, turn.moved, turn.gale_step = True, True, False
    walk(ref, fight, who, row)


def _pay_and_do(
    ref: Referee, fight: Fight, who: Warrior, turn: Turn, order: Do | Perform | Handle
) -> bool:
    """False if the warrior's rights are as they were."""
    cost, rights = cost_of(who, order), who.rights
    if cost is Cost.ACTION:
        who.actions -= 1
    elif cost is Cost.MOVE:
        who.pay_moves(1)
    turn.begun |= cost is not Cost.INSTANT
    carry_out(ref, fight, who, order)
    return who.rights != rights


def _delay(ref: Referee, fight: Fight, who: Warrior) -> None:
    who.initiative, who.waiting, fight.turn = -who.initiative, True, None
    if not fight.options.early_rights:
        who.actions, who.moves = max(0, who.actions - 1), max(0, who.moves - 1)
    key = "lies_low" if lies_low(fight, who) else "delayed"
    report(ref, fight, who, key, initiative=who.initiative)


def begin_turn(ref: Referee, fight: Fight, who: Warrior) -> Turn | None:
    """None if the turn is lost."""
    effects = who.effects
    if effects:
        effects.pop(Status.ROWLESS, None)
        if lost := [s for s in (Status.STUNNED, Status.RECOIL) if effects.pop(s, None)]:
            who.actions = who.moves = 0
            report(ref, fight, who, "turn_lost", why=lost)
            return None
    if who.carrying:
        if (rider := fight.fighter(who.master)).up:
            return None
        leave_saddle(fight, rider)
    if not fight.options.early_rights:
        who.grant_rights()
    turn = fight.turn = Turn(who.id)
    if ref.watched:
        report(ref, fight, who, "turn_began")
    if effects and Status.COWED in effects:
        del effects[Status.COWED]
        who.actions, turn.begun = 0, True
        report(ref, fight, who, "action_lost")
    return turn


def begin_extra_turn(ref: Referee, fight: Fight, who: Warrior, letter: str) -> None:
    who.grant_rights()
    fight.turn = Turn(who.id, letter, begun=True)
    report(ref, fight, who, "extra_turn", letter=letter)


def end_turn(ref: Referee, fight: Fight, who: Warrior, turn: Turn) -> None:
    """What is unused stays as moves until the round ends, for 自己犠牲."""
    fight.turn = None
    if who.actions:
        who.moves, who.actions = min(99, who.rights), 0
    if who.borrowed:
        who.spend(who.borrowed)
    if turn.extra != "A":
        return
    if who.effects.pop(Status.RECOIL, None):
        who.effects.pop(Status.CHARGE, None)
        report(ref, fight, who, "recoil_paid")
    elif who.alert:
        begin_extra_turn(ref, fight, who, "B")
