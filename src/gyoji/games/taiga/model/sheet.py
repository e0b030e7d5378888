"""What a scenario file holds: characters, a GM's own skills and the rule options."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from gyoji.engine.notes import A_FIGHTER, A_SIDE, STAGING, Upfront, named, shelved
from gyoji.engine.reading import Misfit
from gyoji.engine.scenes import MOST_SCENES, Scene
from gyoji.engine.state import Name, OptionalName, Scenario, Sheet
from gyoji.engine.tables import look_up, repeated
from gyoji.errors import BadInput
from gyoji.games.taiga.model.arts import Art, shipped_skills
from gyoji.games.taiga.model.bounds import Factor, Life, Money, Percent, Reach, Row, Score
from gyoji.games.taiga.model.formulas import Formulas
from gyoji.games.taiga.model.gear import Item, stock_items
from gyoji.games.taiga.model.origins import OF_CALLING, OF_PEOPLE
from gyoji.games.taiga.model.terms import STATS, Calling, Ground, People, Stat
from gyoji.text.message import Msg

MOST_GEAR, MOST_ARTS = 40, 20


class WarriorSheet(Sheet, frozen=True, kw_only=True, omit_defaults=True):
    """A character as a scenario writes them."""

    upfront = Upfront("calling people free_point valour agility spirit hp row skills arts gear")

    # A stat that is left out comes from the class, the people and the free point.
    valour: Score | None = None
    agility: Score | None = None
    spirit: Score | None = None
    calling: Calling = Calling.CITIZEN
    people: People | None = None
    free_point: Stat | None = None
    hp: Life | None = None
    row: Annotated[Row | None, STAGING] = None
    skills: Annotated[
        tuple[Name, ...], Meta(max_length=99), named(shipped_skills, "skills.name")
    ] = ()
    arts: Annotated[tuple[Art, ...], Meta(max_length=MOST_ARTS)] = ()
    gear: Annotated[
        tuple[Name, ...], Meta(max_length=MOST_GEAR), named(stock_items, "items.name")
    ] = ()
    items: Annotated[
        tuple[Item, ...], Meta(max_length=MOST_GEAR)
    ] = ()  # for this sheet's gear alone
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


class Options(Struct, frozen=True, kw_only=True, cache_hash=True):
    """The rule options and stand-in numbers that a scenario can set."""

    free_play: bool = False
    by_hand: bool = False  # Gyoji only keeps cards, gauges and durations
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


class Place(Struct, frozen=True, kw_only=True):
    """The row in which someone starts a scene."""

    who: Annotated[Name, A_FIGHTER]
    row: Row


class TaigaScene(Scene, frozen=True, kw_only=True):
    """A scene with its own ground and rows, and the side that ambushes in it (HR-34)."""

    upfront = Upfront("title fight ending / text / notes / cast / ground ambush / places")

    ground: Ground | None = None
    ambush: Annotated[OptionalName, A_SIDE] = ""
    places: Annotated[tuple[Place, ...], Meta(max_length=100)] = ()

    def named(self) -> tuple[str, ...]:
        return (*self.cast, *(place.who for place in self.places))


class TaigaScenario(Scenario[WarriorSheet], frozen=True, kw_only=True):
    """One fight or several scenes, as a file writes them."""

    upfront = Upfront("ambush ground items skills options")

    scenes: Annotated[tuple[TaigaScene, ...], Meta(max_length=MOST_SCENES)] = ()
    ambush: Annotated[OptionalName, A_SIDE] = ""  # the side that springs it, in the first fight
    budget: Money = 0  # of the first player's side
    reward: Money = 0  # for each player's character, after the ending
    ground: Ground | None = None  # of every scene that has none of its own
    items: Annotated[tuple[Item, ...], Meta(max_length=200), shelved(stock_items)] = ()
    skills: Annotated[tuple[Art, ...], Meta(max_length=200), shelved(shipped_skills)] = ()
    options: Options = Options()
    formulas: Formulas = Formulas()

    def script(self) -> Sequence[TaigaScene]:
        """List the scenes. With none, `free_play` stands for a talk and then a fight."""
        implied = (TaigaScene(), TaigaScene(fight=True)) if self.options.free_play else ()
        scenes = [replace(s, ground=s.ground or self.ground) for s in self.scenes or implied]
        for at, scene in enumerate(scenes):
            if scene.fight:
                scenes[at] = replace(scene, ambush=scene.ambush or self.ambush)
                break
        return scenes

    def validate(self) -> None:
        Scenario.validate(self)
        if name := repeated(art.name for art in self.skills):
            raise Misfit("skills", Msg("engine.file.twice", name=name))
        sides = [(sheet.side or sheet.name,) * 2 for sheet in self.fighters]
        for ambush in filter(None, [scene.ambush for scene in self.script()]):
            look_up(ambush, sides, "bad.ambush")
