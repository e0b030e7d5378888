"""Preparing in the browser, and bringing a sheet to the table."""

import re
from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from gyoji.engine.game import find_game
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.engine.scenery import with_files
from gyoji.engine.workshop import load_build
from gyoji.formats.bundles import read_bundle
from tests.browser.seat import DESKTOP, PHONE, Seat
from tests.browser.test_access import LOOKS, serious_violations
from tests.formats.fixtures import souko
from tests.support.prepare import FLAME, OPEN_PLACES, asker, open_room
from tests.support.server import KEY, SEED

GAMES = ["shinobigami", "exorcist", "shinen", "taiga", "machinewalker"]
MARKUP = "<img src=x onerror=alert(1)>"


def with_the_key(page):
    """Stores it as the lobby would."""
    page.add_init_script(f"if (location.host) localStorage['gyoji.hostKey'] = '\"{KEY}\"'")


@pytest.fixture
def prepare(server, visit):
    """The host, on a game's first page or in a new form of some kind."""

    def go(game, kind=None, screen=DESKTOP, **options):
        host = visit(f"{server.origin}/prepare#{game}", screen, with_the_key, **options)
        if kind:
            start_new(host, kind)
        return host

    return go


def start_new(host, kind):
    host.find(f'[data-kind="{kind}"]').get_by_role("button", name="新しく作る").click()
    expect(host.find("[data-state]")).to_be_visible()


def open_sample(host, rank=0, kind="scenario"):
    host.find(f'[data-kind="{kind}"] li').filter(has_text="サンプル").nth(rank).click()
    expect(host.find('[data-state="sound"]')).to_be_visible()


def at(seat, place):
    return seat.find(f'[data-place="{place}"]')


def enter(seat, **values):
    """Each key is a place, and each value is typed or chosen there."""
    for place, value in values.items():
        control = at(seat, place).locator("input:not([hidden]), textarea, select").last
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)


def unfold_all(seat):
    closed = seat.find(".prep details:not([open]) > summary")
    while closed.count():
        closed.evaluate_all("all => all.forEach(summary => summary.click())")


def downloaded(seat, button="TOMLで書き出す"):
    with seat.page.expect_download(timeout=60_000) as download:
        seat.button(button).click()
    return download.value.path().read_bytes()


def play_a_little(seat):
    """Whether answering gets anywhere. Some answers, such as a step on a map, log nothing."""
    seat.is_asked()
    rng, before = Random(SEED), seat.log.inner_text()
    for _ in range(30):
        if not seat.is_asked() or seat.log.inner_text() != before:
            return True
        seat.answer_somehow(rng)
    return False


def paste_import(seat, text):
    seat.button("ほかのツールから取り込む").click()
    seat.page.get_by_label("ここに貼り付ける").fill(text)
    seat.button("取り込む").click()


@pytest.mark.parametrize("game", GAMES)
def test_a_scenario_is_made_from_an_empty_form_and_played(prepare, game):
    host = prepare(game, "scenario")
    enter(host, title="初陣")
    for number, (kind, name) in enumerate([("PC", "甲"), ("敵・NPC", "乙")], 1):
        host.button(kind).click()
        expect(at(host, f"fighters[{number}].name").locator(".fault")).to_have_text(
            "入力してください"
        )
        expect(host.find("input:focus")).to_have_attribute("placeholder", "")
        host.page.keyboard.type(name)
    host.page.reload()
    expect(host.find(".fighter .caption")).to_have_text(["甲", "乙"])
    host.button("ひとりで遊ぶ").click()
    expect(host.find("h1")).to_have_text("初陣")
    assert play_a_little(host)


def whole_scenario(content):
    """A file's scenario, with the contents of its pictures in the place of their names."""
    bundle, scenario = read_bundle(BytesIO(content)), load_scenario(content)
    speakers = tuple(sorted(scenario.stage.speakers, key=lambda each: each.who))
    scenario = replace(scenario, stage=replace(scenario.stage, speakers=speakers))
    return with_files(scenario, lambda name: b"".join(bundle.pieces(name)))


