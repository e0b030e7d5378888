"""Parses an expression: a dice formula, grown by names, comparisons, and/or/not and lists.

相手.生命力 <= 2 かつ 戦場 = 水中        (自分.プロット + 1)D6 / 2U        敵[逆凪]

A comparison can also be written as the forms read it back: 相手の生命力が2以下、かつ戦場が水中
"""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from gyoji.errors import BadInput
from gyoji.text.typed import fold, narrow

LONGEST = 1000
MOST_TOKENS = 150
DEEPEST = 16

# What can end `AがB`, which by itself is A = B.
_ENDINGS = {"以外": "!=", "以上": ">=", "以下": "<=", "未満": "<"}
_ENDINGS |= {"より下": "<", "より小さい": "<", "より上": ">", "より大きい": ">"}
# The words that need no space around them. かがり火 and 自分以外 are still one name each.
_JOINERS = f"、?かつ|、?または|でない|が(?![ぁ-ん])|(?<!自分)(?:{'|'.join(_ENDINGS)})"
_TOKEN = re.compile(
    rf"""\s*(?:
    (?P<dice>\d*[dD](?:\d+(?:[kKdD][hHlL]\d+)?(?![A-Za-z])|(?=\()))
    | (?P<number>\d+)
    | (?P<text>「[^「」]*」|"[^"]*")
    | (?P<fighter>@\w+)
    | (?P<sign>{_JOINERS}|<=|>=|!=|<>|==|[-+*/×÷=<>≠≦≧≤≥().,、\[\]])
    | (?P<name>(?:(?!{_JOINERS})[\w・])+|《[^《》]+》|【[^【】]+】)
    )""",
    re.VERBOSE,
)
_SPELLINGS = {"かつ": "and", "または": "or", "×": "*", "÷": "/", "、": ",", "==": "=", "<>": "!="}
_SPELLINGS |= {
    "≠": "!=",
    "≦": "<=",
    "≤": "<=",
    "≧": ">=",
    "≥": ">=",
    "、かつ": "and",
    "、または": "or",
}
COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")


class Node(NamedTuple):
    """`form` is number, text, fighter, name, call, group, list, filter, dice, not, minus or a sign.

    `a.f(b)` is the call `f(a, b)`. The `word` of dice is what they keep, and of a division how it
    rounds.
    """

    form: str
    word: str = ""
    parts: tuple[Node, ...] = ()


class _Token(NamedTuple):
    kind: str
    text: str


def _tokens(text: str) -> list[_Token]:
    if len(text) > LONGEST:
        raise BadInput("engine.expression.long", most=LONGEST, words=MOST_TOKENS)
    rest, found, at = narrow(text).strip(), [], 0
    while at < len(rest):
        if not (match := _TOKEN.match(rest, at)):
            raise BadInput("engine.expression.syntax", at=rest[at:].strip()[:20])
        kind, word, at = str(match.lastgroup), match[0].strip(), match.end()
        if kind == "name" and word.lower() in ("and", "or", "not"):
            kind, word = "sign", word.lower()
        found.append(_Token(kind, word))
    if len(found) > MOST_TOKENS:
        raise BadInput("engine.expression.long", most=LONGEST, words=MOST_TOKENS)
    return found


@lru_cache(maxsize=4096)
def parse(text: str) -> Node:
    """Parse an expression, or raise `BadInput` that says where it goes wrong."""
    parser = _Parser(_tokens(text))
    tree = parser.either()
    parser.expect("")
    return tree


def names_in(text: str) -> set[str]:
    """List the folded names that an expression uses by themselves."""

    def within(node: Node) -> set[str]:
        own = (
            {fold(node.word), fold(node.word).partition("の")[0]} if node.form == "name" else set()
        )
        return own.union(*map(within, node.parts))

    return within(parse(text))


