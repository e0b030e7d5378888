"""What a player can do at any moment."""

from typing import Annotated

from msgspec import Meta

from gyoji.engine.controls import Among, control
from gyoji.engine.picks import Pick, running
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM
from gyoji.games.machinewalker.model.book import label_of
from gyoji.games.machinewalker.model.state import MachineWalkerState, Unit
from gyoji.games.machinewalker.model.terms import ON_FOOT
from gyoji.games.machinewalker.rules.acts import unit_of
from gyoji.games.machinewalker.rules.checks import check_skill
from gyoji.text.message import Msg


def _skills(state: MachineWalkerState, seat: str) -> list[Pick[Unit, str]]:
    """List the skills of a seat's people: those with a name, and the first of each crew."""
    first = [unit.crew[0] for unit in state.fighters if unit.crew]
    return [
        Pick(f"{who.id}.{skill}", who, skill, _label(who, skill))
        for who in state.fighters
        if seat in (GM, who.seat) and (who.named or who.id in first) and not who.dead
        for skill in who.skills
    ]


def _label(who: Unit, skill: str) -> Label:
    return Label(label_of(skill), Msg("engine.now", value=who.skills[skill]), who.label())


@control(players=True, when=running)
def roll_skill(
    ref: Referee,
    state: MachineWalkerState,
    skill: Annotated[Pick[Unit, str], Among(_skills)],
    modifier: Annotated[int, Meta(ge=-200, le=200)] = 0,
) -> None:
    """Check a skill, as in a talk scene. Only a walker's skills suffer from its damage."""
    unit = unit_of(state, skill.who) if skill.item in ON_FOOT else skill.who
    check_skill(ref, state, skill.who, unit, skill.item, modifier)
