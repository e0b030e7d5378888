"""The order in which modifiers apply to a total or to damage."""

from collections.abc import Callable
from operator import itemgetter

from msgspec import Struct

from gyoji.engine.abilities.verbs import How
from gyoji.games.taiga.model.terms import Value
from gyoji.text.message import Msg

_STAGES = (
    *("set", "stat_plus", "stat_times"),
    *("attack_plus", "armour_plus", "set", "attack_times"),
    *("total_plus", "attack_times", "set"),
    *("set", "damage_plus", "damage_times", "halve"),
    *("damage_plus", "damage_times", "set", "extra"),
)
STAT_SET, STAT_PLUS, STAT_TIMES = range(3)
ATTACK_PLUS, ARMOUR_PLUS, ATTACK_SET, ATTACK_TIMES = range(3, 7)
TOTAL_PLUS, TOTAL_TIMES, TOTAL_SET = range(7, 10)
DAMAGE_SET, DAMAGE_PLUS, DAMAGE_TIMES, HALVE = range(10, 14)
TAKEN_PLUS, TAKEN_TIMES, TAKEN_SET, EXTRA = range(14, 18)

_BY_HOW = {
    Value.ATTACK: (ATTACK_PLUS, ATTACK_TIMES, ATTACK_SET),
    Value.DEFENCE: (ARMOUR_PLUS, ATTACK_TIMES, ATTACK_SET),
    Value.TOTAL: (TOTAL_PLUS, TOTAL_TIMES, TOTAL_SET),
    Value.DAMAGE: (DAMAGE_PLUS, DAMAGE_TIMES, DAMAGE_SET),
    Value.TAKEN: (TAKEN_PLUS, TAKEN_TIMES, TAKEN_SET),
    Value.EXTRA: (EXTRA,) * 3,
}
STAGE_OF: dict[tuple[str, How], int] = {
    (value, how): stage
    for value in Value
    for how, stage in zip(How, _BY_HOW.get(value, (STAT_PLUS, STAT_TIMES, STAT_SET)), strict=True)
}
_MULTIPLYING = frozenset((STAT_TIMES, ATTACK_TIMES, TOTAL_TIMES, DAMAGE_TIMES, TAKEN_TIMES))
_SETTING = frozenset((STAT_SET, ATTACK_SET, TOTAL_SET, DAMAGE_SET, TAKEN_SET))
_LARGEST = 999_999
_stage = itemgetter(0)

type Modifier = tuple[int, object, int]  # stage, source, amount


class Tally(Struct):
    """A number, with the base and the modifiers that made it."""

    source: object
    base: int
    modifiers: list[Modifier]
    value: int

    def label(self) -> Msg:
        working = Msg("tally.base", source=self.source, base=self.base)
        for stage, source, amount in self.modifiers:
            shown = amount if stage in _MULTIPLYING | _SETTING else f"{amount:+}"
            step = Msg(f"tally.{_STAGES[stage]}", source=source, amount=shown)
            working = Msg("tally.then", before=working, step=step)
        return Msg("tally.is", working=working, value=self.value) if self.modifiers else working


def tally(
    source: object, base: int, modifiers: list[Modifier], halve: Callable[[int], int] = int
) -> Tally:
    """Apply modifiers to a base, stage by stage.

    攻撃+ comes before 必殺技 multiplies (HR-39) and 達成値+ after (HR-40). ダメージ+ comes before
    急所 doubles (HR-41), and 追加ダメージ last of all (HR-42).
    """
    value = base
    modifiers.sort(key=_stage)
    for stage, _, amount in modifiers:
        if stage in _MULTIPLYING:
            value = max(-_LARGEST, min(_LARGEST, value * amount))
        elif stage in _SETTING:
            value = amount
        elif stage == HALVE:
            value = halve(value)
        elif stage == EXTRA:
            value = max(0, value) + amount
        else:
            value += amount
    return Tally(source, base, modifiers, value)
