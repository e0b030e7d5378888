"""支給装備 and 形代, used on one's own turn."""

from collections.abc import Callable, Iterator

from gyoji.engine.moments import Moment
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import cover, floor, vacant, within
from gyoji.games.exorcist.model.kit import spend, stock
from gyoji.games.exorcist.model.modes import harm_mode
from gyoji.games.exorcist.model.setup import follower_name, summon
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Item, Pool, Status, about
from gyoji.games.exorcist.rules.blows import Blow, afflict
from gyoji.games.exorcist.rules.choices import Choice
from gyoji.games.exorcist.rules.damage import heal, level, most, pool_name
from gyoji.games.exorcist.rules.effects import grant
from gyoji.games.exorcist.rules.moments import AIMING
from gyoji.games.exorcist.rules.targets import ask_spot
from gyoji.text.message import Msg, term

# What each supply does, on the square that it is put on.
USED = Moment[Callable[[Referee, ExorcistState, Unit, int], None]]()
# How much each restores, and from how far.
REMEDIES = {Item.DOLL: (4, 0), Item.MEDKIT: (1, 1), Item.TALISMAN: (1, 3)}
# How far each is thrown, and the radius that it covers.
THROWN = {Item.DECOY: (3, 2), Item.GRENADE: (2, 1), Item.FLASHBANG: (3, 1)}
GRENADE = harm_mode(term(Item.GRENADE), "2")
_GROUP = Msg("group.supply")


class Use(Choice, frozen=True, tag="Use"):
    """Use a supply, on a square if it needs one."""

    item: Item

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        text = Msg("supply.left", item=self.item, left=stock(unit, self.item))
        return Label(text, about(self.item), _GROUP)

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> None:
        item = self.item
        spot: int | None = unit.at
        if item is not Item.NAME_VEIL:
            radius = THROWN[item][1] if item in THROWN else 0
            spot = ask_spot(ref, state, unit, term(item), lambda: places(state, unit, item), radius)
        if spot is not None:
            _use_up(ref, state, unit, item)
            USED.handlers[item](ref, state, unit, spot)


class Treat(Choice, frozen=True, tag="Treat"):
    """Restore a pool with a supply."""

    item: Item
    target: Unit
    pool: Pool

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        pool, amount = pool_name(self.target, self.pool), REMEDIES[self.item][0]
        text = Msg("supply.treat", item=self.item, target=self.target, pool=pool, amount=amount)
        return Label(text, Msg("supply.count", left=stock(unit, self.item)), _GROUP)

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> None:
        _use_up(ref, state, unit, self.item)
        heal(ref, self.target, self.pool, REMEDIES[self.item][0])


def _use_up(ref: Referee, state: ExorcistState, unit: Unit, item: Item) -> None:
    state.show_ability(unit, item)
    spend(unit, item)
    ref.tell("supply.used", who=unit, item=item, left=stock(unit, item))


def treatments(state: ExorcistState, unit: Unit, item: Item) -> Iterator[Treat]:
    radius = REMEDIES[item][1]
    for other in within(state, grid.square(unit.at, radius)):
        if other.side == unit.side and not grid.between(unit.at, other.at) & cover(state):
            pools = [Pool.HP] if other.sheet.kaii else Pool
            yield from (Treat(item, other, p) for p in pools if level(other, p) < most(other, p))


def supply_choices(state: ExorcistState, unit: Unit) -> Iterator[Choice]:
    for item in REMEDIES:
        if stock(unit, item):
            yield from treatments(state, unit, item)
    for item in Item:
        spent = item is Item.GRENADE and state.turn.attacked
        if item in USED.handlers and stock(unit, item) and not spent:
            yield Use(item)


def places(state: ExorcistState, unit: Unit, item: Item) -> int:
    """The squares on which a supply can be thrown or set down."""
    if item in THROWN:
        return grid.square(unit.at, THROWN[item][0]) & floor(state)
    return grid.square(unit.at, 1) & vacant(state) if len(state.fighters) < MOST_FIGHTERS else 0


def _covered(ref: Referee, state: ExorcistState, item: Item, spot: int) -> list[Unit]:
    ref.tell("aimed", what=item, at=grid.name(spot))
    return within(state, grid.square(spot, THROWN[item][1]))


@USED.on(Item.DECOY)
def decoy(ref: Referee, state: ExorcistState, unit: Unit, spot: int) -> None:
    for other in _covered(ref, state, Item.DECOY, spot):
        if other.sheet.kaii and not other.sheet.evades:
            other.lure = spot
            ref.tell("supply.lured", who=other)


@USED.on(Item.NAME_VEIL)
def name_veil(ref: Referee, state: ExorcistState, unit: Unit, spot: int) -> None:
    grant(ref, state, unit, Status.VEILED, unit, 1)


@AIMING.on(Status.VEILED)
def veiled(state: ExorcistState, blow: Blow) -> None:
    if blow.target.sheet.kaii:
        blow.steps -= 1
        blow.evasion_steps += 1


@USED.on(Item.GRENADE)
def grenade(ref: Referee, state: ExorcistState, unit: Unit, spot: int) -> None:
    state.turn.attacked = True
    for other in _covered(ref, state, Item.GRENADE, spot):
        afflict(ref, state, Blow(unit, other, GRENADE))


@USED.on(Item.FLASHBANG)
def flashbang(ref: Referee, state: ExorcistState, unit: Unit, spot: int) -> None:
    for other in _covered(ref, state, Item.FLASHBANG, spot):
        if other.sheet.kaii:
            grant(ref, state, other, Status.DAZZLED, unit, 1)


@AIMING.on(Status.DAZZLED)
def dazzled(state: ExorcistState, blow: Blow) -> None:
    blow.steps += 1


@USED.on(Item.RELAY)
def relay(ref: Referee, state: ExorcistState, unit: Unit, spot: int) -> None:
    name = follower_name(unit, term(Item.RELAY))
    sheet = UnitSheet(name=name, body=2, spirit=2, move=3, evades=False)
    summon(ref, state, unit, sheet, spot).relay = True
