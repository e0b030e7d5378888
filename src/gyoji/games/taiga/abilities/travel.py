"""Flight, riding and pets. Each change of footing is a move, and so ends 鉄壁."""

from gyoji.engine.effects import Effect
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.rows import row_name
from gyoji.games.taiga.model.setup import call_pet, has_room
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Basic, Role, Skill, Stat, Status
from gyoji.games.taiga.rules.damage import leave_saddle
from gyoji.games.taiga.rules.defence import withstand
from gyoji.games.taiga.rules.field import drop_guard
from gyoji.games.taiga.rules.moments import UNHORSED, Blow, Cost, action, only_if
from gyoji.games.taiga.rules.movement import arrive


def _on_foot(who: Warrior) -> bool:
    return not (who.flying or who.riding or who.carrying)


def _first_flight(state: TaigaState, me: Warrior) -> bool:
    return _on_foot(me) and Status.WINGS not in me.effects


@action(Skill.FLIGHT, only_if(_first_flight), Cost.MOVE)
@action(
    Basic.TAKE_OFF, only_if(lambda _, me: _on_foot(me) and Status.WINGS in me.effects), Cost.MOVE
)
def take_off(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    """Take to the air, for a move (HR-108). One use of 飛行 covers the whole fight."""
    me.effects[Status.WINGS], me.flying = Effect(), True
    drop_guard(ref, me)


@action(Basic.LAND, only_if(lambda state, me: me.flying), Cost.MOVE)
def land(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    me.flying = False
    arrive(ref, state, me, me.row)


@action(Skill.PET, only_if(has_room))
def pet(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    ref.tell("joined", who=call_pet(state, me), row=row_name(me.row))


@action(Skill.RIDE, only_if(lambda state, me: _on_foot(me)), Cost.MOVE)
def ride(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    """騎乗, for a move (HR-97): mount one's own pet in the row, or a horse that does not fight."""
    me.riding = True
    drop_guard(ref, me)
    for ally in state.friends(me):
        if ally.role is Role.PET and (ally.master, ally.row) == (me.id, me.row) and ally.alert:
            ally.carrying = True
            ref.tell("mounted", who=me, pet=ally)
            return


@action(Basic.DISMOUNT, only_if(lambda state, me: me.riding), Cost.MOVE)
def dismount(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    drop_guard(ref, me)
    leave_saddle(state, me)


@UNHORSED.on(Skill.RIDE)
def fall(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """Strike a thrown rider with a fixed total (HR-99)."""
    withstand(ref, state, Blow(None, Stat.VALOUR, total=state.options.fall_total, fall=True), [who])
