"""The values that an expression can read. Each is public, so that no condition tells a secret."""

from gyoji.games.shinobigami.abilities.values import events, ninjas, ninpo, table

__all__ = ["events", "ninjas", "ninpo", "table"]