@pytest.mark.parametrize("game", GAMES)
def test_every_sample_opens_and_saves_unchanged(prepare, game):
    host, workshop = prepare(game), find_game(game).workshop
    kinds = [("scenario", find_game(game).samples, whole_scenario, "ZIPで書き出す")]
    kinds += [("build", workshop.samples, load_build, "TOMLで書き出す")] if workshop else []
    for kind, samples, load, button in kinds:
        for rank, path in enumerate(samples.values()):
            open_sample(host, rank, kind)
            unfold_all(host)
            assert load(downloaded(host, button)) == load(path.read_bytes()), path.name
            host.page.go_back()


def test_a_fault_in_a_folded_field_is_brought_into_view(prepare):
    host = prepare("shinobigami")
    open_sample(host)
    at(host, "fighters[2]").locator("summary").click()
    at(host, "fighters[2]+").locator("summary").click()
    enter(host, **{"fighters[2].extra_life": "２１"})
    host.page.reload()
    host.button("卓を立てる").click()
    field = at(host, "fighters[2].extra_life")
    expect(field.locator(".fault")).to_contain_text("21は範囲外")
    expect(field.locator("input")).to_be_focused()


def test_a_removal_is_undone_and_a_draft_is_not_lost_unasked(prepare):
    host = prepare("shinobigami")
    open_sample(host)
    host.button("朱音を取り除く").click()
    host.button("小夜を取り除く").click()
    host.button("元に戻す").click()
    host.page.go_back()
    start_new(host, "scenario")
    host.page.go_back()
    host.page.get_by_role("button", name="を破棄する").click()
    host.button("やめる").click()
    host.find("li").filter(has_text="編集中").locator(".grow").first.click()
    expect(host.find(".fighter .caption")).to_have_text(["小夜", "鉄心", "玄斎"])


def test_two_tabs_keep_their_own_drafts(prepare):
    first = prepare("taiga", "scenario")
    enter(first, title="元の案")
    second = Seat(first.page.context.new_page())
    second.page.goto(first.page.url)
    enter(second, title="東の案")
    enter(first, title="西の案")
    for tab, title in [(first, "西の案"), (second, "東の案")]:
        tab.page.reload()
        expect(at(tab, "title").locator("input")).to_have_value(title)
    second.page.close()
    first.find("h1 a").click()
    expect(first.find("li").filter(has_text="編集中")).to_have_text(
        ["東の案編集中", "西の案編集中"]
    )


def test_a_saved_enemy_keeps_its_side_and_its_scenarios_ninpo(server, prepare, sit):
    enemy = {"name": "抜け忍", "npc": True, "side": "第三勢力", "ninpo": ["陽炎斬"]}
    scenario = {"title": "里", "fighters": [enemy], "ninpo": [FLAME | {"name": "陽炎斬"}]}
    asker(server)("PUT", "/library/scenario", scenario).raise_for_status()
    host = prepare("shinobigami")
    host.button("里 ライブラリ").click()
    at(host, "fighters[1]").locator("> summary").click()
    host.button("このキャラクターをライブラリに保存").click()
    expect(host.find(".toast")).to_contain_text("保存しました")
    asker(server)("DELETE", "/library/scenario", name="里")
    host.page.go_back()
    start_new(host, "scenario")
    host.button("敵・NPC").click()
    host.page.keyboard.type("下忍")
    host.button("ライブラリから").click()
    host.button("抜け忍").click()
    added = load_scenario(downloaded(host)).fighters[-1]
    assert (added.side, added.ninpo[0].range) == ("第三勢力", 3)

    gm = sit(server.create("shinobigami"))
    gm.button("操作").click()
    gm.find('[data-control="add"]').click()
    gm.button("ライブラリから").click()
    gm.button("抜け忍").click()
    expect(at(gm, "side").locator("input")).to_have_value("第三勢力")


