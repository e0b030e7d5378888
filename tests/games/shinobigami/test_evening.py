import pytest

from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.errors import Refused
from gyoji.games.shinobigami.game import GAME
from gyoji.games.shinobigami.model import information
from gyoji.games.shinobigami.model.choices import (
    DRAMA,
    Ambush,
    Attack,
    DramaCheck,
    Flashback,
    TakeInfo,
    Unleash,
)
from gyoji.games.shinobigami.model.state import Stage
from gyoji.games.shinobigami.model.terms import (
    Ailment,
    Emotion,
    InfoKind,
    OugiKind,
    Phase,
    Purpose,
    SkillField,
)
from gyoji.games.shinobigami.rules import ailments, cycles, ready_ougi, scenes
from gyoji.games.shinobigami.rules.conditions import life
from gyoji.games.shinobigami.rules.evening import put_away
from tests.games.looking import asked
from tests.games.shinobigami.dojo import (
    CLIMAX,
    FAIL,
    PASS,
    arena,
    knowers,
    lines,
    location_of,
    offered,
    play,
    script,
    secret_of,
    seek,
    turn,
    with_ougi,
)
from tests.support.play import open_prompts
from tests.support.script import answer, scripted_match

HANDOUTS = [{"who": name, "mission": f"{name}の使命", "secret": f"{name}の裏"} for name in "ABC"]


def evening(a=None, b=None, c=None, *more, cycles=2, **scenario):
    return arena(a or {}, b or {}, c or {}, *more, cycles=cycles, handouts=HANDOUTS, **scenario)


def test_each_player_has_a_scene_a_cycle_and_then_comes_the_climax():
    state, *_ = evening({}, {}, {"npc": True}, battlefield="雑踏")
    ref = play(state, Stage.ROUND_START)
    assert [event["who"] for event in ref.told("scene")] == ["A", "B", "A", "B"]
    assert (state.phase, state.battlefield, len(state.here())) == (Phase.CLIMAX, "雑踏", 3)


def test_an_information_check_is_shared_one_step():
    bonds = [
        {"who": "C", "toward": "A", "emotion": "殺意"},
        {"who": "D", "toward": "C", "emotion": "殺意"},
    ]
    state, _, b, *_ = evening({}, {}, {}, {}, emotions=bonds)
    play(state, Stage.SCENE_END, PASS, drama=[seek(secret_of(b, state))])
    assert knowers(state, secret_of(b, state)) == ["A", "B", "C"]


def test_a_forgotten_emotion_shares_nothing():
    state, a, b, c = evening()
    c.emotions, c.forgotten = {a.id: Emotion.LOVE}, [a.id]
    play(
        state,
        Stage.SCENE_END,
        PASS,
        drama=[DramaCheck(Purpose.INFORMATION, b.id, InfoKind.LOCATION)],
    )
    assert (a.knows, c.knows) == ([location_of(b)], [])


def test_an_emotion_check_binds_two_who_are_present():
    state, a, b, c = evening()
    answers = {"guests": [[b]], "emotion": [Emotion.ENVY, Emotion.LOYALTY]}
    ref = play(
        state, Stage.SCENE_END, PASS, 3, 4, drama=[DramaCheck(Purpose.EMOTION, b.id)], **answers
    )
    assert DramaCheck(Purpose.EMOTION, c.id) not in offered(ref, "drama")
    assert (a.feeling(b), b.feeling(a)) == (Emotion.ENVY, Emotion.LOYALTY)


@pytest.mark.parametrize(("dice", "left"), [(PASS, 6), (FAIL, 5)])
def test_a_recovery_check(dice, left):
    state, a, *_ = evening()
    a.lost = [SkillField.CRAFT]
    play(state, Stage.SCENE_END, dice, drama=[DramaCheck(Purpose.RECOVERY)])
    assert life(state, a) == left


def test_a_fight_needs_a_location_and_an_emotion_lets_one_join():
    state, a, b, c, d = evening({}, {}, {}, {})
    a.knows, c.emotions = [location_of(b)], {b.id: Emotion.LOVE}
    ref = play(
        state, Stage.ROUND_START, 2, scene=[Ambush(b.id)], roll_battlefield=[True], join=[True]
    )
    assert (offered(ref, "scene"), asked(ref, "join")) == ([DRAMA, Ambush(b.id)], ["C"])
    assert (state.here(), d.present, state.battlefield) == ([a, b, c], False, "水中")


