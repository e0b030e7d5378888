"""Decides which prompt or control a line is for."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

from gyoji.engine.prompts import Prompt
from gyoji.engine.runtime.match import Match
from gyoji.errors import BadInput
from gyoji.table.chat.typed.filling import Filling, ambiguous
from gyoji.table.chat.typed.menus import Menu, control_menus, prompt_menus
from gyoji.table.chat.typed.words import find, loose, split
from gyoji.text.message import Lang
from gyoji.text.typed import nearest

MOST_NAME_WORDS = 8


class TypedAnswer(NamedTuple):
    prompt_id: str
    value: Any


class TypedControl(NamedTuple):
    key: str
    values: dict[str, Any]


class Unconfirmed(BadInput):
    """The line is for a control that cannot be taken back, and has no `!` before it."""


class Claim(IntEnum):
    """How strongly a line points at a prompt or a control."""

    PART_OF_CONTROL = 1
    PART_OF_FIGHTER = 2
    PART_OF_CHOICE = 3
    CONTROL = 4
    FIGHTER = 5
    CHOICE = 6


class Opening(NamedTuple):
    """A menu that a line can be for, and where in the line its answers start."""

    menu: Menu
    start: int
    claim: Claim | None  # None: the line does not name it


def openings(prompts: list[Menu], controls: list[Menu], line: str) -> Iterator[Opening]:
    unanswered = [m for m in prompts if isinstance(m.source, Prompt) and not m.source.answered]
    for menu in unanswered or prompts:
        yield Opening(menu, 0, None)
    words = split(line)[: MOST_NAME_WORDS + 1]
    starts = [*(word.start for word in words), len(line)]
    for menus, whole, part in (
        (prompts, Claim.FIGHTER, Claim.PART_OF_FIGHTER),
        (controls, Claim.CONTROL, Claim.PART_OF_CONTROL),
    ):
        for length in range(1, min(len(words), MOST_NAME_WORDS) + 1):
            found = find(words[:length], ((menu, menu.names) for menu in menus))
            if not found or found.length < length:
                break
            if found.exact or not _is_mark(line):
                for menu in found.best if found.exact else found.fitting:
                    yield Opening(menu, starts[length], whole if found.exact else part)


def read(
    match: Match, seat: str, line: str, lang: Lang, *, shown: str | None = None
) -> TypedAnswer | TypedControl:
    """Find what a line means, without its leading `/`. Nothing is changed.

    With several prompts open, a line that names no fighter is for the prompt `shown`, if given.
    """
    prompts, controls = prompt_menus(match, seat), control_menus(match, seat)
    confirmed, line = line.lstrip().startswith(("!", "！")), line.lstrip().lstrip("!！")
    if not split(line):
        raise BadInput("table.typed.empty")
    scored = []
    for menu, start, claim in openings(prompts, controls, line):
        if claim is Claim.PART_OF_CONTROL and not _plainly_names(line[:start], menu):
            continue
        if claim or shown in (None, getattr(menu.source, "id", None)):
            filling = Filling(menu, line, start, lang)
            scored.append((_score(filling, claim), filling))
    top = max((score for score, _ in scored), default=(0,))
    best = list({filling.menu: filling for score, filling in scored if score == top}.values())
    if top[0] == 0 and not (best and _is_mark(line)):
        raise _unknown(line, prompts, controls, lang)
    if len(best) > 1 and (top[0] or not best[0].refusal):
        raise ambiguous(line, [_spelt_out(filling, lang) for filling in best])
    meant = _meaning(best[0])
    control = match.game.all_controls.get(meant.key) if isinstance(meant, TypedControl) else None
    if control and control.final and not confirmed:
        raise Unconfirmed("table.typed.sure", what=_spelt_out(best[0], lang), line=line.strip())
    return meant


def _plainly_names(typed: str, menu: Menu) -> bool:
    """Whether some words are clearly part of a control's name, and not there by chance."""
    words = loose(typed).split()
    long_enough = re.search(r"[a-z]{3}|[ぁ-ゖー]{2}|[一-鿿]", loose(typed)) is not None
    return long_enough and any(
        all(re.search(rf"(?<![a-z]){re.escape(word)}", name.text) for word in words)
        for name in menu.names
    )


def _score(filling: Filling, claim: Claim | None) -> tuple[int, ...]:
    """Rank a reading by how far into the line it got, and then by how sure it is."""
    words, line = filling.words, filling.line
    reached = len(line[: words[0].start].strip()) if words else len(line)
    if claim is None:
        claim = Claim.CHOICE if filling.exact else Claim.PART_OF_CHOICE
    elif claim is Claim.FIGHTER and not filling.values:
        claim = Claim.PART_OF_FIGHTER
    return reached, claim, filling.refusal is None


def _is_mark(line: str) -> bool:
    first = split(line)[0]
    return first.number is not None or bool(first.cell or re.fullmatch("[a-z]", loose(first.typed)))


def _meaning(filling: Filling) -> TypedAnswer | TypedControl:
    source, values = filling.menu.source, filling.values
    if filling.refusal:
        raise filling.refusal
    if not isinstance(source, Prompt):
        return TypedControl(source.key, values)
    return TypedAnswer(source.id, values if source.fields[1:] else values[source.fields[0].key])


def _spelt_out(filling: Filling, lang: Lang) -> str:
    menu = filling.menu
    picks = [menu.phrase(item, lang) for item in filling.picked]
    return " ".join([menu.match.say(menu.title, lang), *picks])


def _unknown(line: str, prompts: list[Menu], controls: list[Menu], lang: Lang) -> BadInput:
    names = [m.phrase(item, lang) for m in prompts for b in m.blanks for item in b.offered]
    names += [menu.match.say(menu.title, lang) for menu in controls]
    names += [getattr(menu.source, "key", "") for menu in controls]
    if not prompts and (not names or _is_mark(line)):
        return BadInput("table.typed.nothing_asked")
    if not names:
        return BadInput("table.typed.empty")
    return BadInput("table.typed.unknown", typed=line.strip()[:40], nearest=nearest(line, names))
