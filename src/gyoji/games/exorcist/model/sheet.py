"""A sheet: an exorcist or a 界異."""

from operator import ge
from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple

from gyoji.engine.notes import STAGING, Name, Upfront, follows
from gyoji.engine.state import INTERNAL, TERMS, Sheet
from gyoji.engine.tables import repeated
from gyoji.errors import BadInput
from gyoji.games.exorcist.model.book import Book, Definitions, book_of, naming
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.gear import Attack, Small, check_reach
from gyoji.games.exorcist.model.maps import SquareName
from gyoji.games.exorcist.model.names import said, spelt
from gyoji.games.exorcist.model.terms import Build, Form, Skill, Stat
from gyoji.games.exorcist.model.words import Kind
from gyoji.text.typed import fold

Score = Annotated[int, Meta(ge=1, le=20)]
Count = Annotated[int, Meta(ge=0, le=999)]
Items = Annotated[tuple[Annotated[Name, spelt("item")], ...], Meta(max_length=12), TERMS]
ArtName = Annotated[Name, spelt("art"), naming(Kind.ART)]
Skills = Annotated[
    tuple[Annotated[Name, spelt("skill")], ...], Meta(max_length=40), naming(Kind.SKILL), TERMS
]

_STATS = tuple(Stat)
BUILD_POINTS = 11
MOST_SKILLS = 8
MASTERY = 7  # the stat that grants 上級戦闘術 and 祭具持出許可
ISSUED_PEGS, MOST_PEGS = 7, 14


class UnitSheet(Sheet, frozen=True, kw_only=True, cache_hash=True, omit_defaults=True):
    """An exorcist or a 界異, as a file writes them."""

    upfront = Upfront(
        "kaii / body spirit finesse",
        "kaii",
        lambda: {
            False: ("lore", "build", "/", "art", "garb", "skills", "weapons", "supplies"),
            True: ("toughness", "armour", "move", "evades", "boss", "attacks"),
        },
    )

    at: Annotated[SquareName, STAGING] = ""
    build: Build = Build.FREE
    body: Score = 3
    spirit: Score = 3
    finesse: Score = 3
    lore: Annotated[int, Meta(ge=0, le=4)] = 0
    art: ArtName | None = None
    form: Form | None = None
    shapes: Annotated[Items, naming(Kind.WEAPON, Kind.SUPPLY)] = ()  # 造形リスト
    skills: Skills = ()
    weapons: Annotated[Items, naming(Kind.WEAPON)] = ()
    garb: Annotated[Name, spelt("garb"), naming(Kind.GARB)] | None = None
    supplies: Annotated[Items, naming(Kind.SUPPLY)] = ()
    dolls: Small = 7
    pegs: Annotated[int, Meta(ge=0, le=MOST_PEGS)] = ISSUED_PEGS
    ropes: Annotated[int, Meta(ge=0, le=99)] = 21
    budget: Count = 0
    attacks: Annotated[tuple[Attack, ...], Meta(max_length=8)] = ()
    kaii: bool = False
    toughness: Annotated[Count, follows("body")] = 0  # 0: the same as 体
    extra_mp: Annotated[int, Meta(ge=-20, le=20)] = 0  # added to the 霊力 that 霊 gives
    extra_evasion: Annotated[int, Meta(ge=-20, le=20)] = 0
    armour: Annotated[int, Meta(ge=-20, le=20)] = 0  # added to what gear gives
    move: Annotated[int, Meta(ge=0, le=20)] | None = None  # None: from 体 and 巧
    evades: bool = True
    dashes: bool = False  # a 界異 that has 戦術機動
    dispel_dice: Small = 0
    boss: bool = False
    abilities: Annotated[
        Definitions, INTERNAL
    ] = ()  # those that it names and the game does not ship

    @property
    def book(self) -> Book:
        return book_of(self.abilities)

    @property
    def is_npc(self) -> bool:
        """Whether it is the GM's, as a 界異 is unless a player is named."""
        return self.npc or (self.kaii and not self.player)

    @property
    def has_attack(self) -> bool:
        return not self.kaii or bool(self.attacks or self.weapons or self.art)

    def stats(self) -> dict[Stat, int]:
        return dict(zip(_STATS, (self.body, self.spirit, self.finesse, self.lore), strict=True))

    def active_skills(self) -> tuple[str, ...]:
        """The skills within the limit (EX-76). Those past it are kept, but do nothing."""
        return self.skills if self.kaii else self.skills[: min(MOST_SKILLS, self.finesse + 1)]

    def names(self) -> list[str]:
        """List every definition that it names."""
        quirks = (quirk for attack in self.attacks for quirk in attack.quirks)
        gear = (*self.weapons, self.garb, *self.supplies, *self.shapes)
        return list(filter(None, (self.art, *self.skills, *gear, *quirks)))

    def may_learn(self, skill: Definition) -> bool:
        return (
            (not skill.art or fold(skill.art) == fold(self.art or ""))
            and (not skill.after or fold(skill.after) in map(fold, self.skills))
            and all(map(ge, self.stats().values(), astuple(skill.least), strict=True))
        )

    def may_shape(self, item: Definition) -> bool:
        """Whether it can go on the 造形リスト (EX-11, EX-12, EX-79)."""
        return Skill.SHAPING_WIDE in self.skills or is_basic(item)

    def is_master(self) -> bool:
        """Whether a stat has grown to 7. One that an art raises teaches nothing."""
        return not self.kaii and max(self.body, self.spirit, self.finesse) >= MASTERY

    def validate(self) -> None:
        """Check what needs no definition. `completion.py` checks the rest, with the table's."""
        for listed in (self.skills, self.shapes, () if self.kaii else self.supplies):
            if twice := repeated(listed):
                raise BadInput("bad.twice", what=said(twice))
        if self.art and not self.lore:
            raise BadInput("bad.art_without_lore", art=said(self.art))
        if len(self.shapes) > self.lore + 2:
            raise BadInput("bad.shapes", most=self.lore + 2)
        for attack in self.attacks:
            check_reach(attack)
        if self.build is Build.POINTS:
            self._validate_points()

    def _validate_points(self) -> None:
        spent = self.body + self.spirit + self.finesse + 2 * self.lore
        if spent > BUILD_POINTS or max(self.body, self.spirit, self.finesse) > 5 or self.lore > 3:
            raise BadInput("bad.points", spent=spent, most=BUILD_POINTS)
        skills = 1 if self.lore else 2
        if len(self.skills) > skills or len(self.weapons) > 2 or len(self.supplies) > 1:
            raise BadInput("bad.starting_kit", skills=skills)


def is_basic(item: Definition) -> bool:
    """Whether it is a 基本 weapon, or a supply that costs 予算 5."""
    return item.basic or (item.kind is Kind.SUPPLY and item.price == 5)
