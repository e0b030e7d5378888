"""Bringing fighters onto the map, and the order in which they act."""

from functools import lru_cache

from msgspec import convert
from msgspec.structs import replace

from gyoji.engine.referee import Referee
from gyoji.engine.tables import language_of
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.book import CATALOGUE
from gyoji.games.exorcist.model.completion import completed
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.field import floor, vacant, vacant_near
from gyoji.games.exorcist.model.kit import refit
from gyoji.games.exorcist.model.maps import layout, on_floor, spot_named
from gyoji.games.exorcist.model.scenario import ExorcistScenario, MissionScene
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState, Thing, Unit
from gyoji.games.exorcist.model.terms import Phase, Prop
from gyoji.text.message import Msg

EXORCISTS, KAII = "祓魔師", "界異"


def setup(scenario: ExorcistScenario) -> ExorcistState:
    state = ExorcistState(map="", options=scenario.options, pay=scenario.pay, slots=scenario.slots)
    state.abilities = scenario.abilities
    state.listen_for(scenario.abilities)
    lay_out(state, scenario.maps()[0])
    for sheet in scenario.roster():
        deploy(state, sheet)
    return state


def lay_out(state: ExorcistState, map_text: str) -> None:
    """Change the map. Objects, 結界 and 疑似穢 stay behind on the old one."""
    state.map, state.things, state.pegs = map_text, [], []
    for spot in grid.spots(layout(map_text).barricades):
        barricade(state, spot)
    for unit in state.fighters:
        unit.lure = None


def barricade(state: ExorcistState, spot: int) -> None:
    toughness, armour = state.options.barricade_toughness, state.options.barricade_armour
    state.things.append(Thing(Prop.BARRICADE, spot, toughness, armour))


def deploy(state: ExorcistState, sheet: UnitSheet, square: str = "") -> Unit:
    """Put a fighter on this square or their own, or else on the nearest free one."""
    sheet = _for_play(sheet, state.abilities)
    state.listen_for(sheet.abilities)
    spot = vacant_near(state, starting_spot(state, sheet, square))
    unit = state.enlist(Unit(sheet=sheet, at=spot, budget=sheet.budget))
    refit(unit)
    state.bring_into_play(sheet.art)
    return unit


@lru_cache(maxsize=1024)
def _for_play(sheet: UnitSheet, table: tuple[Definition, ...]) -> UnitSheet:
    """Complete a sheet and give it a side: the same object each time, which caches find fastest."""
    side = sheet.side or (KAII if sheet.kaii else EXORCISTS)
    return replace(completed(sheet, table), side=side, npc=sheet.is_npc)


def starting_spot(state: ExorcistState, sheet: UnitSheet, square: str = "") -> int:
    """The square given, or the sheet's if this map has it, or else their side's corner."""
    ground = floor(state)
    for spot in map(spot_named, filter(None, (square, sheet.at))):
        if grid.BIT[spot] & ground:
            return spot
    return max(0, (ground if sheet.npc else ground & -ground).bit_length() - 1)


def square_in_scene(state: ExorcistState, sheet: UnitSheet) -> str:
    """The square that the scene in hand gives a sheet, which may go by an alias."""
    roles = (role.name for role in state.story.roles if role.alias == sheet.name)
    return convert(state.story.scene, MissionScene).square_for(next(roles, sheet.name), sheet)


def spread_out(state: ExorcistState) -> None:
    """Move whoever stands off the floor, or on another's square, to the nearest free one."""
    left = floor(state)
    for unit in state.standing():
        if not grid.BIT[unit.at] & left and vacant(state):
            unit.at = vacant_near(state, unit.at)
        left &= ~grid.BIT[unit.at]


def recruit(ref: Referee, state: ExorcistState, sheet: UnitSheet) -> Unit:
    """Bring in a newcomer, who acts this round if their place in the order is still to come."""
    if sheet.at and not state.story.directed:  # in a story, it may be another map's square
        on_floor(state.map, sheet.at)
    unit = deploy(state, sheet, square_in_scene(state, sheet))
    if state.phase is Phase.COMBAT:
        ref.tell("joined", who=unit, at=grid.name(unit.at))
    if state.phase is Phase.COMBAT and state.turn.who >= 0:
        order = turn_order(state)
        place = len(state.fighters) - 1
        if order.index(place) > order.index(state.turn.who):
            state.queue = sorted([*state.queue, place], key=order.index)
    return unit


def follower_name(owner: Unit, kind: Msg) -> str:
    return CATALOGUE.say(kind, language_of(owner.sheet.name))


def summon(ref: Referee, state: ExorcistState, owner: Unit, sheet: UnitSheet, spot: int) -> Unit:
    """Bring in a servant or a relay. One that has left is used again, as no fighter is deleted."""
    gone = (u for u in state.fighters if u.out and u.owner == owner.id)
    unit = next((u for u in gone if u.sheet.name == sheet.name), None)
    unit = unit or state.enlist(Unit(sheet=sheet, owner=owner.id), owner)
    unit.sheet, unit.at, unit.out, unit.effects = sheet, spot, False, {}
    unit.side, unit.seat, unit.bot = owner.side, owner.seat, owner.bot
    unit.true_allegiance, unit.ready = None, True
    unit.marks, unit.counts, unit.made = [], [], []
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
