"""Using a supply, a 形代, or a skill or gear that is not an art, on one's own turn."""

from collections.abc import Iterator
from functools import lru_cache

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.using import obstacle, spend
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid, kit
from gyoji.games.exorcist.model.book import about
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.profile import Profile
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Pool
from gyoji.games.exorcist.model.verbs import Damage, Heal
from gyoji.games.exorcist.model.words import Aim, When
from gyoji.games.exorcist.rules import aiming
from gyoji.games.exorcist.rules.choices import Choice
from gyoji.games.exorcist.rules.damage import level, most, pay, pool_name
from gyoji.text.message import Msg, Text


class Using(Choice, frozen=True):
    """A use of a definition, by its name."""

    item: str

    def scope(self, state: ExorcistState, unit: Unit) -> Scope:
        return aiming.scope(state, unit, unit.sheet.book[self.item])

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        used = unit.sheet.book[self.item]
        return Label(_name(unit, used), about(used), _group(used))

    def has_odds(self, state: ExorcistState, unit: Unit) -> bool:
        """Whether it deals damage that no closed sheet can resist."""
        used = unit.sheet.book[self.item]
        unknown = used.resist and any(
            state.is_closed(other, unit.seat) for other in state.standing()
        )
        return any(isinstance(each, Damage) for each in used.effects) and not unknown

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> bool:
        at = self.scope(state, unit)
        used = at.ability
        if used.aim in (Aim.SQUARE, Aim.VACANT) and not aiming.ask_centre(ref, at, rolled=False):
            return False
        state.turn.attacked |= aiming.replaces_attack(at)
        state.turn.used.append(used.name)
        if not used.is_supply:
            ref.tell("engine.ability.used", who=unit, name=used)
        spend(at)
        pay_for(ref, at)
        return aiming.carry_out(ref, at)


class Use(Using, frozen=True, tag="Use"):
    """Use something on oneself, or on what it then asks for."""


class Treat(Using, frozen=True, tag="Treat"):
    """Use something on one fighter, and on one of their pools if it restores either."""

    target: Unit
    pool: Pool | None

    def scope(self, state: ExorcistState, unit: Unit) -> Scope:
        at = Using.scope(self, state, unit)
        at.targets, at.situation.pool = [self.target], self.pool
        return at

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        used, target = unit.sheet.book[self.item], self.target
        if not (self.pool and (remedy := _remedy(used))):
            group = Msg("group.use_on", target=target)
            return Label(_name(unit, used), about(used), group, grid.cell(target.at))
        pool = pool_name(target, self.pool)
        text = Msg("supply.treat", item=used, target=target, pool=pool, amount=remedy.amount)
        left = Msg("supply.count", left=kit.stock(unit, used.name))
        return Label(text, left if used.is_supply else about(used), _group(used))


def _name(unit: Unit, used: Definition) -> Text:
    if used.is_supply:
        return Msg("supply.left", item=used, left=kit.stock(unit, used.name))
    return used.label()


def _group(used: Definition) -> Msg:
    return Msg("group.supply" if used.is_supply else "group.skill")


def _remedy(used: Definition) -> Heal | None:
    """Its effect that restores whichever pool is picked, if it has one."""
    return next((each for each in used.effects if isinstance(each, Heal) and not each.pool), None)


def pay_for(ref: Referee, at: Scope) -> None:
    """Pay the 霊力 that a definition costs, and use one up if it is a supply."""
    unit, used = at.me, at.ability
    pay(ref, unit, max(0, min(level(unit, Pool.MP) - 1, at.number(used.cost))))
    if used.is_supply and used.is_optional:
        kit.spend(unit, used.name)
        ref.tell("supply.used", who=unit, item=used, left=kit.stock(unit, used.name))


def usable(unit: Unit) -> list[Definition]:
    """What a fighter has that is used on their turn, but for arts."""
    return _usable(unit.profile, (*unit.items, *[made.item for made in unit.made]))


@lru_cache(maxsize=4096)
def _usable(it: Profile, items: tuple[str, ...]) -> list[Definition]:
    had = (it.book[name] for name in dict.fromkeys(items))
    supplies = [each for each in had if each.on is When.TURN and each.is_supply]
    return [*supplies, *it.kit.offered.get(When.TURN, ())]


def uses_of(state: ExorcistState, unit: Unit, used: Definition) -> Iterator[Using]:
    """Each way in which it can be used now."""
    at = aiming.scope(state, unit, used)
    if obstacle(at) or (state.turn.attacked and aiming.replaces_attack(at)):
        return
    if used.aim is not Aim.ONE:
        yield Use(used.name)
        return
    for other in aiming.in_reach(at):
        if not _remedy(used):
            yield Treat(used.name, other, None)
            continue
        pools = [Pool.HP] if other.sheet.kaii else Pool
        yield from (Treat(used.name, other, p) for p in pools if level(other, p) < most(other, p))


def use_choices(state: ExorcistState, unit: Unit) -> Iterator[Using]:
    for used in usable(unit):
        yield from uses_of(state, unit, used)
