"""大河物語, as the engine sees it."""

from gyoji.engine.game import Game
from gyoji.games.taiga import skills  # noqa: F401  (registers them)
from gyoji.games.taiga.bot import POLICIES
from gyoji.games.taiga.controls import CONTROLS
from gyoji.games.taiga.flow import step
from gyoji.games.taiga.known import known
from gyoji.games.taiga.muster import recruit, setup
from gyoji.games.taiga.rulings import RULINGS
from gyoji.games.taiga.sheet import Encounter, WarriorSheet
from gyoji.games.taiga.state import LIE_LOW, Fight
from gyoji.games.taiga.view import view

GAME = Game(
    id="taiga",
    package="gyoji.games.taiga",
    scenario=Encounter,
    sheet=WarriorSheet,
    state=Fight,
    setup=setup,
    recruit=recruit,
    step=step,
    known=known,
    view=view,
    bot=POLICIES,
    controls=[*CONTROLS, *RULINGS],
    orders=["best_defence", "no_reactions", "no_help", "no_opening", LIE_LOW],
)
