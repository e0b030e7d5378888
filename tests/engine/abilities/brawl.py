"""A game of a few words, which is all that it takes to have the language."""

from enum import StrEnum
from functools import cache

from msgspec import Struct

from gyoji.engine.abilities.definition import Ability, Holder, Kit
from gyoji.engine.abilities.scope import Scope, Situation
from gyoji.engine.abilities.using import set_off
from gyoji.engine.abilities.verbs import Amount, Choose, Let, Manual, Modify, Record, Verb
from gyoji.engine.abilities.vocabulary import Vocabulary
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.state import Sheet, State


class Trigger(StrEnum):
    ALWAYS = "常時"
    TURN = "手番"
    HURT = "負傷時"


class Duration(StrEnum):
    ROUND = "ラウンド"
    FIGHT = "戦闘"


class Stat(StrEnum):
    GUARD = "防御"


class Ground(StrEnum):
    PLAIN = "平地"
    WATER = "水中"


WORDS = Vocabulary(always=Trigger.ALWAYS, lasts=Duration.ROUND)


class Hurt(Verb[Trigger, Duration], frozen=True, kw_only=True, tag="ダメージ"):
    key = "damage"
    harmful = True
    causes = (Trigger.HURT,)

    amount: Amount = 1


type Effect = (
    Hurt
    | Modify[Trigger, Duration, Stat]
    | Choose[Trigger, Duration]
    | Let[Trigger, Duration]
    | Record[Trigger, Duration]
    | Manual[Trigger, Duration]
)


class Trick(Ability[Trigger, Duration, Effect], frozen=True, kw_only=True):
    words = WORDS

    optional: bool = False

    @property
    def is_optional(self):
        return self.optional


class BrawlerSheet(Sheet, frozen=True, kw_only=True):
    tricks: tuple[Trick, ...] = ()


class Brawler(Holder[BrawlerSheet, Effect], kw_only=True):
    life: int = 10


class Brawl(State[Brawler]):
    ground: Ground = Ground.WATER


class _Tricks(Struct):
    tricks: tuple[Trick, ...]


WORDS.kit = lambda state, who: cache(Kit)(who.sheet.tricks)


@WORDS.value("生命力", "life")
def life(at: Scope, who: Brawler) -> int:
    return who.life


@WORDS.value("戦場", "ground")
def ground(at: Scope) -> Ground:
    return at.state.ground


@WORDS.value("地形", "grounds")
def grounds(at: Scope) -> list[Ground]:
    return list(Ground)


@WORDS.verb(Hurt, worth=lambda at, verb: -at.number(verb.amount))
def hurt(at: Scope, verb: Hurt) -> None:
    victim = at.recipient
    victim.life -= at.number(verb.amount)
    set_off(at.ref, WORDS, at.state, Trigger.HURT, Situation(subject=victim, other=at.me))


def tricks(*written):
    return conform(parse_toml(f"tricks = [{', '.join(written)}]"), _Tricks).tricks


def brawl(mine=(), theirs=()):
    """甲 (life 10) and 乙 (7) on one side, against 丙 (4) and 丁 (2)."""
    state = Brawl()
    for name, side, points, own in zip(
        "甲乙丙丁", "東東西西", (10, 7, 4, 2), (mine, (), theirs, ()), strict=True
    ):
        state.enlist(Brawler(sheet=BrawlerSheet(name=name, side=side, tricks=own), life=points))
    return state
