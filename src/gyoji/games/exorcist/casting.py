"""What all arts share: who may cast what, its cost, and the activation check."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from gyoji.engine.moments import Moment
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.games.exorcist import grid
from gyoji.games.exorcist.checks import check
from gyoji.games.exorcist.choices import Choice, Venture
from gyoji.games.exorcist.damage import can_pay, pay
from gyoji.games.exorcist.field import floor, screens
from gyoji.games.exorcist.kit import held, spend, stock
from gyoji.games.exorcist.profile import profile
from gyoji.games.exorcist.sheet import UnitSheet
from gyoji.games.exorcist.state import Battle, Unit
from gyoji.games.exorcist.terms import Art, Item, Skill, Stat, Status, about
from gyoji.text.message import Msg, Text, term


class Gift(NamedTuple):
    """An art as one caster has it, learned or copied."""

    art: Art
    level: int  # 術
    source: UnitSheet  # of whoever learned it
    skills: list[Skill]


class Cast(Venture, frozen=True):
    """One way of casting an art."""

    art: Art
    cost: int
    way: Skill | Status | None = None
    target: Unit | None = None
    replaces_attack: bool = False
    checked: bool = True
    dolls: int = 0  # 形代, paid with the 霊力

    @property
    def id(self) -> str:
        parts = (self.art, self.way, self.target.id if self.target else "", str(self.cost))
        return "/".join(filter(None, parts))

    @property
    def name(self) -> Msg:
        if isinstance(self.way, Status):
            return Msg("mode.styled", mode=self.art, style=self.way)
        return term(self.way or self.art)

    def look(self, battle: Battle, unit: Unit) -> Label:
        key = "cast.instead" if self.replaces_attack else "cast.label"
        text = Msg(key, name=self.name, cost=self.cost) if self.cost else self.name
        hint = about(self.way or self.art)
        if self.target:
            group = Msg("group.cast_at", target=self.target)
            return Label(text, hint, group, grid.cell(self.target.at))
        return Label(text, hint, Msg("group.art"))

    def take(self, ref: Referee, battle: Battle, unit: Unit) -> bool:
        gift = gift_of(battle, unit, self.art)
        if self.replaces_attack:
            battle.turn.attacked = True
        if not activate(ref, battle, unit, gift, self):
            return False
        return WORKS.handlers[self.art](ref, battle, unit, gift, self) is not False


# Each art says how it can be cast now, and what it does: False if that came to nothing.
WAYS = Moment[Callable[[Battle, Unit, Gift], Iterable[Cast]]]()
WORKS = Moment[Callable[[Referee, Battle, Unit, Gift, Cast], bool | None]]()
# An art that stands for others says which.
LENDS = Moment[Callable[[Battle, Unit, Gift], list[Gift]]]()


def activate(ref: Referee, battle: Battle, unit: Unit, gift: Gift, cast: Cast) -> bool:
    """The cost is paid and the use counted whether or not the check passes."""
    unit.cast.append(gift.art)
    battle.bring_into_play(gift.art)
    if ref.watched:
        key = "cast.own" if gift.art is unit.sheet.art else "cast.copy"
        ref.tell(key, who=unit, name=cast.name, level=gift.level)
    pay(ref, unit, cast.cost)
    if cast.dolls:
        spend(unit, Item.DOLL, cast.dolls)
        ref.tell("supply.used", who=unit, item=Item.DOLL, left=stock(unit, Item.DOLL))
    if not cast.checked:
        return True
    dice = profile(unit).stats[Stat.SPIRIT] + gift.level
    harder = battle.turn.dashed and battle.is_acting(unit)
    return check(ref, battle, unit, "cast", dice, harder, cast.target).passed


def skills_of(battle: Battle, unit: Unit) -> list[Skill]:
    skills, banned = profile(unit).skills, battle.options.banned_skills
    return [skill for skill in skills if skill not in banned] if banned else skills


def gifts(battle: Battle, unit: Unit) -> list[Gift]:
    sheet, allows = unit.sheet, battle.options.allows
    if not sheet.art or not allows(sheet.art) or Item.ART_BREAKER in held(unit):
        return []
    own = Gift(sheet.art, sheet.lore, sheet, skills_of(battle, unit))
    if lend := LENDS.handlers.get(sheet.art):
        return [gift for gift in lend(battle, unit, own) if allows(gift.art)]
    return [own]


def gift_of(battle: Battle, unit: Unit, art: Art) -> Gift:
    return next(gift for gift in gifts(battle, unit) if gift.art is art)


def ways(battle: Battle, unit: Unit, gift: Gift) -> list[Cast]:
    attacked, sealed = battle.turn.attacked, Status.SEALED in unit.effects
    return [
        cast
        for cast in WAYS.handlers[gift.art](battle, unit, gift)
        if can_pay(unit, cast.cost)
        and not (cast.replaces_attack and attacked)
        and not (cast.checked and sealed)
    ]


def casts(battle: Battle, unit: Unit) -> Iterator[Cast]:
    for gift in gifts(battle, unit):
        yield from ways(battle, unit, gift)


def unaffordable(battle: Battle, unit: Unit) -> Iterator[tuple[Choice, Text]]:
    for gift in gifts(battle, unit):
        offered = WAYS.handlers[gift.art](battle, unit, gift)
        cheapest = min(offered, key=lambda cast: cast.cost, default=None)
        if cheapest and not can_pay(unit, cheapest.cost):
            yield cheapest, Msg("barred.mp", cost=cheapest.cost)


def origins(battle: Battle, unit: Unit) -> list[int]:
    """An art is measured from its caster, or from their 術延起点."""
    return [unit.at, *(other.at for other in battle.followers(unit) if other.relay)]


def in_range(battle: Battle, unit: Unit, radius: int) -> int:
    mask = 0
    for origin in origins(battle, unit):
        mask |= grid.square(origin, radius)
    return mask & floor(battle)


def foes_in_sight(battle: Battle, unit: Unit) -> list[Unit]:
    blocked, starts = screens(battle, unit), origins(battle, unit)
    return [
        foe
        for foe in battle.foes(unit)
        if not all(grid.between(start, foe.at) & blocked for start in starts)
    ]
