"""Declaring an attack and rolling it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.sheet import Art
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import STATS, Grade, Role, Skill, Stat, Status, Timing
from gyoji.games.taiga.rules import moments
from gyoji.games.taiga.rules.checks import contest, remark, throw
from gyoji.games.taiga.rules.defence import withstand
from gyoji.games.taiga.rules.field import reveal, within_reach
from gyoji.games.taiga.rules.moments import Blow
from gyoji.games.taiga.rules.reactions import strengthen
from gyoji.games.taiga.rules.values import (
    attack_dice,
    attack_value,
    crosses_edge,
    current,
    kit_for,
    surprised,
)

BOOSTS = (Skill.FINISHER, Skill.VITALS, Skill.CHARGE, Skill.STUN, Skill.TWO_BLADES)
WAYS = (Skill.SHOOT, Skill.BOLT, Skill.SWEEP, Skill.BLAST)
_STAT_OF = {Skill.SHOOT: Stat.AGILITY, Skill.BOLT: Stat.SPIRIT, Skill.BLAST: Stat.SPIRIT}


class Strike(Struct, frozen=True, tag="Strike"):
    """A choice of attack: its target, and the skills that carry it there."""

    target: str  # with なぎ払い, anyone in the row; with 範囲魔法, blank
    ways: tuple[Skill, ...] = ()


def boosts_of(who: Warrior) -> list[Skill | Art]:
    """The skills and arts that a warrior can add to an attack."""
    arts = [art for art in who.sheet.arts if art.timing is Timing.ATTACK and who.art_uses[art.name]]
    return [*filter(who.uses.get, BOOSTS), *arts]


def swept(state: TaigaState, who: Warrior, strike: Strike) -> list[Warrior]:
    """Whom なぎ払い strikes: those in reach in the target's row, and any ambushed (HR-37)."""
    row, rowless = state.fighter(strike.target).row, Status.ROWLESS
    foes = state.foes(who) if Skill.SHOOT in strike.ways else within_reach(state, who)
    return [foe for foe in foes if foe.row == row or (rowless in foe.effects and not foe.off_field)]


def _one_a_row(foes: Sequence[Warrior]) -> Iterable[Warrior]:
    firsts: dict[int, Warrior] = {}
    for foe in foes:
        firsts.setdefault(foe.row, foe)
    return firsts.values()


def blastable(state: TaigaState, who: Warrior, ways: Sequence[Skill]) -> list[Warrior]:
    """The enemies whom 範囲魔法 can be aimed at."""
    return [foe for foe in state.foes(who) if Skill.BOLT in ways or not crosses_edge(who, foe)]


def strikes(state: TaigaState, who: Warrior) -> Iterator[Strike]:
    """Every attack on offer.

    Only 射撃 and 投射魔法 cross the edge (HR-29), so 範囲魔法 (HR-32) and なぎ払い (HR-33) need one
    of them to do so.
    """
    near, has = within_reach(state, who), who.uses.get
    yield from [Strike(foe.id) for foe in near]
    for skill in (Skill.SHOOT, Skill.BOLT):
        if has(skill):
            yield from (Strike(foe.id, (skill,)) for foe in state.foes(who))
    if has(Skill.SWEEP):
        yield from (Strike(foe.id, (Skill.SWEEP,)) for foe in _one_a_row(near))
    if has(Skill.SWEEP) and has(Skill.SHOOT):
        far = _one_a_row([foe for foe in state.foes(who) if foe not in near])
        yield from (Strike(foe.id, (Skill.SWEEP, Skill.SHOOT)) for foe in far)
    if has(Skill.BLAST):
        at_hand = blastable(state, who, ())
        if at_hand:
            yield Strike("", (Skill.BLAST,))
        if has(Skill.BOLT) and len(at_hand) < len(state.foes(who)):
            yield Strike("", (Skill.BLAST, Skill.BOLT))


def targets_of(ref: Referee, state: TaigaState, who: Warrior, strike: Strike) -> list[Warrior]:
    """Whom an attack is aimed at. The caster of 範囲魔法 chooses, and backs out with nobody."""
    if not strike.target:

        def question() -> Some[Warrior]:
            foes = blastable(state, who, strike.ways)
            spirit = max(1, current(state, who, Stat.SPIRIT))
            least = int(len(foes) == 1)  # a lone enemy is no choice
            return Some("targets", foes, least, values={"spirit": spirit}, fallback=foes[:spirit])

        return ref.ask(who, question)
    if Skill.SWEEP in strike.ways:
        return swept(state, who, strike)
    return [state.fighter(strike.target)]


def stat_of(ways: Sequence[Skill]) -> Stat | None:
    """The stat that 射撃, 投射魔法 or 範囲魔法 must use (HR-63, HR-74)."""
    return next((_STAT_OF[way] for way in ways if way in _STAT_OF), None)


def best_stat(state: TaigaState, who: Warrior, skills: Sequence[Skill] = ()) -> Stat:
    """The stat that gives the highest mean total."""

    def twice_the_mean(stat: Stat) -> int:
        value = attack_value(state, who, Blow(who, stat, skills, (), kit_for(who, stat)), ())
        return 2 * value.value + 7 * attack_dice(state, who, stat, ())

    return max(STATS, key=twice_the_mean)


