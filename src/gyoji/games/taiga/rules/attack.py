"""Declaring an attack and rolling it."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec import Struct

from gyoji.engine.abilities.effects import perform
from gyoji.engine.abilities.scope import Situation
from gyoji.engine.questions import Some
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model import formulas
from gyoji.games.taiga.model.kits import kit_of
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.shelf import hint_for
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import (
    STATS,
    Grade,
    Quality,
    Role,
    Skill,
    Spread,
    Stat,
    Status,
    Timing,
)
from gyoji.games.taiga.rules.checks import after_roll, fools, remark, roll_dice
from gyoji.games.taiga.rules.defence import withstand
from gyoji.games.taiga.rules.field import foes_at_hand, reveal, within_reach
from gyoji.games.taiga.rules.reactions import strengthen
from gyoji.games.taiga.rules.situations import Blow
from gyoji.games.taiga.rules.standing import happen, qualities
from gyoji.games.taiga.rules.using import offered, passes, pay, scope_of
from gyoji.games.taiga.rules.values import (
    attack_dice,
    attack_value,
    crosses_edge,
    current,
    planned_blow,
    surprised,
)

_is_sure = attrgetter("sure_hit")
_OF_A_BLOW = (Quality.MAGICAL, Quality.SURE_HIT)


class Strike(Struct, frozen=True, tag="Strike"):
    """A choice of attack: its target, and the skills that carry it there."""

    target: str  # with なぎ払い, anyone in the row; with 範囲魔法, blank
    ways: tuple[str, ...] = ()


type Approach = tuple[tuple[Mode, ...], list[Warrior]]


def attack_skills(state: TaigaState, who: Warrior) -> list[Mode]:
    return [at.ability for at in offered(state, who, Timing.ATTACK)]


def boosts_of(state: TaigaState, who: Warrior) -> list[Mode]:
    """The skills and arts that a warrior can add to any attack."""
    return [mode for mode in attack_skills(state, who) if not mode.is_a_way]


def modes_named(state: TaigaState, who: Warrior, ids: Iterable[str]) -> list[Mode]:
    chosen = kit_of(state, who).chosen
    return [chosen[key] for id_ in ids if (key := (Timing.ATTACK, id_)) in chosen]


def swept(state: TaigaState, who: Warrior, strike: Strike) -> list[Warrior]:
    """Whom なぎ払い strikes: those in reach in the target's row, and any ambushed (HR-37)."""
    row, rowless = state.fighter(strike.target).row, Status.ROWLESS
    far = any(way.far for way in modes_named(state, who, strike.ways))
    foes = state.foes(who) if far else within_reach(state, who)
    return [foe for foe in foes if foe.row == row or (rowless in foe.effects and not foe.off_field)]


def struck_by(state: TaigaState, who: Warrior, strike: Strike) -> list[Warrior]:
    """Whom an attack can strike. Of those for 範囲魔法, its caster chooses."""
    ways = modes_named(state, who, strike.ways) if strike.ways else ()
    if not strike.target:
        far = any(way.far for way in ways)
        return [foe for foe in state.foes(who) if far or not crosses_edge(who, foe)]
    if ways and ways[0].spread is Spread.ROW:
        return swept(state, who, strike)
    return [state.fighter(strike.target)]


def approaches(state: TaigaState, who: Warrior, skills: Sequence[Mode]) -> list[Approach]:
    """List each way of attacking with some of these skills, and the enemies whom it reaches.

    Only 射撃 and 投射魔法 cross the edge (HR-29), so 範囲魔法 (HR-32) and なぎ払い (HR-33) need the
    one of their kind to do so.
    """
    near = within_reach(state, who)
    found: list[Approach] = [((), near)]
    if ways := [mode for mode in skills if mode.is_a_way]:
        foes, carriers = state.foes(who), [way for way in ways if way.spread is Spread.ONE]
        found += [((way,), foes) for way in carriers]
        for way in [way for way in ways if way.spread is not Spread.ONE]:
            at_hand = (
                foes if way.far else near if way.spread is Spread.ROW else foes_at_hand(state, who)
            )
            found.append(((way,), at_hand))
            for carrier in carriers:
                if (carrier.stat is Stat.SPIRIT) == (way.stat is Stat.SPIRIT):
                    found.append(((way, carrier), [foe for foe in foes if foe not in at_hand]))
    return found


def strikes_by(ways: tuple[Mode, ...], foes: Sequence[Warrior]) -> list[Strike]:
    """List an approach's attacks: one for each enemy, one for each row, or one for all."""
    ids, spread = (*[way.id for way in ways],), ways[0].spread if ways else Spread.ONE
    if spread is Spread.SEVERAL:
        return [Strike("", ids)] if foes else []
    if spread is Spread.ROW:
        rows = [foe.row for foe in foes]
        foes = [foe for at, foe in enumerate(foes) if rows.index(foe.row) == at]
    return [Strike(foe.id, ids) for foe in foes]


def strikes(state: TaigaState, who: Warrior) -> list[Strike]:
    """Every attack on offer."""
    found = approaches(state, who, attack_skills(state, who))
    return [strike for ways, foes in found for strike in strikes_by(ways, foes)]


