"""A match's course: the present record, those that undo leads back to, and the log."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from gyoji.engine.game import find_game
from gyoji.engine.runtime.dice_source import DiceSource, Throw, generator, throw_with
from gyoji.engine.runtime.open_prompts import OpenPrompts
from gyoji.engine.runtime.polls import Diverged
from gyoji.engine.runtime.runner import Run, run
from gyoji.engine.runtime.scenarios import speaking
from gyoji.engine.state import GM, SPECTATOR
from gyoji.engine.storage.log import Log
from gyoji.engine.storage.records import (
    MOST_UNDOS,
    Dice,
    Edit,
    Entry,
    Event,
    Input,
    Missed,
    PendingDice,
    Position,
    Record,
    Taped,
)
from gyoji.errors import GyojiError
from gyoji.text.message import Msg


class Timeline:
    """Takes a match's inputs one at a time, and makes a record of each."""

    def __init__(self, records: Sequence[Record], log: Log, throw: Throw | None = None) -> None:
        """Run the last of `records`. The others are the way back, oldest first."""
        *past, self.record = records
        self.past = deque(past, MOST_UNDOS)
        self.log = log
        self.game = find_game(self.record.game)
        self._throw = throw
        self._ran: Run | None = None
        ran, pending = self.run(self.record, (), self.record.pending)
        self._enter(ran, self.record)
        # A new match, or an open step that no longer runs as it did, is a change to be stored.
        if ran.position != self.record.position or ran.entries or not self.record.number:
            self.commit(
                ran, replace(self.record.blank(), pending=pending, prompt_ids={}), ran.entries
            )

    def advance(
        self,
        given: Sequence[Taped],
        seat: str,
        *,
        asked: str = "",
        notice: Msg | None = None,
        missed: tuple[Missed, ...] = (),
        stop: bool = True,
    ) -> None:
        """Take an input and play on. See `Input` for the arguments.

        Undo stops at it unless `stop` is false, or it is a player's control that the GM does not
        hear of: the undo button must not tell the GM that a secret act took place.
        """
        before = self.record
        ran, pending = self.run(before, given, before.pending)
        told = Event.of(notice) if notice else None
        entries = [*([Entry(told)] if told else []), *ran.entries]
        line = next((entry.event for entry in entries if entry.reaches(GM)), None)
        record, number = before, 0
        if stop and (asked or line or seat == GM):
            number = before.stops + 1
            record = replace(before.blank(), undo_to=before.number, stops=number)
            self.past.append(before)
        public = any(entry.reaches(SPECTATOR) for entry in entries)
        made = Input(0, before.position.step, seat, number, asked, told, line, public, missed)
        record = replace(record.with_input(made, ran.trail), pending=pending)
        unaware = () if asked else self.unaware_of(entries) - {seat}
        self.commit(ran, record, [*entries, *_unused_numbers(ran, pending)], unaware)

    def type_dice(self, numbers: tuple[int, ...], notice: Msg) -> None:
        """Settle the next roll that `numbers` fit. Undo leaves this alone."""
        ran, pending = self.run(self.record, (), replace(self.record.pending, typed=numbers))
        self.commit(
            ran, replace(self.record, pending=pending), [Entry(Event.of(notice), lasting=True)]
        )

    def restart(self, position: Position, notice: Msg) -> None:
        """Replace the match's beginning, before any rule has run."""
        ran, _ = self.run(replace(self.record, position=position), (), self.record.pending)
        self.commit(ran, self.record, [Entry(Event.of(notice)), *ran.entries])

    def merge_since(self, before: Record) -> None:
        """Make one input, for undo, of all that came after `before`."""
        while self.past and self.past[-1].number > before.number:
            earlier = self.past.pop()
            trail = (*earlier.trail, *self.record.trail)
            self.record = replace(
                self.record, trail=trail, inputs=earlier.inputs, undo_to=earlier.undo_to
            )

    def unaware_of(self, entries: Collection[Entry]) -> set[str]:
        """List the seats that hear none of these entries."""
        return {seat for seat in self.state.seats if not any(e.reaches(seat) for e in entries)}

    def run(
        self, start: Record, given: Sequence[Taped], pending: PendingDice
    ) -> tuple[Run, PendingDice]:
        """Play on from a record, and give the dice still pending. Nothing is committed."""
        if self._ran and start is self.record and (ran := self._ran.after(given)):
            return ran, pending
        seed, earlier = self.record.seed, self._ran and self._ran.state
        dice_source = DiceSource(
            pending, self._throw or throw_with(generator(seed, pending.thrown))
        )
        bot_rng = partial(generator, seed)
        try:
            with speaking(self.game):
                ran = run(self.game, start.position, given, dice_source, bot_rng, earlier)
        except Diverged:
            return self._run_afresh(start, pending)
        return ran, dice_source.pending(ran.position.step)

    def _run_afresh(self, start: Record, pending: PendingDice) -> tuple[Run, PendingDice]:
        """Start a step again that the rules no longer run as stored. Dice and edits are kept."""
        tape, told = start.position.tape, start.position.told
        blank = replace(start, position=replace(start.position, tape=(), told=0, digest=0))
        pending = replace(pending, kept=(*dice_in(tape), *pending.kept))
        try:
            ran, pending = self.run(
                blank, [taped for taped in tape if isinstance(taped, Edit)], pending
            )
        except GyojiError:
            ran, pending = self.run(blank, (), pending)
        first = self.log.start_of_last(told, before=start.log_length)
        notice = Entry(Event("engine.restarted", {}), strikes_from=first)
        return ran._replace(entries=[notice, *ran.entries], trail=()), pending

    def commit(
        self, ran: Run, record: Record, entries: Iterable[Entry], unaware: Collection[str] = ()
    ) -> None:
        """Make `record`, at the run's position, the present. See `OpenPrompts` for `unaware`."""
        self.log.extend(entries)
        number = self.record.number + 1
        record = replace(record, number=number, position=ran.position, log_length=len(self.log))
        self._enter(ran, record, unaware)

    def _enter(self, ran: Run, record: Record, unaware: Collection[str] = ()) -> None:
        self._ran, self.state, self.fault = ran, ran.state, ran.fault
        self.prompts = OpenPrompts(ran.poll.waiting(), record, unaware)
        self.record = replace(record, prompt_ids=self.prompts.ids, issued=self.prompts.issued)


def dice_in(trail: Iterable[Taped]) -> list[Dice]:
    return [taped for taped in trail if isinstance(taped, Dice)]


def _unused_numbers(ran: Run, pending: PendingDice) -> list[Entry]:
    """Warn the GM if they have just seen a roll that their typed numbers did not fit."""
    if not pending.typed:
        return []
    seen = {number for entry in ran.entries if entry.reaches(GM) for number in entry.rolls}
    for dice in dice_in(ran.trail):
        if dice.number in seen:
            unfit = Msg(
                "engine.gm.unfit", faces=pending.typed, count=len(dice.faces), sides=dice.sides
            )
            return [Entry(Event.of(unfit), only=(GM,), lasting=True)]
    return []
