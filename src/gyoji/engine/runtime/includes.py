"""Files of definitions that a group shares: `game`, and some of a scenario's lists."""

from typing import Any

from gyoji.engine.game import Game
from gyoji.engine.reading import Misfit, conform_to, type_of
from gyoji.engine.tables import look_up
from gyoji.text.message import Msg
from gyoji.text.typed import fold

INCLUDE = "include"  # the key by which a scenario file names them
MOST_INCLUDED = 20


def lists_in(game: Game[Any], data: dict[str, Any]) -> dict[str, Any]:
    """Check a file of definitions, and give its lists under the scenario's own keys."""
    fields = [(field.encode_name, field) for field in type_of(game.scenario).fields]
    lists = {}
    for key, value in data.items():
        if fold(key) != "game":
            if fold(key) in ("fighters", INCLUDE) or not _holds_only_definitions(value):
                raise Misfit(key, Msg("engine.file.only_definitions"))
            field = look_up(key, fields, "engine.file.key")
            conform_to(value, field.type, key)
            lists[field.encode_name] = value
    return lists


def _holds_only_definitions(value: Any) -> bool:
    if isinstance(value, dict):
        return all(map(_holds_only_definitions, value.values()))
    return isinstance(value, list) and all(map(_name_of, value))


def _name_of(entry: Any) -> str:
    """Give what tells a definition from the others: a card's number, or else its name."""
    fields = {fold(key): value for key, value in entry.items()} if isinstance(entry, dict) else {}
    return fold(str(fields.get("number", fields.get("name", ""))))


def merged(own: Any, shared: Any) -> Any:
    """Add shared lists to a scenario's. Where both define a name, the scenario's own is kept."""
    if isinstance(own, dict) and isinstance(shared, dict):
        spelt = {fold(key): key for key in own}
        theirs = {spelt.get(fold(key), key): value for key, value in shared.items()}
        return own | {key: merged(own[key], v) if key in own else v for key, v in theirs.items()}
    if isinstance(own, list) and isinstance(shared, list):
        defined = set(map(_name_of, own))
        return [*own, *(entry for entry in shared if _name_of(entry) not in defined)]
    return own
