"""Stealth, traps and theft, and the ways of finding them out."""

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.inventory import gain
from gyoji.games.taiga.model.rows import row_name
from gyoji.games.taiga.model.state import TaigaState, Trap, Warrior
from gyoji.games.taiga.model.terms import Basic, Procedure, Skill, Stat
from gyoji.games.taiga.rules.checks import beats, roll_check, spell_penalties, spells_on
from gyoji.games.taiga.rules.field import reveal
from gyoji.games.taiga.rules.secrecy import make_known
from gyoji.games.taiga.rules.situations import Blow, Clash, Using, procedure
from gyoji.games.taiga.rules.values import crosses_edge, current, damage_value


@procedure(Procedure.HIDE, lambda at, me, _: not (me.hidden or me.riding or me.carrying))
def hide(at: Scope, me: Warrior, _: Warrior) -> None:
    at.ref.tell("hid", who=me)
    me.hidden, me.last_seen = True, me.row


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


@procedure(Procedure.DISCOVER)
def discover(at: Scope, me: Warrior, _: Warrior) -> None:
    """発見: find every trap and hidden enemy, and disarm nothing (HR-62)."""
    ref, state = at.ref, at.state
    traps = _enemy_traps(state, me, found=False)
    if traps or _hidden_foes(state, me):
        make_known(ref, state, me)
    for trap in traps:
        trap.found = True
        ref.tell("trap_found", row=row_name(trap.row))
    _expose(ref, state, me, _hidden_foes(state, me), anything=bool(traps))


@procedure(Procedure.SEARCH)
def search(at: Scope, me: Warrior, _: Warrior) -> None:
    """Look for the hidden, with a contest of 機敏 against each."""
    ref, state = at.ref, at.state
    mine = roll_check(ref, state, me, Stat.AGILITY, Basic.SEARCH)
    found = []
    for who in _hidden_foes(state, me):
        theirs = roll_check(
            ref, state, who, Stat.AGILITY, Skill.STEALTH, [me], spell_penalties(state, who)
        )
        found += [who] if beats(mine, theirs) else []
    _expose(ref, state, me, found)


@procedure(Procedure.SECOND_SIGHT)
def second_sight(at: Scope, me: Warrior, _: Warrior) -> None:
    """霊的視力: find the enemies who have spells on them (HR-76, HR-81, HR-83)."""
    glowing = [who for who in _findable(at.state, me) if spells_on(who)]
    _expose(at.ref, at.state, me, glowing)
    for who in glowing:
        at.ref.tell("spells_seen", who=who, spells=spells_on(who))


@procedure(Procedure.BIDE)
def bide(at: Scope, me: Warrior, _: Warrior) -> None:
    """Pass the action. To an enemy, setting a trap looks just like this."""
    at.ref.tell("bided", who=me)


@procedure(Procedure.SET_TRAP, lambda at, me, _: not (me.off_field or me.flying))
def set_trap(at: Scope, me: Warrior, _: Warrior) -> None:
    """トラップ: set one in the user's own row (HR-69)."""
    state, using = at.state, at.happening(Using)
    illusory, power = bool(using and using.illusory), current(state, me, Stat.AGILITY)
    paid = "" if illusory else getattr(at.ability, "spends", "") or at.ability.name
    state.traps.append(Trap(me.id, me.side, me.row, power, paid=paid, illusory=illusory))
    bide(at, me, me)
    at.ref.whisper(state.side_of(me), "trap_set", who=me, row=row_name(me.row))


@procedure(Procedure.DISARM, lambda at, me, _: _enemy_traps(at.state, me, found=True))
def disarm(at: Scope, me: Warrior, _: Warrior) -> None:
    """Disarm the nearest found trap (HR-70)."""
    trap = min(_enemy_traps(at.state, me, found=True), key=lambda trap: abs(trap.row - me.row))
    at.state.traps.remove(trap)
    at.ref.tell("trap_disarmed", row=row_name(trap.row))


def _caught(at: Scope, me: Warrior, _: Warrior) -> int:
    """The damage that an unfound trap is about to do, if it has not been eased yet (HR-71)."""
    clash, blow = at.happening(Clash), at.happening(Blow)
    if not (clash and blow and blow.unseen_trap) or clash.softened or clash.stays_up:
        return 0
    return damage_value(at.state, blow, clash).value


@procedure(Procedure.SOFTEN, _caught)
def soften(at: Scope, me: Warrior, _: Warrior) -> None:
    if clash := at.happening(Clash):
        clash.softened = True


@procedure(Procedure.STAY_UP, lambda at, me, _: _caught(at, me, me) >= me.hp)
def stay_up(at: Scope, me: Warrior, _: Warrior) -> None:
    if clash := at.happening(Clash):
        clash.stays_up = True


def _may_have_loot(at: Scope, me: Warrior, foe: Warrior) -> bool:
    return foe is not me and bool(foe.bag or at.state.is_closed(foe, me.seat))


@procedure(Procedure.STEAL, _may_have_loot)
def steal(at: Scope, me: Warrior, foe: Warrior) -> None:
    """盗み: take an item from the bag, never one in use (HR-64)."""

    def question() -> One[int]:
        return One("loot", range(len(foe.bag)), lambda place: foe.bag[place].label())

    if foe.bag:
        item = foe.bag.pop(at.ref.ask(me, question))
        gain(me, item)
        at.ref.tell("stole", who=me, foe=foe, item=item)
    else:
        at.ref.tell("found_nothing", who=me)
