"""An answer played out through the real rules, for the odds on its button."""

from typing import Any

from gyoji.engine.questions import Outcome
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import attacks, checks, damage, reactions
from gyoji.games.shinobigami.grid import Skill
from gyoji.games.shinobigami.moments import Attack, Check, Use
from gyoji.games.shinobigami.ninpo import using
from gyoji.games.shinobigami.ninpo.conditions import bonus
from gyoji.games.shinobigami.ninpo.definition import Ninpo
from gyoji.games.shinobigami.ninpo.words import Stat
from gyoji.games.shinobigami.state import Fight
from gyoji.games.shinobigami.terms import Purpose


def _hold_harm(fight: Fight) -> None:
    """As among equal plots: the damage is counted, and the dice for its fields are spared."""
    fight.simultaneous, fight.held = True, []


def turn(id_: str, ref: Referee, fight: Fight, answer: Any) -> Outcome | None:
    act, boosts = reactions.unpack(answer)
    ninja = fight.fighter(id_)
    _hold_harm(fight)
    if isinstance(act, Use) and ninja.sheet.kit.ninpo[act.ninpo].rolls:
        return Outcome(using.use(ref, fight, ninja, act.ninpo))
    if not isinstance(act, Attack) or not act.target:
        return None
    attacks.attack(ref, fight, ninja, act, boosts)
    harms = [harm for harm in fight.held if (harm.victim, harm.by) == (act.target, id_)]
    for harm in harms:
        harm.adjust(
            bonus(fight, fight.fighter(harm.victim), Stat.TAKEN, damage.moment_of(fight, harm))
        )
    return Outcome(bool(harms), sum(harm.melee + harm.ranged for harm in harms))


def check(
    id_: str,
    foe_id: str,
    sources: tuple[Ninpo, ...],
    purpose: Purpose,
    skill: Skill | None,
    ref: Referee,
    fight: Fight,
    answer: Any,
) -> Outcome | None:
    """A dodge, or an attempt to break an ougi."""
    tries, boosts = reactions.unpack(answer)
    if tries is not True:
        return None
    _hold_harm(fight)
    foe = fight.fighter(foe_id)
    attempt = Check(fight.fighter(id_), foe, foe, sources, purpose=purpose, skill=skill)
    return Outcome(checks.make(ref, fight, attempt, boosts))
