"""What a player can answer with. Answers are stored by tag, so a tag never changes."""

from msgspec import Struct

from gyoji.games.shinobigami.model.state import Info
from gyoji.games.shinobigami.model.terms import InfoKind, Purpose, SkillField, Tool


class Attack(Struct, frozen=True, tag="Attack"):
    """Attack with the ninpo at this place on the sheet."""

    ninpo: int
    target: str = ""  # blank if it has several


class Use(Struct, frozen=True, tag="Use"):
    """Use the support ninpo at this place on the sheet."""

    ninpo: int


class Unleash(Struct, frozen=True, tag="Unleash"):
    """Use the ougi at this place on the sheet."""

    ougi: int
    target: str = ""


class SpecialTool(Struct, frozen=True, tag="SpecialTool"):
    """Use, give or give up the 特殊忍具 of this name."""

    name: str


class Sway(Struct, frozen=True, tag="Sway"):
    """Raise or lower another's check with an emotion (感情修正)."""

    amount: int


class Flashback(Struct, frozen=True, tag="Flashback"):
    """Tell one's secret for a bonus to the check or to its damage (回想シーン)."""

    for_damage: bool


class EarlyReaction(Struct, frozen=True, tag="Pledge"):
    """An answer given one window ahead; see `abilities/early_reactions.py`."""

    choice: Sway | Unleash | SkillField


type Act = Attack | Use | Unleash | Sway | Flashback | EarlyReaction | Tool | SpecialTool


class TakeInfo(Struct, frozen=True, tag="TakeInfo"):
    """Take a piece of a loser's information as the spoil (SG-66)."""

    loser: str
    info: Info


class TakeEmotion(Struct, frozen=True, tag="TakeEmotion"):
    """Take an emotion, in one direction, as the spoil (SG-67, SG-68)."""

    loser: str
    held_by_winner: bool


class TakePrize(Struct, frozen=True, tag="TakePrize"):
    """Take a loser's prize as the spoil (SG-69)."""

    loser: str
    prize: int  # its place among those on the table


Spoil = TakeInfo | TakeEmotion | TakePrize


class Ambush(Struct, frozen=True, tag="Ambush"):
    """Open a scene with a fight against the target. With none, it is a drama scene."""

    target: str


class DramaCheck(Struct, frozen=True, tag="Deed"):
    """A drama scene's check: 情報判定, 感情判定 or 回復判定."""

    purpose: Purpose
    target: str = ""  # as in `Info.about`
    info: InfoKind | None = None


DRAMA = Ambush("")
