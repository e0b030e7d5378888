"""A condition written as a table, `when = { plot = "高い" }`, turned into its expression."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct

from gyoji.engine.abilities.kinds import literal
from gyoji.engine.reading import conform_to, type_of
from gyoji.engine.state import OptionalName
from gyoji.games.shinobigami.model.terms import Battlefield, DamageKind, InfoKind, Purpose
from gyoji.text.typed import fold

Points = Annotated[int, Meta(ge=0, le=20)]
type Data = dict[str, Any]


class Whose(StrEnum):
    MINE = "自分"
    OPPONENT = "相手"  # whoever acts against the holder
    ALLY = "味方"
    ENEMY = "敵"
    OTHERS = "自分以外"
    ANYONE = "誰でも"

    @property
    def selector(self) -> str:
        return "自分を狙う者" if self is Whose.OPPONENT else self.value


class Comparison(StrEnum):
    HIGHER = "高い"
    EQUAL = "同じ"
    LOWER = "低い"


class Leaning(StrEnum):
    PLUS = "プラス"
    MINUS = "マイナス"
    EITHER = "どちらでも"


_SIGNS = {Comparison.HIGHER: ">", Comparison.EQUAL: "=", Comparison.LOWER: "<"}


class When(Struct, frozen=True, kw_only=True):
    """Conditions, all of which must hold. Each is read from the holder's side."""

    whose: Whose | None = None
    checks: tuple[Purpose, ...] = ()
    succeeded: bool | None = None
    damage: DamageKind | None = None
    battlefield: Battlefield | None = None
    plot: Comparison | None = None
    life_at_most: Points | None = None
    life_at_least: Points | None = None
    feeling: Leaning | None = None
    knows: InfoKind | None = None
    tag: OptionalName = ""
    ask: Annotated[str, Meta(max_length=200)] = ""

    def clauses(self, other: str) -> list[str]:
        return [*self._of_the_moment(), *self._of_the_parties(other)]

    def _of_the_moment(self) -> Iterator[str]:
        if self.checks:
            yield f"判定 = [{', '.join(dict.fromkeys(self.checks))}]"
        if self.succeeded is not None:
            yield "判定成功" if self.succeeded else "判定失敗"
        if self.damage:
            yield f"ダメージの種類 = {self.damage}"
        if self.battlefield:
            yield f"戦場 = {self.battlefield}"

    def _of_the_parties(self, other: str) -> Iterator[str]:
        if self.plot:
            yield f"プロット {_SIGNS[self.plot]} {other}.プロット"
        if self.life_at_most is not None:
            yield f"生命力 <= {self.life_at_most}"
        if self.life_at_least is not None:
            yield f"生命力 >= {self.life_at_least}"
        if self.feeling:
            either = self.feeling is Leaning.EITHER
            yield f"感情({other})" if either else f"感情({other}).符号 = {self.feeling}"
        if self.knows:
            yield f"情報({other}) = {self.knows}"
        if self.tag:
            yield f"[忍法のタグ, {other}.タグ] = {literal(self.tag)}"
        if self.ask:
            yield f"確認({literal(self.ask)})"


def spelt_out(ninpo: Data) -> Data:
    """Turn each table of conditions in a definition into `when` and `whose`."""
    keys = {fold(key): key for key in ninpo}
    ninpo = _without_table(ninpo, "相手", "")
    if isinstance(effects := ninpo.get(keys.get("effects", "")), list | tuple):
        # With `targets`, an effect's conditions are about each of them, whoever else is involved.
        aimed = bool(ninpo.get(keys.get("targets", "")))
        ninpo[keys["effects"]] = [
            effect_spelt_out(effect, aimed, f"effects[{at}].")
            if isinstance(effect, dict)
            else effect
            for at, effect in enumerate(effects, 1)
        ]
    return ninpo


def effect_spelt_out(effect: Data, aimed: bool = False, place: str = "") -> Data:
    effect = {key: value for key, value in effect.items() if value is not None}
    now = (
        aimed and not effect.get("lasts") and fold(str(effect.get("on"))) not in ("常時", "always")
    )
    return _without_table(effect, "目標" if now else "相手", place)


def _without_table(data: Data, other: str, place: str) -> Data:
    data = dict(data)
    key = next((key for key in data if fold(key) == "when"), "")
    if isinstance(data.get(key), dict):
        when: When = conform_to(data.pop(key), type_of(When), f"{place}when")
        if clauses := when.clauses(other):
            data["when"] = " かつ ".join(clauses)
        if when.whose:
            data["whose"] = when.whose.selector
    return data
