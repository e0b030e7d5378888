"""今の待った: finds the reactions that a seat has just missed, and goes back to one."""

from collections.abc import Iterator
from itertools import islice

from gyoji.engine.overruling.rewinding import Rewind, reachable
from gyoji.engine.runtime.timeline import Timeline
from gyoji.engine.storage.records import Input, Missed
from gyoji.errors import Refused
from gyoji.text.message import Msg


def missed_by(timeline: Timeline, seat: str) -> list[Missed]:
    """List what a seat missed in the last action and the one in progress, newest first.

    Only actions that everyone heard of are counted, so that the list tells of no hidden one.
    """
    found: list[Missed] = []
    steps: set[int] = set()
    for made in _newest_first(timeline):
        if len(steps - {made.step}) > 1:
            break
        if made.public:
            steps.add(made.step)
        found += [missed for missed in made.missed if missed.seat == seat]
    return found


def _newest_first(timeline: Timeline) -> Iterator[Input]:
    """Yield the inputs that undo can reach."""
    for record in islice((timeline.record, *reversed(timeline.past)), len(timeline.past)):
        yield from reversed(record.inputs)


def find(timeline: Timeline, prompt_id: str) -> Missed | None:
    """Find a missed reaction, however old, if undo can still reach it."""
    every = (missed for made in _newest_first(timeline) for missed in made.missed)
    return next((missed for missed in every if missed.prompt == prompt_id), None)


def go_back(timeline: Timeline, prompt_id: str) -> None:
    """Open a missed window again. Later dice and the GM's edits are kept."""
    if (wanted := find(timeline, prompt_id)) is None:
        raise Refused("engine.refused.missed")
    course = reachable(timeline)
    at = next(at for at, taken in enumerate(course) if wanted in taken.input.missed)
    rewind = Rewind.within(timeline, course[at:])
    if not rewind.offers_reaction(wanted.seat, course[at].input.step):
        raise Refused("engine.refused.replay")  # a later act of the GM's would close it again
    notice = Msg("engine.gm.went_back", who=timeline.state.seats[wanted.seat])
    rewind.commit(notice, notice, public=True)
