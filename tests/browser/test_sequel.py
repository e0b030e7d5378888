"""Next week: a player takes their sheet to another room, and the GM starts the next scenario."""

import tomllib

from playwright.sync_api import expect

from tests.browser.seat import PHONE
from tests.browser.test_prepare import at
from tests.browser.test_story import note, submit
from tests.engine.story.test_sequel import NEXT
from tests.support.prepare import open_room

FIRST = {"game": "sumo", "fighters": [{"name": "東", "cards": [9, 8]}, {"name": "西"}]}


def test_the_next_scenario_has_the_same_links_and_a_kept_sheet_opens_elsewhere(
    server, sit, tmp_path
):
    made = open_room(server, FIRST, "sumo")
    gm, player = sit(made, "gm"), sit(made, "p1", PHONE)
    server.sit(made, "gm").send("control", key="end_match", values={})
    player.button("成長したシートを持ち帰る").click()
    with player.page.expect_download() as download:
        player.button("ファイルに保存").click()
    download.value.save_as(kept := tmp_path / "東.toml")
    assert tomllib.loads(kept.read_text("utf-8")) == {"game": "sumo"} | FIRST["fighters"][0]

    (tmp_path / "next.toml").write_text(NEXT, "utf-8")
    gm.button("次のシナリオへ").click()
    gm.find("dialog input[type=file]").set_input_files(tmp_path / "next.toml")
    expect(player.find("header")).to_contain_text("二日目")
    expect(player.find(".roster")).to_contain_text("山の神")
    expect(note(player, "handouts", "東")).to_contain_text("神の子")

    fighters = [{"name": "空席", "own_sheet": True}, {"name": "北", "npc": True}]
    guest = sit(open_room(server, {"game": "sumo", "fighters": fighters}, "sumo"), "p1")
    guest.find(".dock").get_by_role("button", name="シート").click()
    guest.find("dialog input[type=file]").first.set_input_files(kept)
    expect(at(guest, "name").locator("input")).to_have_value("東")
    submit(guest, "このシートで参加する")
    expect(guest.find(".roster")).to_contain_text("東")
