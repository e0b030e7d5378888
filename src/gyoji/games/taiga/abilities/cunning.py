"""Stealth, traps and theft, and the ways of finding them out."""

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.inventory import gain
from gyoji.games.taiga.model.rows import row_name
from gyoji.games.taiga.model.state import TaigaState, Trap, Warrior
from gyoji.games.taiga.model.terms import Basic, Skill, Stat, Status
from gyoji.games.taiga.rules.actions import afflict
from gyoji.games.taiga.rules.checks import beats, contest, roll_check, spell_penalties, spells_on
from gyoji.games.taiga.rules.field import reveal, within_reach
from gyoji.games.taiga.rules.modifiers import STAT_TIMES, Modifier
from gyoji.games.taiga.rules.moments import ON_STAT, SKILL_ATTACK, Cost, action, only_if
from gyoji.games.taiga.rules.secrecy import make_known, report
from gyoji.games.taiga.rules.values import current


@action(
    Skill.ACROBATICS,
    only_if(lambda _, me: Status.ACROBATICS not in me.effects),
    Cost.INSTANT,
    quiet=True,
)
def acrobatics(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    afflict(ref, state, me, Status.ACROBATICS, rounds=1)


@ON_STAT.on(Status.ACROBATICS)
def tumbling(state: TaigaState, who: Warrior, stat: Stat) -> Modifier | None:
    factor = state.options.acrobatics_factor
    return (STAT_TIMES, Skill.ACROBATICS, factor) if stat is Stat.AGILITY else None


@action(Skill.STEALTH, only_if(lambda state, me: not (me.hidden or me.riding or me.carrying)))
def hide(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    ref.tell("hid", who=me)
    me.hidden, me.last_seen = True, me.row


@SKILL_ATTACK.on(Skill.STEALTH)
def from_hiding(state: TaigaState, who: Warrior, stat: Stat) -> Modifier | None:
    return (STAT_TIMES, Skill.STEALTH, 2) if stat is Stat.AGILITY else None


def _hidden_foes(state: TaigaState, me: Warrior) -> list[Warrior]:
    return [who for who in state.fighters if who.hidden and who.side != me.side and who.up]


def _expose(
    ref: Referee, state: TaigaState, me: Warrior, found: list[Warrior], *, anything: bool = False
) -> None:
    for who in found:
        reveal(ref, state, who)
    if not (found or anything):
        report(ref, state, me, "found_nothing")


@action(Skill.DISCOVER, cost=Cost.INSTANT, quiet=True)
def discover(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    traps = [trap for trap in state.traps if trap.side != me.side and not trap.found]
    if traps or _hidden_foes(state, me):
        make_known(ref, state, me)
    for trap in traps:
        trap.found = True
        ref.tell("trap_found", row=row_name(trap.row))
    _expose(ref, state, me, _hidden_foes(state, me), anything=bool(traps))


@action(Basic.SEARCH)
def search(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    mine = roll_check(ref, state, me, Stat.AGILITY, Basic.SEARCH)
    found = []
    for who in _hidden_foes(state, me):
        theirs = roll_check(
            ref, state, who, Stat.AGILITY, Skill.STEALTH, [me], spell_penalties(state, who)
        )
        found += [who] if beats(mine, theirs) else []
    _expose(ref, state, me, found)


@action(Skill.SECOND_SIGHT, cost=Cost.FREE)
def second_sight(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    glowing = [who for who in state.fighters if who.side != me.side and who.up and spells_on(who)]
    _expose(ref, state, me, glowing)
    for who in glowing:
        ref.tell("spells_seen", who=who, spells=spells_on(who))


@action(Basic.BIDE, covert=True)
def bide(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    """To an enemy, setting a trap looks just like this."""
    report(ref, state, me, "bided")


@action(Skill.TRAP, only_if(lambda state, me: not (me.off_field or me.flying)), covert=True)
def set_trap(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    illusory = me.spend(Skill.TRAP)
    power = current(state, me, Stat.AGILITY)
    state.traps.append(Trap(me.id, me.side, me.row, power, paid=not illusory, illusory=illusory))
    bide(ref, state, me, me)
    ref.whisper(state.side_of(me), "trap_set", who=me, row=row_name(me.row))


def _found_traps(state: TaigaState, me: Warrior) -> list[Trap]:
    return [trap for trap in state.traps if trap.found and trap.side != me.side]


@action(Basic.DISARM, only_if(lambda state, me: _found_traps(state, me) and not me.off_field))
def disarm(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    trap = min(_found_traps(state, me), key=lambda trap: abs(trap.row - me.row))
    me.spend(Skill.TRAP)
    state.traps.remove(trap)
    ref.tell("trap_disarmed", row=row_name(trap.row))


@action(Skill.STEAL, lambda state, me: [foe for foe in within_reach(state, me) if foe.bag])
def steal(ref: Referee, state: TaigaState, me: Warrior, foe: Warrior) -> None:
    """Only what is in the bag: equipment is in use."""

    def question() -> One[int]:
        return One("loot", range(len(foe.bag)), lambda at: foe.bag[at].label())

    if contest(ref, state, Skill.STEAL, (me, Stat.AGILITY), (foe, Stat.AGILITY)):
        item = foe.bag.pop(ref.ask(me, question))
        gain(me, item)
        ref.tell("stole", who=me, foe=foe, item=item)
