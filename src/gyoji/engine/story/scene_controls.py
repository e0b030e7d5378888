"""The GM's controls over the order of scenes, which they can change at any moment."""

from functools import partial
from typing import Annotated, Any

from msgspec import Meta, to_builtins

from gyoji.engine.controls import Among, Control, Written, control
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.referee import EndAction, Referee
from gyoji.engine.scenes import IN_HAND, MOST_SCENES, OPEN_TO_CHANGE, Coming, Scene
from gyoji.engine.state import State
from gyoji.engine.story import flow
from gyoji.engine.story.setup import require_cast
from gyoji.engine.story_rules import StoryRules
from gyoji.errors import Refused
from gyoji.text.message import Msg, Text

story_control = partial(control, home="engine.")


def _title(coming: Coming | None) -> Text:
    return flow.title_of(coming.written) if coming else Msg("engine.new")


type ToCome = Annotated[Coming, Among(lambda state, _: state.story.coming, _title)]
type NewOrWritable = Annotated[
    Coming | None, Among(lambda state, _: [None, *state.story.writable_scenes()], _title)
]


def _leave_for(ref: Referee, state: State[Any], scene: dict[str, Any]) -> None:
    ref.announce("engine.gm.changed_scene")
    flow.go_to(state, scene)
    raise EndAction


@story_control()
def go_to_scene(ref: Referee, state: State[Any], scene: ToCome) -> None:
    _leave_for(ref, state, flow.take(state.story, scene))


@story_control()
def go_to_fight(ref: Referee, state: State[Any]) -> None:
    _leave_for(ref, state, {"fight": True})


@story_control()
def go_to_ending(ref: Referee, state: State[Any]) -> None:
    ending = next((each for each in state.story.coming if each.written.get("ending")), None)
    _leave_for(ref, state, flow.take(state.story, ending) if ending else {"ending": True})


@story_control()
def skip_scene(ref: Referee, state: State[Any], scene: ToCome) -> None:
    state.story.coming.remove(scene)
    ref.whisper([state.gm], "engine.scene.skipped", title=_title(scene))


@story_control()
def move_scene(
    ref: Referee,
    state: State[Any],
    scene: ToCome,
    place: Annotated[int, Meta(ge=1, le=MOST_SCENES)] = 1,
) -> None:
    state.story.coming.remove(scene)
    state.story.coming.insert(place - 1, scene)
    ref.whisper([state.gm], "engine.scene.moved", title=_title(scene), n=place)


def _amend(ref: Referee, state: State[Any], read: Scene) -> None:
    """Change the words of the scene in hand. A new text is read out."""
    story = state.story
    changes = {
        key: value
        for key in OPEN_TO_CHANGE
        if (value := getattr(read, key)) != story.scene.get(key, getattr(Scene(), key))
    }
    story.scene = story.scene | changes
    ref.whisper([state.gm], "engine.scene.written", title=flow.title_of(story.scene))
    if changes.get("text"):
        ref.tell("engine.scene.text", text=read.text)


def scene_controls(rules: StoryRules[Any]) -> list[Control]:
    @story_control()
    def write_scene(
        ref: Referee, state: State[Any], written: Written, scene: NewOrWritable = None
    ) -> None:
        """Rewrite a scene, or add one that comes next."""
        story, read = state.story, conform(parse_toml(written), rules.scene)
        if scene and scene.id == IN_HAND:
            _amend(ref, state, read)
            return
        require_cast(state, read)
        rules.check_scene(state, read)
        if scene is None:
            if len(story.coming) >= MOST_SCENES:
                raise Refused("engine.limit.scenes", most=MOST_SCENES)
            story.coming.insert(0, scene := Coming(story.new_id("scene"), {}))
        scene.written, story.directed = to_builtins(read), True
        ref.whisper([state.gm], "engine.scene.written", title=_title(scene))

    return [go_to_scene, write_scene, move_scene, skip_scene, go_to_fight, go_to_ending]
