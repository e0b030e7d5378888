"""MachineWalker, as the engine sees it."""

from gyoji.engine.game import Game
from gyoji.games.machinewalker.bot import POLICIES
from gyoji.games.machinewalker.combat.attack import AUTO_DEFEND
from gyoji.games.machinewalker.flow import step
from gyoji.games.machinewalker.garage.appraisal import GARAGE
from gyoji.games.machinewalker.known import known
from gyoji.games.machinewalker.muster import recruit, setup
from gyoji.games.machinewalker.rulings import RULINGS
from gyoji.games.machinewalker.sheet import Mission, UnitSheet
from gyoji.games.machinewalker.state import Battle
from gyoji.games.machinewalker.view import view

GAME = Game(
    id="machinewalker",
    package="gyoji.games.machinewalker",
    scenario=Mission,
    sheet=UnitSheet,
    state=Battle,
    setup=setup,
    recruit=recruit,
    step=step,
    known=known,
    view=view,
    bot=POLICIES,
    controls=RULINGS,
    orders=[AUTO_DEFEND],
    workshop=GARAGE,
)
