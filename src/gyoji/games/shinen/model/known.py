"""What a seat may know: no other seat's cards, and of a closed sheet only what has been used."""

from enum import Enum
from functools import lru_cache

from gyoji.engine.facts import OF_A_FIGHTER, OF_A_STATE, Public
from gyoji.games.shinen.model.cards import FACE_DOWN
from gyoji.games.shinen.model.definitions import Power, Trait
from gyoji.games.shinen.model.sheet import CharacterSheet
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Ability, Gear

type Shown = Ability | Gear | Power | str  # a learnt skill goes by its name

_VISIBLE = (
    "dealt life mind years_left modifier ruling berserk prone disarmed progress interrupting "
    "free acts_at delayed acted resting done marks counts"
)
_GEAR = {Gear.WEAPON: "weapon_hardness", Gear.SHIELD: "shield_hardness", Gear.ARMOUR: "layers"}
_open_character = Public(
    Character, OF_A_FIGHTER, _VISIBLE, "sheet weapon_hardness shield_hardness layers casting"
)
_closed_character = Public(Character, OF_A_FIGHTER, _VISIBLE)
_closed_sheet = Public(CharacterSheet, "name npc max_life max_mind")
_public_state = Public(ShinenState, OF_A_STATE, "options verses formulas cards turn")


def known(state: ShinenState, seat: str) -> ShinenState:
    """Build the state as a seat may know it, from the fields listed as public."""
    seen = [who for who in state.fighters if state.sees(seat, who)]
    return _public_state(
        state, fighters=[who if who.seat == seat else _seen(state, who, seat) for who in seen]
    )


def key_of(part: Shown) -> str:
    """Name a part of a sheet, as `story.closed` lists those that have been seen."""
    if isinstance(part, Enum):
        return part._name_.lower()
    return part.name if isinstance(part, Power) else f"skill.{part}"


def reveal(state: ShinenState, who: Character, part: Shown) -> None:
    """Note that the table has seen a part of their sheet in use."""
    if who.id in state.story.closed:
        state.show_ability(who, key_of(part))


def is_hidden(state: ShinenState, who: Character, part: Shown, seat: str) -> bool:
    """Whether a seat has yet to see a part of their sheet."""
    return state.is_closed(who, seat) and key_of(part) not in state.story.closed[who.id]


def _seen(state: ShinenState, who: Character, seat: str) -> Character:
    """Someone else's character, with their cards face down."""
    hand = [FACE_DOWN] * len(who.hand)
    if not state.is_closed(who, seat):
        return _open_character(who, hand=hand)
    used = tuple(state.story.closed[who.id])
    sheet = _sheet_seen(who.sheet, used)
    gear = {"weapon_hardness": 0, "shield_hardness": 0, "layers": [0]}
    gear |= {left: getattr(who, left) for each, left in _GEAR.items() if key_of(each) in used}
    seen = _closed_character(who, sheet=sheet, hand=hand, **gear)
    if who.progress:
        seen.casting = sheet.all_spells.index(who.sheet.all_spells[who.casting])
    return seen


@lru_cache(maxsize=256)
def _sheet_seen(sheet: CharacterSheet, used: tuple[str, ...]) -> CharacterSheet:
    """A closed sheet, on which all that has not been used has its default."""
    fields = [key for key in map(key_of, (*Ability, *Gear)) if key in used]
    return _closed_sheet(
        sheet,
        skills=tuple(skill for skill in sheet.skills if key_of(skill.name) in used),
        spells=tuple(spell for spell in sheet.all_spells if spell.name in used),
        other_weapons=tuple(each for each in sheet.all_weapons[1:] if each.name in used),
        traits=tuple(
            each for each in sheet.powers if each.name in used and isinstance(each, Trait)
        ),
        **{field: getattr(sheet, field) for field in fields},
    )
