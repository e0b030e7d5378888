"""What a skill can do, as it is written. `abilities/verbs.py` says what each verb does."""

from typing import Annotated

from gyoji.engine.abilities.verbs import Amount, Choose, Let, Manual, Modify, People, Record, Verb
from gyoji.engine.abilities.vocabulary import Vocabulary
from gyoji.engine.notes import only
from gyoji.errors import BadInput
from gyoji.games.taiga.model.terms import (
    Duration,
    Ground,
    Procedure,
    Quality,
    Role,
    Stat,
    Status,
    Timing,
    Value,
)

WORDS = Vocabulary(always=Timing.ALWAYS, lasts=Duration.ROUND)


class Heal(Verb[Timing, Duration], frozen=True, kw_only=True, tag="回復"):
    key = "heal"

    amount: Amount = 1


class Damage(Verb[Timing, Duration], frozen=True, kw_only=True, tag="ダメージ"):
    """Takes HP away, with no defence."""

    key = "damage"
    harmful = True
    causes = (Timing.HURT,)

    amount: Amount = 1


class Afflict(Verb[Timing, Duration], frozen=True, kw_only=True, tag="状態"):
    """Gives a status. With 0 rounds it lasts until it is used up, or the fight ends."""

    key = "afflict"
    harmful = True

    status: Status
    amount: Amount = 0
    rounds: Amount = 0

    @property
    def wording(self) -> str:
        return self.key + "_by" * (self.amount != 0) + "_for" * (self.rounds != 0)


class Cure(Verb[Timing, Duration], frozen=True, kw_only=True, tag="解除"):
    key = "cure"

    status: Status


class Attack(Verb[Timing, Duration], frozen=True, kw_only=True, tag="攻撃"):
    """Has its recipient make a plain attack on one of `among`, or with one roll on all."""

    key = "attack"

    among: People = "射程内の敵"
    all: bool = False
    stat: Stat | None = None

    @property
    def wording(self) -> str:
        return self.key + "_all" * self.all + "_with" * bool(self.stat)


class Push(Verb[Timing, Duration], frozen=True, kw_only=True, tag="押し出す"):
    """Moves its recipient so many rows away from the user; if negative, toward them."""

    key = "push"
    harmful = True

    amount: Amount = 1


class Evade(Verb[Timing, Duration], frozen=True, kw_only=True, tag="無効"):
    key = "evade"


class Reflect(Verb[Timing, Duration], frozen=True, kw_only=True, tag="反射"):
    key = "reflect"


class Cover(Verb[Timing, Duration], frozen=True, kw_only=True, tag="肩代わり"):
    key = "cover"


class Conjure(Verb[Timing, Duration], frozen=True, kw_only=True, tag="呼び出す"):
    """Brings in a helper with `amount` in each stat. With 0 rounds it stays."""

    key = "conjure"

    role: Annotated[Role, only([Role.PET, Role.SUMMON, Role.BARRIER])] = Role.SUMMON
    amount: Amount = 1
    hp: Amount = 1
    rounds: Amount = 0

    @property
    def topic(self) -> object:
        return self.role

    @property
    def wording(self) -> str:
        return self.key + "_for" * (self.rounds != 0)

    def validate(self) -> None:
        if self.role is Role.PERSON:
            raise BadInput("bad.conjured")


class ChangeGround(Verb[Timing, Duration], frozen=True, kw_only=True, tag="地形"):
    key = "ground"

    ground: Ground


class Fund(Verb[Timing, Duration], frozen=True, kw_only=True, tag="資産"):
    """Gives private money, which vanishes when the game ends (HR-107)."""

    key = "fund"

    amount: Amount = 1000


class Trait(Verb[Timing, Duration], frozen=True, kw_only=True, tag="特性"):
    key = "trait"
    stands = True

    quality: Quality

    @property
    def topic(self) -> object:
        return self.quality


class Special(Verb[Timing, Duration], frozen=True, kw_only=True, tag="特殊"):
    key = "special"

    procedure: Procedure

    @property
    def topic(self) -> object:
        return self.procedure


type AnyEffect = (
    Modify[Timing, Duration, Value]
    | Trait
    | Heal
    | Damage
    | Afflict
    | Cure
    | Attack
    | Push
    | Evade
    | Reflect
    | Cover
    | Conjure
    | ChangeGround
    | Fund
    | Special
    | Choose[Timing, Duration]
    | Let[Timing, Duration]
    | Record[Timing, Duration]
    | Manual[Timing, Duration]
)
