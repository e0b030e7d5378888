"""The bot's turn: the attack, skill or item that gains most, or else a step toward the enemy."""

from collections.abc import Iterator
from random import Random

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.using import obstacle
from gyoji.engine.abilities.worth import worth
from gyoji.engine.questions import Question
from gyoji.games.taiga.abilities.worth import TURN
from gyoji.games.taiga.bot.attacks import attacks_in, best_attack
from gyoji.games.taiga.bot.gains import USE, chance_of
from gyoji.games.taiga.model.kits import item_modes, kit_of
from gyoji.games.taiga.model.rows import FIELD
from gyoji.games.taiga.model.state import TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import Basic, ItemKind, Phase, Timing
from gyoji.games.taiga.rules.actions import Deed, Do, item_orders, orders_for
from gyoji.games.taiga.rules.field import destinations, move_cost
from gyoji.games.taiga.rules.orders import Move, Order, Plan, row_moves
from gyoji.games.taiga.rules.using import costs_a_use, may_have, scope_of

_END: Plan = (Basic.END, None, (), False)


def take_turn(state: TaigaState, me: Warrior, question: Question[Plan], rng: Random) -> Plan:
    """Use a skill that costs no action if it is worth it, and then the order that gains most."""
    if not (me.actions and me.alert) or state.phase is Phase.FREE_PLAY:
        return _END
    learned = kit_of(state, me).learned
    for timing in (Timing.INSTANT, Timing.FREE, Timing.MOVE)[: 2 + bool(me.moves)]:
        for gain, deed in _skills(state, me, timing, TURN) if timing in learned else ():
            if gain > 0:
                return deed, None, [], False
    plan: Plan | None = None
    most = 0.0
    if attack := best_attack(state, me):
        plan = attack.strike, attack.stat, [boost.id for boost in attack.boosts], False
        most = max(0, attack.gain)
    for gain, order in (*_skills(state, me, Timing.ACTION, most), *_goods(state, me, most)):
        if gain > most:
            plan, most = (order, None, [], False), gain
    return plan or (_approach(state, me, question.about.turn), None, (), False)


def gain_of(at: Scope, attack: float) -> float:
    """What a skill gains, less its cost. `attack` is the gain of one attack."""
    attacks = sum([max(0, attacks_in(effect)) for effect in at.ability.now])
    gain = worth(at)
    if gain > 0 and attacks:
        gain += attacks * (attack - TURN) + USE * (
            attack > 0
        )  # such a skill is for no better moment
    return gain * chance_of(at) - USE


def _skills(
    state: TaigaState, me: Warrior, timing: Timing, attack: float
) -> Iterator[tuple[float, Deed]]:
    """Weigh the skills of a timing. One that costs nothing at all could be used for ever."""
    for mode in kit_of(state, me).learned.get(timing, ()):
        if not may_have(me, mode):
            continue
        at = scope_of(state, me, mode)
        kept = timing is Timing.INSTANT and Timing.DEFENCE in mode.also  # for when it is needed
        if not (kept or obstacle(at)) and (
            timing is Timing.ACTION or mode.uses != "" or costs_a_use(at)
        ):
            for order in orders_for(at):
                yield (
                    gain_of(scope_of(state, me, mode, None, [state.fighter(order.target)]), attack),
                    order,
                )


def _goods(state: TaigaState, me: Warrior, attack: float) -> Iterator[tuple[float, Deed]]:
    for order in item_orders(state, me) if me.bag else ():
        if (item := me.bag[order.item]).kind is ItemKind.GOODS:
            at = scope_of(state, me, item_modes(item)[0], None, [state.fighter(order.target)])
            yield gain_of(at, attack), order


def _approach(state: TaigaState, me: Warrior, turn: Turn) -> Order:
    foes = state.foes(me)
    if not foes:
        return Do(Basic.SEARCH, me.id)
    goals = [foe.row for foe in foes if not foe.off_field] or [3]

    def appeal(row: int) -> tuple[bool, int, int]:
        gap = min(abs(row - goal) for goal in goals)
        return row not in FIELD, gap, move_cost(state, me, row)

    row = min([me.row, *destinations(state, me, min(1, row_moves(me, turn)))], key=appeal)
    return Basic.END if row == me.row else Move(row)
