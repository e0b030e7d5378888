"""The rolls that a battle can call for, which the GM's "next roll" must fit."""

from gyoji.engine.written_dice import most_dice_in
from gyoji.games.machinewalker.model.state import MachineWalkerState
from gyoji.games.machinewalker.rules.weapons import dice_of


def most_dice(state: MachineWalkerState) -> dict[int, int]:
    """Give the most dice in one roll, by their sides, where an option or a power counts them."""
    options = state.options
    texts = [f"{options.ejection_dice}D6"]
    texts += [f"{options.fall_dice}D6"] if state.rules.environments else []
    texts += [dice_of(unit, gear) for unit in state.fighters for gear in unit.gear]
    return most_dice_in(" ".join(texts))
