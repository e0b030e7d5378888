"""BCDice's `ShinobiGami` commands: the check `SG`, random skills and the tables."""

import re
from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType

from gyoji.dice.commands.open_ended import signed
from gyoji.dice.commands.repeat import Repeat
from gyoji.dice.cup import Cup
from gyoji.dice.expression import Style, listed
from gyoji.dice.odds.budget import Budget
from gyoji.dice.odds.distribution import dice_sum
from gyoji.dice.odds.keep import keep_highest
from gyoji.dice.odds.report import Odds
from gyoji.dice.parser import NoMatch, Parser
from gyoji.dice.result import SUCCESSES, Result, Verdict
from gyoji.dice.system import Command, System
from gyoji.engine.tables import read_table
from gyoji.text.message import Lang
from gyoji.text.typed import fold

_DATA = read_table("gyoji.games.shinobigami", "dice")
_FIELDS = read_table("gyoji.games.shinobigami", "grid")["field"]
_TABLE_NAMES = "|".join(["RTT[1-6]?", "RCT", *_DATA["tables"], *_DATA["listed"]])
_TABLE = re.compile(f"([0-9]*)({_TABLE_NAMES})").fullmatch

SPECIAL, FUMBLE = 12, 2


class CheckCommand(Command):
    """`nSG+m@s#f>=x`: the best two of n dice. Only they decide a special or a fumble."""

    count: int
    modifier: int
    special: int
    fumble: int
    target: int | None

    def judge(self, natural: int) -> Verdict | None:
        if natural <= self.fumble:
            return Verdict.FUMBLE
        if natural >= self.special:
            return Verdict.CRITICAL
        if self.target is None:
            return None
        return Verdict.SUCCESS if natural + self.modifier >= self.target else Verdict.FAILURE

    def roll(self, cup: Cup, lang: Lang) -> Result:
        faces = sorted(cup.throw(self.count, 6))
        natural = sum(faces[-2:])
        total, verdict = natural + self.modifier, self.judge(natural)
        parts = [f"({self.text})"]
        if self.count > 2:
            parts.append(f"[{listed(faces)}]")
        parts += [f"{natural}[{listed(faces[-2:])}]{signed(self.modifier)}", str(total)]
        if verdict:
            parts.append(SYSTEM.announce(verdict, lang))
        return Result(" ＞ ".join(parts), total, verdict)

    def odds(self) -> Odds:
        budget = Budget()
        naturals = keep_highest(dice_sum(1, 6, budget), self.count, 2, budget)
        verdicts: Counter[Verdict | None] = Counter()
        for natural, weight in naturals.weights.items():
            verdicts[self.judge(natural)] += weight
        passes = None if self.target is None else self._passes
        return Odds(self.text, naturals.shifted(self.modifier), passes, verdicts=verdicts)

    def _passes(self, total: int) -> bool:
        return self.judge(total - self.modifier) in SUCCESSES


class RandomField(Command):
    """`RCT`: one of the six fields at random."""

    def roll(self, cup: Cup, lang: Lang) -> Result:
        [die] = cup.throw(1, 6)
        return Result(_DATA[lang]["random_field"].format(die=die, field=_FIELDS[die - 1]["name"]))


class RandomSkill(Command):
    """`RTT`: a skill at random, from one field if it is given."""

    field: int | None

    def roll(self, cup: Cup, lang: Lang) -> Result:
        die = self.field or cup.throw(1, 6)[0]
        row = sum(cup.throw(2, 6))
        field = _FIELDS[die - 1]
        template = _DATA[lang]["random_skill_in_field" if self.field else "random_skill"]
        skill = field["skills"][row - 2]
        return Result(template.format(die=die, row=row, field=field["name"], skill=skill))


class BasicTable(Command):
    """A table whose rows Gyoji has, in its own words."""

    def roll(self, cup: Cup, lang: Lang) -> Result:
        table = _DATA["tables"][self.text]
        count = table.get("dice", 1)
        total, words = sum(cup.throw(count, 6)), table[lang]
        return Result(f"{words['name']}({total}) ＞ {words['rows'][total - count]}")


class ListedTable(Command):
    """A table whose rows are the publisher's. It gives the row to look up."""

    further: list[Command]  # what its first rows go on to roll

    def roll(self, cup: Cup, lang: Lang) -> Result:
        table = _DATA["listed"][self.text]
        total = sum(cup.throw(table["dice"], 6))
        lines = [_DATA[lang]["look_up"].format(name=table[lang], total=total, command=self.text)]
        lines += [each.roll(cup, lang).text for each in self.further[total - 1 : total]]
        return Result("\n".join(lines))


def _parse_check(text: str, numbers: Mapping[str, int]) -> CheckCommand:
    """Read a check. With no `@` or `#`, it has the speaker's present values (SG-09)."""
    parser = Parser(text)
    typed_count = parser.number() if parser.at_number() else None
    parser.expect("S")
    parser.expect("G")
    count = 2 if typed_count is None else typed_count
    if count < 2:
        raise NoMatch
    parser.check_dice(count, 6)
    modifier = parser.modifier()
    marks: dict[str, int] = {}
    while mark := next((mark for mark in "@#" if mark not in marks and parser.take(mark)), None):
        marks[mark] = -parser.number() if parser.take("-") else parser.number()
    modifier += parser.modifier()
    check = parser.comparison()
    if check and check.relation != ">=":
        raise NoMatch
    parser.end()
    special = marks.get("@", numbers.get("special", SPECIAL))
    fumble = marks.get("#", numbers.get("fumble", FUMBLE))
    text = f"{typed_count or ''}SG{signed(modifier)}@{special}#{fumble}{check or ''}"
    return CheckCommand(text, count, modifier, special, fumble, check.target if check else None)


def _table(name: str, filled_in: Mapping[str, Command]) -> Command:
    if fold(name) in filled_in:
        return filled_in[fold(name)]
    if entry := _DATA["listed"].get(name):
        return ListedTable(name, [_table(each, filled_in) for each in entry.get("further", ())])
    if name.startswith("RTT"):
        return RandomSkill(name, int(name[3:] or 0) or None)
    return RandomField(name) if name == "RCT" else BasicTable(name)


class ShinobiGami(System):
    """The dice system that a room of this game starts with."""

    id = "ShinobiGami"
    name = "シノビガミ"
    sort_key = "しのひかみ"
    prefixes = ("SG", _TABLE_NAMES)
    style = Style(sort_sums=True, d66="A")
    naturals = MappingProxyType({SPECIAL: Verdict.CRITICAL, FUMBLE: Verdict.FUMBLE})

    def parse(self, text: str) -> Command:
        if "SG" in text:
            return _parse_check(text, self.numbers)
        table = _TABLE(text)
        if table is None:
            raise NoMatch
        return Repeat(text, _table(table[2], self.tables), int(table[1] or 1), numbered=False)

    def announce(self, verdict: Verdict, lang: Lang) -> str:
        return _DATA[lang].get(verdict.name.lower()) or super().announce(verdict, lang)

    def help(self, lang: Lang) -> str:
        return str(_DATA[lang]["help"])


SYSTEM = ShinobiGami()
