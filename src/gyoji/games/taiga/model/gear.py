"""Items as data, and those that Gyoji ships."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from gyoji.dice.formula import DiceFormula
from gyoji.engine.abilities.definition import MOST_EFFECTS
from gyoji.engine.abilities.verbs import Amount, People
from gyoji.engine.notes import Upfront
from gyoji.engine.reading import conform
from gyoji.engine.state import INTERNAL, Name
from gyoji.engine.tables import read_table
from gyoji.errors import BadInput
from gyoji.games.taiga.model.arts import Art, refuse_idle_keys
from gyoji.games.taiga.model.bounds import REMEMBERED, Bonus, Money, Reach, Score
from gyoji.games.taiga.model.terms import STATS, Duration, Ground, ItemKind, Stat, Timing
from gyoji.games.taiga.model.verbs import AnyEffect, ChangeGround, Heal
from gyoji.text.message import Msg, Text, term

_BY_STAT = ("valour", "agility", "spirit")
_ON_A_HIT = ("total", "damage", "extra", "poison", "sure_hit")
_KEYS_OF = {
    ItemKind.WEAPON: (*_BY_STAT, "reach", "least_reach", *_ON_A_HIT),
    ItemKind.ARMOUR: (*_BY_STAT, "total", "reduction"),
    ItemKind.SHIELD: (*_BY_STAT, "total", "reduction", "guard"),
    ItemKind.ACCESSORY: (*_BY_STAT, *_ON_A_HIT, "reduction", "gale"),
    ItemKind.GOODS: ("heal", "ground"),
}
_OF_ANY_KIND = ("name", "kind", "flavour", "price", "fleeting", "aim", "effects", "uses", "per")
_SHOWN = (*_ON_A_HIT, "reduction", "guard", "gale", "heal", "ground", "flavour", "fleeting")


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True, cache_hash=True):
    """A weapon, a piece of equipment or goods, with the numbers that it gives."""

    upfront = Upfront("name kind price", "kind", lambda: _KEYS_OF)

    name: Annotated[Name, INTERNAL]  # also its id, by which a stock item is translated
    kind: ItemKind = ItemKind.GOODS
    flavour: bool = False  # no base item, so it counts as nothing
    # A weapon's 攻撃+ or an armour's bonus. A weapon with none for a stat is no help with it.
    valour: Bonus | None = None
    agility: Bonus | None = None
    spirit: Bonus | None = None
    reach: Reach = 1
    least_reach: Reach = 1
    total: Bonus = 0
    damage: Bonus = 0
    extra: Score = 0
    poison: Score = 0
    reduction: Score = 0  # of the damage that its wearer takes
    guard: Score | None = None  # what 盾かざし adds, if not the option's number
    sure_hit: bool = False
    gale: bool = False
    heal: DiceFormula | None = None
    ground: Ground | None = None
    price: Money = 0
    fleeting: bool = False  # paid for with 資産
    # As in a skill. Those of goods are done when they are used; equipment's hold while it is worn.
    effects: Annotated[tuple[AnyEffect, ...], Meta(max_length=MOST_EFFECTS - 2)] = ()
    aim: Annotated[People, INTERNAL] = ""
    uses: Annotated[Amount, INTERNAL] = ""
    per: Annotated[Duration | None, INTERNAL] = None

    @property
    def id(self) -> str:
        return self.name

    def bonus(self, stat: Stat) -> int | None:
        return (self.valour, self.agility, self.spirit)[STATS.index(stat)]

    def definition(self) -> Art:
        """Write what it does as a skill. `heal` and `ground` are short for an effect each."""
        effects = list(self.effects)
        if self.ground:
            effects.insert(0, ChangeGround(ground=self.ground))
        if self.heal:
            effects.insert(0, Heal(to="目標", amount=self.heal))
        return Art(
            name=self.name,
            on=Timing.ACTION if self.kind is ItemKind.GOODS else None,
            aim=self.aim or ("負傷者" if self.heal else ""),
            effects=tuple(effects),
            uses=self.uses,
            per=self.per,
        )

    def label(self) -> Text:
        return Msg(f"stock.{self.name}") if self.name in stock() else self.name

    def describe(self) -> Msg:
        return _description(self)

    def validate(self) -> None:
        refuse_idle_keys(self, self.kind, (*_OF_ANY_KIND, *_KEYS_OF[self.kind]))
        if self.kind is ItemKind.WEAPON and not (self.flavour or _has_numbers(self)):
            raise BadInput("bad.blunt", name=self.name)
        if self.least_reach > self.reach:
            raise BadInput("bad.reach", name=self.name)
        self.definition().validate()


def _has_numbers(item: Item) -> bool:
    return any(item.bonus(stat) is not None for stat in STATS)


@lru_cache(maxsize=REMEMBERED)
def _description(item: Item) -> Msg:
    facts = [term(item.kind)]
    if _has_numbers(item):
        numbers = ("-" if (bonus := item.bonus(stat)) is None else str(bonus) for stat in STATS)
        facts.append(Msg("item.numbers", numbers="/".join(numbers)))
    if item.kind is ItemKind.WEAPON:
        key = "item.reaches" if item.least_reach > 1 else "item.reach"
        facts.append(Msg(key, least=item.least_reach, value=item.reach))
    facts += [Msg(f"item.{key}", value=value) for key in _SHOWN if (value := getattr(item, key))]
    if item.effects:
        facts.append(item.definition().describe())
    return Msg("list", all=facts)


@cache
def stock() -> dict[str, Item]:
    """The items that Gyoji ships, by name."""
    table = read_table("gyoji.games.taiga", "items")
    return {entry["name"]: conform(entry, Item) for entry in table["items"]}


def stock_items() -> Iterable[Item]:
    return stock().values()
