"""Refuses a definition that could not run, with the place and the cause."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from gyoji.engine.abilities.expressions import compiled
from gyoji.engine.abilities.fields import expressions_of, with_values
from gyoji.engine.abilities.kinds import Kind, Variables, can_be_written, item_of, list_of, literal
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.syntax import names_in
from gyoji.engine.abilities.verbs import Choose, Let, Verb
from gyoji.engine.abilities.vocabulary import Vocabulary
from gyoji.engine.reading import Misfit
from gyoji.errors import BadInput
from gyoji.text.message import Msg
from gyoji.text.typed import fold

if TYPE_CHECKING:
    from gyoji.engine.abilities.definition import Ability

type AnyAbility = Ability[Any, Any, Any]

# These are read again and again, to list what is on offer or to draw a card.
_WITHOUT_DICE = ("when", "whose", "uses", "among", "bearer")


def check_expressions(
    words: Vocabulary, struct: Struct, variables: Variables = (), place: str = ""
) -> None:
    """Check a struct's expressions. A table of formulas calls this from its `validate`."""
    for field, text in expressions_of(struct):
        try:
            found = compiled(words, text, field.kind, (*variables, *field.variables))
        except BadInput as error:
            raise Misfit(place + field.name, error.message) from None
        if found.rolls and field.name in _WITHOUT_DICE:
            raise Misfit(place + field.name, Msg("engine.ability.dice"))


def bound_by(words: Vocabulary, effect: Verb[Any, Any], variables: Variables) -> Variables:
    """Add to the variables the result that an effect names, if it names one."""
    result = effect.binds()
    if isinstance(effect, Let):
        result = effect.name, compiled(words, effect.value, None, variables).kind
    elif isinstance(effect, Choose):
        result = effect.name, kind_chosen(words, effect, variables)
    return (*variables, (fold(result[0]), result[1])) if result else variables


def kind_chosen(words: Vocabulary, effect: Choose[Any, Any], variables: Variables) -> Kind:
    if not effect.among:
        return int
    kind = compiled(words, effect.among, None, variables).kind
    return item_of(kind) if (effect.least, effect.most) == (1, 1) else list_of(kind)


def with_variables(ability: AnyAbility) -> Iterator[tuple[Verb[Any, Any], Variables]]:
    """Yield each effect with the names that it knows: those learned, and those of its trigger."""
    learned, by_trigger = learned_variables(ability), dict[object, Variables]()
    for effect in ability.effects:
        trigger = ability.trigger_of(effect)
        known = by_trigger.get(trigger, learned)
        yield effect, known
        by_trigger[trigger] = bound_by(ability.words, effect, known)


def learned_variables(ability: AnyAbility) -> Variables:
    kinds = (compiled(ability.words, each.among, None).kind for each in ability.learn)
    pairs = zip(ability.learn, kinds, strict=True)
    return tuple((fold(each.name), item_of(kind)) for each, kind in pairs)


def check_ability(ability: AnyAbility) -> None:
    words = ability.words
    for at, each in enumerate(ability.learn, 1):
        check_expressions(words, each, (), f"learn[{at}].")
    check_expressions(words, ability, learned_variables(ability))
    for at, (effect, variables) in enumerate(with_variables(ability), 1):
        check_expressions(words, effect, variables, f"effects[{at}].")
        if fault := _fault_in(ability, effect, variables):
            raise Misfit(f"effects[{at}]", Msg(f"engine.ability.{fault}"))
    if ability.learn and ability.chosen:
        learned(ability)


def _fault_in(ability: AnyAbility, effect: Verb[Any, Any], variables: Variables) -> str:
    """Name what is wrong with an effect whose expressions are sound."""
    always, trigger = ability.words.always, ability.trigger_of(effect)
    expressions = list(expressions_of(effect))
    if trigger is always:
        if not effect.stands or effect.is_left:
            return "no_trigger"
        if any(compiled(ability.words, t, f.kind, variables).rolls for f, t in expressions):
            return "dice"
    if effect.is_left:
        used = {name for _, text in expressions for name in names_in(text)}
        if any(name in used and not can_be_written(kind) for name, kind in variables):
            return "cannot_last"
    limited = ability.is_optional or ability.uses or ability.when or effect.when or effect.whose
    to_oneself = fold(effect.to) in ("自分", "me", "self") or not (effect.to or effect.harmful)
    return "endless" if trigger in effect.causes and to_oneself and not limited else ""


def learned[A: AnyAbility](ability: A) -> A:
    """Write the choices made on learning into a definition. Call it as a sheet is completed."""
    if not ability.learn:
        return ability
    if len(ability.chosen) != len(ability.learn):
        choices = [each.name for each in ability.learn]
        raise Misfit("chosen", Msg("engine.ability.chosen", name=ability, choices=choices))
    literals, nobody = {}, Scope(ability.words, None, None)
    for each, (name, kind), answer in zip(
        ability.learn, learned_variables(ability), ability.chosen, strict=True
    ):
        literals[name] = (
            literal(answer) if kind is str else f"《{answer}》" if kind is not int else answer
        )
        try:
            allowed = kind is str or nobody.holds(f"({each.among}) = {literals[name]}")
        except BadInput as error:
            raise Misfit("chosen", error.message) from None
        except AttributeError:  # `among` reads the match, which has not begun
            raise Misfit("learn", Msg("engine.ability.learn_among")) from None
        if not allowed:
            raise Misfit("chosen", Msg("engine.ability.not_among", name=each.name, answer=answer))
    effects = tuple(with_values(effect, literals) for effect in ability.effects)
    return replace(with_values(ability, literals), effects=effects, learn=())
