"""Pictures and sounds, as a scenario's file has them. They are for the table: no rule reads them.

In a file, a picture or a sound is a path from the file's own folder. In a form or a room, it is
the key under which the server keeps it.
"""

import re
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from gyoji.engine.notes import A_FIGHTER, Name, OptionalName, Prose, Upfront
from gyoji.errors import BadInput
from gyoji.text.typed import narrow

MOST_PANELS = 200
MOST_FACES = 50
MOST_CUES = 100  # of cut-ins, and of tunes

Picture = Annotated[str, Meta(max_length=200, extra={"file": "picture"})]
Sound = Annotated[str, Meta(max_length=200, extra={"file": "sound"})]


def _colour(text: str) -> str:
    if not re.fullmatch(_COLOUR, narrow(text)):
        raise BadInput("engine.file.colour", value=text[:40])
    return narrow(text)


_COLOUR = r"^(#[0-9a-fA-F]{6})?\Z"
Colour = Annotated[str, Meta(pattern=_COLOUR, extra={"read": _colour})]

# Every field, at any depth, that holds a picture or a sound, or a list of them.
_FILE_FIELDS = frozenset(
    ("picture", "back_picture", "map_picture", "secret_picture", "secret_pictures")
) | {"portrait", "music", "sound"}


class Part(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pass


class Panel(Part, frozen=True, kw_only=True, omit_defaults=False):
    """A picture or a text on the stage. Its box is in hundredths of the stage, which is 16:9."""

    upfront = Upfront("picture face_down locked / text")

    picture: Picture = ""
    text: Prose = ""
    x: Annotated[float, Meta(ge=-100, le=100)] = 35.0  # of its left edge
    y: Annotated[float, Meta(ge=-100, le=100)] = 15.0
    width: Annotated[float, Meta(ge=1, le=300)] = 30.0
    height: Annotated[float, Meta(ge=1, le=300)] = 40.0
    locked: bool = False
    face_down: bool = False  # players get only its box and its back
    back_picture: Picture = ""
    offstage: bool = False  # players get nothing of it
    stays: bool = False  # when the scene changes


class Scenery(Part, frozen=True, kw_only=True):
    """What a scene puts on the stage. With no picture or no music, the last scene's goes on."""

    upfront = Upfront("picture music")

    picture: Picture = ""
    music: Sound = ""
    clear: bool = False  # the last scene's picture and music do not go on
    map_picture: Picture = ""
    panels: Annotated[tuple[Panel, ...], Meta(max_length=MOST_PANELS)] = ()  # lowest first


class Face(Part, frozen=True, kw_only=True):
    label: Name  # without its @
    picture: Picture = ""


type Faces = Annotated[tuple[Face, ...], Meta(max_length=MOST_FACES)]


class Speaker(Part, frozen=True, kw_only=True):
    """How a fighter looks, or someone with no sheet whom the GM speaks as."""

    upfront = Upfront("who portrait")

    who: Name
    portrait: Picture = ""
    faces: Faces = ()
    colour: Colour = ""
    palette: Annotated[str, Meta(max_length=20_000)] = ""


class Occasion(StrEnum):
    """What the referee can play a cut-in for. An event's message names one as its `cut_in`."""

    OUGI = "奥義"
    ART = "術"
    SPECIAL = "スペシャル"
    FUMBLE = "ファンブル"


class CutIn(Part, frozen=True, kw_only=True):
    """A picture, a sound or both, played once. A line that ends with its name plays it too."""

    upfront = Upfront("name on who anyone / picture sound")

    name: Name
    picture: Picture = ""
    sound: Sound = ""
    on: Occasion | None = None
    who: Annotated[OptionalName, A_FIGHTER] = ""  # only for their occasions; their lines play it
    anyone: bool = False  # any player's line plays it, not only the GM's


class Tune(Part, frozen=True, kw_only=True):
    """Music that the GM has ready."""

    name: Name
    music: Sound = ""


type CutIns = Annotated[tuple[CutIn, ...], Meta(max_length=MOST_CUES)]
type Tunes = Annotated[tuple[Tune, ...], Meta(max_length=MOST_CUES)]


class Production(Scenery, frozen=True, kw_only=True):
    """The stage as a scenario opens, and all that the GM has ready for it."""

    upfront = Upfront("picture music / cut_ins")

    note: Prose = ""  # pinned, for everyone to edit
    speakers: Annotated[tuple[Speaker, ...], Meta(max_length=500)] = ()
    cut_ins: CutIns = ()
    tunes: Tunes = ()


def with_files[T](value: T, change: Callable[[str], str]) -> T:
    """Copy structs or plain data, passing each picture and sound in them through `change`."""

    def walk(each: Any, key: str) -> Any:
        if isinstance(each, Struct):
            return replace(each, **walk(asdict(each), key))
        if isinstance(each, dict):
            return {name: walk(inner, name) for name, inner in each.items()}
        if type(each) in (list, tuple):
            return type(each)(walk(inner, key) for inner in each)
        return change(each) if each and key in _FILE_FIELDS and type(each) is str else each

    changed: T = walk(value, "")
    return changed


def files_in(value: object) -> list[str]:
    """List the pictures and sounds that structs or plain data name, each once."""
    found: dict[str, None] = {}

    def walk(each: Any, key: str) -> None:
        if type(each) is str:
            if each and key in _FILE_FIELDS:
                found[each] = None
        elif type(each) in (list, tuple):
            for inner in filter(None, each):
                walk(inner, key)
        elif isinstance(each, Struct | dict):
            for name, inner in (each if isinstance(each, dict) else asdict(each)).items():
                if inner:
                    walk(inner, name)

    walk(value, "")
    return list(found)
