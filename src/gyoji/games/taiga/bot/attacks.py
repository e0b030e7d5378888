"""The bot's best attack: its target, its stat and the skills that are worth adding."""

from functools import lru_cache

from msgspec import Struct

from gyoji.engine.abilities.worth import worth
from gyoji.games.taiga.abilities.steadiness import OF_AN_ATTACK, is_settled, is_steady, notes_on
from gyoji.games.taiga.bot.gains import MEAN_DIE, USE, Total, bearing, harm, hit_chance
from gyoji.games.taiga.model.bounds import REMEMBERED
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.kits import WarriorKit, kit_of
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.modifiers import tally
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import STATS, Procedure, Spread, Stat, Status, Timing
from gyoji.games.taiga.model.verbs import Afflict, AnyEffect, Attack, Special
from gyoji.games.taiga.rules.attack import Strike, approaches, stat_of, strikes_by, struck_by
from gyoji.games.taiga.rules.using import scope_of, usable
from gyoji.games.taiga.rules.values import (
    attack_value,
    crosses_edge,
    damage_modifiers,
    planned_blow,
)

type _Modes = tuple[Mode, ...]
type _Aim = tuple[_Modes, Stat, list[Warrior]]  # ways of attacking, their stat, and whom they reach


class Assault(Struct):
    """An attack, and its expected gain less the cost of the skills that it spends."""

    gain: float
    strike: Strike
    stat: Stat
    boosts: _Modes


def attacks_in(effect: AnyEffect) -> int:
    """Count the attacks that an effect gives its user, or takes from them."""
    if isinstance(effect, Special):
        return 2 * (effect.procedure is Procedure.FLURRY)
    if isinstance(effect, Afflict):
        return -(effect.status is Status.RECOIL)
    return isinstance(effect, Attack)


def best_attack(state: TaigaState, me: Warrior, kit: WarriorKit) -> Assault | None:
    """Find the best plain attack, then add each skill that makes for a better one."""
    ready = kit.ready.get(Timing.ATTACK)
    skills = [at.ability for at in usable(state, me, ready)] if ready else []
    favourite = _favourite_stat(kit.weapon, *me.stats.values())
    aims = [
        (ways, stat_of(ways) or favourite, foes)
        for ways, foes in approaches(state, me, skills)
        if foes
    ]
    if not aims:
        return None
    best = plain = _best_with(state, me, aims, (), 0)
    for boost in skills:
        if not boost.is_a_way:
            boosted = _best_with(state, me, aims, (*best.boosts, boost), plain.gain)
            best = boosted if boosted.gain > best.gain else best
    return best


@lru_cache(maxsize=REMEMBERED)
def _favourite_stat(weapon: Item | None, *scores: int) -> Stat:
    """The stat with the highest mean total. One that suits the weapon has a second die."""

    def mean(stat: Stat) -> float:
        bonus = weapon.bonus(stat) if weapon else None
        return scores[STATS.index(stat)] + (0 if bonus is None else bonus + MEAN_DIE)

    return max(STATS, key=mean)


def _best_with(
    state: TaigaState, me: Warrior, aims: list[_Aim], boosts: _Modes, plain: float
) -> Assault:
    """The best attack with these boosts. `plain` is the gain of the best one without any."""
    best = None
    for ways, stat, foes in aims:
        swing = _swing(state, me, stat, ways, boosts)
        if ways and ways[0].spread is not Spread.ONE:
            most = None if ways[0].spread is Spread.ROW else max(1, me.stats[stat])
            strikes = strikes_by(ways, foes)
            gains = [sum(_gains(state, me, swing, struck_by(state, me, s)[:most])) for s in strikes]
            strike = strikes[gains.index(gain := max(gains))]
        else:
            gains = _gains(state, me, swing, foes)
            foe = foes[gains.index(gain := max(gains))]
            strike = Strike(foe.id, (ways[0].id,) if ways else ())
        gain += plain * swing.more - USE * len(ways + boosts)
        if best is None or gain > best.gain:
            best = Assault(gain, strike, stat, boosts)
    assert best, "there is an aim"
    return best


def _gains(state: TaigaState, me: Warrior, swing: _Swing, foes: list[Warrior]) -> list[float]:
    """What a swing gains against each enemy. The field's edge halves its damage."""
    gains, total = [], swing.total
    for foe in foes:
        theirs = bearing(state, foe)
        defence, share = theirs.best[swing.stat], 0.5 if crosses_edge(me, foe) else 1
        gain = theirs.menace * harm(total, defence, foe.hp, swing.plus, swing.times * share)
        for mode, effects, on_a_hit in swing.side_effects:
            chance = hit_chance(total, defence) if on_a_hit else 1
            gain += chance * worth(scope_of(state, me, mode, None, [foe]), effects)
        gains.append(gain)
    return gains


class _Swing(Struct):
    """What an attack with some skills comes to, whoever it is aimed at."""

    stat: Stat
    total: Total
    plus: int  # about what it adds to the damage, before `times` multiplies it
    times: int
    more: int  # attacks
    side_effects: list[tuple[Mode, list[AnyEffect], bool]]  # each with whether it takes a hit


def _swing(state: TaigaState, me: Warrior, stat: Stat, ways: _Modes, boosts: _Modes) -> _Swing:
    notes, key, modes = (
        notes_on(state, me, OF_AN_ATTACK),
        (stat, me.hidden, ways, boosts),
        ways + boosts,
    )
    swing: _Swing | None = notes.get(key)
    if swing is None:
        blow = planned_blow(state, me, stat_of(modes) or stat, modes)
        dice = 2 if blow.stat in kit_of(state, me).armed else 1
        found = damage_modifiers(state, blow, blow)
        times = max(1, tally("", 101, found).value - tally("", 100, found).value)
        swing = _Swing(
            blow.stat,
            (dice, attack_value(state, blow).value),
            tally("", 0, found).value // times,
            times,
            sum([attacks_in(effect) for mode in boosts for effect in mode.effects]),
            [each for mode in modes for each in _side_effects(mode)],
        )
        if all(map(is_steady, modes)) and is_settled(kit_of(state, blow.subject), OF_AN_ATTACK):
            notes[key] = swing
    return swing


def _side_effects(mode: Mode) -> list[tuple[Mode, list[AnyEffect], bool]]:
    """List what a skill does besides changing an attack's numbers and their count."""
    return [
        (mode, rest, timing in (Timing.HIT, Timing.WOUNDING))
        for timing, effects in mode.timed.items()
        if timing is not Timing.ALWAYS
        and (rest := [each for each in effects if not (attacks_in(each) or _is_foreseen(each))])
    ]


def _is_foreseen(effect: AnyEffect) -> bool:
    return isinstance(effect, Afflict) and effect.to == "自分"
