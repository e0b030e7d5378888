"""What follows an attack roll: the defences, the reactions and the damage."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from gyoji.engine.effects import Effect
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Outcome, Some
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Grade, Role, Skill, Stat, Status, help_for
from gyoji.games.taiga.rules import moments
from gyoji.games.taiga.rules.checks import reaches, remark, roll_check, throw
from gyoji.games.taiga.rules.damage import hurt
from gyoji.games.taiga.rules.field import drop_guard, friends_at_hand
from gyoji.games.taiga.rules.modifiers import Tally
from gyoji.games.taiga.rules.moments import Blow, Clash
from gyoji.games.taiga.rules.reactions import react
from gyoji.games.taiga.rules.values import (
    as_known,
    current,
    damage_value,
    defence_dice,
    defence_value,
    is_unknown,
    surprised,
)
from gyoji.text.message import Msg


class Guard(Struct, frozen=True, tag="Guard"):
    """A stat to defend with, and a skill to use first."""

    stat: Stat
    skill: Skill | None = None


_MENTAL = (Guard(Stat.SPIRIT),)
_PHYSICAL = (Guard(Stat.VALOUR), Guard(Stat.AGILITY))
_MAGICAL = _PHYSICAL + _MENTAL


def best_guard(state: TaigaState, who: Warrior, blow: Blow) -> Guard:
    return max(plain_guards(blow), key=lambda g: defence_value(state, who, g.stat, blow.by).value)


def plain_guards(blow: Blow) -> Sequence[Guard]:
    """The stats that can meet a blow. A magical one can also be met with 精神 (HR-78, HR-80)."""
    if blow.stat is Stat.SPIRIT:
        return _MENTAL
    return _MAGICAL if blow.magical else _PHYSICAL


def _guards(state: TaigaState, who: Warrior, blow: Blow) -> Sequence[Guard]:
    """Every way in which a warrior can meet a blow."""
    if not who.alert or who.role is Role.BARRIER:
        return (best_guard(state, who, blow),)
    guards, uses = plain_guards(blow), who.uses
    skilled = []
    nimble = blow.stat is not Stat.SPIRIT and Status.ACROBATICS not in who.effects
    if uses.get(Skill.ACROBATICS) and nimble:
        skilled.append(Guard(Stat.AGILITY, Skill.ACROBATICS))
    if uses.get(Skill.SHAPESHIFT) and who.shape is None:
        skilled += [Guard(guard.stat, Skill.SHAPESHIFT) for guard in guards]
    if uses.get(Skill.TELEPORT) and not blow.sure_hit:
        skilled.append(Guard(best_guard(state, who, blow).stat, Skill.TELEPORT))
    return (*guards, *skilled)


class _Defend(One[Guard]):
    """The question of a defence. `about` is the state, the defender and the blow."""

    def heading(self) -> Msg:
        _, who, blow = self.about
        return Msg("ask.defend", who=who, total=blow.total)

    def default(self) -> Guard:
        return best_guard(*self.about)


def _question(state: TaigaState, blow: Blow, who: Warrior) -> One[Guard]:
    return _Defend(
        "defend",
        _guards(state, who, blow),
        partial(_label, state, who, blow),
        about=(state, who, blow),
        order="best_defence",
        secret=state.is_discreet(who) and who.alert,
        trial=partial(_try_out, who.id, blow),
    )


def _label(state: TaigaState, who: Warrior, blow: Blow, guard: Guard) -> Label:
    if guard.skill is Skill.TELEPORT:
        return Label(Msg("choice.teleport_away"), Msg("hint.teleport_away"))
    if guard.skill:
        text = Msg("choice.guard_with", stat=guard.stat, skill=guard.skill)
        return Label(text, help_for(guard.skill))
    value = defence_value(state, who, guard.stat, blow.by)
    dice = defence_dice(state, who, blow.by)
    text = Msg("choice.guard", stat=guard.stat, dice=dice, value=f"{value.value:+}")
    return Label(text, value.label())


def _try_out(who_id: str, blow: Blow, ref: Referee, state: TaigaState, guard: Guard) -> Outcome:
    """Play a defence out, for the odds on its button."""
    who = state.fighter(who_id)
    before = who.hp
    _resolve(ref, state, as_known(state, blow, who.seat), [(who, guard)])
    lost = 0 if is_unknown(state, blow, who.seat) else max(0, before - who.hp)
    return Outcome(who.hp >= before, lost)


def withstand(ref: Referee, state: TaigaState, blow: Blow, targets: Sequence[Warrior]) -> None:
    """Have each target choose a defence, and resolve the blow."""
    _resolve(ref, state, blow, ref.ask_all(targets, partial(_question, state, blow)))


def _resolve(
    ref: Referee, state: TaigaState, blow: Blow, guards: list[tuple[Warrior, Guard]]
) -> None:
    gone: list[Warrior] = []
    for who, guard in guards:
        if guard.skill is Skill.TELEPORT and who not in gone:
            gone += _teleport_away(ref, state, who, blow, [w for w, _ in guards if w not in gone])
    clashes = [_defend(ref, state, who, guard, blow) for who, guard in guards if who not in gone]
    react(ref, state, blow, clashes)
    for clash in clashes:
        if clash.evaded:
            continue
        if blow.total > clash.total:
            _land(ref, state, blow, clash)
        else:
            ref.tell("blocked", who=clash.target, attack=blow.total, defence=clash.total)


def _teleport_away(
    ref: Referee, state: TaigaState, caster: Warrior, blow: Blow, targets: list[Warrior]
) -> list[Warrior]:
    """Roll 転移回避, and return those who get clear. If it fails, they still defend (HR-92)."""
    caster.spend(Skill.TELEPORT)
    state.show(caster, Skill.TELEPORT)
    carried = [w for w in friends_at_hand(state, caster) if w is not caster and w in targets]
    if len(carried) > (most := current(state, caster, Stat.SPIRIT)):
        carried = ref.ask(caster, lambda: Some("passengers", carried, most, most))
    check = roll_check(ref, state, caster, Stat.SPIRIT, Msg("choice.teleport_away"))
    if not reaches(check, blow.total):
        ref.tell("teleport_failed", who=caster)
        return []
    ref.tell("teleported_away", who=[caster, *carried])
    for who in (caster, *carried):
        drop_guard(ref, who)
    return [caster, *carried]


def guard_value(state: TaigaState, who: Warrior, guard: Guard, blow: Blow) -> Tally:
    """The fixed part of a defence, with the guard's 軽わざ or 変身 (HR-72, HR-113)."""
    if guard.skill is Skill.SHAPESHIFT:
        who = replace(who, shape=guard.stat)
    elif guard.skill is Skill.ACROBATICS:
        who = who.given(Status.ACROBATICS)
    return defence_value(state, who, guard.stat, blow.by)


