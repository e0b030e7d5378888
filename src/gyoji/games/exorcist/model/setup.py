"""Bringing fighters onto the map, and the order in which they act."""

from msgspec.structs import replace

from gyoji.engine.referee import Referee
from gyoji.engine.tables import language_of
from gyoji.errors import BadInput
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import floor, vacant_near
from gyoji.games.exorcist.model.kit import refit
from gyoji.games.exorcist.model.maps import layout, spot_named
from gyoji.games.exorcist.model.sheet import ExorcistScenario, UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState, Thing, Unit
from gyoji.games.exorcist.model.terms import Phase, Prop
from gyoji.text.catalogue import Catalogue
from gyoji.text.message import Msg

EXORCISTS, KAII = "祓魔師", "界異"
_WORDS = Catalogue("gyoji.games.exorcist")


def setup(scenario: ExorcistScenario) -> ExorcistState:
    state = ExorcistState(
        map=scenario.map, options=scenario.options, pay=scenario.pay, slots=scenario.slots
    )
    for spot in grid.spots(layout(scenario.map).barricades):
        barricade(state, spot)
    for sheet in scenario.roster():
        deploy(state, sheet)
    return state


def barricade(state: ExorcistState, spot: int) -> None:
    toughness, armour = state.options.barricade_toughness, state.options.barricade_armour
    state.things.append(Thing(Prop.BARRICADE, spot, toughness, armour))


def deploy(state: ExorcistState, sheet: UnitSheet) -> Unit:
    """Put a fighter on their square or the nearest free one; with none, in their side's corner."""
    if not sheet.side or (sheet.kaii and not (sheet.npc or sheet.player)):
        side = sheet.side or (KAII if sheet.kaii else EXORCISTS)
        sheet = replace(sheet, side=side, npc=sheet.npc or (sheet.kaii and not sheet.player))
    ground = floor(state)
    if sheet.at:
        wanted = on_floor(state, sheet.at)
    else:
        wanted = max(0, (ground if sheet.npc else ground & -ground).bit_length() - 1)
    unit = state.enlist(Unit(sheet=sheet, at=vacant_near(state, wanted), budget=sheet.budget))
    refit(unit)
    state.bring_into_play(sheet.art)
    return unit


def on_floor(state: ExorcistState, square: str) -> int:
    spot = spot_named(square)
    if not grid.BIT[spot] & floor(state):
        raise BadInput("bad.off_map", square=grid.name(spot))
    return spot


def recruit(ref: Referee, state: ExorcistState, sheet: UnitSheet) -> Unit:
    """Bring in a newcomer, who acts this round if their place in the order is still to come."""
    unit = deploy(state, sheet)
    ref.tell("joined", who=unit, at=grid.name(unit.at))
    if state.phase is Phase.COMBAT and state.turn.who >= 0:
        order = turn_order(state)
        place = len(state.fighters) - 1
        if order.index(place) > order.index(state.turn.who):
            state.queue = sorted([*state.queue, place], key=order.index)
    return unit


def follower_name(owner: Unit, kind: Msg) -> str:
    return _WORDS.say(kind, language_of(owner.sheet.name))


def summon(ref: Referee, state: ExorcistState, owner: Unit, sheet: UnitSheet, spot: int) -> Unit:
    """Bring in a servant or a relay. One that has left is used again, as no fighter is deleted."""
    gone = (u for u in state.fighters if u.out and u.owner == owner.id)
    unit = next((u for u in gone if u.sheet.name == sheet.name), None)
    unit = unit or state.enlist(Unit(sheet=sheet, owner=owner.id), owner)
    unit.sheet, unit.at, unit.out, unit.effects = sheet, spot, False, {}
    unit.side, unit.seat, unit.bot = owner.side, owner.seat, owner.bot
    unit.true_allegiance, unit.ready = None, True
    refit(unit)
    ref.tell("joined", who=unit, at=grid.name(spot))
    return unit


def turn_order(state: ExorcistState) -> list[int]:
    """Highest 巧 first, a PC before an enemy, then by lot. Followers go beside their owner."""
    ranks = []
    for place, unit in enumerate(state.fighters):
        leader, beside, rank = unit, 0, place
        if unit.owner:
            leader, beside = state.fighter(unit.owner), -1 if unit.relay else 1
            rank = place_of(state, leader)
        ranks.append((-leader.sheet.finesse, leader.sheet.npc, -leader.lot, rank, beside, place))
    ranks.sort()
    return [rank[-1] for rank in ranks]


def place_of(state: ExorcistState, unit: Unit) -> int:
    return next(place for place, other in enumerate(state.fighters) if other is unit)
