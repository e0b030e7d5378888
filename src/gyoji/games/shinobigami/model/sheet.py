"""What a file holds: a character, a scenario, and the table's options."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from gyoji.dice.formula import DiceFormula
from gyoji.engine.notes import A_FIGHTER, STAGING, Upfront, in_grid, named, shelved
from gyoji.engine.scenes import MOST_SCENES, Scene
from gyoji.engine.state import INTERNAL, Name, OptionalName, Prose, Scenario, Sheet
from gyoji.engine.tables import repeated
from gyoji.errors import BadInput
from gyoji.games.shinobigami.model.grid import COLUMNS, FIELD_OF, Layout, Skill, gaps_beside
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo, Points, Tags, shipped_ninpo
from gyoji.games.shinobigami.model.ninpo.kit import Kit, defined, kit_of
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
from gyoji.text.typed import fold

MOST_ABILITIES = 30
# Each is a name, or a definition in place. The GM changes them whole, not value by value.
Abilities = Annotated[tuple[Name | Ninpo, ...], Meta(max_length=MOST_ABILITIES), INTERNAL]
Who = Annotated[Name, A_FIGHTER]
Cycles = Annotated[int, Meta(ge=0, le=20)]
MOST_MERIT = 9999


def _of(*kinds: Kind) -> Meta:
    return named(shipped_ninpo, "ninpo.name", ("type", kinds))


Learned = Annotated[Abilities, _of(Kind.ATTACK, Kind.SUPPORT, Kind.EQUIPMENT)]


class Ougi(Struct, frozen=True, kw_only=True):
    """An ougi (奥義), with its strengths and weaknesses."""

    name: Name
    kind: OugiKind | None  # None only in the eyes of those who do not know it
    skill: Skill | None = None
    traits: Annotated[Abilities, _of(Kind.STRENGTH, Kind.WEAKNESS)] = ()  # 強み and 弱み
    ninpo: Learned = ()  # what 追加忍法 adds
    text: Prose = ""

    def validate(self) -> None:
        extra = self.kind is OugiKind.EXTRA
        if self.kind is None or not (self.skill or extra):
            raise BadInput("bad.ougi", name=self.name)
        if extra != bool(self.ninpo):
            raise BadInput("bad.extra_ninpo", name=self.name)


class NinjaSheet(Sheet, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """A ninja as written in a file."""

    upfront = Upfront("clan school skills ninpo ougi tools")

    clan: Clan | None = None
    school: OptionalName = ""  # a 下位流派, a 古流, or a clan of the table's own
    speciality: SkillField | None = None  # 得意分野, instead of the clan's
    skills: Annotated[tuple[Skill, ...], Meta(max_length=66), in_grid(FIELDS, COLUMNS)] = ()
    gaps: tuple[Gap, ...] = ()  # filled, besides the clan's
    ninpo: Learned = ()
    reserve: Learned = ()  # 控え: they work only while something grants them
    background: Annotated[Abilities, _of(Kind.BACKGROUND)] = ()
    ougi: Annotated[tuple[Ougi, ...], Meta(max_length=6)] = ()
    tools: Annotated[tuple[Tool, ...], Meta(max_length=20), INTERNAL] = ()
    special_tools: Annotated[Abilities, _of(Kind.SUPPORT)] = ()  # 特殊忍具
    ailments: Annotated[Abilities, _of(Kind.AILMENT)] = ()  # own ones that its abilities inflict
    extra_life: Points = 0  # besides what ninpo give
    life: Annotated[int, Meta(ge=1, le=99)] | None = None  # plain points, instead of six fields
    # whose follower (従者) this is
    master: Annotated[OptionalName, INTERNAL, A_FIGHTER, STAGING] = ""
    tags: Tags = ()
    threat: Points | None = None  # an enemy's 脅威度
    rank: OptionalName = ""  # 階級
    belief: OptionalName = ""  # 信念
    creed: Annotated[str, Meta(max_length=200)] = ""  # 流儀
    cover: OptionalName = ""  # 表の顔
    profile: Prose = ""  # 設定
    merit: Annotated[int, Meta(ge=-MOST_MERIT, le=MOST_MERIT)] = 0  # 功績点

    @property
    def comes_with(self) -> str:
        return self.master

    @property
    def has_attack(self) -> bool:
        return bool(self.skills or self.ougi)  # without a skill, only a special hits

    @property
    def waits_offstage(self) -> bool:
        return self.offstage and (self.npc or bool(self.master))

    def validate(self) -> None:
        if twice := repeated(self.skills):
            raise BadInput("engine.file.twice", name=twice)

    @cached_property
    def kit(self) -> Kit:
        """Sort the sheet's abilities by when they matter, once `Library.complete` has run."""
        return kit_of(self.ninpo + self.background, self.reserve, sum(self.traits, ()))

    @cached_property
    def traits(self) -> list[tuple[Ninpo, ...]]:
        """The 強み and 弱み of each ougi."""
        return [defined(ougi.traits) for ougi in self.ougi]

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
        field = self.speciality or (self.clan and FIELDS[list(Clan).index(self.clan)])
        return Layout(filled | gaps_beside(FIELDS.index(field)) if field else filled)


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
    give_ougi: bool = True
    give_tools: bool = True
    late_flashback: bool = True
    sway_from_afar: bool = True
    ask_to_withdraw: bool = True
    last_blow: bool = True
    side_spoils: bool = True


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
    mission_merit: Points = 3
    other_merit: Points = 1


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


