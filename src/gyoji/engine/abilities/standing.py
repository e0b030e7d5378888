"""What holds for a fighter now: the modifiers and other standing effects that reach them."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import Any

from gyoji.engine.abilities.definition import Mark
from gyoji.engine.abilities.scope import Change, Scope, Situation
from gyoji.engine.abilities.verbs import How, Verb
from gyoji.engine.abilities.vocabulary import Vocabulary
from gyoji.engine.state import State


def scope_of_mark(
    words: Vocabulary, state: State[Any], bearer: Any, mark: Mark[Any], situation: Any = None
) -> Scope:
    """Read a mark from its bearer's side. `目標` was its target, and `使用者` left it."""
    by_id = {fighter.id: fighter for fighter in state.fighters}
    targets = [by_id[mark.about]] if mark.about in by_id else []
    return Scope(words, state, bearer, situation, mark, targets=targets, user=by_id.get(mark.by))


def in_force(
    words: Vocabulary,
    state: State[Any],
    who: Any,
    topic: object,
    situation: Any = None,
    among: Sequence[Any] | None = None,
) -> Iterator[tuple[Scope, Any]]:
    """Yield each standing effect of a topic that reaches someone, with the scope to read it in.

    They come from anyone's abilities and marks, and from the abilities in play in the situation.
    One's own hold even while one is not among the holders. A game that knows which holders
    can matter passes them as `among`, which is quicker.
    """
    holders = words.holders(state) if among is None else among
    for holder in holders if any(each is who for each in holders) else (who, *holders):
        for ability, effect in words.kit(state, holder).standing.get(topic, ()):
            if holder is who or effect.to:
                at = Scope(words, state, holder, situation, ability, recipient=who)
                if _reaches(at, effect) and at.holds(ability.when):
                    yield at, effect
        for mark in holder.marks:
            effect = mark.effect
            if effect.topic == topic and effect.on is None and (holder is who or effect.to):
                at = scope_of_mark(words, state, holder, mark, situation)
                at.recipient = who
                if _reaches(at, effect):
                    yield at, effect
    yield from _in_play(words, state, who, topic, situation)


def _in_play(
    words: Vocabulary, state: State[Any], who: Any, topic: object, situation: Situation | None
) -> Iterator[tuple[Scope, Any]]:
    layer = situation
    while layer is not None:
        for user, ability in layer.sources:
            for effect in ability.standing.get(topic, ()):
                at = Scope(words, state, user, situation, ability, recipient=who)
                if _reaches(at, effect):
                    yield at, effect
        layer = layer.within


def _reaches(at: Scope, effect: Verb[Any, Any]) -> bool:
    reached = at.people(effect.to) if effect.to else (at.me,)
    return any(each is at.recipient for each in reached) and at.holds(effect.when)


def changes(
    words: Vocabulary,
    state: State[Any],
    who: Any,
    stat: Enum,
    situation: Any = None,
    among: Sequence[Any] | None = None,
) -> list[Change]:
    """List the modifiers of one of someone's numbers."""
    found = [
        Change(at.ability.name, effect.how, at.number(effect.amount))
        for at, effect in in_force(words, state, who, stat, situation, among)
    ]
    while situation is not None:
        found += [change for one, its, change in situation.changes if one is who and its is stat]
        situation = situation.within
    return found


def changed(base: int, modifiers: Iterable[Change]) -> int:
    """Apply modifiers: the last that sets the number, then those that multiply, then the rest."""
    factor, added = 1, 0
    for _, how, amount in modifiers:
        if how is How.ADD:
            added += amount
        elif how is How.TIMES:
            factor *= amount
        else:
            base = amount
    return base * factor + added
