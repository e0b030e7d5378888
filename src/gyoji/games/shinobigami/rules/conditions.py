"""What holds for a ninja now: their abilities and skills, their modifiers, and their life."""

from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from typing import Any

from gyoji.engine.abilities import using
from gyoji.engine.abilities.scope import Change, Scope
from gyoji.engine.abilities.standing import changed, in_force, scope_of_mark
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.kit import Kit, changed_kit
from gyoji.games.shinobigami.model.ninpo.verbs import SHEET, Grant
from gyoji.games.shinobigami.model.ninpo.words import SHARED, WORDS, Rule, Stat
from gyoji.games.shinobigami.model.situations import Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import FIELDS
from gyoji.text.typed import fold

# What grants or seals a ninpo may read life, which ninpo change. Meanwhile, sheets are as written.
_reading_grants = ContextVar("reading_grants", default=False)


def scope(
    state: ShinobigamiState,
    me: Ninja,
    ninpo: Ninpo,
    situation: Situation | None = None,
    targets: Sequence[Ninja] = (),
) -> Scope:
    return Scope(WORDS, state, me, situation, ninpo, targets=targets, recipient=me)


def holds(
    state: ShinobigamiState,
    me: Ninja,
    ninpo: Ninpo,
    target: Ninja | None = None,
    situation: Situation | None = None,
) -> bool:
    """Test a definition's own condition."""
    targets = [target] if target else ()
    return not ninpo.when or scope(state, me, ninpo, situation, targets).holds(ninpo.when)


def concerns(
    state: ShinobigamiState, me: Ninja, ninpo: Ninpo, whose: str, situation: Situation | None
) -> bool:
    """Whether a situation's subject is the party that a ninpo waits for."""
    if situation is None or situation.subject is None:
        return True
    if not whose:
        return situation.subject is me
    return using.concerns(scope(state, me, ninpo, situation), whose)


def standing(
    state: ShinobigamiState, who: Ninja, topic: object, situation: Situation | None = None
) -> list[tuple[Scope, Any]]:
    """List the effects in force on a topic, each with the scope to read it in.

    Another's reach a ninja only from the scene, unless they work from `anywhere`.
    """
    if topic not in state.topics:
        return []
    if (topic, SHARED) in state.topics:
        holders = state.standing()
    elif who.marks or topic in kit(state, who).standing or _is_in_play(topic, situation):
        holders = [who]
    else:
        return []
    return [
        (at, effect)
        for at, effect in in_force(WORDS, state, who, topic, situation, holders)
        if at.me is who or at.me.present or getattr(at.ability, "anywhere", False)
    ]


def _is_in_play(topic: object, situation: Situation | None) -> bool:
    while situation is not None:
        for _, ninpo in situation.sources:
            if topic in ninpo.standing:
                return True
        situation = situation.within
    return False


def modified(
    state: ShinobigamiState, who: Ninja, stat: Stat, base: int, situation: Situation | None = None
) -> int:
    """Apply the modifiers in force to a number."""
    if stat not in state.topics or not (found := standing(state, who, stat, situation)):
        return base
    return changed(base, [Change("", effect.how, at.number(effect.amount)) for at, effect in found])


def is_under(
    state: ShinobigamiState, who: Ninja, rule: Rule, situation: Situation | None = None
) -> bool:
    return rule in state.topics and bool(standing(state, who, rule, situation))


def _written_kit(ninja: Ninja) -> Kit:
    kit = ninja.sheet.kit
    return changed_kit(kit, (), kit.off.union(ninja.cursed), tuple(ninja.carried))


def _grants(state: ShinobigamiState, ninja: Ninja) -> Iterator[tuple[Scope, Any]]:
    for ninpo, effect in _written_kit(ninja).standing.get(SHEET, ()):
        if (at := scope(state, ninja, ninpo)).holds(ninpo.when) and at.holds(effect.when):
            yield at, effect
    for mark in ninja.marks:
        if mark.effect.topic == SHEET:
            at = scope_of_mark(WORDS, state, ninja, mark)
            if at.holds(mark.effect.when):
                yield at, mark.effect


def _sheet_changes(state: ShinobigamiState, ninja: Ninja, field: str) -> dict[Any, bool]:
    """Map each ninpo's name, or each skill, that is granted or sealed to whether it is held."""
    if _reading_grants.get():
        return {}
    kind = list[Skill] if field == "skill" else list[str]
    with _reading_grants.set(True):
        return {
            item: isinstance(effect, Grant)
            for at, effect in _grants(state, ninja)
            if (text := getattr(effect, field))
            for item in at.value(text, kind)
        }


def kit(state: ShinobigamiState, ninja: Ninja) -> Kit:
    """Get the abilities that a ninja has now, after 呪い and whatever grants or seals one."""
    if SHEET in state.topics and (changes := _sheet_changes(state, ninja, "ninpo")):
        return _rewritten_kit(state, ninja, {fold(name): has for name, has in changes.items()})
    return _written_kit(ninja) if ninja.cursed or ninja.carried else ninja.sheet.kit


def _rewritten_kit(state: ShinobigamiState, ninja: Ninja, held: dict[str, bool]) -> Kit:
    own = ninja.sheet.kit
    names = [fold(ninpo.name) for ninpo in own.ninpo]
    off = {at for at, name in enumerate(names) if not held.get(name, at not in own.off)}
    copies = (ninpo_named(state, name) for name, has in held.items() if has and name not in names)
    granted = tuple(filter(None, copies))
    return changed_kit(own, granted, frozenset(off.union(ninja.cursed)), tuple(ninja.carried))


def ninpo_named(state: ShinobigamiState, name: str, *first: Ninja) -> Ninpo | None:
    """Find a definition on anyone's sheet."""
    everyones = (ninpo for ninja in (*first, *state.fighters) for ninpo in ninja.sheet.kit.ninpo)
    return next((ninpo for ninpo in everyones if fold(ninpo.name) == fold(name)), None)


def skills(state: ShinobigamiState, ninja: Ninja) -> tuple[Skill, ...]:
    """List the skills that a ninja has now, usable or not."""
    if SHEET in state.topics and (held := _sheet_changes(state, ninja, "skill")):
        held = dict.fromkeys(ninja.sheet.skills, True) | held
        return tuple([skill for skill, has in held.items() if has])
    return ninja.sheet.skills


def most_extra_life(state: ShinobigamiState, ninja: Ninja) -> int:
    """Count all the life that belongs to no field, lost or not."""
    points = (ninja.sheet.life or 0) + ninja.sheet.extra_life
    if Stat.EXTRA_LIFE in state.topics:
        points = modified(state, ninja, Stat.EXTRA_LIFE, points)
    return max(0, points + kit(state, ninja).extra_life)


def extra_life(state: ShinobigamiState, ninja: Ninja) -> int:
    return max(0, most_extra_life(state, ninja) - ninja.extra_lost)


def life(state: ShinobigamiState, ninja: Ninja) -> int:
    """Count the life that a ninja has left."""
    by_field = 0 if ninja.sheet.life else len(FIELDS) - len(set(ninja.lost))
    return by_field + max(0, most_extra_life(state, ninja) - ninja.extra_lost)


WORDS.kit, WORDS.on_mark = kit, ShinobigamiState.drop_caches
WORDS.holders = ShinobigamiState.here
