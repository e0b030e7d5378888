"""A bot that mends its allies, closes in, and finishes off the weakest enemy in reach."""

from random import Random

from gyoji.engine.game import Policy
from gyoji.engine.policies import by_default, first_option
from gyoji.engine.questions import One, Question
from gyoji.engine.state import Actor
from gyoji.games.taiga.model.state import TaigaState, Turn, Warrior
from gyoji.games.taiga.model.terms import STATS, Basic, ItemKind, Phase, Skill, Stat
from gyoji.games.taiga.rules.actions import Do
from gyoji.games.taiga.rules.attack import Strike, blastable, boosts_of
from gyoji.games.taiga.rules.defence import Guard
from gyoji.games.taiga.rules.field import destinations, move_cost, within_reach
from gyoji.games.taiga.rules.flow import Scene
from gyoji.games.taiga.rules.moments import ACTIONS
from gyoji.games.taiga.rules.orders import Move, Order, Plan, boost_key, row_moves
from gyoji.games.taiga.rules.reactions import BONUS_DICE, Reaction
from gyoji.games.taiga.rules.values import worn

_END: Plan = (Basic.END, None, (), False)
_OPENERS = (Skill.FLURRY, Skill.SUMMON, Skill.PET)
_WORTH_A_SKILL = 4  # damage
_PROMISING = 12  # an attack's total


def _turn(state: TaigaState, me: Warrior, question: Question[Plan], rng: Random) -> Plan:
    if not (me.actions and me.alert) or state.phase is Phase.FREE_PLAY:
        return _END
    near = within_reach(state, me)
    skilled = any(me.uses.values())
    order = _skilled_order(state, me, near) if skilled else None
    if order is None:
        order = Strike(_weakest(near).id) if near else _approach(state, me, question.about.turn)
    if not isinstance(order, Strike):
        return order, None, (), False
    boosts = [boost_key(boost) for boost in boosts_of(me)[:2]] if skilled or me.art_uses else []
    return order, None if boosts else _favourite_stat(me), boosts, False


def _weakest(warriors: list[Warrior]) -> Warrior:
    weakest = warriors[0]
    for who in warriors:
        if who.hp < weakest.hp:
            weakest = who
    return weakest


def _favourite_stat(me: Warrior) -> Stat | None:
    weapon = worn(me, ItemKind.WEAPON)
    best, most = None, -999
    for stat in STATS if weapon else ():
        if weapon and (bonus := weapon.bonus(stat)) is not None and me.stats[stat] + bonus > most:
            best, most = stat, me.stats[stat] + bonus
    return best


def _skilled_order(state: TaigaState, me: Warrior, near: list[Warrior]) -> Order | None:
    has = me.uses.get
    for skill in (Skill.REVIVE, Skill.HEAL):
        if has(skill):
            patients = [w for w in ACTIONS[skill].aim(state, me) if -5 < w.hp < w.most_hp // 3]
            if patients:
                return Do(skill, _weakest(patients).id)
    for skill in _OPENERS:
        if has(skill) and near and ACTIONS[skill].aim(state, me):
            return Do(skill, me.id)
    if has(Skill.BLAST) and len(blastable(state, me, ())) > 1:
        return Strike("", (Skill.BLAST,))
    if has(Skill.SWEEP) and len(near) > 1 and near[0].row == near[1].row:
        return Strike(near[0].id, (Skill.SWEEP,))
    for skill in (Skill.SHOOT, Skill.BOLT):
        if not near and has(skill) and (foes := state.foes(me)):
            return Strike(_weakest(foes).id, (skill,))
    return None


def _approach(state: TaigaState, me: Warrior, turn: Turn) -> Order:
    foes = state.foes(me)
    if not foes:
        return Do(Basic.SEARCH, me.id)
    goals = [foe.row for foe in foes if not foe.off_field] or [3]

    def appeal(row: int) -> tuple[bool, int, int]:
        gap = min(abs(row - goal) for goal in goals)
        return row in (0, 7), gap, move_cost(state, me, row)

    row = min([me.row, *destinations(state, me, min(1, row_moves(me, turn)))], key=appeal)
    return Basic.END if row == me.row else Move(row)


def _defend(state: TaigaState, me: Warrior, question: One[Guard], rng: Random) -> Guard:
    armour, stats = worn(me, ItemKind.ARMOUR), me.stats
    threatened = question.about[2].total >= 14
    best, most = None, -999
    for guard in question.options:
        worth = stats[guard.stat] + ((armour and armour.bonus(guard.stat)) or 0)
        if guard.skill:
            worth += 2 if threatened and guard.skill is not Skill.TELEPORT else -2
        if worth > most:
            best, most = guard, worth
    return best or question.default()


def _react(
    state: TaigaState, me: Warrior, question: One[Reaction | None], rng: Random
) -> Reaction | None:
    _, blow, clashes = question.about
    for reaction in question.options:
        if reaction is None:
            break
        clash = next(each for each in clashes if each.target.id == reaction.on)
        if _worth_it(me, reaction, blow.total - clash.total, clash.target.hp):
            return reaction
    return None


def _worth_it(me: Warrior, reaction: Reaction, margin: int, hp: int) -> bool:
    if reaction.what is Skill.SACRIFICE:
        return me.hp > hp and me.hp > margin
    if reaction.what in BONUS_DICE:
        return margin >= 3 or margin >= hp
    return isinstance(reaction.what, Basic) or margin >= min(hp, _WORTH_A_SKILL)


def _bonus_die(
    state: TaigaState, me: Warrior, question: One[Skill | None], rng: Random
) -> Skill | None:
    """A die is wasted on an attack that will miss even so."""
    return next(iter(question.options)) if question.about[0].total >= _PROMISING else None


def _opening(state: TaigaState, me: Warrior, question: One[Do | None], rng: Random) -> Do | None:
    """変身 lasts, so it is best used early. 軽わざ is kept for a defence."""
    return next((o for o in question.options if o and o.what is Skill.SHAPESHIFT), None)


def _scene(state: TaigaState, gm: Actor, question: One[Scene], rng: Random) -> Scene:
    return Scene.FIGHT if state.contested() and not state.winners else Scene.CLOSE


POLICIES: dict[str, Policy] = {
    "turn": _turn,
    "defend": _defend,
    "bonus_die": _bonus_die,
    "react": _react,
    "opening": _opening,
    "scene": _scene,
    "shape": lambda state, me, question, rng: max(STATS, key=me.stats.__getitem__),
    "second_blade": lambda state, me, question, rng: _weakest(question.options),
    **dict.fromkeys(("grit", "tome", "sway_stat", "loot", "item_bag", "illusion"), first_option),
    **dict.fromkeys(("targets", "passengers", "barrier_row", "teleport_row"), by_default),
    "allow_illusion": by_default,
}
