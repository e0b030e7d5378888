"""Makes a scenario of a room. Whatever its players could not see there stays hidden here."""

import re
from collections.abc import Iterator
from typing import Any

import tomli_w

from gyoji.engine.game import Game
from gyoji.engine.handouts import MOST_HANDOUTS
from gyoji.engine.runtime.archives import Archive
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.scenery import MOST_CUES
from gyoji.engine.scenes import MOST_SCENES
from gyoji.errors import GyojiError
from gyoji.formats.bundles import Bundle
from gyoji.formats.ccfolia_room.board import LONGEST_TEXT, Board
from gyoji.formats.ccfolia_room.cast import Cast
from gyoji.formats.ccfolia_room.data import Entity, Room, Vet, filled, unique
from gyoji.formats.imported import NAMELESS
from gyoji.text.message import Msg
from gyoji.text.typed import fold

type Data = dict[str, Any]

_MOST_WITH_BLANKS = 500
_TRIGGER = re.compile(r"\A[@＠]([^@＠\n]+)$|[@＠]([^@＠\n]+)\Z", re.MULTILINE)
_MUSIC = ("mediaName", "soundName", "mediaRef", "soundRef", "mediaUrl", "soundUrl")


def read_room(archive: Archive, game: Game[Any], title: str, vet: Vet = str) -> Bundle:
    """Convert a room. It has no name of its own, so `title` is that of its file."""
    room, title = Room(archive, vet), Entity({"name": title}).name("name")
    board = Board(room, room.entities.part("room"))
    room.note("check.everything")
    cast, cut_ins = Cast(room, board, game), _cut_ins(room)
    triggers = {_bare(each["name"]) for each in cut_ins}
    scenes = _scenes(room, title, triggers)
    texts = list(_texts(room, triggers))
    panels = board.panels(room.items)
    scenario = filled(
        game=game.id,
        title=title,
        fighters=_with_sides(game, cast.fighters),
        scenes=scenes,
        handouts=room.first(MOST_HANDOUTS, [*cast.handouts, *texts], "handouts"),
        stage=filled(panels=panels, speakers=cast.speakers, cut_ins=cut_ins),
    )
    panels = [*panels, *(each for s in scenes for each in s["stage"].get("panels", ()))]
    counts = {"scenes": scenes, "panels": panels, "characters": cast.speakers}
    _count(room, counts | {"cut_ins": cut_ins, "texts": texts})
    text = tomli_w.dumps(scenario)
    try:
        load_scenario(text.encode())
    except GyojiError as error:
        room.note("check.fault", cause=error.message)
    return Bundle(text, [archive], room.report())


def _with_sides(game: Game[Any], sheets: list[Data]) -> list[Data]:
    """Put the players against the NPCs, if the game's first sample has sides."""
    if not load_scenario(next(iter(game.samples.values()))).fighters[0].side:
        return sheets
    return [sheet | {"side": "NPC" if sheet.get("npc") else "PC"} for sheet in sheets]


def _cut_ins(room: Room) -> list[Data]:
    cut_ins, names = [], set[str]()
    for effect in room.first(MOST_CUES, room.entities.each("effects"), "cut_ins"):
        name = unique(effect.name("name") or NAMELESS, names)
        cut_ins.append(filled(name=name, picture=room.picture(effect, "imageUrl")))
        _note_music(room, effect, name)
    return cut_ins


def _scenes(room: Room, title: str, triggers: set[str]) -> list[Data]:
    """List the scenes after the board as it was left, since a room shows its first at once."""
    scenes: list[Data] = []
    every = room.entities.each("scenes")
    for at, written in enumerate(every):
        if len(scenes) == MOST_SCENES - 1 or at == _MOST_WITH_BLANKS:
            kind = Msg("formats.room.kind.scenes")
            room.note("left_out.too_many", what=kind, most=MOST_SCENES, n=len(every) - at)
            break
        scene = _scene(room, written, written.name("name"), triggers)
        if _is_blank(scene):
            room.note("left_out.blank", name=scene.get("title", ""))
        else:
            scenes.append(scene)
    left = _scene(room, room.entities.part("room"), title, triggers)
    if any(left["stage"] == each["stage"] != scenes[0]["stage"] for each in scenes):
        left["stage"] = {}  # play had gone on to a later scene, which is not for the opening
    return [left, *scenes]


def _is_blank(scene: Data) -> bool:
    return scene["stage"] == {"clear": True} and not {"text", "notes"} & scene.keys()


def _scene(room: Room, scene: Entity, title: str, triggers: set[str]) -> Data:
    board = Board(room, scene)
    _note_music(room, scene, title)
    text, cues = _without_triggers(scene.text("text"), triggers)
    # What does not fit is kept among the GM's notes.
    notes = "\n".join(filter(None, [*cues, text[LONGEST_TEXT:]]))
    panels = board.panels(scene.each("markers"))
    return filled(
        title=title,
        text=text[:LONGEST_TEXT],
        notes=room.cut(LONGEST_TEXT, notes, title),
        stage=filled(picture=board.picture, clear=not board.picture, panels=panels),
    )


def _texts(room: Room, triggers: set[str]) -> Iterator[Data]:
    """Make each of the GM's texts a handout that is not out yet, or several if it is long."""
    for note in room.entities.each("notes"):
        text, _ = _without_triggers(note.text("text"), triggers)
        picture = room.picture(note, "iconUrl")
        for start in range(0, len(text) or 1, LONGEST_TEXT):
            part = text[start : start + LONGEST_TEXT]
            name = note.name("name") or " ".join(part[:20].split()) or NAMELESS
            yield filled(name=name, text=part, picture=picture, offstage=True)


def _without_triggers(text: str, triggers: set[str]) -> tuple[str, list[str]]:
    """Take out each `@name` that plays a cut-in, which CCFOLIA does not show either."""
    found = [each[0] for each in _TRIGGER.finditer(text) if _bare(each[0]) in triggers]
    return _TRIGGER.sub(lambda each: "" if each[0] in found else each[0], text).strip(), found


def _bare(name: str) -> str:
    return fold(name).removeprefix("@")


def _note_music(room: Room, entity: Entity, owner: str) -> None:
    if entity.text(*_MUSIC):
        room.note("left_out.music", name=owner, track=entity.name(*_MUSIC))


def _count(room: Room, made: dict[str, list[Data]]) -> None:
    for what, things in made.items():
        if things:
            room.note("brought.count", what=Msg(f"formats.room.kind.{what}"), n=len(things))
    for switch in ("face_down", "offstage"):
        if count := sum(switch in panel for panel in made["panels"]):
            room.note(f"hidden.{switch}", n=count)
    room.note("hidden.unplayed")
    entities = room.entities
    variables = entities.part("room").fields.get("variables")
    others = {key: entities.each(key) for key in ("decks", "savedatas")}
    for what, unused in (others | {"variables": variables}).items():
        if isinstance(unused, list) and unused:
            room.note("left_out.count", what=Msg(f"formats.room.kind.{what}"), n=len(unused))
