from gyoji.games.shinen.game import GAME
from gyoji.games.shinen.model.sheet import Options, ShinenScene
from tests.games.looking import awaited, said
from tests.games.shinen.table import (
    DREAM_DEMON,
    FALSEHOOD,
    FIVE,
    FOUR,
    GUARDIAN,
    MOON,
    ONE,
    THREE,
    TWO,
    choose,
    fight,
    live,
    planned,
    sheet,
)
from tests.support.play import Twins
from tests.support.script import answer


def three(*hands):
    state, *fighters = fight(sheet("甲", "東"), sheet("乙", "西", armour=(2,)), sheet("丙", "西"))
    for who, hand in zip(fighters, hands, strict=True):
        who.hand = list(hand)
    return state


def play_defaults(twins, until):
    """Returns the keys of the questions that were passed."""
    keys = []
    while awaited(twins.matches[0]) != [until]:
        keys.append(awaited(twins.matches[0])[0][1])
        twins.both(lambda match: match.control("gm", "pass_for_all"))
    return keys


def test_nobody_can_tell_who_holds_the_guardian_or_what_was_spent():
    first, second = (three([FIVE], [], hand) for hand in ([GUARDIAN, MOON], [FALSEHOOD, ONE]))
    for state in (first, second):
        state.fighters[1].free = state.fighters[2].free = 0
        state.options = Options(fumble=0)
    twins = Twins(GAME, first, second, ["p3"])
    assert twins.differ_for("p3")
    twins.both(lambda match: choose(match, "p1", "攻撃 → 乙"))
    assert "guard" in play_defaults(twins, ("f3", "act"))
    twins.answer("p3", "移動")
    twins.both(lambda match: match.undo())


def test_a_theft_shows_its_cards_to_thief_and_victim_alone():
    match = live(three([DREAM_DEMON], [THREE, FOUR], []), [1, 1, 1])
    choose(match, "p1", "攻撃 → 乙 ＋ 多彩なる夢魔")
    for seat in ("p1", "p2"):
        assert "甲は乙から黄の指輪(3)、赤の戦車(4)を奪った" in said(match, seat)
    for seat in ("p3", "gm", "spectator"):
        assert said(match, seat)[-1] == "甲は乙から手札を2枚奪った"


def test_the_others_cannot_tell_what_was_stolen_or_thrown_away():
    states = [three([DREAM_DEMON, *[ONE] * 5], hand, []) for hand in ([TWO] * 4, [FIVE] * 4)]
    twins = Twins(GAME, *states, ["p1", "p2"])
    twins.both(lambda match: match.control("gm", "overrule", who="f1", verdict="失敗"))
    twins.both(lambda match: choose(match, "p1", "攻撃 → 乙 ＋ 多彩なる夢魔"))
    play_defaults(twins, ("f1", "discard"))
    twins.answer("p1", [TWO], [FIVE])
    assert twins.differ_for("p2")


def test_players_learn_nothing_of_the_scenes_and_characters_to_come():
    def evening(name, life):
        foe = sheet(name, name, npc=True, offstage=True, max_life=life)
        scenes = [ShinenScene(title="朝"), ShinenScene(title=name, enter=(name,))]
        return planned(sheet("甲", "東"), foe, scenes=scenes)

    twins = Twins(GAME, evening("竜", 90), evening("鼠", 1), ["gm"])
    twins.both(lambda match: answer(match, "gm", "next_scene"))
    assert twins.differ_for("gm")


def test_players_cannot_tell_that_a_fight_follows_the_dream():
    def evening(fight):
        scenes = [ShinenScene(title="夜", dream=True, fight=fight)]
        return planned(sheet("甲", "東"), sheet("乙", "西", npc=True), scenes=scenes, fumble=0)

    twins = Twins(GAME, evening(True), evening(False), ["gm"])
    twins.answer("gm", "next_scene")
    assert awaited(twins.matches[0]) == [("f1", "theme")]
