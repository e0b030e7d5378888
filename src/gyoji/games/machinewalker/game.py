"""MachineWalker, as the engine sees it."""

from gyoji.engine.game import Game
from gyoji.engine.story_rules import StoryRules
from gyoji.games.machinewalker.abilities import values, verbs  # noqa: F401 (registers them)
from gyoji.games.machinewalker.bot.policies import POLICIES
from gyoji.games.machinewalker.controls.gm import GM_CONTROLS
from gyoji.games.machinewalker.controls.numbers import numbers
from gyoji.games.machinewalker.controls.players import roll_skill
from gyoji.games.machinewalker.garage.appraisal import GARAGE
from gyoji.games.machinewalker.model.known import known
from gyoji.games.machinewalker.model.placing import check_scene
from gyoji.games.machinewalker.model.scene import MachineWalkerScene
from gyoji.games.machinewalker.model.setup import check_sheet, refit, setup
from gyoji.games.machinewalker.model.sheet import MachineWalkerScenario, UnitSheet
from gyoji.games.machinewalker.model.sight import sees
from gyoji.games.machinewalker.model.state import MachineWalkerState
from gyoji.games.machinewalker.rules import scenes
from gyoji.games.machinewalker.rules.attack import AUTO_DEFEND
from gyoji.games.machinewalker.rules.dice import most_dice
from gyoji.games.machinewalker.rules.flow import look_again, recruit, step
from gyoji.games.machinewalker.rules.rewards import grown, rewards
from gyoji.games.machinewalker.upgrades import UPGRADES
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
    sees=sees,
    view=view,
    numbers=numbers,
    bot=POLICIES,
    story=StoryRules(
        scene=MachineWalkerScene,
        check_scene=check_scene,
        check_sheet=check_sheet,
        set_scene=scenes.set_scene,
        open_scene=scenes.open_scene,
        begin_fight=scenes.begin_fight,
        put_away=scenes.put_away,
        rewards=rewards,
        refit=refit,
        grown=grown,
    ),
    controls=(*GM_CONTROLS, roll_skill),
    after_control=look_again,
    orders=[AUTO_DEFEND],
    most_dice=most_dice,
    workshop=GARAGE,
    upgrades=UPGRADES,
)