def test_a_player_picks_only_what_the_gm_shares(server, sit):
    ninpo = [FLAME | {"name": name} for name in ("里の秘伝", "黒幕の切り札")]
    made = open_room(server, OPEN_PLACES | {"ninpo": ninpo})
    gm, player = sit(made, "gm"), sit(made, "p1", PHONE)
    gm.button("自作データを共有").click()
    gm.page.get_by_label("里の秘伝").check()
    gm.button("この内容で共有する").click()
    expect(gm.log).to_contain_text("自作データを変更した")
    player.button("自分のシートを入力する").click()
    enter(player, ninpo="里の秘伝")
    expect(at(player, "ninpo[1]")).to_contain_text("間合3")
    expect(player.find("dialog")).not_to_contain_text("切り札")
    player.button("このシートで参加する").click()
    expect(gm.find(".fighter").first).to_contain_text("里の秘伝")


@pytest.mark.parametrize(("game", "brush"), [("exorcist", "壁"), ("machinewalker", "岩壁")])
def test_a_map_is_painted_and_a_fighter_placed(prepare, game, brush):
    host = prepare(game, "scenario")
    expect(host.find('[data-state="fault"]')).to_be_visible()  # for want of a fighter
    host.page.route("**/check/scenario*", lambda route: None)  # holds the verdicts back
    host.button("PC").click()
    host.page.keyboard.type("甲")
    if game == "machinewalker":
        host.button("マップを使う").click()
    host.button(brush).click()
    host.find(".map").scroll_into_view_if_needed()

    def middle_of(column, row):
        across, down = (host.find(".ruler").get_by_text(name, exact=True) for name in (column, row))
        x, y = across.bounding_box(), down.bounding_box()
        return x["x"] + x["width"] / 2, y["y"] + y["height"] / 2

    start, end = middle_of("B", "3"), middle_of("D", "3")
    host.page.mouse.move(*start)
    host.page.mouse.down()
    host.page.unroute("**/check/scenario*")  # the fault goes in the middle of the stroke
    expect(host.find('[data-state="sound"]')).to_be_visible()
    host.page.mouse.move(*end)  # in one leap
    host.page.mouse.up()
    host.find(".painter").get_by_role("button", name="甲", exact=True).click()
    host.page.mouse.click(*middle_of("E", "5"))
    made = load_scenario(downloaded(host))
    rows = made.map.split() if isinstance(made.map, str) else made.map
    assert (rows[2][:5], "".join(rows).count("#"), made.fighters[0].at) == (".###.", 3, "E5")


def test_a_sheet_is_imported_and_played(prepare):
    host = prepare("shinobigami", "scenario")
    paste_import(host, souko())
    expect(host.find(".report")).to_be_visible()
    expect(host.find('.learning [aria-pressed="true"]')).to_have_text(["火術", "刀術"])
    host.button("敵・NPC").click()
    host.page.keyboard.type("下忍")
    host.button("ひとりで遊ぶ").click()
    expect(host.status).to_contain_text("霧丸")
    assert play_a_little(host)


def test_a_players_secrets_are_absent_from_the_gms_traffic(server, prepare, visit):
    heard = []

    def listen(page):
        page.on("websocket", lambda ws: ws.on("framereceived", lambda text: heard.append(text)))

    host = prepare("shinobigami", "scenario")
    listen(host.page)
    host.button("持ち込み枠").click()
    host.button("敵・NPC").click()
    host.page.keyboard.type("下忍")
    host.button("卓を立てる").click()
    expect(host.prompt).to_contain_text("PC1のシートを待っています")
    room = re.search(r"/room/(\w+)", host.page.url)[1]
    token = host.page.evaluate(f"JSON.parse(localStorage['gyoji.room.{room}']).tokens.p1")

    player = visit(f"{server.origin}/room/{room}#{token}", PHONE)
    player.button("自分のシートを入力する").click()
    paste_import(player, souko())
    player.pause()
    player.button("毒術").click()
    player.button("奥義を追加").click()
    enter(player, **{"ougi[1].name": "朧月夜", "ougi[1].kind": "不死身", "ougi[1].skill": "毒術"})
    enter(player, tools="遁甲符")
    player.button("このシートで参加する").click()
    expect(host.log).to_contain_text("PC1がシートを提出した")
    expect(player.find(".dock")).to_contain_text("霧丸のシートは提出済み")
    expect(player.button("シートを直す")).to_be_visible()
    expect(host.prompt).to_contain_text("シートがそろいました")
    host.button("ゲームを開始する").click()
    host.button("決定").press("Enter")  # a closed sheet is always asked what goes before the plot

    expect(player.prompt).to_be_visible()
    expect(player.button("自分のシートを入力する")).to_have_count(0)
    host.button("操作").click()
    expect(host.find('[data-control="set_value"]')).to_be_visible()
    traffic = "".join(map(str, heard))
    assert "霧丸" in traffic
    assert "朧月夜" not in traffic
    player.button("シート").click()
    player.button("ココフォリア用にコピー").click()
    expect(player.find("dialog textarea")).to_have_value(re.compile('"character".*霧丸'))


