"""Checks a picture or a sound by its content, and makes it fit to be sent. This is slow work."""

import hashlib
import mmap
import re
from pathlib import Path
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps

from gyoji.errors import BadInput

MIB = 1 << 20
MOST_PICTURE_MIB = 16
MOST_SOUND_MIB = 32
MOST_PIXELS = 36_000_000
MOST_FRAMES = 2000
SMALL_SIDE = 1280  # of the copy that phones are sent
FACE_SIDE = 160  # the shorter one, of the copy for a face beside a name or on a token
LIGHT_BYTES = 64 << 10  # a file that is no heavier is not worth a copy

_PICTURES = ("PNG", "JPEG", "WEBP", "GIF", "AVIF")
_SOUNDS = {
    "audio/mpeg": rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
    "audio/ogg": rb"OggS",
    "audio/wav": rb"RIFF.{4}WAVE",
    # Recorders write many brands, so an M4A is known by its tracks: sound, and no video.
    "audio/mp4": rb".{4}ftyp(?:M4A |(?=.*hdlr.{8}soun)(?!.*hdlr.{8}(?:vide|pict)))",
}
_METADATA = ("exif", "xmp", "XML:com.adobe.xmp", "Raw profile type exif")


class Media(NamedTuple):
    """A checked file on disk. A sound has no width, and only a large, still picture has copies."""

    path: Path
    hash: str
    type: str
    width: int = 0
    height: int = 0
    small: Path | None = None
    face: Path | None = None


def checked(path: Path) -> Media:
    """Check a file in a scratch folder, or raise `BadInput`. Its copies are written beside it."""
    if sound := _sound_type(path):
        _require_size(path, "sound", MOST_SOUND_MIB)
        return Media(path, _hash(path), sound)
    try:
        with Image.open(path, formats=_PICTURES) as picture:
            _require_size(path, "picture", MOST_PICTURE_MIB)
            return _picture(path, picture)
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except OSError, ValueError, SyntaxError, RuntimeError:
        raise BadInput("table.file.kind") from None


def _sound_type(path: Path) -> str | None:
    if not path.stat().st_size:  # an empty file cannot be mapped
        return None
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return next(
            (kind for kind, start in _SOUNDS.items() if re.match(start, content, re.S)), None
        )


def _require_size(path: Path, kind: str, most: int) -> None:
    if path.stat().st_size > most * MIB:
        raise BadInput(f"table.file.large_{kind}", most=most)


def _too_many_pixels() -> BadInput:
    return BadInput("table.file.pixels", most=MOST_PIXELS // 1_000_000, frames=MOST_FRAMES)


def _picture(path: Path, picture: Image.Image) -> Media:
    form = "JPEG" if picture.format == "MPO" else str(picture.format)  # as some cameras save it
    frames = 1 if form == "JPEG" else getattr(picture, "n_frames", 1)
    if picture.width * picture.height > MOST_PIXELS or frames > MOST_FRAMES:
        raise _too_many_pixels()
    picture.load()
    if any(key in picture.info for key in _METADATA):
        path = _without_metadata(path, picture, form, frames)
    ImageOps.exif_transpose(picture, in_place=True)
    media = Media(path, _hash(path), f"image/{form.lower()}", *picture.size)
    shorter, longer = sorted(picture.size)
    if frames > 1 or (longer <= SMALL_SIDE and path.stat().st_size <= LIGHT_BYTES):
        return media
    small = _copy(picture, SMALL_SIDE, path.with_suffix(".small"))
    face = _copy(picture, FACE_SIDE * min(3, longer / shorter), path.with_suffix(".face"))
    return media._replace(small=small, face=face)


def _copy(picture: Image.Image, longer_side: float, path: Path) -> Path:
    """Shrink a picture in place, and save it for sending."""
    picture.thumbnail((longer_side, longer_side))
    colours = picture.info.get("icc_profile") if picture.mode in ("RGB", "RGBA") else None
    picture.save(path, "WEBP", quality=80, method=2, icc_profile=colours)
    return path


def _without_metadata(path: Path, picture: Image.Image, form: str, frames: int) -> Path:
    """Save a picture again with none of the notes that can say where it was taken."""
    if picture.width * picture.height * frames > 4 * MOST_PIXELS:
        raise _too_many_pixels()
    clean, upright = path.with_suffix(".clean"), Image.Exif()
    if turn := picture.getexif().get(ExifTags.Base.Orientation):
        upright[ExifTags.Base.Orientation] = turn
    quality = "keep" if picture.format == "JPEG" else 90
    kept = {"exif": upright, "xmp": b"", "icc_profile": picture.info.get("icc_profile")}
    picture.save(clean, form, save_all=frames > 1, quality=quality, **kept)
    return clean


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