def targets_of(ref: Referee, state: TaigaState, who: Warrior, strike: Strike) -> list[Warrior]:
    """Whom an attack is aimed at. The caster of 範囲魔法 chooses, and backs out with nobody."""

    def question() -> Some[Warrior]:
        foes, ways = struck_by(state, who, strike), modes_named(state, who, strike.ways)
        many = max(1, current(state, who, stat_of(ways) or Stat.SPIRIT))
        least = int(len(foes) == 1)  # a lone enemy is no choice
        values: dict[str, object] = {"skill": ways[:1], "hint": [*map(hint_for, ways[:1])]}
        return Some("targets", foes, least, values=values, fallback=foes[:many])

    return struck_by(state, who, strike) if strike.target else ref.ask(who, question)


def stat_of(modes: Iterable[Mode]) -> Stat | None:
    """The stat that an attack's skills demand, as 射撃 and 投射魔法 do (HR-63, HR-74)."""
    for mode in modes:
        if mode.stat:
            return mode.stat
    return None


def best_stat(state: TaigaState, who: Warrior, modes: Sequence[Mode] = ()) -> Stat:
    """The stat that gives the highest mean total."""

    def twice_the_mean(stat: Stat) -> int:
        value = attack_value(state, planned_blow(state, who, stat, modes))
        return 2 * value.value + 7 * attack_dice(state, who, stat, ())

    return max(STATS, key=twice_the_mean)


def attack(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    targets: list[Warrior],
    ways: Sequence[str],
    stat: Stat | None,
    boosts: Sequence[str],
) -> None:
    """Make an attack with some skills. With no stat given, the best is used."""
    follow_through(ref, state, declare(ref, state, who, targets, ways, stat, boosts))


def follow_through(ref: Referee, state: TaigaState, blow: Blow) -> None:
    """Resolve a declared attack, and what comes after it, such as the second one of 二刀流."""
    swing(ref, state, blow)
    after = Situation(subject=blow.subject, other=blow.other, within=blow)
    happen(ref, state, Timing.AFTER_ATTACK, after)


def swing(ref: Referee, state: TaigaState, blow: Blow) -> None:
    if targets := roll_attack(ref, state, blow):
        withstand(ref, state, blow, targets)


def aimed_blow(state: TaigaState, who: Warrior, stat: Stat, targets: Sequence[Warrior]) -> Blow:
    kit, first = kit_of(state, who).arms[stat], targets[0] if targets else None
    return Blow(
        subject=who, other=first, against=targets, stat=stat, kit=kit, from_hiding=who.hidden
    )


def declare(
    ref: Referee,
    state: TaigaState,
    who: Warrior,
    targets: list[Warrior],
    ways: Sequence[str],
    stat: Stat | None,
    boosts: Sequence[str],
) -> Blow:
    """Pay for an attack's skills, and do what they do first. Whoever sees through one is spared."""
    modes = modes_named(state, who, (*ways, *boosts)) if ways or boosts else []
    if who.borrowed:  # an illusion of 鉄腕 or the like goes with this attack
        modes += [m for m in kit_of(state, who) if m.name == who.borrowed and not m.is_optional]
    blow = aimed_blow(state, who, stat_of(modes) or stat or best_stat(state, who, modes), targets)
    blow.chosen = None if ways else stat
    reveal(ref, state, who)
    scopes = [scope_of(state, who, mode, blow, targets) for mode in modes]
    illusory = [at for at in scopes if pay(at)]
    used = [*modes, Skill.STEALTH] if blow.from_hiding else modes
    ref.tell("attacks_with" if used else "attacks", who=who, targets=targets, skills=used)
    for at in scopes:
        at.referee = ref
        if passes(at):
            blow.sources = [*blow.sources, (who, at.ability)]
            perform(at, at.ability.now if at.ability.is_optional else ())
    if illusory:
        blow.against = [foe for foe in targets if fools(ref, state, who, foe)]
    return blow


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


def roll_attack(ref: Referee, state: TaigaState, blow: Blow) -> list[Warrior]:
    """Roll an attack and its bonus dice. Returns who must meet it: nobody if it has failed."""
    who, targets = blow.subject, [foe for foe in blow.against if foe.up]
    if not (targets and who.up):
        return []
    value, traits = (
        attack_value(state, blow),
        qualities(state, who, kit_of(state, who), _OF_A_BLOW, blow),
    )
    if state.ambushers and surprised(state, who, targets):
        ref.tell("surprised", who=who)
    roll, grade = roll_dice(ref, state, who, attack_dice(state, who, blow.stat, targets))
    blow.total = formulas.attack_total(state, who, ref, roll.total, value.value)
    blow.magical = who.role is Role.SUMMON or Quality.MAGICAL in traits
    blow.sure_hit = Quality.SURE_HIT in traits or any(map(_is_sure, blow.kit))
    if blow.stat is Stat.SPIRIT:
        who.effects.pop(Status.CHANT, None)
    ref.tell(
        "attack_rolled", who=who, roll=roll, value=value, total=blow.total, remark=remark(grade)
    )
    after_roll(ref, state, blow)
    if not connects(ref, blow, grade):
        return []
    strengthen(ref, state, who, blow, targets)
    return _behind_barriers(ref, state, targets)


def connects(ref: Referee, blow: Blow, grade: Grade) -> bool:
    """Whether an attack goes on. A fumble fails outright (HR-14); a critical adds a die (HR-13)."""
    if grade is Grade.FUMBLE:
        ref.tell("attack_fumbled")
    elif grade is Grade.CRITICAL:
        die = ref.roll(1, 6)
        blow.total += die.total
        ref.tell("critical_die", roll=die, total=blow.total)
    return grade is not Grade.FUMBLE
