"""The GM's own dice tables in a room. They are stored as text, by folded name."""

from functools import lru_cache

from msgspec.structs import replace

from gyoji.dice.tables import Table, read_table
from gyoji.engine.dice_tables import MOST_TABLES
from gyoji.errors import BadInput
from gyoji.table.chat.transcript import notice
from gyoji.table.rooms.setup import Setup
from gyoji.table.rooms.state import Draft, RoomState
from gyoji.text.message import Msg
from gyoji.text.typed import fold

_read = lru_cache(1024)(read_table)


def tables_of(setup: Setup) -> dict[str, Table]:
    return {name: _read(text) for name, text in setup.tables.items()}


def table_names(setup: Setup) -> list[str]:
    return [table.text for table in tables_of(setup).values()]


def define_table(text: str, state: RoomState, draft: Draft) -> None:
    name = read_table(text).text
    tables = state.setup.tables | {fold(name): text}
    if len(tables) > MOST_TABLES:
        raise BadInput("table.chat.tables_limit", most=MOST_TABLES)
    draft.setup = replace(state.setup, tables=tables)
    draft.said.notices.append(notice("table.chat.table_added", name=name))


def list_tables(state: RoomState) -> Msg:
    return Msg("table.chat.tables", count=len(state.setup.tables), names=table_names(state.setup))
