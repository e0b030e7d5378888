"""The cards with which a scenario's characters start."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from gyoji.engine.game import Game
from gyoji.engine.numbers import CardNumber
from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.engine.state import Fighter
from gyoji.engine.widgets import FighterCard, Roster
from gyoji.errors import GyojiError
from gyoji.formats.imported import Value
from gyoji.text.message import LANGS, Lang
from gyoji.text.typed import fold


class Opening:
    """How a scenario starts. It is set up once, and drawn once for each seat."""

    def __init__(self, game: Game[Any], scenario: dict[str, Any]) -> None:
        self.game, self.scenario = game, scenario
        self._cards = cache(self._draw)
        self._state: Any = None
        with suppress(GyojiError):  # some games cannot start with one fighter and no map
            self._state = game.setup(to_scenario(scenario))

    @classmethod
    def alone(cls, game: Game[Any], sheet: dict[str, Any]) -> Opening:
        return cls(game, {"game": game.id, "fighters": [sheet]})

    def fighter(self, name: str) -> Fighter[Any] | None:
        fighters = self._state.fighters if self._state else ()
        return next((each for each in fighters if each.sheet.name == name), None)

    def gauges(self, name: str) -> Iterator[Value]:
        """Yield the gauges on a card, with each pip as one of its own."""
        if not (fighter := self.fighter(name)):
            return
        cards = self._cards(fighter.seat)
        for gauge in (gauge for card in cards if card.id == fighter.id for gauge in card.gauges):
            for pip, lit in gauge.pips:
                yield Value(self._word(pip), str(int(lit)), "1")
            if not gauge.pips:
                most = gauge.most or gauge.value
                yield Value(self._word(gauge.label), str(gauge.value), str(most))

    def numbers(self, name: str) -> dict[str, CardNumber]:
        """List the numbers on a card, by each of their folded names."""
        fighter = self.fighter(name)
        numbers = self.game.numbers(self._state, fighter) if fighter else ()
        return {fold(self._word(each.label, lang)): each for each in numbers for lang in LANGS}

    def _word(self, text: object, lang: Lang = "ja") -> str:
        return "".join(self.game.catalogue.say(text, lang).split())

    def _draw(self, seat: str) -> list[FighterCard]:
        widgets = self.game.view(self.game.known(self._state, seat), seat)
        return [card for each in widgets if isinstance(each, Roster) for card in each.cards]
