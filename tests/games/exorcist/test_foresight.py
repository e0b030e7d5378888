from fractions import Fraction

import pytest

from gyoji.foresight.exact import distribution
from gyoji.games.exorcist.abilities.arts.foresight import Reveal
from gyoji.games.exorcist.game import GAME
from gyoji.games.exorcist.model.state import Held
from gyoji.games.exorcist.model.terms import Omen
from gyoji.games.exorcist.rules.checks import check
from tests.games.exorcist.names import Status
from tests.games.exorcist.table import Table, caster, checks, hit, kaii, miss, pc
from tests.games.looking import questions
from tests.support.play import Twins
from tests.support.script import Script

rule = pytest.mark.rule


def seer(*omens, lore=2, skills=(), foe=None, **options):
    sheet = caster("後々先々", lore, *skills, weapons=["中型近接祭具"])
    table = Table(sheet, foe or kaii(), **options)
    table.me.omens = [Held(Omen(omen), lore) for omen in omens]
    return table


def bent(table, faces, *reveals):
    """The foe's check, far from the seer's own turn."""
    with Script(GAME, faces, bend_check=reveals) as ref:
        return check(ref, table.state, table.foe, "dash", len(faces)), ref


def on_offer(omen, faces, **options):
    [question] = questions(bent(seer(omen, **options), faces)[1], "bend_check")
    return [(reveal.old, reveal.new) for reveal in question.options if reveal]


@rule("EX-40", "EX-42", "EX-93")
@pytest.mark.parametrize(("skills", "rounds"), [([], 2), (["後々先々・長"], 4)])
def test_it_costs_one_and_is_held_for_its_rounds(skills, rounds):
    table = seer(skills=skills)
    assert (checks(table.cast(omen=["参"]), "cast"), table.me.mp) == ([(8, "normal")], 5)
    table.turn(times=rounds - 1)
    assert table.me.omens == [Held(Omen.NUDGE, 1)]
    table.turn()
    assert not table.me.omens


@rule("EX-46", "EX-92")
@pytest.mark.parametrize(
    ("skills", "offered"), [([], "弐参肆伍陸"), (["後々先々・長"], "壱弐参肆伍陸")]
)
def test_only_the_long_skill_holds_duplicates(skills, offered):
    assert "".join(questions(seer("壱", skills=skills).cast(), "omen")[0].options) == offered


@rule("EX-47", "EX-48", "EX-49", "EX-50")
def test_what_each_omen_can_do_to_a_check():
    assert on_offer("壱", [1, 3, 6]) == [(3, 1), (6, 1)]
    assert on_offer("弐", [1, 4, 6]) == [(1, 4), (6, 4)]
    assert on_offer("参", [1, 3, 6]) == [(1, 2), (3, 4), (3, 2), (6, 5)]
    assert on_offer("肆", [3, 4, 5]) == [(4, 6), (5, 6)]
    assert on_offer("陸", [3, 4, 5]) == []
    assert on_offer("壱", [4, 5], later_edition=True) == [(4, 1)]


@rule("EX-43", "EX-44", "EX-45")
def test_several_omens_bend_anyones_check_and_are_used_up():
    table = seer("壱", "参", "陸")
    made, _ = bent(table, [6, 4, 2], Reveal(Omen.TO_ONE, 6, 1), Reveal(Omen.NUDGE, 4, 3))
    assert (made.passed, made.roll.read(tuple)) == (False, (1, 2, 3))
    assert [each.omen for each in table.me.omens] == ["陸"]


@rule("EX-50")
def test_a_changed_face_sets_off_bonus_damage():
    table = seer("肆")
    table.strike("中型近接祭具/精密攻撃", [*hit(4), 1], bend_check=[Reveal(Omen.TO_SIX, 4, 6)])
    assert table.foe.hp == 30 - 1 - 2


@rule("EX-51", "EX-52")
@pytest.mark.parametrize(
    ("reveal", "faces", "damage"),
    [
        (Reveal(Omen.TO_THREE, 1, 3), [1, 1], 4),
        (Reveal(Omen.TO_THREE, 5, 3), [6, 5], 9),
        (Reveal(Omen.FLIP), [1, 2], 11),
    ],
)
def test_omens_on_damage_dice(reveal, faces, damage):
    table = seer(reveal.omen)
    table.strike("中型近接祭具/強攻撃", [*hit(4), *faces], bend_damage=[reveal])
    assert table.foe.hp == 30 - damage


