"""深淵, as the engine sees it."""

from gyoji.engine.game import Game
from gyoji.engine.story_rules import StoryRules
from gyoji.games.shinen.abilities import values, verbs  # noqa: F401  # they register their words
from gyoji.games.shinen.bot.policies import POLICIES
from gyoji.games.shinen.controls.gm import GM_CONTROLS
from gyoji.games.shinen.controls.lasting import LASTING_CONTROLS
from gyoji.games.shinen.controls.numbers import numbers
from gyoji.games.shinen.controls.players import PLAYER_CONTROLS
from gyoji.games.shinen.model.known import known
from gyoji.games.shinen.model.setup import grown, refit, setup
from gyoji.games.shinen.model.sheet import CharacterSheet, ShinenScenario, ShinenScene
from gyoji.games.shinen.model.state import ShinenState
from gyoji.games.shinen.rules import rounds, scenes
from gyoji.games.shinen.rules.flow import busy, step
from gyoji.games.shinen.upgrades import UPGRADES
from gyoji.games.shinen.view import view

GAME = Game(
    id="shinen",
    package="gyoji.games.shinen",
    scenario=ShinenScenario,
    sheet=CharacterSheet,
    state=ShinenState,
    setup=setup,
    recruit=scenes.recruit,
    step=step,
    known=known,
    view=view,
    numbers=numbers,
    bot=POLICIES,
    story=StoryRules(
        scene=ShinenScene,
        set_scene=scenes.set_scene,
        open_scene=scenes.open_scene,
        busy=busy,
        cues=scenes.cues,
        begin_fight=rounds.start_fight,
        put_away=rounds.put_away,
        rewards=scenes.close_the_story,
        refit=refit,
        grown=grown,
    ),
    after_control=scenes.see_in_and_out,
    controls=[*PLAYER_CONTROLS, *GM_CONTROLS, *LASTING_CONTROLS],
    orders=["defend", "plain", "bear", "no_guard", "no_cut_in", "thrifty"],
    most_dice=lambda state: {10: 99},
    upgrades=UPGRADES,
)
