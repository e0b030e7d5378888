from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.seat import DESKTOP, PHONE
from tests.browser.test_access import serious_violations
from tests.support.server import SEED

MARKUP = "</script><img src=x onerror=alert(1)><!--"
PIXEL = (
    "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGA"
    "hKmMIQAAAABJRU5ErkJggg=="
)


def saved(server, made, seat, folder):
    log = server.http("GET", f"/api/rooms/{made['room']}/log", made["tokens"][seat])
    (folder / "リプレイ.html").write_bytes(log.raise_for_status().content)
    return (folder / "リプレイ.html").as_uri()


@pytest.fixture(scope="module")
def bout(server, tmp_path_factory):
    """A finished bout with some talk, as p1 saves it."""
    made = server.create("sumo")
    table = {seat: server.sit(made, seat) for seat in ("p1", "p2", "p3", "gm")}
    east = table["p1"]
    east.send("dress", speaker="p1", voice={"colour": "#aa0000", "portrait": PIXEL})
    for text, tab in [(MARKUP, "main"), ("2d6>=7", "main"), ("/odds 2d6", "main"), ("茶", "chat")]:
        east.send("say", text=text, tab=tab)
    table["p2"].send("say", text="S1d6 毒")
    for push, client in zip((3, 1, 1, 1), table.values(), strict=True):
        client.send("answer", prompt=client.sync()["prompts"][0]["id"], value=push)
    table["gm"].send("control", key="end_match")
    return saved(server, made, "p1", tmp_path_factory.mktemp("replay"))


def test_a_replay_needs_nothing_but_itself_and_keeps_markup_as_text(bout, visit):
    asked = []
    reader = visit(bout, prepare=lambda page: page.on("request", lambda r: asked.append(r.url)))
    expect(reader.log.get_by_text(MARKUP)).to_be_visible()
    expect(reader.log.locator(".face img").first).to_have_js_property("naturalWidth", 1)
    expect(reader.log.locator(".result").first).to_contain_text("(2D6>=7) ＞")
    expect(reader.log.locator(".chart tr")).to_have_count(11)
    expect(reader.find(".fighter .badge")).to_have_count(0)
    assert "毒" not in reader.page.content()
    assert asked == [bout]

    reader.button("雑談").click()
    expect(reader.log.locator(".line:visible")).to_have_count(1)


def test_without_scripts_the_log_still_reads(bout, visit):
    expect(visit(bout, java_script_enabled=False).find(".plain-log")).to_contain_text(MARKUP)


def test_keys_and_the_mouse_step_forwards_and_back(bout, visit):
    reader = visit(bout)
    place, marked = reader.find("output"), reader.find("[aria-current]")
    expect(place).to_contain_text("1 /")
    start = reader.find(".play").inner_text()
    reader.page.keyboard.press("ArrowRight")
    expect(place).to_contain_text("2 /")
    expect(marked).to_contain_text("の押し")
    reader.button("← 前へ").click()
    assert reader.find(".play").inner_text() == start
    reader.page.keyboard.press("End")
    expect(reader.button("次へ →")).to_be_disabled()
    reader.log.get_by_text("の押し").first.click()
    expect(place).to_contain_text("2 /")


@pytest.mark.parametrize(
    ("sample", "screen", "scheme"),
    [
        ("shinobigami", DESKTOP, "light"),
        ("shinen", PHONE, "light"),
        ("exorcist", PHONE, "dark"),
        ("taiga", DESKTOP, "dark"),
        ("machinewalker", DESKTOP, "light"),
    ],
)
def test_each_game_ends_where_its_table_stands(
    server, sit, visit, axe, tmp_path, sample, screen, scheme
):
    player, rng, answers = sit(server.create_solo(sample)), Random(SEED), 0
    while player.is_asked() and answers < 4:
        player.answer_somehow(rng)
        answers += 1
    player.button("設定").click()
    with player.page.expect_download() as download:
        # A fight that happens to be over offers the same button outside the dialog.
        player.find("dialog").get_by_role("button", name="リプレイを保存（HTML）").click()
    download.value.save_as(tmp_path / "replay.html")

    reader = visit((tmp_path / "replay.html").as_uri(), screen, color_scheme=scheme)
    expect(reader.find("output")).to_contain_text("1 /")
    if reader.button("次へ →").is_enabled():  # bots can end a fight within its first step
        reader.tap(reader.button("次へ →"))
        expect(reader.find("output")).to_contain_text("2 /")
    reader.page.keyboard.press("End")
    assert sorted(reader.find(".fighter h2").all_text_contents()) == sorted(
        player.find(".fighter h2").all_text_contents()
    )
    assert reader.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_violations(reader, axe) == []
