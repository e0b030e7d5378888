"""What a scenario file holds: characters, items, a GM's own skills and the rule options."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from gyoji.dice.formula import DiceFormula
from gyoji.engine.notes import A_SIDE, STAGING, Upfront, named, shelved
from gyoji.engine.state import Name, OptionalName, Prose, Scenario, Sheet
from gyoji.errors import BadInput
from gyoji.games.taiga.terms import Ground, ItemKind, Skill, Stat, Status, Timing

ROWS = 6
MOST_HP = 999
MOST_MONEY = 99_999_999

Row = Annotated[int, Meta(ge=0, le=ROWS + 1)]  # 0 and 7 are off the field
Score = Annotated[int, Meta(ge=0, le=99)]
Bonus = Annotated[int, Meta(ge=-99, le=99)]
Factor = Annotated[int, Meta(ge=1, le=9)]
Percent = Annotated[int, Meta(ge=1, le=100)]
Life = Annotated[int, Meta(ge=1, le=MOST_HP)]
Money = Annotated[int, Meta(ge=0, le=MOST_MONEY)]
Reach = Annotated[int, Meta(ge=1, le=ROWS - 1)]


def _stock_items() -> Iterable["Item"]:
    from gyoji.games.taiga.items import stock

    return stock().values()


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True):
    upfront = Upfront("name kind valour agility spirit reach price")

    name: Name
    kind: ItemKind = ItemKind.GOODS
    flavour: bool = False  # no base item, so it counts as nothing
    # A weapon's 攻撃+ or an armour's bonus. A weapon with none for a stat is no help with it.
    valour: Bonus | None = None
    agility: Bonus | None = None
    spirit: Bonus | None = None
    reach: Reach = 1
    total: Bonus = 0
    damage: Bonus = 0
    extra: Score = 0
    poison: Score = 0
    sure_hit: bool = False
    gale: bool = False
    heal: DiceFormula | None = None
    ground: Ground | None = None
    price: Money = 0
    fleeting: bool = False  # paid for with 資産

    @property
    def id(self) -> str:
        return self.name

    def bonus(self, stat: Stat) -> int | None:
        if stat is Stat.VALOUR:
            return self.valour
        return self.agility if stat is Stat.AGILITY else self.spirit


class Art(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A skill of the GM's own. Whatever its numbers do not cover is the GM's to narrate."""

    upfront = Upfront("name uses timing text")

    name: Name
    uses: Score = 1
    timing: Timing = Timing.ACTION
    text: Prose = ""
    attack: Bonus = 0
    multiplier: Factor = 1
    total: Bonus = 0
    damage: Bonus = 0
    extra: Score = 0
    check: Stat | None = None
    difficulty: Score = 10
    heal: DiceFormula | None = None
    effect: Status | None = None
    amount: Bonus = 0
    rounds: Score = 1  # 0: until the fight ends


class WarriorSheet(Sheet, frozen=True, kw_only=True, omit_defaults=True):
    upfront = Upfront("valour agility spirit hp row skills gear")

    valour: Score = 2
    agility: Score = 2
    spirit: Score = 2
    hp: Life | None = None
    row: Annotated[Row | None, STAGING] = None
    skills: Annotated[tuple[Skill, ...], Meta(max_length=99)] = ()
    arts: Annotated[tuple[Art, ...], Meta(max_length=20)] = ()
    gear: Annotated[tuple[Name, ...], Meta(max_length=40), named(_stock_items, "items.name")] = ()
    money: Money = 0
    flying: bool = False
    riding: bool = False
    hidden: Annotated[bool, STAGING] = False

    def validate(self) -> None:
        if self.riding and (self.flying or self.hidden):
            raise BadInput("bad.rider", who=self.name)
        if len({art.name for art in self.arts}) < len(self.arts):
            raise BadInput("bad.same_art", who=self.name)


class Options(Struct, frozen=True, kw_only=True, omit_defaults=True):
    free_play: bool = False
    # Readings of unclear points.
    early_rights: bool = False
    wide_multipliers: bool = False
    cover_spends_use: bool = False
    charm_by_total: bool = False
    heavy_percent: Percent = 50
    fall_total: Score = 15
    spell_penalty: Score = 2
    # Stand-ins for numbers of the base game.
    base_hp: Life = 15
    initiative_die: Annotated[int, Meta(ge=2, le=100)] = 20
    uses_per_slot: Factor = 1
    unarmed_reach: Reach = 1
    finisher_factor: Factor = 2
    iron_wall_factor: Factor = 2
    acrobatics_factor: Factor = 2
    chant_factor: Factor = 2
    shape_bonus: Score = 2
    cheer_bonus: Score = 2
    enchant_bonus: Score = 2
    magic_shield_bonus: Score = 2
    shield_bonus: Score = 2
    knack_bonus: Score = 2
    ground_penalty: Score = 2
    grit_percent: Percent = 50
    heal_dice: Factor = 2
    summon_hp_factor: Factor = 2
    pet_stat: Score = 2
    pet_hp: Life = 10
    riding_rows: Reach = 2
    haggle_percent: Percent = 20


class Encounter(Scenario[WarriorSheet], frozen=True, kw_only=True):
    upfront = Upfront("ambush ground items options")

    ambush: Annotated[OptionalName, A_SIDE] = ""  # the side that springs it
    budget: Money = 0  # of the first fighter's side
    ground: Ground | None = None
    items: Annotated[tuple[Item, ...], Meta(max_length=200), shelved(_stock_items)] = ()
    options: Options = Options()