def test_what_a_fight_did_carries_into_the_climax():
    state, a, b, _ = evening(cycles=1)
    a.knows = [location_of(b)]
    answers = {"scene": [Ambush(b.id)], "plot": [3, 2], "turn": [Attack(0, b.id)]}
    play(state, Stage.FIGHT_OVER, PASS, FAIL, 1, **answers)
    assert b.out
    play(state, Stage.ROUND_START)
    assert (state.phase, b in state.here(), b.lost) == (Phase.CLIMAX, True, [SkillField.CRAFT])
    assert (a.used, a.knows) == ([], [location_of(b)])


@pytest.mark.rule("SG-34")
def test_the_missing_stay_out_of_others_scenes_but_have_their_own():
    state, a, b, c = evening()
    b.missing, a.knows, b.emotions = True, [location_of(b), location_of(c)], {a.id: Emotion.LOVE}
    ref = play(state, Stage.DRAMA)
    assert (offered(ref, "scene"), offered(ref, "guests")) == ([DRAMA, Ambush(c.id)], [c])
    match, _ = scripted_match(GAME, state)
    assert "walk_in" not in [form.key for form in match.controls(b.seat)]
    with pytest.raises(Refused, match="missing"):
        match.control("gm", "admit", who=b.id)
    play(state, Stage.SCENE_START)
    assert state.here() == [b]


@pytest.mark.rule("SG-34")
def test_the_missing_cannot_join_a_fight():
    state, a, b, c = evening()
    a.knows, c.emotions, c.missing = [location_of(b)], {b.id: Emotion.LOVE}, True
    assert asked(play(state, Stage.ROUND_START, scene=[Ambush(b.id)]), "join") == []


@pytest.mark.rule("SG-41")
def test_in_drama_an_ougi_is_used_once_a_cycle():
    state, a, *_ = evening(with_ougi("完全成功"))
    boosted = {"skill": "刀術", "boosts": [Unleash(0)]}
    play(
        state,
        Stage.SCENE_END,
        drama=[DramaCheck(Purpose.INFORMATION, "f2", InfoKind.LOCATION)],
        skill=[boosted],
    )
    play(state, Stage.CYCLE_END)
    assert (len(a.knows), ready_ougi.ready(state, a, OugiKind.PERFECT)) == (1, [])
    play(state, Stage.BETWEEN_SCENES)
    assert ready_ougi.ready(state, a, OugiKind.PERFECT) == [Unleash(0)]


@pytest.mark.rule("SG-53")
def test_the_incapacitated_get_one_life_back_as_a_scene_starts():
    state, _, b, c = evening()
    b.lost, c.lost = list(SkillField), list(SkillField)[1:]
    play(state, Stage.SCENE_START, recover=[SkillField.SCHEME])
    assert (life(state, b), life(state, c), SkillField.SCHEME in b.lost) == (1, 1, False)


def test_at_the_cycles_end_one_success_removes_every_stack():
    state, a, *_ = evening({"skills": ["刀術", "怪力", "身体操術"]})
    a.paralysed, a.broken = list(a.sheet.skills[:2]), True
    play(state, Stage.CYCLE_END)
    ref = play(state, Stage.BETWEEN_SCENES, PASS, [2, 3])
    assert "Aの変調の回復判定 身体操術→絡繰術 11 (5+6) ＞ 8[4,4] ＞ 失敗" in lines(ref)
    assert ailments.held(a) == [Ailment.BREAKDOWN]


def test_a_follower_comes_along_and_wins_with_its_master():
    state, a, b, _, d = evening({}, {}, {}, {"master": "A", "life": 1})
    a.knows = [location_of(b)]
    answers = {"scene": [Ambush(b.id)], "plot": [6, 2, 3], "turn": [Attack(0, b.id)]}
    ref = play(state, Stage.FIGHT_OVER, PASS, FAIL, 1, **answers)
    assert (d.seat, state.round, state.winners, asked(ref, "spoil")) == (a.seat, 1, ["A"], ["A"])
    assert "D" not in [event["who"] for event in play(state, Stage.CYCLE_END).told("scene")]


