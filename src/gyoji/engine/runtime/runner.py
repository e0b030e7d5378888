"""Runs steps from a position until one of them has to wait."""

import zlib
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from gyoji.engine.game import Game
from gyoji.engine.questions import One
from gyoji.engine.referee import EndAction
from gyoji.engine.runtime.dice_source import DiceSource
from gyoji.engine.runtime.faults import report
from gyoji.engine.runtime.polls import Diverged, Poll
from gyoji.engine.runtime.tape import Pause, TapeReferee
from gyoji.engine.state import GM, Actor, State
from gyoji.engine.storage.checkpoints import packed, state_at
from gyoji.engine.storage.records import Entry, Event, Position, SheetIntake, Taped
from gyoji.engine.story.flow import step
from gyoji.errors import GyojiError
from gyoji.text.message import Msg

# Bots that cannot finish a fight must not hold the server.
MOST_STEPS = 5000


class Run(NamedTuple):
    position: Position
    state: State[Any]
    poll: Poll
    entries: Sequence[Entry]  # not in the log yet
    trail: tuple[Taped, ...]
    fault: Exception | None = None

    def after(self, inputs: Sequence[Taped]) -> Run | None:
        """Say where the inputs lead, if that is plain without running a rule."""
        if not self.poll.absorb(inputs):
            return None
        position = replace(self.position, tape=(*self.position.tape, *inputs))
        return Run(position, self.state, self.poll, (), tuple(inputs))


def run(
    game: Game[Any],
    start: Position,
    inputs: Sequence[Taped],
    dice_source: DiceSource,
    bot_rng: Callable[..., Random],
    earlier: State[Any] | None = None,
) -> Run:
    """Run the open step with the inputs, and then further steps until one has to wait.

    Raises `GyojiError` if a rule refuses the inputs, and `Diverged` if there are none and the step
    no longer runs as it did. Any other fault halts the match.
    """
    state = state_at(start.checkpoint, game.state, earlier)
    ref = TapeReferee(game, state, (*start.tape, *inputs), dice_source, bot_rng)
    here, tape_mark, event_mark = start, 0, 0
    encoded = b""  # the last new checkpoint: the only one that is worth packing
    try:
        while (poll := run_step(game, ref, state, here)) is None:
            if here is start:
                _verify(start, ref)
            if here.step - start.step >= MOST_STEPS:
                raise RuntimeError(f"no pause in {MOST_STEPS} steps")
            here, encoded = Position(b"", here.step + 1), json.encode(state)
            tape_mark, event_mark = ref.cursor, len(ref.entries)
        if here is start:
            _verify(start, ref)
        poll.waiting()  # a prompt that cannot be drawn is a fault too
    except Exception as fault:
        if isinstance(fault, GyojiError) and inputs and ref.cursor > len(start.tape):
            raise
        if here is start and not inputs and (start.tape or start.told):
            raise Diverged from fault
        report(f"A step of {game.id}", fault)
        halt = Position(here.checkpoint or packed(encoded), here.step, halted=True)
        told = [*ref.entries[start.told : event_mark], Entry(Event("engine.fault", {}))]
        trail = tuple(ref.tape[len(start.tape) : tape_mark])
        return run(game, halt, (), dice_source, bot_rng)._replace(
            entries=told, trail=trail, fault=fault
        )
    told, tape = ref.entries[event_mark:], tuple(ref.tape[tape_mark:])
    checkpoint = here.checkpoint or packed(encoded)
    position = replace(here, checkpoint=checkpoint, tape=tape, told=len(told), digest=_digest(told))
    trail = tuple(ref.tape[len(start.tape) :])
    return Run(position, state, poll, ref.entries[start.told :], trail)


def run_step(game: Game[Any], ref: TapeReferee, state: State[Any], at: Position) -> Poll | None:
    """Run one step. Gives what it waits for, or None if it ran to its end."""
    ref.begin(at.step)
    try:
        if at.halted:
            ref.ask(Actor(id=GM, seat=_seat_in_charge(state)), _resume)
        elif at.intake:
            ref.ask(Actor(id=GM), partial(_begin, at.intake))
        elif state.over:
            ref.rest()
        else:
            step(game, ref, state)
    except Pause as pause:
        return pause.poll
    except EndAction:
        pass
    return None


def _seat_in_charge(state: State[Any]) -> str:
    """Name the GM's seat or, if a bot has that, the first person's."""
    return next((actor.seat for actor in (state.gm, *state.fighters) if not actor.bot), GM)


def _resume() -> One[bool]:
    title = Msg("engine.halted")
    return One("resume", [True], lambda _: Msg("engine.resume"), title=title, secret=True)


def _begin(intake: SheetIntake) -> One[bool]:
    sheets = enumerate(intake.scenario["fighters"])
    late = [s["player"] for at, s in sheets if s.get("own_sheet") and at not in intake.brought]
    title = Msg("engine.gathering.waiting", who=late) if late else Msg("engine.gathering.ready")
    label = Msg("engine.gathering.begin")
    return One("begin", [True], lambda _: label, title=title, secret=True)


def _verify(start: Position, ref: TapeReferee) -> None:
    """Raise unless the step has read all of its tape, and told what it told before."""
    if ref.cursor < len(start.tape) or _digest(ref.entries[: start.told]) != start.digest:
        raise Diverged


def _digest(entries: list[Entry]) -> int:
    return zlib.crc32(json.encode(entries)) if entries else 0
