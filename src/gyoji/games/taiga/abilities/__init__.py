"""The game's words for the ability language. Importing this package registers them all."""

from gyoji.games.taiga.abilities import cunning, magic, prowess, travel, values, verbs

__all__ = ["cunning", "magic", "prowess", "travel", "values", "verbs"]
