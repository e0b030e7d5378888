"""The tables of weapons, styles, armour, supplies and skills, read from data/gear.toml."""

import re
from typing import Annotated

from msgspec import Meta, Struct, field

from gyoji.dice.formula import DiceFormula
from gyoji.engine.notes import Upfront
from gyoji.engine.reading import conform
from gyoji.engine.state import OptionalName
from gyoji.engine.tables import read_table
from gyoji.errors import BadInput
from gyoji.games.exorcist.model.terms import Art, Garb, Item, Quirk, Skill, Stat, Style, Trigger
from gyoji.text.typed import narrow

Small = Annotated[int, Meta(ge=0, le=20)]


def _read_bands(text: str) -> str:
    bands = narrow(text).upper()
    if not re.fullmatch(r"[-KENHU]{1,64}", bands):
        raise BadInput("bad.bands", text=text[:64])
    return bands


class Attack(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A weapon's plain attack, or one that a sheet spells out."""

    upfront = Upfront("name stats damage reach ranged spiritual")

    name: OptionalName = ""
    stats: Annotated[tuple[Stat, ...], Meta(min_length=1, max_length=4)] = (Stat.BODY,)
    damage: DiceFormula = "1D6"
    spiritual: bool = False
    ranged: bool = False
    reach: Annotated[int, Meta(ge=1, le=64)] = 1
    bands: Annotated[str, Meta(extra={"read": _read_bands})] = "N"
    dice: Small = 0
    extra: Annotated[int, Meta(ge=0, le=5)] = 0  # 連続攻撃
    trigger: Trigger | None = None
    bonus: Small = 0
    halves: Small = 0
    pierce: Small = 0
    quirks: Annotated[tuple[Quirk, ...], Meta(max_length=6)] = ()


class Bonus(Struct, kw_only=True):
    """What gear, skills and effects add up to."""

    hp: int = 0
    mp: int = 0
    move: int = 0
    evasion: int = 0
    armour: int = 0
    melee: int = 0  # attack dice
    ranged: int = 0
    flurry: int = 0  # attack dice with 連撃 or 両手利き
    dash: int = 0  # steps on the 戦術機動 check
    resist_body: int = 0
    resist_spirit: int = 0

    def add(self, other: Bonus) -> None:
        for part in Bonus.__struct_fields__:
            setattr(self, part, getattr(self, part) + getattr(other, part))


class Ware(Struct, frozen=True, kw_only=True):
    """Anything that 予算 buys."""

    price: int = 5
    uses: int = 0
    worn: Bonus = field(default_factory=Bonus)


class Weapon(Ware, frozen=True, kw_only=True):
    """A 攻性祭具."""

    attack: Attack
    basic: bool = False
    hands: int = 2
    consumed: bool = False  # each attack takes one of its uses
    styles: tuple[Style, ...] = ()


class Technique(Struct, frozen=True, kw_only=True):
    """What a style changes in a weapon's attack."""

    change: Attack = Attack()
    changed: tuple[str, ...] = ()  # the fields of `change` that the table gives
    steps: int = 0
    halved: bool = False
    consumed: bool = False
    mp: int = 0


class Lesson(Ware, frozen=True, kw_only=True):
    """A skill's price and what it requires (EX-77, EX-78)."""

    after: Skill | None = None
    least: dict[Stat, int] = {}
    art: Art | None = None


class _Tables(Struct):
    """All of data/gear.toml."""

    weapons: dict[Item, Weapon]
    pegs: dict[Item, Weapon]
    styles: dict[Style, Technique]
    garbs: dict[Garb, Ware]
    supplies: dict[Item, Ware]
    skills: dict[Skill, Lesson]


_RAW = read_table("gyoji.games.exorcist", "gear")
for _style in _RAW["styles"].values():
    _style["changed"] = list(_style["change"])
_TABLES = conform(_RAW, _Tables)
WEAPONS, PEGS, STYLES = _TABLES.weapons, _TABLES.pegs, _TABLES.styles
GARBS, SUPPLIES, SKILLS = _TABLES.garbs, _TABLES.supplies, _TABLES.skills
ARMS = WEAPONS | PEGS  # all that can be attacked with
WARES: dict[Item, Ware] = {**WEAPONS, **SUPPLIES}
BASIC_WARES = [item for item, weapon in WEAPONS.items() if weapon.basic]
BASIC_WARES += [item for item, supply in SUPPLIES.items() if supply.price == 5]
BASE_ARTS, EXTRA_ARTS = tuple(Art)[:6], tuple(Art)[6:]
