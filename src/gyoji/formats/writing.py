"""Characters on their way out."""

import json
from collections.abc import Sequence

import tomli_w

from gyoji.errors import BadInput
from gyoji.formats import ccfolia
from gyoji.formats.imported import Imported
from gyoji.formats.pieces import to_pieces
from gyoji.text.typed import printable


def as_ccfolia(characters: Sequence[Imported]) -> str:
    """A line for each, to be pasted onto CCFOLIA's board."""
    pieces = map(ccfolia.write, to_pieces(characters))
    return "\n".join(json.dumps(piece, ensure_ascii=False) for piece in pieces)


def as_toml(characters: Sequence[Imported]) -> str:
    """A sheet, or a scenario if there are several. Palettes follow as comments."""
    first = characters[0]
    if other := next((each for each in characters if each.game != first.game), None):
        raise BadInput("formats.bad.other_game", found=other.game, wanted=first.game)
    sheets = [character.sheet for character in characters]
    data = first.scenario or {"game": first.game} | (
        {"fighters": sheets} if sheets[1:] else sheets[0]
    )
    blocks = [tomli_w.dumps(data)]
    for character in characters:
        if character.palette:
            lines = printable(f"[{character.sheet['name']}]\n{character.palette}").splitlines()
            blocks.append("".join(f"# {line}\n" for line in lines))
    return "\n".join(blocks)
