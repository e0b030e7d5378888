"""Which conditions hold, and so which standing effects are in force."""

from gyoji.games.shinobigami.model.information import knows_any
from gyoji.games.shinobigami.model.ninpo.definition import Effect, When
from gyoji.games.shinobigami.model.ninpo.words import Comparison, Leaning, Stat, Verb, Whose
from gyoji.games.shinobigami.model.situations import NO_SITUATION, Check, Situation
from gyoji.games.shinobigami.model.state import Harm, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import FIELDS, PASSING, PLUS_EMOTIONS, DamageKind


def concerns(state: ShinobigamiState, party: Whose, me: Ninja, situation: Situation) -> bool:
    """Whether a situation's subject is the party that a ninpo waits for."""
    subject = situation.subject
    if subject is None or party is Whose.ANYONE:
        return True
    if party is Whose.MINE or subject is me:
        return party is Whose.MINE and subject is me
    if party is Whose.OPPONENT:
        return situation.foe is me
    return party is Whose.OTHERS or state.allied(subject, me) == (party is Whose.ALLY)


def holds(
    when: When | None, state: ShinobigamiState, me: Ninja, other: Ninja | None, situation: Situation
) -> bool:
    """Test all of `when` but `whose` and `ask`, which are settled as the ninpo is offered."""
    if when is None:
        return True
    if when.battlefield and when.battlefield is not state.battlefield:
        return False
    if when.life_at_most is not None and life(state, me) > when.life_at_most:
        return False
    if when.life_at_least is not None and life(state, me) < when.life_at_least:
        return False
    return _fits_moment(when, situation) and _fits_other(when, state, me, other, situation)


def _fits_moment(when: When, situation: Situation) -> bool:
    check = situation if isinstance(situation, Check) else None
    if when.checks and not (check and check.purpose in when.checks):
        return False
    if when.succeeded is not None:
        if not (check and check.grade):
            return False
        if (check.grade in PASSING) != when.succeeded:
            return False
    if when.damage:
        blows: list[Harm | Effect] = [e for source in situation.sources for e in source.effects]
        kind = DamageKind(when.damage).name.lower()
        return any(getattr(blow, kind) for blow in ([situation.harm] if situation.harm else blows))
    return True


def _fits_other(
    when: When, state: ShinobigamiState, me: Ninja, other: Ninja | None, situation: Situation
) -> bool:
    if when.tag:
        in_source = any(when.tag in source.tags for source in situation.sources)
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
    return not when.knows or knows_any(state, me, other, when.knows)


def _compare(mine: int | None, theirs: int | None) -> Comparison | None:
    if mine is None or theirs is None:
        return None
    if mine == theirs:
        return Comparison.EQUAL
    return Comparison.HIGHER if mine > theirs else Comparison.LOWER


def standing(
    state: ShinobigamiState, me: Ninja, topic: Stat | Verb, situation: Situation = NO_SITUATION
) -> list[tuple[str, Effect]]:
    """List the effects in force on a topic, each with the name of what gives it."""
    found = []
    for place, ninpo, effect in me.sheet.kit.standing.get(topic, ()):
        if place not in me.cursed and _holds_for(ninpo.when, state, me, situation):
            found.append((ninpo.name, effect))
    if me.marks:
        found += [(mark.name, mark.effect) for mark in me.marks if mark.effect.topic is topic]
    for ninpo in situation.sources if situation.owner is me else ():
        if topic in ninpo.standing:
            found += [(ninpo.name, effect) for effect in ninpo.standing[topic]]
    for ailment in me.carried:
        if topic in ailment.standing and _holds_for(ailment.when, state, me, situation):
            found += [(ailment.name, effect) for effect in ailment.standing[topic]]
    return found and [each for each in found if _holds_for(each[1].when, state, me, situation)]


def _holds_for(when: When | None, state: ShinobigamiState, me: Ninja, situation: Situation) -> bool:
    return when is None or holds(when, state, me, situation.other_than(me), situation)


def bonus(
    state: ShinobigamiState, me: Ninja, stat: Stat, situation: Situation = NO_SITUATION
) -> int:
    """Add up the modifiers in force on a number."""
    total = 0
    for _, effect in standing(state, me, stat, situation):
        total += effect.amount
    return total


def most_extra_life(state: ShinobigamiState, ninja: Ninja) -> int:
    """Count all the life that belongs to no field, lost or not."""
    sheet = ninja.sheet
    return max(0, (sheet.life or 0) + sheet.extra_life + bonus(state, ninja, Stat.EXTRA_LIFE))


def extra_life(state: ShinobigamiState, ninja: Ninja) -> int:
    return max(0, most_extra_life(state, ninja) - ninja.extra_lost)


def life(state: ShinobigamiState, ninja: Ninja) -> int:
    """Count the life that a ninja has left."""
    by_field = 0 if ninja.sheet.life else len(FIELDS) - len(set(ninja.lost))
    return by_field + extra_life(state, ninja)
