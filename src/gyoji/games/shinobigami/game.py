"""シノビガミ, as the engine sees it."""

from gyoji.engine.game import Game
from gyoji.engine.story_rules import StoryRules
from gyoji.games.shinobigami.abilities import defences, reactions, values, verbs  # noqa: F401 (they plug into moments)
from gyoji.games.shinobigami.bot.plot_advice import PLOTTING
from gyoji.games.shinobigami.bot.policies import POLICIES
from gyoji.games.shinobigami.controls.gm import GM_CONTROLS
from gyoji.games.shinobigami.controls.numbers import numbers
from gyoji.games.shinobigami.controls.players import PLAYER_CONTROLS
from gyoji.games.shinobigami.model.known import known
from gyoji.games.shinobigami.model.setup import acquaint, catch_up, refit, setup
from gyoji.games.shinobigami.model.sheet import NinjaScene, NinjaSheet, ShinobigamiScenario
from gyoji.games.shinobigami.model.state import ShinobigamiState
from gyoji.games.shinobigami.rules import (
    attacks,
    damage,
    evening,
    merit,
    ougi,
    presence,
    rounds,
    windows,
)
from gyoji.games.shinobigami.rules.flow import step
from gyoji.games.shinobigami.upgrades import UPGRADES
from gyoji.games.shinobigami.view import labels, odds  # noqa: F401 (so do these)
from gyoji.games.shinobigami.view.widgets import view

GAME = Game(
    id="shinobigami",
    package="gyoji.games.shinobigami",
    scenario=ShinobigamiScenario,
    sheet=NinjaSheet,
    state=ShinobigamiState,
    most_dice=lambda state: {6: 2},
    upgrades=UPGRADES,
    setup=setup,
    recruit=presence.recruit,
    step=step,
    known=known,
    view=view,
    numbers=numbers,
    bot=POLICIES,
    story=StoryRules(
        scene=NinjaScene,
        acquaint=acquaint,
        open_scene=evening.open_scene,
        busy=evening.busy,
        in_scene=evening.in_master_scene,
        cues=evening.cues,
        fights=evening.fights,
        begin_fight=evening.begin_fight,
        put_away=evening.put_away,
        rewards=merit.award,
        side_until_revealed=lambda sheet: "",  # player characters are rivals
        refit=refit,
        grown=merit.grown,
    ),
    after_control=catch_up,
    bidding=PLOTTING,
    controls=[*PLAYER_CONTROLS, *GM_CONTROLS],
    orders=[
        attacks.ALWAYS_DODGE,
        windows.NO_REACTIONS,
        damage.AUTO_LIFE,
        ougi.SPARE_ALLIES,
        rounds.NEVER_WITHDRAW,
    ],
)
