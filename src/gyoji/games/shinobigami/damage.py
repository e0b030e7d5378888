"""Damage, the loss of life, and dropping out."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from functools import partial

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import ailments, labels, ougi, pledges, recovery, windows
from gyoji.games.shinobigami.moments import Check, Moment, Pledges
from gyoji.games.shinobigami.ninpo import effects
from gyoji.games.shinobigami.ninpo.conditions import bonus, extra_life, life
from gyoji.games.shinobigami.ninpo.definition import Ninpo
from gyoji.games.shinobigami.ninpo.library import Library
from gyoji.games.shinobigami.ninpo.sentences import damage_words
from gyoji.games.shinobigami.ninpo.words import Stat, Trigger
from gyoji.games.shinobigami.state import Fight, Harm, Ninja
from gyoji.games.shinobigami.terms import FIELDS, Battlefield, Phase, SkillField

MOST_REDIRECTS = 2
AUTO_LIFE = "auto_life"


def harm_for(fight: Fight, victim: Ninja, by: Ninja) -> Harm:
    return Harm(victim.id, by.id, drops=by is not victim or fight.options.own_damage_drops)


def mishap(ref: Referee, fight: Fight, ninja: Ninja, cause: Enum) -> None:
    """1 melee damage that is nobody else's doing."""
    ref.tell("mishap", who=ninja, cause=cause)
    inflict(ref, fight, Harm(ninja.id, melee=1, drops=fight.options.own_damage_drops))


def inflict(
    ref: Referee,
    fight: Fight,
    harm: Harm,
    sources: tuple[Ninpo, ...] = (),
    dodge: Check | None = None,
) -> None:
    harm.sources = sources
    if fight.simultaneous:
        fight.held.append(harm)
    else:
        suffer(ref, fight, harm, dodge)
        if not fight.landing:
            drop_the_beaten(ref, fight)


def release(ref: Referee, fight: Fight) -> None:
    """All that was held lands before anyone drops out, so that both sides of a tie can fall."""
    land_held(ref, fight)
    drop_the_beaten(ref, fight)


def land_held(ref: Referee, fight: Fight) -> None:
    fight.simultaneous = False
    fight.landing = True
    while fight.held:
        suffer(ref, fight, fight.held.pop(0))
    fight.landing = False


def suffer(ref: Referee, fight: Fight, harm: Harm, dodge: Check | None = None) -> None:
    if harm.is_damage and (harm.melee or harm.ranged or harm.group):
        _answer_damage(ref, fight, harm)
    victim = fight.fighter(harm.victim)
    if ref.watched and (points := damage_words(harm.melee, harm.ranged, harm.group)):
        key = "takes_damage" if harm.is_damage else "takes_loss"
        ref.tell(key, who=victim, damage=points, n=harm.loss)
    if harm.loss:
        pledged = pledges.binding(dodge, harm)
        ougi.guard(ref, fight, victim, harm, pledged)
        _lose_life(ref, fight, victim, harm, pledged or [])
    for mark in harm.marks:
        effects.leave_mark(ref, victim, mark)
    for _ in range(harm.group):
        ailments.afflict(ref, victim, ailments.roll(ref))
    for ailment in harm.ailments:
        ailments.afflict(ref, victim, ailment)
    for name in harm.own_ailments:
        ailments.afflict_own(ref, victim, Library(fight.library).ailment(name))
    if harm.sakanagi and fight.fighting:
        victim.sakanagi = True
        ref.tell("sakanagi", who=victim)


def moment_of(fight: Fight, harm: Harm) -> Moment:
    by = fight.fighter(harm.by) if harm.by else None
    return Moment(fight.fighter(harm.victim), by, by, harm.sources, harm)


