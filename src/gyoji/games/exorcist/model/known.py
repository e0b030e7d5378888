"""What a seat may know: not a closed sheet, nor which effects another's 後々先々 holds."""

from functools import lru_cache

from msgspec.structs import replace

from gyoji.engine.facts import OF_A_FIGHTER, OF_A_STATE, Public
from gyoji.engine.state import GM
from gyoji.games.exorcist.model.completion import on_offer
from gyoji.games.exorcist.model.profile import derive
from gyoji.games.exorcist.model.setup import turn_order
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState, Held, Unit
from gyoji.games.exorcist.model.terms import Item, Phase
from gyoji.games.exorcist.model.words import Attribute, When

_EVERY_WORD = (*When, *Attribute)
_public_unit = Public(
    Unit,
    OF_A_FIGHTER,
    "sheet at hp mp evasion dash_dice equipped items effects made copies",
    "cast cursed_by pegged_by",
    "owner relay true_allegiance lure marks counts ruling lot budget slots shop ready",
)
_public_state = Public(
    ExorcistState,
    OF_A_STATE,
    "map options pay slots phase things pegs queue turn dealt swung stalled",
)
_public_sheet = Public(UnitSheet, "name side npc bot count kaii evades boss")


def known(state: ExorcistState, seat: str) -> ExorcistState:
    """The state as a seat knows it: only their own fighters' held effects are named (EX-41)."""
    fighters = [_seen(state, unit, seat) for unit in state.fighters]
    abilities = state.abilities if seat == GM else on_offer(state.abilities)
    seen = _public_state(state, fighters=fighters, abilities=abilities, arts=state.arts)
    if abilities or any(unit.sheet.abilities or unit.marks for unit in fighters):
        seen.own_words = _EVERY_WORD  # since the true ones would tell of a secret definition
    if any(unit.outlined for unit in fighters):
        seen.arts = arts_seen(state, seat)
        seen.order = turn_order(state) if state.phase is Phase.COMBAT else []
    return seen


def arts_seen(state: ExorcistState, seat: str) -> tuple[str, ...]:
    """The arts that a seat knows to be in play."""
    arts = (unit.sheet.art for unit in state.fighters if knows(state, seat, unit, unit.sheet.art))
    return tuple(dict.fromkeys(filter(None, arts)))


def knows(state: ExorcistState, seat: str, unit: Unit, ability: str | None) -> bool:
    """Whether a seat can tell if a fighter has an art, a skill or an item."""
    return not state.is_closed(unit, seat) or ability in (Item.DOLL, *state.story.closed[unit.id])


def _seen(state: ExorcistState, unit: Unit, seat: str) -> Unit:
    if (unit.true_allegiance or unit).seat == seat:
        return unit
    seen = _public_unit(unit, omens=[Held(None, each.left) for each in unit.omens])
    if state.is_closed(unit, seat):
        seen.items = {item: n for item, n in unit.items.items() if knows(state, seat, unit, item)}
        made = (each.item for each in unit.made)
        visible = (*unit.effects, *seen.items, *made, *unit.equipped, *unit.copied_arts())
        seen.sheet = _outline(unit.sheet, (*state.story.closed[unit.id], *visible), unit.equipped)
        seen.outlined, seen.lot, seen.budget = True, 0, 0
        seen.mp = 1 if unit.sheet.kaii else unit.mp
    return seen


@lru_cache(maxsize=256)
def _outline(sheet: UnitSheet, shown: tuple[str, ...], equipped: tuple[str, ...]) -> UnitSheet:
    """A sheet with only what has been shown, whose numbers give the same gauges and no more."""
    attacks = enumerate(sheet.attacks, 1)
    outline = _public_sheet(
        sheet,
        attacks=tuple(each for place, each in attacks if (each.name or f"#{place}") in shown),
        weapons=tuple(item for item in dict.fromkeys(sheet.weapons) if item in shown),
        skills=tuple(skill for skill in sheet.skills if skill in shown),
        garb=sheet.garb if sheet.garb in shown else None,
        finesse=7,  # so that every skill shown is active
    )
    if sheet.art in shown:
        outline = replace(outline, art=sheet.art, lore=1, form=sheet.form, shapes=sheet.shapes)
    named = (*outline.names(), *(name for name in shown if name in sheet.book))
    outline = replace(outline, abilities=sheet.book.needed(named))
    real, bare = derive(sheet, equipped), derive(outline, equipped)
    return replace(
        outline,
        toughness=max(1, min(999, real.hp - bare.hp + outline.body)),
        spirit=1 if sheet.kaii else max(1, min(20, real.mp - bare.mp + outline.spirit)),
        armour=max(0, min(20, real.armour - bare.armour)),
    )
