"""Typed commands, on the example game and on a game that asks whatever a test gives it."""

from dataclasses import replace
from typing import Annotated
from unittest.mock import Mock

import pytest
from gyoji_sumo import GAME, Rikishi, Ring
from msgspec import Meta

from gyoji import GyojiError, Match
from gyoji.engine.controls import Among, control
from gyoji.engine.prompts import Label
from gyoji.engine.questions import Number, One, Some, Split, Words, riding
from gyoji.engine.runtime import timeline
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.table.chat.typed import TypedControl, complete, explain, read

TWO_EACH = """game = "sumo"
fighters = [{ name = "東", cards = [2, 3, 5] }, { name = "骸骨", npc = true, count = 2 }]
""".encode()

ACTIONS = {
    "hit1": Label("骸骨 1", group="攻撃"),
    "hit2": Label("骸骨 2", group="攻撃"),
    "hit3": Label("オーガ", group="攻撃"),
    "mind1": Label("骸骨 1", group="精神攻撃"),
    "mind2": Label("骸骨 2", group="精神攻撃"),
    "rest": Label("休息"),
    "far": Label("竜", group="攻撃"),
}
ACTION = One(
    "act",
    list(ACTIONS)[:-1],
    ACTIONS.get,
    lambda: [("far", "距離3、間合1")],
    title="行動",
)
CARDS = Some("cards", ["赤3", "青3", "黒7", "黒7"], 0, 3, title="カード")
RIDDEN = riding(
    ACTION, CARDS, Number("bonus", 0, 5, title="修正"), One("all", [False, True], title="全力")
)
CELL = One("to", [(3, 4), (4, 3), (0, 1)], lambda cell: Label("移動", cell=cell), title="移動先")
AIMED = One("aim", ["斬る", "撃つ"], lambda how: Label(how, cell=(3, 4)), title="攻撃")
PLOT = One("plot", [2, 3, 4, None], lambda n: f"プロット{n}" if n else "隠れる", title="プロット")
SPLIT = Split("dice", ["攻撃", "防御"], 5, title="配分")


@control(players=True)
def check(
    ref,
    ring: Ring,
    who: Rikishi,
    skill: Annotated[str, Among(lambda *_: ["夢歩き", "夢見", "剣"])],
    target: Annotated[int, Meta(ge=0, le=40)] = 10,
    bonus: int = 0,
): ...


@pytest.fixture
def asked(monkeypatch):
    def start(question):
        def step(ref, ring):
            ref.ask(ring.fighters[0], lambda: question)

        game = replace(GAME, step=step, controls=[check])
        monkeypatch.setattr(timeline, "find_game", lambda _: game)
        return Match.from_state(game, GAME.setup(load_scenario("sumo")))

    return start


def refusal(match, seat, line):
    with pytest.raises(GyojiError) as caught:
        read(match, seat, line, "ja")
    return caught.value.text("ja")


@pytest.mark.parametrize(
    ("question", "line", "value"),
    [
        (ACTION, "３", "hit3"),
        (ACTION, "攻撃　骸骨　２", "hit2"),
        (ACTION, "精神 骸骨1", "mind1"),
        (ACTION, "骸骨2 精神", "mind2"),
        (ACTION, "攻撃ｵｰｶﾞ", "hit3"),
        (ACTION, "おーが", "hit3"),
        (ACTION, "休", "rest"),
        (CARDS, "赤 黒", ["赤3", "黒7"]),
        (CARDS, "１、２", ["赤3", "青3"]),
        (CARDS, "黒7 黒7", ["黒7", "黒7"]),
        (CARDS, "なし", []),
        (
            Some("parts", ["wings", "great wings", "great tail"], title="-"),
            "wings great tail",
            ["wings", "great tail"],
        ),
        (
            One("build", ["Body 3, Art 2", "Body 2, Art 3"], title="-"),
            "body 2 art 3",
            "Body 2, Art 3",
        ),
        (RIDDEN, "6", {"act": "rest"}),
        (RIDDEN, "1 a b 2", {"act": "hit1", "cards": ["赤3", "青3"], "bonus": 2}),
        (RIDDEN, "攻撃 骸骨 2 4 全力", {"act": "hit2", "bonus": 4, "all": True}),
        (RIDDEN, "オーガ 修正＝１ 青", {"act": "hit3", "bonus": 1, "cards": ["青3"]}),
        (CELL, "D5", [3, 4]),
        (AIMED, "撃 d5", "撃つ"),
        (AIMED, "D5 斬", "斬る"),
        (CELL, "ｅ４", [4, 3]),
        (PLOT, "3", 3),
        (PLOT, "1", None),
        (SPLIT, "２ ３", [2, 3]),
        (SPLIT, "防御 1 攻撃 4", [4, 1]),
        (Number("n", -3, 9, title="数"), "ー２", -2),
        (Words("say", title="語り"), "霧の中、Ａが 3 歩", "霧の中、Ａが 3 歩"),
    ],
)
def test_a_line_answers_the_prompt(asked, question, line, value):
    match = asked(question)
    typed = read(match, "p1", line, "ja")
    assert typed.value == value
    match.answer("p1", *typed)


