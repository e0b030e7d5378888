"""What a scenario file holds: characters, scenes, rule options and the 語り部 table."""

from collections import Counter
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Annotated, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from gyoji.engine.abilities.checking import learned
from gyoji.engine.abilities.definition import Kit
from gyoji.engine.notes import A_FIGHTER, Upfront, named, shelved
from gyoji.engine.reading import Misfit
from gyoji.engine.scenes import MOST_SCENES, Scene
from gyoji.engine.state import Name, Scenario, Sheet
from gyoji.engine.tables import look_up, repeated
from gyoji.errors import BadInput
from gyoji.games.shinen.model.cards import HAND_LIMIT
from gyoji.games.shinen.model.definitions import (
    Card,
    Fate,
    Hardness,
    Level,
    Power,
    Spell,
    Target,
    Trait,
    Weapon,
    shipped_spells,
    shipped_weapons,
)
from gyoji.games.shinen.model.formulas import DERIVED, Formulas
from gyoji.games.shinen.model.terms import Ability, Constellation
from gyoji.games.shinen.model.verses import LONGEST_TABLE, read_verses
from gyoji.text.message import Msg
from gyoji.text.typed import fold

MOST_ENTRIES = 30
MOST_FATES = 100

type Value = Annotated[int, Meta(ge=0, le=30)]
type Years = Annotated[int, Meta(ge=0, le=9999)]
_LIST = Meta(max_length=MOST_ENTRIES)
_SHELF = Meta(max_length=200)
type WeaponName = Annotated[Name, named(shipped_weapons, "weapons.name")]
type SpellName = Annotated[Name, named(shipped_spells, "spells.name")]
type TraitName = Annotated[Name, named(own="traits.name")]


class Rating(Struct, frozen=True):
    """How good someone is at a skill."""

    value: Value = 6  # 判定値
    level: Level = 2  # how many cards may be played after the roll


class Skill(Rating, frozen=True, kw_only=True):
    """A skill beyond those that everyone has."""

    upfront = Upfront("name value level")

    name: Name


class Bond(Struct, frozen=True):
    """A 縁故, whose value can be added to a check for lifespan."""

    name: Name
    value: Annotated[int, Meta(ge=1, le=10)] = 1


class Ward(Struct, frozen=True):
    """A mark (刻印) or a talisman (護符)."""

    constellation: Constellation
    level: Level = 1


def _best(wards: tuple[Ward, ...]) -> Counter[Constellation]:
    return Counter({w.constellation: w.level for w in sorted(wards, key=attrgetter("level"))})