class NinjaScene(Scene, frozen=True, kw_only=True):
    """A scene that the GM has prepared: the introduction, a master scene, a fight or an ending."""

    upfront = Upfront("title fight ending after_cycle / text / notes / cast")

    after_cycle: Cycles = 0  # 0: as soon as the scene before it is over
    phase: Phase | None = None  # from this scene on
    battlefield: Battlefield | None = None

    def has(self, name: str, *, is_player: bool, players_named: bool) -> bool | None:
        """Send nobody off: a ninja who is not in this scene still has their own, and a 秘密."""
        return fold(name) in map(fold, self.cast) or None


class ShinobigamiScenario(Scenario[NinjaSheet], frozen=True, kw_only=True, cache_hash=True):
    """One fight, or an evening of cycles that ends in the climax."""

    upfront = Upfront("cycles phase battlefield scenes handouts prizes options")

    scenes: Annotated[tuple[NinjaScene, ...], Meta(max_length=MOST_SCENES)] = ()
    cycles: Cycles = 0  # 0: only the scenes, or else one fight
    phase: Phase = Phase.MAIN  # without cycles
    battlefield: Battlefield = Battlefield.PLAIN  # without cycles, or of the climax
    ninpo: Annotated[
        tuple[Ninpo, ...], Meta(max_length=1000), shelved(shipped_ninpo, "effects")
    ] = ()
    # Sheets that ninpo summon, or turn their user into.
    stock: Annotated[tuple[NinjaSheet, ...], Meta(max_length=50)] = ()
    emotions: Annotated[tuple[Bond, ...], Meta(max_length=500)] = ()
    knowledge: Annotated[tuple[Knowledge, ...], Meta(max_length=500)] = ()
    options: Options = Options()
    stand_ins: StandIns = StandIns()

    def script(self) -> Sequence[NinjaScene]:
        """List the scenes. An evening gets the introduction, climax and ending that it lacks."""
        if not self.cycles:
            return self.scenes
        scenes = [scene for scene in self.scenes if not scene.ending]
        endings = [scene for scene in self.scenes if scene.ending] or [NinjaScene(ending=True)]
        if not any(scene.phase is Phase.CLIMAX for scene in scenes):
            unplaced = [
                at for at, s in enumerate(scenes) if s.fight and not (s.phase or s.after_cycle)
            ]
            if unplaced:
                scenes[unplaced[-1]] = replace(scenes[unplaced[-1]], phase=Phase.CLIMAX)
            else:
                scenes.append(NinjaScene(fight=True, phase=Phase.CLIMAX))
        if scenes[0].after_cycle or scenes[0].phase is Phase.CLIMAX:
            scenes.insert(0, NinjaScene())
        return scenes + endings
