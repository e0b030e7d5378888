"""Goes back to a point in the match, changes it, and gives later inputs again.

Undo leaves an input out, amending replaces a roll, and 今の待った takes passes back. Nothing
changes until all of it has run.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from msgspec.structs import replace

from gyoji.engine.runtime.runner import Run
from gyoji.engine.runtime.timeline import Timeline, dice_in
from gyoji.engine.state import GM, SPECTATOR
from gyoji.engine.storage.checkpoints import with_reserved_ids
from gyoji.engine.storage.records import Answer, Dice, Edit, Entry, Event, Input, Record, Taped
from gyoji.errors import GyojiError, Refused
from gyoji.text.message import Msg


class Taken(NamedTuple):
    """An input that undo can reach, with all that it added to the tape."""

    record: int  # its record's place in the timeline, oldest first
    input: Input
    trail: tuple[Taped, ...]

    @property
    def given(self) -> list[Taped]:
        """Leave out the dice and the bots' answers that it set off."""
        return [
            taped
            for at, taped in enumerate(self.trail)
            if isinstance(taped, Edit) or (isinstance(taped, Answer) and (taped.passed or not at))
        ]

    @property
    def outlasts_a_roll(self) -> bool:
        """Whether it stands whatever the dice said. Players answered the old result."""
        match self.given:
            case [Edit(seat, control), *_]:
                return control == "standing_order" or (seat == GM and control != "end_action")
        return False


def inputs_of(record: Record) -> tuple[Input, ...]:
    """List the inputs of a record that undo can leave. One from format 1 lists none of its own."""
    for made in record.inputs:
        if made.number:
            return record.inputs
    return (Input(0, record.position.step, "", number=-record.number), *record.inputs)


def reachable(timeline: Timeline) -> list[Taken]:
    """List the inputs that undo can reach, oldest first."""
    taken = []
    for place, record in enumerate(reachable_records(timeline), 1):
        inputs = inputs_of(record)
        spans = pairwise([*(each.start for each in inputs), len(record.trail)])
        for each, (start, end) in zip(inputs, spans, strict=True):
            taken.append(Taken(place, each, record.trail[start:end]))
    return taken


def reachable_records(timeline: Timeline) -> list[Record]:
    """List the records whose inputs undo can reach, oldest first."""
    return [*timeline.past, timeline.record][1:]


