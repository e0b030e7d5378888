"""CCFOLIA's clipboard characters."""

import re
from typing import Any

from gyoji.errors import BadInput
from gyoji.formats import palette
from gyoji.formats.imported import WHOLE_SHEET, Piece, Value, noted, word_for
from gyoji.formats.leaves import Leaves
from gyoji.text.message import Msg
from gyoji.text.typed import fold, narrow

_PLACE_ON_THE_BOARD = r"(x|y|z|angle|width|height|active|owner|roomId|speaking|initiative)$"


def read(envelope: dict[str, Any]) -> Piece:
    if fold(str(envelope["kind"])) != "character" or not isinstance(envelope.get("data"), dict):
        raise BadInput("formats.bad.clipboard")
    data = Leaves(envelope["data"])
    piece = Piece(data.take("name"), palette=data.take("commands"), memo=data.take("memo"))
    for row in (*data.rows("status"), *data.rows("params")):
        label, text, most = (data.take(f"{row}.{key}") for key in ("label", "value", "max"))
        if row.startswith("status") and most in ("", "0"):
            most = text
        piece.values.append(Value(label, text or most, most))
    colour = data.take("color")
    if re.fullmatch("#[0-9a-fA-F]{6}", colour):
        piece.colour = colour
    elif colour:
        piece.unused.append(noted(word_for("color"), colour))
    if data.take("iconUrl"):
        piece.unused.append(Msg("formats.unused.portrait"))
    if (initiative := data.take("initiative")) not in ("", "0"):
        piece.unused.append(noted(word_for("initiative"), initiative))
    if any(value.label == WHOLE_SHEET for value in piece.values):
        data.drop("secret$")  # Gyoji set it, and an NPC's sheet is closed here anyway
    data.drop(_PLACE_ON_THE_BOARD)
    piece.unused += data.left_over()
    return piece


def write(piece: Piece) -> dict[str, Any]:
    """Write a piece. Definitions become parameters, or statuses if they have a maximum."""
    parsed = palette.parse(piece.palette)
    values = {value.label: value for value in reversed(piece.values)}
    defined = parsed.definitions
    values |= {
        name: Value(name, text, defined.get(f"{name}^", ""))
        for name, text in defined.items()
        if name not in values and not name.endswith("^")
    }
    ordered = [values[name] for name in dict.fromkeys([*(v.label for v in piece.values), *values])]
    counted = [value for value in ordered if _is_count(value.text) and _is_count(value.most)]
    labels = {value.label for value in counted}
    lines = (f"◆{entry.text}" if entry.heading else entry.text for entry in parsed.entries)
    data = {
        "name": piece.name,
        "memo": piece.memo,
        "status": [
            {"label": v.label, "value": int(narrow(v.text)), "max": int(narrow(v.most))}
            for v in counted
        ],
        "params": [{"label": v.label, "value": v.text} for v in ordered if v.label not in labels],
        "commands": "\n".join(lines).replace("｛", "{").replace("｝", "}"),
    }
    chosen = {"color": piece.colour, "secret": piece.private}
    return {"kind": "character", "data": data | {key: on for key, on in chosen.items() if on}}


def _is_count(text: str) -> bool:
    return bool(re.fullmatch("-?[0-9]{1,9}", narrow(text)))
