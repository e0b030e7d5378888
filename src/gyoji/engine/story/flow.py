"""From scene to scene. The GM moves the story on, and the game's own steps run within it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import convert

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import EndAction, Referee
from gyoji.engine.scenes import Coming, Story
from gyoji.engine.state import State
from gyoji.engine.story import cast
from gyoji.engine.story.handouts import present_card
from gyoji.engine.story.lineup import confirm_lineup
from gyoji.engine.story_rules import Cue
from gyoji.text.message import Msg, Text

if TYPE_CHECKING:
    from gyoji.engine.game import Game


def step(game: Game[Any], ref: Referee, state: State[Any]) -> None:
    """Take one step of a match. Each notes its progress before it asks, as a game's step does."""
    story, state.nested = state.story, 0
    try:  # `suppress` takes as long as a short step
        if story.stage == "fight":
            game.step(ref, state)
        else:
            _STEPS[story.stage](game, ref, state)
    except EndAction:
        pass
    if state.over and story.directed and story.stage == "fight":
        state.over, story.stage = False, "closing"


def go_to(state: State[Any], scene: dict[str, Any]) -> None:
    """Close whatever is under way, and have a scene open next."""
    story = state.story
    state.over, story.directed, story.stage, story.due = False, True, "closing", scene


def take(story: Story, coming: Coming) -> dict[str, Any]:
    story.coming.remove(coming)
    return coming.written


def title_of(scene: dict[str, Any]) -> Text:
    kind = "ending" if scene.get("ending") else "fight" if scene.get("fight") else "talk"
    return scene.get("title") or Msg(f"engine.scene.{kind}")


def _start(game: Game[Any], ref: Referee, state: State[Any]) -> None:
    story = state.story
    story.stage, story.due = "talk", take(story, story.coming[0])
    if story.summary:
        ref.tell("engine.story.summary", text=story.summary)
    for card in story.cards:
        present_card(ref, state, card)


def _talk(game: Game[Any], ref: Referee, state: State[Any]) -> None:
    if state.story.due is not None:
        open_scene(game, ref, state, state.story.due)
    elif game.story.busy(state):
        game.step(ref, state)
    else:
        title, cues = Msg("engine.ask.cue"), partial(game.story.cues, state, _cues(state))
        ref.idle(state.gm, lambda: One("cue", cues(), title=title, secret=True)).act(ref)


def _line_up(game: Game[Any], ref: Referee, state: State[Any]) -> None:
    if game.story.busy(state):
        game.step(ref, state)
    else:
        confirm_lineup(game, ref, state)


def open_scene(game: Game[Any], ref: Referee, state: State[Any], written: dict[str, Any]) -> None:
    story, scene = state.story, convert(written, game.story.scene)
    story.scene, story.due, story.number = written, None, story.number + 1
    story.stage = "lineup" if scene.fight else "talk"
    ref.tell("engine.scene.opened", n=story.number, title=title_of(written))
    if scene.text:
        ref.tell("engine.scene.text", text=scene.text)
    game.story.set_scene(ref, state, scene)
    cast.change_cast(game, ref, state, scene)
    game.story.open_scene(ref, state, scene)


def _cues(state: State[Any]) -> list[Cue]:
    """List the engine's cues: `next_scene`, `ending` or `rewards`, and then `fight`."""
    story = state.story

    def line_up(ref: Referee) -> None:
        story.stage = "lineup"

    def reward(ref: Referee) -> None:
        story.stage = "rewards"
        ref.tell("engine.story.rewards")

    def cue(key: str, act: Callable[[Referee], None], hint: Text = "") -> Cue:
        return Cue(key, Label(Msg(f"engine.cue.{key}"), hint), act)

    if story.scene.get("ending") and not (story.coming and story.coming[0].written.get("ending")):
        onward = cue("rewards", reward)
    elif story.coming:
        coming = story.coming[0]
        title = title_of(coming.written)
        onward = cue("next_scene", lambda _: go_to(state, take(story, coming)), title)
    else:
        onward = cue("ending", lambda _: go_to(state, {"ending": True}))
    return [onward, cue("fight", line_up)]


def _close(game: Game[Any], ref: Referee, state: State[Any]) -> None:
    story = state.story
    story.stage, back, story.sitting_out = "talk", story.sitting_out, []
    for id_ in back:
        cast.call_back(state, state.fighter(id_))
    game.story.put_away(ref, state)


_STEPS: dict[str, Callable[[Game[Any], Referee, State[Any]], None]] = {
    "start": _start,
    "talk": _talk,
    "lineup": _line_up,
    "closing": _close,
    "rewards": lambda game, ref, state: game.story.rewards(ref, state),
}
