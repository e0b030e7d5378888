"""Checking, storing and deleting pictures and sounds."""

import wave
from itertools import count

import pytest
from PIL import ExifTags, Image, ImageCms
from sqlalchemy import func, select

from gyoji import GyojiError
from gyoji.table.stage.media import checked
from gyoji.table.storage import files as storage
from gyoji.table.storage.files import Files, room_user
from gyoji.table.storage.schema import file_pieces
from tests.support.table import new_table, open_registry

_numbers = count()


def picture(folder, form="PNG", size=(40, 20), frames=1, **options):
    first, *rest = (Image.new("RGB", size, (80 * n, 30, 30)) for n in range(frames))
    path = folder / f"picture{next(_numbers)}"
    first.save(path, form, save_all=bool(rest), append_images=rest, **options)
    return path


def sound(folder, seconds=1):
    with wave.open(str(path := folder / f"sound{next(_numbers)}"), "wb") as file:
        file.setparams((1, 1, 256_000, 0, "NONE", ""))
        file.writeframes(bytes(range(250)) * 1024 * seconds)
    return path


def located():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "at home"
    return {"exif": exif, "xmp": b"<x>at home</x>"}


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP", "AVIF"])
def test_a_picture_loses_its_location_and_stays_upright(tmp_path, form):
    path = picture(tmp_path, form, **located())
    assert b"at home" in path.read_bytes()
    media = checked(path)
    assert b"at home" not in media.path.read_bytes()
    assert (media.type, media.width, media.height) == (f"image/{form.lower()}", 20, 40)
    assert Image.open(media.path).getexif()[ExifTags.Base.Orientation] == 6


@pytest.mark.parametrize("form", ["PNG", "GIF", "WEBP", "AVIF"])
def test_an_animation_keeps_its_frames_and_has_no_still_copy(tmp_path, form):
    notes = {} if form == "GIF" else located()
    media = checked(picture(tmp_path, form, (1300, 8), frames=3, **notes))
    assert (Image.open(media.path).n_frames, media.small) == (3, None)


def test_a_large_picture_has_a_smaller_copy(tmp_path):
    assert Image.open(checked(picture(tmp_path, size=(2560, 100))).small).size == (1280, 50)


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP", "AVIF"])
def test_a_photo_and_its_smaller_copy_keep_its_colour_profile(tmp_path, form):
    colours = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    media = checked(picture(tmp_path, form, (1300, 8), icc_profile=colours, **located()))
    for path in (media.path, media.small):
        assert Image.open(path).info["icc_profile"] == colours


def mp4(brand, *tracks):
    return b"\0\0\0\x10ftyp" + brand + b"".join(bytes(99) + b"hdlr" + bytes(8) + t for t in tracks)


@pytest.mark.parametrize(
    ("start", "kind"),
    [
        (b"ID3\4", "audio/mpeg"),
        (b"\xff\xfa\x90", "audio/mpeg"),  # no tag, and frames with a checksum
        (b"\xff\xe3\x18", "audio/mpeg"),  # 8 kHz
        (b"OggS", "audio/ogg"),
        (mp4(b"M4A ", b"soun"), "audio/mp4"),
        (mp4(b"mp42", b"soun"), "audio/mp4"),  # as Android records
    ],
    ids=["id3", "crc", "mpeg-2.5", "ogg", "m4a", "mp42"],
)
def test_a_sound_is_known_by_its_content(tmp_path, start, kind):
    (path := tmp_path / "sound").write_bytes(start + bytes(500))
    assert checked(path).type == kind


@pytest.mark.parametrize("content", [b"", mp4(b"mp42", b"soun", b"vide")], ids=["empty", "video"])
def test_an_empty_file_or_a_video_is_no_sound(tmp_path, content):
    (path := tmp_path / "file").write_bytes(content)
    with pytest.raises(GyojiError, match="cannot be read"):
        checked(path)


def test_what_is_no_picture_or_sound_is_refused_by_its_content(tmp_path):
    svg, cut = tmp_path / "a.png", picture(tmp_path, size=(300, 300))
    svg.write_text('<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>')
    cut.write_bytes(cut.read_bytes()[:200])
    for path in (svg, cut, picture(tmp_path, "BMP")):
        with pytest.raises(GyojiError, match="cannot be read"):
            checked(path)
    Image.new("1", (6001, 6000)).save(svg)
    with pytest.raises(GyojiError, match="36 megapixels"):
        checked(svg)


@pytest.mark.anyio
@pytest.mark.parametrize("database", ["sqlite", "postgres"])
async def test_a_file_is_stored_once_and_deleted_with_its_last_user(tmp_path, request, database):
    where = tmp_path / "db" if database == "sqlite" else request.getfixturevalue("postgres")
    async with open_registry(where) as registry:
        files, media = Files(registry.store), checked(sound(tmp_path, 2))
        rooms = [(await new_table(registry))[0].room for _ in range(3)]
        first, second = [await files.add(room_user(room), media) for room in rooms[:2]]
        await files.share(room_user(rooms[2]), [second.key, "unknown"])

        async def pieces():
            query = select(func.count()).select_from(file_pieces)
            return await registry.store.run(lambda connection: connection.scalar(query))

        assert first.key != second.key
        assert await files.find(media.hash) is None
        assert await pieces() == 2
        read = [piece async for piece in files.read(first, "full", 262_000, 263_000)]
        assert b"".join(read) == media.path.read_bytes()[262_000:263_000]
        for room in rooms[:2]:
            await registry.delete(room)
        assert (await files.find(first.key), await files.find(second.key)) == (None, second)
        await registry.delete(rooms[2])
        assert await pieces() == 0


@pytest.mark.anyio
async def test_a_user_past_its_limit_is_refused_and_keeps_what_it_has(tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "MOST_MIB_A_USER", 1)
    async with open_registry(tmp_path / "db") as registry:
        files = Files(registry.store)
        kept = await files.add("a room", checked(sound(tmp_path, 3)))
        with pytest.raises(GyojiError, match="at most 1 MiB"):
            await files.add("a room", checked(sound(tmp_path, 2)))
        assert await files.bytes_of("a room") == kept.size
