"""A CCFOLIA room comes in through the forms, is played, and goes out again."""

import pytest
from playwright.sync_api import expect

from gyoji.engine.runtime.scenarios import load_scenario
from tests.browser.seat import DESKTOP, PHONE
from tests.formats.rooms import room_zip
from tests.support.server import KEY


def choose(seat, button, name, content):
    with seat.page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files({"name": name, "mimeType": "application/zip", "buffer": content})


def saved(seat, button, folder):
    with seat.page.expect_download() as download:
        seat.button(button).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def colour_of(seat):
    """The colour of the stage's picture, once it has come."""
    picture = seat.find(".stage-pictures img.loaded").last
    return picture.evaluate("""(picture) => {
        const canvas = new OffscreenCanvas(1, 1).getContext("2d");
        canvas.drawImage(picture, 0, 0);
        return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3);
    }""")


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_room_is_looked_over_saved_played_and_replayed(server, visit, tmp_path, screen):
    host = visit(f"{server.origin}/#key={KEY}", screen)
    host.find('a[href="/prepare#shinobigami"]').click()
    host.button("ほかのツールから取り込む").click()
    # Long enough to be sent with a progress bar.
    content = room_zip(padding=1 << 20)
    choose(host, host.find("dialog .row button").first, "霧の港.zip", content)
    report = host.find(".prep .report")
    expect(report).to_contain_text("波の音")
    expect(report).to_contain_text("黒い船長: 盤面に見えていなかったので")
    assert host.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    packed = saved(host, "ZIPで書き出す", tmp_path)
    assert (packed.name, load_scenario(packed).scenes[2].title) == ("霧の港.zip", "地下蔵")

    host.page.goto(server.origin)
    choose(host, host.find(".game.own button").last, packed.name, packed.read_bytes())
    expect(host.find(".stage")).to_contain_text("港の掟")
    room = host.page.url.partition("#")[0]
    token = host.page.url.partition("#")[2]
    gm = server.sit({"room": room.rpartition("/")[2], "tokens": {"gm": token}}, "gm")
    player = visit(f"{room}#{gm.send('invite', seat='p1')['token']}", screen)
    assert colour_of(player) == [0, 0, 128]
    assert "犯人は船長" not in player.page.content()
    [scenes] = (each for each in gm.sync()["widgets"] if each.get("kind") == "scenes")
    gm.send("control", key="go_to_scene", values={"scene": scenes["notes"][1]["id"]})
    expect(player.find(".stage")).to_contain_text("血の跡")
    gm.send("say", text="誰かいるの？", speaker="gm")

    player.button("設定").click()
    assert "誰かいるの？" in saved(player, "ココフォリア形式で保存", tmp_path).read_text("utf-8")
    reader = visit(saved(player, "リプレイを保存（HTML）", tmp_path).as_uri(), screen)
    assert colour_of(reader) == [0, 0, 128]
    reader.page.keyboard.press("End")
    expect(reader.find(".message-window")).to_contain_text("誰かいるの？")
    expect(reader.find(".stage-pictures img")).to_have_count(1)
    assert colour_of(reader) == [128, 0, 0]
