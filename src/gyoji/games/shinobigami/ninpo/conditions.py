"""Which conditions hold, and so which standing effects are in force."""

from gyoji.games.shinobigami.moments import NO_MOMENT, Check, Moment
from gyoji.games.shinobigami.ninpo.definition import Effect, Ninpo, When
from gyoji.games.shinobigami.ninpo.words import Comparison, Leaning, Stat, Trigger, Verb, Whose
from gyoji.games.shinobigami.state import Fight, Harm, Ninja
from gyoji.games.shinobigami.terms import FIELDS, PASSING, PLUS_EMOTIONS, DamageKind


def whose(trigger: Trigger, *whens: When | None) -> Whose:
    for when in whens:
        if when and when.whose:
            return when.whose
    return Whose.OTHERS if trigger is Trigger.DECLARED else Whose.MINE


def concerns(party: Whose, me: Ninja, moment: Moment) -> bool:
    subject = moment.subject
    if subject is None or party is Whose.ANYONE:
        return True
    if party is Whose.MINE or subject is me:
        return party is Whose.MINE and subject is me
    if party is Whose.OPPONENT:
        return moment.foe is me
    return party is Whose.OTHERS or (subject.side == me.side) == (party is Whose.ALLY)


def holds(when: When | None, fight: Fight, me: Ninja, other: Ninja | None, moment: Moment) -> bool:
    """All of `when` but `whose` and `ask`, which are settled as the ninpo is offered."""
    if when is None:
        return True
    if when.battlefield and when.battlefield is not fight.battlefield:
        return False
    if when.life_at_most is not None and life(fight, me) > when.life_at_most:
        return False
    if when.life_at_least is not None and life(fight, me) < when.life_at_least:
        return False
    return _fits_moment(when, moment) and _fits_other(when, me, other, moment)


def _fits_moment(when: When, moment: Moment) -> bool:
    check = moment if isinstance(moment, Check) else None
    if when.checks and not (check and check.purpose in when.checks):
        return False
    if when.succeeded is not None:
        if not (check and check.grade):
            return False
        if (check.grade in PASSING) != when.succeeded:
            return False
    if when.damage:
        blows: list[Harm | Effect] = [e for source in moment.sources for e in source.effects]
        kind = DamageKind(when.damage).name.lower()
        return any(getattr(blow, kind) for blow in ([moment.harm] if moment.harm else blows))
    return True


def _fits_other(when: When, me: Ninja, other: Ninja | None, moment: Moment) -> bool:
    if when.tag:
        in_source = any(when.tag in source.tags for source in moment.sources)
        if not (in_source or (other and when.tag in other.sheet.tags)):
            return False
    if other is None:
        return not (when.plot or when.feeling or when.knows)
    if when.plot and when.plot is not _compare(me.plot, other.plot):
        return False
    if when.feeling:
        emotion = me.feeling(other)
        leaning = Leaning.PLUS if emotion in PLUS_EMOTIONS else Leaning.MINUS
        if emotion is None or when.feeling not in (leaning, Leaning.EITHER):
            return False
    return not when.knows or any(i.kind is when.knows and i.about == other.id for i in me.knows)


def _compare(mine: int | None, theirs: int | None) -> Comparison | None:
    if mine is None or theirs is None:
        return None
    if mine == theirs:
        return Comparison.EQUAL
    return Comparison.HIGHER if mine > theirs else Comparison.LOWER


def standing(
    fight: Fight, me: Ninja, topic: Stat | Verb, moment: Moment = NO_MOMENT
) -> list[tuple[str, Effect]]:
    """The effects in force on a topic, each with the name of what gives it."""
    found: list[tuple[str, Effect]] = []
    passing = moment.sources if moment.owner is me else ()
    learned = me.sheet.kit.standing.get(topic)
    if learned or me.marks or me.carried:
        other = moment.other_than(me)
        found = [
            (ninpo.name, effect)
            for place, ninpo, effect in learned or ()
            if place not in me.cursed
            and holds(ninpo.when, fight, me, other, moment)
            and holds(effect.when, fight, me, other, moment)
        ]
        for mark in me.marks:
            if mark.effect.topic is topic and holds(mark.effect.when, fight, me, other, moment):
                found.append((mark.name, mark.effect))
        passing += tuple(
            ailment
            for ailment in me.carried
            if topic in ailment.standing and holds(ailment.when, fight, me, other, moment)
        )
    for ninpo in passing:
        for effect in ninpo.standing.get(topic, ()):
            if holds(effect.when, fight, me, moment.other_than(me), moment):
                found.append((ninpo.name, effect))
    return found


def may_bear_on(me: Ninja, topic: Stat, ninpo: Ninpo) -> bool:
    """False if `standing` is sure to find nothing while this ninpo is used."""
    return topic in me.sheet.kit.standing or topic in ninpo.standing or bool(me.marks or me.carried)


def bonus(fight: Fight, me: Ninja, stat: Stat, moment: Moment = NO_MOMENT) -> int:
    total = 0
    for _, effect in standing(fight, me, stat, moment):
        total += effect.amount
    return total


def most_extra_life(fight: Fight, ninja: Ninja) -> int:
    """All the life that belongs to no field."""
    sheet = ninja.sheet
    return max(0, (sheet.life or 0) + sheet.extra_life + bonus(fight, ninja, Stat.EXTRA_LIFE))


def extra_life(fight: Fight, ninja: Ninja) -> int:
    return max(0, most_extra_life(fight, ninja) - ninja.extra_lost)


def life(fight: Fight, ninja: Ninja) -> int:
    by_field = 0 if ninja.sheet.life else len(FIELDS) - len(set(ninja.lost))
    return by_field + extra_life(fight, ninja)