def test_a_saved_ninpo_is_picked_up_by_a_later_sheet(prepare):
    host = prepare("shinobigami", "ninpo")
    enter(host, name="不知火", type="攻撃", range="６", skill="火術")
    host.page.get_by_label("効果を追加").select_option("ダメージ")
    enter(host, **{"effects[1].ranged": "2"})
    says = re.compile("間合6.*射撃戦ダメージ2点")
    expect(host.find(".notice[data-about]")).to_have_text(says)
    host.button("ライブラリに保存").click()
    expect(host.find(".toast")).to_contain_text("保存しました")

    later = prepare("shinobigami", "scenario")
    later.button("PC").click()
    later.page.keyboard.type("甲")
    enter(later, **{"fighters[1].ninpo": "不知火"})
    expect(at(later, "fighters[1].ninpo[1]")).to_contain_text(says)
    later.button("敵・NPC").click()
    later.page.keyboard.type("乙")
    later.button("卓を立てる").click()
    later.page.wait_for_url("**/room/**")  # the form has such a card too
    expect(later.find(".fighter").first).to_contain_text("不知火")


def test_a_machine_is_built_in_the_garage_and_put_into_a_scenario(prepare):
    host = prepare("machinewalker")
    open_sample(host)
    host.page.get_by_role("link", name="ガレージで組む").click()
    offers = host.find(".offer")
    expect(offers.filter(has_text="パラゴン")).to_contain_text("足りません")
    offers.filter(has_text="ディガー").click()
    expect(host.find(".prep-status")).to_have_text("残金 700万")  # 1000, less a body at 300
    host.button("改造").click()
    offers.filter(has_text="装甲強化").click()
    expect(host.find(".prep-status")).to_have_text("残金 670万")
    host.button("シナリオに加える").click()
    expect(host.find(".fighter").last).to_contain_text("1号機")
    built = load_scenario(downloaded(host)).fighters[-1]
    assert (built.side, built.machine.frame) == ("調査隊", "ディガー")
    assert built.machine.modifications == ("装甲強化",)


@pytest.mark.parametrize("screen", [DESKTOP, PHONE])
def test_a_player_builds_with_no_key_and_brings_it_to_an_open_place(server, visit, sit, screen):
    visitor = visit(server.link.partition("#")[0], screen)
    visitor.page.get_by_role("link", name="MachineWalker").click()
    start_new(visitor, "build")
    visitor.find(".offer").filter(has_text="ハウンド").click()
    expect(visitor.find(".prep-status")).to_have_text("残金 250万")
    file = {"name": "a.toml", "mimeType": "text/plain", "buffer": downloaded(visitor)}

    place = {"name": "PC1", "own_sheet": True, "funds": 800}
    room = open_room(server, {"fighters": [place]}, "machinewalker")
    gm, player = sit(room, "gm"), sit(room, "p1", screen)
    player.button("自分のシートを入力する").click()
    player.button("ガレージで組む").click()
    garage = player.find("dialog:has(.garage)")
    expect(garage.locator(".prep-status")).to_have_text("残金 800万")
    expect(garage.locator(".offer").filter(has_text="パラゴン")).to_contain_text("足りません")
    garage.locator('input[type="file"]').set_input_files(file)
    expect(garage).to_contain_text("1号機（ハウンド")
    player.button("シートに反映").click()
    expect(garage).to_have_count(0)
    player.button("このシートで参加する").click()
    expect(gm.find(".fighter")).to_contain_text(re.compile(r"ハウンド.*残金\D*50(?!\d)", re.S))


