"""What a table can write: an attribute (属性), with the moments, numbers and verbs of its effects.

Parts, frames, hulls and people name attributes. The `abilities` folder says what the words do.
"""

from enum import StrEnum
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from gyoji.engine.abilities.checking import learned_variables
from gyoji.engine.abilities.definition import Ability
from gyoji.engine.abilities.expressions import compiled
from gyoji.engine.abilities.kinds import Kind
from gyoji.engine.abilities.verbs import (
    Amount,
    Choose,
    Let,
    Manual,
    Modify,
    People,
    Record,
    Verb,
)
from gyoji.engine.abilities.vocabulary import Vocabulary
from gyoji.engine.notes import Name, OptionalName, Upfront
from gyoji.engine.reading import Misfit
from gyoji.games.machinewalker.model.terms import Feature, Grade, in_both
from gyoji.text.message import Msg, Text


class Trigger(StrEnum):
    ALWAYS = "常時"
    ACTION = "行動"
    FIGHT_START = "戦闘開始"
    PHASE_START = "フェイズ開始"
    ATTACKING = "攻撃前"
    DEFENDING = "防御前"
    HITTING = "命中時"
    STRUCK = "被弾時"
    DAMAGING = "損傷を与えた後"
    DAMAGED = "損傷を受けた後"
    TURN_END = "ターン終了"


# On a weapon, an attribute with one of these holds only for attacks with that weapon.
OF_A_WEAPON = (Trigger.ALWAYS, Trigger.ATTACKING, Trigger.HITTING, Trigger.DAMAGING)
# Its holder is being asked at these anyway, so that a choice gives no closed sheet away.
CHOSEN_AT = (Trigger.ACTION, Trigger.ATTACKING, Trigger.DEFENDING)


class Duration(StrEnum):
    ATTACK = "攻撃"
    TURN = "ターン"
    FIGHT = "戦闘"
    SCENARIO = "シナリオ"


class Modified(StrEnum):
    """The numbers that an effect can change."""

    HIT = "命中"
    DEFENCE = "防御"
    EVASION = "回避"
    CHECKS = "全判定"
    DAMAGE = "与ダメージ"
    DAMAGE_TAKEN = "被ダメージ"
    ARMOUR = "装甲値"
    ACTIONS = "行動力"
    SPEED = "移動力"
    INITIATIVE = "先攻"
    SIZE = "体格差"  # the modifier to hit between a person and a machine
    DEMOLITION = "建造物への威力"  # the percentage of its points that a structure takes


class Status(StrEnum):
    PRONE = "転倒"
    JAMMED = "作動不良"
    FAINTED = "気絶"
    HIDDEN = "隠蔽中"
    FLYING = "飛行中"


class Supply(StrEnum):
    AMMO = "弾薬"
    FUEL = "燃料"
    ACTIONS = "行動力"


WORDS = Vocabulary(always=Trigger.ALWAYS, lasts=Duration.TURN)


class Has(Verb[Trigger, Duration], frozen=True, kw_only=True, tag="性質"):
    """Gives whatever bears it something that a rule looks for."""

    key = "feature"
    stands = True

    feature: Feature


class Harm(Verb[Trigger, Duration], frozen=True, kw_only=True, tag="ダメージ"):
    """Deals points, which armour turns into levels."""

    key = "damage"
    harmful = True

    amount: Amount = 1


class Wound(Verb[Trigger, Duration], frozen=True, kw_only=True, tag="損傷"):
    """Deals damage levels, whatever the armour."""

    key = "wound"
    harmful = True

    amount: Amount = 1


class Mend(Verb[Trigger, Duration], frozen=True, kw_only=True, tag="修理"):
    key = "mend"

    amount: Amount = 1


class Become(Verb[Trigger, Duration], frozen=True, kw_only=True, tag="状態"):
    key = "status"
    harmful = True

    status: Status
    ends: bool = False

    @property
    def wording(self) -> str:
        return "status_ends" if self.ends else "status"


class Gain(Verb[Trigger, Duration], frozen=True, kw_only=True, tag="増減"):
    key = "gain"

    supply: Supply
    amount: Amount = 1


class Push(Verb[Trigger, Duration], frozen=True, kw_only=True, tag="押す"):
    """Moves its recipient away from the other party or, with a negative amount, towards them."""

    key = "push"
    harmful = True

    amount: Amount = 1


class Check(Verb[Trigger, Duration], frozen=True, kw_only=True, tag="判定"):
    """Has its recipient check a skill. Later effects know the grade by `name`."""

    key = "check"

    skill: Name
    amount: Amount = 0
    name: Name = "結果"

    def binds(self) -> tuple[str, Kind]:
        return self.name, Grade


class Stop(Verb[Trigger, Duration], frozen=True, kw_only=True, tag="無効"):
    """Makes the blow in hand come to nothing."""

    key = "stop"


type Effect = (
    Modify[Trigger, Duration, Modified]
    | Harm
    | Wound
    | Mend
    | Become
    | Gain
    | Push
    | Check
    | Stop
    | Has
    | Choose[Trigger, Duration]
    | Let[Trigger, Duration]
    | Record[Trigger, Duration]
    | Manual[Trigger, Duration]
)


def topics_of(effect: Effect) -> set[object]:
    """List the number, the moments and the duration of an effect."""
    return {effect.topic, effect.on, effect.until, effect.lasts}


class Attribute(Ability[Trigger, Duration, Effect], frozen=True, kw_only=True, cache_hash=True):
    """An attribute. One whose moment is 行動 is an action, which can have a `target`."""

    words = WORDS
    upfront = Upfront("name optional", "on", lambda: {Trigger.ACTION: ("cost", "target")})

    english: OptionalName = ""
    optional: bool = False
    cost: Annotated[int, Meta(ge=1, le=9)] = 1  # action points, for an action
    target: People = ""  # among whom an action's one target is chosen

    @property
    def is_optional(self) -> bool:
        return self.optional or self.on is Trigger.ACTION

    @property
    def features(self) -> list[Feature]:
        return [effect.feature for effect in self.effects if isinstance(effect, Has)]

    @cached_property
    def topics(self) -> set[object]:
        """Its moment, and all that its effects touch now or as marks."""
        # What is done at a moment may leave a modifier for the attack in hand.
        fleeting = Duration.ATTACK if self.timed.keys() - {Trigger.ALWAYS} else None
        return {self.trigger, self.per, fleeting}.union(*map(topics_of, self.effects))

    def label(self) -> Text:
        return in_both(self.name, self.english)

    def heading(self) -> Text:
        if self.on is Trigger.ACTION:
            return Msg("say.cost", cost=self.cost)
        return Msg("say.optional") if self.optional else ""

    def validate(self) -> None:
        super().validate()
        if self.optional and self.on not in CHOSEN_AT:
            raise Misfit("optional", Msg("bad.optional", moments=CHOSEN_AT))
        if self.target and compiled(WORDS, self.target, None, learned_variables(self)).rolls:
            raise Misfit("target", Msg("engine.ability.dice"))
        for number, effect in enumerate(self.effects, 1):
            plain = not (self.on or self.when or effect.when or effect.to or effect.is_left)
            if isinstance(effect, Has) and not (plain and effect.on is None):
                raise Misfit(f"effects[{number}]", Msg("bad.feature"))
            if effect.on is Trigger.ACTION:
                raise Misfit(f"effects[{number}].on", Msg("bad.action"))
