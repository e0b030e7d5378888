"""What a file holds: a character, a scenario, and the table's options."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from gyoji.dice.formula import DiceFormula
from gyoji.engine.notes import A_FIGHTER, STAGING, Upfront, in_grid, named, shelved
from gyoji.engine.state import INTERNAL, Name, OptionalName, Prose, Scenario, Sheet
from gyoji.engine.tables import repeated
from gyoji.errors import BadInput
from gyoji.games.shinobigami.model.grid import COLUMNS, FIELD_OF, Layout, Skill, gaps_beside
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo, Points, Tags, shipped_ninpo
from gyoji.games.shinobigami.model.ninpo.kit import Kit, kit_of
from gyoji.games.shinobigami.model.ninpo.words import Kind
from gyoji.games.shinobigami.model.terms import (
    FIELDS,
    Battlefield,
    Clan,
    Emotion,
    Gap,
    InfoKind,
    OugiKind,
    Phase,
    SkillField,
    Tool,
)

MOST_ABILITIES = 30
# Each is a name, or a definition in place. The GM changes them whole, not value by value.
Abilities = Annotated[tuple[Name | Ninpo, ...], Meta(max_length=MOST_ABILITIES), INTERNAL]
Who = Annotated[Name, A_FIGHTER]


def _of(*kinds: Kind) -> Meta:
    return named(shipped_ninpo, "ninpo.name", lambda ninpo: ninpo.type in kinds)


class Ougi(Struct, frozen=True, kw_only=True):
    """An ougi (奥義), with its strengths and weaknesses."""

    name: Name
    kind: OugiKind | None  # None only in the eyes of those who do not know it
    skill: Skill | None
    traits: Annotated[Abilities, _of(Kind.STRENGTH, Kind.WEAKNESS)] = ()  # 強み and 弱み
    text: Prose = ""

    def validate(self) -> None:
        if self.kind is None or self.skill is None:
            raise BadInput("bad.ougi", name=self.name)


class NinjaSheet(Sheet, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """A ninja as written in a file."""

    upfront = Upfront("clan skills ninpo ougi tools")

    clan: Clan | None = None
    skills: Annotated[tuple[Skill, ...], Meta(max_length=66), in_grid(FIELDS, COLUMNS)] = ()
    gaps: tuple[Gap, ...] = ()  # filled, besides the clan's
    ninpo: Annotated[Abilities, _of(Kind.ATTACK, Kind.SUPPORT, Kind.EQUIPMENT)] = ()
    background: Annotated[Abilities, _of(Kind.BACKGROUND)] = ()
    ougi: Annotated[tuple[Ougi, ...], Meta(max_length=6)] = ()
    tools: Annotated[tuple[Tool, ...], Meta(max_length=20), INTERNAL] = ()
    extra_life: Points = 0  # besides what ninpo give
    life: Annotated[int, Meta(ge=1, le=99)] | None = None  # plain points, instead of six fields
    # whose follower (従者) this is
    master: Annotated[OptionalName, INTERNAL, A_FIGHTER, STAGING] = ""
    tags: Tags = ()

    def validate(self) -> None:
        if twice := repeated(self.skills):
            raise BadInput("engine.file.twice", name=twice)

    @cached_property
    def kit(self) -> Kit:
        """Sort the sheet's abilities by when they matter, once `Library.complete` has run."""
        return kit_of(self.ninpo + self.background)

    @cached_property
    def as_seen(self) -> dict[object, NinjaSheet]:
        """A cache in which `known` keeps this sheet as others see it."""
        return {}

    @cached_property
    def skills_in(self) -> dict[SkillField, int]:
        return {field: sum(FIELD_OF[s] is field for s in self.skills) for field in SkillField}

    @cached_property
    def ougi_by_kind(self) -> dict[OugiKind, list[int]]:
        kinds = [ougi.kind for ougi in self.ougi]
        return {k: [at for at, each in enumerate(kinds) if each is k] for k in kinds if k}

    @cached_property
    def layout(self) -> Layout:
        filled = frozenset(list(Gap).index(gap) for gap in self.gaps)
        return Layout(filled | gaps_beside(list(Clan).index(self.clan)) if self.clan else filled)


class Options(Struct, frozen=True, kw_only=True):
    """Where tables differ. docs/games/shinobigami.md explains each."""

    cost_per_ninpo: bool = False
    plot_covers_cost: bool = False
    gm_sees_plots: bool = False
    fumble_floor: bool = False
    sakanagi_at_plot: bool = False
    sakanagi_at_once: bool = False
    special_damage: bool = True
    own_damage_drops: bool = False
    break_per_target: bool = False
    immortal_at_zero: bool = True
    pill_at_zero: bool = False
    climax_limit: bool = False
    own_info_only: bool = False
    open_sides: bool = False


class StandIns(Struct, frozen=True, kw_only=True):
    """Numbers that a GM who owns the book may want to replace."""

    special_bonus: DiceFormula = "1D6"
    critical_range: Points = 1
    critical_loss: Points = 4
    area_range: Points = 3
    area_loss: Points = 2
    guard: Points = 4
    jammed_die: Annotated[int, Meta(ge=1, le=6)] = 1
    immortal_heal: DiceFormula = "1D6"
    pill_heal: Points = 1
    most_tools: Points = 6
    early_budget: Points = 6
    recovery_heal: Points = 1
    flashback_check: Points = 3
    flashback_damage: Points = 1


class Handout(Struct, frozen=True, kw_only=True):
    """A ninja's mission (使命), which is public, and their secret (秘密)."""

    who: Who
    mission: Prose = ""
    secret: Prose = ""


class Prize(Struct, frozen=True, kw_only=True):
    """A prize (プライズ), and who holds it."""

    name: Name
    holder: Annotated[OptionalName, A_FIGHTER] = ""  # a name in a file, an id in a match
    secret: Prose = ""  # for whoever holds it


class Bond(Struct, frozen=True, kw_only=True):
    """An emotion that one ninja starts with toward another."""

    who: Who
    toward: Who
    emotion: Emotion


class Knowledge(Struct, frozen=True, kw_only=True):
    """A piece of information that one ninja starts with about another."""

    who: Who
    about: Who
    info: InfoKind


class ShinobigamiScenario(Scenario[NinjaSheet], frozen=True, kw_only=True, cache_hash=True):
    """One fight, or an evening of cycles that ends in the climax."""

    upfront = Upfront("cycles phase battlefield handouts prizes options")

    cycles: Annotated[int, Meta(ge=0, le=20)] = 0  # 0: one fight, with no evening around it
    phase: Phase = Phase.MAIN  # of that one fight
    battlefield: Battlefield = Battlefield.PLAIN  # of that one fight, or of the climax
    ninpo: Annotated[
        tuple[Ninpo, ...], Meta(max_length=1000), shelved(shipped_ninpo, "effects")
    ] = ()
    handouts: Annotated[tuple[Handout, ...], Meta(max_length=100)] = ()  # type: ignore[assignment]
    prizes: Annotated[tuple[Prize, ...], Meta(max_length=100)] = ()  # type: ignore[assignment]
    emotions: Annotated[tuple[Bond, ...], Meta(max_length=500)] = ()
    knowledge: Annotated[tuple[Knowledge, ...], Meta(max_length=500)] = ()
    options: Options = Options()
    stand_ins: StandIns = StandIns()