def test_a_sheet_written_with_no_key_is_brought_to_a_table(server, visit, sit):
    visitor = visit(server.link.partition("#")[0], PHONE)
    visitor.find('a[href="/prepare#shinobigami"]').click()
    expect(visitor.find("[data-kind]")).to_have_count(1)
    start_new(visitor, "sheet")
    enter(visitor, name="霞")
    file = {"name": "a.toml", "mimeType": "text/plain", "buffer": downloaded(visitor)}

    made = open_room(server)
    gm, player = sit(made, "gm"), sit(made, "p1")
    player.button("自分のシートを入力する").click()
    player.button("ほかのツールから取り込む").click()
    player.find('dialog input[type="file"]').last.set_input_files(file)
    expect(at(player, "name").locator("input")).to_have_value("霞")
    player.button("このシートで参加する").click()
    expect(gm.find(".fighter").first).to_contain_text("霞")


def test_the_gm_adds_a_library_enemy_whose_markup_stays_text(server, prepare, sit):
    host = prepare("taiga", "enemy")
    enter(host, name=MARKUP, gear="戦斧")
    host.button("ライブラリに保存").click()
    expect(host.find(".toast")).to_contain_text(MARKUP)
    host.button("シナリオに加える").click()
    expect(host.find(".fighter .caption")).to_have_text(MARKUP)
    host.find("h1 a").click()
    expect(host.find('[data-kind="enemy"]')).to_contain_text(MARKUP)

    gm = sit(server.create("taiga"))
    gm.button("操作").click()
    gm.find('[data-control="add"]').click()
    gm.button("ライブラリから").click()
    gm.button(MARKUP).click()
    expect(at(gm, "side").locator("input")).to_have_value("野盗")
    gm.button("卓に加える").click()
    expect(gm.find(".fighter").filter(has_text=MARKUP)).to_have_count(1)
    assert host.find('img[src="x"]').count() == gm.find('img[src="x"]').count() == 0


@LOOKS
@pytest.mark.parametrize("game", GAMES)
def test_axe_finds_no_serious_violation(prepare, axe, game, screen, scheme):
    host = prepare(game, screen=screen, color_scheme=scheme)
    expect(host.find(".kinds")).to_be_visible()
    assert serious_violations(host, axe) == []
    open_sample(host)
    for place in ("fighters[1]", "fighters[1]+", "options"):
        at(host, place).locator("> summary").click()
    enter(host, **{"fighters[1].name": ""})
    expect(host.find(".fault")).to_be_visible()
    assert serious_violations(host, axe) == []
    assert host.page.evaluate("document.documentElement.scrollWidth") == screen["viewport"]["width"]
    if game == "machinewalker":
        host.page.get_by_role("link", name="ガレージで組む").click()
        expect(host.find(".offer").first).to_be_visible()
        assert serious_violations(host, axe) == []


def test_a_dice_table_goes_from_the_library_into_a_scenario(prepare):
    host = prepare("taiga", "dice_tables")
    enter(host, name="天気表", dice="1D2")
    at(host, "results").locator("textarea").fill("1:晴れ\n2:雨")
    host.button("ライブラリに保存").click()
    expect(host.find(".toast")).to_contain_text("天気表")
    host.find("h1 a").click()
    open_sample(host)
    tables = at(host, "dice_tables")
    if not tables.is_visible():
        host.find("summary").last.click()
    tables.get_by_role("button", name="ライブラリから").click()
    host.button("天気表").click()
    expect(tables.locator("textarea")).to_have_value("1:晴れ\n2:雨")
