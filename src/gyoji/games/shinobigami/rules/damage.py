"""Damage, the loss of life, and dropping out."""

from collections.abc import Sequence
from enum import Enum

from msgspec.structs import replace

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.library import Library
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.sentences import damage_words
from gyoji.games.shinobigami.model.ninpo.words import Rule, Trigger
from gyoji.games.shinobigami.model.situations import (
    Action,
    Check,
    EarlyReactions,
    Landed,
    Situation,
)
from gyoji.games.shinobigami.model.state import Harm, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import FIELDS, Ailment, Battlefield, Phase, SkillField
from gyoji.games.shinobigami.rules import ailments, battlefields, moments
from gyoji.games.shinobigami.rules.conditions import extra_life, is_under, life
from gyoji.text.message import Later

AUTO_LIFE = "auto_life"


def mishap(ref: Referee, state: ShinobigamiState, ninja: Ninja, cause: Enum) -> None:
    """Deal 1 melee damage that is nobody else's doing, such as 重傷's (SG-32)."""
    ref.tell("mishap", who=ninja, cause=cause)
    inflict(ref, state, Harm(ninja.id, melee=1, drops=state.options.own_damage_drops))


def inflict(
    ref: Referee,
    state: ShinobigamiState,
    harm: Harm,
    sources: tuple[Ninpo, ...] = (),
    dodge: Check | None = None,
) -> None:
    """Deal harm now, or hold it until all on this plot have acted (SG-07)."""
    harm.sources = sources
    if state.simultaneous:
        state.held.append(harm)
    else:
        suffer(ref, state, harm, dodge)
        if not state.landing:
            drop_the_beaten(ref, state)


def release(ref: Referee, state: ShinobigamiState) -> None:
    """Deal all held harm, and only then drop the beaten, so that both sides of a tie can fall."""
    land_held(ref, state)
    drop_the_beaten(ref, state)


def land_held(ref: Referee, state: ShinobigamiState) -> None:
    """Deal all held harm, and drop nobody yet."""
    state.simultaneous = False
    state.landing = True
    while state.held:
        suffer(ref, state, state.held.pop(0))
    state.landing = False


def suffer(ref: Referee, state: ShinobigamiState, harm: Harm, dodge: Check | None = None) -> None:
    """Apply harm to its victim, after their defences. Each group point is an ailment (SG-27)."""
    if harm.hurts:
        moments.BEFORE_DAMAGE.run(ref, state, harm)
    victim = state.fighter(harm.victim)
    if harm.melee or harm.ranged or harm.group:
        points = Later(damage_words, harm.melee, harm.ranged, harm.group)
        key = "takes_damage" if harm.is_damage else "takes_loss"
        ref.tell(key, who=victim, damage=points, n=harm.loss)
    if harm.loss:
        early = dodge.binding(harm) if dodge else None
        moments.BEFORE_LOSS.run(ref, state, harm, early)
        _lose_life(ref, state, victim, harm, early or [])
    _leave_the_rest(ref, state, victim, harm)
    if harm.is_damage and harm.hurts:
        _look_back(ref, state, victim, harm)


def _look_back(ref: Referee, state: ShinobigamiState, victim: Ninja, harm: Harm) -> None:
    """Set off what waits for damage to have been taken, and to have been dealt."""
    cause = _cause(state, harm)
    by = cause.subject if cause else None
    taken = Landed(victim, by, cause, dealt=harm, life_lost=harm.loss)
    moments.happen(ref, state, Trigger.DAMAGED, taken)
    if by:
        moments.happen(ref, state, Trigger.DEALT, replace(taken, subject=by, other=victim))


def _leave_the_rest(ref: Referee, state: ShinobigamiState, victim: Ninja, harm: Harm) -> None:
    for mark in harm.marks:
        if victim.marks.count(mark) < mark.effect.stacks:
            victim.marks.append(mark)
            state.drop_caches()
    for _ in range(harm.group):
        afflict(ref, state, victim, _roll_ailment(ref, state, harm))
    for ailment in harm.ailments:
        afflict(ref, state, victim, ailment)
    for name in harm.own_ailments:
        library = Library(state.library).beside(ninja.sheet for ninja in state.fighters)
        afflict(ref, state, victim, library.ailment(name))
    if harm.sakanagi and state.fighting and not victim.sakanagi:
        victim.sakanagi = moments.happen(ref, state, Trigger.SAKANAGI, Situation(victim))
        if victim.sakanagi:
            ref.tell("sakanagi", who=victim)


def afflict(ref: Referee, state: ShinobigamiState, ninja: Ninja, ailment: Ailment | Ninpo) -> None:
    """Give a ninja an ailment, unless a ninpo cancels it."""
    if not moments.happen(ref, state, Trigger.AILMENT, Situation(ninja, things=[ailment])):
        return
    if isinstance(ailment, Ailment):
        ailments.afflict(ref, ninja, ailment)
    else:
        ailments.afflict_own(ref, ninja, ailment)
        state.drop_caches()


