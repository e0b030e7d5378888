"""The GM's controls that act on the timeline itself, not on the state: undo, pass, typed dice."""

import re
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from gyoji.engine.overruling.rewinding import Rewind, inputs_of, reachable, reachable_records
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Question, Words
from gyoji.engine.runtime.dice_source import faces_for
from gyoji.engine.runtime.open_prompts import Asking
from gyoji.engine.runtime.timeline import Timeline, dice_in
from gyoji.engine.state import GM
from gyoji.engine.storage.records import Answer, Dice, Event, Input, Missed
from gyoji.engine.written_dice import most_dice_in
from gyoji.errors import Refused
from gyoji.text.message import Msg
from gyoji.text.typed import narrow

MOST_ROLLS_ON_OFFER = 12


class HistoryControl(NamedTuple):
    """A control that acts on the timeline: the fields of its form, and what it does."""

    questions: Callable[[Timeline], list[Question[Any]] | None]  # None: not on offer now
    act: Callable[..., None]


class Undoable(NamedTuple):
    """An input that the GM can take back."""

    id: int  # the input's number
    title: Msg  # whose input it was, and of what kind: this much is no secret
    line: Event | None

    def label(self) -> Label:
        return Label(self.title, self.line.label() if self.line else "")


def undoable(timeline: Timeline) -> list[Undoable]:
    """List the last input and, if others have given inputs since, the GM's last control."""
    stops: list[Input] = []
    for made in chain.from_iterable(map(inputs_of, reachable_records(timeline))):
        if made.number:
            stops.append(made)
        elif stops and not (made.seat or stops[-1].line):  # passes that the pace added to it
            stops[-1] = replace(stops[-1], line=made.line)
    own = [made for made in stops if made.seat == GM and not made.asked]
    offered = {made.number: made for made in stops[-1:] + own[-1:]}
    return [Undoable(made.number, _title(timeline, made), made.line) for made in offered.values()]


def _title(timeline: Timeline, made: Input) -> Msg:
    if not made.seat:
        return Msg("engine.input.passes" if made.asked else "engine.input.last")
    who = timeline.state.seats[made.seat]
    return Msg("engine.input.answer" if made.asked else "engine.input.control", who=who)


def undo(timeline: Timeline, new_dice: bool, which: Undoable) -> None:
    """Take one input back and keep those after it. Refuse if one of them depends on it."""
    course = reachable(timeline)
    at = next(at for at, taken in enumerate(course) if taken.input.number == which.id)
    undone, *later = course[at:]
    # The passes that the table's pace has added to the last input are taken back with it.
    is_last = not any(taken.input.number for taken in later)
    added = [taken for taken in later if is_last and not taken.input.seat]
    thrown = dice_in(taped for taken in (undone, *added) for taped in taken.trail)
    rewind = Rewind(timeline, undone, () if new_dice else (*thrown, *timeline.record.pending.kept))
    for taken in later:
        if taken not in added and not rewind.give_again(taken) and taken.input.number:
            raise Refused("engine.refused.replay")
    seat = undone.input.seat
    key = "engine.gm.took_back_dice" if new_dice else "engine.gm.took_back"
    in_full = Msg("engine.input.with_line", what=which.title, line=which.line)
    rewind.commit(
        Msg(key, what=in_full if which.line else which.title),
        Msg(key, what=which.title),
        # Everyone saw that a player had answered; any other input may have been secret.
        public=not seat or (seat != GM and bool(undone.input.asked)),
    )


def pass_for(
    timeline: Timeline, askings: Sequence[Asking], notice: Msg | None = None, *, stop: bool = True
) -> None:
    """Take the fallback of each of these prompts, as one input, and note the reactions missed."""
    passes = [Answer(asking.open.actor.id, passed=True) for asking in askings]
    after = timeline.log.last_public()
    missed = tuple(
        Missed(asking.seat, asking.prompt.id, _title_of(asking), after)
        for asking in askings
        if asking.prompt.countdown and asking.offers_a_choice
    )
    asked = askings[0].open.question.key
    timeline.advance(passes, "", asked=asked, notice=notice, missed=missed, stop=stop)


def _title_of(asking: Asking) -> Event:
    title = asking.open.question.heading()
    return Event.of(Msg("engine.missed", who=asking.prompt.name, title=title))


