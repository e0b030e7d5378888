"""Udonarium Lily's commands that change a piece's values: `[s][t]:NAME[^]OP AMOUNT[L][Z]`."""

import re
from typing import NamedTuple

from gyoji.errors import BadInput
from gyoji.text.typed import narrow

_WORD = re.compile(r"([sｓ])?([tｔ])?[:：](.*[^:：])", re.IGNORECASE).fullmatch
# An IME's minus key gives a long vowel mark, which belongs to the name unless a number follows.
_CHANGE = re.compile(r"(\w.*?)([\^＾])?([-+=>－−＋＝＞]|ー(?=[\d(（]))(.*)").fullmatch


class Change(NamedTuple):
    """`:HP-2D6` is `Change("HP", "-", "2D6")`."""

    name: str
    sign: str  # + - =, or > for text
    amount: str  # a sum with dice and names, and then the options; or the text
    of_maximum: bool = False
    secret: bool = False
    of_targets: bool = False


class Options(NamedTuple):
    limited: bool = False  # L: the result stays between 0 and the maximum
    one_way: bool = False  # Z: a - never raises the value, nor a + lowers it


def resource_changes(line: str) -> list[Change]:
    """Read the commands in any words of a line: `2d6 :HP-3:MP+1 毒`. Ordinary talk has none."""
    changes = []
    for word in filter(None, map(_WORD, line.split())):
        found = [_CHANGE(part) for part in re.split("[:：]", word[3])]
        if any(found) and not all(found):
            raise BadInput("formats.palette.change", command=word[0][:40])
        for name, most, sign, amount in (each.groups() for each in found if each):
            sign = narrow(sign).replace("ー", "-")
            amount = amount if sign == ">" else narrow(amount)
            changes.append(Change(narrow(name), sign, amount, *map(bool, (most, word[1], word[2]))))
    return changes


def split_options(amount: str) -> tuple[str, Options]:
    """Take the letters L and Z off the end of an amount."""
    letters = re.search("(?:LZ|ZL|L|Z)?$", amount.upper())
    found = letters[0] if letters else ""
    return amount[: len(amount) - len(found)], Options("L" in found, "Z" in found)


def outcome(sign: str, total: int, value: int, most: int | None, options: Options) -> int:
    """Work out the new value. `total` is the sum with its sign in front: `-3+2` is -1."""
    if sign != "=":
        backwards = total > 0 if sign == "-" else total < 0
        total = value if options.one_way and backwards else value + total
    return max(0, min(total, most)) if options.limited and most is not None else total
