"""What a scenario file holds: characters, a GM's own skills and the rule options."""

from typing import Annotated

from msgspec import Meta, Struct

from gyoji.dice.formula import DiceFormula
from gyoji.engine.notes import A_SIDE, STAGING, Upfront, named, shelved
from gyoji.engine.state import Name, OptionalName, Prose, Scenario, Sheet
from gyoji.errors import BadInput
from gyoji.games.taiga.model.bounds import Bonus, Factor, Life, Money, Percent, Reach, Row, Score
from gyoji.games.taiga.model.gear import Item, refuse_idle_keys, stock_items
from gyoji.games.taiga.model.origins import OF_CALLING, OF_PEOPLE
from gyoji.games.taiga.model.terms import (
    STATS,
    Calling,
    Ground,
    People,
    Skill,
    Stat,
    Status,
    Timing,
)

_KEYS_OF = {
    Timing.ATTACK: ("attack", "multiplier", "total", "damage", "extra"),
    **dict.fromkeys(
        (Timing.ACTION, Timing.INSTANT),
        ("check", "difficulty", "heal", "effect", "amount", "rounds"),
    ),
}


class Art(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A skill of the GM's own. Whatever its numbers do not cover is the GM's to narrate."""

    upfront = Upfront("name uses timing text", "timing", lambda: _KEYS_OF)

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

    def validate(self) -> None:
        working = ("name", "uses", "timing", "text", *_KEYS_OF[self.timing])
        refuse_idle_keys(self, self.timing, working)


class WarriorSheet(Sheet, frozen=True, kw_only=True, omit_defaults=True):
    """A character as a scenario writes them."""

    upfront = Upfront("calling people free_point valour agility spirit hp row skills gear")

    # A stat that is left out comes from the class, the people and the free point.
    valour: Score | None = None
    agility: Score | None = None
    spirit: Score | None = None
    calling: Calling = Calling.CITIZEN
    people: People | None = None
    free_point: Stat | None = None
    hp: Life | None = None
    row: Annotated[Row | None, STAGING] = None
    skills: Annotated[tuple[Skill, ...], Meta(max_length=99)] = ()
    arts: Annotated[tuple[Art, ...], Meta(max_length=20)] = ()
    gear: Annotated[tuple[Name, ...], Meta(max_length=40), named(stock_items, "items.name")] = ()
    items: Annotated[tuple[Item, ...], Meta(max_length=40)] = ()  # for this sheet's gear alone
    money: Money = 0
    flying: bool = False
    riding: bool = False
    hidden: Annotated[bool, STAGING] = False

    def stats(self) -> dict[Stat, int]:
        written = self.valour, self.agility, self.spirit
        parts = zip(STATS, written, OF_CALLING[self.calling], OF_PEOPLE[self.people], strict=True)
        return {
            stat: calling + people + (stat is self.free_point) if own is None else own
            for stat, own, calling, people in parts
        }

    def validate(self) -> None:
        if self.riding and (self.flying or self.hidden):
            raise BadInput("bad.rider", who=self.name)
        if len({art.name for art in self.arts}) < len(self.arts):
            raise BadInput("bad.same_art", who=self.name)


class Options(Struct, frozen=True, kw_only=True):
    """The rule options and stand-in numbers that a scenario can set."""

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


class TaigaScenario(Scenario[WarriorSheet], frozen=True, kw_only=True):
    """A fight as a file writes it, with the side that ambushes, if any (HR-34)."""

    upfront = Upfront("ambush ground items options")

    ambush: Annotated[OptionalName, A_SIDE] = ""  # the side that springs it
    budget: Money = 0  # of the first player's side
    ground: Ground | None = None
    items: Annotated[tuple[Item, ...], Meta(max_length=200), shelved(stock_items)] = ()
    options: Options = Options()
