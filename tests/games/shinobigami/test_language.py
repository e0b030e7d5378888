"""Where ninpo meet the rules' edges, and random definitions played to the end."""

from functools import partial
from pathlib import Path
from random import Random

import pytest

from gyoji import GyojiError, Match
from gyoji.engine.reading import conform, type_of
from gyoji.engine.runtime.bots import BotReferee
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model.choices import Unleash, Use
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.verbs import Effect
from gyoji.games.shinobigami.model.ninpo.words import WORDS, Duration, Rule, Stat, Trigger
from gyoji.games.shinobigami.model.state import ShinobigamiState
from gyoji.games.shinobigami.model.terms import Grade, Tool
from gyoji.games.shinobigami.rules.conditions import life
from gyoji.text.message import Msg
from tests.games.shinobigami.dojo import (
    CLIMAX,
    FAIL,
    PASS,
    arena,
    duel,
    knowing,
    lines,
    ougi_of,
    rolled,
    strike,
    turn,
    with_ougi,
)
from tests.games.shinobigami.survey.test_survey import EXACT, PROPS, definition_of
from tests.games.uncached import Everything
from tests.support.play import everything_sent, open_prompts, random_answer
from tests.support.script import answer, assert_sound, scripted_match


def made(kind, *effects, **header):
    return {"name": "術", "type": kind, "effects": list(effects), **header}


@pytest.mark.parametrize(("when", "left"), [({}, 6), ({"damage": "接近戦"}, 2)])
def test_a_ninpo_for_before_damage_answers_an_ougis_loss_which_is_still_no_damage(when, left):
    shield = made("装備", {"do": "無効化"}, on="ダメージの前", when=when)
    state, a, b = duel(with_ougi("クリティカルヒット"), knowing(shield), phase=CLIMAX)
    turn(state, a, [1, 2, 3, 4][: 6 - left], turn=[Unleash(0, b.id)])
    assert life(state, b) == left


def test_what_works_by_itself_after_a_roll_waits_for_the_last_reroll():
    thorns = made(
        "装備", {"do": "忍具獲得", "tool": "兵糧丸"}, on="判定の後", when={"succeeded": False}
    )
    state, a, _ = duel(knowing(thorns, tools=["神通丸"]))
    rolled(state, a, FAIL, PASS, after_roll=[Tool.ELIXIR])
    assert a.tools == []
    rolled(state, a, FAIL)
    assert a.tools == [Tool.PILL]


def test_what_changes_a_roll_by_itself_sees_each_reroll_and_works_once():
    luck = made("装備", {"do": "振り直し"}, on="判定の後", when={"succeeded": False})
    state, a, _ = duel(knowing(luck), {"tools": ["遁甲符"]})
    assert rolled(state, a, FAIL, FAIL).grade is Grade.FAILURE
    assert rolled(state, a, PASS, FAIL, PASS, after_roll=[Tool.CHARM]).grade is Grade.SUCCESS


def test_a_modifier_against_me_reaches_an_attack_on_several_and_the_log_gives_its_condition():
    against_me = {"whose": "相手", "checks": ["命中判定"]}
    blur = made(
        "装備", {"do": "修正", "stat": "判定", "amount": -4, "when": against_me}, on="判定の前"
    )
    state, a, *_ = arena(knowing("地鳴り太鼓", skills=["怪力"]), {}, knowing(blur), plots=(3, 2, 2))
    ref = strike(state, a, None, PASS)
    assert ref.told("missed")
    assert "【術】：判定が命中判定なら、当事者の判定に-4" in lines(ref)


def test_a_scenarios_definition_comes_before_what_an_import_read():
    read = made("攻撃", {"do": "ダメージ", "melee": 1}, range=1, provisional=True)
    own = made("攻撃", {"do": "ダメージ", "melee": 3})
    for library, points in (([own], 3), ([], 1)):
        _, a, _ = duel(knowing(read), ninpo=library)
        assert [effect.melee for effect in a.sheet.ninpo[0].effects] == [points]


@pytest.mark.parametrize(
    ("verdict", "dice", "spent", "applied"),
    [
        ("認めない", [], 0, False),
        ("そのまま認める", [], 0, True),
        ("コストと判定つきで認める", PASS, 2, True),
        ("コストと判定つきで認める", [2, 2], 2, False),
    ],
)
def test_any_ninpo_can_be_declared_from_outside_the_scene(verdict, dice, spent, applied):
    ward = made("サポート", {"do": "無効化"}, on="ダメージの前", cost=2, skill="刀術")
    state, a, *_ = arena(knowing(ward), {}, {})
    a.present = False
    match, _ = scripted_match(GAME, state, dice)
    match.control(a.seat, "declare_ninpo", what=f"{a.id} 0")
    answer(match, "gm", verdict)
    assert [prompt.fields[0].key for prompt in match.prompts("gm")] == ["resolved"] * applied
    assert match.known("gm").fighters[0].spent == spent


def test_a_closed_sheet_is_not_asked_at_a_rare_trigger_until_its_ninpo_has_been_seen():
    spite = made("サポート", {"do": "忍具獲得", "tool": "兵糧丸"}, on="ダメージを受けたとき")
    state, a, b = duel({}, knowing(spite, npc=True, open_sheet=False), phase=CLIMAX)
    offers = [q.options for _, q in strike(state, a, b, PASS, FAIL, 1).asked if q.key == "react"]
    assert not any(Use(0) in options for options in offers)
    state.show_ability(b, "術")

    def if_offered(_, question):
        return question.options[0]

    strike(state, a, b, PASS, FAIL, 3, react=[if_offered] * 3)
    assert b.tools == [Tool.PILL]


