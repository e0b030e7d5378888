"""Udonarium's saves: a character or a room, as XML or in a ZIP."""

import re
import zlib
from collections import Counter
from collections.abc import Mapping
from io import BytesIO
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from gyoji.engine.reading import MOST_FILE_BYTES
from gyoji.engine.runtime.scenarios import read_text
from gyoji.errors import BadInput
from gyoji.formats.imported import MOST_PORTRAIT_BYTES, Piece, Value, portrait_of, word_for
from gyoji.text.message import Msg

MOST_ZIP_BYTES = 10 << 20
MOST_UNPACKED_BYTES = 50 << 20
MOST_ENTRIES = 200

_HOLDS_CHARACTERS = re.compile(rb"<(room|character)[\s>]")
# Control characters, which XML forbids. Udonarium saves them, and strips them as it loads.
_FORBIDDEN = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#0*(?:[0-8]|1[124-9]|2[0-9]|3[01]|x0*(?:[0-8bcef]|1[0-9a-f]));",
    re.IGNORECASE,
)


def read_zip(data: bytes) -> list[Piece]:
    if len(data) > MOST_ZIP_BYTES:
        raise BadInput("formats.bad.zip_size")
    try:
        with ZipFile(BytesIO(data)) as archive:
            documents, portraits = _unpack(archive)
    except (BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OverflowError) as error:
        raise BadInput("formats.bad.zip", cause=str(error)[:100]) from None
    if sum(map(len, documents)) > MOST_FILE_BYTES:
        raise BadInput("engine.file.size")
    return [piece for xml in documents for piece in read_xml(read_text(xml), portraits)]


def _unpack(archive: ZipFile) -> tuple[list[bytes], dict[str, str]]:
    entries = archive.infolist()
    if len(entries) > MOST_ENTRIES or sum(e.file_size for e in entries) > MOST_UNPACKED_BYTES:
        raise BadInput("formats.bad.zip_size")
    documents, portraits = [], {}
    for entry in entries:
        # The other methods cannot be stopped at a size.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile("compression other than deflate")
        with archive.open(entry) as file:
            content = file.read(MOST_PORTRAIT_BYTES + 1)
        path = PurePosixPath(entry.filename)
        if path.suffix.lower() != ".xml":
            portraits[path.stem] = portrait_of(content)
        elif _HOLDS_CHARACTERS.search(content[:1000].replace(b"\0", b"")):
            documents.append(content)
    return documents, portraits


def read_xml(text: str, portraits: Mapping[str, str] | None = None) -> list[Piece]:
    try:
        root = fromstring(_FORBIDDEN.sub("", text).strip(), forbid_dtd=True)
    except (ParseError, DefusedXmlException) as error:
        raise BadInput("formats.bad.xml", cause=str(error)[:100]) from None
    found = [root] if root.tag == "character" else root.findall("character")
    pieces = [_piece(character, portraits or {}) for character in found]
    others = Counter(child.tag for child in root if root.tag == "room" and child.tag != "character")
    if pieces and others:
        things = [Msg("formats.times", what=word_for(tag), n=n) for tag, n in others.items()]
        pieces[0].unused.append(Msg("formats.unused.room", things=things))
    return pieces


def _piece(character: Element, portraits: Mapping[str, str]) -> Piece:
    piece = Piece(character.findtext("data/data[@name='common']/data[@name='name']", "").strip())
    for detail in character.iterfind("data/data"):
        if detail.get("name") not in ("image", "common"):
            piece.values += _values(detail)
    if (palette := character.find("chat-palette")) is not None:
        piece.palette, piece.system = (palette.text or "").strip(), palette.get("dicebot", "")
    if re.fullmatch("#[0-9a-fA-F]{6}", colour := character.get("chatColorCode.0", "")):
        piece.colour = colour
    if image := character.findtext("data/data/data[@name='imageIdentifier']", "").strip():
        piece.portrait = portraits.get(image, "")
        if not piece.portrait:
            piece.unused.append(Msg("formats.unused.portrait"))
    return piece


def _values(detail: Element) -> list[Value]:
    groups = {child: parent.get("name", "") for parent in detail.iter() for child in parent}
    values = []
    for leaf in detail.iter("data"):
        label, text = leaf.get("name", "").strip(), (leaf.text or "").strip()
        if len(leaf) or leaf is detail:
            continue
        if leaf.get("type") == "numberResource":
            # The text is the maximum.
            values.append(Value(label, leaf.get("currentValue", text).strip(), text, groups[leaf]))
        elif text:
            values.append(Value(label, text, group=groups[leaf]))
    return values
