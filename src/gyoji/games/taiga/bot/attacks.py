"""The bot's best attack: its target, its stat and the skills that are worth adding."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from gyoji.engine.abilities.worth import worth
from gyoji.games.taiga.abilities.worth import menace
from gyoji.games.taiga.bot.gains import MEAN_DIE, MET_BY, USE, Total, harm, hit_chance, resistance
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import STATS, ItemKind, Procedure, Stat, Status, Timing
from gyoji.games.taiga.model.verbs import Afflict, AnyEffect, Attack, Special
from gyoji.games.taiga.rules.attack import (
    Strike,
    boosts_of,
    modes_named,
    stat_of,
    strikes,
    struck_by,
)
from gyoji.games.taiga.rules.modifiers import tally
from gyoji.games.taiga.rules.using import scope_of
from gyoji.games.taiga.rules.values import (
    attack_dice,
    attack_value,
    crosses_edge,
    damage_modifiers,
    planned_blow,
    worn,
)


class Assault(Struct):
    """An attack, and its expected gain less the cost of the skills that it spends."""

    gain: float
    strike: Strike
    stat: Stat
    boosts: tuple[Mode, ...]


# A target, their defence, their share of the damage (the field's edge halves it) and their menace.
type _Target = tuple[Warrior, Total, float, float]
type _Aim = tuple[Strike, tuple[Mode, ...], Stat, list[_Target]]


def attacks_in(effect: AnyEffect) -> int:
    """Count the attacks that an effect gives its user, or takes from them."""
    if isinstance(effect, Special):
        return 2 * (effect.procedure is Procedure.FLURRY)
    if isinstance(effect, Afflict):
        return -(effect.status is Status.RECOIL)
    return isinstance(effect, Attack)


def best_attack(state: TaigaState, me: Warrior) -> Assault | None:
    """Find the best plain attack, then add each skill that makes for a better one."""
    aims = _aims(state, me)
    if not aims:
        return None
    best = plain = _best_with(state, me, aims, (), 0)
    for boost in boosts_of(state, me):
        boosted = _best_with(state, me, aims, (*best.boosts, boost), plain.gain)
        if boosted.gain > best.gain:
            best = boosted
    return best


def _aims(state: TaigaState, me: Warrior) -> list[_Aim]:
    aims, favourite = [], _favourite_stat(worn(me, ItemKind.WEAPON), *me.stats.values())
    seen: dict[tuple[str, Stat], _Target] = {}
    for strike in strikes(state, me):
        ways = tuple(modes_named(state, me, strike.ways)) if strike.ways else ()
        stat = (stat_of(ways) if ways else None) or favourite
        struck = struck_by(state, me, strike)
        struck = struck if strike.target else struck[: max(1, me.stats[stat])]
        for foe in struck:
            if (foe.id, stat) not in seen:
                share = 0.5 if crosses_edge(me, foe) else 1
                seen[foe.id, stat] = foe, resistance(state, foe, MET_BY[stat]), share, menace(foe)
        aims.append((strike, ways, stat, [seen[foe.id, stat] for foe in struck]))
    return aims


@lru_cache(maxsize=1024)
def _favourite_stat(weapon: Item | None, *scores: int) -> Stat:
    """The stat with the highest mean total. One that suits the weapon has a second die."""

    def mean(stat: Stat) -> float:
        bonus = weapon.bonus(stat) if weapon else None
        return scores[STATS.index(stat)] + (0 if bonus is None else bonus + MEAN_DIE)

    return max(STATS, key=mean)


def _best_with(
    state: TaigaState, me: Warrior, aims: list[_Aim], boosts: tuple[Mode, ...], plain: float
) -> Assault:
    """The best attack with these boosts. `plain` is the gain of the best one without any."""
    rolls: dict[tuple[Stat, tuple[str, ...]], tuple[Total, int, int]] = {}
    best, most, forced = aims[0], float("-inf"), stat_of(boosts) if boosts else None
    besides = plain * sum([attacks_in(each) for mode in boosts for each in mode.effects])
    for aim in aims:
        strike, ways, stat, targets = aim
        modes, key = ways + boosts, (stat, strike.ways)
        if key not in rolls:
            rolls[key] = _roll(state, me, stat_of(ways) or forced or stat, modes)
        total, plus, times = rolls[key]
        gain = besides - USE * len(modes)
        for foe, defence, share, weight in targets:
            gain += weight * harm(total, defence, foe.hp, plus, times * share)
            for mode in modes:
                gain += _side_effects(state, me, mode, foe, total, defence)
        if gain > most:
            best, most = aim, gain
    return Assault(most, best[0], best[2], boosts)


def _side_effects(
    state: TaigaState, me: Warrior, mode: Mode, foe: Warrior, total: Total, defence: Total
) -> float:
    """What a skill does besides changing an attack's numbers and their count."""
    gain = 0.0
    for timing, effects in mode.timed.items():
        if timing is not Timing.ALWAYS:
            rest = [each for each in effects if not (attacks_in(each) or _is_foreseen(each))]
            chance = hit_chance(total, defence) if timing in (Timing.HIT, Timing.WOUNDING) else 1
            gain += chance * worth(scope_of(state, me, mode, None, [foe]), rest) if rest else 0
    return gain


def _is_foreseen(effect: AnyEffect) -> bool:
    return isinstance(effect, Afflict) and effect.to == "自分"


def _roll(
    state: TaigaState, me: Warrior, stat: Stat, modes: Sequence[Mode]
) -> tuple[Total, int, int]:
    """An attack's dice and value, and about what it adds to the damage and multiplies it by."""
    blow = planned_blow(me, stat, modes)
    total = attack_dice(state, me, stat, ()), attack_value(state, blow).value
    if not (found := damage_modifiers(state, blow, blow)):
        return total, 0, 1
    least, times = (
        tally("", 0, found).value,
        tally("", 101, found).value - tally("", 100, found).value,
    )
    return total, least // max(1, times), max(1, times)
