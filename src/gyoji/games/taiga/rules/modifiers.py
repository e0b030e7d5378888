"""The order in which modifiers apply to a total or to damage."""

from operator import itemgetter

from msgspec import Struct

from gyoji.text.message import Msg

_STAGES = (
    "stat_plus",
    "stat_times",
    "attack_plus",
    "armour_plus",
    "attack_times",
    "total_plus",
    "damage_plus",
    "damage_times",
    "halve",
    "extra",
)
(
    STAT_PLUS,
    STAT_TIMES,
    ATTACK_PLUS,
    ARMOUR_PLUS,
    ATTACK_TIMES,
    TOTAL_PLUS,
    DAMAGE_PLUS,
    DAMAGE_TIMES,
    HALVE,
    EXTRA,
) = range(len(_STAGES))

_MULTIPLYING = frozenset((STAT_TIMES, ATTACK_TIMES, DAMAGE_TIMES))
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
            shown = amount if stage in _MULTIPLYING else f"{amount:+}"
            step = Msg(f"tally.{_STAGES[stage]}", source=source, amount=shown)
            working = Msg("tally.then", before=working, step=step)
        return Msg("tally.is", working=working, value=self.value) if self.modifiers else working


def tally(source: object, base: int, modifiers: list[Modifier]) -> Tally:
    """Apply modifiers to a base, stage by stage.

    攻撃+ comes before 必殺技 multiplies (HR-39) and 達成値+ after (HR-40). ダメージ+ comes before
    急所 doubles (HR-41), and 追加ダメージ last of all (HR-42).
    """
    value = base
    modifiers.sort(key=_stage)
    for stage, _, amount in modifiers:
        if stage in _MULTIPLYING:
            value *= amount
        elif stage == HALVE:
            value //= 2
        elif stage == EXTRA:
            value = max(0, value) + amount
        else:
            value += amount
    return Tally(source, base, modifiers, value)
