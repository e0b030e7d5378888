"""Sets a match up: the game's own state, and the story around it."""

from typing import TYPE_CHECKING, Any

from msgspec import to_builtins
from msgspec.structs import replace

from gyoji.engine.notes import naming_fields
from gyoji.engine.reading import Misfit
from gyoji.engine.scenes import Coming, Role, Scene, Story
from gyoji.engine.state import Scenario, Sheet, State
from gyoji.engine.story import cast
from gyoji.engine.story.handouts import id_of, new_card
from gyoji.engine.story.names import renamed
from gyoji.text.message import Msg
from gyoji.text.typed import fold

if TYPE_CHECKING:
    from gyoji.engine.game import Game


def setup[S: State[Any]](game: Game[S], scenario: Scenario[Any]) -> S:
    """Build the opening state. The game's `setup` is given no true name and no secret side."""
    script = scenario.script()
    story = Story(title=scenario.title, summary=scenario.summary, directed=bool(script))
    story.stage = "start" if script else "fight"
    roles = [cast.new_role(story, sheet) for sheet in scenario.fighters]
    state = game.setup(_as_the_rules_see(game, story, scenario))
    state.story = story
    _cast(state, roles, scenario)
    for at, scene in enumerate(script, 1):
        require_cast(state, scene, f"scenes[{at}].")
        story.coming.append(Coming(story.new_id("scene"), to_builtins(scene)))
    _hand_out(state, scenario)
    game.story.acquaint(state, scenario)
    return state


def with_open_sheets(scenario: Scenario[Any]) -> Scenario[Any]:
    """Open every sheet, for bots that play by themselves and are handed the real state."""
    return replace(scenario, fighters=tuple(replace(s, open_sheet=True) for s in scenario.fighters))


def require_cast(state: State[Any], scene: Scene, place: str = "") -> None:
    """Refuse a scene that names somebody who is not in the story."""
    for name in scene.named():
        id_of(state, name, f"{place}cast")


def _waiting(scenario: Scenario[Any]) -> list[bool]:
    """Say of each sheet whether it starts offstage, by itself or with whom it comes with."""
    hidden = {fold(sheet.name) for sheet in scenario.fighters if sheet.waits_offstage}
    return [
        sheet.waits_offstage or (bool(hidden) and fold(sheet.comes_with) in hidden)
        for sheet in scenario.fighters
    ]


def _as_the_rules_see(game: Game[Any], story: Story, scenario: Scenario[Any]) -> Scenario[Any]:
    sheets: list[Sheet] = []
    for role, sheet, waits in zip(story.roles, scenario.fighters, _waiting(scenario), strict=True):
        role.waiting = to_builtins(sheet) if waits else None
        seen = cast.as_the_rules_see(game, story, role, sheet)
        sheets.append(replace(seen, offstage=True, npc=True) if waits else seen)
    if aliases := {fold(role.name): role.alias for role in story.roles if role.alias}:
        scenario = renamed(scenario, aliases, naming_fields(game.scenario))
    if all(seen is sheet for seen, sheet in zip(sheets, scenario.fighters, strict=True)):
        return scenario  # the same object, so that what a game caches on it is found again
    return replace(scenario, fighters=tuple(sheets))


def _cast(state: State[Any], roles: list[Role], scenario: Scenario[Any]) -> None:
    """Give each role on stage the fighters that the game made of its sheet."""
    by_sheet: dict[str, list[Any]] = {}
    for fighter in state.fighters:
        by_sheet.setdefault(fighter.sheet.name, []).append(fighter)
    for role, sheet in zip(roles, scenario.fighters, strict=True):
        if not role.waiting:
            namesakes = by_sheet.get(role.alias or role.name, [])
            theirs, namesakes[: sheet.count] = namesakes[: sheet.count], []
            cast.take_role(state.story, role, theirs)
            for fighter in theirs if sheet.offstage else ():  # a player's, who comes late
                cast.send_off(state, fighter)


def _hand_out(state: State[Any], scenario: Scenario[Any]) -> None:
    titles = set()
    for key, handouts in (("handouts", scenario.handouts), ("prizes", scenario.prizes)):
        for at, handout in enumerate(handouts, 1):
            card = new_card(state, handout, f"{key}[{at}].")
            if not card.name and card.who in titles:
                raise Misfit(f"{key}[{at}].who", Msg("engine.file.twice", name=handout.who))
            titles.add(card.name or card.who)