def _defend(ref: Referee, state: TaigaState, who: Warrior, guard: Guard, blow: Blow) -> Clash:
    """Roll a defence. A critical evades (HR-15).

    A fumble is half the fixed value (HR-16), and the guard's skill is not used (HR-17).
    """
    plain = defence_value(state, who, guard.stat, blow.by)
    value = guard_value(state, who, guard, blow) if guard.skill else plain
    if blow.by and surprised(state, who, [blow.by]):
        ref.tell("surprised", who=who)
    roll, grade = throw(ref, who, defence_dice(state, who, blow.by))
    if grade is Grade.FUMBLE:
        ref.tell("defence_fumbled", who=who, roll=roll, value=plain, total=plain.value // 2)
        return Clash(who, plain.value // 2, fumbled=True)
    if guard.skill and guard.skill is not Skill.TELEPORT:
        who.spend(guard.skill)
        state.show(who, guard.skill)
        ref.tell("used", who=who, what=guard.skill)
        if guard.skill is Skill.SHAPESHIFT:
            who.shape = guard.stat
        else:
            moments.ACTIONS[guard.skill].act(ref, state, who, who)
    clash = Clash(who, roll.total + value.value, evaded=grade is Grade.CRITICAL)
    ref.tell("defended", who=who, roll=roll, value=value, total=clash.total, remark=remark(grade))
    if clash.evaded:
        ref.tell("evaded", who=who)
    return clash


def _land(ref: Referee, state: TaigaState, blow: Blow, clash: Clash) -> None:
    """Deal a hit's damage, its poison and whatever its skills do to the wounded."""
    victim = clash.protector or clash.target
    if clash.countered and blow.by:
        hurt(ref, state, blow.by, blow.total - clash.total)
    damage = damage_value(state, blow, clash)
    if damage.value or not clash.countered:
        ref.tell("hit", who=victim, attack=blow.total, defence=clash.total, damage=damage)
    for item in blow.kit:  # poison is extra damage, which nothing halves or returns
        if item.poison and victim.role is not Role.BARRIER:
            victim.effects[Status.POISON] = Effect(amount=item.poison)
            ref.tell("poisoned", who=victim, amount=item.poison)
    amount = min(damage.value, victim.hp - 1) if clash.stays_up else damage.value
    hurt(ref, state, victim, amount)
    if amount > 0 and not clash.countered:
        for after in moments.WOUNDED.among(blow.skills):
            after(ref, state, victim)
