"""The skills, each a short unit at a named moment. Importing this package registers them all."""

from gyoji.games.taiga.abilities import cunning, guarding, magic, martial, social, travel

__all__ = ["cunning", "guarding", "magic", "martial", "social", "travel"]
