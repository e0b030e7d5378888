"""A match's course: where it stands, how it got there, and the way back."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from gyoji.engine.game import find_game
from gyoji.engine.runtime.dice_source import Throw, Thrower, generator, throw_with
from gyoji.engine.runtime.open_prompts import Waits
from gyoji.engine.runtime.polls import Diverged
from gyoji.engine.runtime.runner import Run, run
from gyoji.engine.runtime.scenarios import speaking
from gyoji.engine.storage.log import Log
from gyoji.engine.storage.records import (
    MOST_UNDOS,
    Dice,
    DiceCup,
    Edit,
    Entry,
    Event,
    Position,
    Record,
    Taped,
)
from gyoji.errors import GyojiError, Refused
from gyoji.text.message import Msg


class Timeline:
    def __init__(self, records: Sequence[Record], log: Log, throw: Throw | None = None) -> None:
        """`records` are the way back, oldest first, and then the present."""
        *past, self.record = records
        self.past = deque(past, MOST_UNDOS)
        self.log = log
        self.game = find_game(self.record.game)
        self._throw = throw
        self._ran: Run | None = None
        ran, cup = self._run(self.record, (), self.record.cup)
        self._enter(ran, self.record)
        # A new match, or an open step that no longer runs as it did, is a change to be stored.
        if ran.position != self.record.position or ran.entries or not self.record.number:
            self._commit(ran, cup, self.record.undo_to, fresh_ids=True)

    def advance(self, inputs: Sequence[Taped], notice: Msg | None = None) -> None:
        before = self.record
        ran, cup = self._run(before, inputs, before.cup)
        self.past.append(before)
        self._commit(ran, cup, before.number, _notices(notice))

    def adjust(self, inputs: Sequence[Taped], cup: DiceCup, notice: Msg | None = None) -> None:
        """A change that is no stop for undo: a replaced answer, or dice typed ahead."""
        ran, cup = self._run(self.record, inputs, cup)
        ran = ran._replace(trail=(*self.record.trail, *ran.trail))
        self._commit(ran, cup, self.record.undo_to, _notices(notice))

    def restart(self, position: Position, notice: Msg) -> None:
        """Stand at another beginning, before any rule has run."""
        ran, cup = self._run(replace(self.record, position=position), (), self.record.cup)
        self._commit(ran, cup, self.record.undo_to, _notices(notice))

    def merge_since(self, before: Record) -> None:
        """Make one stop for undo of all inputs after `before`. Only the last record is stored."""
        while self.past and self.past[-1].number > before.number:
            trail = (*self.past.pop().trail, *self.record.trail)
            self.record = replace(self.record, trail=trail, undo_to=before.number)

    def undo(self, notice: Msg, *, keep_dice: bool) -> None:
        if not self.past:
            raise Refused("engine.refused.undo")
        target = self.past[-1]
        kept = (*_dice(self.record.trail), *self.record.cup.kept) if keep_dice else ()
        ran, cup = self._run(target, (), replace(self.record.cup, kept=kept))
        self.past.pop()
        ran = ran._replace(trail=target.trail)
        self._commit(ran, cup, target.undo_to, _notices(notice, target), fresh_ids=True)

    def amendable(self) -> Iterator[Dice]:
        """The dice that undo can reach."""
        for record in [*self.past, self.record][1:]:
            yield from _dice(record.trail)

    def amend(self, old: Dice, faces: tuple[int, ...], notice: Msg) -> None:
        """Go back to a roll and carry on from other faces. Later dice are kept, answers not."""
        records = [*self.past, self.record]
        at = next(place for place, record in enumerate(records) if old in record.trail)
        base, trail = records[at - 1], records[at].trail
        inputs = (*trail[: trail.index(old)], replace(old, faces=faces))
        later = [d for record in records[at:] for d in _dice(record.trail) if d.number > old.number]
        ran, cup = self._run(base, inputs, replace(self.record.cup, kept=tuple(later)))
        self.past = deque(records[:at], MOST_UNDOS)
        self._commit(ran, cup, base.number, _notices(notice, base), fresh_ids=True)

    def _run(self, start: Record, inputs: Sequence[Taped], cup: DiceCup) -> tuple[Run, DiceCup]:
        if self._ran and start is self.record and (ran := self._ran.after(inputs)):
            return ran, cup
        seed, earlier = self.record.seed, self._ran and self._ran.state
        thrower = Thrower(cup, self._throw or throw_with(generator(seed, cup.thrown)))
        bot_rng = partial(generator, seed)
        try:
            with speaking(self.game):
                ran = run(self.game, start.position, inputs, thrower, bot_rng, earlier)
        except Diverged:
            return self._run_afresh(start, cup)
        return ran, thrower.cup(ran.position.step)

    def _run_afresh(self, start: Record, cup: DiceCup) -> tuple[Run, DiceCup]:
        """Start a step again that the rules no longer run as stored. Dice and edits are kept."""
        tape, told = start.position.tape, start.position.told
        blank = replace(start, position=replace(start.position, tape=(), told=0, digest=0))
        cup = replace(cup, kept=(*_dice(tape), *cup.kept))
        try:
            ran, cup = self._run(blank, [taped for taped in tape if isinstance(taped, Edit)], cup)
        except GyojiError:
            ran, cup = self._run(blank, (), cup)
        first = self.log.start_of_last(told, before=start.log_length)
        notice = Entry(Event("engine.restarted", {}), strikes_from=first)
        return ran._replace(entries=[notice, *ran.entries], trail=()), cup

    def _commit(
        self,
        ran: Run,
        cup: DiceCup,
        undo_to: int | None,
        notices: Iterable[Entry] = (),
        *,
        fresh_ids: bool = False,
    ) -> None:
        self.log.extend([*notices, *ran.entries])
        record = replace(
            self.record,
            number=self.record.number + 1,
            position=ran.position,
            cup=cup,
            trail=ran.trail,
            undo_to=undo_to,
            log_length=len(self.log),
            prompt_ids={} if fresh_ids else self.record.prompt_ids,
        )
        self._enter(ran, record)

    def _enter(self, ran: Run, record: Record) -> None:
        self._ran, self.state, self.fault = ran, ran.state, ran.fault
        self.waits = Waits(ran.poll.waiting(), record)
        self.record = replace(record, prompt_ids=self.waits.ids, issued=self.waits.issued)


def _dice(trail: Iterable[Taped]) -> list[Dice]:
    return [taped for taped in trail if isinstance(taped, Dice)]


def _notices(notice: Msg | None, back_to: Record | None = None) -> list[Entry]:
    if notice is None:
        return []
    strikes_from = back_to.log_length if back_to else None
    return [Entry(Event(notice.key, notice.values), strikes_from=strikes_from)]