@pytest.mark.parametrize(
    ("question", "line", "says"),
    [
        (ACTION, "攻撃 骸骨", "候補: [1] 攻撃 骸骨 1、[2] 攻撃 骸骨 2"),
        (ACTION, "攻撃 竜", "「攻撃 竜」は選べません: 距離3、間合1"),
        (ACTION, "休足", "近い名前: 休息"),
        (ACTION, "9", "「9」は「行動」の選択肢にありません"),
        (ACTION, "休息 3", "「3」が余っています"),
        (RIDDEN, "全力", "「行動」への答えが必要です"),
        (RIDDEN, "9", "選択肢にありません"),
        (CELL, "E5", "選択肢にありません"),
        (SPLIT, "5", "合計が5になる2つの数"),
        (ACTION, " ", "/help"),
        (ACTION, "check", "[1] 夢歩き、[2] 夢見、[3] 剣"),
        (ACTION, "check 夢", "候補"),
    ],
)
def test_a_refusal_names_its_cause(asked, question, line, says):
    assert says in refusal(asked(question), "p1", line)


def test_a_number_is_the_label_and_never_the_place_in_the_list():
    match = Match.start(TWO_EACH, seed=1)
    assert read(match, "p1", "２", "ja").value == 2
    assert "[2] 2、[3] 3、[5] 5" in refusal(match, "p1", "1")


def test_a_seat_with_several_prompts_says_whose_and_can_change_an_answer():
    match = Match.start(TWO_EACH, seed=1)
    first, second = match.prompts("gm")
    assert "骸骨 1 3、骸骨 2 3" in refusal(match, "gm", "3")
    assert read(match, "gm", "3", "ja", shown=second.id) == (second.id, 3)
    match.answer("gm", *read(match, "gm", "骸骨 ２ １", "ja"))
    assert read(match, "gm", "3", "ja") == (first.id, 3)
    assert read(match, "gm", "骸骨2 3", "ja") == (match.view("gm").changeable[0].id, 3)


@pytest.mark.parametrize(
    ("line", "key", "values"),
    [
        ("一歩戻す 西", "steady", {"who": "f2"}),
        ("Give back 3", "steady", {"who": "f3"}),
        ("値 東 土俵際 ５", "set_value", {"what": "f1.footing", "value": "５"}),
        ("set value 東 名前 東 の海", "set_value", {"what": "f1.name", "value": "東 の海"}),
        ("ボット 東、西 いいえ", "hand_to_bot", {"fighters": ["f1", "f2"], "bot": False}),
        ("次の出目 3,4", "next_roll", {"faces": "3,4"}),
        ('add name = "鬼"', "add", {"sheet": 'name = "鬼"'}),
        ("複製 2", "clone", {"who": "f4", "count": 2}),
    ],
)
def test_a_line_uses_a_control(line, key, values):
    match = Match.start("sumo", seed=1)
    assert read(match, "gm", line, "ja") == TypedControl(key, values)
    match.control("gm", key, **values)


def test_a_players_only_fighter_goes_without_saying(asked):
    typed = read(asked(ACTION), "p1", "check 夢歩き １２ -1", "ja")
    assert typed.values == {"who": "f1", "skill": "夢歩き", "target": 12, "bonus": -1}


def test_a_control_never_guesses_whom_or_which():
    match = Match.start("sumo", seed=1)
    assert "[1] 東" in refusal(match, "gm", "キャラクターを退場")
    assert "この行動を打ち切る、ゲームを終了する" in refusal(match, "gm", "end")
    assert "当てはまるものがありません" in refusal(match, "p1", "end_match")


def test_completions_are_lines_that_read(asked):
    match = asked(RIDDEN)
    assert complete(match, "p1", "精神", "ja") == ["精神攻撃 骸骨 1", "精神攻撃 骸骨 2"]
    assert complete(match, "p1", "休息 赤", "ja") == ["休息 赤3"]
    assert complete(match, "gm", "退場", "ja") == ["キャラクターを退場させる", "場面から退場させる"]
    assert complete(match, "gm", "remove 西", "en") == ["Remove a fighter 西"]
    lines = complete(match, "p1", "", "ja")[:6]
    assert [read(match, "p1", line, "ja").value["act"] for line in lines] == list(ACTION.options)


def test_help_lists_choices_reasons_and_controls(asked):
    match = asked(RIDDEN)
    text = explain(match, "p1", "ja")
    for part in ("[6] 休息", "[×] 攻撃 竜 (距離3、間合1)", "[a] 赤3", "bonus=", "夢歩き|夢見|剣"):
        assert part in text
    assert explain(match, "spectator", "en") == "Nothing is being asked of you now"


def test_controls_are_listed_once_while_nothing_changes_and_afresh_after(monkeypatch):
    match = Match.start(TWO_EACH, seed=1)
    monkeypatch.setattr(match, "controls", listing := Mock(wraps=match.controls))
    assert len(complete(match, "gm", "remove ", "ja")) == 3
    key, values = read(match, "gm", "clone 骸骨 1", "ja")
    assert listing.call_count == 1
    match.control("gm", key, **values)
    assert len(complete(match, "gm", "remove ", "ja")) == 4
