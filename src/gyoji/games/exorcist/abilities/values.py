"""What a definition's expressions can read. One of a blow is missing where there is none."""

from collections.abc import Callable

from gyoji.engine.abilities.scope import Scope
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import cover
from gyoji.games.exorcist.model.kit import stock
from gyoji.games.exorcist.model.state import Unit
from gyoji.games.exorcist.model.terms import Pool, Stat
from gyoji.games.exorcist.model.words import WORDS
from gyoji.games.exorcist.rules import damage
from gyoji.games.exorcist.rules.aiming import Act
from gyoji.games.exorcist.rules.blows import Blow
from gyoji.games.exorcist.rules.casting import skills_of
from gyoji.games.exorcist.rules.checks import reaches
from gyoji.text.typed import fold


def _number(names: str, read: Callable[[Unit], int]) -> None:
    @WORDS.value(*names.split())
    def value(at: Scope, who: Unit) -> int:
        return read(who)


def _fact(names: str, read: Callable[[Unit], bool]) -> None:
    @WORDS.value(*names.split())
    def value(at: Scope, who: Unit) -> bool:
        return read(who)


def _of_the_blow(names: str, read: Callable[[Blow], object]) -> None:
    @WORDS.value(*names.split())
    def value(at: Scope) -> bool:
        blow = at.happening(Blow)
        return bool(blow and read(blow))


_number("体 body", lambda who: who.profile.stats[Stat.BODY])
_number("霊 spirit", lambda who: who.profile.stats[Stat.SPIRIT])
_number("巧 finesse", lambda who: who.profile.stats[Stat.FINESSE])
_number("体力 hp 強度", lambda who: who.hp)
_number("霊力 mp", lambda who: damage.level(who, Pool.MP))
_number("体力上限 max_hp", lambda who: damage.most(who, Pool.HP))
_number("霊力上限 max_mp", lambda who: damage.most(who, Pool.MP))
_number("回避ダイス evasion", lambda who: who.evasion)
_number("装甲 armour 穢装", lambda who: who.profile.armour)
_number("機動力 move", lambda who: who.profile.move)
_fact("界異 kaii", lambda who: who.sheet.kaii)
_fact("ボス boss", lambda who: who.sheet.boss)
_fact("回避する evades", lambda who: who.sheet.evades)
_of_the_blow("近接 melee", lambda blow: not blow.mode.attack.ranged)
_of_the_blow("遠隔 ranged", lambda blow: blow.mode.attack.ranged and blow.mode.pool)
_of_the_blow("霊的 spiritual", lambda blow: blow.mode.attack.spiritual)
_of_the_blow("一撃目 first_blow", lambda blow: blow.first)
_of_the_blow("攻撃集中 focused", lambda blow: blow.focused)


@WORDS.value("術", "lore")
def lore(at: Scope, who: Unit) -> int:
    """One's 術 or, while one casts a copy, the 術 at which it is cast."""
    act = at.happening(Act)
    return act.level if act and act.level and who is at.me else who.profile.stats[Stat.LORE]


@WORDS.value("距離", "distance")
def distance(at: Scope, who: Unit) -> int:
    return grid.distance(at.me.at, who.at)


@WORDS.value("距離", "distance")
def distance_between(at: Scope, who: Unit, other: Unit) -> int:
    return grid.distance(who.at, other.at)


@WORDS.value("見える", "in_sight")
def in_sight(at: Scope, who: Unit) -> bool:
    return not grid.between(at.me.at, who.at) & cover(at.state)


@WORDS.value("状態", "statuses")
def statuses(at: Scope, who: Unit) -> list[str]:
    return list(who.effects)


@WORDS.value("効果量", "potency")
def potency(at: Scope) -> int | None:
    """The amount with which the 状態 in hand was given."""
    effect = at.me.effects.get(at.ability.name)
    return effect.amount if effect else None


@WORDS.value("修得", "has_skill")
def has_skill(at: Scope, who: Unit, skill: str) -> bool:
    return fold(skill) in map(fold, skills_of(at.state, who))


@WORDS.value("所持数", "stock")
def stock_of(at: Scope, who: Unit, item: str) -> int:
    return stock(who, item)


@WORDS.value("前に効いた", "overcome_before")
def overcome_before(at: Scope, who: Unit) -> bool:
    """Whether someone has already failed to resist something of one's own."""
    return at.me.id in who.cursed_by


@WORDS.value("移動済み", "moved")
def moved(at: Scope) -> int:
    return int(at.state.turn.moved) if at.state.is_acting(at.me) else 0


@WORDS.value("直進", "straight_move")
def straight_move(at: Scope) -> int:
    """How far the turn's move has gone, if all of it was in one straight line."""
    turn, here = at.state.turn, at.me.at
    straight = (
        grid.is_straight(turn.origin, here) and grid.distance(turn.origin, here) == turn.moved
    )
    return int(turn.moved) if straight else 0


@WORDS.value("出目", "shows")
def shows(at: Scope, face: int) -> bool:
    """Whether a die of the attack check shows this face or more."""
    blow = at.happening(Blow)
    return bool(blow and blow.check and blow.check.roll.read(reaches, face))


@WORDS.value("祭具", "weapons")
def weapons(at: Scope) -> list[str]:
    blow = at.happening(Blow)
    return list(blow.mode.weapons) if blow else []


@WORDS.value("与ダメージ", "dealt")
def dealt(at: Scope) -> int | None:
    blow = at.happening(Blow)
    return blow.dealt if blow else None


@WORDS.value("中心", "at_centre")
def at_centre(at: Scope, who: Unit) -> bool:
    act = at.happening(Act)
    return act is not None and act.centre == who.at


@WORDS.value("配分", "share")
def share(at: Scope, who: Unit) -> int:
    act = at.happening(Act)
    return act.shares.get(who.id, 0) if act else 0
