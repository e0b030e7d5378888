import pytest

from gyoji import GyojiError
from gyoji.games.taiga.model.terms import Ground, Skill, Stat, Status
from gyoji.games.taiga.rules.attack import Strike
from gyoji.games.taiga.rules.orders import Move
from tests.games.taiga.arena import (
    LOSES,
    TIED,
    WINS,
    act,
    arena,
    control,
    end_round,
    foe,
    hero,
    offered,
    strike,
    total,
    use,
)


def rounds_until(state, ended):
    for count in range(1, 20):
        end_round(state)
        if ended():
            return count
    raise AssertionError("it never ends")


def defences(ref, who):
    return [guard.stat for guard in offered(ref, "defend", who)]


@pytest.mark.rule("HR-73")
def test_healing_uses_base_spirit():
    state, a, _ = arena(hero("治癒魔法,詠唱"), foe())
    a.hp, a.shape = 1, Stat.SPIRIT
    use(state, a, Skill.CHANT)
    use(state, a, Skill.HEAL, dice=[3, 4])
    assert a.hp == 1 + 7 + 5


def test_one_revived_among_enemies_falls_back():
    state, a, ally, b = arena(hero("再生魔法", row=6), hero(), foe())
    ally.hp = -20
    act(state, b, Move(4))
    use(state, a, Skill.REVIVE, ally)
    assert (ally.hp, ally.row) == (5, 5)


@pytest.mark.rule("HR-75")
@pytest.mark.parametrize(("count", "penalty"), [(4, 0), (6, 2)])
def test_a_blast_loses_one_for_each_target_beyond_spirit(count, penalty):
    state, a, *foes = arena(hero("範囲魔法", spirit=4), foe(count=6))
    dice = [3, 4] * (1 + count)
    ref = act(state, a, Strike("", (Skill.BLAST,)), dice, targets=[foes[:count]])
    assert total(ref, "attack_rolled") == 11 - penalty


def test_a_chant_doubles_spirit_for_one_spell():
    state, a, b = arena(hero("詠唱"), foe())
    use(state, a, Skill.CHANT)
    totals = [total(strike(state, a, b, TIED, stat="精神"), "attack_rolled") for _ in range(2)]
    assert totals == [17, 12]


@pytest.mark.rule("HR-76", "HR-81", "HR-83")
@pytest.mark.parametrize("spell", [Skill.CHANT, Skill.ENCHANT, Skill.MAGIC_SHIELD])
def test_a_spell_shows_to_second_sight_and_hampers_against_detection(spell):
    state, a, b = arena(hero("霊的視力"), foe([spell.value, "隠密"]))
    use(state, b, spell)
    assert total(control(state, "detect_magic", dice=TIED, who=a.id, against=b.id), "checked") == 10
    use(state, b, Skill.STEALTH)
    assert use(state, a, Skill.SECOND_SIGHT).told("spells_seen")
    assert not b.hidden


@pytest.mark.rule("HR-77", "HR-78")
def test_a_summon_strikes_magically_and_lasts_spirit_rounds():
    state, a, b = arena(hero("召喚魔法", spirit=3), foe())
    use(state, a, Skill.SUMMON)
    beast = state.fighters[-1]
    assert Stat.SPIRIT in defences(strike(state, beast, b, TIED), b)
    assert rounds_until(state, lambda: beast.out) == 3


@pytest.mark.rule("HR-79", "HR-82")
@pytest.mark.parametrize("spell", [Skill.ENCHANT, Skill.MAGIC_SHIELD])
def test_a_lasting_spell_runs_for_the_casters_spirit(spell):
    state, a, ally, _ = arena(hero(spell.value, spirit=3), hero(), foe())
    use(state, a, spell, ally)
    assert rounds_until(state, lambda: not ally.effects) == 3


@pytest.mark.rule("HR-80")
def test_an_enchanted_attack_may_be_defended_with_spirit():
    state, a, b = arena(hero("魔力付与"), foe())
    assert defences(strike(state, a, b, TIED), b) == [Stat.VALOUR, Stat.AGILITY]
    use(state, a, Skill.ENCHANT)
    assert defences(strike(state, a, b, TIED), b) == list(Stat)


@pytest.mark.rule("HR-84", "HR-85")
def test_a_barrier_takes_the_attacks_on_its_row_and_fades():
    state, a, b = arena(hero("結界魔法", spirit=4), foe())
    use(state, a, Skill.BARRIER)
    barrier = state.fighters[-1]
    strike(state, b, a, [2, 3, 6])
    assert (a.hp, barrier.hp) == (50, 8 - (10 - 6))
    assert rounds_until(state, lambda: barrier.out) == 2


