"""Stealth, traps and theft, and the ways of finding them out."""

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.taiga.checks import beats, contest, glow, roll_check, spells_on
from gyoji.games.taiga.deeds import afflict
from gyoji.games.taiga.field import reveal, row_name, within_reach
from gyoji.games.taiga.items import gain
from gyoji.games.taiga.moments import ON_STAT, SKILL_ATTACK, Cost, deed, only_if
from gyoji.games.taiga.secrecy import make_known, report
from gyoji.games.taiga.state import Fight, Trap, Warrior
from gyoji.games.taiga.tally import STAT_TIMES, Modifier
from gyoji.games.taiga.terms import Basic, Skill, Stat, Status
from gyoji.games.taiga.values import current


@deed(
    Skill.ACROBATICS,
    only_if(lambda _, me: Status.ACROBATICS not in me.effects),
    Cost.INSTANT,
    quiet=True,
)
def acrobatics(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    afflict(ref, fight, me, Status.ACROBATICS, rounds=1)


@ON_STAT.on(Status.ACROBATICS)
def tumbling(fight: Fight, who: Warrior, stat: Stat) -> Modifier | None:
    factor = fight.options.acrobatics_factor
    return (STAT_TIMES, Skill.ACROBATICS, factor) if stat is Stat.AGILITY else None


@deed(Skill.STEALTH, only_if(lambda fight, me: not (me.hidden or me.riding or me.carrying)))
def hide(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    ref.tell("hid", who=me)
    me.hidden, me.last_seen = True, me.row


@SKILL_ATTACK.on(Skill.STEALTH)
def from_hiding(fight: Fight, who: Warrior, stat: Stat) -> Modifier | None:
    return (STAT_TIMES, Skill.STEALTH, 2) if stat is Stat.AGILITY else None


def _hidden_foes(fight: Fight, me: Warrior) -> list[Warrior]:
    return [who for who in fight.fighters if who.hidden and who.side != me.side and who.up]


def _expose(
    ref: Referee, fight: Fight, me: Warrior, found: list[Warrior], *, anything: bool = False
) -> None:
    for who in found:
        reveal(ref, fight, who)
    if not (found or anything):
        report(ref, fight, me, "found_nothing")


@deed(Skill.DISCOVER, cost=Cost.INSTANT, quiet=True)
def discover(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    traps = [trap for trap in fight.traps if trap.side != me.side and not trap.found]
    if traps or _hidden_foes(fight, me):
        make_known(ref, fight, me)
    for trap in traps:
        trap.found = True
        ref.tell("trap_found", row=row_name(trap.row))
    _expose(ref, fight, me, _hidden_foes(fight, me), anything=bool(traps))


@deed(Basic.SEARCH)
def search(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    mine = roll_check(ref, fight, me, Stat.AGILITY, Basic.SEARCH)
    found = []
    for who in _hidden_foes(fight, me):
        theirs = roll_check(ref, fight, who, Stat.AGILITY, Skill.STEALTH, [me], glow(fight, who))
        found += [who] if beats(mine, theirs) else []
    _expose(ref, fight, me, found)


@deed(Skill.SECOND_SIGHT, cost=Cost.FREE)
def second_sight(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    glowing = [who for who in fight.fighters if who.side != me.side and who.up and spells_on(who)]
    _expose(ref, fight, me, glowing)
    for who in glowing:
        ref.tell("spells_seen", who=who, spells=spells_on(who))


@deed(Basic.BIDE, covert=True)
def bide(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    """To an enemy, setting a trap looks just like this."""
    report(ref, fight, me, "bided")


@deed(Skill.TRAP, only_if(lambda fight, me: not (me.off_field or me.flying)), covert=True)
def set_trap(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    illusory = me.spend(Skill.TRAP)
    power = current(fight, me, Stat.AGILITY)
    fight.traps.append(Trap(me.id, me.side, me.row, power, paid=not illusory, illusory=illusory))
    bide(ref, fight, me, me)
    ref.whisper(fight.side_of(me), "trap_set", who=me, row=row_name(me.row))


def _found_traps(fight: Fight, me: Warrior) -> list[Trap]:
    return [trap for trap in fight.traps if trap.found and trap.side != me.side]


@deed(Basic.DISARM, only_if(lambda fight, me: _found_traps(fight, me) and not me.off_field))
def disarm(ref: Referee, fight: Fight, me: Warrior, _: Warrior) -> None:
    trap = min(_found_traps(fight, me), key=lambda trap: abs(trap.row - me.row))
    me.spend(Skill.TRAP)
    fight.traps.remove(trap)
    ref.tell("trap_disarmed", row=row_name(trap.row))


@deed(Skill.STEAL, lambda fight, me: [foe for foe in within_reach(fight, me) if foe.bag])
def steal(ref: Referee, fight: Fight, me: Warrior, foe: Warrior) -> None:
    """Only what is in the bag: equipment is in use."""

    def question() -> One[int]:
        return One("loot", range(len(foe.bag)), lambda at: foe.bag[at].label())

    if contest(ref, fight, Skill.STEAL, (me, Stat.AGILITY), (foe, Stat.AGILITY)):
        item = foe.bag.pop(ref.ask(me, question))
        gain(me, item)
        ref.tell("stole", who=me, foe=foe, item=item)
