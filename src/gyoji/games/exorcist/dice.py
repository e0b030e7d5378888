"""BCDice's `TacticalExorcist` commands: pools such as `N5`, with extra conditions."""

import re
from operator import ge

from msgspec import Struct

from gyoji.dice import limits
from gyoji.dice.commands.pools import count_successes
from gyoji.dice.cup import Cup
from gyoji.dice.expression import listed
from gyoji.dice.odds.budget import Budget
from gyoji.dice.odds.report import Odds
from gyoji.dice.parser import Comparison, NoMatch
from gyoji.dice.result import Result, Verdict
from gyoji.dice.system import Command, System
from gyoji.engine.tables import read_table
from gyoji.errors import BadInput
from gyoji.text.message import Lang

_DATA = read_table("gyoji.games.exorcist", "dice")
_LETTER = f"(?:{'|'.join(_DATA['difficulties'])})"
_COMMAND = re.compile(
    rf"({_LETTER}\d+(?:,{_LETTER}?\d+)*),?(?:@(\d(?:,\d)*)|((?:\[[^][]+\])*))"
).fullmatch
_FACES = range(1, 7)


class FaceCount(Struct):
    """`[>=5]` or `[=4,5]`: how many dice show one of these faces."""

    text: str
    faces: list[int]

    def report(self, thrown: list[int], lang: Lang) -> str | None:
        met = [face for face in thrown if face in self.faces]
        report: str = _DATA[lang]["counted"].format(condition=self.text, count=len(met))
        return f"{report}[{listed(met)}]" if met else report


class Pattern(Struct):
    """`[>=665+]`: whether each of these faces is reached by a die of its own."""

    text: str
    descending: list[int]

    def report(self, thrown: list[int], lang: Lang) -> str | None:
        reached = sum(map(ge, sorted(thrown, reverse=True), self.descending, strict=False))
        report: str = _DATA[lang]["matched"].format(condition=self.text)
        return report if reached == len(self.descending) else None


class Checks(Command):
    """Several pools. One success, in any of them, is a success."""

    pools: list[tuple[int, int]]  # the number of dice, and the face that each must reach
    conditions: list[FaceCount | Pattern]

    def roll(self, cup: Cup, lang: Lang) -> Result:
        text, total = "", 0
        for count, target in self.pools:
            faces = cup.throw(count, 6)
            hits = sum(face >= target for face in faces)
            reports = [_DATA[lang]["successes"].format(count=hits)]
            reports += filter(None, (extra.report(faces, lang) for extra in self.conditions))
            text += f"({count}B6>={target}) ＞ {listed(faces)} ＞ {', '.join(reports)} \n"
            total += hits
        return Result(text, total, Verdict.SUCCESS if total else Verdict.FAILURE)

    def odds(self) -> Odds:
        tries = [(count, 7 - target, 6) for count, target in self.pools]
        return Odds(self.text, count_successes(tries, Budget()), bool, counts_successes=True)


def _pools(text: str) -> list[tuple[int, int]]:
    pools, target = [], 0
    for letter, digits in re.findall(r"([A-Z]*)(\d+)", text):
        target = _DATA["difficulties"].get(letter, target)
        count = int(digits)
        if count > limits.DICE_PER_TERM:
            raise BadInput("dice.limit.term", most=limits.DICE_PER_TERM, count=count)
        pools.append((count, target))
    return pools


def _condition(text: str) -> FaceCount | Pattern:
    if pattern := re.fullmatch(r">=([1-6]+)\+", text):
        return Pattern(text, sorted(map(int, pattern[1]), reverse=True))
    if re.fullmatch(r"=\d(,\d)*", text):
        return FaceCount(text, [int(face) for face in text[1:].split(",")])
    if compared := re.fullmatch(r"([<>]=?|!=|<>)(\d)", text):
        check = Comparison(compared[1].replace("!=", "<>"), int(compared[2]))
        return FaceCount(text, list(filter(check.holds, _FACES)))
    raise NoMatch


class TacticalExorcist(System):
    """The dice system."""

    id = "TacticalExorcist"
    name = "タクティカル祓魔師"
    sort_key = "たくていかるふつまし"
    prefixes = (rf"{_LETTER}\d",)

    def parse(self, text: str) -> Command:
        found = _COMMAND(text)
        if found is None:
            raise NoMatch
        counts, faces, brackets = found.groups()
        written = [f"={faces}"] if faces else re.findall(r"\[(.+?)\]", brackets)
        conditions = list(map(_condition, written))
        pools = _pools(counts)
        if len(pools) * len(conditions) > limits.EXTRA_COUNTS:
            raise BadInput("dice.limit.extra_counts", most=limits.EXTRA_COUNTS)
        return Checks(text, pools, conditions)

    def help(self, lang: Lang) -> str:
        return str(_DATA[lang]["help"])


SYSTEM = TacticalExorcist()