@pytest.mark.rule("HR-87")
@pytest.mark.parametrize(("dice", "hp"), [(TIED * 2, 45), (LOSES, 50)])
def test_an_illusion_of_a_skill_is_real_unless_the_target_wins(dice, hp):
    state, a, b = arena(hero("幻覚"), foe())
    use(state, a, Skill.ILLUSION, illusion=[Skill.FINISHER])
    strike(state, a, b, dice, boosts=["必殺技"])
    assert (b.hp, a.uses) == (hp, {Skill.ILLUSION: 0})


@pytest.mark.rule("HR-87")
def test_the_gm_confirms_what_would_outlast_an_illusion():
    state, a, _ = arena(hero("幻覚,幻覚"), foe())
    for allowed in (False, True):
        use(state, a, Skill.ILLUSION, illusion=[Skill.WEALTH])
        use(state, a, Skill.WEALTH, allow_illusion=[allowed])
        assert a.wealth == 10_000 * allowed


@pytest.mark.rule("HR-88")
def test_false_ground_hampers_believers_who_lack_the_matching_skill():
    state, a, *foes = arena(hero("幻覚"), foe(), foe("水中行動"), foe())
    use(state, a, Skill.ILLUSION, dice=WINS * 2 + LOSES, illusion=[Ground.WATER])
    assert [total(strike(state, a, who, TIED), "defended") for who in foes] == [10, 12, 12]


@pytest.mark.rule("HR-89")
def test_telepathy_gives_one_against_that_target_only():
    state, a, b, c = arena(hero("念話"), foe(), foe())
    use(state, a, Skill.TELEPATHY, b)
    assert [total(strike(state, a, who, TIED), "attack_rolled") for who in (b, c)] == [13, 12]
    assert total(strike(state, b, a, TIED), "defended") == 13


@pytest.mark.rule("HR-91", "HR-93")
def test_teleport_carries_up_to_spirit_allies_into_a_row_with_no_enemy():
    state, a, b, c, _ = arena(hero("転移魔法,転移魔法,転移魔法", spirit=1), hero(), hero(), foe())
    for row, passengers in ((3, []), (2, [b, c])):
        state.turn = None
        with pytest.raises(GyojiError):
            plan = {"teleport_row": row, "passengers": passengers}
            use(state, a, Skill.TELEPORT, teleport_row=[plan])
    state.turn = None
    use(state, a, Skill.TELEPORT, teleport_row=[{"teleport_row": 2, "passengers": [b]}])
    assert (a.row, b.row, c.row) == (2, 2, 4)


@pytest.mark.rule("HR-87")
def test_an_illusion_of_iron_arm_adds_two_to_one_attack():
    state, a, b = arena(hero("幻覚"), foe())
    use(state, a, Skill.ILLUSION, illusion=[Skill.IRON_ARM])
    strike(state, a, b, WINS + TIED)
    assert (b.hp, a.uses) == (48, {Skill.ILLUSION: 0})


@pytest.mark.rule("HR-85")
@pytest.mark.parametrize(("spirit", "rounds"), [(1, 1), (5, 2)])
def test_a_barriers_rounds_are_rounded_down_to_no_less_than_one(spirit, rounds):
    state, a, _ = arena(hero("結界魔法", spirit=spirit), foe())
    use(state, a, Skill.BARRIER)
    assert rounds_until(state, lambda: state.fighters[-1].out) == rounds


@pytest.mark.rule("HR-87")
@pytest.mark.parametrize(("dice", "real"), [([5, 4, 3, 4], True), ([4, 4, 3, 4], False)])
@pytest.mark.parametrize(
    ("skill", "worked"),
    [
        (Skill.SUMMON, lambda state, a: len(state.fighters) == 4),
        (Skill.BARRIER, lambda state, a: len(state.fighters) == 4),
        (Skill.PET, lambda state, a: len(state.fighters) == 4),
        (Skill.TELEPORT, lambda state, a: a.row == 1),
        (Skill.MAGIC_SHIELD, lambda state, a: Status.MAGIC_SHIELD in a.effects),
    ],
)
def test_an_illusion_aimed_at_no_enemy_must_fool_the_keenest(skill, worked, dice, real):
    state, a, *_ = arena(hero("幻覚"), foe(spirit=1), foe(spirit=7))
    use(state, a, Skill.ILLUSION, illusion=[skill])
    use(state, a, skill, dice=dice)
    assert (worked(state, a), a.uses, a.actions) == (real, {Skill.ILLUSION: 0}, 0)


@pytest.mark.rule("HR-91", "HR-48")
def test_a_teleport_takes_a_downed_ally_but_nobody_from_off_the_field():
    state, a, fallen, *_ = arena(hero("転移魔法"), hero(), hero(row=7), foe())
    fallen.hp = -20
    plan = {"teleport_row": 6, "passengers": [fallen]}
    ((_, question),) = use(state, a, Skill.TELEPORT, teleport_row=[plan]).asked[1:]
    assert (a.row, fallen.row, question.parts[1].options) == (6, 6, [fallen])