@pytest.mark.parametrize(
    ("for_damage", "dice", "left"), [(False, [1, 2, *FAIL, 1], 5), (True, [*PASS, *FAIL, 1, 3], 4)]
)
def test_a_flashback_tells_the_secret_for_a_bonus_once(for_damage, dice, left):
    options = {"late_flashback": False}
    state, a, b, _ = evening(cycles=0, phase=CLIMAX, plots=(2, 2, 1), options=options)
    turn(state, a, dice, turn=[{"turn": Attack(0, b.id), "boosts": [Flashback(for_damage)]}])
    assert (life(state, b), knowers(state, secret_of(a, state))) == (left, ["A", "B", "C"])
    a.used = []
    assert not hasattr(turn(state, a).asked[0][1], "parts")


def test_players_walk_in_and_hand_things_over():
    state, a, b, c = evening(prizes=[{"name": "鍵", "holder": "A"}])
    information.record(state, a, secret_of(c, state))
    b.knows = [location_of(a)]
    play(state, Stage.DRAMA)
    match, _ = scripted_match(GAME, state)
    match.control(b.seat, "walk_in", who=b.id)
    for _ in range(2):
        [form] = [form for form in match.controls(a.seat) if form.key == "hand_over"]
        assert "Aの【秘密】" not in [
            match.say(choice.label.text) for choice in form.fields[0].choices
        ]
        match.control(a.seat, "hand_over", what=form.fields[0].choices[-1].value, to=b.id)
    seen = match.known(b.seat)
    assert (seen.story.cards[3].holder, seen.story.cards[2].secrets[0].text) == (b.id, "Cの裏")


def test_an_emotion_lets_one_join_before_any_rounds_reveal():
    state, a, b, c, d, e = evening({}, {}, {}, {}, {"master": "C", "life": 1})
    a.knows, c.emotions, d.emotions = [location_of(b)], {b.id: Emotion.LOVE}, {c.id: Emotion.LOVE}
    play(state, Stage.VERDICT, scene=[Ambush(b.id)], join=[False], plot=[6, 1])
    match, _ = scripted_match(GAME, state)
    answer(match, a.seat, 6)
    match.control(c.seat, "join_fight", who=c.id)
    assert [prompt.actor for _, prompt in open_prompts(match)] == [a.id, b.id, c.id, e.id]
    assert "join_fight" not in [form.key for form in match.controls(d.seat)]


def test_a_follower_left_alone_wins_the_spoil_for_its_master():
    state, a, b, c, _ = evening({}, {}, {}, {"master": "A"}, cycles=0, plots=(1, 1, 1, 1))
    for fallen in (a, b, c):
        fallen.out = fallen.dropped = True
    ref = play(state, Stage.FIGHT_OVER, spoil=[TakeInfo(b.id, secret_of(b, state))])
    assert {spoil.loser for spoil in offered(ref, "spoil") if spoil} == {b.id, c.id}
    assert knowers(state, secret_of(b, state)) == ["A", "B"]


def test_a_scene_player_who_has_been_taken_out_has_no_scene():
    state, a, *_ = evening()
    with script() as ref:
        cycles.begin(ref, state)
        cycles.start_scene(ref, state, a)
        a.out = True
        scenes.open_scene(ref, state)
    assert (state.stage, ref.asked) == (Stage.BETWEEN_SCENES, [])


def test_a_fight_that_cuts_a_cycles_end_short_still_ends_the_cycle():
    state, a, b, c = evening()
    a.had_scene, state.stage = True, Stage.CYCLE_END
    b.dropped = b.out = c.dropped = c.out = c.dead = True
    state.story.absent = {b.id: False, c.id: True}
    with script() as ref:
        put_away(ref, state)
    assert (a.had_scene, state.story.absent) == (False, {b.id: True, c.id: False})


@pytest.mark.parametrize(
    ("written", "phases"),
    [
        ([], [None, CLIMAX, None]),
        ([{"fight": True}], [None, CLIMAX, None]),
        ([{}, {"fight": True}, {"fight": True}], [None, None, CLIMAX, None]),
        ([{"fight": True, "after_cycle": 1}], [None, None, CLIMAX, None]),
        ([{}, {"phase": CLIMAX}, {"fight": True}, {"ending": True}], [None, CLIMAX, None, None]),
    ],
)
def test_an_evening_gets_the_introduction_climax_and_ending_that_it_lacks(written, phases):
    scenario = {"game": "shinobigami", "fighters": [{"name": "A"}], "cycles": 1, "scenes": written}
    played = to_scenario(scenario).script()
    assert [scene.phase for scene in played] == phases
    assert [scene.ending for scene in played] == [False] * (len(phases) - 1) + [True]
    assert (played[0].fight, played[-2].fight) == (False, True)
