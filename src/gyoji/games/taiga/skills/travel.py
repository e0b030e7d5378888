"""Flight, riding and pets. Each change of footing is a move, and so ends 鉄壁."""

from gyoji.engine.effects import Effect
from gyoji.engine.referee import Referee
from gyoji.games.taiga.damage import leave_saddle
from gyoji.games.taiga.field import drop_guard, row_name
from gyoji.games.taiga.moments import Cost, deed, only_if
from gyoji.games.taiga.movement import arrive
from gyoji.games.taiga.muster import call_pet, has_room
from gyoji.games.taiga.state import Fight, Warrior
from gyoji.games.taiga.terms import Basic, Role, Skill, Status


def _on_foot(who: Warrior) -> bool:
    return not (who.flying or who.riding or who.carrying)


def _first_flight(fight: Fight, me: Warrior) -> bool:
    return _on_foot(me) and Status.WINGS not in me.effects


@deed(Skill.FLIGHT, only_if(_first_flight), Cost.MOVE)
@deed(Basic.TAKE_OFF, only_if(lambda _, me: _on_foot(me) and Status.WINGS in me.effects), Cost.MOVE)
def take_off(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    """One use of 飛行 covers the whole fight."""
    me.effects[Status.WINGS], me.flying = Effect(), True
    drop_guard(ref, fight, me)


@deed(Basic.LAND, only_if(lambda fight, me: me.flying), Cost.MOVE)
def land(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    me.flying = False
    arrive(ref, fight, me, me.row)


@deed(Skill.PET, only_if(has_room))
def pet(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    ref.tell("joined", who=call_pet(fight, me), row=row_name(me.row))


@deed(Skill.RIDE, only_if(lambda fight, me: _on_foot(me)), Cost.MOVE)
def ride(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    """On one's own pet if it is in the row, or else on a horse that takes no part in the fight."""
    me.riding = True
    drop_guard(ref, fight, me)
    for ally in fight.friends(me):
        if ally.role is Role.PET and (ally.master, ally.row) == (me.id, me.row) and ally.alert:
            ally.carrying = True
            ref.tell("mounted", who=me, pet=ally)
            return


@deed(Basic.DISMOUNT, only_if(lambda fight, me: me.riding), Cost.MOVE)
def dismount(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    drop_guard(ref, fight, me)
    leave_saddle(fight, me)
