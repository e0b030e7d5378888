"""What a scenario file holds: characters, scenes, rule options and the 語り部 table."""

from typing import Annotated

from msgspec import Meta, Struct

from gyoji.engine.notes import A_FIGHTER, Upfront
from gyoji.engine.scenes import MOST_SCENES, Scene
from gyoji.engine.state import Name, OptionalName, Scenario, Sheet
from gyoji.engine.tables import repeated
from gyoji.errors import BadInput
from gyoji.games.shinen.model.cards import HAND_LIMIT
from gyoji.games.shinen.model.terms import Ability, Constellation
from gyoji.games.shinen.model.verses import LONGEST_TABLE, read_verses
from gyoji.text.typed import fold

MOST_ENTRIES = 30

type Value = Annotated[int, Meta(ge=0, le=30)]
type Level = Annotated[int, Meta(ge=0, le=10)]
type Target = Annotated[int, Meta(ge=1, le=99)]
type Hardness = Annotated[int, Meta(ge=0, le=999)]
type Years = Annotated[int, Meta(ge=0, le=9999)]
type Note = Annotated[str, Meta(max_length=200)]
_LIST = Meta(max_length=MOST_ENTRIES)


class Rating(Struct, frozen=True):
    """How good someone is at a skill."""

    value: Value = 6  # 判定値
    level: Level = 2  # how many cards may be played after the roll


class Skill(Rating, frozen=True, kw_only=True):
    """A skill beyond those that everyone has."""

    name: Name


class Weapon(Struct, frozen=True):
    """What a character attacks and parries with."""

    name: OptionalName = ""
    effect: Level = 2
    hardness: Hardness = 25  # 0: part of the body, which cannot parry, break or be dropped


class Bond(Struct, frozen=True):
    """A 縁故, whose value can be added to a check for lifespan."""

    name: Name
    value: Annotated[int, Meta(ge=1, le=10)] = 1


class Fate(Struct, frozen=True):
    """A 運命: a card's number, and what the GM makes of it."""

    number: Annotated[int, Meta(ge=1, le=100)]
    note: Note = ""


class Ward(Struct, frozen=True):
    """A mark (刻印) or a talisman (護符)."""

    constellation: Constellation
    level: Level = 1


class Spell(Struct, frozen=True):
    """A spell, with the numbers that the book would give."""

    name: Name
    constellation: Constellation
    target: Target = 10
    rounds: Annotated[int, Meta(ge=1, le=10)] = 1
    backlash: Level = 1  # each round
    effect: Level = 0  # 0: the GM says what it does
    mental: bool = False
    note: Note = ""


class CharacterSheet(Sheet, frozen=True, kw_only=True):
    """A character as written in a file."""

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
    weapon: Weapon = Weapon(effect=1, hardness=0)
    shield: Hardness = 0
    armour: Annotated[tuple[Value, ...], Meta(max_length=5)] = ()  # each layer's absorption
    bonds: Annotated[tuple[Bond, ...], _LIST] = ()
    fates: Annotated[tuple[Fate, ...], _LIST] = ()
    marks: Annotated[tuple[Ward, ...], _LIST] = ()
    talismans: Annotated[tuple[Ward, ...], _LIST] = ()
    spells: Annotated[tuple[Spell, ...], _LIST] = ()

    def rating(self, ability: Ability) -> Rating:
        """Their rating in an ability. A stat counts as a skill of level 0."""
        rating: Rating | int = getattr(self, ability.name.lower())
        return Rating(rating, 0) if isinstance(rating, int) else rating

    def validate(self) -> None:
        """Refuse a skill, a bond or a spell that is named twice."""
        skills = [*(ability.value for ability in Ability), *(skill.name for skill in self.skills)]
        for names in (skills, [b.name for b in self.bonds], [s.name for s in self.spells]):
            if twice := repeated(names):
                raise BadInput("refused.name_twice", name=twice)


class Options(Struct, frozen=True):
    """Readings of the chat rules, and then the numbers that stand in for the base game's."""

    only_91_cards: bool = False
    madness_in_first_deal: bool = True
    berserk_defends: bool = True
    absorb_per_hit: bool = False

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

    upfront = Upfront("title dream ritual fight / text / notes / enter leave")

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

    def script(self) -> tuple[ShinenScene, ...]:
        """With no scene planned, the evening opens in free play."""
        return self.scenes or (ShinenScene(),)

    def validate(self) -> None:
        """Refuse a bad 語り部 table."""
        super().validate()
        read_verses(self.verses)