def substitute(text: str, literals: Mapping[str, str]) -> str:
    """Write values in place of their folded names, so that the expression stands by itself."""
    written: list[str] = []
    for kind, word in _tokens(text):
        if kind == "name" and written[-1:] != ["."]:
            owner, _, member = word.partition("の")
            if fold(word) in literals:
                word = literals[fold(word)]
            elif fold(owner) in literals:
                word = f"{literals[fold(owner)]}.{member}"
        written.append(word)
    return " ".join(written)


class _Parser:
    def __init__(self, tokens: list[_Token]) -> None:
        self._tokens = [_Token("sign", ""), *reversed(tokens)]
        self._depth = 0

    def _take(self, *signs: str) -> str | None:
        kind, word = self._tokens[-1]
        sign = _SPELLINGS.get(word, word)
        if kind != "sign" or sign not in signs:
            return None
        self._tokens.pop()
        return sign

    def expect(self, sign: str) -> None:
        if self._take(sign) is None:
            raise self._slip()

    def _slip(self) -> BadInput:
        word = self._tokens[-1].text
        return BadInput("engine.expression.syntax" if word else "engine.expression.cut", at=word)

    def _chain(self, operand: Callable[[], Node], *signs: str) -> Node:
        left = operand()
        while sign := self._take(*signs):
            right = operand()
            rounds = sign == "/" and self._tokens[-1].text.upper() in ("U", "C", "R", "F")
            left = Node(sign, self._tokens.pop().text.upper() if rounds else "", (left, right))
        return left

    def _nested(self, inner: Callable[[], Node]) -> Node:
        self._depth += 1
        if self._depth > DEEPEST:
            raise BadInput("engine.expression.deep", most=DEEPEST)
        node = inner()
        self._depth -= 1
        return node

    def either(self) -> Node:
        return self._nested(lambda: self._chain(lambda: self._chain(self._denial, "and"), "or"))

    def _denial(self) -> Node:
        if self._take("not"):
            return Node("not", "", (self._nested(self._denial),))
        node = self._sum()
        if sign := self._take(*COMPARISONS):
            node = Node(sign, "", (node, self._sum()))
        elif self._take("が"):
            other, ending = self._sum(), self._take(*_ENDINGS)
            node = Node(_ENDINGS[ending] if ending else "=", "", (node, other))
        return Node("not", "", (node,)) if self._take("でない") else node

    def _sum(self) -> Node:
        return self._chain(lambda: self._chain(self._signed, "*", "/"), "+", "-")

    def _signed(self) -> Node:
        if sign := self._take("-", "+"):
            body = self._nested(self._signed)
            return Node("minus", "", (body,)) if sign == "-" else body
        node = self._atom()
        while True:
            kind, word = self._tokens[-1]
            if kind == "dice" and not word[0].isdigit():
                node = self._dice(node, self._tokens.pop().text)
            elif self._take("["):
                node = Node("filter", "", (node, self.either()))
                self.expect("]")
            elif self._take("."):
                if self._tokens[-1].kind != "name":
                    raise self._slip()
                name = self._tokens.pop().text
                node = Node("call", name, (node, *(self._items(")") if self._take("(") else ())))
            else:
                return node

    def _atom(self) -> Node:
        if self._take("("):
            node = self.either()
            self.expect(")")
            return Node("group", "", (node,))
        if self._take("["):
            return Node("list", "", self._items("]"))
        if self._tokens[-1].kind == "sign":
            raise self._slip()
        kind, word = self._tokens.pop()
        if kind == "dice":
            return self._dice(Node("number", word.upper().partition("D")[0] or "1"), word)
        if kind == "name" and self._take("("):
            return Node("call", word, self._items(")"))
        return Node(kind, word[1:-1] if kind == "text" else word.removeprefix("@"))

    def _dice(self, count: Node, word: str) -> Node:
        rest = word.upper().partition("D")[2]
        keep = rest.lstrip("0123456789")
        sides = rest.removesuffix(keep)
        return Node("dice", keep, (count, Node("number", sides) if sides else self._atom()))

    def _items(self, closing: str) -> tuple[Node, ...]:
        items: list[Node] = []
        while self._take(closing) is None:
            if items:
                self.expect(",")
            items.append(self.either())
        return tuple(items)