def pass_for_all(timeline: Timeline) -> None:
    waiting = timeline.prompts.unanswered
    seats = dict.fromkeys(asking.seat for asking in waiting)
    players = [timeline.state.seats[seat] for seat in seats if seat != GM]
    notice = Msg("engine.gm.passed", who=players) if players else Msg("engine.gm.moved_on")
    pass_for(timeline, waiting, notice)


class ShownRoll(NamedTuple):
    id: str  # counts only the rolls in the GM's log, so that it tells of no hidden one
    dice: Dice
    event: Event

    def label(self) -> Msg:
        faces = ",".join(map(str, self.dice.faces))
        return Msg("engine.roll_in", faces=faces, line=self.event)


def _shown_rolls(timeline: Timeline) -> list[ShownRoll]:
    """List the rolls in the GM's own log that undo can reach, newest first."""
    amendable = {d.number: d for taken in reachable(timeline) for d in dice_in(taken.trail)}
    entries = (entry for entry in timeline.log.entries if entry.rolls and entry.reaches(GM))
    rolls = [(number, entry.event) for entry in entries for number in entry.rolls]
    return [
        ShownRoll(f"r{count}", amendable.pop(number), event)
        for count, (number, event) in reversed(list(enumerate(rolls, 1)))
        if number in amendable and not event.undone
    ]


def _numbers(typed: str) -> tuple[int, ...]:
    if not re.fullmatch(r"(\d{1,5}(?:[\s,、]+|$))*", narrow(typed)):
        raise Refused("engine.refused.numbers")
    return tuple(map(int, re.findall(r"\d+", narrow(typed))))


def amend_roll(timeline: Timeline, roll: ShownRoll, typed: str) -> None:
    """Go back to a roll and play on from other faces. Later dice and edits are kept."""
    count, sides = len(roll.dice.faces), roll.dice.sides
    faces = faces_for(_numbers(typed), count, sides)
    if faces is None:
        raise Refused("engine.refused.faces", count=count, sides=sides)
    course = reachable(timeline)
    at = next(at for at, taken in enumerate(course) if roll.dice in taken.trail)
    trail = course[at].trail
    head = (*trail[: trail.index(roll.dice)], replace(roll.dice, faces=faces))
    notice = Msg("engine.gm.amended")
    Rewind.within(timeline, course[at:], head).commit(notice, notice)


def next_roll(timeline: Timeline, typed: str) -> None:
    """Settle the next roll that the numbers fit. Refuse those that no roll of the game can use."""
    game, numbers = timeline.game, _numbers(typed)
    # A table's own definitions and formulas can roll anything.
    written = most_dice_in(json.encode(game.known(timeline.state, GM)).decode())
    limits = (*game.most_dice(timeline.state).items(), *written.items())
    kinds = [(count, sides) for sides, most in limits for count in range(1, most + 1)]
    if numbers and not any(faces_for(numbers, *kind) for kind in kinds):
        raise Refused("engine.refused.next_roll", faces=numbers)
    notice = Msg("engine.gm.typed", faces=numbers) if numbers else Msg("engine.gm.untyped")
    timeline.type_dice(numbers, notice)


def _faces() -> Question[Any]:
    return Words("faces", title=Msg("engine.field.faces"))


def _which_input(timeline: Timeline) -> list[Question[Any]] | None:
    new_dice = One("new_dice", [False, True], title=Msg("engine.field.new_dice"))
    inputs = undoable(timeline)
    return [new_dice, One("input", inputs, title=Msg("engine.field.input"))] if inputs else None


def _which_roll(timeline: Timeline) -> list[Question[Any]] | None:
    rolls = _shown_rolls(timeline)[:MOST_ROLLS_ON_OFFER]
    return [One("roll", rolls, title=Msg("engine.field.roll")), _faces()] if rolls else None


CONTROLS = {
    "undo": HistoryControl(_which_input, undo),
    "pass_for_all": HistoryControl(
        lambda timeline: [] if timeline.prompts.unanswered else None, pass_for_all
    ),
    "amend_roll": HistoryControl(_which_roll, amend_roll),
    "next_roll": HistoryControl(
        lambda timeline: None if timeline.state.over else [_faces()], next_roll
    ),
}
