"""The bot's answer to each question, and how it weighs defences, reactions and bonus dice."""

from functools import lru_cache
from random import Random
from statistics import fmean

from msgspec.structs import replace

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.verbs import How, Modify
from gyoji.engine.abilities.worth import POLICIES as OF_THE_LANGUAGE
from gyoji.engine.abilities.worth import worth
from gyoji.engine.game import Policy
from gyoji.engine.policies import by_default, first_option
from gyoji.engine.questions import One
from gyoji.games.taiga.abilities.worth import TURN, loss
from gyoji.games.taiga.bot.gains import USE, bearing, chance_of, harm, reach_chance
from gyoji.games.taiga.bot.turns import gain_of, take_turn
from gyoji.games.taiga.model.bounds import REMEMBERED
from gyoji.games.taiga.model.kits import mode_of
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import STATS, Procedure, Stat, Timing, Value
from gyoji.games.taiga.model.verbs import Afflict, AnyEffect, Evade
from gyoji.games.taiga.rules.actions import Deed, mode_in
from gyoji.games.taiga.rules.defence import Guard, guard_value, skill_of
from gyoji.games.taiga.rules.reactions import Reaction
from gyoji.games.taiga.rules.situations import Blow, Clash
from gyoji.games.taiga.rules.using import costs_a_use, scope_of
from gyoji.games.taiga.rules.values import as_known, damage_value, defence_dice

_KEPT = 3  # what a reaction or a bonus die is worth if it is kept for a better moment
_SPREAD = (-1.5, 0.5, 2.5)  # of a die, about its mean rounded down


def _defend(state: TaigaState, me: Warrior, question: One[Guard], rng: Random) -> Guard:
    """Choose the defence that is expected to cost least."""
    defences, (best, *others) = bearing(state, me).defences, question.options
    for guard in others:
        if not guard.skill and defences[guard.stat] > defences[best.stat]:
            best = guard
    if not (skilled := [guard for guard in others if guard.skill]):
        return best
    blow = as_known(state, question.about[2], me.seat)
    return min(best, *skilled, key=lambda guard: _cost(state, me, guard, blow))


def _cost(state: TaigaState, me: Warrior, guard: Guard, blow: Blow) -> float:
    """The loss that a defence is expected to let through, and the skill that it spends."""
    defence = defence_dice(state, me, blow.by), guard_value(state, me, guard, blow).value
    expected = harm((0, blow.total), defence, me.hp)
    if not (mode := skill_of(state, me, guard)):
        return expected
    if Procedure.TELEPORT_AWAY in mode.topics:
        expected *= 1 - reach_chance(blow.total - me.stats[Stat.SPIRIT])
    elif Evade.key in mode.topics:
        expected *= 1 - chance_of(scope_of(state, me, mode))
    for effect in (each for each in mode.effects if _adds(each, Value.TAKEN)):
        expected = max(0, expected + _amounts(scope_of(state, me, mode), effect)[0] / 2)
    return expected + USE


def _adds(effect: AnyEffect, *values: Value) -> bool:
    plain = isinstance(effect, Modify) and effect.how is How.ADD and not effect.is_left
    return plain and effect.topic in values


@lru_cache(maxsize=REMEMBERED)
def _split(mode: Mode, *values: Value) -> tuple[list[AnyEffect], list[AnyEffect]]:
    """Split a skill's immediate effects into those that add to these numbers, and the rest."""
    adding = [each for each in mode.now if _adds(each, *values)]
    return adding, [each for each in mode.now if each not in adding]


def _amounts(at: Scope, effect: AnyEffect) -> list[float]:
    """Give a few amounts that stand for what a modifier may come to."""
    assert isinstance(effect, Modify)
    mean = at.number(effect.amount)
    return [mean + each for each in _SPREAD] if at.rolls(effect.amount) else [mean]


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
        clash = replace(clash, subject=state.fighter(reaction.on), other=blow.by, within=blow)
        return _saving(state, me, reaction.what, blow, clash)

    return max(question.options, key=gain)


def _saving(state: TaigaState, me: Warrior, what: str, blow: Blow, clash: Clash) -> float:
    """What a reaction saves, less its cost."""
    hp = clash.target.hp
    if not (mode := mode_of(state, me, what, Timing.REACTION)):  # rising to cover
        return loss(damage_value(state, blow, clash).value, hp) - _KEPT
    at = scope_of(state, me, mode, clash, [blow.by] if blow.by else ())
    lessening, rest = _split(mode, Value.TOTAL, Value.DEFENCE, Value.TAKEN)
    saved = worth(at, rest) if rest else 0.0
    for effect in lessening:
        damage = damage_value(state, blow, clash).value
        saved += loss(damage, hp) - fmean([loss(damage - abs(n), hp) for n in _amounts(at, effect)])
    cost = 0 if not costs_a_use(at) else USE if lessening or mode.spends else _KEPT
    return saved * chance_of(at) - cost


def _bonus_die(
    state: TaigaState, me: Warrior, question: One[str | None], rng: Random
) -> str | None:
    """Use a skill on an attack that has been rolled, if it is expected to do enough more."""
    blow, targets = question.about
    foes = [state.fighter(target.id) for target in targets]
    defences = [(bearing(state, foe).best[blow.stat], foe.hp) for foe in foes]

    def harm_with(more: float) -> float:
        return sum([harm((0, int(blow.total + more)), *defence) for defence in defences])

    def gain(id_: str | None) -> float:
        if not (mode := id_ and mode_of(state, me, id_, Timing.ATTACK_ROLLED)):
            return _KEPT
        at = scope_of(state, me, mode, as_known(state, blow, me.seat), foes)
        raising, rest = _split(mode, Value.TOTAL, Value.ATTACK)
        gained = worth(at, rest) if rest else 0
        return gained + sum(fmean(map(harm_with, _amounts(at, e))) - harm_with(0) for e in raising)

    return max(reversed(list(question.options)), key=gain)


def _opening(
    state: TaigaState, me: Warrior, question: One[Deed | None], rng: Random
) -> Deed | None:
    """Use what is worth using early, such as a shape, which lasts."""

    def gain(order: Deed | None) -> float:
        if not (order and (mode := mode_in(state, me, order))):
            return 0
        if Timing.DEFENCE in mode.also and Afflict.key in mode.topics:  # kept for a defence
            return -1
        return gain_of(scope_of(state, me, mode, None, [state.fighter(order.target)]), TURN)

    return max(reversed(list(question.options)), key=gain)


POLICIES: dict[str, Policy] = {
    **OF_THE_LANGUAGE,
    "turn": take_turn,
    "defend": _defend,
    "bonus_die": _bonus_die,
    "react": _react,
    "opening": _opening,
    "by_hand": lambda state, gm, question, rng: False,
    "shape": lambda state, me, question, rng: max(STATS, key=me.stats.__getitem__),
    "second_blade": lambda state, me, question, rng: min(question.options, key=lambda w: w.hp),
    **dict.fromkeys(("grit", "tome", "sway_stat", "loot", "item_bag", "illusion"), first_option),
    **dict.fromkeys(("targets", "passengers", "barrier_row", "teleport_row"), by_default),
    "allow_illusion": by_default,
}
