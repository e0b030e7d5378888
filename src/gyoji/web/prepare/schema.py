"""Describes a game's types to the page's forms, as `Prep.Node` in static/prepare."""

from collections.abc import Iterable
from enum import Enum
from functools import cache
from typing import Any, get_origin

from msgspec import inspect, to_builtins

from gyoji.engine.abilities.definition import Ability
from gyoji.engine.abilities.kinds import Kind
from gyoji.engine.abilities.patterns import patterns_of
from gyoji.engine.abilities.verbs import Verb
from gyoji.engine.game import Game
from gyoji.engine.handouts import Handout
from gyoji.engine.notes import Named, Painted, Upfront, Where
from gyoji.engine.places import field_label, plain_message
from gyoji.engine.reading import conform, type_of
from gyoji.engine.scenery import Part
from gyoji.engine.scenes import Scene
from gyoji.text.message import Msg, Text, term
from gyoji.web.prepare.data import Data, default_of, sparse, unwrapped
from gyoji.web.prepare.definitions import Definitions, kinds_of, library_kinds
from gyoji.web.prepare.language import clauses, palette, picks_for, sentence_of, vocabulary_of


class Schema:
    def __init__(self, game: Game[Any], definitions: Definitions) -> None:
        self._game, self._catalogue = game, game.catalogue
        # Each union of verbs is described once, and a node gives its number.
        self._unions: dict[tuple[type, ...], int] = {}
        self._verbs: dict[int, list[Data]] = {}
        self._kinds = library_kinds(game).values()
        self._definitions = definitions

    def of(self, struct: type[Any]) -> Data:
        return self._node(type_of(struct), {})

    def language(self) -> Data | None:
        """Describe the game's words, and the verbs of all the types described so far."""
        if not (words := vocabulary_of(self._game)):
            return None
        return palette(words) | {"verbs": self._verbs, "clauses": clauses(self._game)}

    def options_of(self, struct: type[Any], key: str) -> list[Data]:
        """List what a struct's field can be picked from, if it is picked."""
        nodes = (self._node(f.type, {}) for f in type_of(struct).fields if f.encode_name == key)
        return list(next(nodes, {}).get("options", ()))

    def label(self, name: str) -> Text:
        return field_label(self._catalogue, name)

    def _first(self, *keys: str) -> Text:
        return plain_message(self._catalogue, *keys)

    def _node(self, kind: inspect.Type, handed_down: Data) -> Data:
        """Describe one type. The notes on a list also apply to its items."""
        bare, notes = unwrapped(kind)
        notes = handed_down | notes
        if "painted" in notes:
            return self._map(notes["painted"], rows=not isinstance(bare, inspect.StrType))
        if "expression" in notes:
            return self._expression(*notes["expression"])
        if verbs := _verbs_in(bare):
            return self._effect(verbs)
        match bare:
            case inspect.StructType():
                return self._struct(bare)
            case inspect.CollectionType() if "grid" in notes:
                heads, columns = notes["grid"]
                grid = [self._terms(column) for column in columns]
                return {"type": "grid", "heads": list(map(term, heads)), "columns": grid}
            case inspect.CollectionType():
                item = self._node(bare.item_type, notes)
                return {"type": "list", "item": item, "most": bare.max_length}
            case inspect.TupleType():
                return {"type": "tuple", "items": [self._node(k, {}) for k in bare.item_types]}
            case inspect.DictType():
                keys: Data = {"options": []} | self._node(bare.key_type, {})
                return keys | {"type": "dict", "item": self._node(bare.value_type, {})}
            case inspect.UnionType():
                return self._union(bare, notes)
        return self._single(bare, notes)

    def _single(self, bare: inspect.Type, notes: Data) -> Data:
        match bare:
            case inspect.EnumType():
                return {"type": "choice", "options": self._terms(notes.get("only", bare.cls))}
            case inspect.LiteralType():
                return {"type": "choice", "options": [_option(v, str(v)) for v in bare.values]}
            case inspect.IntType() | inspect.FloatType():
                return {"type": "number", "least": bare.ge, "most": bare.le}
            case inspect.BoolType():
                return {"type": "switch"}
        if "file" in notes:
            return {"type": "file", "kind": notes["file"]}
        if "named" in notes:
            return self._named(notes["named"])
        return {"type": "text", "most": getattr(bare, "max_length", None)}

    def _struct(self, kind: Any) -> Data:
        owner = get_origin(kind.cls) or kind.cls
        node: Data = {"type": "struct", "fields": [self._field(owner, f) for f in kind.fields]}
        if isinstance(upfront := getattr(kind.cls, "upfront", None), Upfront):
            cases = [[to_builtins(value), list(more)] for value, more in upfront.cases().items()]
            node |= {"upfront": upfront.fields.split(), "by": upfront.by, "cases": cases}
            node["exclusive"] = upfront.exclusive
            node["upfront"] += ["/", "stage"] if issubclass(owner, Scene) else []
        node["ability"] = issubclass(get_origin(kind.cls) or kind.cls, Ability)
        listed = (path for path, each in kinds_of(self._game).items() if each.holds is kind.cls)
        node["list"] = self._list(next(listed, ""))
        defines = next((each for each in self._kinds if each.holds is kind.cls), None)
        return node | ({"defines": defines.path, "body": defines.body} if defines else {})

    def _list(self, path: str, where: Where | None = None) -> Data | None:
        """Name the scenario's list that such definitions belong in, and the patterns that fit."""
        if path not in kinds_of(self._game):
            return None
        made = enumerate(_definitions_of_patterns(self._game, path))
        return {"path": path, "patterns": [at for at, each in made if _fits(each, where)]}

    def _expression(self, kind: Kind, numbers: dict[str, Kind]) -> Data:
        words = vocabulary_of(self._game)
        options = picks_for(words, kind) if words else []
        return {"type": "expression", "options": options, "names": [*numbers]}

    def _effect(self, verbs: list[Any]) -> Data:
        union = tuple(verb.cls for verb in verbs)
        if union not in self._unions:
            number = self._unions[union] = len(self._unions)
            self._verbs[number] = [self._verb(verb) for verb in verbs]
        return {"type": "effect", "verbs": self._unions[union]}

    def _verb(self, kind: Any) -> Data:
        verb = get_origin(kind.cls) or kind.cls
        name = Msg("engine.word", ja=kind.tag, en=verb.key.replace("_", " ").capitalize())
        blank = verb(**{field.name: "" for field in kind.fields if field.required})
        return _option(kind.tag, self._first(f"do.{verb.key}") or name) | {
            "sentence": sentence_of(self._game, blank),
            "nobody": Msg("engine.say.target" if verb.harmful else "engine.say.me"),
            "stands": verb.stands,
            "fields": [self._field(verb, field) for field in kind.fields],
        }

    def _field(self, owner: type[Any], field: inspect.Field) -> Data:
        # A game's own `text` or `who` means something else than the story's.
        name = field.name
        of_story = issubclass(owner, Handout | Scene) and self._first(f"engine.story.field.{name}")
        of_stage = issubclass(owner, Part)
        return {
            "key": field.encode_name,
            "label": Msg(f"engine.scenery.{name}") if of_stage else of_story or self.label(name),
            "required": field.required,
            "default": None if field.required else sparse(default_of(field)),
            "node": self._node(field.type, {}),
            "follows": unwrapped(field.type)[1].get("follows"),
        }

    def _union(self, kind: inspect.UnionType, notes: Data) -> Data:
        nodes = [self._node(k, notes) for k in kind.types if not isinstance(k, inspect.NoneType)]
        structs = [node for node in nodes if node["type"] == "struct"]
        if structs and (names := [node for node in nodes if node["type"] in ("choice", "text")]):
            item = _narrowed(structs[0], names[0].get("where"))
            item["list"] = names[0].get("list") or item["list"]
            return {"type": "either", "name": names[0], "item": item}
        return nodes[0] | {"optional": kind.includes_none}

    def _terms(self, members: Iterable[Enum]) -> list[Data]:
        def hint(member: Enum) -> Text:
            return self._first(f"about.{term(member).key}", f"help.{member.name.lower()}")

        return [_option(member.value, term(member), hint(member)) for member in members]

    def _named(self, note: Named) -> Data:
        known = self._definitions.by_path.get(note.own.removesuffix(".name"), {})
        everything = [*note.shipped(), *known.values()]
        by_name = {each.name: each for each in everything if _fits(each, note.where)}
        options = [
            _option(name, each.label() if hasattr(each, "label") else name)
            for name, each in by_name.items()
        ]
        told = {"own": note.own, "where": note.where}
        listed = self._list(note.own.removesuffix(".name"), note.where)
        return {"type": "choice", "options": options, "list": listed} | told

    def _map(self, note: Painted, *, rows: bool) -> Data:
        told = {"shape": note.shape, "places": note.places, "own": note.own, "alone": note.alone}
        return {"type": "map", "rows": rows, "legend": list(note.legend().items())} | told


def _fits(definition: Any, where: Where | None) -> bool:
    return not where or getattr(definition, where[0]) in where[1]


def _narrowed(struct: Data, where: Where | None) -> Data:
    """Offer in a definition that is written in place only the kinds that belong there."""
    key, fitting = where or ("", ())
    for field in struct["fields"]:
        if field["key"] == key and (options := field["node"].get("options")):
            field["node"]["options"] = [each for each in options if each["value"] in fitting]
    return struct


@cache
def _definitions_of_patterns(game: Game[Any], path: str) -> list[Any]:
    patterns, kind = patterns_of(game.package).get(path, ()), kinds_of(game)[path]
    return [conform(each.filled({}) | {"name": "?"}, kind.holds) for each in patterns]


def _verbs_in(kind: inspect.Type) -> list[Any]:
    structs = (each for each in getattr(kind, "types", [kind]) if hasattr(each, "tag"))
    return [each for each in structs if issubclass(get_origin(each.cls) or each.cls, Verb)]


def _option(value: object, label: Text, hint: Text = "") -> Data:
    return {"value": value, "label": label} | ({"hint": hint} if hint else {})
