"""Checks an expression against a game's words, and makes the function that reads it."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import lru_cache
from operator import attrgetter
from typing import Any

from gyoji.engine.abilities import operations
from gyoji.engine.abilities.kinds import (
    Kind,
    Variables,
    is_list,
    is_term,
    item_of,
    list_of,
    name_of,
)
from gyoji.engine.abilities.operations import (
    IF,
    RANDOM,
    SUMMARIES,
    Expression,
    as_list,
    constant,
    joined,
)
from gyoji.engine.abilities.syntax import COMPARISONS, DEEPEST, Node, parse
from gyoji.engine.abilities.values import COMMON
from gyoji.engine.abilities.vocabulary import Vocabulary, Word
from gyoji.engine.state import Fighter
from gyoji.errors import BadInput
from gyoji.text.message import Msg, term
from gyoji.text.typed import fold, nearest

MOST_FILTERS = 2  # one inside another; each multiplies the work by the number of fighters
_MOST_CHECKED = 2000
_ME = Node("name", "自分")
_IT = Node("name", "それ")


@lru_cache(maxsize=20_000)
def compiled(words: Vocabulary, text: str, kind: Kind, variables: Variables = ()) -> Expression:
    """Check an expression of a kind, or of any if that is None. Raises `BadInput` if wrong."""
    return _Checker(words, dict(variables)).of(parse(text), kind)


def _fits(kind: Kind, wanted: Kind) -> bool:
    """Any fighter fits a game's own class of fighter, since a match has only that one."""
    if issubclass(kind, Fighter):
        return issubclass(wanted, Fighter)
    return issubclass(kind, wanted) and is_term(kind) == is_term(wanted)


