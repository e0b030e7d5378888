"""The state between steps, as compressed JSON: a room keeps thirty, and stores one an input."""

import zlib
from typing import Any

from msgspec import json

from gyoji.engine.state import State


def packed(encoded_state: bytes) -> bytes:
    return zlib.compress(encoded_state, 1)


def checkpoint_of(state: State[Any]) -> bytes:
    return packed(json.encode(state))


def with_reserved_ids(checkpoint: bytes, ids: dict[str, str]) -> bytes:
    """Replace a checkpoint's `State.reserved_ids`."""
    return packed(json.encode(json.decode(zlib.decompress(checkpoint)) | {"reserved_ids": ids}))


def state_at[S: State[Any]](checkpoint: bytes, kind: type[S], earlier: S | None = None) -> S:
    return decoded_state(zlib.decompress(checkpoint), kind, earlier)


def decoded_state[S: State[Any]](encoded: bytes, kind: type[S], earlier: S | None) -> S:
    """Sheets that `earlier` has already are taken from it, with all that is cached on them."""
    state: S = json.decode(encoded, type=kind)
    for fighter, before in zip(state.fighters, earlier.fighters if earlier else (), strict=False):
        if fighter.sheet == before.sheet:
            fighter.sheet = before.sheet
    return state
