"""The stand-in procedures, as expressions that a scenario can replace."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Struct

from gyoji.engine.abilities.checking import check_expressions
from gyoji.engine.abilities.scope import Scope, fixed_value
from gyoji.engine.abilities.verbs import expression
from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.bounds import REMEMBERED
from gyoji.games.taiga.model.verbs import WORDS

type _Number = Annotated[str, expression(int)]
type _Total = Annotated[str, expression(int, 出目=int, 修正値=int)]
type _Grade = Annotated[
    str, expression(int, 出目=int, ダイス数=int)
]  # a condition, which counts as 1


class Formulas(Struct, frozen=True, kw_only=True):
    """Each is read from the side of the warrior concerned. `出目` is the sum of the dice."""

    hp: _Number = "基本HP + 基本値(武勇)"
    initiative: Annotated[str, expression(int, 出目=int, 機敏=int)] = "出目 + 機敏"
    # 万全 is 0 with no weapon or armour (HR-19), or when surprised (HR-36).
    dice: Annotated[str, expression(int, 万全=int)] = "1 + 万全"
    critical: _Grade = "ダイス数 = 2 かつ 出目 = 12"
    fumble: _Grade = "出目 = ダイス数"
    check_total: _Total = "出目 + 修正値"
    attack_total: _Total = "出目 + 修正値"
    defence_total: _Total = "出目 + 修正値"
    fumbled_defence: Annotated[str, expression(int, 修正値=int)] = "修正値 / 2"
    base_damage: Annotated[str, expression(int, 攻撃=int, 防御=int)] = "攻撃 - 防御"
    halved_damage: Annotated[str, expression(int, 元の値=int)] = "元の値 / 2"
    rest: _Number = "6"

    def validate(self) -> None:
        check_expressions(WORDS, self)


def _worked_out(key: str, *names: str) -> Callable[..., int]:
    """Make a formula's function of the state, the warrior, the referee and the numbers named.

    With no referee, its dice give their mean.
    """

    @lru_cache(maxsize=REMEMBERED)
    def fixed(formula: str, numbers: tuple[int, ...]) -> int | None:
        return fixed_value(WORDS, formula or "0", *zip(names, numbers, strict=True))

    def work_out(state: Any, who: Any, ref: Referee | None, *numbers: int) -> int:
        formula = getattr(state.formulas, key)
        if (value := fixed(formula, numbers)) is not None:
            return value
        named = dict(zip(names, numbers, strict=True))
        return Scope(WORDS, state, who, referee=ref).formula(formula, **named)

    return work_out


hp, rest = _worked_out("hp"), _worked_out("rest")
initiative = _worked_out("initiative", "出目", "機敏")
dice = _worked_out("dice", "万全")
critical = _worked_out("critical", "出目", "ダイス数")
fumble = _worked_out("fumble", "出目", "ダイス数")
check_total = _worked_out("check_total", "出目", "修正値")
attack_total = _worked_out("attack_total", "出目", "修正値")
defence_total = _worked_out("defence_total", "出目", "修正値")
fumbled_defence = _worked_out("fumbled_defence", "修正値")
base_damage = _worked_out("base_damage", "攻撃", "防御")
halved_damage = _worked_out("halved_damage", "元の値")