class _Checker:
    def __init__(self, words: Vocabulary, variables: dict[str, Kind]) -> None:
        self._words, self._variables = words, variables
        self._items: list[Kind] = []  # of the filters that are open
        self._checked = 0

    def of(self, node: Node, wanted: Kind = None) -> Expression:
        """Check a node. Anything is a condition, and one value is a list of one."""
        found = self._node(node, None if wanted is bool else item_of(wanted))
        if wanted in (None, bool):
            return found
        if found.kind == list[object]:  # an empty list, which is also how a missing value is spelt
            return found._replace(kind=wanted, read=lambda at: () if is_list(wanted) else None)
        if is_list(wanted) and _fits(item_of(found.kind), item_of(wanted)):
            return found._replace(kind=list_of(found.kind), read=as_list(found))
        if is_list(found.kind) or not _fits(found.kind, item_of(wanted)):
            values = {"found": name_of(found.kind), "wanted": name_of(wanted)}
            raise BadInput("engine.expression.kind", what=found.text, **values)
        return found

    def _node(self, node: Node, hint: Kind) -> Expression:
        form, word, parts = node
        self._checked += 1
        if self._checked > _MOST_CHECKED:  # a call is checked once for each way to read it
            raise BadInput("engine.expression.deep", most=DEEPEST)
        if form in ("+", "-", "*", "/"):
            return operations.arithmetic(form, word, *(self.of(part, int) for part in parts))
        if form in COMPARISONS:
            return self._comparison(form, *parts)
        if form in ("and", "or", "not"):
            return self._logic(form, *map(self.of, parts))
        check: Callable[[Node, Kind], Expression] = getattr(self, f"_{form}")
        return check(node, hint)

    def _number(self, node: Node, hint: Kind) -> Expression:
        number = min(operations.LARGEST, int(node.word))
        return constant(int, number, str(number))

    def _text(self, node: Node, hint: Kind) -> Expression:
        return constant(str, node.word, Msg("engine.say.text", a=node.word))

    def _fighter(self, node: Node, hint: Kind) -> Expression:
        def read(at: Any) -> Any:
            return next((each for each in at.state.fighters if each.id == node.word), None)

        return Expression(Fighter, read, Msg("engine.say.chosen"))

    def _group(self, node: Node, hint: Kind) -> Expression:
        body = self._node(node.parts[0], hint)
        return joined(body.kind, body.read, "group", a=body) if node.parts[0].parts else body

    def _minus(self, node: Node, hint: Kind) -> Expression:
        body = self.of(node.parts[0], int)
        return joined(int, lambda at: -(body.read(at) or 0), "minus", a=body)

    def _dice(self, node: Node, hint: Kind) -> Expression:
        return operations.dice(self.of(node.parts[0], int), self.of(node.parts[1], int), node.word)

    def _logic(self, form: str, a: Expression, b: Expression | None = None) -> Expression:
        left, right = a.read, (b or a).read
        if b is None:
            return joined(bool, lambda at: not left(at), "not", a=a)
        if form == "and":
            return joined(bool, lambda at: bool(left(at) and right(at)), "and", a=a, b=b)
        return joined(bool, lambda at: bool(left(at) or right(at)), "or", a=a, b=b)

    def _comparison(self, sign: str, left: Node, right: Node) -> Expression:
        a = self.of(left)
        if sign in ("=", "!="):
            b = self.of(right, None if item_of(a.kind) is object else list_of(a.kind))
            return operations.equality(a, b, wanted=sign == "=")
        kind = a.kind if is_term(a.kind) else int
        return operations.order(
            sign, a if a.kind is kind else self.of(left, int), self.of(right, kind)
        )

    def _list(self, node: Node, hint: Kind) -> Expression:
        if not node.parts:
            return constant(list[object], (), Msg("engine.say.nothing"))
        first = self._node(node.parts[0], hint)
        kind = list_of(int if first.kind is bool else first.kind)
        items = [first, *(self.of(part, kind) for part in node.parts[1:])]
        reads = list(map(as_list, items))
        text = Msg("engine.say.list", a=[item.text for item in items])
        rolls = any(item.rolls for item in items)
        fixed = all(item.fixed for item in items)
        return Expression(
            kind, lambda at: [v for read in reads for v in read(at)], text, rolls, fixed
        )

    def _filter(self, node: Node, hint: Kind) -> Expression:
        among = self._node(node.parts[0], hint)
        if len(self._items) == MOST_FILTERS:
            raise BadInput("engine.expression.deep", most=MOST_FILTERS)
        self._items.append(item_of(among.kind))
        test, items = self.of(node.parts[1]), as_list(among)
        passes = test.read
        self._items.pop()

        def read(at: Any) -> list[Any]:
            outer, kept = at.item, []
            for item in items(at):
                at.item = item
                if passes(at):
                    kept.append(item)
            at.item = outer
            return kept

        return joined(list_of(among.kind), read, "filter", a=among, test=test)

    def _name(self, node: Node, hint: Kind) -> Expression:
        """Look a name up: a choice, a term of the kind wanted, a value, any term, or `AのB`."""
        name = fold(node.word)
        if name in self._variables:
            return Expression(self._variables[name], lambda at: at.bound[name], node.word)
        if name in ("それ", "it") and self._items:
            return Expression(self._items[-1], attrgetter("item"), Msg("engine.say.it"))
        found = self._term(name, [hint] if is_term(hint) else [])
        if not (found or node.word.startswith("《")):
            found = self._applied(name, ())
        if found := found or self._term(name, self._words.terms):
            return found
        owner, _, member = node.word.rpartition("の")
        if owner and fold(member) in (*self._words.values, *COMMON, *SUMMARIES):
            return self._call(Node("call", member, (Node("name", owner),)), hint)
        raise self._unknown(node.word, hint)

    def _term(self, name: str, families: Sequence[type[Enum]]) -> Expression | None:
        members = (member for family in families for member in family)
        found = next((m for m in members if name in (fold(str(m.value)), m.name.lower())), None)
        return None if found is None else constant(type(found), found, term(found))

    def _call(self, node: Node, hint: Kind) -> Expression:
        name, parts = fold(node.word), node.parts
        if name in IF and len(parts) == 3:
            a = self._node(parts[1], hint)
            return operations.choice(self.of(parts[0]), a, self.of(parts[2], a.kind))
        if name in RANDOM:
            return operations.at_random(self._list(Node("list", "", parts), hint))
        if summary := SUMMARIES.get(name):
            among = self.of(Node("list", "", parts), summary.takes and list_of(summary.takes))
            kind, read = summary.gives or item_of(among.kind), among.read
            return joined(kind, lambda at: summary.apply(read(at)), summary.key, a=among)
        if found := self._applied(name, parts):
            return found
        raise self._unknown(node.word, None)

    def _applied(self, name: str, given: tuple[Node, ...]) -> Expression | None:
        """Find the value of a name that fits. One left out is the filter's item, or oneself."""
        words = [*self._words.values.get(name, ()), *COMMON.get(name, ())]
        slip = None
        for parts in [*([(_IT, *given)] if self._items else []), given, (_ME, *given)]:
            for word in (word for word in words if len(word.takes) == len(parts)):
                try:
                    return self._word(word, parts)
                except BadInput as error:
                    slip = error if parts is given or slip is None else slip
        if words and given:
            raise slip or BadInput("engine.expression.takes", name=words[0])
        return None

    def _word(self, word: Word, parts: tuple[Node, ...]) -> Expression:
        """Apply a value to its arguments. Of a list, it gives the list of each one's."""
        read = word.read
        if not parts:
            return Expression(word.gives, read, word.label())
        owner = self._node(parts[0], item_of(word.takes[0]))
        if not _fits(item_of(owner.kind), item_of(word.takes[0])):
            raise BadInput("engine.expression.takes", name=word.label())
        rest = [self.of(part, kind) for part, kind in zip(parts[1:], word.takes[1:], strict=True)]
        whole = as_list(owner) if is_list(word.takes[0]) else owner.read

        def of(at: Any, value: Any) -> Any:
            if not rest:
                return None if value is None else read(at, value)
            values = [each.read(at) for each in rest]
            return None if value is None or None in values else read(at, value, *values)

        def of_each(at: Any) -> list[Any]:
            found = [value for each in whole(at) or () if (value := of(at, each)) is not None]
            return [item for items in found for item in items] if is_list(word.gives) else found

        key = "engine.say.with" if rest else "engine.say.of"
        said = Msg(key, a=owner.text, word=word, rest=[each.text for each in rest])
        text = word.label() if parts[0] is _IT and not rest else said
        rolls = any(each.rolls for each in (owner, *rest))
        if is_list(owner.kind) and not is_list(word.takes[0]):
            return Expression(list_of(word.gives), of_each, text, rolls)
        return Expression(word.gives, lambda at: of(at, whole(at)), text, rolls)

    def _unknown(self, name: str, hint: Kind) -> BadInput:
        families = [hint] if is_term(hint) else self._words.terms
        values = (word for words in (self._words.values, COMMON) for word in words.values())
        names = [*self._variables, *SUMMARIES, *(n for words in values for n in words[0].names)]
        names += [str(member.value) for family in families for member in family]
        return BadInput("engine.expression.name", name=name, nearest=nearest(name, names))
