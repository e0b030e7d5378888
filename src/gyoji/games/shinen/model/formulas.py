"""The formulas that a table can replace, and how one is worked out."""

from functools import cache, lru_cache
from typing import Annotated, Any

from msgspec import Meta, Struct

from gyoji.engine.abilities.checking import check_expressions
from gyoji.engine.abilities.fields import expression_fields
from gyoji.engine.abilities.kinds import Variables
from gyoji.engine.abilities.operations import IF, SUMMARIES
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.syntax import Node, parse
from gyoji.engine.abilities.verbs import expression
from gyoji.engine.reading import Misfit
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.effects import WORDS
from gyoji.text.message import Msg
from gyoji.text.typed import fold

DERIVED = {"max_life": (1, 999), "max_mind": (1, 999), "action_value": (0, 30)}  # with their bounds


def _of(*numbers: str) -> Meta:
    """Note a formula of these numbers, each named in Japanese and then in English."""
    return expression(int, **{name: int for pair in numbers for name in pair.split()})


type _OfRating = Annotated[str, _of("判定値 value", "レベル level")]
type _OfStats = Annotated[
    str, _of("体格 physique", "反応 reflex", "知性 intellect", "意志 will", "社会 society")
]


class Formulas(Struct, frozen=True, kw_only=True):
    """Each can name its own numbers and, but for the derived values, whatever an effect can."""

    max_life: _OfStats = ""  # blank: as on the sheet
    max_mind: _OfStats = ""
    action_value: _OfStats = ""
    initiative: Annotated[str, _of("行動値 action_value")] = "行動値"
    dice: _OfRating = "2D6"
    check_bonus: _OfRating = "判定値"
    attack_bonus: _OfRating = ""  # blank: as for any check
    defence_bonus: _OfRating = ""
    most_cards: _OfRating = "最大(1, レベル)"
    # Blank: a D10 for each point, less the absorption or the ward.
    life_damage: Annotated[str, _of("効果値 effect", "吸収値 absorption", "貫通 pierces")] = ""
    mind_damage: Annotated[str, _of("効果値 effect")] = "効果値 * 2"
    backlash_damage: Annotated[str, _of("反動 backlash", "防護 ward")] = ""
    short_backlash: Annotated[str, _of("ターン数 rounds", "反動 backlash")] = "ターン数 * 反動"

    def validate(self) -> None:
        check_expressions(WORDS, self)
        for name in DERIVED:
            if (text := getattr(self, name)) and not _is_arithmetic(parse(text), _names(name)):
                raise Misfit(name, Msg("refused.derived"))

    def work_out(
        self, name: str, numbers: tuple[int, ...], state: Any, who: Any, ref: Referee | None = None
    ) -> int:
        """Work a formula out for someone. With no `ref`, its dice give their mean."""
        text = getattr(self, name) or getattr(_USUAL, name)
        if (known := _by_arithmetic(name, text, numbers)) is not None:
            return known
        return _read(Scope(WORDS, state, who, referee=ref), name, text, numbers)


_USUAL = Formulas()


@cache
def _variables(formula: str) -> Variables:
    return next(each.variables for each in expression_fields(Formulas) if each.name == formula)


@cache
def _names(formula: str) -> list[str]:
    return [name for name, _ in _variables(formula)]


def _read(at: Scope, name: str, text: str, numbers: tuple[int, ...]) -> int:
    at.variables = _variables(name)
    at.bound = {each: numbers[n // 2] for n, each in enumerate(_names(name))}  # two names each
    return at.number(text)


@lru_cache(maxsize=4096)
def _by_arithmetic(name: str, text: str, numbers: tuple[int, ...]) -> int | None:
    """Remember the result of a formula that depends on its own numbers alone."""
    is_fixed = _is_arithmetic(parse(text), _names(name))
    return _read(Scope(WORDS, None, None), name, text, numbers) if is_fixed else None


def _is_arithmetic(node: Node, names: list[str]) -> bool:
    if node.form == "name":
        return fold(node.word) in names
    if node.form == "call" and fold(node.word) not in (*SUMMARIES, *IF):
        return False
    parts = (_is_arithmetic(part, names) for part in node.parts)
    return node.form not in ("dice", "fighter") and all(parts)
