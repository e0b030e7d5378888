"""The bot's turn: the attack, skill or item that gains most, or else a step toward the enemy."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.worth import worth
from gyoji.engine.questions import Question
from gyoji.games.taiga.abilities.worth import TURN, may_be_worth
from gyoji.games.taiga.bot.attacks import attacks_in, best_attack
from gyoji.games.taiga.bot.gains import USE, chance_of
from gyoji.games.taiga.model.bounds import REMEMBERED
from gyoji.games.taiga.model.kits import WarriorKit, kit_of
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.rows import FIELD
from gyoji.games.taiga.model.shelf import item_modes
from gyoji.games.taiga.model.state import TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import Basic, ItemKind, Phase, Timing
from gyoji.games.taiga.rules.actions import Deed, Do, item_orders, order_for
from gyoji.games.taiga.rules.field import destinations, move_cost
from gyoji.games.taiga.rules.orders import Move, Order, Plan, row_moves
from gyoji.games.taiga.rules.using import aimed_at, costs_a_use, scope_of, usable

_END: Plan = (Basic.END, None, (), False)


def take_turn(state: TaigaState, me: Warrior, question: Question[Plan], rng: Random) -> Plan:
    """Use a skill that costs no action if it is worth it, and then the order that gains most."""
    if not (me.actions and me.alert) or state.phase is Phase.FREE_PLAY:
        return _END
    kit = kit_of(state, me)
    first, actions = _worth_weighing(kit)
    for at in usable(state, me, first) if first else ():
        costs = at.ability.uses != "" or costs_a_use(at)  # or it could be used for ever
        if costs and (me.moves or at.ability.on is not Timing.MOVE):
            for gain, deed in _uses(at, TURN):
                if gain > 0:
                    return deed, None, [], False
    plan: Plan | None = None
    most = 0.0
    if attack := best_attack(state, me, kit):
        plan = attack.strike, attack.stat, [boost.id for boost in attack.boosts], False
        most = max(0, attack.gain)
    if actions or me.bag:
        skills = [each for at in usable(state, me, actions) for each in _uses(at, most)]
        for gain, order in (*skills, *_goods(state, me, most)):
            if gain > most:
                plan, most = (order, None, [], False), gain
    return plan or (_approach(state, me, question.about.turn), None, (), False)


@lru_cache(maxsize=REMEMBERED)
def _worth_weighing(kit: WarriorKit) -> tuple[list[Mode], list[Mode]]:
    """List the skills that could gain anything: those that take no action, and the rest."""

    def at(timing: Timing) -> list[Mode]:
        return [mode for mode in kit.ready.get(timing, ()) if any(map(may_be_worth, mode.now))]

    instant = [
        mode for mode in at(Timing.INSTANT) if Timing.DEFENCE not in mode.also
    ]  # those are kept
    return instant + at(Timing.FREE) + at(Timing.MOVE), at(Timing.ACTION)


def gain_of(at: Scope, attack: float) -> float:
    """What a skill gains, less its cost. `attack` is the gain of one attack."""
    attacks = sum([max(0, attacks_in(effect)) for effect in at.ability.now])
    gain = worth(at)
    if gain > 0 and attacks:
        gain += attacks * (attack - TURN) + USE * (
            attack > 0
        )  # such a skill is for no better moment
    return gain * chance_of(at) - USE


def _uses(at: Scope, attack: float) -> Iterator[tuple[float, Deed]]:
    """Weigh a skill that is on offer, for each of its targets."""
    for target in aimed_at(at):
        at.targets = [target]
        yield gain_of(at, attack), order_for(at.ability, target)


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
