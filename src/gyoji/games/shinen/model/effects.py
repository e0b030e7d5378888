"""What a definition can do, as it is written. `abilities/verbs.py` carries each out."""

from gyoji.engine.abilities import verbs
from gyoji.engine.abilities.kinds import Kind
from gyoji.engine.abilities.scope import PEOPLE
from gyoji.engine.abilities.verbs import Amount, Verb
from gyoji.engine.abilities.vocabulary import Vocabulary
from gyoji.engine.notes import Name
from gyoji.games.shinen.model.terms import Condition, Duration, Stat, Trigger

WORDS = Vocabulary(always=Trigger.ALWAYS, lasts=Duration.ROUND)


class _Verb(Verb[Trigger, Duration], frozen=True):
    pass


class _OnLifeOrMind(_Verb, frozen=True, kw_only=True):
    mental: bool = False

    @property
    def wording(self) -> str:
        return f"{self.key}_{'mind' if self.mental else 'life'}"


class Strike(_OnLifeOrMind, frozen=True, kw_only=True, tag="ダメージ"):
    """Deals an effect value through 守護者, armour and cancelling."""

    key = "strike"
    harmful = True
    causes = (Trigger.HURT,)

    effect: Amount = 1
    pierces: Amount = 0


class Wound(_OnLifeOrMind, frozen=True, kw_only=True, tag="直接ダメージ"):
    key = "wound"
    harmful = True

    amount: Amount = 1


class Heal(_OnLifeOrMind, frozen=True, kw_only=True, tag="回復"):
    key = "heal"

    amount: Amount = 1


class Resist(_Verb, frozen=True, kw_only=True, tag="抵抗"):
    """Has each recipient make a check. Later effects know those who fail by `name`."""

    key = "resist"
    harmful = True
    causes = (Trigger.AFTER_CHECK,)

    skill: Name = "意志"
    target: Amount = 12
    name: Name = "失敗者"

    def binds(self) -> tuple[str, Kind]:
        return self.name, PEOPLE


class Afflict(_Verb, frozen=True, kw_only=True, tag="状態付与"):
    key = "afflict"
    harmful = True

    condition: Condition


class Relieve(_Verb, frozen=True, kw_only=True, tag="状態解除"):
    key = "relieve"

    condition: Condition


class Draw(_Verb, frozen=True, kw_only=True, tag="引く"):
    key = "draw"

    amount: Amount = 1


class Discard(_Verb, frozen=True, kw_only=True, tag="捨てる"):
    key = "discard"
    harmful = True

    amount: Amount = 1


class Steal(_Verb, frozen=True, kw_only=True, tag="奪う"):
    key = "steal"
    harmful = True

    amount: Amount = 1


class Hasten(_Verb, frozen=True, kw_only=True, tag="フリーアクション"):
    """Gives free actions for this round, or takes them if the amount is below 0."""

    key = "hasten"

    amount: Amount = 1


class Corrode(_Verb, frozen=True, kw_only=True, tag="鎧を削る"):
    """Lowers the absorption of the strongest layer of armour, or of every layer."""

    key = "corrode"
    harmful = True

    amount: Amount = 1
    every_layer: bool = False

    @property
    def wording(self) -> str:
        return "corrode_all" if self.every_layer else "corrode"


class Wear(_Verb, frozen=True, kw_only=True, tag="硬度を削る"):
    """Lowers the hardness of the shield, or else of the weapon."""

    key = "wear"
    harmful = True

    amount: Amount = 10


class Age(_Verb, frozen=True, kw_only=True, tag="寿命を削る"):
    key = "age"

    amount: Amount = 1


class GainFate(_Verb, frozen=True, tag="運命"):
    key = "fate"


class Dream(_Verb, frozen=True, kw_only=True, tag="夢歩き"):
    """Walks a dream. A card that does this is the dream's card."""

    key = "dream"
    causes = (Trigger.AFTER_CHECK,)

    amount: Amount = 0


# The verbs that every game has, in this game's terms: a form needs each as a plain class.
class Modify(verbs.Modify[Trigger, Duration, Stat], frozen=True):
    pass


class Choose(verbs.Choose[Trigger, Duration], frozen=True):
    pass


class Let(verbs.Let[Trigger, Duration], frozen=True):
    pass


class Record(verbs.Record[Trigger, Duration], frozen=True):
    pass


class Manual(verbs.Manual[Trigger, Duration], frozen=True):
    pass


type Effect = (
    Strike
    | Wound
    | Heal
    | Resist
    | Modify
    | Afflict
    | Relieve
    | Draw
    | Discard
    | Steal
    | Hasten
    | Corrode
    | Wear
    | Age
    | GainFate
    | Dream
    | Choose
    | Let
    | Record
    | Manual
)
