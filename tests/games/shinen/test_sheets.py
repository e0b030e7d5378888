"""The defaults that the manual gives, and both ends of every range in a file or in the state."""

import msgspec
import pytest

from gyoji import GyojiError
from gyoji.games.shinen.model import cards, definitions, effects, formulas
from gyoji.games.shinen.model import sheet as sheets
from gyoji.games.shinen.model.definitions import Card, Fate, Spell, Weapon
from gyoji.games.shinen.model.known import known
from gyoji.games.shinen.model.setup import new_character
from gyoji.games.shinen.model.sheet import (
    Bond,
    CharacterSheet,
    Library,
    Options,
    Rating,
    ShinenScenario,
    ShinenScene,
    Skill,
    Ward,
)
from gyoji.games.shinen.model.state import (
    BlowCall,
    CheckCall,
    DreamCall,
    ShinenState,
    SpellCall,
)
from gyoji.games.shinen.model.terms import Ability, Constellation
from gyoji.games.shinen.model.verses import read_verses, verse
from gyoji.games.shinen.rules.actions import Attack, Play
from gyoji.games.shinen.rules.checks import BondUse
from gyoji.games.shinen.rules.magic import Cast
from tests.games.shinen import table
from tests.games.shinen.table import DECK, ONE, TWO, duel, sheet

RING = Constellation.RING
PLAIN = CharacterSheet(name="甲")
SPELL = Spell("火", RING)
SCENARIO = ShinenScenario(game="shinen", fighters=(PLAIN,))
CHARACTER = duel()[1]


def accepts(record, field, value):
    try:
        msgspec.convert(msgspec.to_builtins(record) | {field: value}, type(record))
    except msgspec.ValidationError:
        return False
    return True


def test_a_sheets_defaults():
    assert (PLAIN.max_life, PLAIN.max_mind, PLAIN.action_value, PLAIN.hand_size) == (30, 20, 8, 6)
    assert (PLAIN.age, PLAIN.lifespan, PLAIN.shield, PLAIN.weapon) == (20, 50, 0, Weapon("", 1, 0))
    assert [PLAIN.ratings[each] for each in Ability] == [Rating(5, 0)] * 5 + [Rating(6, 2)] * 5
    assert (Weapon(), Bond("妹").value, Ward(RING).level) == (Weapon("", 2, 25), 1, 1)
    assert Spell("火", RING, target=10, rounds=1, backlash=1, effect=0, mental=False) == SPELL
    assert ShinenScene(title="朝") == ShinenScene(
        title="朝", dream=False, ritual=False, fight=False
    )


def test_the_default_options():
    assert msgspec.to_builtins(Options()) == {
        "only_91_cards": False,
        "madness_in_first_deal": True,
        "berserk_defends": True,
        "absorb_per_hit": False,
        "by_hand": False,
        "fumble": 2,
        "untrained": 3,
        "free_actions": 1,
        "round_draw": 1,
        "scene_refill": True,
        "undefended": 7,
        "prone_penalty": 2,
        "unarmed_effect": 1,
        "dream_target": 10,
        "bond_years": 1,
        "reroll_years": 1,
        "card_years": 4,
    }


@pytest.mark.parametrize(
    ("record", "field", "least", "most"),
    [
        (PLAIN, "max_life", 1, 999),
        (PLAIN, "max_mind", 1, 999),
        (PLAIN, "action_value", 0, 30),
        (PLAIN, "hand_size", 0, 6),
        (PLAIN, "age", 0, 9999),
        (PLAIN, "shield", 0, 999),
        (Rating(), "level", 0, 10),
        (Bond("妹"), "value", 1, 10),
        (Fate(number=1), "number", 1, 100),
        (Card(number=1), "colour_number", 0, 30),
        (SPELL, "target", 1, 99),
        (SPELL, "rounds", 1, 10),
        (Options(), "fumble", 0, 12),
        (Options(), "free_actions", 1, 5),
        (Options(), "round_draw", 0, 6),
        (CHARACTER, "life", -999, 999),
        (CHARACTER, "mind", 0, 999),
        (CHARACTER, "modifier", -30, 30),
        (CHARACTER, "free", 0, 99),
    ],
)
def test_a_number_has_its_range(record, field, least, most):
    taken = [accepts(record, field, n) for n in (least - 1, least, most, most + 1)]
    assert taken == [False, True, True, False]


