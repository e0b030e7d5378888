"""What a fighter can do next on their turn."""

from msgspec import Struct

from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.state import ExorcistState, Unit


class Choice(Struct, frozen=True):
    """One entry of the turn's menu."""

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        raise NotImplementedError

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> bool | None:
        """Carry it out. One that has odds returns whether it came off."""
        raise NotImplementedError

    def has_odds(self, state: ExorcistState, unit: Unit) -> bool:
        return False


class RolledChoice(Choice, frozen=True):
    """A choice whose button shows its odds."""

    def has_odds(self, state: ExorcistState, unit: Unit) -> bool:
        return True
