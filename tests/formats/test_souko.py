import base64
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from gyoji import GyojiError, Match
from gyoji.engine.runtime.scenarios import to_scenario, to_sheet
from gyoji.formats.characters import read_characters
from gyoji.formats.shinobigami import link
from tests.formats.fixtures import PNG, ninpo, one, said, souko

LINK = "https://character-sheets.appspot.com/shinobigami/edit.html?key="


def test_a_sheet_comes_in_with_its_grid_and_its_attacks():
    character = one(souko())
    assert character.sheet["skills"] == ["刀術", "火術"]
    assert to_sheet({"game": "shinobigami"} | character.sheet).layout.filled == {0, 1, 3}
    basic, own = character.sheet["ninpo"]
    assert basic == {"name": "接近戦攻撃", "range": 1, "skill": "刀術"}
    assert (own["range"], own["cost"], own["skill"]) == (3, 2, "火術")
    assert own["effects"] == [{"do": "ダメージ", "ranged": 2}]
    assert character.colour == "#336699"
    assert (character.sheet["rank"], said(character, "unused")) == ("中忍", [])
    assert said(character, "to_fill") == ["まだ空欄の項目: 奥義、忍具"]


def test_imported_sheets_fight_to_the_end():
    rows = [
        ninpo("謎の術", "サポート", "呪術・幻術"),
        ninpo("斬", effect="接近戦ダメージ1点。回避にマイナス1"),
    ]
    sheets = [one(souko()).sheet, one(souko(ninpou=rows)).sheet]
    scenario = to_scenario({"game": "shinobigami", "fighters": sheets})
    matches = [Match.start(scenario, seed=seed, humans=[]) for seed in range(5)]
    assert all(match.over for match in matches)
    assert "焔返し" in "".join(match.say(event) for match in matches for event in match.log("gm"))


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("接近戦ダメージ1点と射撃戦ダメージ１点を与える", {"melee": 1, "ranged": 1}),
        ("2点の集団戦ダメージ。", {"group": 2}),
        ("接近戦。攻撃が成功すると、目標に接近戦ダメージを2点与えることができる。", {"melee": 2}),
        ("接近戦ダメージ1点か、射撃戦ダメージ2点", None),
        ("接近戦ダメージ1点。高所なら射撃戦ダメージ1点を追加。", None),
        ("射撃戦ダメージ1点と「マヒ」の変調を与える。", None),
        ("接近戦ダメージ1D6点", None),
        ("接近戦ダメージ0点", None),
    ],
)
def test_an_attack_is_defined_only_if_its_text_says_nothing_but_its_damage(text, damage):
    character = one(souko(ninpou=[ninpo("斬", effect=text)]))
    [learned] = character.sheet["ninpo"]
    assert learned["text"] == text
    assert learned.get("effects") == (damage and [{"do": "ダメージ", **damage}])
    assert any("GMが処理" in line for line in said(character, "to_fill")) == (not damage)


def test_only_the_ninpo_wraps_the_grid():
    def warned(*rows):
        return "魔界工学" in "".join(said(one(souko(skills={"f": "1"}, ninpou=rows)), "to_fill"))

    assert warned()
    assert not warned(ninpo("마계공학", "장비", "없음", range_="없음"))


def test_nothing_is_dropped_in_silence():
    character = one(
        souko(
            skills={"damage": {"check2": "1"}},
            ninpou=[ninpo("斬", range_="プロット値") | {"page": "基78"}],
            scenario={"mission": "生き残る"},
            personalities=[{"name": "朧", "emotion": "2"}],
        )
    )
    report = "\n".join(said(character, "unused") + said(character, "to_fill"))
    for part in ("忍術", "間合「プロット値」", "基78", "生き残る", "朧"):
        assert part in report


def test_the_hidden_part_and_the_portrait():
    character = one(
        souko(
            specialEffect=[{"name": "朧月", "skill": "刀術", "effect": "クリティカルヒット"}],
            item=[{"name": "兵糧丸", "count": "２"}],
            images={"uploadImage": "data:image/png;base64," + base64.b64encode(PNG).decode()},
        )
    )
    assert character.sheet["ougi"][0]["kind"] == "クリティカルヒット"
    assert character.sheet["tools"] == ["兵糧丸", "兵糧丸"]
    assert base64.b64decode(character.portrait.removeprefix("data:image/png;base64,")) == PNG


@pytest.mark.parametrize(
    "saved",
    [
        souko().encode("cp932"),
        souko().encode("utf-16"),
        f"\ufeff\r\n{souko()}",
        f"cb({souko()});",
        f"```json\n{souko().replace('ab', 'ＡＢ')}\n```",
    ],
    ids=["cp932", "utf-16", "bom", "jsonp", "from a chat"],
)
def test_however_it_was_saved(saved):
    assert one(saved).sheet == one(souko()).sheet


@pytest.fixture
def site(monkeypatch):
    """A stand-in for the sheet site. Gives the paths that it was asked for."""
    asked = []
    replies = {"good": souko().encode(), "wrong": b"{}", "huge": bytes(link.MOST_BYTES + 1)}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            body = replies.get(self.path.rpartition("=")[2])
            self.send_response(200 if body else 302)
            self.send_header("Location", "/elsewhere?key=good")
            self.end_headers()
            self.wfile.write(body or b"")

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(link, "SITE", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield asked
        server.shutdown()


def test_a_link_gives_only_its_key(site):
    assert one(f" {LINK}good&pass=secret#top\n").sheet == one(souko()).sheet
    assert site == ["/shinobigami/display?ajax=1&base64Image=1&key=good"]


@pytest.mark.parametrize(("key", "says"), [("wrong", "key"), ("moved", "302"), ("huge", "4 MiB")])
def test_a_bad_reply_is_named_and_no_redirect_is_followed(site, key, says):
    with pytest.raises(GyojiError, match=says):
        read_characters(LINK + key)
    assert len(site) == 1


def test_no_other_link_is_fetched(site):
    for other in (f"{link.SITE}/shinobigami/edit.html?key=good", f"{LINK}../good", LINK):
        with pytest.raises(GyojiError, match="only link"):
            read_characters(other)
    assert site == []
