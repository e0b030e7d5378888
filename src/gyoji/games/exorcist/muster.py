"""Bringing fighters onto the map, and the order in which they act."""

from msgspec.structs import replace

from gyoji.engine.referee import Referee
from gyoji.engine.tables import language_of
from gyoji.errors import BadInput
from gyoji.games.exorcist import grid
from gyoji.games.exorcist.field import floor, vacant_near
from gyoji.games.exorcist.kit import refit
from gyoji.games.exorcist.maps import layout, spot_named
from gyoji.games.exorcist.sheet import Mission, UnitSheet
from gyoji.games.exorcist.state import Battle, Thing, Unit
from gyoji.games.exorcist.terms import Phase, Prop
from gyoji.text.catalogue import Catalogue
from gyoji.text.message import Msg

EXORCISTS, KAII = "祓魔師", "界異"
_WORDS = Catalogue("gyoji.games.exorcist")


def setup(mission: Mission) -> Battle:
    battle = Battle(map=mission.map, options=mission.options, pay=mission.pay, slots=mission.slots)
    for spot in grid.spots(layout(mission.map).barricades):
        barricade(battle, spot)
    for sheet in mission.roster():
        deploy(battle, sheet)
    return battle


def barricade(battle: Battle, spot: int) -> None:
    toughness, armour = battle.options.barricade_toughness, battle.options.barricade_armour
    battle.things.append(Thing(Prop.BARRICADE, spot, toughness, armour))


def deploy(battle: Battle, sheet: UnitSheet) -> Unit:
    """On the sheet's square or the nearest free one; with none, in their side's corner."""
    if not sheet.side or (sheet.kaii and not (sheet.npc or sheet.player)):
        side = sheet.side or (KAII if sheet.kaii else EXORCISTS)
        sheet = replace(sheet, side=side, npc=sheet.npc or (sheet.kaii and not sheet.player))
    ground = floor(battle)
    if sheet.at:
        wanted = on_floor(battle, sheet.at)
    else:
        wanted = max(0, (ground if sheet.npc else ground & -ground).bit_length() - 1)
    unit = battle.enlist(Unit(sheet=sheet, at=vacant_near(battle, wanted), budget=sheet.budget))
    refit(unit)
    battle.bring_into_play(sheet.art)
    return unit


def on_floor(battle: Battle, square: str) -> int:
    spot = spot_named(square)
    if not grid.BIT[spot] & floor(battle):
        raise BadInput("bad.off_map", square=grid.name(spot))
    return spot


def recruit(ref: Referee, battle: Battle, sheet: UnitSheet) -> Unit:
    """A newcomer acts this round if their place in the order is still to come."""
    unit = deploy(battle, sheet)
    ref.tell("joined", who=unit, at=grid.name(unit.at))
    if battle.phase is Phase.COMBAT and battle.turn.who >= 0:
        order = turn_order(battle)
        place = len(battle.fighters) - 1
        if order.index(place) > order.index(battle.turn.who):
            battle.queue = sorted([*battle.queue, place], key=order.index)
    return unit


def follower_name(owner: Unit, kind: Msg) -> str:
    return _WORDS.say(kind, language_of(owner.sheet.name))


def summon(ref: Referee, battle: Battle, owner: Unit, sheet: UnitSheet, spot: int) -> Unit:
    """A servant or a relay. One that has left is used again, since fighters are never deleted."""
    gone = (u for u in battle.fighters if u.out and u.owner == owner.id)
    unit = next((u for u in gone if u.sheet.name == sheet.name), None)
    unit = unit or battle.enlist(Unit(sheet=sheet, owner=owner.id), owner)
    unit.sheet, unit.at, unit.out, unit.effects = sheet, spot, False, {}
    unit.side, unit.seat, unit.bot = owner.side, owner.seat, owner.bot
    unit.true_allegiance, unit.ready = None, True
    refit(unit)
    ref.tell("joined", who=unit, at=grid.name(spot))
    return unit


def turn_order(battle: Battle) -> list[int]:
    """Highest 巧 first, a PC before an enemy, then by lot. Followers go beside their owner."""
    ranks = []
    for place, unit in enumerate(battle.fighters):
        leader, beside, rank = unit, 0, place
        if unit.owner:
            leader, beside = battle.fighter(unit.owner), -1 if unit.relay else 1
            rank = place_of(battle, leader)
        ranks.append((-leader.sheet.finesse, leader.sheet.npc, -leader.lot, rank, beside, place))
    ranks.sort()
    return [rank[-1] for rank in ranks]


def place_of(battle: Battle, unit: Unit) -> int:
    return next(place for place, other in enumerate(battle.fighters) if other is unit)
