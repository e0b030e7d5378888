"""A ninpo as it is written. Backgrounds, ougi traits and a table's ailments are written alike."""

from functools import cache, cached_property
from typing import Annotated

from msgspec import Meta, Struct

from gyoji.engine.notes import Upfront
from gyoji.engine.reading import conform
from gyoji.engine.state import Name, OptionalName, Prose
from gyoji.engine.tables import read_table
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo import grammar, sentences
from gyoji.games.shinobigami.model.ninpo.words import (
    ACTION_KINDS,
    CHECK_STATS,
    GRID_VERBS,
    STANDING_VERBS,
    Comparison,
    Duration,
    Kind,
    Leaning,
    Recipient,
    SkillRule,
    Stat,
    Targets,
    Trigger,
    Verb,
    Whose,
)
from gyoji.games.shinobigami.model.terms import (
    Ailment,
    Battlefield,
    DamageKind,
    Emotion,
    InfoKind,
    Purpose,
    SkillField,
    Tool,
)
from gyoji.text.message import Msg

Points = Annotated[int, Meta(ge=0, le=20)]
Change = Annotated[int, Meta(ge=-20, le=20)]
Tags = Annotated[tuple[Name, ...], Meta(max_length=10)]
_HOSTILE = (
    *(Verb.DAMAGE, Verb.AILMENT, Verb.SAKANAGI, Verb.REDIRECT),
    *(Verb.LOSE_TOOL, Verb.LOSE_INFO, Verb.LOSE_EMOTION),
)


class When(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Conditions, all of which must hold. Each is read from the holder's side."""

    whose: Whose | None = None
    checks: tuple[Purpose, ...] = ()
    succeeded: bool | None = None
    damage: DamageKind | None = None
    battlefield: Battlefield | None = None
    plot: Comparison | None = None
    life_at_most: Points | None = None
    life_at_least: Points | None = None
    feeling: Leaning | None = None
    knows: InfoKind | None = None
    tag: OptionalName = ""
    ask: Annotated[str, Meta(max_length=200)] = ""


class Effect(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """One thing that a ninpo does. `grammar.TAKES` says which fields go with which verb."""

    upfront = Upfront("do", "do", lambda: grammar.TAKES, exclusive=True)

    do: Verb
    on: Trigger | None = None
    when: When | None = None
    to: Recipient | None = None
    melee: Points = 0
    ranged: Points = 0
    group: Points = 0
    stat: Stat | None = None
    amount: Change = 1
    further: Change | None = None  # the amount of a second copy on one sheet
    lasts: Duration | None = None
    stacks: Annotated[int, Meta(ge=1, le=20)] = 1
    ailment: Ailment | None = None
    own_ailment: OptionalName = ""
    field: SkillField | None = None
    battlefield: Battlefield | None = None
    tool: Tool | None = None
    info: InfoKind | None = None
    emotion: Emotion | None = None

    @cached_property
    def topic(self) -> Stat | Verb:
        """The key under which a rule looks it up. All that bears on a check is one topic."""
        if self.stat in CHECK_STATS or self.do in GRID_VERBS:
            return Stat.CHECK
        return self.stat or self.do

    @cached_property
    def on_target(self) -> bool:
        return self.to is Recipient.TARGET if self.to else self.do in _HOSTILE

    @cached_property
    def needs_target(self) -> bool:
        about_another = self.do in (Verb.GAIN_INFO, Verb.GAIN_EMOTION)
        return self.on_target or about_another


class Ninpo(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """A definition. With no effects it takes those of its name, or else the GM resolves it."""

    upfront = Upfront(
        "name type effects",
        "type",
        lambda: {
            None: ("skill",),
            Kind.ATTACK: ("range", "cost", "skill"),
            Kind.SUPPORT: ("cost", "skill", "on"),
        },
    )

    name: Name
    type: Kind | None = None
    # A number left out is none, or the named definition's; so 0 can replace that one's.
    range: Points | None = None
    cost: Points | None = None
    skill: Skill | None = None
    skill_rule: SkillRule = SkillRule.FIXED
    field: SkillField | None = None  # of a chosen or random skill
    check: bool = True  # whether a support ninpo with a skill needs a check
    targets: Targets | None = None
    life_price: Points | None = None
    tool_price: Points | None = None
    uses: Points | None = None
    per: Duration = Duration.SCENARIO
    stacks: Annotated[int, Meta(ge=1, le=20)] = 1  # of an ailment
    tags: Tags = ()
    on: Trigger | None = None
    when: When | None = None
    effects: Annotated[tuple[Effect, ...], Meta(max_length=12)] = ()
    text: Prose = ""

    def validate(self) -> None:
        grammar.check_definition(self)

    def describe(self) -> Msg:
        """Put the definition into words, to be checked against a book."""
        return sentences.describe(self)

    @cached_property
    def trigger(self) -> Trigger:
        if self.on:
            return self.on
        if self.type in ACTION_KINDS:
            return Trigger.HIT
        return Trigger.ANY_TIME if self.type is Kind.SUPPORT else Trigger.ALWAYS

    def trigger_of(self, effect: Effect) -> Trigger:
        """Say when one of its effects happens. An attack's modifiers hold while it is made."""
        during_action = self.type in ACTION_KINDS and effect.do in STANDING_VERBS
        return effect.on or (Trigger.ALWAYS if during_action and not effect.lasts else self.trigger)

    def whose(self, trigger: Trigger, effect: Effect | None = None) -> Whose:
        """Say whose check, hit, dodge, damage or declaration it waits for."""
        for when in (effect and effect.when, self.when):
            if when and when.whose:
                return when.whose
        return Whose.OTHERS if trigger is Trigger.DECLARED else Whose.MINE

    @cached_property
    def timed(self) -> dict[Trigger, list[Effect]]:
        """Its effects, by when they happen."""
        timed: dict[Trigger, list[Effect]] = {}
        for effect in self.effects:
            timed.setdefault(self.trigger_of(effect), []).append(effect)
        return timed

    @cached_property
    def standing(self) -> dict[Stat | Verb, list[Effect]]:
        """Its effects that always hold, by topic."""
        standing: dict[Stat | Verb, list[Effect]] = {}
        for effect in self.timed.get(Trigger.ALWAYS, ()):
            standing.setdefault(effect.topic, []).append(effect)
        return standing

    @cached_property
    def blows(self) -> list[Effect]:
        """The damage that its hit deals on no condition."""
        on_hit = self.timed.get(Trigger.HIT, ())
        return [e for e in on_hit if e.do is Verb.DAMAGE and e.on_target and not e.when]

    @cached_property
    def by_hand(self) -> bool:
        """Whether its effect is the GM's to resolve. A weakness may be all price and condition."""
        burden = self.cost or self.life_price or self.tool_price or self.uses or self.when
        return not self.effects and not (self.type is Kind.WEAKNESS and burden)

    @property
    def is_trait(self) -> bool:
        return self.type in (Kind.STRENGTH, Kind.WEAKNESS)

    @property
    def rolls(self) -> bool:
        return self.check and (self.skill is not None or self.skill_rule is not SkillRule.FIXED)


@cache
def shipped(name: str) -> tuple[Ninpo, ...]:
    """Read one of the files of definitions that come with Gyoji."""
    return conform(read_table("gyoji.games.shinobigami", name)["ninpo"], tuple[Ninpo, ...])


def shipped_ninpo() -> tuple[Ninpo, ...]:
    return (*shipped("basic"), *shipped("original"))
