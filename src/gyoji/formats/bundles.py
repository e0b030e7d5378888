"""A scenario with its pictures and sounds: one ZIP, or a TOML file with them beside it."""

import re
from base64 import b64decode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import tomli_w

from gyoji.engine.game import Game
from gyoji.engine.reading import MOST_FILE_BYTES, parse_toml
from gyoji.engine.runtime.archives import SCENARIO, Archive, as_path, leads_outside
from gyoji.engine.runtime.scenarios import as_zipped, game_of, is_zip, read_text
from gyoji.errors import BadInput
from gyoji.formats.imported import Imported, Report
from gyoji.formats.writing import as_toml, palette_as_comments, palettes_in_comments


@dataclass
class Folder:
    """The files in and under a folder. No name leads out of it."""

    path: Path

    def has(self, name: str) -> bool:
        with suppress(OSError, ValueError):
            found = (self.path / as_path(name)).resolve()
            return found.is_relative_to(self.path.resolve()) and found.is_file()
        return False

    def pieces(self, name: str) -> Iterator[bytes]:
        try:
            with (self.path / as_path(name)).open("rb") as file:
                while piece := file.read(256 << 10):
                    yield piece
        except OSError as error:
            raise BadInput("engine.file.unreadable", name=name, cause=error.strerror) from None


@dataclass
class Bundle:
    text: str  # the TOML
    places: Sequence[Archive | Folder]  # where its files are looked for, in order
    report: Report = ()  # if it came from another tool

    @property
    def is_packed(self) -> bool:
        return any(isinstance(place, Archive) for place in self.places)

    def has(self, name: str) -> bool:
        return any(place.has(name) for place in self.places)

    def pieces(self, name: str) -> Iterator[bytes]:
        if leads_outside(name):
            raise BadInput("formats.bundle.outside")
        for place in self.places:
            if place.has(name):
                return place.pieces(name)
        raise BadInput("formats.bundle.absent")

    def copy(self, name: str, folder: str, most: int) -> Path:
        """Copy a file into a scratch folder, stopping once it is past `most` bytes."""
        with (path := Path(folder, "file")).open("wb") as copy:
            for piece in self.pieces(name):
                if copy.tell() > most:
                    break
                copy.write(piece)
        return path

    def write(self, file: IO[bytes], names: Iterable[str]) -> None:
        """Write it as a ZIP with these files, which their own formats have compressed."""
        with ZipFile(file, "w") as archive:
            archive.writestr(SCENARIO, self.text, ZIP_DEFLATED)
            for name in dict.fromkeys(map(as_path, names)):
                with archive.open(name, "w") as entry:
                    for piece in self.pieces(name):
                        entry.write(piece)


def read_bundle(file: IO[bytes], beside: Path | None = None) -> Bundle:
    """Read a ZIP, which must stay open, or a TOML file whose files are in the folder `beside`.

    A copy of a sample's TOML still finds the sample's own pictures.
    """
    if is_zip(file):
        return bundle_in(Archive(file))
    text = read_text(file.read(MOST_FILE_BYTES + 1))
    folders = [*filter(None, [beside]), *_sample_folders(game_of(parse_toml(text)))]
    return Bundle(text, list(map(Folder, folders)))


def bundle_in(archive: Archive) -> Bundle:
    text = read_text(archive.scenario(MOST_FILE_BYTES))
    return Bundle(rewritten(text, as_zipped(archive)), [archive])


def bundle_of(characters: Sequence[Imported], folder: Path) -> Bundle:
    """Make a scenario of another tool's characters, writing their portraits into a folder."""
    speakers = []
    for at, each in enumerate(characters, 1):
        speakers.append({"who": each.sheet["name"], "colour": each.colour})
        if found := re.fullmatch(r"data:image/(\w+);base64,(.+)", each.portrait):
            speakers[-1]["portrait"] = name = f"portrait-{at}.{found[1]}"
            (folder / name).write_bytes(b64decode(found[2]))
    return Bundle(as_toml(characters, {"speakers": speakers}), [Folder(folder)])


def rewritten(text: str, data: dict[str, Any]) -> str:
    """Write a scenario's data anew if its `text` lacks some, such as what it includes."""
    if data == parse_toml(text):
        return text
    palettes = starmap(palette_as_comments, palettes_in_comments(text).items())
    return tomli_w.dumps(data) + "".join(palettes)


@contextmanager
def about_file(name: str) -> Iterator[None]:
    """Start a refusal raised inside with the name of a picture or a sound."""
    try:
        yield
    except BadInput as error:
        raise BadInput("engine.file.at", place=name, cause=error.message) from None


def _sample_folders(game: Game[Any]) -> set[Path]:
    return {path.parent for path in game.samples.values()}
