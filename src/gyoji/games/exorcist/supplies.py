"""支給装備 and 形代, used on one's own turn."""

from collections.abc import Iterator

from gyoji.engine.moments import Moment
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.games.exorcist import grid
from gyoji.games.exorcist.blows import Blow, afflict
from gyoji.games.exorcist.choices import Choice
from gyoji.games.exorcist.damage import heal, level, most, pool_name
from gyoji.games.exorcist.effects import grant
from gyoji.games.exorcist.field import ask_spot, cover, floor, vacant, within
from gyoji.games.exorcist.kit import spend, stock
from gyoji.games.exorcist.modes import harm_mode
from gyoji.games.exorcist.moments import AIMING, OnUnit
from gyoji.games.exorcist.muster import follower_name, summon
from gyoji.games.exorcist.sheet import UnitSheet
from gyoji.games.exorcist.state import Battle, Unit
from gyoji.games.exorcist.terms import Item, Pool, Status, about
from gyoji.text.message import Msg, term

USED = Moment[OnUnit]()
# How much each restores, and from how far.
REMEDIES = {Item.DOLL: (4, 0), Item.MEDKIT: (1, 1), Item.TALISMAN: (1, 3)}
# How far each is thrown, and the radius that it covers.
THROWN = {Item.DECOY: (3, 2), Item.GRENADE: (2, 1), Item.FLASHBANG: (3, 1)}
_GROUP = Msg("group.supply")


class Use(Choice, frozen=True):
    item: Item

    def look(self, battle: Battle, unit: Unit) -> Label:
        text = Msg("supply.left", item=self.item, left=stock(unit, self.item))
        return Label(text, about(self.item), _GROUP)

    def take(self, ref: Referee, battle: Battle, unit: Unit) -> None:
        _use_up(ref, unit, self.item)
        USED.handlers[self.item](ref, battle, unit)


class Treat(Choice, frozen=True):
    item: Item
    target: Unit
    pool: Pool

    def look(self, battle: Battle, unit: Unit) -> Label:
        pool, amount = pool_name(self.target, self.pool), REMEDIES[self.item][0]
        text = Msg("supply.treat", item=self.item, target=self.target, pool=pool, amount=amount)
        return Label(text, Msg("supply.count", left=stock(unit, self.item)), _GROUP)

    def take(self, ref: Referee, battle: Battle, unit: Unit) -> None:
        _use_up(ref, unit, self.item)
        heal(ref, self.target, self.pool, REMEDIES[self.item][0])


def _use_up(ref: Referee, unit: Unit, item: Item) -> None:
    spend(unit, item)
    ref.tell("supply.used", who=unit, item=item, left=stock(unit, item))


def treatments(battle: Battle, unit: Unit, item: Item) -> Iterator[Treat]:
    radius = REMEDIES[item][1]
    for other in within(battle, grid.square(unit.at, radius)):
        if other.side == unit.side and not grid.between(unit.at, other.at) & cover(battle):
            pools = [Pool.HP] if other.sheet.kaii else Pool
            yield from (Treat(item, other, p) for p in pools if level(other, p) < most(other, p))


def supply_choices(battle: Battle, unit: Unit) -> Iterator[Choice]:
    for item in REMEDIES:
        if stock(unit, item):
            yield from treatments(battle, unit, item)
    for item in Item:
        spent = item is Item.GRENADE and battle.turn.attacked
        if item in USED.handlers and stock(unit, item) and not spent:
            yield Use(item)


def _thrown(ref: Referee, battle: Battle, unit: Unit, item: Item) -> tuple[int, list[Unit]]:
    """Where it falls, and whom it covers."""
    reach, radius = THROWN[item]

    def squares() -> int:
        return grid.square(unit.at, reach) & floor(battle)

    spot = ask_spot(ref, battle, unit, term(item), squares, radius)
    spot = unit.at if spot is None else spot
    ref.tell("aimed", what=item, at=grid.name(spot))
    return spot, within(battle, grid.square(spot, radius))


@USED.on(Item.DECOY)
def decoy(ref: Referee, battle: Battle, unit: Unit) -> None:
    spot, covered = _thrown(ref, battle, unit, Item.DECOY)
    for other in covered:
        if other.sheet.kaii and not other.sheet.evades:
            other.lure = spot
            ref.tell("supply.lured", who=other)


@USED.on(Item.NAME_VEIL)
def name_veil(ref: Referee, battle: Battle, unit: Unit) -> None:
    grant(ref, battle, unit, Status.VEILED, unit, 1)


@AIMING.on(Status.VEILED)
def veiled(battle: Battle, blow: Blow) -> None:
    if blow.target.sheet.kaii:
        blow.steps -= 1
        blow.evasion_steps += 1


@USED.on(Item.GRENADE)
def grenade(ref: Referee, battle: Battle, unit: Unit) -> None:
    battle.turn.attacked = True
    for other in _thrown(ref, battle, unit, Item.GRENADE)[1]:
        afflict(ref, battle, unit, other, harm_mode(term(Item.GRENADE), "2"))


@USED.on(Item.FLASHBANG)
def flashbang(ref: Referee, battle: Battle, unit: Unit) -> None:
    for other in _thrown(ref, battle, unit, Item.FLASHBANG)[1]:
        if other.sheet.kaii:
            grant(ref, battle, other, Status.DAZZLED, unit, 1)


@AIMING.on(Status.DAZZLED)
def dazzled(battle: Battle, blow: Blow) -> None:
    blow.steps += 1


@USED.on(Item.RELAY)
def relay(ref: Referee, battle: Battle, unit: Unit) -> None:
    def squares() -> int:
        return grid.square(unit.at, 1) & vacant(battle) * (len(battle.fighters) < MOST_FIGHTERS)

    if (spot := ask_spot(ref, battle, unit, term(Item.RELAY), squares)) is not None:
        name = follower_name(unit, term(Item.RELAY))
        sheet = UnitSheet(name=name, body=2, spirit=2, move=3, evades=False)
        summon(ref, battle, unit, sheet, spot).relay = True
