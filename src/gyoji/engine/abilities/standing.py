"""What holds for a fighter now: the modifiers and other standing effects that reach them."""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any

from gyoji.engine.abilities.definition import Mark
from gyoji.engine.abilities.scope import Change, Scope, is_among
from gyoji.engine.abilities.verbs import How, Verb
from gyoji.engine.abilities.vocabulary import Vocabulary
from gyoji.engine.state import State


def scope_of_mark(
    words: Vocabulary, state: State[Any], bearer: Any, mark: Mark[Any], situation: Any = None
) -> Scope:
    """Read a mark from its bearer's side. `目標` was its target, and `使用者` left it."""
    at = Scope(words, state, bearer, situation, mark)
    for fighter in state.fighters:
        if fighter.id == mark.about:
            at.targets = [fighter]
        if fighter.id == mark.by:
            at.user = fighter
    return at


def in_force(
    words: Vocabulary,
    state: State[Any],
    who: Any,
    topic: object,
    situation: Any = None,
    among: Sequence[Any] | None = None,
) -> list[tuple[Scope, Any]]:
    """List each standing effect of a topic that reaches someone, with the scope to read it in.

    They come from anyone's abilities and marks, and from the abilities in play in the situation.
    One's own hold even while one is not among the holders. A game that knows which holders
    can matter passes them as `among`, which is quicker.
    """
    found = []
    holders = words.holders(state) if among is None else among
    for holder in holders if is_among(who, holders) else (who, *holders):
        for ability, effect in words.kit(state, holder).standing.get(topic, ()):
            if holder is who or effect.to:
                at = Scope(words, state, holder, situation, ability, None, (), who)
                if _reaches(at, effect) and at.holds(ability.when):
                    found.append((at, effect))
        for mark in holder.marks:
            effect = mark.effect
            if effect.on is None and (holder is who or effect.to) and effect.topic == topic:
                at = scope_of_mark(words, state, holder, mark, situation)
                at.recipient = who
                if _reaches(at, effect):
                    found.append((at, effect))
    return found if situation is None else found + _in_play(words, state, who, topic, situation)


def _in_play(
    words: Vocabulary, state: State[Any], who: Any, topic: object, situation: Any
) -> list[tuple[Scope, Any]]:
    found, layer = [], situation
    while layer is not None:
        for user, ability in layer.sources:
            for effect in ability.standing.get(topic, ()):
                at = Scope(words, state, user, situation, ability, None, (), who)
                if _reaches(at, effect):
                    found.append((at, effect))
        layer = layer.within
    return found


def _reaches(at: Scope, effect: Verb[Any, Any]) -> bool:
    who = at.recipient
    reached = is_among(who, at.people(effect.to)) if effect.to else who is at.me
    return reached and at.holds(effect.when)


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
