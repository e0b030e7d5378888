"""タクティカル祓魔師, as the engine sees it."""

from gyoji.engine.abilities.using import NO_REACTIONS
from gyoji.engine.game import Game
from gyoji.games.exorcist.abilities import (
    arts,  # noqa: F401  (hooks)
    costs,  # noqa: F401  (hooks)
    values,  # noqa: F401  (hooks)
    verbs,  # noqa: F401  (hooks)
)
from gyoji.games.exorcist.bot.turn import POLICIES
from gyoji.games.exorcist.controls.gm import GM_CONTROLS, after_control
from gyoji.games.exorcist.controls.numbers import numbers
from gyoji.games.exorcist.controls.players import PLAYER_CONTROLS
from gyoji.games.exorcist.model.known import known
from gyoji.games.exorcist.model.scenario import ExorcistScenario
from gyoji.games.exorcist.model.setup import KAII, recruit, setup
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState
from gyoji.games.exorcist.rules.flow import step
from gyoji.games.exorcist.rules.mission import STORY
from gyoji.games.exorcist.upgrades import UPGRADES
from gyoji.games.exorcist.view import odds  # noqa: F401  (hooks)
from gyoji.games.exorcist.view.widgets import view

GAME = Game(
    id="exorcist",
    package="gyoji.games.exorcist",
    scenario=ExorcistScenario,
    sheet=UnitSheet,
    state=ExorcistState,
    most_dice=lambda state: {6: 99, 100: 1},
    new_enemy={"side": KAII, "attacks": [{}]},
    upgrades=UPGRADES,
    setup=setup,
    recruit=recruit,
    step=step,
    known=known,
    view=view,
    numbers=numbers,
    bot=POLICIES,
    story=STORY,
    after_control=after_control,
    controls=[*GM_CONTROLS, *PLAYER_CONTROLS],
    orders=[
        "evade",
        "even_split",
        "revive_here",
        "best_result",
        "no_wall",
        "own_rolls",
        "no_omen",
        NO_REACTIONS,
    ],
)
