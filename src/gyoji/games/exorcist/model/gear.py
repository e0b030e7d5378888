"""An attack as it is written, and the styles that change one."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from gyoji.dice.formula import DiceFormula
from gyoji.engine.notes import Name, Upfront
from gyoji.engine.reading import conform
from gyoji.engine.state import TERMS, OptionalName
from gyoji.engine.tables import read_table
from gyoji.errors import BadInput
from gyoji.games.exorcist.model.names import spelt
from gyoji.games.exorcist.model.terms import Stat, Style, Trigger
from gyoji.text.typed import narrow

Small = Annotated[int, Meta(ge=0, le=20)]


def _read_bands(text: str) -> str:
    bands = narrow(text).upper()
    if not re.fullmatch(r"[-KENHU]{1,64}", bands):
        raise BadInput("bad.bands", text=text[:64])
    return bands


Bands = Annotated[str, Meta(extra={"read": _read_bands})]


class Attack(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A weapon's plain attack, or one that a sheet spells out."""

    upfront = Upfront("name stats damage reach ranged spiritual")

    name: OptionalName = ""
    stats: Annotated[tuple[Stat, ...], Meta(min_length=1, max_length=4)] = (Stat.BODY,)
    damage: DiceFormula = "1D6"
    spiritual: bool = False
    ranged: bool = False
    reach: Annotated[int, Meta(ge=1, le=64)] = 1
    bands: Bands = "N"
    dice: Small = 0
    extra: Annotated[int, Meta(ge=0, le=5)] = 0  # 連続攻撃
    trigger: Trigger | None = None
    bonus: Small = 0
    halves: Small = 0
    pierce: Small = 0
    quirks: Annotated[tuple[Annotated[Name, spelt("quirk")], ...], Meta(max_length=6), TERMS] = ()


def check_reach(attack: Attack) -> None:
    if len(attack.bands) > attack.reach or (attack.ranged and attack.reach == 1):
        raise BadInput("bad.reach", least=max(2, len(attack.bands)))


class Technique(Struct, frozen=True, kw_only=True):
    """What a style changes in a weapon's attack."""

    change: Attack = Attack()
    changed: tuple[str, ...] = ()  # the fields of `change` that the table gives
    steps: int = 0
    halved: bool = False
    consumed: bool = False
    mp: int = 0


_WRITTEN = read_table("gyoji.games.exorcist", "styles")
STYLES = conform(
    {key: style | {"changed": list(style["change"])} for key, style in _WRITTEN.items()},
    dict[Style, Technique],
)