class CharacterSheet(Sheet, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """A character as written in a file. In play, each name of a definition has been looked up."""

    upfront = Upfront(
        "max_life max_mind action_value physique reflex intellect will society / "
        "attack parry dodge magic dream weapon skills bonds spells"
    )

    max_life: Annotated[int, Meta(ge=1, le=999)] = 30
    max_mind: Annotated[int, Meta(ge=1, le=999)] = 20
    action_value: Value = 8
    hand_size: Annotated[int, Meta(ge=0, le=HAND_LIMIT)] = HAND_LIMIT
    age: Years = 20
    lifespan: Years = 50
    physique: Value = 5
    reflex: Value = 5
    intellect: Value = 5
    will: Value = 5
    society: Value = 5
    attack: Rating = Rating()
    parry: Rating = Rating()
    dodge: Rating = Rating()
    magic: Rating = Rating()
    dream: Rating = Rating()
    skills: Annotated[tuple[Skill, ...], _LIST] = ()
    weapon: Weapon | WeaponName = Weapon(effect=1, hardness=0)  # it parries, breaks and drops
    other_weapons: Annotated[tuple[Weapon | WeaponName, ...], Meta(max_length=5)] = ()
    shield: Hardness = 0
    armour: Annotated[tuple[Value, ...], Meta(max_length=5)] = ()  # each layer's absorption
    bonds: Annotated[tuple[Bond, ...], _LIST] = ()
    fates: Annotated[tuple[Fate, ...], Meta(max_length=MOST_FATES)] = ()
    marks: Annotated[tuple[Ward, ...], _LIST] = ()
    talismans: Annotated[tuple[Ward, ...], _LIST] = ()
    spells: Annotated[tuple[Spell | SpellName, ...], _LIST] = ()
    traits: Annotated[tuple[Trait | TraitName, ...], _LIST] = ()

    @cached_property
    def all_weapons(self) -> tuple[Weapon, ...]:
        return tuple(w for w in (self.weapon, *self.other_weapons) if isinstance(w, Weapon))

    @cached_property
    def all_spells(self) -> tuple[Spell, ...]:
        return tuple(spell for spell in self.spells if isinstance(spell, Spell))

    @cached_property
    def powers(self) -> tuple[Power, ...]:
        """The traits and fates that work by themselves."""
        return tuple(p for p in (*self.traits, *self.fates) if isinstance(p, Power) and p.effects)

    @cached_property
    def kit(self) -> Kit[Power]:
        return Kit(self.powers)

    @cached_property
    def topics(self) -> set[object]:
        """The triggers that their powers wait for, and the numbers that they modify."""
        return {*self.kit.automatic, *self.kit.standing}

    @cached_property
    def ratings(self) -> dict[str, Rating]:
        """Their rating in each ability and skill. A stat counts as a skill of level 0."""
        ratings: dict[str, Rating] = {skill.name: skill for skill in self.skills}
        for ability in Ability:
            rating = getattr(self, ability.name.lower())
            ratings[ability] = Rating(rating, 0) if isinstance(rating, int) else rating
        return ratings

    @cached_property
    def protection(self) -> Counter[Constellation]:
        """Their best mark of each constellation, plus their best talisman (SE-46)."""
        return _best(self.marks) + _best(self.talismans)

    def validate(self) -> None:
        """Refuse a skill, a bond, a spell, a trait or a weapon that is named twice."""
        skills = [*Ability, *(skill.name for skill in self.skills)]
        weapons = (self.weapon, *self.other_weapons)
        for entries in (skills, self.bonds, self.spells, self.traits, weapons):
            if twice := repeated(e if isinstance(e, str) else e.name for e in entries):
                raise BadInput("refused.name_twice", name=twice)
        if not all(each if isinstance(each, str) else each.name for each in self.other_weapons):
            raise Misfit("other_weapons", Msg("engine.file.missing", name="name"))


class Library(Struct, frozen=True):
    """A table's own definitions, which replace shipped ones of the same name, and its fates."""

    weapons: tuple[Weapon, ...] = ()
    spells: tuple[Spell, ...] = ()
    traits: tuple[Trait, ...] = ()
    fates: tuple[Fate, ...] = ()

    def fate(self, written: Fate) -> Fate:
        """Fill a fate in from the table's row of its number, keeping its own note."""
        row = next((each for each in self.fates if each.number == written.number), None)
        if row and not (written.effects or written.name):
            written = replace(row, note=written.note or row.note)
        return (
            replace(written, name=written.name or f"#{written.number}")
            if written.effects
            else written
        )

    @lru_cache(maxsize=256)  # noqa: B019  # a simulation sets the same sheets up again and again
    def complete(self, sheet: CharacterSheet, formulas: Formulas) -> CharacterSheet:
        """Look up a sheet's names, and work out the values that the table derives."""
        weapons, spells = (*self.weapons, *shipped_weapons()), (*self.spells, *shipped_spells())
        stats = (sheet.physique, sheet.reflex, sheet.intellect, sheet.will, sheet.society)
        derived = {
            name: min(most, max(least, cast(int, formulas.given(name, stats))))
            for name, (least, most) in DERIVED.items()
            if getattr(formulas, name)
        }
        return replace(
            sheet,
            weapon=_defined(sheet.weapon, weapons),
            other_weapons=tuple(_defined(each, weapons) for each in sheet.other_weapons),
            spells=tuple(_defined(each, spells) for each in sheet.spells),
            traits=tuple(_defined(each, self.traits) for each in sheet.traits),
            fates=tuple(learned(self.fate(each)) for each in sheet.fates),
            **derived,
        )


def _defined[P: Power](entry: P | str, among: tuple[P, ...]) -> P:
    if isinstance(entry, str):
        names = [(name, each) for each in among for name in (each.name, each.english) if name]
        return learned(look_up(entry, names))
    return learned(entry)


class Options(Struct, frozen=True):
    """Readings of the chat rules, and then the numbers that stand in for the base game's."""

    only_91_cards: bool = False
    madness_in_first_deal: bool = True
    berserk_defends: bool = True
    absorb_per_hit: bool = False
    by_hand: bool = False  # Gyoji keeps cards, gauges and durations, and the GM resolves the rest

    fumble: Annotated[int, Meta(ge=0, le=12)] = 2  # 2D6 of this or less
    untrained: Value = 3
    free_actions: Annotated[int, Meta(ge=1, le=5)] = 1
    round_draw: Annotated[int, Meta(ge=0, le=HAND_LIMIT)] = 1
    scene_refill: bool = True
    undefended: Value = 7
    prone_penalty: Level = 2
    unarmed_effect: Level = 1
    dream_target: Target = 10
    bond_years: Level = 1
    reroll_years: Level = 1
    card_years: Level = 4


class ShinenScene(Scene, frozen=True, kw_only=True):
    """A scene that the GM has planned. Its dream and its ritual come before its fight."""

    upfront = Upfront("title dream ritual fight ending / text / notes / enter leave")

    enter: Annotated[tuple[Name, ...], A_FIGHTER] = ()
    leave: Annotated[tuple[Name, ...], A_FIGHTER] = ()
    dream: bool = False  # each player's character walks a dream
    ritual: bool = False  # each of them who has spells is offered one, by the short procedure

    def named(self) -> tuple[str, ...]:
        return (*self.cast, *self.enter, *self.leave)

    def has(self, name: str, *, is_player: bool, players_named: bool) -> bool | None:
        """Without a `cast`, everyone stays as they are unless they `enter` or `leave`."""
        if fold(name) in map(fold, self.leave):
            return False
        if fold(name) in map(fold, self.enter):
            return True
        if not self.cast:
            return None
        return super().has(name, is_player=is_player, players_named=players_named)


class ShinenScenario(Scenario[CharacterSheet], frozen=True, kw_only=True):
    """An evening as written in a file."""

    upfront = Upfront("scenes options")

    scenes: Annotated[tuple[ShinenScene, ...], Meta(max_length=MOST_SCENES)] = ()
    options: Options = Options()
    verses: Annotated[str, Meta(max_length=LONGEST_TABLE)] = ""
    formulas: Formulas = Formulas()
    weapons: Annotated[tuple[Weapon, ...], _SHELF, shelved(shipped_weapons)] = ()
    spells: Annotated[tuple[Spell, ...], _SHELF, shelved(shipped_spells)] = ()
    traits: Annotated[tuple[Trait, ...], _SHELF, shelved()] = ()
    fates: Annotated[tuple[Fate, ...], Meta(max_length=MOST_FATES)] = ()
    deck: Annotated[tuple[Card, ...], Meta(max_length=100)] = ()

    @property
    def library(self) -> Library:
        return Library(self.weapons, self.spells, self.traits, self.fates)

    def script(self) -> tuple[ShinenScene, ...]:
        """With no scene planned, the evening opens in free play."""
        return self.scenes or (ShinenScene(),)

    def validate(self) -> None:
        """Refuse a bad 語り部 table, what is defined twice, and a name that nothing defines."""
        super().validate()
        read_verses(self.verses)
        for field in ("weapons", "spells", "traits", "fates", "deck"):
            keys = (str(getattr(each, "number", each.name)) for each in getattr(self, field))
            if twice := repeated(keys):
                raise Misfit(field, Msg("engine.file.twice", name=twice))
        for each in (*self.fates, *self.deck):
            learned(each)
        for at, sheet in enumerate(self.fighters, 1):
            try:
                self.library.complete(sheet, self.formulas)
            except BadInput as error:
                raise Misfit(f"fighters[{at}]", error.message, (sheet.name,)) from None
