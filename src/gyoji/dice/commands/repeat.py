"""`x3 2D6`: one command rolled several times."""

from gyoji.dice import limits
from gyoji.dice.cup import Cup
from gyoji.dice.odds.report import Odds
from gyoji.dice.result import Result
from gyoji.dice.system import Command
from gyoji.errors import BadInput
from gyoji.text.message import Lang


class Repeat(Command):
    command: Command
    times: int
    numbered: bool = True

    def __post_init__(self) -> None:
        if not 1 <= self.times <= limits.REPEATS:
            raise BadInput("dice.limit.repeats", most=limits.REPEATS)

    def roll(self, cup: Cup, lang: Lang) -> Result:
        texts = [self.command.roll(cup, lang).text for _ in range(self.times)]
        if not self.numbered:
            return Result("\n".join(texts))
        return Result("\n\n".join([f"#{n}\n{text}" for n, text in enumerate(texts, 1)]))

    def odds(self) -> Odds:
        """Give the odds of any one of the rolls."""
        return self.command.odds()
