"""The twelve arts. Each is one module, which plugs into the moments on being imported."""

from gyoji.games.exorcist.abilities.arts import (  # noqa: F401
    bolts,
    burst,
    curse,
    foresight,
    gamble,
    guise,
    mimicry,
    prayer,
    servant,
    shaping,
    stride,
    wall,
)