ROWS = [definition_of(row) for row in EXACT.values()]
EFFECTS = [effect for row in ROWS for effect in row["effects"]]


def random_definition(rng, name):
    """One of the survey's, with some of its parts exchanged for others, if that is valid."""
    while True:
        written = rng.choice(ROWS) | {"name": name}
        written["effects"] = [*written["effects"], *rng.sample(EFFECTS, rng.randint(0, 2))]
        if rng.random() < 0.3:
            written["on"] = rng.choice(list(Trigger)).value
        try:
            conform(written, Ninpo)
        except GyojiError:
            continue
        return written


def random_sheet(rng, name):
    own = [random_definition(rng, f"{name}{n}") for n in range(6)]
    kind = rng.choice(
        ["クリティカルヒット", "範囲攻撃", "完全成功", "判定妨害", "絶対防御", "不死身"]
    )
    return with_ougi(
        kind,
        ninpo=[each for each in own if each["type"] != "背景"],
        background=[each for each in own if each["type"] == "背景"],
        reserve=["補助"],
        tools=["兵糧丸", "神通丸", "遁甲符"],
    )


@pytest.mark.parametrize("seed", range(6))
def test_random_definitions_play_to_the_end_with_saves_and_undos(seed):
    rng = Random(seed)
    state, *_ = arena(
        *(random_sheet(rng, name) for name in "甲乙丙"),
        **PROPS,
        **{"cycles": 1} if seed % 2 else {"phase": CLIMAX},
        options={"climax_limit": True},
    )
    match = Match.from_state(GAME, state, seed=seed)
    for step in range(2000):
        if match.over:
            break
        seat, prompt = open_prompts(match)[0]
        by_bot = seat == "gm" or rng.random() < 0.4
        value = (
            match.suggest(seat, prompt.id) if by_bot else random_answer(match, seat, prompt, rng)
        )
        match.answer(seat, prompt.id, value)
        assert_sound(match)
        if step % 25 == 10:
            sent = everything_sent(match, seat)
            match = Match.load(match.save())
            assert len(everything_sent(match, seat)) == len(sent)
            match.undo()
    assert match.over


class Chronicler(BotReferee):
    """Answers half of the players' questions at random, and keeps what is asked and told."""

    def __init__(self, state, seed):
        super().__init__(GAME, state, Random(seed))
        self.heard = []
        self.policies = {key: partial(self.answer, policy) for key, policy in GAME.bot.items()}

    def answer(self, policy, state, me, question, rng):
        wild = me is not state.gm and rng.random() < 0.5
        chosen = question.sample(rng) if wild else policy(state, me, question, rng)
        self.heard.append((me.id, question.key, question.write(chosen)))
        return chosen

    def tell(self, key, /, **values):
        self.heard.append(Msg(key, **values))


@pytest.mark.parametrize("seed", range(4))
def test_skipping_the_topics_that_nobody_has_changes_nothing(seed, monkeypatch):
    rng = Random(seed)
    sheets = [random_sheet(rng, name) for name in "甲乙丙"]

    def played():
        setting = {"cycles": 1} if seed % 2 else {"phase": CLIMAX}
        state, *_ = arena(*sheets, **PROPS, **setting, options={"climax_limit": True})
        bots = Chronicler(state, seed)
        bots.play_out()
        return bots.heard

    skipping = played()
    monkeypatch.setattr(ShinobigamiState, "topics", Everything())
    assert skipping == played()
    assert len(skipping) > 50


def test_the_manual_lists_every_word():
    manual = (Path(__file__).parents[3] / "docs/ninpo.md").read_text("utf-8")
    words = [word.names[0] for named in WORDS.values.values() for word in named]
    words += [each.value for family in (Trigger, Duration, Stat, Rule) for each in family]
    words += [kind.tag for kind in type_of(Effect).types]
    assert [word for word in words if word not in manual] == []


@pytest.mark.parametrize(("effect", "key"), [({"do": "回復"}, "uses"), ({"do": "逆凪"}, "uses_on")])
def test_the_log_names_a_support_ninpos_target_if_it_has_one(effect, key):
    state, a, _ = duel(knowing(made("サポート", effect)))
    assert len(turn(state, a, turn=[Use(0)]).told(key)) == 1


def test_a_skill_that_is_set_for_a_break_check_is_told_only_to_those_who_know_the_ougi():
    knack = made("装備", {"do": "指定特技変更", "skill": "怪力"}, on="判定の前")
    state, a, b, c = arena(with_ougi("クリティカルヒット"), knowing(knack), {}, plots=(3, 2, 1))
    b.knows = [ougi_of(a)]
    match, _ = scripted_match(GAME, state, PASS)
    answer(match, a.seat, ["Unleash", 0, b.id])
    answer(match, b.seat, True)
    heard = [any(event.key == "skill_set" for event in match.log(n.seat)) for n in (a, b, c)]
    assert heard == [True, True, False]


@pytest.mark.parametrize(
    ("present", "fighting", "counts"),
    [(True, True, True), (False, True, False), (True, False, False)],
)
def test_one_who_is_sent_off_still_counts_only_for_a_fight_that_they_were_in(
    present, fighting, counts
):
    state, a, _ = duel()
    a.present, state.fighting = present, fighting
    state.leave_scene(a)
    assert (a.out, a.present) == (True, counts)
