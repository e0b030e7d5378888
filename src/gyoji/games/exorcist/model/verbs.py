"""What a definition can do, as it is written. `abilities/verbs.py` does it."""

from typing import Annotated

from msgspec import Meta

from gyoji.dice.formula import read_formula
from gyoji.engine.abilities.verbs import Amount, Choose, Let, Manual, Modify, Record, Verb
from gyoji.games.exorcist.model.names import StatusName
from gyoji.games.exorcist.model.terms import Pool
from gyoji.games.exorcist.model.words import Attribute, Span, When

OptionalDice = Annotated[str, Meta(extra={"read": lambda text: text and read_formula(text)})]


class Damage(Verb[When, Span], frozen=True, kw_only=True, tag="ダメージ"):
    """Deals `dice` plus `amount`, with no attack check."""

    key = "damage"
    harmful = True
    causes = (When.BEFORE_DAMAGE, When.HURT)

    amount: Amount = 0
    dice: OptionalDice = ""
    spiritual: bool = True
    evadable: bool = True
    harder: Amount = 0  # to evade
    times: Amount = 1

    @property
    def wording(self) -> str:
        return "damage" + ("" if not self.dice else "_sum" if self.amount else "_dice")

    def remarks(self) -> list[str]:
        applies = {
            "spiritual" if self.spiritual else "physical": True,
            "sure": not self.evadable,
            "harder": self.harder,
            "times": self.times != 1,
        }
        return [remark for remark, holds in applies.items() if holds]


class Heal(Verb[When, Span], frozen=True, kw_only=True, tag="回復"):
    """Restores a pool: with none named, the one that its user picks."""

    key = "heal"

    pool: Pool | None = None
    amount: Amount = 1

    @property
    def wording(self) -> str:
        return "heal" if self.pool else "heal_either"


class Lose(Verb[When, Span], frozen=True, kw_only=True, tag="失う"):
    """Takes points that nothing lessens."""

    key = "lose"
    harmful = True

    pool: Pool = Pool.HP
    amount: Amount = 1


class ShiftEvasion(Verb[When, Span], frozen=True, kw_only=True, tag="回避ダイス増減"):
    """Changes the evasion dice that are left."""

    key = "shift_evasion"
    harmful = True

    amount: Amount = -1


class Grant(Verb[When, Span], frozen=True, kw_only=True, tag="付与"):
    """Gives a 状態 until the giver's turn comes `rounds` later; with 0, until it is ended."""

    key = "grant"

    status: StatusName
    rounds: Amount = 1
    amount: Amount = 2  # its 効果量

    @property
    def wording(self) -> str:
        return "grant" if self.rounds else "grant_open"


class End(Verb[When, Span], frozen=True, kw_only=True, tag="解除"):
    key = "end"

    statuses: Annotated[tuple[StatusName, ...], Meta(min_length=1, max_length=12)]


class Unravel(Verb[When, Span], frozen=True, kw_only=True, tag="術を解く"):
    """Ends all that arts have given: 状態, made items and held effects."""

    key = "unravel"
    harmful = True


class Pull(Verb[When, Span], frozen=True, kw_only=True, tag="引き寄せる"):
    key = "pull"
    harmful = True


class Push(Verb[When, Span], frozen=True, kw_only=True, tag="押し飛ばす"):
    key = "push"
    harmful = True

    amount: Amount = 1


class Lure(Verb[When, Span], frozen=True, kw_only=True, tag="誘引"):
    """Has someone spend their next turn on the square aimed at."""

    key = "lure"
    harmful = True


class SetRelay(Verb[When, Span], frozen=True, kw_only=True, tag="起点を置く"):
    key = "set_relay"


type AnyVerb = (
    Modify[When, Span, Attribute]
    | Damage
    | Heal
    | Lose
    | ShiftEvasion
    | Grant
    | End
    | Unravel
    | Pull
    | Push
    | Lure
    | SetRelay
    | Choose[When, Span]
    | Let[When, Span]
    | Record[When, Span]
    | Manual[When, Span]
)
