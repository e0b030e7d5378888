"""Carries out a line's `:HP-3` commands, on the card's numbers or the palette's."""

import re
import sys
from collections.abc import Iterator, Sequence

from gyoji.dice import language
from gyoji.engine.numbers import CardNumber
from gyoji.engine.overruling.adjusting import maximum_of
from gyoji.engine.state import GM
from gyoji.engine.storage.records import Entry
from gyoji.errors import BadInput, Refused
from gyoji.formats.changes import Change, Options, outcome, resource_changes, split_options
from gyoji.formats.palette import whole_number
from gyoji.table.chat.rolls import cup_for
from gyoji.table.chat.transcript import Talk, event_of
from gyoji.table.chat.values import Speaker
from gyoji.table.protocol import Line
from gyoji.text.message import Msg
from gyoji.text.typed import fold

MOST_CHANGES_A_LINE = 10

_OPERAND = re.compile(r"[^-+*/()]+")


def apply_changes(
    changes: Sequence[Change], talk: Talk, speaker: Speaker, *, secretly: bool
) -> None:
    """Make all of a line's changes, as one input for undo, or refuse them all."""
    work = [
        (change, whose)
        for change in changes
        for whose in (_targets(talk, speaker) if change.of_targets else [speaker])
    ]
    if len(work) > MOST_CHANGES_A_LINE:
        raise BadInput("table.chat.changes", most=MOST_CHANGES_A_LINE)
    timeline = speaker.state.match.timeline
    before, changer = timeline.record, _Changer(talk, speaker, secretly)
    for change, whose in work:
        changer.apply(change, whose)
    timeline.merge_since(before)


def _targets(talk: Talk, speaker: Speaker) -> Iterator[Speaker]:
    """Yield the fighters whom the line's other words name. A player can name only their own."""
    rest = " ".join(fold(word) for word in talk.text.split() if not resource_changes(word))
    fighters = speaker.state.match.known(talk.seat).fighters
    named = []
    for fighter in sorted(fighters, key=lambda fighter: -len(fighter.name)):
        name = " ?".join(re.escape(fold(part)) for part in fighter.name.split())
        rest, count = re.subn(rf"(?<![^\s,、]){name}(?![^\s,、])", "", rest)
        named += [fighter] if count else []
    if not named:
        raise BadInput("table.chat.no_targets")
    for fighter in (fighter for fighter in fighters if fighter in named):
        if talk.seat not in (GM, fighter.seat):
            raise Refused("table.chat.not_yours", who=fighter.name)
        target = Speaker(speaker.state, speaker.draft, talk.seat, fighter.id, fighter.name)
        target.voice_id = fighter.id if fighter.seat == talk.seat else None
        yield target


def find_name(typed: str, names: Sequence[str]) -> str | None:
    """Find a name as it was typed, or else in any width and letter case."""
    return typed if typed in names else next((n for n in names if fold(n) == fold(typed)), None)


def set_number(whose: Speaker, number: CardNumber, value: int, *, quietly: bool = False) -> None:
    """Put one of the game's numbers at a value, with the control that does so."""
    if not number.add:
        raise Refused("table.chat.fixed", name=number.label)
    what, by = f"{whose.id}.{number.key}", value - number.value
    whose.state.match.control(whose.seat, "adjust", what=what, by=by, quietly=quietly)


class _Changer:
    """Makes the changes of one line, and logs them for those who get the line."""

    def __init__(self, talk: Talk, speaker: Speaker, secret: bool) -> None:
        self._speaker, self._secret = speaker, secret
        self._hearers = (talk.seat,) if secret else talk.only
        self._cup = cup_for(talk.seat, speaker.state)

    def apply(self, change: Change, whose: Speaker) -> None:
        numbers = whose.numbers()
        if not numbers:
            raise BadInput("table.chat.no_numbers", name=change.name[:40])
        if (name := find_name(change.name, list(numbers))) is None:
            near = whose.nearest(change.name)
            raise BadInput("table.chat.no_number", name=change.name[:40], nearest=near)
        if isinstance(found := numbers[name], CardNumber):
            self._change_number(change, whose, found)
        else:
            defined = {key: text for key, text in numbers.items() if isinstance(text, str)}
            self._change_definition(change, whose, name, defined)

    def _change_number(self, change: Change, whose: Speaker, number: CardNumber) -> None:
        if change.sign == ">":
            raise BadInput("table.chat.not_text", name=number.label)
        most = number.most
        if change.of_maximum and (maximum := maximum_of(number)):
            number, most = maximum, sys.maxsize
        if (after := self._outcome(change, number.value, most)) != number.value:
            set_number(whose, number, after, quietly=self._secret)

    def _change_definition(
        self, change: Change, whose: Speaker, name: str, defined: dict[str, str]
    ) -> None:
        most = whole_number(defined.get(f"{name}^", ""))
        if change.of_maximum and most is not None:
            name, most = f"{name}^", sys.maxsize
        after: object = change.amount
        if change.sign != ">":
            value = whole_number(defined[name])
            if value is None and change.sign != "=":
                raise BadInput("table.chat.not_a_number", name=name, text=defined[name][:40])
            after = self._outcome(change, value or 0, most)
        whose.define(name, after)
        what = Msg("engine.within", outer=whose.name, inner=name)
        self._tell(Msg("engine.adjusted", what=what, before=defined[name], after=after))

    def _outcome(self, change: Change, value: int, most: int | None) -> int:
        """Work out a new value, and tell the sender if it is not what the sum alone would give."""
        total, options = self._total(change)
        after = outcome(change.sign, total, value, most, options)
        held = after != outcome(change.sign, total, value, most, Options())
        if held or after == value:
            why = Msg(f"table.chat.{'held' if held else 'same'}", name=change.name, value=after)
            self._speaker.draft.notes.append(Line("note", why))
        return after

    def _total(self, change: Change) -> tuple[int, Options]:
        """Roll an amount, with its sign in front and the speaker's values in place of names."""
        names = list(self._speaker.variables())

        def filled(operand: re.Match[str]) -> str:
            name = None if operand[0].isdecimal() else find_name(operand[0], names)
            return f"({self._speaker.expand(f'{{{name}}}')})" if name else operand[0]

        # A name may itself end in L or Z.
        amount, options = split_options(_OPERAND.sub(filled, change.amount))
        amount = ("-" if change.sign == "-" else "") + _OPERAND.sub(filled, amount)
        dice = language.parse(amount)
        line = dice or language.parse(f"C({amount})")
        rolled = line.command.roll(self._cup, "ja") if line and not line.comment else None
        if rolled is None or rolled.total is None or rolled.verdict:
            raise BadInput("table.chat.no_amount", amount=change.amount[:40])
        if dice:
            self._tell(Msg("table.chat.rolled", ja=rolled.text, en=rolled.text))
        return rolled.total, options

    def _tell(self, message: Msg) -> None:
        self._speaker.draft.said.notices.append(Entry(event_of(message), self._hearers))
