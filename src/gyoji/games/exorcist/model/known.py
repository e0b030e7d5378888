"""What a seat may know. The one secret is which omens a 後々先々 holds, kept from the GM too."""

from gyoji.engine.facts import OF_A_FIGHTER, OF_A_STATE, Public
from gyoji.games.exorcist.model.state import ExorcistState, Held, Unit

_public_unit = Public(
    Unit,
    OF_A_FIGHTER,
    "sheet at hp mp evasion dash_dice equipped items effects made copies",
    "cast passers cursed_by pegged_by",
    "owner relay true_allegiance lure has_drawn ruling lot budget slots shop ready",
)
_public_state = Public(
    ExorcistState,
    OF_A_STATE,
    "map options pay slots phase things pegs queue turn arts dealt swung stalled",
)


def known(state: ExorcistState, seat: str) -> ExorcistState:
    """The state as a seat knows it: only their own fighters' held effects are named (EX-41)."""
    return _public_state(
        state,
        fighters=[
            unit if (unit.true_allegiance or unit).seat == seat else _seen(unit)
            for unit in state.fighters
        ],
    )


def _seen(unit: Unit) -> Unit:
    return _public_unit(unit, omens=[Held(None, each.left) for each in unit.omens])
