"""Flight and riding. Each change of footing is a move, and so ends 鉄壁."""

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.effects import Effect
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Procedure, Role, Stat, Status
from gyoji.games.taiga.rules.checks import reaches, roll_check
from gyoji.games.taiga.rules.damage import leave_saddle, unhorse
from gyoji.games.taiga.rules.defence import withstand
from gyoji.games.taiga.rules.field import drop_guard
from gyoji.games.taiga.rules.movement import arrive
from gyoji.games.taiga.rules.situations import UNHORSED, Blow, procedure
from gyoji.games.taiga.rules.values import current
from gyoji.text.message import Msg


def _on_foot(at: Scope, me: Warrior, _: Warrior) -> bool:
    return not (me.flying or me.riding or me.carrying)


@procedure(Procedure.FLY, _on_foot)
def take_off(at: Scope, me: Warrior, _: Warrior) -> None:
    """Take to the air (HR-108). One use of 飛行 covers the whole fight."""
    me.effects[Status.WINGS], me.flying = Effect(), True
    drop_guard(at.ref, me)


@procedure(Procedure.LAND, lambda at, me, _: me.flying)
def land(at: Scope, me: Warrior, _: Warrior) -> None:
    me.flying = False
    arrive(at.ref, at.state, me, me.row)


@procedure(Procedure.RIDE, _on_foot)
def ride(at: Scope, me: Warrior, _: Warrior) -> None:
    """騎乗 (HR-97): mount one's own pet in the row, or a horse that does not fight."""
    me.riding = True
    drop_guard(at.ref, me)
    for ally in at.state.friends(me):
        if ally.role is Role.PET and (ally.master, ally.row) == (me.id, me.row) and ally.alert:
            ally.carrying = True
            at.ref.tell("mounted", who=me, pet=ally)
            return


@procedure(Procedure.DISMOUNT, lambda at, me, _: me.riding)
def dismount(at: Scope, me: Warrior, _: Warrior) -> None:
    drop_guard(at.ref, me)
    leave_saddle(at.state, me)


def _is_charmed_mount(at: Scope, me: Warrior, pet: Warrior) -> bool:
    charm = pet.effects.get(Status.CHARMED)
    return pet.carrying and charm is not None and charm.source in (me.id, "")


@procedure(Procedure.THROW_RIDER, _is_charmed_mount)
def throw_rider(at: Scope, me: Warrior, pet: Warrior) -> None:
    """Make a charmed mount's rider check 機敏 or fall (HR-101)."""
    ref, state = at.ref, at.state
    target = current(state, pet, Stat.AGILITY) + pet.effects.pop(Status.CHARMED).amount
    rider = state.fighter(pet.master)
    seated = reaches(roll_check(ref, state, rider, Stat.AGILITY, Msg("why.riding")), target)
    ref.tell("passed" if seated else "failed", who=rider, target=target)
    if not seated:
        unhorse(ref, state, rider)


@UNHORSED.on("fall")
def fall(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """Strike a thrown rider with a fixed total (HR-99)."""
    withstand(ref, state, Blow(stat=Stat.VALOUR, total=state.options.fall_total, fall=True), [who])
