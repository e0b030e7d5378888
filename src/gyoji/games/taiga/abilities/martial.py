"""Skills that strengthen an attack, and the plain modifiers that a GM hands out."""

from functools import partial

from gyoji.engine.effects import ROUND_END, Effect
from gyoji.engine.questions import Question
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import STATS, Basic, Skill, Stat, Status
from gyoji.games.taiga.rules.actions import or_back
from gyoji.games.taiga.rules.damage import has_grit, rise, stun
from gyoji.games.taiga.rules.modifiers import (
    ATTACK_PLUS,
    ATTACK_TIMES,
    DAMAGE_PLUS,
    DAMAGE_TIMES,
    EXTRA,
    STAT_PLUS,
    STAT_TIMES,
    TOTAL_PLUS,
    Modifier,
)
from gyoji.games.taiga.rules.moments import (
    DECLARED,
    ON_ATTACK,
    ON_DAMAGE,
    ON_STAT,
    ON_TOTAL,
    OWNED_ATTACK,
    SKILL_ATTACK,
    SKILL_DAMAGE,
    WOUNDED,
    Cost,
    action,
    only_if,
)
from gyoji.games.taiga.rules.turns import begin_extra_turn
from gyoji.text.message import Msg


@SKILL_ATTACK.on(Skill.FINISHER)
def finisher(state: TaigaState, who: Warrior, stat: Stat) -> Modifier:
    return ATTACK_TIMES, Skill.FINISHER, state.options.finisher_factor


@OWNED_ATTACK.on(Skill.IRON_ARM)
@SKILL_ATTACK.on(Skill.IRON_ARM)  # as an illusion
def iron_arm(state: TaigaState, who: Warrior, stat: Stat) -> Modifier | None:
    """鉄腕: 武勇 is 2 higher in attacks (HR-55)."""
    return (STAT_PLUS, Skill.IRON_ARM, 2) if stat is Stat.VALOUR else None


@SKILL_DAMAGE.on(Skill.VITALS)
def vitals(state: TaigaState, who: Warrior, stat: Stat) -> Modifier:
    """急所: double the damage, but not the extra damage (HR-65)."""
    return DAMAGE_TIMES, Skill.VITALS, 2


WOUNDED.on(Skill.STUN)(stun)


@DECLARED.on(Skill.CHARGE)
def charge(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """突撃: triple 武勇 for the round, and lose the next turn (HR-61)."""
    who.effects[Status.CHARGE] = Effect(ROUND_END)
    who.effects[Status.RECOIL] = Effect()


@ON_STAT.on(Status.CHARGE)
def charging(state: TaigaState, who: Warrior, stat: Stat) -> Modifier | None:
    return (STAT_TIMES, Skill.CHARGE, 3) if stat is Stat.VALOUR else None


@action(Skill.FLURRY, only_if(lambda state, me: state.turn and not state.turn.extra), quiet=True)
def flurry(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    """連続行動: take turns A and B at once (HR-59)."""
    begin_extra_turn(ref, state, me, "A")


@action(Skill.GRIT, only_if(lambda state, me: has_grit(me)), Cost.INSTANT)
def grit(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    rise(ref, state, me)


def _shapes(state: TaigaState, me: Warrior) -> Question[Stat | None]:
    """The stats to raise. The undiscovered take their best, since a wait would tell of them."""
    stats = sorted(STATS, key=lambda stat: -me.stats[stat])
    return or_back("shape", stats[:1] if me.undiscovered else stats)


@action(
    Skill.SHAPESHIFT, only_if(lambda _, me: not me.shape), Cost.INSTANT, quiet=True, choice=_shapes
)
def shapeshift(ref: Referee, state: TaigaState, me: Warrior, _: Warrior, stat: Stat) -> None:
    """変身: raise one stat (HR-113)."""
    me.shape = stat
    ref.tell("shifted", who=me, stat=me.shape, bonus=state.options.shape_bonus)


@action(Basic.UNSHIFT, only_if(lambda state, me: me.shape), Cost.INSTANT, quiet=True)
def unshift(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    """End 変身, at no cost (HR-114)."""
    me.shape = None


def _granted(status: Status, stage: int, state: TaigaState, who: Warrior, stat: Stat) -> Modifier:
    return stage, _GRANTED, who.effects[status].amount


_GRANTED = Msg("source.effect")
for _moment, _status, _stage in (
    (ON_ATTACK, Status.ATTACK_PLUS, ATTACK_PLUS),
    (ON_TOTAL, Status.TOTAL_PLUS, TOTAL_PLUS),
    (ON_DAMAGE, Status.DAMAGE_PLUS, DAMAGE_PLUS),
    (ON_DAMAGE, Status.EXTRA_DAMAGE, EXTRA),
):
    _moment.on(_status)(partial(_granted, _status, _stage))
