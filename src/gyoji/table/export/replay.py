"""A match as one seat saw it, a step at a time, with what was undone left out."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from gyoji.engine.runtime.past import states_at
from gyoji.engine.runtime.views import StateView, ViewCache
from gyoji.engine.storage.records import Entry
from gyoji.engine.storage.saves import way_back
from gyoji.engine.storage.upgrades import read_to_show
from gyoji.engine.widgets import Notes, Widget
from gyoji.table.chat.transcript import Item
from gyoji.table.export.text import known_items
from gyoji.table.protocol import Line, Voice
from gyoji.table.rooms.state import RoomState
from gyoji.table.stage.model import Stage
from gyoji.table.sync.parts import shows_map, stage_for, voices_for
from gyoji.table.sync.patches import thin
from gyoji.text.message import Msg, Text

# How many lines the seat has by then, its view if that is drawn anew, and the whole stage.
type Moment = tuple[int, Sequence[Widget] | None, Stage]


class Step(Struct):
    widgets: Sequence[Widget | None] | None  # as changes from the step before; see `patches`
    upto: int  # how many lines the log has by now
    stage: Stage | None = None  # None: as in the step before


class Replay(Struct):
    title: Text
    game_name: Text
    viewer: Text
    voices: dict[str, Voice]
    lines: Sequence[Line]
    steps: Sequence[Step]


def replay_of(state: RoomState, records: Sequence[bytes], seat: str, opened: bool) -> Replay:
    """Make a seat's replay from all of the room's records, oldest first."""
    items = [item for item in known_items(state, seat, opened) if not _undone(item)]
    lines = [replace(line, secret="") for line in state.transcript.lines(items)]
    steps = _steps(_moments(state, items, records, seat), lines, seat)
    steps[-1].upto = len(lines)

    match = state.match
    known = match.known(seat)
    name = known.seats.get(seat) or Msg("table.spectator")
    viewer = Msg("table.export.opened") if opened else Msg("table.export.viewer", name=name)
    voices = voices_for("", state.setup.voices, StateView((), known).fighters)
    return Replay(state.title, Msg("game"), viewer, voices, lines, steps)


def _undone(item: Item) -> bool:
    return isinstance(item, Entry) and item.event.undone


def _steps(moments: Iterable[Moment], lines: Sequence[Line], seat: str) -> list[Step]:
    """Make a step of each moment at which the seat saw something, and of each line of a scene.

    So neither the number of steps nor their places among the talk tell of a hidden input.
    """
    steps: list[Step] = []
    shown: Sequence[Widget] = ()
    staged, heard = Stage(), 0
    for upto, drawn, whole in moments:
        widgets = shown if drawn is None else drawn
        stage = replace(stage_for(seat, whole, has_map=shows_map(widgets)), music="")
        changed = None if steps and widgets == shown else thin(widgets, shown)
        if changed is not None or stage != staged or (drawn is not None and upto > heard):
            steps += _speeches(shown, lines, heard, upto)
            heard = max(heard, upto)
            steps.append(Step(changed, heard, None if stage == staged else stage))
        shown, staged = widgets, stage
    return [*steps, *_speeches(shown, lines, heard, len(lines))] or [Step([], 0)]


def _speeches(shown: Sequence[Widget], lines: Sequence[Line], start: int, end: int) -> list[Step]:
    """Make a step of each line spoken on the stage, whose window shows one at a time."""
    is_talk = any(isinstance(widget, Notes) and widget.talk for widget in shown)
    spoken = enumerate(lines[start:end] if is_talk else (), start + 1)
    return [Step(None, upto) for upto, line in spoken if (line.kind, line.tab) == ("say", "main")]


def _moments(
    state: RoomState, items: Sequence[Item], records: Sequence[bytes], seat: str
) -> Iterator[Moment]:
    """Yield the moment after each input and, between them, after each change to the stage."""
    log = state.match.timeline.log.entries
    line_of = {id(item): count for count, item in enumerate(items, 1)}
    seen = [(-1, 0), *((at, line_of[id(e)]) for at, e in enumerate(log) if id(e) in line_of)]
    lines_by = list(accumulate((id(item) in line_of for item in state.transcript.items), initial=0))
    coming = deque(state.stage.standing(log))
    now = coming.popleft()
    for count, (log_length, drawn) in enumerate(_views(state, records, seat)):
        _, upto = seen[bisect_left(seen, (log_length, 0)) - 1]
        if not count and coming and lines_by[coming[0].since] <= upto:
            now = coming.popleft()  # as the scenario sets it
        while coming:
            opens_scene, at = coming[0].scene != now.scene, lines_by[coming[0].since]
            if not (coming[0].scene < log_length if opens_scene else at < upto):
                break
            now = coming.popleft()
            if count and not opens_scene:
                yield at, None, now.stage
        yield upto, drawn.widgets, now.stage
    for version in coming:
        yield lines_by[version.since], None, version.stage


def _views(
    state: RoomState, records: Sequence[bytes], seat: str
) -> Iterator[tuple[int, StateView]]:
    """Yield the log's length and the seat's view after each input that was not undone.

    A record that cannot be read or drawn is left out, and its lines go to the next step.
    """
    game, standing = state.match.game, []
    for stored in way_back(reversed(records), most=None):
        with suppress(Exception):
            standing.append(read_to_show(stored))
    drawn = ViewCache(game)
    states = states_at(game, (record.position for record in standing))
    for record, then in zip(standing, states, strict=True):
        with suppress(Exception):
            if then is not None:
                yield record.log_length, drawn.for_seat(then, seat)
