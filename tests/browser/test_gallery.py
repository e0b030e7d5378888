"""Entering abilities: from the gallery, as sentences, after an import, and from a shared file."""

import tomllib

import pytest
import tomli_w
from playwright.sync_api import expect

from gyoji.engine.runtime.scenarios import load_scenario
from tests.browser.seat import PHONE
from tests.browser.test_access import serious_violations
from tests.browser.test_prepare import at, downloaded, enter, open_sample, paste_import, unfold_all
from tests.browser.test_prepare import prepare as prepare
from tests.formats.fixtures import ninpo, souko
from tests.support.prepare import FLAME, open_room


def from_gallery(seat, within, search, name, *blanks):
    within.get_by_role("button", name="文例から作る").press("Enter")
    gallery = seat.find("dialog.gallery")
    with seat.page.expect_response(lambda reply: search in (reply.request.post_data or "")):
        gallery.get_by_label("検索").fill(search)
    gallery.locator(".patterns button").filter(has_text=search).first.press("Enter")
    gallery.get_by_label("名前").fill(name)
    for number, value in enumerate(blanks, 1):
        gallery.get_by_label(f"空欄{number}").fill(value)
    seat.page.keyboard.press("Enter")


def test_a_player_brings_ninpo_from_the_gallery_an_import_and_a_file(server, sit, tmp_path, axe):
    made = open_room(server)
    gm, player = sit(made, "gm"), sit(made, "p1", PHONE)
    player.button("自分のシートを入力する").click()
    text = "自分が回避判定に成功したときに使用できる。攻撃してきた者に集団戦ダメージ２点を与える。"
    paste_import(player, souko(ninpou=[ninpo("木霊", "サポート", effect=text, cost="3")]))
    imported = at(player, "ninpo[1]")
    expect(imported).to_contain_text("効果が未設定")
    player.pause()
    imported.locator("> summary").click()
    player.pause()
    imported.locator(".offers button").first.click()
    player.button("これにする").press("Enter")
    expect(imported.locator("> summary")).to_contain_text("目標に集団戦ダメージ2点を与える")
    expect(imported.locator("> summary")).to_contain_text("コスト3")
    assert serious_violations(player, axe) == []

    from_gallery(player, at(player, "ninpo"), "その攻撃への回避判定", "目眩まし", "３")
    expect(at(player, "ninpo[2].effects[1].amount").locator("input")).to_have_value("-3")

    shared = tmp_path / "里.toml"
    shared.write_text(
        tomli_w.dumps({"game": "shinobigami", "ninpo": [FLAME | {"name": "焔"}]}), "utf-8"
    )
    at(player, "ninpo").locator("input[type=file]").set_input_files(shared)
    player.page.get_by_label("焔", exact=True).check()
    player.button("選んだものを加える").press("Enter")
    player.button("このシートで参加する").press("Enter")
    for name in ("木霊", "目眩まし", "焔"):
        expect(gm.find(".fighter").first).to_contain_text(name)
    character = gm.find(".fighter h2").first.inner_text()
    expect(gm.find('.presence [data-seat="p1"]')).to_contain_text(f"（{character}）")


def test_a_search_that_finds_nothing_leaves_every_pattern_to_pick_from(prepare):
    host = prepare("shinobigami")
    host.button("文例から作る").press("Enter")
    patterns = host.find(".patterns button")
    expect(patterns.first).to_be_visible()
    every = patterns.count()
    host.page.get_by_label("検索").fill("鰻丼")
    expect(host.find("dialog .notice")).to_contain_text("近い文例がない")
    expect(patterns).to_have_count(every)


def test_a_sentence_is_written_piece_by_piece(prepare):
    host = prepare("shinobigami", "ninpo")
    enter(host, name="追い打ち", type="装備")
    host.page.get_by_label("効果を追加").select_option("修正")
    effect = at(host, "effects[1]")
    expect(host.find(".prep-status")).to_contain_text("効果 › 修正 › 修正する値: 入力してください")
    enter(host, **{"effects[1].stat": "与えるダメージ"})
    more = effect.get_by_label("＋ 条件など")
    expect(more).not_to_contain_text("重なる")  # nothing lasts, so nothing can stack
    more.select_option("when")
    host.button("条件に使える言葉").click()
    for word in ("相手", "生命力", "≦"):
        host.button(word).click()
    expect(effect.locator(".fault")).to_have_text("式が途中で終わっています")
    host.page.keyboard.type("２")
    expect(at(host, "effects[1].when").locator(".reading")).to_have_text("相手の生命力が2以下")
    more.select_option("how")
    enter(host, **{"effects[1].how": "倍にする", "effects[1].amount": "2"})
    expect(effect.locator(".sentence")).to_contain_text("倍にする")
    [written] = tomllib.loads(downloaded(host).decode())["ninpo"][0]["effects"]
    assert written.pop("when").replace(" ", "") == "相手.生命力≦２"
    assert written == {"do": "修正", "stat": "与えるダメージ", "amount": 2, "how": "倍"}


