from io import BytesIO
from random import Random

import pytest
from PIL import Image

from tests.table.stage.test_files import picture, sound


def upload(server, content):
    made = server.create("sumo")
    path = f"/api/rooms/{made['room']}/files"
    return server.http("POST", path, made["tokens"]["p1"], content=content)


def test_a_phone_is_sent_the_smaller_copy_and_may_keep_it(server, tmp_path):
    whole = picture(tmp_path, size=(2000, 1000)).read_bytes()
    key = upload(server, whole).json()["key"]
    assert server.http("GET", f"/files/{key}", "").content == whole
    small = server.http("GET", f"/files/{key}", "", params={"small": "true"})
    assert small.headers["content-type"] == "image/webp"
    assert small.headers["cache-control"] == "private, max-age=31536000, immutable"
    assert server.http("GET", f"/files/{key[::-1]}", "").status_code == 404


def test_a_heavy_portrait_has_lighter_copies_and_a_light_one_is_sent_as_it_is(server, tmp_path):
    def sent(content, copy):
        key = upload(server, content).json()["key"]
        return server.http("GET", f"/files/{key}", "", params={copy: "1"}).content

    Image.frombytes("RGB", (200, 400), Random(1).randbytes(240_000)).save(heavy := BytesIO(), "PNG")
    assert len(sent(heavy.getvalue(), "small")) < heavy.tell() / 2
    assert Image.open(BytesIO(sent(heavy.getvalue(), "face"))).size == (160, 320)
    light = picture(tmp_path).read_bytes()
    assert sent(light, "face") == light


@pytest.mark.parametrize(
    ("asked", "part"), [("10-19", slice(10, 20)), ("-5", slice(-5, None)), ("9-", slice(9, None))]
)
def test_a_sound_is_served_by_ranges(server, tmp_path, asked, part):
    whole = sound(tmp_path, 2).read_bytes()
    key = upload(server, whole).json()["key"]
    found = server.http("GET", f"/files/{key}", "", headers={"Range": f"bytes={asked}"})
    assert (found.status_code, found.content) == (206, whole[part])


def test_a_file_that_is_no_picture_is_refused_with_the_kinds_that_are(server):
    refused = upload(server, b"<svg/>")
    assert refused.status_code == 400
    assert "PNG" in refused.json()["text"]
