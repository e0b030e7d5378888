import pytest

from gyoji.engine.questions import wire
from gyoji.engine.widgets import Table
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model.choices import Unleash
from gyoji.games.shinobigami.model.ninpo.words import Trigger
from gyoji.games.shinobigami.model.situations import Check
from gyoji.games.shinobigami.model.state import Stage
from gyoji.games.shinobigami.model.terms import OugiKind
from gyoji.games.shinobigami.rules import using
from tests.games.looking import said
from tests.games.shinobigami.dojo import (
    CLIMAX,
    MELEE,
    arena,
    duel,
    knowing,
    ougi_of,
    play,
    secret_of,
    seek,
    with_ougi,
)
from tests.support.play import Twins, everything_sent, open_prompts
from tests.support.script import answer, scripted_match

FOR_ALLIES = {
    "name": "声援",
    "type": "サポート",
    "on": "判定の前",
    "when": {"whose": "味方"},
    "effects": [{"do": "修正", "stat": "判定"}],
}


def pass_on_everything(twins, inputs=40):
    """Attack and dodge plainly, and use nothing that is secret."""
    for _ in range(inputs):
        if not (prompts := open_prompts(twins.matches[0])):
            return
        seat, prompt = prompts[0]
        field = prompt.fields[0]
        values = [choice.value for choice in field.choices if not choice.barred]
        plain = [value for value in values if isinstance(value, list) and value[0] == "Attack"]
        twins.answer(seat, 3 if field.key == "plot" else plain[0] if plain else field.default)


@pytest.mark.rule("SG-05", "SG-06")
def test_a_plot_is_hidden_from_everyone_until_the_last_is_in():
    twins = Twins(GAME, arena({}, {}, {})[0], arena({}, {}, {})[0], insiders=["p1"])
    twins.answer("p1", 2, 6)
    twins.answer("p2", 4)
    twins.both(lambda match: match.undo())
    twins.answer("p2", 4)
    answer(twins.matches[0], "p3", 1)
    assert "プロット公開：A 2、B 4、C 1" in said(twins.matches[0], "spectator")


@pytest.mark.rule("SG-05")
def test_by_the_pages_letter_the_gm_is_told_the_plots():
    state, *_ = arena({}, {}, {"npc": True}, options={"gm_sees_plots": True})
    match, _ = scripted_match(GAME, state)
    answer(match, "p1", 5)
    answer(match, "p2", 2)
    assert "Aのプロットは5" in said(match, "gm")
    assert said(match, "p2") == ["第1ラウンド"]


def test_a_pit_and_a_kept_plot_are_hidden_like_plots():
    def declared():
        state, a, b = duel(knowing("奈落"), plots=None)
        state.stage, a.traps, a.doubled, b.doubled = Stage.PLOT, [a.sheet.ninpo[0]], True, True
        return state

    twins = Twins(GAME, declared(), declared(), insiders=["p1"])
    twins.answer("p1", 1, 6)
    twins.answer("p1", [2, 3])
    twins.answer("p2", [4, 5])
    twins.answer("p1", 2, 3)


@pytest.mark.parametrize("seed", range(3))
def test_which_tools_a_ninja_holds_is_hidden_until_one_is_used(seed):
    def fight(tools):
        return duel({"tools": tools}, knowing("巾着切り", MELEE), plots=None, phase=CLIMAX)[0]

    twins = Twins(GAME, fight(["兵糧丸"] * 2), fight(["神通丸", "遁甲符"]), ["p1", "gm"], seed)
    assert twins.differ_for("p1")
    assert twins.differ_for("gm")
    pass_on_everything(twins, 20)


@pytest.mark.parametrize("kind", list(OugiKind)[1:6])
def test_an_unused_ougi_is_hidden(kind):
    def fight(sheet):
        return duel(sheet, plots=None, phase=CLIMAX)[0]

    other = with_ougi(kind, "身削り", skill="幻術")
    other["ougi"][0]["name"] = "別の技"
    twins = Twins(GAME, fight(with_ougi("クリティカルヒット")), fight(other), ["p1", "gm"])
    assert twins.differ_for("p1")
    pass_on_everything(twins, 20)


def test_an_ougis_skill_stays_hidden_from_those_who_only_watch_it_broken():
    def fight(skill):
        state, a, b, c = arena(
            with_ougi("クリティカルヒット", skill=skill), {}, {}, plots=(3, 2, 1)
        )
        b.knows, c.present = [ougi_of(a)], False
        return state

    # 骨法術 and 怪力 are equally far from 刀術, so the dice give the same result.
    twins = Twins(GAME, fight("骨法術"), fight("怪力"), ["p1", "p2", "gm"])
    twins.answer("p1", wire(Unleash(0, "f2")))
    twins.answer("p2", True)
    assert any("指定特技は非公開" in line for line in said(twins.matches[0], "p3"))
    assert twins.differ_for("p2")


