"""A part as it is on a unit, with its attributes looked up in the book."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import Any

from msgspec.structs import asdict, replace

from gyoji.engine.abilities.checking import learned
from gyoji.engine.abilities.kinds import literal
from gyoji.errors import BadInput
from gyoji.games.machinewalker.model.book import Book, Part, find, standard
from gyoji.games.machinewalker.model.language import OF_A_WEAPON, Attribute, Check, Effect, Has
from gyoji.games.machinewalker.model.terms import Feature
from gyoji.text.message import Text


class FittedPart(Part, frozen=True, kw_only=True, cache_hash=True, dict=True):
    features: tuple[Feature, ...] = ()
    abilities: tuple[Attribute, ...] = ()  # those of its attributes that do more than a feature

    @cached_property
    def topics(self) -> set[object]:
        return set().union(*[ability.topics for ability in self.abilities])

    @cached_property
    def while_in_use(self) -> list[Attribute]:
        """The attributes that hold only for attacks with it."""
        return [each for each in self.abilities if self.bands and each.trigger in OF_A_WEAPON]

    def trait_labels(self) -> list[Text]:
        labels = {each.name: each.label() for each in (*standard().traits, *self.abilities)}
        return [labels.get(name, name) for name in self.traits]


def features_of(attributes: Iterable[Attribute]) -> tuple[Feature, ...]:
    return tuple(feature for each in attributes for feature in each.features)


def abilities_of(attributes: Iterable[Attribute]) -> tuple[Attribute, ...]:
    active = (each for each in attributes if len(each.features) < len(each.effects) or each.on)
    return tuple(active)


def attributes_named(book: Book, names: Iterable[str], *own: Attribute) -> list[Attribute]:
    """Look attributes up, and refuse one that checks a skill which the book does not have."""
    found = [*(learned(find(book.traits, name)) for name in names), *own]
    return [replace(each, effects=tuple(_with_skills(book, each))) for each in found]


def _with_skills(book: Book, attribute: Attribute) -> Iterable[Effect]:
    for effect in attribute.effects:
        if isinstance(effect, Check):
            effect = replace(effect, skill=find(book.skills, effect.skill).name)
        yield effect


@lru_cache(maxsize=2048)
def fitted(book: Book, name: str) -> FittedPart:
    part = find(book.parts, name)
    attributes = attributes_named(book, part.traits, part.as_attribute())
    abilities = abilities_of(attributes)
    if part.bands and not (part.formula or abilities):
        raise BadInput("bad.no_formula", part=part)
    if part.bands:
        abilities = tuple(_for_weapon(each, part) for each in abilities)
    resolved: dict[str, Any] = {
        "traits": tuple(each.name for each in attributes[:-1]),
        "skill": part.skill and find(book.skills, part.skill).name,
        "effects": (),
    }
    return FittedPart(
        **asdict(part) | resolved, features=features_of(attributes), abilities=abilities
    )


def _for_weapon(attribute: Attribute, weapon: Part) -> Attribute:
    if attribute.trigger not in OF_A_WEAPON:
        return attribute
    in_use = f"使用武器 = {literal(weapon.name)}"
    effects = tuple(each for each in attribute.effects if not isinstance(each, Has))
    when = f"{in_use} かつ ({attribute.when})" if attribute.when else in_use
    return replace(attribute, when=when, effects=effects)


def all_fitted(book: Book) -> list[FittedPart]:
    return [fitted(book, name) for name in dict.fromkeys(part.name for part in book.parts)]


@cache
def _shipped_parts() -> dict[str, FittedPart]:
    return {part.name: part for part in all_fitted(standard())}


def shared(part: FittedPart) -> FittedPart:
    """Swap a part for the shipped one that equals it, if any, so that no state holds a copy."""
    shipped = _shipped_parts().get(part.name, part)
    return shipped if shipped == part else part
