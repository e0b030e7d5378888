"""What the forms need of the ability language: a game's words, and what is written, read back."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import batched
from typing import Any, get_origin

from gyoji.engine.abilities.checking import bound_by
from gyoji.engine.abilities.definition import Ability, Learn
from gyoji.engine.abilities.expressions import compiled
from gyoji.engine.abilities.fields import expression_fields
from gyoji.engine.abilities.kinds import Kind, Variables, is_list, is_term, item_of, name_of
from gyoji.engine.abilities.operations import IF, RANDOM, SUMMARIES
from gyoji.engine.abilities.values import COMMON
from gyoji.engine.abilities.verbs import Verb
from gyoji.engine.abilities.vocabulary import Vocabulary, Word
from gyoji.engine.game import Game
from gyoji.engine.reading import conform, type_of
from gyoji.engine.state import Fighter
from gyoji.errors import GyojiError
from gyoji.text.message import Msg, Text, term
from gyoji.text.typed import fold
from gyoji.web.prepare.data import Data, list_at, spots, types_in


@cache
def vocabulary_of(game: Game[Any]) -> Vocabulary | None:
    """Find a game's words by the definitions that its scenario can hold."""
    structs = (getattr(kind, "cls", None) for kind, _ in types_in(type_of(game.scenario)))
    found = (getattr(struct, "words", None) for struct in structs)
    return next((words for words in found if isinstance(words, Vocabulary)), None)


def _values(words: Vocabulary) -> list[Word]:
    """List each value once, though it has several names and may take several kinds."""
    listed = (word for named in (COMMON, words.values) for each in named.values() for word in each)
    first: dict[str, Word] = {}
    for word in listed:
        first.setdefault(word.names[0], word)
    return list(first.values())


def are_people(kind: Kind) -> bool:
    return isinstance(item := item_of(kind), type) and issubclass(item, Fighter)


def picks_for(words: Vocabulary, kind: Kind) -> list[Data]:
    """List the one-word expressions of a kind, if it is a family of terms or a person."""
    if is_term(item_of(kind)):
        return [{"value": member.value, "label": term(member)} for member in item_of(kind)]
    alone = (word for word in _values(words) if are_people(word.gives) and not word.takes)
    fitting = (word for word in alone if are_people(kind) and is_list(kind) >= is_list(word.gives))
    return [{"value": word.names[0], "label": word.label()} for word in fitting]


def palette(words: Vocabulary) -> Data:
    """List what an expression can be made of, each as its reader would type it."""
    groups: Data = {"people": [], "theirs": [], "values": []}
    for word in _values(words):
        theirs = bool(word.takes) and are_people(word.takes[0])
        group = "theirs" if theirs else "people" if are_people(word.gives) else "values"
        groups[group].append(_typed(*word.names[:2], called=len(word.takes) > theirs))
    names = [*SUMMARIES, *RANDOM, *IF]  # each in Japanese and then in English
    groups["functions"] = [_typed(*pair, called=True) for pair in batched(names, 2, strict=True)]
    families = [{"label": name_of(each), "options": picks_for(words, each)} for each in words.terms]
    return {"groups": groups, "terms": families}


def _typed(ja: str, en: str, *, called: bool) -> Msg:
    return Msg("engine.word", ja=ja + "()" * called, en=en + "()" * called)


def _template(game: Game[Any], key: str) -> Text:
    """Give a message with its `{placeholders}` left in, for the page to put inputs there."""
    return Msg("engine.word", **texts) if (texts := game.catalogue.find(key)) else ""


def clauses(game: Game[Any]) -> dict[str, Text]:
    """Give the parts of a definition's sentence that every game has."""
    keys = "trigger whose condition uses uses_per if_then at borne lasts until stacks"
    return {key: _template(game, f"engine.say.{key}") for key in keys.split()}


def sentence_of(game: Game[Any], verb: Verb[Any, Any]) -> Text:
    return _template(game, f"verb.{verb.wording}")


def readings(game: Game[Any], data: Data, struct: type[Any]) -> dict[str, Text]:
    """Read back each expression in a form by its place, even if the rest is not yet sound.

    An effect also has its sentence at `<place>/<do>`, and the names it knows at `<place>#`.
    """
    words, said = vocabulary_of(game), dict[str, Text]()
    known: dict[str, Variables] = {}  # by the place of a definition, as far as it has been read
    for holder, key, exact, place, _ in spots([data], 0, type_of(struct), "") if words else ():
        if not (words and isinstance(written := holder[key], dict)):
            continue
        holds = get_origin(exact) or exact
        owner = place.rpartition(".")[0] if issubclass(holds, Verb) else place
        if issubclass(holds, Ability):
            known[owner] = tuple(_learned(words, written))
        variables = known.get(owner, ())
        if variables:
            said[f"{place}#"] = " ".join(name for name, _ in variables)
        for field in expression_fields(holds):
            with suppress(GyojiError):
                if isinstance(text := written.get(field.name), str) and text:
                    found = compiled(words, text, field.kind, (*variables, *field.variables))
                    said[f"{place}.{field.name}".lstrip(".")] = found.text
        if issubclass(holds, Verb):
            with suppress(GyojiError):
                verb = conform(written, exact)
                said[f"{place}/{holds.__struct_config__.tag}"] = sentence_of(game, verb)
                known[owner] = bound_by(words, verb, variables)
    return said


def _learned(words: Vocabulary, written: Data) -> Iterator[tuple[str, Kind]]:
    for choice in list_at(written, "learn"):
        with suppress(GyojiError):
            learn = conform(choice, Learn)
            yield fold(learn.name), item_of(compiled(words, learn.among, None).kind)