def _answer_damage(ref: Referee, fight: Fight, harm: Harm) -> None:
    """Ninpo may soften it, cancel it or pass it on."""
    for redirects in range(MOST_REDIRECTS + 1):
        moment, victim = moment_of(fight, harm), fight.fighter(harm.victim)
        windows.occasion(ref, fight, Trigger.BEFORE_DAMAGE, moment)
        if moment.cancelled:
            harm.melee = harm.ranged = harm.group = 0
        if harm.victim == victim.id:
            break
        if redirects == MOST_REDIRECTS:
            harm.victim = victim.id
            ref.tell("cap.redirects", who=victim, most=MOST_REDIRECTS)
        else:
            ref.tell("redirected", who=fight.fighter(harm.victim))
    if change := bonus(fight, victim, Stat.TAKEN, moment):
        harm.adjust(change)
        ref.tell("damage_changed", who=victim, amount=f"{change:+}")


def _lose_life(ref: Referee, fight: Fight, victim: Ninja, harm: Harm, pledged: Pledges) -> None:
    if not (loss := harm.loss):
        return
    given_up = [choice for _, choice in pledged if isinstance(choice, SkillField)]
    for point in range(loss):
        _lose_point(ref, fight, victim, loss - point, point < harm.melee, given_up)
    if harm.drops and fight.fighting and fight.phase is Phase.MAIN:
        victim.beaten = True
    if not life(fight, victim):
        recovery.last_chance(ref, fight, victim)
    if not life(fight, victim):
        ref.tell("incapacitated", who=victim)
        victim.beaten = fight.fighting


def pay_life(ref: Referee, fight: Fight, ninja: Ninja, points: int) -> None:
    """A price is paid at once, and never drops its payer out."""
    for left in range(points, 0, -1):
        _lose_point(ref, fight, ninja, left)


def fields_left(ninja: Ninja) -> list[SkillField]:
    return [] if ninja.sheet.life else [field for field in FIELDS if field not in ninja.lost]


def fields_to_lose(ninja: Ninja, points: int) -> list[SkillField]:
    """Least missed first, which makes it the default. There is no choice if all will go."""
    fields = sorted(fields_left(ninja), key=ninja.sheet.skills_in.__getitem__)
    return fields if points < len(fields) else fields[:1]


def _lose_point(
    ref: Referee,
    fight: Fight,
    ninja: Ninja,
    left: int,
    at_random: bool = False,
    given_up: Sequence[SkillField] = (),
) -> None:
    """One of the `left` points that are still to be lost."""
    if extra_life(fight, ninja):
        ninja.extra_lost = min(99, ninja.extra_lost + 1)
        ref.tell("lost.plain" if ninja.sheet.life else "lost.extra", who=ninja)
        return
    if ninja.sheet.life or len(set(ninja.lost)) == len(FIELDS):
        return
    if at_random:
        roll = ref.roll(1, 6)
        struck = FIELDS[roll.total - 1]
        if struck not in ninja.lost:
            ninja.lost.append(struck)
            ref.tell("lost.rolled", who=ninja, roll=roll, field=struck)
            return
        ref.tell("lost.already", roll=roll, field=struck)

    def question() -> One[SkillField]:
        fields = fields_to_lose(ninja, left)
        return One("lose", fields, partial(labels.life, ninja), order=AUTO_LIFE)

    pledged = [field for field in given_up if field not in ninja.lost]
    chosen = pledged[0] if pledged else ref.ask(ninja, question)
    ninja.lost.append(chosen)
    ref.tell("lost.chosen", who=ninja, field=chosen)


def drop_the_beaten(ref: Referee, fight: Fight) -> None:
    for ninja in fight.fighters:
        if ninja.beaten:
            ninja.beaten = False
            if ninja.present and not ninja.out:
                drop_out(ref, fight, ninja)


def drop_the_lifeless(ref: Referee, fight: Fight) -> None:
    """For life that went by other ways than harm: the GM's hand, or a curse on extra life."""
    for ninja in fight.fighters:
        spent = ninja.extra_lost or len(ninja.lost) >= len(FIELDS)
        if spent and ninja.present and not ninja.out and not life(fight, ninja):
            drop_out(ref, fight, ninja)


def drop_out(ref: Referee, fight: Fight, ninja: Ninja) -> None:
    ninja.out = ninja.dropped = True
    ref.tell("dropped_out", who=ninja)
    if fight.battlefield is Battlefield.EXTREMES:
        ailments.afflict(ref, ninja, ailments.roll(ref))
