"""シノビガミ, as the engine sees it."""

from gyoji.engine.game import Game
from gyoji.games.shinobigami import attacks, damage, ougi, windows
from gyoji.games.shinobigami.bot import POLICIES
from gyoji.games.shinobigami.controls import CONTROLS
from gyoji.games.shinobigami.duel import PLOTTING
from gyoji.games.shinobigami.flow import step
from gyoji.games.shinobigami.known import known
from gyoji.games.shinobigami.muster import recruit, setup
from gyoji.games.shinobigami.rulings import RULINGS
from gyoji.games.shinobigami.sheet import NinjaScenario, NinjaSheet
from gyoji.games.shinobigami.state import Fight
from gyoji.games.shinobigami.view import view

GAME = Game(
    id="shinobigami",
    package="gyoji.games.shinobigami",
    scenario=NinjaScenario,
    sheet=NinjaSheet,
    state=Fight,
    setup=setup,
    recruit=recruit,
    step=step,
    known=known,
    view=view,
    bot=POLICIES,
    bidding=PLOTTING,
    controls=[*CONTROLS, *RULINGS],
    orders=[attacks.ALWAYS_DODGE, windows.NO_REACTIONS, damage.AUTO_LIFE, ougi.SPARE_ALLIES],
)
