"""The formulas that a table can replace, and how one is worked out."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta, Struct

from gyoji.engine.abilities.checking import check_expressions
from gyoji.engine.abilities.expressions import compiled
from gyoji.engine.abilities.fields import expression_fields
from gyoji.engine.abilities.scope import Scope, fixed_value
from gyoji.engine.abilities.verbs import expression
from gyoji.engine.reading import Misfit
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.effects import WORDS
from gyoji.text.message import Msg

DERIVED = {"max_life": (1, 999), "max_mind": (1, 999), "action_value": (0, 30)}  # with their bounds


def _of(*numbers: str) -> Meta:
    """Note a formula of these numbers, each named in Japanese and then in English."""
    return expression(int, **{name: int for pair in numbers for name in pair.split()})


type _OfRating = Annotated[str, _of("判定値 value", "レベル level")]
type _OfStats = Annotated[
    str, _of("体格 physique", "反応 reflex", "知性 intellect", "意志 will", "社会 society")
]


class Formulas(Struct, frozen=True, kw_only=True, cache_hash=True):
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
            if getattr(self, name) and callable(self.given(name, (0,) * 5)):
                raise Misfit(name, Msg("refused.derived"))

    @lru_cache(maxsize=4096)  # noqa: B019
    def given(
        self, name: str, numbers: tuple[int, ...]
    ) -> int | Callable[[Any, Any, Referee | None], int]:
        """Put a formula's numbers into it.

        One that rolls or reads the match is left as a function of the state, who and the referee.
        """
        text = getattr(self, name) or getattr(Formulas(), name) or self.check_bonus or "判定値"
        variables = next(e.variables for e in expression_fields(Formulas) if e.name == name)
        bound = {each: numbers[n // 2] for n, (each, _) in enumerate(variables)}  # two names each
        if (fixed := fixed_value(WORDS, text, *bound.items())) is not None:
            return fixed
        read = compiled(WORDS, text, int, variables).read
        return lambda state, who, ref: read(Scope(WORDS, state, who, referee=ref, bound=bound)) or 0
