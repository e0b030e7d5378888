"""タクティカル祓魔師, as the engine sees it."""

from gyoji.engine.game import Game
from gyoji.games.exorcist import arts, knacks  # noqa: F401  (they plug into the moments)
from gyoji.games.exorcist.bot import POLICIES
from gyoji.games.exorcist.controls import CONTROLS
from gyoji.games.exorcist.flow import step
from gyoji.games.exorcist.known import known
from gyoji.games.exorcist.muster import recruit, setup
from gyoji.games.exorcist.rulings import RULINGS
from gyoji.games.exorcist.sheet import Mission, UnitSheet
from gyoji.games.exorcist.state import Battle
from gyoji.games.exorcist.view import view

GAME = Game(
    id="exorcist",
    package="gyoji.games.exorcist",
    scenario=Mission,
    sheet=UnitSheet,
    state=Battle,
    setup=setup,
    recruit=recruit,
    step=step,
    known=known,
    view=view,
    bot=POLICIES,
    controls=[*RULINGS, *CONTROLS],
    orders=["evade", "even_split", "revive_here", "best_result", "no_wall", "own_rolls", "no_omen"],
)
