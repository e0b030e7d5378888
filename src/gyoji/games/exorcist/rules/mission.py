"""A mission's scenes: exploration and fights, each on its map, and then 査定."""

from gyoji.engine.abilities.effects import expire
from gyoji.engine.questions import Number, riding
from gyoji.engine.referee import Referee
from gyoji.engine.story_rules import StoryRules
from gyoji.games.exorcist.model.completion import completed
from gyoji.games.exorcist.model.kit import change_sheet
from gyoji.games.exorcist.model.scenario import MissionScene
from gyoji.games.exorcist.model.setup import lay_out, spread_out, square_in_scene, starting_spot
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState, Turn, Unit
from gyoji.games.exorcist.model.terms import Phase
from gyoji.games.exorcist.model.words import Span
from gyoji.games.exorcist.rules import creation, downtime, effects
from gyoji.games.exorcist.rules.turns import refresh

USUAL_PAY, USUAL_SLOTS = 10, 3


def check_scene(state: ExorcistState, scene: MissionScene) -> None:
    """Refuse a square that is off the map in hand, unless another map may come first."""
    if not any(each.written.get("map") for each in state.story.coming):
        scene.check_squares(scene.map or state.map)


def set_scene(ref: Referee, state: ExorcistState, scene: MissionScene) -> None:
    if scene.map:
        lay_out(state, scene.map)


def open_scene(ref: Referee, state: ExorcistState, scene: MissionScene) -> None:
    """Place everyone on a new map, and on the old one those whom the scene gives a square."""
    for unit in state.fighters:
        if unit.owner:
            unit.at = state.fighter(unit.owner).at if scene.map else unit.at
        elif (square := square_in_scene(state, unit.sheet)) or scene.map:
            unit.at = starting_spot(state, unit.sheet, square)
    spread_out(state)


def is_busy(state: ExorcistState) -> bool:
    """Whether someone has a turn outside a fight, or a character is still to be made."""
    unmade = state.phase is Phase.CREATION or not all(unit.ready for unit in state.standing())
    return unmade or state.turn.who >= 0 or bool(state.queue)


def begin_fight(ref: Referee, state: ExorcistState) -> None:
    """Count rounds from 1 again. Everyone has their evasion dice."""
    state.turn, state.queue = Turn(), []
    state.round, state.dealt, state.swung, state.stalled = 0, 0, False, 0
    if state.phase is not Phase.CREATION:
        state.phase = Phase.COMBAT
        creation.draw_lots(ref, state)
    for unit in state.fighters:
        refresh(state, unit)


def put_away(ref: Referee, state: ExorcistState) -> None:
    """End the turns. Effects keep the rounds that they have left, but for 傀儡."""
    state.turn, state.queue = Turn(), []
    expire(state, Span.TURN, Span.ROUND, Span.FIGHT)
    for unit in state.fighters:
        effects.release(ref, state, unit)
        unit.ready |= state.phase is Phase.DOWNTIME
    if state.phase is not Phase.CREATION:
        state.phase = Phase.EXPLORATION
    spread_out(state)


def rewards(ref: Referee, state: ExorcistState) -> None:
    """Have the GM assess the mission (査定), and then play 余暇."""
    if state.phase is Phase.DOWNTIME:
        downtime.step(ref, state)
        return
    pay, slots = (state.pay, state.slots) if state.pay or state.slots else (USUAL_PAY, USUAL_SLOTS)
    assessed = ref.ask(
        state.gm,
        lambda: riding(Number("pay", 0, 999, fallback=pay), Number("slots", 0, 20, fallback=slots)),
    )
    downtime.begin(ref, state, *assessed)


def rewrite(state: ExorcistState, unit: Unit, sheet: UnitSheet) -> None:
    change_sheet(unit, completed(sheet, state.abilities))
    state.listen_for(unit.sheet.abilities)
    state.bring_into_play(unit.sheet.art)


STORY = StoryRules[ExorcistState](
    scene=MissionScene,
    set_scene=set_scene,
    open_scene=open_scene,
    busy=is_busy,
    begin_fight=begin_fight,
    put_away=put_away,
    rewards=rewards,
    side_until_revealed=lambda sheet: "",  # 祓魔師 or 界異, by their look
    check_scene=check_scene,
    check_sheet=lambda state, sheet: completed(sheet, state.abilities),
    refit=rewrite,
    grown=downtime.grown,
)
