"""A sheet: an exorcist or a 界異."""

from typing import Annotated

from msgspec import Meta

from gyoji.engine.notes import STAGING, Upfront, follows, only
from gyoji.engine.state import Sheet
from gyoji.engine.tables import repeated
from gyoji.errors import BadInput
from gyoji.games.exorcist.model.gear import (
    BASIC_WARES,
    SKILLS,
    SUPPLIES,
    WARES,
    WEAPONS,
    Attack,
    Small,
)
from gyoji.games.exorcist.model.maps import SquareName
from gyoji.games.exorcist.model.terms import Art, Build, Form, Garb, Item, Skill, Stat

Score = Annotated[int, Meta(ge=1, le=20)]
Count = Annotated[int, Meta(ge=0, le=999)]
Items = Annotated[tuple[Item, ...], Meta(max_length=12)]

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
    art: Art | None = None
    form: Form | None = None
    shapes: Items = ()  # 造形リスト
    skills: Annotated[tuple[Skill, ...], Meta(max_length=40)] = ()
    weapons: Annotated[Items, only(WEAPONS)] = ()
    garb: Garb | None = None
    supplies: Annotated[Items, only(SUPPLIES)] = ()
    dolls: Small = 7
    pegs: Annotated[int, Meta(ge=0, le=MOST_PEGS)] = ISSUED_PEGS
    ropes: Annotated[int, Meta(ge=0, le=99)] = 21
    budget: Count = 0
    attacks: Annotated[tuple[Attack, ...], Meta(max_length=8)] = ()
    kaii: bool = False
    toughness: Annotated[Count, follows("body")] = 0  # 0: the same as 体
    extra_mp: Annotated[int, Meta(ge=-20, le=20)] = 0  # added to the 霊力 that 霊 gives
    armour: Annotated[int, Meta(ge=-20, le=20)] = 0  # added to what gear gives
    move: Annotated[int, Meta(ge=0, le=20)] | None = None  # None: from 体 and 巧
    evades: bool = True
    dashes: bool = False  # a 界異 that has 戦術機動
    dispel_dice: Small = 0
    boss: bool = False

    @property
    def is_npc(self) -> bool:
        """Whether it is the GM's, as a 界異 is unless a player is named."""
        return self.npc or (self.kaii and not self.player)

    @property
    def has_attack(self) -> bool:
        return not self.kaii or bool(self.attacks or self.weapons or self.art)

    def stats(self) -> dict[Stat, int]:
        return dict(zip(_STATS, (self.body, self.spirit, self.finesse, self.lore), strict=True))

    def active_skills(self) -> tuple[Skill, ...]:
        """The skills within the limit (EX-76). Those past it are kept, but do nothing."""
        return self.skills if self.kaii else self.skills[: min(MOST_SKILLS, self.finesse + 1)]

    def may_learn(self, skill: Skill) -> bool:
        lesson = SKILLS[skill]
        return (
            lesson.art in (None, self.art)
            and lesson.after in (None, *self.skills)
            and all(self.stats()[stat] >= least for stat, least in lesson.least.items())
        )

    def shapeable(self) -> list[Item]:
        """What can go on the 造形リスト (EX-11, EX-12, EX-79)."""
        return list(WARES) if Skill.SHAPING_WIDE in self.skills else BASIC_WARES

    def is_master(self) -> bool:
        """Whether a stat has grown to 7. One that an art raises teaches nothing."""
        return not self.kaii and max(self.body, self.spirit, self.finesse) >= MASTERY

    def spare_hands(self) -> int:
        """How much more weaponry can be carried. A two-handed weapon counts 2."""
        limit = 6 if self.is_master() else 4
        carried = sum(WEAPONS[weapon].hands for weapon in self.weapons)
        return limit + 2 * (Item.RACK in self.supplies) - carried

    def validate(self) -> None:
        for listed in (self.skills, self.shapes, () if self.kaii else self.supplies):
            if twice := repeated(listed):
                raise BadInput("bad.twice", what=twice)
        self._validate_gear()
        self._validate_art()
        for attack in self.attacks:
            if len(attack.bands) > attack.reach or (attack.ranged and attack.reach == 1):
                raise BadInput("bad.reach", least=max(2, len(attack.bands)))
        for skill in self.skills:
            if not self.kaii and not self.may_learn(skill):
                raise BadInput("bad.prerequisite", skill=skill)
        if self.build is Build.POINTS:
            self._validate_points()

    def _validate_gear(self) -> None:
        for items, table, why in (
            (self.weapons, WEAPONS, "bad.weapon"),
            (self.supplies, SUPPLIES, "bad.supply"),
        ):
            for item in items:
                if item not in table:
                    raise BadInput(why, item=item)
        if not self.kaii and self.spare_hands() < 0:
            raise BadInput("bad.carry", over=-self.spare_hands())

    def _validate_art(self) -> None:
        if self.art and not self.lore:
            raise BadInput("bad.art_without_lore", art=self.art)
        if len(self.shapes) > self.lore + 2:
            raise BadInput("bad.shapes", most=self.lore + 2)
        for item in self.shapes:
            if item not in self.shapeable():
                raise BadInput("bad.shape", item=item)

    def _validate_points(self) -> None:
        spent = self.body + self.spirit + self.finesse + 2 * self.lore
        if spent > BUILD_POINTS or max(self.body, self.spirit, self.finesse) > 5 or self.lore > 3:
            raise BadInput("bad.points", spent=spent, most=BUILD_POINTS)
        skills = 1 if self.lore else 2
        if len(self.skills) > skills or len(self.weapons) > 2 or len(self.supplies) > 1:
            raise BadInput("bad.starting_kit", skills=skills)
