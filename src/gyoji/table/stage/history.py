"""Every state that a room's stage has been in, so that it follows the story there and back."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct, convert
from msgspec.structs import replace

from gyoji.engine.scenery import Production, Scenery
from gyoji.engine.state import State
from gyoji.engine.storage.records import Entry
from gyoji.table.stage.model import Stage, StageChange

NO_SCENE = -1
_LONGEST_NOTE = 2000
_OPENINGS = ("engine.scene.opened", "engine.story.sequel")


class Staged(Struct, frozen=True):
    """A change to the stage, as it is stored."""

    change: StageChange
    scene: int = NO_SCENE  # the place in the match's log of the event that opened it


class Version(NamedTuple):
    stage: Stage
    scene: int
    since: int  # how many items the transcript had, with those of the same input


def opening(stage: Stage, production: Production) -> Stage:
    """Give the stage as a scenario opens. Its own panels stay through every scene."""
    panels = tuple(replace(panel, stays=True) for panel in production.panels)
    note = "\n".join(filter(None, (stage.note, production.note)))
    return Stage(note=note[:_LONGEST_NOTE]).set_for(replace(production, panels=panels))


class StageHistory:
    def __init__(self) -> None:
        self._versions = [Version(Stage(), NO_SCENE, 0)]
        self._openings: list[int] = []  # their places among the first `_read` of the log's entries
        self._read = 0

    @property
    def now(self) -> Stage:
        return self._versions[-1].stage

    def add(self, staged: Staged, since: int) -> None:
        self._versions.append(Version(self.now.after(staged.change), staged.scene, since))

    def standing(self, log: Sequence[Entry]) -> Iterator[Version]:
        """Yield each version in order, but for those of a scene whose opening was undone."""
        return (v for v in self._versions if v.scene == NO_SCENE or not log[v.scene].event.undone)

    def to_store(
        self, wanted: Stage | None, state: State[Any], log: Sequence[Entry]
    ) -> Staged | None:
        """Give the change that makes the stage as `wanted`, and fit for the scene in hand."""
        scene, stage = self._scene_in_hand(log), wanted or self.now
        if scene != self._versions[-1].scene:
            stage = self._in_scene(scene, stage, state.story.scene)
        elif stage == self.now:
            return None
        return Staged(self.now.change_to(stage), scene)

    def _in_scene(self, scene: int, stage: Stage, written: dict[str, Any]) -> Stage:
        """Set the stage for a new scene or, after an undo, as the GM left an earlier one."""
        for version in reversed(self._versions):
            if version.scene == scene:
                return replace(version.stage, note=stage.note)
        if written.get("map"):
            stage = replace(stage, map_picture="")  # it was drawn for another map
        return stage.set_for(convert(written.get("stage", {}), Scenery))

    def _scene_in_hand(self, log: Sequence[Entry]) -> int:
        unread, self._read = range(self._read, len(log)), len(log)
        self._openings += [at for at in unread if log[at].event.key in _OPENINGS]
        return next((at for at in reversed(self._openings) if not log[at].event.undone), NO_SCENE)
