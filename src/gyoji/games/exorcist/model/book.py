"""Finding a definition by its name: among a table's own, and then among those shipped."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from typing import Annotated, Any

from msgspec import Meta

from gyoji.engine.abilities.checking import learned
from gyoji.engine.notes import named, shelved
from gyoji.engine.reading import Misfit, conform
from gyoji.engine.tables import look_up, repeated
from gyoji.errors import BadInput
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.names import MESSAGES, WRITTEN
from gyoji.games.exorcist.model.words import Kind, When
from gyoji.text.catalogue import Catalogue
from gyoji.text.message import Msg, Text

CATALOGUE = Catalogue("gyoji.games.exorcist")


@cache
def shipped() -> dict[str, Definition]:
    """Read the shipped definitions, once the game's values and verbs have been registered."""
    return {written["name"]: conform(written, Definition) for written in WRITTEN.values()}


def _all_shipped() -> Iterable[Definition]:
    return shipped().values()


Definitions = Annotated[tuple[Definition, ...], Meta(max_length=200), shelved(_all_shipped)]


def naming(*kinds: Kind) -> Meta:
    """Have a form offer the names of these kinds of definition."""
    return named(_all_shipped, "abilities.name", ("kind", kinds))


class Book(dict[str, Definition]):
    """Definitions by name. A name in another width or case finds the same one."""

    __hash__ = object.__hash__  # type: ignore[assignment]  # it never changes

    def __missing__(self, name: str) -> Definition:
        return look_up(name, self.items())

    def of(self, *kinds: Kind) -> list[Definition]:
        return [each for each in self.values() if each.kind in kinds]

    @cached_property
    def thrown(self) -> list[str]:
        """The supplies that have an attack."""
        return [each.name for each in self.values() if each.is_supply and each.attack]

    def find(self, name: str, *kinds: Kind) -> Definition:
        """Look up a name that someone typed, or refuse it with the nearest of the right kind."""
        if (found := self.get(name)) and found.kind not in kinds:
            wrong = {Kind.WEAPON: "bad.weapon", Kind.SUPPLY: "bad.supply"}.get(kinds[0], "bad.kind")
            raise BadInput(wrong, item=found, kind=kinds[0])
        return found or look_up(name, [(each.name, each) for each in self.of(*kinds)])

    def ways(self, art: str) -> list[Definition]:
        """The art itself, its ways and its extension skills: those that are cast on one's turn."""
        related = (each for each in self.values() if each.art and self[each.art].name == art)
        own = (self[art], *sorted(related, key=lambda each: each.kind is Kind.SKILL))
        return [each for each in own if each.on is When.TURN]

    def needed(self, names: Iterable[str]) -> tuple[Definition, ...]:
        """The table's own definitions among these and all that they need."""
        found: dict[str, Definition] = {}
        wanted = list(names)
        while wanted:
            each = self[wanted.pop()]
            if each.name not in found:
                found[each.name] = each
                wanted += [name for name, _ in each.references()]
                if each.kind is Kind.ART:
                    wanted += [way.name for way in self.of(Kind.WAY) if self[way.art] is each]
        return tuple(each for each in self.values() if each.name in found and not is_shipped(each))


@lru_cache(maxsize=256)
def book_of(own: tuple[Definition, ...] = ()) -> Book:
    """The shipped definitions and these, each of which replaces any before it of its name."""
    return Book(shipped() | {each.name: learned(each) for each in own})


def check_definitions(own: tuple[Definition, ...], others: tuple[Definition, ...] = ()) -> None:
    """Refuse a repeated name, a shipped one of another kind, or a reference to nothing."""
    if twice := repeated(each.name for each in own):
        raise Misfit("abilities", Msg("bad.twice", what=twice))
    book = book_of((*own, *others))
    for number, each in enumerate(own, 1):
        try:
            if (kind := shipped().get(each.name, each).kind) is not each.kind:
                raise BadInput("bad.other_kind", what=each, kind=kind)
            for reference in each.references():
                book.find(*reference)
        except BadInput as error:
            raise Misfit(f"abilities[{number}]", error.message, (each.name,)) from None


def is_shipped(definition: Definition) -> bool:
    return shipped().get(definition.name) is definition


def is_on_offer(definition: Definition) -> bool:
    """Whether players may know of a definition, and write it on a sheet of their own."""
    return definition.price is not None or bool(definition.table) or definition.name in MESSAGES


@lru_cache(maxsize=1024)
def about(definition: Definition) -> Text:
    """Say what a definition does: in the game's own line, or else as it is written."""
    name: Any = MESSAGES.get(definition.short or definition.name)
    if is_shipped(definition) and CATALOGUE.find(f"about.{name.key}"):
        return Msg(f"about.{name.key}")
    return definition.describe()
