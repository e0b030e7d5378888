"""Which units could have an attribute for a topic or a moment, to spare the rules asking all."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gyoji.games.machinewalker.model.language import Attribute
from gyoji.games.machinewalker.model.terms import Kind

if TYPE_CHECKING:
    from gyoji.games.machinewalker.model.state import Unit


class Bearers:
    """Sets of `(topic or moment, unit's id)`, by whom the attribute can reach."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self.any = False
        self.own: set[tuple[object, str]] = set()  # its holder alone
        self.attacking: set[tuple[object, str]] = set()  # anyone, while its holder attacks
        self.others: set[tuple[object, str]] = set()  # anyone
        # Anyone can get into a machine, so a person's attributes count for every one.
        piloting = [each for unit in units if unit.kind is Kind.PERSON for each in unit.abilities]
        for unit in units:
            for ability in (*unit.abilities, *(() if unit.kind is Kind.PERSON else piloting)):
                self._note(unit, ability, self.others)
            for part in (gear.part for gear in unit.gear):
                for ability in part.abilities:
                    self._note(unit, ability, self.attacking if part.bands else self.others)

    def _note(self, unit: Unit, ability: Attribute, reaching: set[tuple[object, str]]) -> None:
        self.any = True
        self.others |= {(moment, unit.id) for moment in ability.timed}
        for topic, effects in ability.standing.items():
            for effect in effects:
                (reaching if effect.to else self.own).add((topic, unit.id))
