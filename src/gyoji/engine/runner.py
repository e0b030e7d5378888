"""Runs steps from a position until one of them has to wait."""

import zlib
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from msgspec import Raw, json
from msgspec.structs import replace

from gyoji.engine.chance import Thrower
from gyoji.engine.faults import report
from gyoji.engine.game import Game
from gyoji.engine.questions import One
from gyoji.engine.records import Entry, Event, Gathering, Position, Taped
from gyoji.engine.referee import EndAction
from gyoji.engine.state import GM, Actor, State
from gyoji.engine.tape import Diverged, Open, Pause, TapeReferee
from gyoji.errors import GyojiError
from gyoji.text.message import Msg

# Bots that cannot finish a fight must not hold the server.
MOST_STEPS = 5000


class Run(NamedTuple):
    position: Position
    state: State[Any]
    waiting: list[Open]
    entries: list[Entry]  # not in the log yet
    trail: tuple[Taped, ...]
    fault: Exception | None = None


def run(
    game: Game[Any],
    start: Position,
    inputs: Sequence[Taped],
    thrower: Thrower,
    bot_rng: Callable[..., Random],
) -> Run:
    """Raises `GyojiError` if a rule refuses the inputs. Any other fault halts the match."""
    state = game.decode(start.checkpoint)
    ref = TapeReferee(game, state, (*start.tape, *inputs), thrower, bot_rng)
    here, tape_mark, event_mark = start, 0, 0
    try:
        while (waiting := _step(game, ref, state, here)) is None:
            if here is start:
                _verify(start, ref.entries)
            if here.step - start.step >= MOST_STEPS:
                raise RuntimeError(f"no pause in {MOST_STEPS} steps")
            here = Position(Raw(json.encode(state)), here.step + 1)
            tape_mark, event_mark = ref.cursor, len(ref.entries)
        if here is start:
            _verify(start, ref.entries)
    except Exception as fault:
        if isinstance(fault, GyojiError) and inputs and ref.cursor > len(start.tape):
            raise
        report(f"A step of {game.id}", fault)
        halt = Position(here.checkpoint, here.step, halted=True)
        told = [*ref.entries[start.told : event_mark], Entry(Event("engine.fault", {}))]
        trail = tuple(ref.tape[len(start.tape) : tape_mark])
        return run(game, halt, (), thrower, bot_rng)._replace(
            entries=told, trail=trail, fault=fault
        )
    told, tape = ref.entries[event_mark:], tuple(ref.tape[tape_mark:])
    position = replace(here, tape=tape, told=len(told), digest=_digest(told))
    trail = tuple(ref.tape[len(start.tape) :])
    return Run(position, state, waiting, ref.entries[start.told :], trail)


def _step(game: Game[Any], ref: TapeReferee, state: State[Any], at: Position) -> list[Open] | None:
    """Who is waited for, or None if the step ran to its end."""
    ref.begin(at.step)
    try:
        if at.halted:
            ref.ask(Actor(id=GM, seat=_seat_in_charge(state)), _resume)
        elif at.gathering:
            ref.ask(Actor(id=GM), partial(_begin, at.gathering))
        elif state.over:
            ref.rest()
        else:
            game.step(ref, state)
    except Pause as pause:
        return pause.waiting
    except EndAction:
        pass
    return None


def _seat_in_charge(state: State[Any]) -> str:
    """The GM's, unless a bot has it and somebody is playing alone."""
    return next((actor.seat for actor in (state.gm, *state.fighters) if not actor.bot), GM)


def _resume() -> One[bool]:
    title = Msg("engine.halted")
    return One("resume", [True], lambda _: Msg("engine.resume"), title=title, secret=True)


def _begin(gathering: Gathering) -> One[bool]:
    sheets = enumerate(gathering.scenario["fighters"])
    late = [s["player"] for at, s in sheets if s.get("own_sheet") and at not in gathering.brought]
    title = Msg("engine.gathering.waiting", who=late) if late else Msg("engine.gathering.ready")
    label = Msg("engine.gathering.begin")
    return One("begin", [True], lambda _: label, title=title, secret=True)


def _verify(start: Position, entries: list[Entry]) -> None:
    if _digest(entries[: start.told]) != start.digest:
        raise Diverged


def _digest(entries: list[Entry]) -> int:
    return zlib.crc32(json.encode(entries)) if entries else 0
