"""The bot's best attack: its target, its stat and the skills that are worth adding."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from gyoji.games.taiga.bot.gains import (
    MEAN_DIE,
    MET_BY,
    USE,
    Total,
    harm,
    hit_chance,
    menace,
    resistance,
)
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.sheet import Art
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import STATS, ItemKind, Skill, Stat, Status
from gyoji.games.taiga.rules.attack import Strike, blastable, boosts_of, stat_of, strikes, swept
from gyoji.games.taiga.rules.moments import Blow
from gyoji.games.taiga.rules.values import attack_dice, attack_value, crosses_edge, kit_for, worn

TURN = 3  # what an enemy's turn is worth, in HP

type Boosts = tuple[Skill | Art, ...]


class Attack(Struct):
    """An attack, and its expected gain less the cost of the skills that it spends."""

    gain: float
    strike: Strike
    stat: Stat
    boosts: Boosts


# Their defence, their HP, their share of the damage (the field's edge halves it) and their menace.
type _Target = tuple[Total, int, float, float]
type _Aim = tuple[Strike, Stat, list[_Target]]


def best_attack(state: TaigaState, me: Warrior) -> Attack | None:
    """Find the best plain attack, then add each skill that makes for a better one."""
    aims = _aims(state, me)
    if not aims:
        return None
    best = plain = _best_with(state, me, aims, (), 0)
    for boost in boosts_of(me):
        boosted = _best_with(state, me, aims, (*best.boosts, boost), plain.gain)
        if boosted.gain > best.gain:
            best = boosted
    return best


def _aims(state: TaigaState, me: Warrior) -> list[_Aim]:
    aims, favourite = [], _favourite_stat(worn(me, ItemKind.WEAPON), *me.stats.values())
    for strike in strikes(state, me):
        stat = (strike.ways and stat_of(strike.ways)) or favourite
        targets = [
            (
                resistance(state, foe, MET_BY[stat]),
                foe.hp,
                0.5 if strike.ways and crosses_edge(me, foe) else 1,
                menace(foe),
            )
            for foe in _struck(state, me, strike)
        ]
        aims.append((strike, stat, targets))
    return aims


def _struck(state: TaigaState, me: Warrior, strike: Strike) -> Sequence[Warrior]:
    if not strike.target:
        return blastable(state, me, strike.ways)[: max(1, me.stats[Stat.SPIRIT])]
    if Skill.SWEEP in strike.ways:
        return swept(state, me, strike)
    return (state.fighter(strike.target),)


@lru_cache(maxsize=1024)
def _favourite_stat(weapon: Item | None, *scores: int) -> Stat:
    """The stat with the highest mean total. One that suits the weapon has a second die."""

    def mean(stat: Stat) -> float:
        bonus = weapon.bonus(stat) if weapon else None
        return scores[STATS.index(stat)] + (0 if bonus is None else bonus + MEAN_DIE)

    return max(STATS, key=mean)


def _best_with(
    state: TaigaState, me: Warrior, aims: list[_Aim], boosts: Boosts, plain: float
) -> Attack:
    """The best attack with these boosts. `plain` is the gain of the best one without any."""
    charges, stuns = Skill.CHARGE in boosts, Skill.STUN in boosts
    who = me.given(Status.CHARGE) if charges else me
    times = 2 if Skill.VITALS in boosts else 1
    # 二刀流 adds a plain attack, and the recoil of 突撃 takes one away.
    besides = plain * ((Skill.TWO_BLADES in boosts) - charges) - USE * len(boosts)
    rolls: dict[Stat, tuple[Total, int]] = {}
    best, most = aims[0], float("-inf")
    for aim in aims:
        strike, stat, targets = aim
        if stat not in rolls:
            rolls[stat] = _roll(state, who, stat, boosts)
        total, plus = rolls[stat]
        gain = besides - USE * len(strike.ways)
        for defence, hp, share, weight in targets:
            gain += weight * harm(total, defence, hp, plus, times * share)
            if stuns:
                gain += weight * TURN * hit_chance(total, defence)
        if gain > most:
            best, most = aim, gain
    return Attack(most, best[0], best[1], boosts)


def _roll(state: TaigaState, who: Warrior, stat: Stat, boosts: Boosts) -> tuple[Total, int]:
    """An attack's dice and value, and what it adds to the damage."""
    skills = [boost for boost in boosts if isinstance(boost, Skill)] + [Skill.STEALTH] * who.hidden
    arts = [boost for boost in boosts if isinstance(boost, Art)]
    blow = Blow(who, stat, skills, arts, kit_for(who, stat))
    total = attack_dice(state, who, stat, ()), attack_value(state, who, blow, ()).value
    sources: tuple[Item | Art, ...] = (*blow.kit, *blow.arts)
    return total, sum([source.damage + source.extra for source in sources])
