"""What attributes add to a hit's points and to the armour that it meets."""

from functools import lru_cache

from gyoji.engine.abilities.definition import Kit
from gyoji.engine.abilities.fields import expressions_of
from gyoji.engine.abilities.syntax import parse
from gyoji.games.machinewalker.model.fitted import FittedPart
from gyoji.games.machinewalker.model.formulas import reads_only
from gyoji.games.machinewalker.model.language import Attribute, Modified
from gyoji.games.machinewalker.model.remembering import per_battle
from gyoji.games.machinewalker.model.state import Gear, MachineWalkerState, Unit
from gyoji.games.machinewalker.rules.attack import blow_of, damage_changes
from gyoji.games.machinewalker.rules.attributes import holders, kit
from gyoji.games.machinewalker.rules.checks import SUCCESS
from gyoji.games.machinewalker.rules.damage import BODY, armour_at

SHIFTED = (Modified.DAMAGE, Modified.DAMAGE_TAKEN, Modified.ARMOUR)
# The values that the two parties and the weapon alone decide.
_STEADY = ("自分", "相手", "使用武器", "攻撃の属性", "格闘攻撃", "射撃攻撃")

type Kits = tuple[Kit[Attribute], ...]
# By the kits of the attacker and the target, the weapon, and the target's bare armour.
type Known = dict[tuple[Kit[Attribute], Kit[Attribute], FittedPart, int], tuple[int, int]]


def shifts(state: MachineWalkerState, unit: Unit, gear: Gear, target: Unit) -> tuple[int, int]:
    """Give the points and the armour that are added. Steady ones are worked out only once."""
    marked = [m for each in holders(state) for m in each.marks if m.effect.topic in SHIFTED]
    key = kit(state, unit), kit(state, target), gear.part, target.armour
    known = {} if marked or (kept := _known_here(state)) is None else kept
    if (found := known.get(key)) is None:
        blow = blow_of(state, unit, gear, SUCCESS)
        points = sum(change.amount for change in damage_changes(state, blow, target))
        armour = armour_at(state, target, BODY, blow.suffered_by(state, target))
        found = known[key] = points, armour - target.armour
    return found


@per_battle
def _known_here(state: MachineWalkerState) -> Known | None:
    return _known_among(tuple([kit(state, unit) for unit in holders(state)]))


@lru_cache(maxsize=64)
def _known_among(kits: Kits) -> Known | None:
    """Make a place for the shifts among these kits, unless one reads what can change."""
    texts = [
        text
        for each in kits
        for stat in SHIFTED
        for ability, effect in each.standing.get(stat, ())
        for text in (ability.when, *(text for _, text in expressions_of(effect)))
    ]
    return {} if all(reads_only(parse(text), _STEADY) for text in texts if text) else None
