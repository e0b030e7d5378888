"""The bot's answer to each question, and how it weighs defences, reactions and bonus dice."""

from random import Random
from statistics import fmean

from gyoji.dice.formula import chances
from gyoji.engine.game import Policy
from gyoji.engine.policies import by_default, first_option
from gyoji.engine.questions import One
from gyoji.games.taiga.bot.gains import DIE, MET_BY, USE, harm, loss, resistance
from gyoji.games.taiga.bot.turns import take_turn
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import STATS, Basic, Skill, Stat
from gyoji.games.taiga.rules.actions import Do
from gyoji.games.taiga.rules.defence import Guard, guard_value
from gyoji.games.taiga.rules.moments import Blow, Clash
from gyoji.games.taiga.rules.reactions import BONUS_DICE, Reaction
from gyoji.games.taiga.rules.values import as_known, damage_value, defence_dice

_KEPT = 3  # what a reaction or a bonus die is worth if it is kept for a better moment


def _defend(state: TaigaState, me: Warrior, question: One[Guard], rng: Random) -> Guard:
    """Choose the defence that is expected to cost least."""
    best = max(question.options, key=lambda guard: resistance(state, me, (guard.stat,))[1])
    skilled = [guard for guard in question.options if guard.skill]
    if not skilled:
        return best
    return min(
        best,
        *skilled,
        key=lambda guard: _cost(state, me, guard, as_known(state, question.about[2], me.seat)),
    )


def _cost(state: TaigaState, me: Warrior, guard: Guard, blow: Blow) -> float:
    """The loss that a defence is expected to let through, and the skill that it spends."""
    defence = defence_dice(state, me, blow.by), guard_value(state, me, guard, blow).value
    expected = harm((0, blow.total), defence, me.hp)
    if guard.skill is Skill.TELEPORT:
        needed = blow.total - me.stats[Stat.SPIRIT]
        expected *= sum(chance for roll, chance in chances("2D6").items() if roll < needed)
    return expected + (USE if guard.skill else 0)


def _react(
    state: TaigaState, me: Warrior, question: One[Reaction | None], rng: Random
) -> Reaction | None:
    """Choose the reaction that saves most, if any is worth its cost."""
    _, blow, clashes = question.about
    blow = as_known(state, blow, me.seat)

    def gain(reaction: Reaction | None) -> float:
        if reaction is None:
            return 0
        clash = next(each for each in clashes if each.target.id == reaction.on)
        return _saving(state, me, reaction.what, blow, clash)

    return max(question.options, key=gain)


def _saving(state: TaigaState, me: Warrior, what: Skill | Basic, blow: Blow, clash: Clash) -> float:
    """What a reaction saves, less its cost."""
    damage, hp = damage_value(state, blow, clash).value, clash.target.hp
    at_stake = loss(damage, hp)
    if isinstance(what, Basic):
        return at_stake
    if what is Skill.SACRIFICE:  # between two who would both stay up, the healthier takes it
        return at_stake - loss(damage, me.hp) + (me.hp - hp) / 100
    if what in BONUS_DICE:
        return at_stake - fmean([loss(damage - face, hp) for face in DIE]) - USE
    if what is Skill.COUNTER and blow.by:
        at_stake += loss(blow.total - clash.total, blow.by.hp)
    return at_stake - _KEPT


def _bonus_die(
    state: TaigaState, me: Warrior, question: One[Skill | None], rng: Random
) -> Skill | None:
    """Add a die to an attack if it is expected to do enough more."""
    blow, targets = question.about
    gain = 0.0
    for foe in (state.fighter(target.id) for target in targets):
        defence = resistance(state, foe, MET_BY[blow.stat])
        raised = fmean([harm((0, blow.total + face), defence, foe.hp) for face in DIE])
        gain += raised - harm((0, blow.total), defence, foe.hp)
    return next(iter(question.options)) if gain > _KEPT else None


def _opening(state: TaigaState, me: Warrior, question: One[Do | None], rng: Random) -> Do | None:
    """Use 変身 early, since it lasts. 軽わざ is kept for a defence."""
    return next((o for o in question.options if o and o.what is Skill.SHAPESHIFT), None)


POLICIES: dict[str, Policy] = {
    "turn": take_turn,
    "defend": _defend,
    "bonus_die": _bonus_die,
    "react": _react,
    "opening": _opening,
    "shape": lambda state, me, question, rng: max(STATS, key=me.stats.__getitem__),
    "second_blade": lambda state, me, question, rng: min(question.options, key=lambda w: w.hp),
    **dict.fromkeys(("grit", "tome", "sway_stat", "loot", "item_bag", "illusion"), first_option),
    **dict.fromkeys(("targets", "passengers", "barrier_row", "teleport_row"), by_default),
    "allow_illusion": by_default,
}
