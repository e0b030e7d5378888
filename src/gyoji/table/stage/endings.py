"""What the end of a line does on the stage: `@label` changes a face, and a name plays a cut-in."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gyoji.engine.scenery import MOST_FACES, CutIn, Face
from gyoji.table.protocol import Voice
from gyoji.text.typed import fold

USUAL_FACE = "通常"
_TAG = re.compile(r"(?P<text>.*)[@＠](?P<word>[^@＠\n]+)", re.DOTALL).fullmatch


class Ending(NamedTuple):
    text: str  # without the tags that were understood
    face: Face | None = None
    cut_in: CutIn | None = None
    unseen: bool = False  # `@hide`: no portrait for this line


def read(text: str, faces: Sequence[Face], cut_ins: Sequence[CutIn]) -> Ending:
    """Take the `@` tags off the end of a line. One that names nothing stays in the text."""
    found = Ending(text)
    while tag := _TAG(found.text):
        before, word = tag["text"], fold(tag["word"])
        face = next((each for each in faces if _bare(each.label) == word), None)
        cut_in = next((each for each in cut_ins if _bare(each.name) == word), None)
        if not (face or cut_in) and not before[-1:].strip():
            face = _as_udonarium_finds(word, faces)
        if not (face or cut_in or word == "hide"):
            break
        unseen = found.unseen or not (face or cut_in)
        found = Ending(before.rstrip(), found.face or face, found.cut_in or cut_in, unseen)
    return found


def ending_in(texts: Sequence[str], cut_ins: Sequence[CutIn]) -> CutIn | None:
    """Find the cut-in with the longest name that one of the texts ends with."""
    ends = [fold(text) for text in texts]
    named = (c for c in cut_ins if fold(c.name) and any(e.endswith(fold(c.name)) for e in ends))
    return max(named, key=lambda each: len(each.name), default=None)


def wearing(voice: Voice, face: Face) -> Voice:
    """Put on a face. A portrait that is none of the faces becomes one, so that it is not lost."""
    faces = voice.faces
    if voice.portrait and all(each.picture != voice.portrait for each in faces):
        faces = (Face(label=USUAL_FACE, picture=voice.portrait), *faces)[:MOST_FACES]
    return replace(voice, portrait=face.picture, faces=faces)


def _bare(label: str) -> str:
    return fold(label).removeprefix("@")


def _as_udonarium_finds(word: str, faces: Sequence[Face]) -> Face | None:
    """Find a face by its number from 0, or by the start of its label."""
    by_number = {str(number): face for number, face in enumerate(faces)}
    starting = (each for each in faces if word and _bare(each.label).startswith(word))
    return by_number.get(word) or next(starting, None)
