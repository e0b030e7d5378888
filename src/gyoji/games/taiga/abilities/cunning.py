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
from gyoji.games.taiga.rules.secrecy import make_known
from gyoji.games.taiga.rules.values import crosses_edge, current


@action(
    Skill.ACROBATICS,
    only_if(lambda _, me: Status.ACROBATICS not in me.effects),
    Cost.INSTANT,
    quiet=True,
)
def acrobatics(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    """軽わざ: multiply 機敏 for the round (HR-72)."""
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
    """隠密 doubles 機敏 in the attack alone (HR-68)."""
    return (STAT_TIMES, Skill.STEALTH, 2) if stat is Stat.AGILITY else None


def _findable(state: TaigaState, me: Warrior) -> list[Warrior]:
    """The enemies, hidden or not, who are on the same side of the field's edge (HR-31)."""
    return [w for w in state.combatants() if w.side != me.side and not crosses_edge(me, w)]


def _hidden_foes(state: TaigaState, me: Warrior) -> list[Warrior]:
    return [who for who in _findable(state, me) if who.hidden]


def _enemy_traps(state: TaigaState, me: Warrior, *, found: bool) -> list[Trap]:
    traps = () if me.off_field else state.traps
    return [trap for trap in traps if trap.side != me.side and trap.found is found]


def _expose(
    ref: Referee, state: TaigaState, me: Warrior, found: list[Warrior], *, anything: bool = False
) -> None:
    for who in found:
        reveal(ref, state, who)
    if not (found or anything):
        ref.tell("found_nothing", who=me)


@action(Skill.DISCOVER, cost=Cost.INSTANT, quiet=True)
def discover(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    """発見: find every trap and hidden enemy, and disarm nothing (HR-62)."""
    traps = _enemy_traps(state, me, found=False)
    if traps or _hidden_foes(state, me):
        make_known(ref, state, me)
    for trap in traps:
        trap.found = True
        ref.tell("trap_found", row=row_name(trap.row))
    _expose(ref, state, me, _hidden_foes(state, me), anything=bool(traps))


@action(Basic.SEARCH)
def search(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    """Look for the hidden, with a contest of 機敏 against each."""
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
    """霊的視力: find the enemies who have spells on them (HR-76, HR-81, HR-83)."""
    glowing = [who for who in _findable(state, me) if spells_on(who)]
    _expose(ref, state, me, glowing)
    for who in glowing:
        ref.tell("spells_seen", who=who, spells=spells_on(who))


@action(Basic.BIDE, covert=True)
def bide(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    """Pass the action. To an enemy, setting a trap looks just like this."""
    ref.tell("bided", who=me)


@action(Skill.TRAP, only_if(lambda state, me: not (me.off_field or me.flying)), covert=True)
def set_trap(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    """トラップ: set one in the user's own row (HR-69)."""
    illusory = me.spend(Skill.TRAP)
    power = current(state, me, Stat.AGILITY)
    state.traps.append(Trap(me.id, me.side, me.row, power, paid=not illusory, illusory=illusory))
    bide(ref, state, me, me)
    ref.whisper(state.side_of(me), "trap_set", who=me, row=row_name(me.row))


@action(Basic.DISARM, only_if(lambda state, me: _enemy_traps(state, me, found=True)))
def disarm(ref: Referee, state: TaigaState, me: Warrior, _: Warrior) -> None:
    """Disarm the nearest found trap, for a use of トラップ (HR-70)."""
    trap = min(_enemy_traps(state, me, found=True), key=lambda trap: abs(trap.row - me.row))
    state.traps.remove(trap)
    ref.tell("trap_disarmed", row=row_name(trap.row))


def _with_a_bag(state: TaigaState, me: Warrior) -> list[Warrior]:
    return [foe for foe in within_reach(state, me) if foe.bag or state.is_closed(foe, me.seat)]


@action(Skill.STEAL, _with_a_bag)
def steal(ref: Referee, state: TaigaState, me: Warrior, foe: Warrior) -> None:
    """盗み: win a contest of 機敏 to take an item from the bag, never one in use (HR-64)."""

    def question() -> One[int]:
        return One("loot", range(len(foe.bag)), lambda at: foe.bag[at].label())

    if not contest(ref, state, Skill.STEAL, (me, Stat.AGILITY), (foe, Stat.AGILITY)):
        return
    if foe.bag:
        item = foe.bag.pop(ref.ask(me, question))
        gain(me, item)
        ref.tell("stole", who=me, foe=foe, item=item)
    else:
        ref.tell("found_nothing", who=me)
