"""The arts that no definition can say. Each plugs into the moments on being imported."""

from gyoji.games.exorcist.abilities.arts import (  # noqa: F401
    foresight,
    gamble,
    guise,
    mimicry,
    servant,
    shaping,
    wall,
)
