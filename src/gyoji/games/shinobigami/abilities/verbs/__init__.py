"""What each verb of a ninpo does to its recipient, and what a bot reckons that to be worth."""

from gyoji.games.shinobigami.abilities.verbs import bonds, fights, harm, rolls

__all__ = ["bonds", "fights", "harm", "rolls"]