def test_a_trait_that_the_gm_resolves_is_told_to_nobody_else():
    def fight(text):
        sheet = with_ougi("クリティカルヒット", {"name": text, "type": "強み", "text": text})
        state, *_, c = arena(sheet, {}, {}, plots=(3, 2, 1))
        c.present = False
        return state

    twins = Twins(GAME, fight("滅びの刃"), fight("癒しの刃"), ["p1", "p2", "gm"])
    twins.answer("p1", wire(Unleash(0, "f2")))
    assert twins.matches[0].prompts("gm")[0].fields[0].key == "resolved"
    twins.answer("gm", True)


def test_a_secret_reaches_who_gains_it_and_who_shares_it_and_nobody_else():
    def fight(secret):
        return arena(
            *[{}] * 4,
            cycles=1,
            handouts=[{"who": "B", "secret": secret}],
            prizes=[{"name": "鍵", "holder": "B", "secret": secret}],
            emotions=[
                {"who": "C", "toward": "A", "emotion": "友情"},
                {"who": "D", "toward": "C", "emotion": "友情"},
            ],
        )[0]

    state = fight("実は双子")
    twins = Twins(GAME, state, fight("実は幽霊"), ["p2", "gm"])
    twins.answer("gm", "begin_cycle")
    twins.answer("gm", "f1")
    twins.answer("p1", [])
    twins.answer("p1", wire(seek(secret_of(state.fighter("f2"), state))))
    twins.both(lambda match: match.control("gm", "next_roll", faces="4,4"))
    twins.outsiders = ["p4", "spectator"]
    twins.answer("p1", "刀術")
    twins.answer("p3", None)  # no 感情修正
    match = twins.matches[0]
    for seat in ("p1", "p3"):
        assert "Bの【秘密】：実は双子" in said(match, seat)
        assert match.known(seat).story.cards[1].secrets[0].text is None
    twins.both(lambda match: match.undo())
    assert "実は双子".encode() not in everything_sent(match, "p4")


def test_the_gm_has_the_whole_grid_and_a_player_their_own_row():
    state, *_ = arena({}, {}, cycles=1, knowledge=[{"who": "B", "about": "A", "info": "居所"}])
    match, _ = scripted_match(GAME, state)

    def rows(seat):
        tables = [widget for widget in match.view(seat).widgets if isinstance(widget, Table)]
        return [[match.say(cell) for cell in row] for table in tables for row in table.rows]

    assert rows("gm") == [["A", "—", ""], ["B", "居所", "—"]]
    assert (rows("p1"), rows("spectator")) == ([["A", "—", ""]], [])


def test_an_evenings_sides_are_hidden_until_the_climax():
    def evening(side):
        helper = knowing(MELEE, FOR_ALLIES, side="里", npc=True)
        return arena({}, helper, {"side": side, "npc": True}, {"master": "C"}, cycles=1)[0]

    twins = Twins(GAME, evening("里"), evening("鬼"), insiders=["gm"])
    twins.both(lambda match: match.control("gm", "call_check", who="f3", skill="刀術"))
    assert [ninja.side for ninja in twins.matches[1].known("p1").fighters] == ["A", "B", "C", "C"]
    assert twins.differ_for("gm")
    state = evening("鬼")
    state.cycle = 1
    play(state, Stage.ROUND_START)
    assert [ninja.side for ninja in GAME.known(state, "p1").fighters] == ["A", "里", "鬼", "鬼"]


@pytest.mark.parametrize("is_open", [False, True])
def test_sides_make_allies_before_the_climax_only_if_they_are_open(is_open):
    helper = knowing(FOR_ALLIES, side="里")
    state, a, b = arena({"side": "里"}, helper, cycles=1, options={"open_sides": is_open})
    assert bool(using.usable(state, b, Trigger.BEFORE_CHECK, Check(a))) == is_open
    assert GAME.known(state, b.seat).fighter(a.id).side == ("里" if is_open else "A")


def test_the_gm_sees_every_secret_under_a_seat_id_that_came_over_the_wire():
    state, a, _ = duel({"tools": ["神通丸"]})
    assert GAME.known(state, b"gm".decode()).fighter(a.id).tools == ["神通丸"]
