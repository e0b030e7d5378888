"""The bot's turn: the attack, skill or item that gains most, or else a step toward the enemy."""

from collections.abc import Callable, Iterator
from random import Random

from gyoji.engine.policies import midway
from gyoji.engine.questions import Question
from gyoji.games.taiga.bot.attacks import TURN, best_attack
from gyoji.games.taiga.bot.gains import FELLING, MEAN_DIE, USE, contest_chance, menace
from gyoji.games.taiga.model.rows import FIELD
from gyoji.games.taiga.model.state import TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import Basic, Phase, Skill, Stat, Status
from gyoji.games.taiga.rules.actions import Do, Handle
from gyoji.games.taiga.rules.field import destinations, move_cost, wounded
from gyoji.games.taiga.rules.moments import ACTIONS
from gyoji.games.taiga.rules.orders import Move, Order, Plan, boost_key, row_moves

_END: Plan = (Basic.END, None, (), False)

# The gain of a skill, from the state, its user, its target and the gain of the best attack.
type Worth = Callable[[TaigaState, Warrior, Warrior, float], float]


def _mending(ally: Warrior, amount: float) -> float:
    """What healing is worth: more as the ally nears the ground, and most if it raises them."""
    hp = min(ally.most_hp, ally.hp + amount)
    if ally.hp <= 0:
        return hp + FELLING if hp > 0 else 0
    return (hp - ally.hp) * (1 - ally.hp / ally.most_hp)


def _cure(state: TaigaState, me: Warrior, ally: Warrior, attack: float) -> float:
    return _mending(ally, state.options.heal_dice * MEAN_DIE + me.stats[Stat.SPIRIT])


def _enchant(state: TaigaState, me: Warrior, ally: Warrior, attack: float) -> float:
    attacks = 0 if Status.ENCHANT in ally.effects else min(3, me.stats[Stat.SPIRIT])
    return attacks * state.options.enchant_bonus * menace(ally) / 2  # about half of them hit


def _sway(resisted_with: Stat, rolled: Stat | None = None) -> Worth:
    def worth(state: TaigaState, me: Warrior, foe: Warrior, attack: float) -> float:
        lead = (me.stats[rolled] if rolled else max(me.stats.values())) - foe.stats[resisted_with]
        return 0 if Status.COWED in foe.effects else contest_chance(lead) * TURN * menace(foe)

    return worth


_WORTH: dict[Skill, Worth] = {
    Skill.HEAL: _cure,
    Skill.REVIVE: lambda state, me, ally, attack: _mending(ally, me.stats[Stat.SPIRIT] - ally.hp),
    Skill.ENCHANT: _enchant,
    Skill.FLURRY: lambda state, me, _, attack: 2 * attack + USE,
    Skill.SUMMON: lambda state, me, _, attack: (
        me.stats[Stat.SPIRIT] * state.options.summon_hp_factor
    ),
    Skill.PET: lambda state, me, _, attack: state.options.pet_hp,
    Skill.BARRIER: lambda state, me, _, attack: me.stats[Stat.SPIRIT],
    Skill.INTIMIDATE: _sway(Stat.VALOUR),
    Skill.PERFORM: _sway(Stat.SPIRIT),
    Skill.CHARM: _sway(Stat.SPIRIT, Stat.SPIRIT),
}


def take_turn(state: TaigaState, me: Warrior, question: Question[Plan], rng: Random) -> Plan:
    """Choose the order that gains most."""
    if not (me.actions and me.alert) or state.phase is Phase.FREE_PLAY:
        return _END
    plan: Plan | None = None
    most = 0.0
    if attack := best_attack(state, me):
        plan = attack.strike, attack.stat, [boost_key(boost) for boost in attack.boosts], False
        most = max(0, attack.gain)
    for gain, order in _other_orders(state, me, most):
        if gain > most:
            plan, most = (order, None, [], False), gain
    return plan or (_approach(state, me, question.about.turn), None, (), False)


def _other_orders(state: TaigaState, me: Warrior, attack: float) -> Iterator[tuple[float, Order]]:
    """The skills and goods that the bot can weigh, each with its gain less its cost."""
    for skill, left in me.uses.items():
        if left and (worth := _WORTH.get(skill)):
            for target in ACTIONS[skill].aim(state, me):
                yield worth(state, me, target, attack) - USE, Do(skill, target.id)
    for at, item in enumerate(me.bag):
        if item.heal and me.bag.index(item) == at:
            for ally in wounded(state, me):
                yield _mending(ally, midway(item.heal)) - USE, Handle(at, ally.id)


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
