"""Features of a real server that go through its routes: the forms, files and exports."""

from functools import partial
from random import Random

import tomli_w

from benchmarks import made_up
from benchmarks.features import packed
from benchmarks.features.cases import best, once
from gyoji.web.prepare.data import with_list


def fetch(server, *arguments, **options):
    """Make the work of one request. A form's fault is a mistake in the benchmark."""

    def work():
        reply = server.http(*arguments, **options)
        assert reply.is_success and not reply.content.startswith(b'{"fault"'), reply.text[:300]
        return reply

    return work


def exporting(server, made):
    log = partial(fetch, server, "GET", f"/api/rooms/{made['room']}/log", made["tokens"]["gm"])
    yield "Export the log as text", best(log(params={"format": "txt"}))
    yield "Export the log for CCFOLIA", once(log(params={"format": "ccfolia"}))
    yield "Export a replay", once(log())


def preparing(server, case):
    forms = f"/api/prepare/{case.game}"
    post = partial(fetch, server, "POST")
    yield "Read and check a scenario", best(post(f"{forms}/check/scenario", json=case.data))
    yield "Read and check a story", once(post(f"{forms}/check/scenario", json=case.story))
    yield "Start", best(post("/api/rooms", content=case.path.read_bytes()))

    kind, written = case.definitions
    text = made_up.words(Random(1), 300) if case.size == "large" else "ダメージ"
    yield "Search the gallery", best(post(f"{forms}/patterns/{kind}", json={"text": text}))
    listed = with_list({"game": case.game}, kind, written)
    yield "Open a set of definitions", once(post(f"{forms}/open", content=tomli_w.dumps(listed)))
    yield "Export a set of definitions", once(post(f"{forms}/definitions/write", json=listed))
    keep = fetch(server, "PUT", f"{forms}/library/{kind}/all?replace=1", json={"all": written})
    yield "Save a set in the library", once(keep)
    yield "Open an ability's form", best(fetch(server, "GET", forms))
    yield "Check an ability", best(post(f"{forms}/check/{kind}", json=written[0]))


def carrying(server, case):
    forms = f"/api/prepare/{case.game}"
    post = partial(fetch, server, "POST")
    picture = next(iter(packed.pictures(case.size).values()))
    yield "Upload a picture", best(post("/api/files", content=picture))
    yield "Open a CCFOLIA room", once(post(f"{forms}/open", content=packed.ccfolia_room(case)))
    opening = post(f"{forms}/open", content=packed.own_zip(case))
    yield "Open a ZIP", once(opening)
    yield "Save a ZIP", once(post(f"{forms}/zip", json=opening().json()["data"]))


def writing(server, case, made):
    """The GM's forms for a story that is under way."""
    written = f"/api/prepare/{case.game}/written"
    request = partial(fetch, server, token=made["tokens"]["gm"], params={"room": made["room"]})
    for control, data in ("write_scene", {"title": "寄り道"}), ("write_handout", {"name": "書置"}):
        yield "Open a scene's or a handout's form", once(request("GET", f"{written}/{control}"))
        yield "Write a scene or a handout", once(request("PUT", f"{written}/{control}", json=data))
