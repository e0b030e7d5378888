"""Moves a piece's statuses from its palette to its card, so that each number is kept once.

An imported piece brings them as definitions: `//体力=5`, and `//体力^=7` for a maximum.
"""

from collections.abc import Mapping
from contextlib import suppress

from gyoji.engine.overruling.adjusting import maximum_of
from gyoji.errors import GyojiError
from gyoji.formats import palette
from gyoji.table.chat.changing import find_name, set_number
from gyoji.table.chat.values import Speaker
from gyoji.table.protocol import Voice
from gyoji.table.rooms.state import Draft, RoomState


def move_to_cards(state: RoomState, draft: Draft, earlier: Mapping[str, Voice]) -> None:
    """Put on the cards what the palettes define that the `earlier` ones did not."""
    voices, timeline = (draft.setup or state.setup).voices, state.match.timeline
    if voices is earlier or timeline.record.position.intake:
        return
    before = timeline.record
    for fighter in timeline.state.fighters:
        old, new = (each.get(fighter.id, Voice()).palette for each in (earlier, voices))
        if old != new:
            added = palette.parse(new).definitions.items() - palette.parse(old).definitions.items()
            whose = Speaker(state, draft, fighter.seat, fighter.id, fighter.name)
            for name, text in sorted(added, key=lambda each: (not each[0].endswith("^"), each)):
                # What the card refuses stays in the palette, where its owner can see it.
                with suppress(GyojiError):
                    _move(whose, name, palette.whole_number(text))
    timeline.merge_since(before)


def _move(whose: Speaker, name: str, value: int | None) -> None:
    card = whose.on_card()
    if value is not None and (found := find_name(name.removesuffix("^"), list(card))):
        number = maximum_of(card[found]) if name.endswith("^") else card[found]
        if number and number.add and number.value != value:
            set_number(whose, number, value)
        whose.define(name, None)
