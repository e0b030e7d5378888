"""Gives each speaker the colour, portrait, faces and palette that a scenario has for them."""

from collections.abc import Mapping
from typing import Any

from gyoji.engine.scenery import Production, Speaker
from gyoji.engine.state import State
from gyoji.table.protocol import Voice
from gyoji.text.typed import fold

SHEETLESS = "~"  # with a name, the id of someone who has no sheet and whom the GM speaks as


def voice_of(speaker: Speaker) -> Voice:
    return Voice(speaker.colour, speaker.portrait, speaker.palette, speaker.faces)


def voices_by_id(
    state: State[Any], production: Production, by_name: Mapping[str, Voice]
) -> dict[str, Voice]:
    """Give each fighter, and each role that waits offstage, the voice under its true name.

    What `by_name` sets goes over what the scenario does.
    """
    story = state.story
    names = {f.id: (story.role_of(f.id) or f.sheet).name for f in state.fighters}
    names |= {role.id: role.name for role in story.roles if role.waiting}
    cast = set(map(fold, names.values()))
    names |= {SHEETLESS + s.who: s.who for s in production.speakers if fold(s.who) not in cast}
    written = {fold(each.who): voice_of(each) for each in production.speakers}
    voices = {
        id_: written.get(fold(name), Voice()).under(by_name.get(name, Voice()))
        for id_, name in names.items()
    }
    return {id_: voice for id_, voice in voices.items() if voice != Voice()}
