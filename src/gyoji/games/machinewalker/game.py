"""MachineWalker, as the engine sees it."""

from gyoji.engine.game import Game
from gyoji.games.machinewalker.bot import POLICIES
from gyoji.games.machinewalker.controls.gm import GM_CONTROLS
from gyoji.games.machinewalker.garage.appraisal import GARAGE
from gyoji.games.machinewalker.model.known import known
from gyoji.games.machinewalker.model.setup import recruit, setup
from gyoji.games.machinewalker.model.sheet import MachineWalkerScenario, UnitSheet
from gyoji.games.machinewalker.model.state import MachineWalkerState
from gyoji.games.machinewalker.rules.attack import AUTO_DEFEND
from gyoji.games.machinewalker.rules.flow import step
from gyoji.games.machinewalker.view import prompts  # noqa: F401 (registers them)
from gyoji.games.machinewalker.view.widgets import view

GAME = Game(
    id="machinewalker",
    package="gyoji.games.machinewalker",
    scenario=MachineWalkerScenario,
    sheet=UnitSheet,
    state=MachineWalkerState,
    setup=setup,
    recruit=recruit,
    step=step,
    known=known,
    view=view,
    bot=POLICIES,
    controls=GM_CONTROLS,
    orders=[AUTO_DEFEND],
    workshop=GARAGE,
)
