"""Tells the sender why a line that looks like a command did nothing, or less than it says."""

import re
from contextlib import suppress

from gyoji.dice import language
from gyoji.dice.parser import canonical
from gyoji.dice.system import systems
from gyoji.errors import BadInput
from gyoji.formats.changes import resource_changes
from gyoji.table.chat.changing import find_name
from gyoji.table.chat.values import Speaker
from gyoji.text.message import Msg
from gyoji.text.typed import narrow

# `2D6+筋力` and `choice[a`, but not `3Dプリンタ`.
_DICE = re.compile(r"[-+(]*\d[-+*/()\d]*(?:D[-+<>=(]|[DBRU]\d)|CHOICE\d*[\[(]|C\([-+(]*\d").match
_CHECK = re.compile(r"\d*[A-Z]{1,8}[-+@#()\d]*(?:[<>]=|=[<>])").match  # `SG>=五`, `CC<=50`
_LEFT_OUT = re.compile(r"[-+*/<>=]+\s*\d").match
_BUFF = re.compile(r"(S?)T?&(?:[^/]+/|[RD][-+]?$)", re.IGNORECASE).match
_NAMED = re.compile(r"((?<!\S)ST?|(?<!\S)T?|):([^-+=>^:\s]+)([-+=>^]?)", re.IGNORECASE).finditer


def explain(text: str, rolled: language.Line | None, speaker: Speaker) -> Msg | None:
    """Say what a line left undone. One that was meant to be secret is refused instead."""
    return _unmade_change(text, speaker) or (_lost_part(rolled) if rolled else _unrolled(text))


def _unmade_change(text: str, speaker: Speaker) -> Msg | None:
    for word in (word for word in narrow(text).split() if not resource_changes(word)):
        if buff := _BUFF(word):
            return _unless_secret(Msg("table.slip.buff"), secret=bool(buff[1]))
        for found in _NAMED(word):
            if (found[3] or not found.start()) and find_name(found[2], list(speaker.numbers())):
                slip = Msg("table.slip.change", name=found[2])
                return _unless_secret(slip, secret=found[1].upper().startswith("S"))
    return None


def _unless_secret(slip: Msg, *, secret: bool) -> Msg:
    if secret:
        raise BadInput("table.slip.unsent", why=slip)
    return slip


def _lost_part(rolled: language.Line) -> Msg | None:
    lost = _LEFT_OUT(canonical(rolled.comment))
    return Msg("table.slip.comment", text=rolled.comment[:40]) if lost else None


def _unrolled(text: str) -> Msg | None:
    typed, *rest = text.split(None, 1)
    word = canonical(typed)
    # One letter and a number, as in `E4`, is more often a square.
    for system in systems() if re.match("[A-Z]{2}", word) else ():
        line = None
        with suppress(BadInput):
            line = language.parse(typed, system)
        if line and not (rest and word.isalpha()):
            slip = Msg("table.slip.other_game", text=typed[:40], game=system.name)
            return _unless_secret(slip, secret=line.secret)
    return Msg("table.slip.dice", text=typed[:40]) if _DICE(word) or _CHECK(word) else None