def _roll_ailment(ref: Referee, state: ShinobigamiState, harm: Harm) -> Ailment:
    if not has_rule(state, harm, Rule.TWO_AILMENT_ROLLS):
        return ailments.roll(ref)
    rolled = list(dict.fromkeys([ailments.roll(ref), ailments.roll(ref)]))
    return ref.ask(state.fighter(harm.by or harm.victim), lambda: One("keep_ailment", rolled))


def _cause(state: ShinobigamiState, harm: Harm) -> Action | None:
    if not harm.by:
        return None
    by, victim = state.fighter(harm.by), state.fighter(harm.victim)
    if harm.sources:
        return Action.of(by, harm.sources[0], [victim])
    return Action(by, victim, targets=[victim], ougi=harm.ougi)


def situation_of(state: ShinobigamiState, harm: Harm) -> Situation:
    cause = _cause(state, harm)
    return Situation(state.fighter(harm.victim), cause.subject if cause else None, cause, harm)


def has_rule(state: ShinobigamiState, harm: Harm, rule: Rule) -> bool:
    """Whether an exception holds for harm: its dealer's, or the victim's against dropping."""
    whose = harm.victim if rule is Rule.NO_DROP else harm.by
    if rule in harm.rules or not (whose and rule in state.topics):
        return rule in harm.rules
    return is_under(state, state.fighter(whose), rule, situation_of(state, harm))


def _lose_life(
    ref: Referee, state: ShinobigamiState, victim: Ninja, harm: Harm, early: EarlyReactions
) -> None:
    """Take life. Any loss drops a ninja in the main phase (SG-03), and the last always (SG-52)."""
    if not (loss := harm.loss):
        return
    given_up = [choice for _, choice in early if isinstance(choice, SkillField)]
    fields_before, life_before = len(victim.lost), life(state, victim)
    for point in range(loss):
        _lose_point(ref, state, victim, loss - point, point < harm.melee, given_up)
    struck, cause = victim.lost[fields_before:], _cause(state, harm)
    if has_rule(state, harm, Rule.SPARES_SKILLS):
        victim.numbed += struck
    landed = Landed(victim, cause.subject if cause else None, cause, things=struck, dealt=harm)
    landed.life_lost = min(loss, life_before)
    moments.happen(ref, state, Trigger.LOST, landed)
    if harm.drops and state.fighting and state.phase is Phase.MAIN:
        victim.beaten = victim.beaten or not has_rule(state, harm, Rule.NO_DROP)
    if not life(state, victim):
        moments.AT_NO_LIFE.run(ref, state, victim)
    if not life(state, victim):
        ref.tell("incapacitated", who=victim)
        victim.beaten = state.fighting


def pay_life(ref: Referee, state: ShinobigamiState, ninja: Ninja, points: int) -> None:
    """Pay life as a price: at once, and without dropping out."""
    for left in range(points, 0, -1):
        _lose_point(ref, state, ninja, left)


def fields_left(ninja: Ninja) -> list[SkillField]:
    return [] if ninja.sheet.life else [field for field in FIELDS if field not in ninja.lost]


def fields_to_lose(ninja: Ninja, points: int) -> list[SkillField]:
    """List the fields to choose from, least missed first. There is no choice if all will go."""
    fields = sorted(fields_left(ninja), key=ninja.sheet.skills_in.__getitem__)
    return fields if points < len(fields) else fields[:1]


def _lose_point(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    left: int,
    at_random: bool = False,
    given_up: Sequence[SkillField] = (),
) -> None:
    """Take one of the `left` points that are still to be lost.

    Extra life goes first. Then a melee point takes a random field (SG-24). The victim picks if
    that one is lost already (SG-25), and for a ranged point (SG-26).
    """
    if extra_life(state, ninja):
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
        return One("lose", fields, moments.label("lose", ninja), order=AUTO_LIFE)

    early = [field for field in given_up if field not in ninja.lost]
    chosen = early[0] if early else ref.ask(ninja, question)
    ninja.lost.append(chosen)
    ref.tell("lost.chosen", who=ninja, field=chosen)


def drop_the_beaten(ref: Referee, state: ShinobigamiState) -> None:
    for ninja in state.fighters:
        if ninja.beaten:
            ninja.beaten = False
            if ninja.present and not ninja.out:
                drop_out(ref, state, ninja)


def drop_the_lifeless(ref: Referee, state: ShinobigamiState) -> None:
    """Drop those whose life went without harm: by the GM's hand, or a curse on extra life."""
    for ninja in state.fighters:
        spent = ninja.extra_lost or len(ninja.lost) >= len(FIELDS)
        if spent and ninja.present and not ninja.out and not life(state, ninja):
            drop_out(ref, state, ninja)


def drop_out(ref: Referee, state: ShinobigamiState, ninja: Ninja) -> None:
    ninja.out = ninja.dropped = True
    ref.tell("dropped_out", who=ninja)
    if Battlefield.EXTREMES in battlefields.around(state, ninja):
        afflict(ref, state, ninja, ailments.roll(ref))
    moments.happen(ref, state, Trigger.DROPPED, Situation(ninja))