def attack(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    targets: list[Warrior],
    ways: Sequence[Skill],
    stat: Stat | None,
    boosts: Sequence[Skill | Art],
) -> None:
    """Make an attack, and the second one of 二刀流. With no stat given, the best is used."""
    if rolled := open_attack(ref, state, who, targets, ways, stat, boosts):
        withstand(ref, state, *rolled)
    if Skill.TWO_BLADES in boosts and who.alert and within_reach(state, who):
        second = [ref.ask(who, lambda: One("second_blade", within_reach(state, who)))]
        ref.tell("attacks", who=who, targets=second)
        if rolled := _swing(ref, state, who, second, None if ways else stat):
            withstand(ref, state, *rolled)


def open_attack(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    targets: list[Warrior],
    ways: Sequence[Skill],
    stat: Stat | None,
    boosts: Sequence[Skill | Art],
) -> tuple[Blow, list[Warrior]] | None:
    """Declare and roll an attack. Returns its blow and who must meet it, unless it has failed."""
    skills = [*ways, *(boost for boost in boosts if isinstance(boost, Skill))]
    arts = [boost for boost in boosts if isinstance(boost, Art)]
    targets = _declare(ref, state, who, targets, skills, arts)
    return _swing(ref, state, who, targets, stat_of(ways) or stat, skills, arts)


def _declare(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    targets: list[Warrior],
    skills: list[Skill],
    arts: list[Art],
) -> list[Warrior]:
    """Pay for the skills, and return the targets who do not see through an illusory one."""
    if who.borrowed is Skill.IRON_ARM:
        skills.append(Skill.IRON_ARM)
    illusory = [skill for skill in skills if who.spend(skill)]
    for art in arts:
        who.art_uses[art.name] = max(0, who.art_uses[art.name] - 1)
    if who.hidden:
        skills.append(Skill.STEALTH)
        reveal(ref, state, who)
    used = [*skills, *arts]
    for name in (*skills, *(art.name for art in arts)):
        state.show(who, name)
    ref.tell("attacks_with" if used else "attacks", who=who, targets=targets, skills=used)
    for declared in moments.DECLARED.among(skills):
        declared(ref, state, who)
    return [foe for foe in targets if fools(ref, state, who, foe)] if illusory else targets


def fools(ref: Referee, state: TaigaState, caster: Warrior, target: Warrior) -> bool:
    """Roll the 精神 contest of an illusion. True if the target takes it as real (HR-87)."""
    if contest(ref, state, Skill.ILLUSION, (caster, Stat.SPIRIT), (target, Stat.SPIRIT)):
        return True
    ref.tell("saw_through", who=target)
    return False


def _behind_barriers(ref: Referee, state: TaigaState, targets: list[Warrior]) -> list[Warrior]:
    """Put a barrier in place of the targets whom it shelters."""
    for barrier in state.fighters:
        if barrier.role is Role.BARRIER and barrier.up:
            sheltered = [
                who
                for who in targets
                if (who.row, who.side) == (barrier.row, barrier.side)
                and Status.ROWLESS not in who.effects
                and who.role is not Role.BARRIER
            ]
            if sheltered:
                ref.tell("sheltered", barrier=barrier, who=sheltered)
                targets = [barrier, *(who for who in targets if who not in sheltered)]
    return targets


def _swing(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    targets: list[Warrior],
    stat: Stat | None,
    skills: Sequence[Skill] = (),
    arts: Sequence[Art] = (),
) -> tuple[Blow, list[Warrior]] | None:
    """Roll an attack and its bonus dice."""
    if not targets:
        return None
    stat = stat or best_stat(state, who, skills)
    blow = Blow(who, stat, skills, arts, kit_for(who, stat))
    value = attack_value(state, who, blow, targets)
    if surprised(state, who, targets):
        ref.tell("surprised", who=who)
    roll, grade = throw(ref, who, attack_dice(state, who, stat, targets))
    blow.total = roll.total + value.value
    blow.magical = who.role is Role.SUMMON or Status.ENCHANT in who.effects
    blow.sure_hit = any(item.sure_hit for item in blow.kit)
    if stat is Stat.SPIRIT:
        who.effects.pop(Status.CHANT, None)
    shown = {"roll": roll, "value": value, "total": blow.total, "remark": remark(grade)}
    ref.tell("attack_rolled", who=who, **shown)
    if not connects(ref, blow, grade):
        return None
    strengthen(ref, state, who, blow, targets)
    return blow, _behind_barriers(ref, state, targets)


def connects(ref: Referee, blow: Blow, grade: Grade) -> bool:
    """Whether an attack goes on. A fumble fails outright (HR-14); a critical adds a die (HR-13)."""
    if grade is Grade.FUMBLE:
        ref.tell("attack_fumbled")
    elif grade is Grade.CRITICAL:
        die = ref.roll(1, 6)
        blow.total += die.total
        ref.tell("critical_die", roll=die, total=blow.total)
    return grade is not Grade.FUMBLE
