"""TODO."""

from typing import TypeAlias

from msgspec import Struct

from gyoji.games.shinobigami.model.state import Info
from gyoji.games.shinobigami.model.terms import InfoKind, Purpose, SkillField, Tool


class Attack(Struct, frozen=True, tag="Attack"):
    ninpo: int
    target: str = ""  # blank if it has several


class Use(Struct, frozen=True, tag="Use"):
    ninpo: int


class Unleash(Struct, frozen=True, tag="Unleash"):
    ougi: int
    target: str = ""


class Sway(Struct, frozen=True, tag="Sway"):
    """感情修正."""

    amount: int


class Flashback(Struct, frozen=True, tag="Flashback"):
    """回想シーン."""

    for_damage: bool


class EarlyReaction(Struct, frozen=True, tag="Pledge"):
    """An answer given one window ahead; see `pledges`."""

    choice: Sway | Unleash | SkillField


Act: TypeAlias = Attack | Use | Unleash | Sway | Flashback | EarlyReaction | Tool


class TakeInfo(Struct, frozen=True, tag="TakeInfo"):
    loser: str
    info: Info


class TakeEmotion(Struct, frozen=True, tag="TakeEmotion"):
    loser: str
    held_by_winner: bool


class TakePrize(Struct, frozen=True, tag="TakePrize"):
    loser: str
    prize: int


Spoil = TakeInfo | TakeEmotion | TakePrize


class Ambush(Struct, frozen=True, tag="Ambush"):
    target: str


class DramaCheck(Struct, frozen=True, tag="Deed"):
    """A drama scene's check: 情報判定, 感情判定 or 回復判定."""

    purpose: Purpose
    target: str = ""
    info: InfoKind | None = None


DRAMA = Ambush("")
