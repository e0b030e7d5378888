"""The twelve arts. Each is one module, which plugs into the moments on being imported."""

from gyoji.games.exorcist.arts import (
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

ARTS = (
    wall,
    stride,
    burst,
    bolts,
    curse,
    servant,
    shaping,
    guise,
    prayer,
    foresight,
    mimicry,
    gamble,
)