@rule("EX-41")
def test_nobody_else_not_even_the_gm_can_tell_what_is_held():
    def state():
        table = Table(caster("後々先々", 2, spirit=20), pc("B2", "乙"), kaii(body=9))
        table.state.queue = [2, 1]
        return table.state

    twins = Twins(GAME, state(), state(), insiders=["p1"])
    twins.answer("p1", "後々先々/1")
    twins.answer("p1", "壱", "陸")
    assert twins.differ_for("p1")
    windows = 0
    for _ in range(25):
        match = twins.matches[0]
        seat, prompt = next((s, p) for s in match.seats for p in match.prompts(s))
        windows += prompt.fields[0].key.startswith("bend")
        value = prompt.fields[0].default if seat == "p1" else match.suggest(seat, prompt.id)
        twins.answer(seat, value)
    assert windows
    twins.both(lambda match: match.undo())


@rule("EX-41")
def test_a_puppets_omens_stay_with_their_own_player():
    master = caster("呪祝詛詞", 1, "呪祝詛詞・傀儡", npc=True, side="敵")
    table = Table(master, caster("後々先々", at="D3", name="乙"))
    table.cast(miss(6), which={"way": Status.PUPPET})
    table.foe.omens = [Held(Omen.FLIP, 1)]
    seen = [GAME.known(table.state, seat).fighters[1].omens[0].omen for seat in ("gm", "p1")]
    assert (table.foe.seat, seen) == ("gm", [None, Omen.FLIP])


@rule("EX-41")
def test_a_puppet_that_is_reseated_takes_their_omens_to_the_new_seat():
    master = caster("呪祝詛詞", 1, "呪祝詛詞・傀儡", npc=True, side="敵")
    table = Table(master, pc("A1", "丙"), caster("後々先々", at="D3", name="乙"))
    table.cast(miss(6), which={"way": Status.PUPPET, "target": table.foe})
    table.foe.omens = [Held(Omen.FLIP, 1)]
    table.state.reseat(table.foe, "p1")
    seen = [GAME.known(table.state, seat).fighters[2].omens[0].omen for seat in ("p1", "p2")]
    assert (table.foe.seat, seen) == ("gm", [Omen.FLIP, None])
    table.turn()
    assert table.foe.seat == "p1"


def short_sighted(**foe):
    table = seer(lore=3, skills=["後々先々・短", "後々先々・長"], foe=kaii(**foe))
    table.cast(which={"way": Status.GLIMPSE})
    return table


@rule("EX-94", "EX-95", "EX-96")
def test_short_sight_costs_two_and_lasts_one_round():
    table = short_sighted()
    assert (table.me.mp, table.me.omens, list(table.me.effects)) == (4, [], [Status.GLIMPSE])
    table.turn()
    assert not table.me.effects


@rule("EX-97", "EX-98")
def test_the_seer_picks_their_attack_and_the_targets_evasion():
    table = short_sighted(evades=True)
    ref = table.strike("中型近接祭具", [*miss(4), *hit(4), 6, 1], evade=[1], result=[1, 1])
    assert [actor for actor, question in ref.asked if question.key == "result"] == [table.me] * 2
    assert (table.foe.hp, table.foe.evasion) == (27, 2)


@rule("EX-99")
def test_the_seer_picks_their_own_evasion():
    table = short_sighted()
    table.turn(table.foe)
    table.strike("#1", [*hit(3), 1, 6], evade=[1], result=[1])
    assert (table.me.hp, table.me.evasion) == (4, 5)


@pytest.mark.parametrize(("dice", "best", "worst"), [(1, "3/4", "1/4"), (4, "255/256", "225/256")])
def test_best_and_worst_of_two(dice, best, worst):
    table = seer()
    for roller, chance in ((table.me, best), (table.foe, worst)):
        odds = distribution(
            lambda ref, unit=roller: (
                check(ref, table.state, unit, "evade", dice, chooser=table.me).passed
            )
        )
        assert odds[True] == Fraction(chance)