@pytest.mark.parametrize(
    ("record", "field", "one", "most"),
    [
        (PLAIN, "armour", [1], 5),
        (PLAIN, "bonds", [{"name": "妹"}], 30),
        (PLAIN, "other_weapons", ["短剣"], 5),
        (PLAIN, "fates", [{"number": 1}], 100),
        (SPELL, "note", "あ", 200),
        (SCENARIO, "weapons", [{}], 200),
        (SCENARIO, "deck", [{"number": 1}], 100),
        (SCENARIO, "scenes", [{"title": "朝"}], 100),
        (SCENARIO, "verses", " ", 40_000),
    ],
)
def test_a_list_or_a_text_has_its_limit(record, field, one, most):
    assert accepts(record, field, one * most)
    assert not accepts(record, field, one * (most + 1))


def test_what_a_file_gives_or_a_player_chooses_cannot_be_changed():
    parts = (
        Rating(),
        Skill(name="歌"),
        Weapon(),
        Bond("妹"),
        Fate(number=1),
        Ward(RING),
        ShinenScene(title="朝"),
    )
    calls = (CheckCall("f1", "歌", 9), DreamCall("f1", 9), BlowCall("f1", 1, False, 0))
    choices = (SpellCall("f1"), Attack("f1"), Play(99), Cast(0), BondUse("妹"))
    for record in (*parts, *calls, *choices, SPELL, PLAIN, SCENARIO, Options()):
        with pytest.raises(AttributeError, match="immutable"):
            setattr(record, record.__struct_fields__[0], None)


@pytest.mark.parametrize("module", [definitions, effects, formulas, sheets])
def test_whatever_a_file_can_hold_is_frozen_and_has_its_own_fields_given_by_name(module):
    by_place = (Rating, Skill, Bond, Ward, Options, Library, Weapon, Spell)
    for kind in vars(module).values():
        if isinstance(kind, msgspec.StructMeta) and kind.__module__ == module.__name__:
            assert kind.__struct_config__.frozen
            assert kind in by_place or not kind.__match_args__


@pytest.mark.parametrize(
    ("values", "years"),
    [({"age": 20}, 30), ({"age": 51}, 0), ({"age": 20, "npc": True}, 0), ({"age": 49}, 1)],
)
def test_a_players_character_can_spend_the_years_that_are_left(values, years):
    assert new_character(sheet("甲", "東", **values)).years_left == years


def test_an_evening_starts_with_nothing_under_way():
    who, state = new_character(PLAIN), ShinenState()
    flags = "dealt berserk prone disarmed interrupting delayed acted resting finishing done"
    counts = "modifier casting progress free acts_at"
    assert not [name for name in f"{flags} {counts}".split() if getattr(who, name)]
    assert who.layers == [0]
    assert not (state.calls or state.turn or state.between_actions)
    assert DreamCall("f1", 9) == DreamCall("f1", 9, modifier=0)
    assert CheckCall("f1", "歌", 9).modifier == 0


@pytest.mark.rule("SE-02")
def test_the_cards_go_by_colour_and_constellation_and_the_special_ones_follow():
    assert [DECK.number[card] for card in cards.ORDINARY] == [1, 2, 3, 4, 5, 6, 7] * 13
    assert [cards.constellation(card) for card in cards.ORDINARY] == list(Constellation) * 7
    assert (table.PURPLE_LYRE, table.DRAGON_KING, table.WAR_MAIDEN, table.CAT) == (91, 92, 93, 94)
    assert (table.MADNESS, table.INITIATION, table.GUARDIAN, table.FALSEHOOD) == (95, 96, 97, 98)
    assert (table.MOON, table.DREAM_DEMON) == (99, 100)
    assert max(DECK.worth[1:91]) < min(DECK.worth[91:])


def test_a_card_is_drawn_in_its_colour_and_only_a_special_one_has_a_note():
    looks = [msgspec.structs.astuple(DECK.faces[card]) for card in (1, 4, 7, 91, 92)]
    assert [look[3] for look in looks] == ["#e9e6dc", "#cf3a32", "#8246b8", "#8246b8", "#7d1230"]
    assert [bool(DECK.faces[card].note) for card in (90, 91, 92)] == [False, True, True]


def test_another_hand_is_known_only_by_its_size():
    state, a, _ = duel()
    a.hand = [ONE, TWO]
    assert [known(state, seat).fighters[0].hand for seat in ("p1", "p2")] == [a.hand, [0, 0]]


@pytest.mark.rule("SE-04")
def test_a_verse_is_1_to_300_characters_and_each_card_has_one_of_its_own():
    assert read_verses(f"01 あ\n2 {'い' * 300}") == {1: "あ", 2: "い" * 300}
    with pytest.raises(GyojiError, match="300"):
        read_verses(f"2 {'い' * 301}")
    assert [verse({}, card).key for card in (91, 92)] == ["verse.line", "verse.special.92"]
