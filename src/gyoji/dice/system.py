"""A dice system: the commands and habits that one game adds to the common ones."""

from collections.abc import Mapping
from copy import copy
from functools import cache, lru_cache
from types import MappingProxyType
from typing import Self

from msgspec import Struct

from gyoji.dice.cup import Cup
from gyoji.dice.expression import Style
from gyoji.dice.odds.report import Odds
from gyoji.dice.parser import NoMatch
from gyoji.dice.result import Result, Verdict, word
from gyoji.errors import BadInput
from gyoji.text.catalogue import CORE
from gyoji.text.message import Lang, Msg
from gyoji.text.typed import fold, nearest

_COMMON_PREFIXES = (r"[+\-(]*D?[\d(]", r"C[+\-(]*\d", "choice", r"(repeat|rep|x)\d")


class Command(Struct):
    """A parsed command, which can be rolled any number of times."""

    text: str

    def roll(self, cup: Cup, lang: Lang) -> Result:
        raise NotImplementedError

    def odds(self) -> Odds:
        raise BadInput("dice.odds.not_numeric", command=self.text)


class System:
    """BCDice's `DiceBot`. A game subclasses it, under the entry point `gyoji.dice_systems`."""

    id = "DiceBot"
    name = "DiceBot"
    sort_key = "*たいすほつと"
    prefixes: tuple[str, ...] = ()  # how its own commands start, as JavaScript regexes
    style = Style()
    # The verdicts that the bare sum of two six-sided dice forces on a `>=` check.
    naturals: Mapping[int, Verdict] = MappingProxyType({})
    # What a room adds: the speaker's numbers by key, and the GM's tables by folded name.
    numbers: Mapping[str, int] = MappingProxyType({})
    tables: Mapping[str, Command] = MappingProxyType({})

    def in_room(self, numbers: Mapping[str, int], tables: Mapping[str, Command]) -> Self:
        """Make a copy that knows a speaker's numbers and the GM's tables."""
        system = copy(self)
        system.numbers, system.tables = numbers, tables
        return system

    def parse(self, text: str) -> Command:
        """Read one of the game's own commands, from canonical text."""
        raise NoMatch

    def announce(self, verdict: Verdict, lang: Lang) -> str:
        return word("success" if verdict is Verdict.SUCCESS else "failure", lang)

    def help(self, lang: Lang) -> str:
        """List the commands, one to a line: an example, two spaces, and what it does."""
        return CORE.say(Msg("dice.help"), lang)

    @property
    def command_pattern(self) -> str:
        """A regex that matches, ignoring case, the start of every half-width command."""
        return f"^S?({'|'.join(_COMMON_PREFIXES + self.prefixes)})"


DICE_BOT = System()


@cache
def _installed() -> dict[str, System]:
    """Load each game's system, by the game's id."""
    from importlib.metadata import entry_points

    return {entry.name: entry.load() for entry in entry_points(group="gyoji.dice_systems")}


def systems() -> list[System]:
    return sorted([DICE_BOT, *_installed().values()], key=lambda system: system.sort_key)


def system_of_game(game: str) -> System:
    """Find a game's system, or the common commands alone if it has none."""
    return _installed().get(game, DICE_BOT)


@lru_cache(maxsize=64)
def find_system(name: str) -> System:
    """Find a system by BCDice's id, the Japanese name or the game's id, in any letter case."""
    if name == DICE_BOT.id:
        return DICE_BOT
    known = {key: system for system in systems() for key in (system.id, system.name)}
    for key, system in (known | _installed()).items():
        if fold(key) == fold(name):
            return system
    ids = [system.id for system in systems()]
    raise BadInput("dice.unknown_system", name=name, nearest=nearest(name, ids), known=ids)
