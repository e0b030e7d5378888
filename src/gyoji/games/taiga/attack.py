"""Declaring an attack and rolling it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.games.taiga import moments
from gyoji.games.taiga.checks import contest, remark, throw
from gyoji.games.taiga.defence import withstand
from gyoji.games.taiga.field import reveal, within_reach
from gyoji.games.taiga.moments import Blow
from gyoji.games.taiga.reactions import strengthen
from gyoji.games.taiga.sheet import Art
from gyoji.games.taiga.state import Fight, Warrior
from gyoji.games.taiga.terms import STATS, Grade, Role, Skill, Stat, Status, Timing
from gyoji.games.taiga.values import (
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


class Strike(Struct, frozen=True):
    target: str  # with なぎ払い, anyone in the row; with 範囲魔法, blank
    ways: tuple[Skill, ...] = ()


def boosts_of(who: Warrior) -> list[Skill | Art]:
    """What can ride on an attack."""
    uses = who.uses
    boosts: list[Skill | Art] = [skill for skill in BOOSTS if uses.get(skill)] if uses else []
    if who.art_uses:
        boosts += [a for a in who.sheet.arts if a.timing is Timing.ATTACK and who.art_uses[a.name]]
    return boosts


def swept(fight: Fight, who: Warrior, strike: Strike) -> list[Warrior]:
    """Those in reach in the target's row, and the victims of an ambush, who could be in any."""
    row, rowless = fight.fighter(strike.target).row, Status.ROWLESS
    foes = fight.foes(who) if Skill.SHOOT in strike.ways else within_reach(fight, who)
    return [foe for foe in foes if foe.row == row or (rowless in foe.effects and not foe.off_field)]


def _one_a_row(foes: Sequence[Warrior]) -> Iterable[Warrior]:
    firsts: dict[int, Warrior] = {}
    for foe in foes:
        firsts.setdefault(foe.row, foe)
    return firsts.values()


def blastable(fight: Fight, who: Warrior, ways: Sequence[Skill]) -> list[Warrior]:
    return [foe for foe in fight.foes(who) if Skill.BOLT in ways or not crosses_edge(who, foe)]


def strikes(fight: Fight, who: Warrior) -> Iterator[Strike]:
    foes, near, has = fight.foes(who), within_reach(fight, who), who.uses.get
    yield from (Strike(foe.id) for foe in near)
    for skill in (Skill.SHOOT, Skill.BOLT):
        if has(skill):
            yield from (Strike(foe.id, (skill,)) for foe in foes)
    if has(Skill.SWEEP):
        yield from (Strike(foe.id, (Skill.SWEEP,)) for foe in _one_a_row(near))
    if has(Skill.SWEEP) and has(Skill.SHOOT):
        far = _one_a_row([foe for foe in foes if foe not in near])
        yield from (Strike(foe.id, (Skill.SWEEP, Skill.SHOOT)) for foe in far)
    if has(Skill.BLAST):
        at_hand = blastable(fight, who, ())
        if at_hand:
            yield Strike("", (Skill.BLAST,))
        if has(Skill.BOLT) and len(at_hand) < len(foes):
            yield Strike("", (Skill.BLAST, Skill.BOLT))


def _targets(ref: Referee, fight: Fight, who: Warrior, strike: Strike) -> list[Warrior]:
    if not strike.target:

        def question() -> Some[Warrior]:
            foes = blastable(fight, who, strike.ways)
            spirit = max(1, current(fight, who, Stat.SPIRIT))
            return Some("targets", foes, 1, values={"spirit": spirit}, fallback=foes[:spirit])

        return ref.ask(who, question)
    if Skill.SWEEP in strike.ways:
        return swept(fight, who, strike)
    return [fight.fighter(strike.target)]


def best_stat(fight: Fight, who: Warrior, skills: Sequence[Skill] = ()) -> Stat:
    def twice_the_mean(stat: Stat) -> int:
        value = attack_value(fight, who, Blow(who, stat, skills, (), kit_for(who, stat)), ())
        return 2 * value.value + 7 * attack_dice(fight, who, stat, ())

    return max(STATS, key=twice_the_mean)


def attack(
    ref: Referee,
    fight: Fight,
    who: Warrior,
    strike: Strike,
    stat: Stat | None = None,
    boosts: Sequence[Skill | Art] = (),
) -> None:
    """With no stat given, the best one is used."""
    if rolled := open_attack(ref, fight, who, strike, stat, boosts):
        withstand(ref, fight, *rolled)
    if boosts and Skill.TWO_BLADES in boosts and who.alert and within_reach(fight, who):
        second = [ref.ask(who, lambda: One("second_blade", within_reach(fight, who)))]
        ref.tell("attacks", who=who, targets=second)
        if rolled := _swing(ref, fight, who, second, None if strike.ways else stat):
            withstand(ref, fight, *rolled)


