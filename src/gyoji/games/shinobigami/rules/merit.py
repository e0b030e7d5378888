"""功績点, which the GM gives from a checklist after the ending, and the sheet for next week."""

from msgspec.structs import replace

from gyoji.engine.questions import Number, Question, Some, riding
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.library import Library
from gyoji.games.shinobigami.model.sheet import MOST_MERIT, NinjaSheet, StandIns
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import Merit
from gyoji.games.shinobigami.rules import extra_ninpo, moments

MOST_FURTHER = 20


def worth(numbers: StandIns, merit: Merit) -> int:
    return numbers.mission_merit if merit is Merit.MISSION else numbers.other_merit


def award(ref: Referee, state: ShinobigamiState) -> None:
    """Give the next player character who is alive their 功績点. After the last, the match ends."""
    due = (
        n for n in state.fighters if n.earned is None and not (n.sheet.npc or n.master or n.dead)
    )
    if (ninja := next(due, None)) is None:
        state.over = True
        return
    ticked, further = ref.idle(state.gm, lambda: _checklist(state, ninja))
    ninja.earned = min(99, further + sum(worth(state.stand_ins, merit) for merit in ticked))
    total = grown(state, ninja).merit
    key = "merit_for" if ticked else "merit_gained"
    ref.tell(key, who=ninja, n=ninja.earned, total=total, reasons=ticked)


def _checklist(state: ShinobigamiState, ninja: Ninja) -> Question[tuple[list[Merit], int]]:
    """Ask what a ninja has earned. What the match suggests is marked, and is the fallback."""
    likely = [Merit.ATTENDANCE]
    if ninja.side in state.winners:
        likely.append(Merit.MISSION)
    theirs = [other.id for other in state.fighters if ninja.id in (other.id, other.master)]
    if any(prize.holder in theirs for prize in information.prizes(state)):
        likely.append(Merit.PRIZE)
    label = moments.label("merit", state, likely)
    checklist = Some("merit", list(Merit), label=label, values={"who": ninja}, fallback=likely)
    return riding(checklist, Number("further_merit", 0, MOST_FURTHER))


def grown(state: ShinobigamiState, ninja: Ninja) -> NinjaSheet:
    """Get a sheet with its 功績点 added. It has every definition in place, and its first tools."""
    merit = min(MOST_MERIT, ninja.sheet.merit + (ninja.earned or 0))
    sheet = extra_ninpo.put_back(ninja)
    sheet = replace(sheet, ailments=Library(state.library).inflicted_by(sheet))
    return replace(sheet, name=ninja.name, merit=merit, side="", master="", offstage=False)
