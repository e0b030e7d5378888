"""What follows an attack roll: the defences, the reactions and the damage."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, Outcome
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model import formulas
from gyoji.games.taiga.model.kits import kit_of, mode_of
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.modifiers import Tally
from gyoji.games.taiga.model.shelf import hint_for
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Grade, Procedure, Role, Stat, Status, Timing
from gyoji.games.taiga.rules.checks import after_roll, remark, roll_dice
from gyoji.games.taiga.rules.damage import afflict, hurt
from gyoji.games.taiga.rules.reactions import react
from gyoji.games.taiga.rules.situations import Blow, Clash, Harm
from gyoji.games.taiga.rules.standing import happen
from gyoji.games.taiga.rules.using import offered, scope_of, use
from gyoji.games.taiga.rules.values import (
    as_if_used,
    as_known,
    damage_value,
    defence_dice,
    defence_value,
    is_unknown,
    meeting,
    surprised,
)
from gyoji.text.message import Msg


class Guard(Struct, frozen=True, tag="Guard"):
    """A stat to defend with, and a skill to use first."""

    stat: Stat
    skill: str | None = None


_MENTAL = (Guard(Stat.SPIRIT),)
_PHYSICAL = (Guard(Stat.VALOUR), Guard(Stat.AGILITY))
_MAGICAL = _PHYSICAL + _MENTAL


def best_guard(state: TaigaState, who: Warrior, blow: Blow) -> Guard:
    def value(guard: Guard) -> int:
        return defence_value(state, meeting(who, guard.stat, blow)).value

    return max(plain_guards(blow), key=value)


def plain_guards(blow: Blow) -> Sequence[Guard]:
    """The stats that can meet a blow. A magical one can also be met with 精神 (HR-78, HR-80)."""
    if blow.stat is Stat.SPIRIT:
        return _MENTAL
    return _MAGICAL if blow.magical else _PHYSICAL


def _guards(state: TaigaState, who: Warrior, blow: Blow) -> Sequence[Guard]:
    """Every way in which a warrior can meet a blow."""
    if not who.alert or who.role is Role.BARRIER:
        return (best_guard(state, who, blow),)
    guards, has = plain_guards(blow), kit_of(state, who).ready
    for guard in guards if Timing.DEFENCE in has else ():
        skills = offered(state, who, Timing.DEFENCE, meeting(who, guard.stat, blow))
        guards = (*guards, *(Guard(guard.stat, at.ability.id) for at in skills))
    if Timing.EVASION in has:
        stat = best_guard(state, who, blow).stat
        skills = offered(state, who, Timing.EVASION, meeting(who, stat, blow))
        guards = (*guards, *(Guard(stat, at.ability.id) for at in skills))
    return guards


def skill_of(state: TaigaState, who: Warrior, guard: Guard) -> Mode | None:
    return mode_of(state, who, guard.skill, Timing.DEFENCE, Timing.EVASION) if guard.skill else None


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
    if mode := skill_of(state, who, guard):
        if Procedure.TELEPORT_AWAY in mode.topics:
            return Label(Msg("choice.teleport_away"), Msg("hint.teleport_away"))
        return Label(
            Msg("choice.guard_with", stat=guard.stat, skill=mode), hint_for(mode, aimed=True)
        )
    value = guard_value(state, who, guard, blow)
    dice = defence_dice(state, who, blow.by)
    text = Msg("choice.guard", stat=guard.stat, dice=dice, value=f"{value.value:+}")
    return Label(text, value.label())


def _try_out(who_id: str, blow: Blow, ref: Referee, state: TaigaState, guard: Guard) -> Outcome:
    """Play a defence out, for the odds on its button."""
    who = state.fighter(who_id)
    before = who.hp
    seen = as_known(state, blow, who.seat)
    settle(ref, state, seen, _roll_defences(ref, state, seen, [(who, guard)]))
    lost = 0 if is_unknown(state, blow, who.seat) else max(0, before - who.hp)
    return Outcome(who.hp >= before, lost)


def withstand(ref: Referee, state: TaigaState, blow: Blow, targets: Sequence[Warrior]) -> None:
    settle(ref, state, blow, meet(ref, state, blow, targets))


def meet(ref: Referee, state: TaigaState, blow: Blow, targets: Sequence[Warrior]) -> list[Clash]:
    """Have each target choose a defence, and roll it."""
    return _roll_defences(ref, state, blow, ref.ask_all(targets, partial(_question, state, blow)))


def _roll_defences(
    ref: Referee, state: TaigaState, blow: Blow, guards: list[tuple[Warrior, Guard]]
) -> list[Clash]:
    blow.against, blow.cleared = [who for who, _ in guards], ()
    met = [(meeting(who, guard.stat, blow), skill_of(state, who, guard)) for who, guard in guards]
    for clash, mode in met:
        if mode and mode.on is Timing.EVASION and clash.target not in blow.cleared:
            _use(ref, state, clash, mode)
    return [
        _defend(ref, state, clash, mode, blow)
        for clash, mode in met
        if not (clash.evaded or clash.target in blow.cleared)
    ]


def settle(ref: Referee, state: TaigaState, blow: Blow, clashes: list[Clash]) -> None:
    """Offer the reactions, and land the blow on those who have not stopped it."""
    react(ref, state, blow, clashes)
    for clash in clashes:
        if clash.evaded:
            continue
        if blow.total > clash.total:
            _land(ref, state, blow, clash)
        else:
            ref.tell("blocked", who=clash.target, attack=blow.total, defence=clash.total)


def _use(ref: Referee, state: TaigaState, clash: Clash, mode: Mode) -> None:
    use(ref, scope_of(state, clash.target, mode, clash, clash.against), clash.target)


def guard_value(state: TaigaState, who: Warrior, guard: Guard, blow: Blow) -> Tally:
    """The fixed part that a defence would have, with its 軽わざ or 変身 (HR-72, HR-113)."""
    modes = list(filter(None, [skill_of(state, who, guard)]))
    clash = meeting(as_if_used(who, modes, guard.stat), guard.stat, blow)
    clash.sources = [(clash.target, mode) for mode in modes]
    return defence_value(state, clash)


def _defend(ref: Referee, state: TaigaState, clash: Clash, mode: Mode | None, blow: Blow) -> Clash:
    """Roll a defence. A critical evades (HR-15).

    A fumble is half the fixed value (HR-16), and the guard's skill is not used (HR-17).
    """
    who = clash.target
    if state.ambushers and surprised(state, who, clash.against):
        ref.tell("surprised", who=who)
    roll, grade = roll_dice(ref, state, who, defence_dice(state, who, blow.by))
    clash.fumbled = grade is Grade.FUMBLE
    if mode and mode.on is Timing.DEFENCE and not clash.fumbled:
        _use(ref, state, clash, mode)
    value = defence_value(state, clash)
    if clash.fumbled:
        clash.total = formulas.fumbled_defence(state, who, ref, value.value)
        ref.tell("defence_fumbled", who=who, roll=roll, value=value, total=clash.total)
    else:
        clash.total = formulas.defence_total(state, who, ref, roll.total, value.value)
        ref.tell(
            "defended", who=who, roll=roll, value=value, total=clash.total, remark=remark(grade)
        )
    if grade is Grade.CRITICAL:
        clash.evaded = True
        ref.tell("evaded", who=who)
    after_roll(ref, state, clash)
    return clash


def _land(ref: Referee, state: TaigaState, blow: Blow, clash: Clash) -> None:
    """Deal a hit's damage, its poison and whatever its skills do to the wounded."""
    victim, by = clash.protector or clash.target, blow.by
    hit = Harm(subject=by, other=victim, within=clash)
    if by and clash.countered:
        hurt(ref, state, by, blow.total - clash.total, victim)
    elif by:
        happen(ref, state, Timing.HIT, hit)
        clash.changes, hit.changes = [*clash.changes, *hit.changes], ()
    damage = damage_value(state, blow, clash, ref)
    if damage.value or not clash.countered:
        ref.tell("hit", who=victim, attack=blow.total, defence=clash.total, damage=damage)
    for item in blow.kit:  # poison is extra damage, which nothing halves or returns
        if item.poison and victim.role is not Role.BARRIER:
            afflict(ref, state, victim, Status.POISON, amount=item.poison)
    hit.amount = min(damage.value, victim.hp - 1) if clash.stays_up else damage.value
    hurt(ref, state, victim, hit.amount, by)
    if by and hit.amount > 0 and not clash.countered:
        happen(ref, state, Timing.WOUNDING, hit)
