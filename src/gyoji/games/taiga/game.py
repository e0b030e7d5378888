"""大河物語, as the engine sees it."""

from gyoji.engine.game import Game
from gyoji.engine.story_rules import StoryRules
from gyoji.games.taiga import abilities  # noqa: F401  (registers them)
from gyoji.games.taiga.bot.policies import POLICIES
from gyoji.games.taiga.controls.gm import GM_CONTROLS
from gyoji.games.taiga.controls.numbers import numbers
from gyoji.games.taiga.controls.players import PLAYER_CONTROLS
from gyoji.games.taiga.model.known import known, sees
from gyoji.games.taiga.model.rewriting import grown, refit
from gyoji.games.taiga.model.setup import check_sheet, setup
from gyoji.games.taiga.model.sheet import TaigaScenario, TaigaScene, WarriorSheet
from gyoji.games.taiga.model.state import LIE_LOW, TaigaState
from gyoji.games.taiga.rules import scenes
from gyoji.games.taiga.rules.flow import step
from gyoji.games.taiga.upgrades import UPGRADES
from gyoji.games.taiga.view import turn_prompt  # noqa: F401  (registers it)
from gyoji.games.taiga.view.widgets import view

GAME = Game(
    id="taiga",
    package="gyoji.games.taiga",
    scenario=TaigaScenario,
    sheet=WarriorSheet,
    state=TaigaState,
    setup=setup,
    recruit=scenes.recruit,
    step=step,
    known=known,
    sees=sees,
    view=view,
    numbers=numbers,
    bot=POLICIES,
    story=StoryRules(
        scene=TaigaScene,
        check_scene=scenes.check_scene,
        check_sheet=check_sheet,
        set_scene=scenes.set_scene,
        open_scene=scenes.open_scene,
        cues=scenes.cues,
        begin_fight=scenes.begin_fight,
        put_away=scenes.put_away,
        rewards=scenes.rewards,
        side_until_revealed=scenes.side_until_revealed,
        refit=refit,
        grown=grown,
    ),
    controls=[*PLAYER_CONTROLS, *GM_CONTROLS],
    most_dice=lambda state: {6: 99, 100: 1},  # the initiative die is an option
    upgrades=UPGRADES,
    orders=["best_defence", "no_reactions", "no_help", "no_opening", LIE_LOW],
)
