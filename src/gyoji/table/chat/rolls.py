"""Dice in the chat: rolls, secret rolls, the GM's own tables, and charts of odds."""

from typing import Any

from msgspec.structs import replace

from gyoji.dice import language
from gyoji.dice.system import system_of_game
from gyoji.dice.tables import read_table
from gyoji.engine.storage.records import Entry, Event
from gyoji.errors import BadInput
from gyoji.table.chat.transcript import Talk, event_of, notice
from gyoji.table.protocol import Bar, Say
from gyoji.table.rooms.setup import new_token
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.text.message import Msg
from gyoji.text.typed import fold

MOST_TABLES = 100


def speak(talk: Talk, state: RoomState, draft: Draft) -> None:
    """Say the line, and roll it if it is a command or a table's name."""
    line = _table_line(talk.text, state) or language.parse(
        talk.text, system_of_game(state.match.game.id)
    )
    if line is None:
        draft.said.talk.append(talk)
        return
    rolled = line.roll()
    both = Msg("table.chat.rolled", ja=rolled.text, en=line.roll(rolled.faces, "en").text)
    tone = rolled.verdict.name.lower() if rolled.verdict else ""
    talk = replace(talk, result=event_of(both), tone=tone)
    if rolled.secret:
        hint = event_of(Msg("table.chat.secret", who=talk.name))
        draft.said.notices.append(Entry(hint, talk.only, but=(talk.seat,)))
        talk = replace(talk, only=(talk.seat,), to=(), secret=new_token())
    draft.said.talk.append(talk)


def _table_line(text: str, state: RoomState) -> language.Line | None:
    name, tables = fold(text), state.setup.tables
    secret = name not in tables and name.startswith("s")
    table = tables.get(name[1:] if secret else name)
    return language.Line(read_table(table), secret) if table else None


def define_table(text: str, state: RoomState, draft: Draft) -> None:
    name = read_table(text).text
    tables = state.setup.tables | {fold(name): text}
    if len(tables) > MOST_TABLES:
        raise BadInput("table.chat.tables_limit", most=MOST_TABLES)
    draft.setup = replace(state.setup, tables=tables)
    draft.said.notices.append(notice("table.chat.table_added", name=name))


def list_tables(state: RoomState) -> Msg:
    names = [read_table(text).text for text in state.setup.tables.values()]
    return Msg("table.chat.tables", count=len(names), names=names)


class Charted(Say, frozen=True, kw_only=True):
    """An `/odds` line with its answer. Only the server makes one."""

    summary: Event
    chart: tuple[Bar, ...]


def chart(command: str, game: str, request: dict[str, Any]) -> Charted:
    odds = language.odds(command, system_of_game(game))
    if odds is None:
        raise BadInput("table.chat.odds_of_what")
    bars = tuple(Bar(bar.label, bar.chance, bool(bar.success)) for bar in odds.bars(20))
    summary = Msg("table.chat.odds", command=odds.command, figures=odds.summary())
    return Charted(**request, summary=event_of(summary), chart=bars)
