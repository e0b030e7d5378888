"""The GM's controls that act on the timeline itself, not on the state: undo, pass, typed dice."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from gyoji.engine.questions import One, Question, Words
from gyoji.engine.runtime.dice_source import faces_for
from gyoji.engine.runtime.open_prompts import Asking
from gyoji.engine.runtime.timeline import Timeline
from gyoji.engine.state import GM
from gyoji.engine.storage.records import Answer, Dice, Event
from gyoji.errors import Refused
from gyoji.text.message import Msg
from gyoji.text.typed import narrow

MOST_ROLLS_ON_OFFER = 12


class Rewrite(NamedTuple):
    questions: Callable[[Timeline], list[Question[Any]] | None]  # None: not on offer now
    act: Callable[..., None]


def undo(timeline: Timeline, new_dice: bool) -> None:
    notice = Msg("engine.gm.undid_dice" if new_dice else "engine.gm.undid")
    timeline.undo(notice, keep_dice=not new_dice)


def passes(askings: Iterable[Asking]) -> list[Answer]:
    return [Answer(asking.open.actor.id, passed=True) for asking in askings]


def pass_for_all(timeline: Timeline) -> None:
    waiting = timeline.waits.unanswered
    seats = dict.fromkeys(asking.open.actor.seat for asking in waiting)
    players = [timeline.state.seats[seat] for seat in seats if seat != GM]
    notice = Msg("engine.gm.passed", who=players) if players else Msg("engine.gm.moved_on")
    timeline.advance(passes(waiting), notice)


class ShownRoll(NamedTuple):
    id: int  # counts only the rolls on offer, lest it tell of hidden ones
    dice: Dice
    event: Event

    def label(self) -> Msg:
        faces = ",".join(map(str, self.dice.faces))
        return Msg("engine.roll_in", faces=faces, line=self.event)


def _shown_rolls(timeline: Timeline) -> list[ShownRoll]:
    """The latest rolls in the GM's own log, newest first."""
    reachable = {dice.number: dice for dice in timeline.amendable()}
    shown: list[ShownRoll] = []
    for entry in reversed(timeline.log.entries[-200:]):
        if entry.reaches(GM) and not entry.event.undone:
            for number in reversed(entry.rolls):
                if number in reachable:
                    shown.append(ShownRoll(len(shown) + 1, reachable.pop(number), entry.event))
    return shown[:MOST_ROLLS_ON_OFFER]


def _numbers(typed: str) -> tuple[int, ...]:
    if not re.fullmatch(r"(\d{1,5}(?:[\s,、]+|$))*", narrow(typed)):
        raise Refused("engine.refused.numbers")
    return tuple(map(int, re.findall(r"\d+", narrow(typed))))


def amend_roll(timeline: Timeline, roll: ShownRoll, typed: str) -> None:
    count, sides = len(roll.dice.faces), roll.dice.sides
    faces = faces_for(_numbers(typed), count, sides)
    if faces is None:
        raise Refused("engine.refused.faces", count=count, sides=sides)
    timeline.amend(roll.dice, faces, Msg("engine.gm.amended"))


def next_roll(timeline: Timeline, typed: str) -> None:
    numbers = _numbers(typed)
    notice = Msg("engine.gm.typed", faces=numbers) if numbers else Msg("engine.gm.untyped")
    timeline.adjust((), replace(timeline.record.cup, typed=numbers), notice)


def _new_dice() -> Question[Any]:
    return One("new_dice", [False, True], title=Msg("engine.field.new_dice"))


def _faces() -> Question[Any]:
    return Words("faces", title=Msg("engine.field.faces"))


def _which_roll(timeline: Timeline) -> list[Question[Any]] | None:
    rolls = _shown_rolls(timeline)
    return [One("roll", rolls, title=Msg("engine.field.roll")), _faces()] if rolls else None


REWRITES = {
    "undo": Rewrite(lambda timeline: [_new_dice()] if timeline.past else None, undo),
    "pass_for_all": Rewrite(
        lambda timeline: [] if timeline.waits.unanswered else None, pass_for_all
    ),
    "amend_roll": Rewrite(_which_roll, amend_roll),
    "next_roll": Rewrite(lambda timeline: None if timeline.state.over else [_faces()], next_roll),
}
