"""今の待った: finds the reactions that a seat has just missed, and goes back to one."""

from gyoji.engine.overruling.rewinding import Rewind, reachable, reachable_records
from gyoji.engine.runtime.timeline import Timeline
from gyoji.engine.storage.records import Input, Missed
from gyoji.errors import Refused
from gyoji.text.message import Msg


def lately_missed(timeline: Timeline) -> list[Missed]:
    """List what was missed in the last action and the one in progress, newest first.

    Only actions that everyone heard of are counted, so that the list tells of no hidden one.
    """
    found: list[Missed] = []
    steps: set[int] = set()
    for made in _newest_first(timeline):
        if len(steps) > 1 and len(steps - {made.step}) > 1:
            break
        if made.public:
            steps.add(made.step)
        found += made.missed
    return found


def missed_by(timeline: Timeline, seat: str) -> list[Missed]:
    return [missed for missed in lately_missed(timeline) if missed.seat == seat]


def _newest_first(timeline: Timeline) -> list[Input]:
    return [made for record in reachable_records(timeline) for made in record.inputs][::-1]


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
