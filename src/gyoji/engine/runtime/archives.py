"""Reads a ZIP an entry at a time. One that is past a limit is refused by its index alone."""

import posixpath
import re
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import SEEK_END
from typing import IO
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from gyoji.errors import BadInput
from gyoji.text.files import decode

MOST_ZIP_MIB = 320  # packed or unpacked: a room's files, and a little more
MOST_ENTRIES = 4000
MOST_RATIO = 100  # of what it unpacks to, beyond one long, quiet sound
SCENARIO = "scenario.toml"
CCFOLIA_ROOM = "__data.json"

_MIB = 1 << 20
_PIECE_BYTES = 256 << 10
_ENCRYPTED, _UTF8_NAME = 1, 1 << 11
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)


class Archive:
    """A ZIP. Names are from the folder of its `main` file: a scenario, or a CCFOLIA room."""

    def __init__(self, file: IO[bytes]) -> None:
        packed = file.seek(0, SEEK_END)
        if packed > MOST_ZIP_MIB * _MIB:
            raise _too_large()
        with _reading():
            self._zip = ZipFile(_ShortReads(file))
        entries = self._zip.infolist()
        unpacked = sum(entry.file_size for entry in entries)
        if len(entries) > MOST_ENTRIES or unpacked > MOST_ZIP_MIB * _MIB:
            raise _too_large()
        if unpacked > MOST_RATIO * packed + 32 * _MIB:
            raise BadInput("engine.zip.bomb", most=MOST_RATIO)
        named = {_name_of(entry): entry for entry in entries if not entry.is_dir()}
        self._entries = {name: entry for name, entry in named.items() if not _is_litter(name)}
        self._caseless = {name.casefold(): entry for name, entry in self._entries.items()}
        self._folder, self.main = posixpath.split(_main_of(list(self._entries)))

    @property
    def is_ccfolia_room(self) -> bool:
        return self.main.casefold() == CCFOLIA_ROOM

    def named(self, ending: str) -> list[str]:
        return [name[:100] for name in self._entries if name.casefold().endswith(ending)]

    def has(self, name: str) -> bool:
        return self._entry(name) is not None

    def pieces(self, name: str) -> Iterator[bytes]:
        """Yield an entry's bytes. `ZipFile` gives no more than the index declared."""
        with _reading(), self._zip.open(self._entry(name) or name) as file:
            while piece := file.read(_PIECE_BYTES):
                yield piece

    def read(self, name: str, most: int) -> bytes:
        """Read an entry, stopping once it is past `most` bytes."""
        with _reading(), self._zip.open(self._entry(name) or name) as file:
            return b"".join(file.read(_PIECE_BYTES) for _ in range(0, most + 1, _PIECE_BYTES))

    def scenario(self, most: int) -> bytes:
        if self.is_ccfolia_room:
            raise BadInput("engine.zip.ccfolia")
        if not self.main:
            nested = self.named(".zip")
            raise BadInput(f"engine.zip.{'nested' if nested else 'empty'}", names=nested[:3])
        return self.read(self.main, most)

    def _entry(self, name: str) -> ZipInfo | None:
        path = posixpath.normpath(posixpath.join(self._folder, as_path(name)))
        return self._entries.get(path) or self._caseless.get(path.casefold())


def as_path(name: str) -> str:
    """Give the one spelling of a path that Windows and macOS each write in their own way."""
    return posixpath.normpath(normalize("NFC", name).replace("\\", "/"))


def leads_outside(name: str) -> bool:
    return bool(re.match(r"/|[A-Za-z]:|\.\.(/|\Z)|.*\0", as_path(name), re.DOTALL))


class _ShortReads:
    """A file for `ZipFile`, which reads the whole index at once, however many entries it holds."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1, /) -> bytes:
        if size > 2 * _MIB:
            raise _too_large()
        return self._file.read(size)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise BadInput("engine.zip.damaged", cause=str(error)[:100]) from None


def _too_large() -> BadInput:
    return BadInput("engine.zip.size", most=MOST_ZIP_MIB, entries=MOST_ENTRIES)


def _name_of(entry: ZipInfo) -> str:
    name = entry.orig_filename
    if not (name.isascii() or entry.flag_bits & _UTF8_NAME):
        name = decode(name.encode("cp437")) or name
    if leads_outside(name) or stat.S_ISLNK(entry.external_attr >> 16):
        raise BadInput("engine.zip.path", name=name[:100])
    if entry.flag_bits & _ENCRYPTED:
        raise BadInput("engine.zip.password")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others cannot stop at a size
        raise BadInput("engine.zip.method")
    return as_path(name)


def _is_litter(name: str) -> bool:
    """Whether it is one of the notes that macOS adds beside each file."""
    return name.startswith("__MACOSX/") or posixpath.basename(name).startswith("._")


def _main_of(names: list[str]) -> str:
    """Find the file that the ZIP is about. Of several, it is the one nearest the top."""

    def rank(name: str) -> tuple[int, bool]:
        return name.count("/"), posixpath.basename(name).casefold() != SCENARIO

    found = [name for name in names if re.search(r"(\.toml|(^|/)__data\.json)\Z", name, re.I)]
    best = min(map(rank, found), default=None)
    found = [name for name in found if rank(name) == best]
    if found[1:]:
        raise BadInput("engine.zip.several", names=[name[:100] for name in found[:5]])
    return found[0] if found else ""
