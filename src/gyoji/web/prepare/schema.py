"""Describes a game's types to the page's forms, as `Prep.Node` in static/prepare."""

from collections.abc import Iterable
from enum import Enum
from typing import Any, get_origin

from msgspec import inspect, to_builtins

from gyoji.engine.game import Game
from gyoji.engine.handouts import Handout
from gyoji.engine.notes import Named, Painted, Upfront, Where
from gyoji.engine.reading import type_of
from gyoji.engine.scenery import Part
from gyoji.engine.scenes import Scene
from gyoji.text.message import Msg, Text, term
from gyoji.web.prepare.data import Data, default_of, sparse, unwrapped
from gyoji.web.prepare.definitions import Definitions, library_kinds


class Schema:
    def __init__(self, game: Game[Any], definitions: Definitions) -> None:
        self._catalogue = game.catalogue
        self._kinds = library_kinds(game).values()
        self._definitions = definitions

    def of(self, struct: type[Any]) -> Data:
        return self._node(type_of(struct), {})

    def label(self, name: str) -> Text:
        return self._first(f"field.{name}", f"engine.field.{name}") or name

    def _first(self, *keys: str) -> Text:
        """Give the first of these messages that exists and needs no values."""
        found = ((key, self._catalogue.find(key)) for key in keys)
        return next((Msg(key) for key, texts in found if texts and "{" not in texts["en"]), "")

    def _node(self, kind: inspect.Type, handed_down: Data) -> Data:
        """Describe one type. The notes on a list also apply to its items."""
        bare, notes = unwrapped(kind)
        notes = handed_down | notes
        if "painted" in notes:
            return self._map(notes["painted"], rows=not isinstance(bare, inspect.StrType))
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
                keys = self._node(bare.key_type, {}).get("options", [])
                return {"type": "dict", "options": keys, "item": self._node(bare.value_type, {})}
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
        defines = next((each for each in self._kinds if each.holds is kind.cls), None)
        return node | ({"defines": defines.path, "body": defines.body} if defines else {})

    def _field(self, owner: type[Any], field: inspect.Field) -> Data:
        # A game's own `text` or `who` means something else than the story's.
        name = field.name
        of_story = issubclass(owner, Handout | Scene) and self._first(f"engine.story.field.{name}")
        of_stage = issubclass(owner, Part) or name in ("stage", "picture", "secret_pictures")
        return {
            "key": field.encode_name,
            "label": Msg(f"engine.scenery.{name}") if of_stage else of_story or self.label(name),
            "required": field.required,
            "default": None if field.required else sparse(default_of(field)),
            "node": self._node(field.type, {}),
            "follows": unwrapped(field.type)[1].get("follows"),
        }

    def _tagged(self, kinds: list[Any]) -> Data:
        """Describe tagged structs as one, whose tag decides which of its fields are offered."""
        by, options = kinds[0].tag_field, [_option(kind.tag, kind.tag) for kind in kinds]
        tag = {"key": by, "label": self.label(by), "required": True, "default": None}
        fields = {f.encode_name: self._field(object, f) for kind in kinds for f in kind.fields}
        own = [[f.encode_name for f in kind.fields] for kind in kinds]
        common = set(own[0]).intersection(*own)
        cases = [
            [kind.tag, [name for name in names if name not in common]]
            for kind, names in zip(kinds, own, strict=True)
        ]
        return {
            "type": "struct",
            "fields": [
                tag | {"node": {"type": "choice", "options": options}},
                *(field | {"required": False} for field in fields.values()),
            ],
            "upfront": [by],
            "by": by,
            "cases": cases,
            "exclusive": True,
        }

    def _union(self, kind: inspect.UnionType, notes: Data) -> Data:
        if all(getattr(one, "tag", None) for one in kind.types):
            return self._tagged(list(kind.types))
        nodes = [self._node(k, notes) for k in kind.types if not isinstance(k, inspect.NoneType)]
        structs = [node for node in nodes if node["type"] == "struct"]
        if structs and (names := [node for node in nodes if node["type"] in ("choice", "text")]):
            item = _narrowed(structs[0], names[0].get("where"))
            return {"type": "either", "name": names[0], "item": item}
        return nodes[0] | {"optional": kind.includes_none}

    def _terms(self, members: Iterable[Enum]) -> list[Data]:
        def hint(member: Enum) -> Text:
            return self._first(f"about.{term(member).key}", f"help.{member.name.lower()}")

        return [_option(member.value, term(member), hint(member)) for member in members]

    def _named(self, note: Named) -> Data:
        known = self._definitions.by_path.get(note.own.removesuffix(".name"), {})
        everything = [*note.shipped(), *known.values()]
        key, fitting = note.where or ("", ())
        by_name = {e.name: e for e in everything if not key or getattr(e, key) in fitting}
        options = [
            _option(name, each.label() if hasattr(each, "label") else name)
            for name, each in by_name.items()
        ]
        return {"type": "choice", "options": options, "own": note.own, "where": note.where}

    def _map(self, note: Painted, *, rows: bool) -> Data:
        told = {"shape": note.shape, "places": note.places, "own": note.own, "alone": note.alone}
        return {"type": "map", "rows": rows, "legend": list(note.legend().items())} | told


def _narrowed(struct: Data, where: Where | None) -> Data:
    """Offer in a definition that is written in place only the kinds that belong there."""
    key, fitting = where or ("", ())
    for field in struct["fields"]:
        if field["key"] == key and (options := field["node"].get("options")):
            field["node"]["options"] = [each for each in options if each["value"] in fitting]
    return struct


def _option(value: object, label: Text, hint: Text = "") -> Data:
    return {"value": value, "label": label} | ({"hint": hint} if hint else {})