def test_a_named_skill_and_a_formula_go_into_the_scenario_and_out_to_the_library(prepare, tmp_path):
    host = prepare("taiga")
    open_sample(host)
    at(host, "fighters[1]").locator("> summary").click()
    from_gallery(host, at(host, "fighters[1].skills"), "回復", "野草の知恵")
    at(host, "formulas").locator("> summary").click()
    enter(host, **{"formulas.base_damage": "最大(1, 攻撃 - 防御)"})
    expect(at(host, "formulas.base_damage").locator(".reading")).to_have_text(
        "最大（1、攻撃−防御）"
    )
    scenario = load_scenario(downloaded(host))
    assert scenario.formulas.base_damage == "最大(1, 攻撃 - 防御)"
    assert scenario.fighters[0].skills[-1] == scenario.skills[-1].name == "野草の知恵"

    (shared := tmp_path / "卓.toml").write_bytes(downloaded(host, "定義を書き出す"))
    host.find("h1 a").click()
    expect(host.find(".kinds")).to_be_visible()
    host.find("input[type=file]").first.set_input_files(shared)
    expect(host.find('[data-kind="skills"]')).to_contain_text("野草の知恵")


def test_the_gm_gives_a_newcomer_an_art_in_mid_game(server, sit):
    made = server.create("taiga")
    gm = sit(made)
    gm.button("操作").click()
    gm.find('[data-control="add"]').press("Enter")
    enter(gm, name="山姥")
    from_gallery(gm, at(gm, "arts"), "回復", "薬草摘み")
    gm.button("卓に加える").press("Enter")
    expect(gm.find(".fighter").filter(has_text="山姥")).to_contain_text("薬草摘み")


def test_a_formula_lists_its_names_in_the_pages_language(prepare):
    host = prepare("shinen", "scenario")
    at(host, "formulas").locator("> summary").click()
    expect(at(host, "formulas.check_bonus")).to_contain_text("使える名前: 判定値 · レベル")


@pytest.mark.parametrize(("field", "search"), [("art", "体力を"), ("garb", "装甲に")])
def test_a_field_of_one_name_is_filled_from_the_gallery(prepare, field, search):
    host = prepare("exorcist", "scenario")
    host.button("PC").press("Enter")
    enter(host, **{"fighters[1].name": "汐見", "fighters[1].lore": "1"})
    beside = host.find(".definer").filter(has=at(host, f"fighters[1].{field}"))
    from_gallery(host, beside, search, "潮の加護")
    scenario = load_scenario(downloaded(host))
    assert getattr(scenario.fighters[0], field) == scenario.abilities[0].name == "潮の加護"


def test_a_fate_and_a_card_come_from_the_gallery_and_from_a_file(prepare, tmp_path):
    host = prepare("shinen", "scenario")
    host.button("PC").press("Enter")
    enter(host, **{"fighters[1].name": "リタ"})
    unfold_all(host)
    from_gallery(host, at(host, "fates"), "寿命", "短い灯", "７", "2")
    from_gallery(host, at(host, "deck"), "生命力", "渡し守の銭", "3", "4")
    expect(at(host, "fates[1]").locator("> summary")).to_contain_text("寿命を2年減らす")
    (shared := tmp_path / "卓.toml").write_text('game = "shinen"\ndeck = [{ number = 9 }]', "utf-8")
    at(host, "deck").locator("input[type=file]").set_input_files(shared)
    host.button("すべて加える").press("Enter")
    scenario = load_scenario(downloaded(host))
    assert [(each.number, each.name) for each in scenario.fates] == [(7, "短い灯")]
    assert [each.number for each in scenario.deck] == [3, 9]


def test_a_file_that_the_library_can_keep_only_part_of_also_starts_a_scenario(prepare, tmp_path):
    text = 'game = "shinen"\nweapons = [{ name = "櫂" }]\nfates = [{ number = 7, name = "水難" }]'
    (shared := tmp_path / "卓.toml").write_text(text, "utf-8")
    host = prepare("shinen")
    expect(host.find(".kinds")).to_be_visible()
    host.find("input[type=file]").first.set_input_files(shared)
    expect(host.find(".toast")).to_contain_text("新しいシナリオ")
    expect(host.find("[data-state]")).to_be_visible()
    unfold_all(host)
    expect(at(host, "fates[1]")).to_contain_text("水難")
    host.find("h1 a").click()
    expect(host.find('[data-kind="weapons"]')).to_contain_text("櫂")


def test_a_carrier_from_the_gallery_points_at_the_rule_that_it_needs(prepare):
    host = prepare("machinewalker", "scenario")
    host.button("PC").press("Enter")
    enter(host, **{"fighters[1].name": "白鯨"})
    at(host, "fighters[1]").get_by_text("その他の項目").click()
    from_gallery(host, host.find(".definer").filter(has=at(host, "fighters[1].hull")), "MC", "砂船")
    expect(host.find('[data-state="doubt"]')).to_contain_text("「マシンキャリア」を使わない")
    host.button("見る").press("Enter")
    host.page.get_by_label("マシンキャリア").check()
    expect(host.find('[data-state="sound"]')).to_be_visible()
