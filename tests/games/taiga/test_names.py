"""No rule knows a skill by its name: a copy under another name is as good."""

from random import Random

import pytest

from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.tables import read_table
from gyoji.games.taiga.game import GAME
from gyoji.games.taiga.model.terms import Skill
from gyoji.games.taiga.rules.actions import Perform
from gyoji.games.taiga.rules.reactions import Reaction
from tests.games.taiga.arena import BY_FOUR, act, arena, end_round, foe, hero, opening, strike, use

SHIPPED = {entry["name"]: entry for entry in read_table(GAME.package, "skills")["skills"]}


def copy_of(skill, name="写し"):
    return SHIPPED[skill] | {"name": name}


class AtRandom(BotReferee):
    """Answers at random, and notes what is told."""

    def __init__(self, state, seed):
        super().__init__(GAME, state, Random(seed))
        self.policies = dict.fromkeys(GAME.bot, lambda state, me, asked, rng: asked.sample(rng))
        self.told = []

    def tell(self, key, /, **values):
        self.told.append((key, values.get("total"), values.get("hp")))


@pytest.mark.parametrize("seed", range(3))
def test_copies_of_the_skills_play_as_they_do(seed):
    # The basics name トラップ, and 幻覚 would offer both a skill and its copy.
    skills = [skill for skill in SHIPPED if skill not in (Skill.TRAP, Skill.ILLUSION)]

    def story(suffix):
        copies = [copy_of(skill, skill + suffix) for skill in skills]
        names = [copy["name"] for copy in copies]
        state, *_ = opening(hero(names), hero(names, riding=True), foe(names), skills=copies)
        ref = AtRandom(state, seed)
        for _ in range(80):
            GAME.step(ref, state)
        return ref.told

    assert story("改") == story("")


@pytest.mark.parametrize(("skill", "stays"), [(copy_of("射撃"), True), ({"name": "射撃"}, False)])
def test_whoever_can_shoot_stays_off_the_field(skill, stays):
    state, a, _ = arena(hero(skill["name"], row=7), foe(), skills=[skill])
    end_round(state)
    assert a.out is not stays


def test_a_rider_starts_on_the_pet_of_any_skill():
    _, a, pet = opening(hero(arts=[copy_of("ペット") | {"uses": 2}], riding=True))
    assert (pet.carrying, pet.hp, a.art_uses) == (True, 10, {"写し": 1})


def test_any_skill_of_flight_lets_one_cover_a_flier():
    sheets = hero(), foe(flying=True), foe("自己犠牲,写し")
    state, a, flier, b = arena(*sheets, skills=[copy_of("飛行")])
    b.moves = 1
    strike(state, a, flier, BY_FOUR, react=[Reaction(Skill.SACRIFICE, flier.id)])
    assert (flier.hp, b.hp) == (50, 46)


def test_enemies_do_not_see_the_use_go_of_any_skill_that_sets_a_trap():
    setter = hero("写し", arts=[copy_of("トラップ", "落とし穴") | {"uses": 3}])
    state, a, _ = arena(setter, foe(), skills=[copy_of("トラップ")])
    use(state, a, "写し")
    act(state, a, Perform("落とし穴", a.id))
    seen = GAME.known(state, "gm").fighter(a.id)
    assert (a.uses, a.art_uses) == ({"写し": 0}, {"落とし穴": 2})
    assert (seen.uses, seen.art_uses) == ({"写し": 1}, {"落とし穴": 3})
