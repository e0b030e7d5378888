"""The rolls that a battle can call for, which the GM's "next roll" must fit."""

import re

from gyoji.engine.abilities.fields import expressions_of
from gyoji.games.machinewalker.model.state import MachineWalkerState
from gyoji.games.machinewalker.rules.weapons import dice_of
from gyoji.text.typed import fold

ANY_NUMBER = 99  # of dice that an expression counts


def most_dice(state: MachineWalkerState) -> dict[int, int]:
    """Give the most dice in one roll, by their sides."""
    options, formulas = state.options, state.formulas
    texts = [formulas.check_dice, formulas.initiative_dice, f"{options.ejection_dice}D6"]
    texts += [f"{options.fall_dice}D6"] if state.rules.environments else []
    for unit in state.fighters:
        texts += [dice_of(unit, gear) for gear in unit.gear]
        abilities = [*unit.abilities, *(each for gear in unit.gear for each in gear.part.abilities)]
        effects = [each for ability in abilities for each in ability.effects]
        effects += [mark.effect for mark in unit.marks]
        texts += [text for effect in effects for _, text in expressions_of(effect)]
    most: dict[int, int] = {}
    for count, sides in re.findall(r"(\d*|\))d(\d+|\()", fold("|".join(texts))):
        number, faces = (
            ANY_NUMBER if count == ")" else int(count or 1),
            int(sides.strip("(") or 100),
        )
        most[faces] = max(number, most.get(faces, 0))
    return most