class Rewind:
    """The match as it is being replayed, from just before an input."""

    def __init__(self, timeline: Timeline, to: Taken, kept: Sequence[Dice]) -> None:
        """`kept` dice fall the same way again, in the steps in which they were rolled."""
        self._timeline, self._base = timeline, timeline.past[to.record - 1]
        pending = replace(timeline.record.pending, kept=tuple(kept), typed=())
        self._ran, self._pending = timeline.run(self._base, (), pending)
        self._entries = list(self._ran.entries)
        self._dropped: list[Entry] = []
        # Whoever is added again gets the id that they had, and nobody else does.
        reserved = timeline.state.ids_not_in(self._ran.state) | timeline.state.reserved_ids
        self._ran = self._reserving(reserved)
        self._played: list[tuple[Input, tuple[Taped, ...]]] = []
        for earlier in reachable(timeline):
            if earlier.record == to.record and earlier.input.start < to.input.start:
                self.play(earlier.input, earlier.trail)

    @classmethod
    def within(
        cls, timeline: Timeline, course: Sequence[Taken], head: Sequence[Taped] = ()
    ) -> Self:
        """Go back into the first input of `course`, and play `head` for as much of its trail.

        The rest of the dice are kept, and so are later inputs that do not depend on them.
        """
        first, *later = course
        lapsed = [taped for taken in later if not taken.outlasts_a_roll for taped in taken.trail]
        kept = dice_in([*first.trail[len(head) :], *lapsed, *timeline.record.pending.kept])
        rewind = cls(timeline, first, kept)
        if head:
            rewind.play(first.input, head)
        for taken in later:
            if taken.outlasts_a_roll:
                rewind.give_again(taken)
        return rewind

    def play(self, made: Input, given: Sequence[Taped]) -> None:
        """Give an input again. Raises `GyojiError`, and changes nothing, if it is refused."""
        start = replace(self._base, position=self._ran.position)
        ran, pending = self._timeline.run(start, given, self._pending)
        if ran.fault:
            raise Refused("engine.refused.replay")
        self._played.append((replace(made, step=start.position.step), ran.trail))
        self._entries += [*([Entry(made.notice)] if made.notice else []), *ran.entries]
        self._ran, self._pending = ran, pending

    def give_again(self, taken: Taken) -> bool:
        """Give a later input again, with its dice, if it still fits. False if it does not.

        Whoever used a control that is lost is told so.
        """
        before, shift = self._pending, self._ran.position.step - taken.input.step
        own = [replace(dice, step=dice.step + shift) for dice in dice_in(taken.trail)]
        self._pending = replace(before, kept=(*own, *before.kept))
        try:
            self._require_asked(taken)
            self.play(taken.input, taken.given)
        except GyojiError:
            self._pending = before
            for edit in (taped for taped in taken.given if isinstance(taped, Edit)):
                title = self._timeline.game.control(edit.control).title
                lost = Event.of(Msg("engine.gm.dropped", what=title))
                self._dropped.append(Entry(lost, only=(edit.seat,), lasting=True))
            return False
        return True

    def offers_reaction(self, seat: str, step: int) -> bool:
        """Whether the replay has stopped in that step, at a window that is open to the seat."""
        reacting = (one.actor.seat for one in self._ran.poll.waiting() if one.prompt.countdown)
        return self._ran.position.step == step and seat in reacting

    def _require_asked(self, taken: Taken) -> None:
        """Refuse an answer unless its question is open, as it was then."""
        changed = bool(taken.input.seat) and not taken.input.number
        asked = {
            (one.actor.id, one.question.key)
            for one in self._ran.poll.waiting()
            if bool(one.prompt.answered) == changed
        }
        answers = [taped for taped in taken.given if isinstance(taped, Answer)]
        actors = {actor for actor, _ in asked}
        if answers and (answers[0].actor, taken.input.asked) not in asked:
            raise Refused("engine.refused.replay")
        if any(answer.actor not in actors for answer in answers):
            raise Refused("engine.refused.replay")

    def commit(self, to_gm: Msg, to_others: Msg, *, public: bool = False) -> None:
        """Make the replayed course the present, and strike out the events that are not in it.

        Unless `public`, a seat whose log stays the same hears nothing, and keeps its prompts' ids.
        """
        timeline, present = self._timeline, self._timeline.record
        gone = dict.fromkeys(timeline.state.ids_not_in(self._ran.state), "")
        ran = self._reserving(timeline.state.reserved_ids | gone)
        first = self._base.log_length
        spared, struck, new = timeline.log.compare(first, self._entries)
        changes = [*struck, *new]
        seats = [*timeline.state.seats, SPECTATOR]
        told = [s for s in seats if s != GM and (public or any(e.reaches(s) for e in changes))]
        unaware = [seat for seat in seats if seat != GM and seat not in told]
        notices = [Entry(Event.of(to_gm), only=(GM,))]
        if SPECTATOR in told:
            notices.append(Entry(Event.of(to_others), but=(GM, *unaware)))
        elif told:
            notices.append(Entry(Event.of(to_others), only=tuple(told)))
        notices = [replace(notice, strikes_from=first, spares=spared) for notice in notices]
        record = replace(
            self._joined(),
            pending=replace(self._pending, typed=present.pending.typed),
            stops=present.stops,
            issued=present.issued,
            prompt_ids=timeline.prompts.ids_of(unaware),
        )
        while timeline.past and timeline.past[-1].number > (record.undo_to or 0):
            timeline.past.pop()
        timeline.commit(ran, record, [*notices, *new, *self._dropped], unaware)

    def _joined(self) -> Record:
        """Put the course in a record after the base or, if undo has no stop in it, in the base."""
        record = self._base
        if any(made.number for made, _ in self._played):
            record = replace(record.blank(), undo_to=record.number)
        for made, trail in self._played:
            record = record.with_input(made, trail)
        return record

    def _reserving(self, ids: dict[str, str]) -> Run:
        if ids == self._ran.state.reserved_ids:
            return self._ran
        position = self._ran.position
        checkpoint = with_reserved_ids(position.checkpoint, ids)
        self._ran.state.reserved_ids = ids
        return self._ran._replace(position=replace(position, checkpoint=checkpoint))
