"""深淵, as the engine sees it."""

from gyoji.engine.game import Game
from gyoji.games.shinen.bot import POLICIES
from gyoji.games.shinen.controls import CONTROLS
from gyoji.games.shinen.flow import step
from gyoji.games.shinen.known import known
from gyoji.games.shinen.muster import recruit, setup
from gyoji.games.shinen.rulings import RULINGS
from gyoji.games.shinen.sheet import CharacterSheet, Story
from gyoji.games.shinen.state import Saga
from gyoji.games.shinen.view import view

GAME = Game(
    id="shinen",
    package="gyoji.games.shinen",
    scenario=Story,
    sheet=CharacterSheet,
    state=Saga,
    setup=setup,
    recruit=recruit,
    step=step,
    known=known,
    view=view,
    bot=POLICIES,
    controls=[*CONTROLS, *RULINGS],
    orders=["defend", "plain", "bear", "no_guard", "no_cut_in", "thrifty"],
)
