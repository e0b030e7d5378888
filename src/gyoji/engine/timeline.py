"""A match's course: where it stands, how it got there, and the way back."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from gyoji.engine.chance import Throw, Thrower, generator, throw_with
from gyoji.engine.game import find_game
from gyoji.engine.log import Log
from gyoji.engine.past import Past
from gyoji.engine.prompts import Prompt
from gyoji.engine.records import Dice, DiceCup, Entry, Event, Position, Record, Taped
from gyoji.engine.runner import Run, run
from gyoji.engine.scenarios import speaking
from gyoji.engine.tape import Open
from gyoji.errors import Refused
from gyoji.text.message import Msg, plain

_encode = json.Encoder(enc_hook=plain).encode


class Asking(NamedTuple):
    open: Open
    prompt: Prompt


class Timeline:
    def __init__(self, records: Sequence[Record], log: Log, throw: Throw | None = None) -> None:
        """`records` are the way back, oldest first, and then the present."""
        *past, self.record = records
        self.past = Past(past)
        self.log = log
        self.game = find_game(self.record.game)
        self._throw = throw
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
        while self.past and self.past.last().number > before.number:
            trail = (*self.past.pop().trail, *self.record.trail)
            self.record = replace(self.record, trail=trail, undo_to=before.number)

    def undo(self, notice: Msg, *, keep_dice: bool) -> None:
        if not self.past:
            raise Refused("engine.refused.undo")
        target = self.past.last()
        kept = (*_dice(self.record.trail), *self.record.cup.kept) if keep_dice else ()
        ran, cup = self._run(target, (), replace(self.record.cup, kept=kept))
        self.past.pop()
        ran = ran._replace(trail=target.trail)
        self._commit(ran, cup, target.undo_to, _notices(notice, target), fresh_ids=True)

    def amendable(self) -> Iterator[Dice]:
        """The dice that undo can reach."""
        for trail in [*self.past.trails(), self.record.trail][1:]:
            yield from _dice(trail)

    def amend(self, old: Dice, faces: tuple[int, ...], notice: Msg) -> None:
        """Go back to a roll and carry on from other faces. Later dice are kept, answers not."""
        records = [*self.past, self.record]
        at = next(place for place, record in enumerate(records) if old in record.trail)
        base, trail = records[at - 1], records[at].trail
        inputs = (*trail[: trail.index(old)], replace(old, faces=faces))
        later = [d for record in records[at:] for d in _dice(record.trail) if d.number > old.number]
        ran, cup = self._run(base, inputs, replace(self.record.cup, kept=tuple(later)))
        self.past = Past(records[:at])
        self._commit(ran, cup, base.number, _notices(notice, base), fresh_ids=True)

    def _run(self, start: Record, inputs: Sequence[Taped], cup: DiceCup) -> tuple[Run, DiceCup]:
        seed = self.record.seed
        thrower = Thrower(cup, self._throw or throw_with(generator(seed, cup.thrown)))
        with speaking(self.game):
            ran = run(self.game, start.position, inputs, thrower, partial(generator, seed))
        return ran, thrower.cup(ran.position.step)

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
        """A prompt keeps its id for as long as it asks the same thing of the same seat."""
        self.state, self.fault = ran.state, ran.fault
        self.asking: dict[str, Asking] = {}
        ids, issued = {}, dict(record.issued)
        for waiting in ran.waiting:
            seat, prompt = waiting.actor.seat, waiting.prompt
            what = f"{ran.position.step}/{waiting.ordinal}/{seat}/{zlib.crc32(_encode(prompt))}"
            if what not in record.prompt_ids:
                issued[seat] = issued.get(seat, 0) + 1
            ids[what] = record.prompt_ids.get(what) or f"{seat}-{issued[seat]}"
            self.asking[ids[what]] = Asking(waiting, replace(prompt, id=ids[what]))
        self.record = replace(record, prompt_ids=ids, issued=issued)


def _dice(trail: Iterable[Taped]) -> list[Dice]:
    return [taped for taped in trail if isinstance(taped, Dice)]


def _notices(notice: Msg | None, back_to: Record | None = None) -> list[Entry]:
    if notice is None:
        return []
    strikes_from = back_to.log_length if back_to else None
    return [Entry(Event(notice.key, notice.values), strikes_from=strikes_from)]
