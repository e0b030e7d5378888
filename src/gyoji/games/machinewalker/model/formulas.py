"""The stand-in procedures, each an expression that a scenario can replace.

A formula names only the numbers that it is given, and rolls no dice, so its results are remembered.
"""

import re
from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from gyoji.dice.formula import DiceFormula, read_formula
from gyoji.engine.abilities.checking import check_expressions
from gyoji.engine.abilities.fields import expression_fields, expressions_of
from gyoji.engine.abilities.operations import IF, SUMMARIES
from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.syntax import Node, parse
from gyoji.engine.abilities.verbs import expression
from gyoji.engine.reading import Misfit
from gyoji.errors import BadInput
from gyoji.games.machinewalker.model.language import WORDS
from gyoji.text.message import Msg
from gyoji.text.typed import fold


def _of(numbers: str) -> Meta:
    """Note the numbers that a formula can name, in the order in which `work_out` takes them."""
    return expression(int, **dict.fromkeys(numbers.split(), int))


def _read_check_dice(text: str) -> str:
    if not re.fullmatch(r"[1-9]D([1-9][0-9]?|100)", dice := read_formula(text)):
        raise BadInput("bad.check_dice", text=text)
    return dice


_OF_A_ROLL = _of("出目 目標値 クリティカル値 ファンブル値")


class Formulas(Struct, frozen=True, cache_hash=True, dict=True):
    check_dice: Annotated[str, Meta(extra={"read": _read_check_dice})] = "1D100"
    skill_value: Annotated[str, _of("能力値 レベル 倍率")] = "能力値 + レベル * 倍率"
    critical: Annotated[str, _OF_A_ROLL] = "出目 <= クリティカル値"
    fumble: Annotated[str, _OF_A_ROLL] = "出目 >= ファンブル値"
    success: Annotated[str, _OF_A_ROLL] = "出目 <= 目標値"
    margin: Annotated[str, _of("出目 目標値")] = "目標値 - 出目"
    initiative_dice: DiceFormula = "1D100"
    initiative: Annotated[str, _of("指揮 倍率 運動性")] = "指揮 * 倍率"
    actions: Annotated[str, _of("基本 回避 必要レベル 追加 運動性")] = (
        "基本 + もし(回避 >= 必要レベル, 1, 0) + 追加"
    )
    hit_total: Annotated[str, _of("技能値 武器 機体 修正 距離")] = "技能値 + 武器 + 機体 + 修正"
    defence_total: Annotated[str, _of("技能値 機体 修正")] = "技能値 + 機体 + 修正"
    levels_dealt: Annotated[str, _of("ダメージ 装甲値")] = "ダメージ / 装甲値"
    wound_penalty: Annotated[str, _of("レベル 重傷 致命傷")] = (
        "もし(レベル >= 5, 致命傷, もし(レベル >= 3, 重傷, 0))"
    )

    @cached_property
    def dice_of_a_check(self) -> tuple[int, int]:
        count, _, sides = self.check_dice.partition("D")
        return int(count), int(sides)

    def validate(self) -> None:
        check_expressions(WORDS, self)
        for field, text in expressions_of(self):
            names = [name for name, _ in field.variables]
            if not reads_only(parse(text), names):
                raise Misfit(field.name, Msg("bad.formula", names=names))
        for field in expression_fields(Formulas):
            if not getattr(self, field.name):
                raise Misfit(field.name, Msg("engine.expression.cut"))

    @lru_cache(maxsize=1 << 15)  # noqa: B019 (a table's formulas are few, and shared by rooms)
    def work_out(self, name: str, *numbers: int) -> int:
        (field,) = (field for field in expression_fields(Formulas) if field.name == name)
        given = {variable: n for (variable, _), n in zip(field.variables, numbers, strict=True)}
        return int(Scope(WORDS, None, None).formula(getattr(self, name), **given))


def reads_only(node: Node, names: Collection[str]) -> bool:
    """Say whether an expression reads nothing but these folded names, and rolls no dice."""
    allowed = {"name": names, "call": (*SUMMARIES, *IF), "dice": (), "fighter": ()}.get(node.form)
    if allowed is not None and fold(node.word) not in allowed:
        return False
    return all(reads_only(part, names) for part in node.parts)