def open_attack(
    ref: Referee,
    fight: Fight,
    who: Warrior,
    strike: Strike,
    stat: Stat | None,
    boosts: Sequence[Skill | Art],
) -> tuple[Blow, list[Warrior]] | None:
    """An attack up to the defences: its blow and who must meet it, unless it has failed."""
    targets = _targets(ref, fight, who, strike)
    skills: list[Skill] = []
    arts: list[Art] = []
    if strike.ways or boosts or who.hidden or who.borrowed or ref.watched:
        skills = [*strike.ways, *(boost for boost in boosts if isinstance(boost, Skill))]
        arts = [boost for boost in boosts if isinstance(boost, Art)]
        targets = _declare(ref, fight, who, targets, skills, arts)
        stat = next((_STAT_OF[way] for way in strike.ways if way in _STAT_OF), stat)
    return _swing(ref, fight, who, targets, stat, skills, arts)


def _declare(
    ref: Referee,
    fight: Fight,
    who: Warrior,
    targets: list[Warrior],
    skills: list[Skill],
    arts: list[Art],
) -> list[Warrior]:
    """Pay for the skills. Whoever sees through an illusory one is no longer a target."""
    if who.borrowed is Skill.IRON_ARM:
        skills.append(Skill.IRON_ARM)
    illusory = [skill for skill in skills if who.spend(skill)]
    for art in arts:
        who.art_uses[art.name] = max(0, who.art_uses[art.name] - 1)
    if who.hidden:
        skills.append(Skill.STEALTH)
        reveal(ref, fight, who)
    used = [*skills, *arts]
    ref.tell("attacks_with" if used else "attacks", who=who, targets=targets, skills=used)
    for declared in moments.DECLARED.among(skills):
        declared(ref, fight, who)
    return [foe for foe in targets if fools(ref, fight, who, foe)] if illusory else targets


def fools(ref: Referee, fight: Fight, caster: Warrior, target: Warrior) -> bool:
    """The target of an illusion takes it as real, unless they win a contest of 精神."""
    if contest(ref, fight, Skill.ILLUSION, (caster, Stat.SPIRIT), (target, Stat.SPIRIT)):
        return True
    ref.tell("saw_through", who=target)
    return False


def _behind_barriers(ref: Referee, fight: Fight, targets: list[Warrior]) -> list[Warrior]:
    for barrier in fight.fighters:
        if barrier.master and barrier.role is Role.BARRIER and barrier.up:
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
    fight: Fight,
    who: Warrior,
    targets: list[Warrior],
    stat: Stat | None,
    skills: Sequence[Skill] = (),
    arts: Sequence[Art] = (),
) -> tuple[Blow, list[Warrior]] | None:
    if not targets:
        return None
    stat = stat or best_stat(fight, who, skills)
    blow = Blow(who, stat, skills, arts, kit_for(who, stat))
    value = attack_value(fight, who, blow, targets)
    if fight.ambushers and surprised(fight, who, targets):
        ref.tell("surprised", who=who)
    roll, grade = throw(ref, who, attack_dice(fight, who, stat, targets))
    blow.total = roll.total + value.value
    blow.magical = who.role is Role.SUMMON or Status.ENCHANT in who.effects
    for item in blow.kit:
        blow.sure_hit |= item.sure_hit
    if who.effects and stat is Stat.SPIRIT:
        who.effects.pop(Status.CHANT, None)
    if ref.watched:
        shown = {"roll": roll, "value": value, "total": blow.total, "remark": remark(grade)}
        ref.tell("attack_rolled", who=who, **shown)
    if not (grade is Grade.PLAIN or connects(ref, blow, grade)):
        return None
    strengthen(ref, fight, who, blow)
    return blow, _behind_barriers(ref, fight, targets)


def connects(ref: Referee, blow: Blow, grade: Grade) -> bool:
    """A fumble fails outright, and a critical adds a die."""
    if grade is Grade.FUMBLE:
        ref.tell("attack_fumbled")
    elif grade is Grade.CRITICAL:
        die = ref.roll(1, 6)
        blow.total += die.total
        ref.tell("critical_die", roll=die, total=blow.total)
    return grade is not Grade.FUMBLE
