"""Work on a walker's body: the modification table, with its caps and prerequisites."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from gyoji.engine.reading import conform
from gyoji.engine.tables import read_table
from gyoji.games.machinewalker.model.book import Frame
from gyoji.games.machinewalker.model.sheet import Machine
from gyoji.games.machinewalker.model.terms import ARMS, LEGS, Figure, Modification, Place, Rank
from gyoji.text.message import Msg

# These need to say where or what, so a file has fields of their own for them.
SPELLED_OUT = (Modification.SLOT, Modification.WEAPON_ARM)


class Work(Struct, frozen=True):
    """One row of the modification table."""

    prices: tuple[int, ...]
    points: int = 0
    times: int = 1
    cap: int | None = None
    gains: dict[Figure, int] = {}
    bipeds_only: bool = False
    needs_mobility: int | None = None

    def price(self, rank: Rank) -> int:
        return self.prices[list(Rank).index(rank) if self.prices[1:] else 0]


@cache
def works() -> dict[Modification, Work]:
    table = read_table("gyoji.games.machinewalker", "modifications")
    return conform(table, dict[Modification, Work])


def done_to(machine: Machine) -> Counter[Modification]:
    """Count each modification that a machine has had."""
    return Counter(
        [done for done in machine.modifications if done not in SPELLED_OUT]
        + [Modification.SLOT for _ in machine.added_slots]
        + [Modification.WEAPON_ARM for fitting in machine.equipment if fitting.weapon_arm]
    )


def level(done: Counter[Modification]) -> int:
    """Add up the modification level (MW-17)."""
    return sum(works()[modification].points * times for modification, times in done.items())


def figures(frame: Frame, done: Counter[Modification]) -> dict[Figure, int]:
    """Work out a frame's numbers after these modifications."""
    values = {figure: getattr(frame, figure.name.lower(), 0) for figure in Figure}
    for modification in done.elements():
        for figure, gain in works()[modification].gains.items():
            values[figure] += gain
    return values


def limbs(frame: Frame, done: Counter[Modification]) -> tuple[Place, ...]:
    """List a frame's limbs, with any added arms (MW-30) and legs (MW-31)."""
    born_with = (2 if frame.legs == 2 else 0) if frame.arms is None else frame.arms
    arms = born_with + (2 if done[Modification.ARMS] and frame.legs == 2 else 0)
    return ARMS[:arms] + LEGS[: frame.legs + (2 if done[Modification.LEGS] else 0)]


def slots(frame: Frame, machine: Machine) -> Counter[Place]:
    """Count the slots at each location, added ones included (MW-26)."""
    free = Counter({Place.TORSO: frame.torso_slots, Place.HEAD: frame.head_slots})
    born_with = limbs(frame, Counter())
    for limb in limbs(frame, done_to(machine)):
        free[limb] = frame.limb_slots if limb in born_with else 1
    free.update(place for place in machine.added_slots if place in free)
    return free


def faults(frame: Frame, machine: Machine) -> Iterator[Msg]:
    """Yield each rule of modification that a machine breaks, such as its limit (MW-19)."""
    done = done_to(machine)
    # Treads neither count towards a cap nor spoil a prerequisite, so order never matters.
    values = figures(frame, Counter({m: n for m, n in done.items() if m != Modification.TREADS}))
    for modification, times in done.items():
        yield from _faults_of(modification, times, frame, values)
    if level(done) > frame.limit:
        yield Msg("fault.limit", level=level(done), limit=frame.limit)
    if done[Modification.TREADS] and done[Modification.LEGS]:
        yield Msg("fault.treads_and_legs")
    yield from _needless(frame, done)
    for place in dict.fromkeys(machine.added_slots):
        if place not in slots(frame, machine):
            yield Msg("fault.no_such_place", place=place)
    for modification in SPELLED_OUT:
        if modification in machine.modifications:
            yield Msg(f"fault.spell_out.{modification.name.lower()}")


def _needless(frame: Frame, done: Counter[Modification]) -> Iterator[Msg]:
    """Yield a fault for each addition of what the frame has all that it can of."""
    if done[Modification.LEGS] and frame.legs == len(LEGS):
        yield Msg("fault.legs")
    if done[Modification.ARMS] and frame.arms == len(ARMS):
        yield Msg("fault.arms")
    if done[Modification.REAR_SEAT] and frame.seats > 1:
        yield Msg("fault.has_two_seats")


def _faults_of(
    modification: Modification, times: int, frame: Frame, values: dict[Figure, int]
) -> Iterator[Msg]:
    work = works()[modification]
    if times > work.times:
        yield Msg("fault.times", what=modification, most=work.times)
    if work.cap is not None and values[figure := next(iter(work.gains))] > work.cap:
        yield Msg("fault.cap", what=modification, figure=figure, value=values[figure], cap=work.cap)
    if work.bipeds_only and frame.legs != 2:
        yield Msg("fault.bipeds_only", what=modification)
    if work.needs_mobility is not None and (value := values[Figure.MOBILITY]) < work.needs_mobility:
        yield Msg("fault.mobility", what=modification, least=work.needs_mobility, value=value)
