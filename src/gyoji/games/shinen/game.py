"""深淵, as the engine sees it."""

from gyoji.engine.game import Game
from gyoji.games.shinen.bot.policies import POLICIES
from gyoji.games.shinen.controls.gm import GM_CONTROLS
from gyoji.games.shinen.controls.numbers import numbers
from gyoji.games.shinen.controls.players import PLAYER_CONTROLS
from gyoji.games.shinen.model.known import known
from gyoji.games.shinen.model.setup import setup
from gyoji.games.shinen.model.sheet import CharacterSheet, ShinenScenario
from gyoji.games.shinen.model.state import ShinenState
from gyoji.games.shinen.rules.flow import step
from gyoji.games.shinen.rules.scenes import recruit
from gyoji.games.shinen.upgrades import UPGRADES
from gyoji.games.shinen.view import view

GAME = Game(
    id="shinen",
    package="gyoji.games.shinen",
    scenario=ShinenScenario,
    sheet=CharacterSheet,
    state=ShinenState,
    setup=setup,
    recruit=recruit,
    step=step,
    known=known,
    sees=ShinenState.sees,
    view=view,
    numbers=numbers,
    bot=POLICIES,
    controls=[*PLAYER_CONTROLS, *GM_CONTROLS],
    orders=["defend", "plain", "bear", "no_guard", "no_cut_in", "thrifty"],
    upgrades=UPGRADES,
)
