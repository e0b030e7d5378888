"""Dice in the chat: rolls, secret rolls, and charts of odds."""

import re
from random import Random
from typing import Any

from msgspec.structs import replace

from gyoji.dice import language
from gyoji.dice.cup import Cup
from gyoji.dice.parser import canonical
from gyoji.dice.rolls import Roll
from gyoji.dice.system import System
from gyoji.engine.runtime.dice_source import generator, throw_with
from gyoji.engine.state import GM, SPECTATOR
from gyoji.engine.storage.records import Entry, Event
from gyoji.errors import BadInput, Refused
from gyoji.table.chat.speakers import as_heard, as_its_seat, seeing, whispered
from gyoji.table.chat.transcript import MOST_DICE_DRAWN, Talk, event_of
from gyoji.table.protocol import Bar, Line, Say
from gyoji.table.rooms.setup import new_token
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.text.message import Msg
from gyoji.text.typed import fold

VARIABLE = re.compile(r"[{｛][^{}｛｝\n]+[}｝]")

_SECRET_MARK = re.compile(r"[\s\ufeff\u200b]*(?:(?:X|REP|REPEAT)\d+\s*)?S\s*").match
_PLAINLY_DICE = re.compile(r"[-+(]*\d[-+*/()\d\s]*D(?![A-Z])|CHOICE\d*[\[(]").match
_WORD_OR_SIGN = re.compile(r"[A-Z]+|\d+|\S")
_LONGEST_START = 40


class _RoomCup(Cup):
    """Dice from the room's generator, so that a test's seed repeats the chat's rolls too."""

    def __init__(self, rng: Random) -> None:
        super().__init__()
        self._throw = throw_with(rng)

    def _draw(self, count: int, sides: int) -> list[int]:
        return list(self._throw(count, sides))


def cup_for(seat: str, state: RoomState) -> Cup:
    return _RoomCup(generator(state.match.timeline.record.seed, state.transcript.rolls[seat]))


def read(text: str, system: System) -> language.Line | None:
    """Read a line as a dice command. One that starts as a secret roll is never left as talk."""
    line = language.parse(text, system)
    if line is None and starts_secretly(text, system):
        raise BadInput("table.chat.secret_unread")
    return line


def speak(
    talk: Talk, line: language.Line | None, state: RoomState, draft: Draft, *, secretly: bool
) -> None:
    """Say a line, and roll its command if it has one."""
    if line is not None:
        talk = _rolled(talk, line, state)
    if secretly:
        _keep_secret(talk, state, draft)
    else:
        publish(talk, state, draft)


def publish(talk: Talk, state: RoomState, draft: Draft) -> None:
    """Add a line to the log, and tell its seat if others do not get the speaker's name."""
    _, *renamed = heard = as_heard(talk, state.match)
    draft.said.talk += heard
    for copy in renamed:
        draft.notes.append(Line("note", Msg("table.chat.unseen", who=talk.name, seat=copy.name)))


def _rolled(talk: Talk, line: language.Line, state: RoomState) -> Talk:
    cup = cup_for(talk.seat, state)
    line.command.roll(cup, "ja")
    faces = [face for _, thrown in cup.throws for face in thrown]
    ja, en = line.roll(faces, "ja"), line.roll(faces, "en")
    drawn = cup.throws if len(faces) <= MOST_DICE_DRAWN else []
    rolls = [Roll(thrown, sides) for sides, thrown in drawn]
    result = event_of(Msg("table.chat.rolled", ja=ja.text, en=en.text, rolls=rolls))
    return replace(talk, result=result, tone=ja.verdict.name.lower() if ja.verdict else "")


def _keep_secret(talk: Talk, state: RoomState, draft: Draft) -> None:
    """Show a roll to its roller alone, and tell its hearers only that it was made."""
    nameless = talk.seat == GM or seeing(talk, state.match)
    roller = as_its_seat(talk, state.match) if nameless else talk
    secret = replace(talk, only=(talk.seat,), to=(), secret=new_token())
    shared_seat = talk.seat == SPECTATOR
    hint = event_of(Msg("table.chat.secret", who=roller.name))
    draft.said.talk.append(secret)
    draft.said.notices.append(Entry(hint, talk.only, but=() if shared_seat else (talk.seat,)))
    if shared_seat:
        draft.notes.append(secret.line(revealable=True))


def reveal(secret: str, seat: str, state: RoomState, draft: Draft) -> None:
    """Show a secret roll to those who would have heard it, had it been open."""
    roll = state.transcript.secrets.get(secret)
    if roll is None or roll.talk.seat != seat:
        raise Refused("table.refused.secret")
    hearers = roll.hint.only
    shown = replace(whispered(roll.talk, hearers, state.match), secret="", reveals=secret)
    publish(shown, state, draft)
    told = event_of(Msg("table.revealed", who=draft.said.talk[-1].name))
    draft.said.notices.append(Entry(told, hearers))


def starts_secretly(text: str, system: System) -> bool:
    """Whether a line starts as a secret roll, whatever follows. Such a line is never talk."""
    typed = canonical(VARIABLE.sub("1", text))
    if not (mark := _SECRET_MARK(typed)):
        return False
    rest = typed[mark.end() :]
    starts = (rest[: token.end()] for token in _WORD_OR_SIGN.finditer(rest[:_LONGEST_START]))
    return bool(
        _PLAINLY_DICE(rest)
        or fold(rest).startswith(tuple(system.tables))
        or (not mark[0][-1].isspace() and any(_is_secret(f"S{s}", system) for s in starts))
    )


def _is_secret(command: str, system: System) -> bool:
    try:
        line = language.parse(command, system)
    except BadInput:
        return True
    return line is not None and line.secret


class Charted(Say, frozen=True, kw_only=True):
    """An `/odds` line with its answer. Only the server makes one."""

    summary: Event
    chart: tuple[Bar, ...]


def chart(command: str, system: System, request: dict[str, Any]) -> Charted:
    """Work out the odds of a dice command, and add them to the request that asked."""
    odds = language.odds(command, system)
    if odds is None:
        raise BadInput("table.chat.odds_of_what")
    bars = tuple(Bar(bar.label, bar.chance, bool(bar.success)) for bar in odds.bars(20))
    summary = Msg("table.chat.odds", command=odds.command, figures=odds.summary())
    return Charted(**request, summary=event_of(summary), chart=bars)
