"""A ninpo as it is written. Backgrounds, ougi traits and a table's ailments are written alike."""

from collections.abc import Sequence
from enum import Enum
from functools import cache, cached_property
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from gyoji.engine.abilities.definition import Ability
from gyoji.engine.abilities.verbs import Amount, How, Manual, People
from gyoji.engine.notes import Upfront
from gyoji.engine.reading import conform
from gyoji.engine.state import Name
from gyoji.engine.tables import read_table
from gyoji.games.shinobigami.model.grid import Skill
from gyoji.games.shinobigami.model.ninpo import grammar, sentences, shorthand
from gyoji.games.shinobigami.model.ninpo.shorthand import Points as Points
from gyoji.games.shinobigami.model.ninpo.verbs import (
    Cancel,
    Damage,
    Effect,
    Modify,
    Reroll,
    Succeed,
    goes_to_target,
    needs_target,
)
from gyoji.games.shinobigami.model.ninpo.words import (
    ACTION_KINDS,
    AUTOMATIC,
    BY_CHOICE,
    SHARED,
    WORDS,
    Duration,
    Kind,
    SkillRule,
    Stat,
    Targets,
    Trigger,
)
from gyoji.games.shinobigami.model.terms import DamageKind, Purpose, SkillField, Tool
from gyoji.text.message import Msg, Text

Change = Annotated[int, Meta(ge=-20, le=20)]
Tags = Annotated[tuple[Name, ...], Meta(max_length=10)]


class Ninpo(Ability[Trigger, Duration, Effect], frozen=True, kw_only=True, cache_hash=True):
    """A definition. With no effects it takes those of its name, or else the GM resolves it."""

    words = WORDS
    upfront = Upfront(
        "name type effects",
        "type",
        lambda: {
            None: ("skill",),
            Kind.ATTACK: ("range", "cost", "skill"),
            Kind.SUPPORT: ("cost", "skill", "on"),
        },
    )

    type: Kind | None = None
    style: DamageKind | None = None  # of an attack, if not that of its first damage
    # A number left out is none, or the named definition's; so 0 can replace that one's.
    range: Points | None = None
    cost: Points | None = None
    cost_varies: bool = False  # its user picks the cost, from `cost` up
    skill: Skill | None = None
    skill_rule: SkillRule = SkillRule.FIXED
    field: SkillField | None = None  # of a chosen or random skill
    check: bool = True  # whether a support ninpo with a skill needs a check
    contested: bool = False  # of several declared at once, only the highest total works
    targets: Targets | None = None
    target_count: Amount = ""  # exactly so many, if there are
    among: People = ""  # whom it can be aimed at, if not the others in the scene
    also_on: tuple[Trigger, ...] = ()  # further triggers at which it can be used
    anywhere: bool = False  # it works from outside the scene too
    optional: bool = False  # equipment that its holder chooses to use
    life_price: Points | None = None
    tool_price: Points | None = None
    tool_kinds: tuple[Tool, ...] = ()  # that can pay the price, if not any
    provisional: bool = False  # read off a sheet's text: a definition of its name comes first
    stacks: Annotated[int, Meta(ge=1, le=20)] = 1  # of an ailment

    @classmethod
    def respell(cls, data: dict[str, Any]) -> dict[str, Any]:
        return shorthand.spelt_out(data)

    def validate(self) -> None:
        grammar.check_definition(self)

    def heading(self) -> Text:
        return sentences.heading(self)

    def describe(self) -> Msg:
        return sentences.describe(self)

    @cached_property
    def trigger(self) -> Trigger:
        if self.on:
            return self.on
        if self.type in ACTION_KINDS:
            return Trigger.HIT
        return Trigger.ANY_TIME if self.type is Kind.SUPPORT else Trigger.ALWAYS

    @property
    def is_optional(self) -> bool:
        return self.optional or self.type is Kind.SUPPORT

    def trigger_of(self, effect: Effect) -> Enum:
        """Say when one of its effects happens, or is left. An attack's modifiers hold for it."""
        if not effect.stands:
            return super().trigger_of(effect)
        during_action = self.type in ACTION_KINDS and not effect.is_left
        return effect.on or (Trigger.ALWAYS if during_action else self.trigger)

    @cached_property
    def timed(self) -> dict[Enum, list[Effect]]:
        """Its effects, by when they happen. A lasting modifier's `on` is when it is left."""
        timed: dict[Enum, list[Effect]] = {}
        for effect in self.effects:
            left = replace(effect, on=None) if effect.stands and effect.is_left else effect
            timed.setdefault(self.trigger_of(effect), []).append(left)
        return timed

    @cached_property
    def offered_at(self) -> list[Trigger]:
        """The triggers at which its holder can choose to use it."""
        trigger = self.trigger
        if self.by_hand and trigger is Trigger.ALWAYS:
            return [Trigger.ANY_TIME]  # only its holder can tell when it matters
        if not (self.is_optional or (self.by_hand and trigger in BY_CHOICE)):
            return []
        implied = (Trigger.TURN, Trigger.DRAMA) if trigger is Trigger.ANY_TIME else ()
        return list(dict.fromkeys([trigger, *implied, *self.also_on]))

    @cached_property
    def standing(self) -> dict[object, list[Effect]]:
        """Its effects that always hold, by topic, less its `extra_life`."""
        found: dict[object, list[Effect]] = {}
        for effect in self.timed.get(Trigger.ALWAYS, ()):
            if not self._life_added_by(effect):
                found.setdefault(effect.topic, []).append(effect)
        return found

    @cached_property
    def extra_life(self) -> int:
        """The life that it gives its holder on no condition. Life is read too often to ask."""
        return sum(map(self._life_added_by, self.timed.get(Trigger.ALWAYS, ())))

    def _life_added_by(self, effect: Effect) -> int:
        match effect:
            case Modify(stat=Stat.EXTRA_LIFE, how=How.ADD, amount=int(points), to="", when=""):
                return 0 if self.when or self.is_optional else points
        return 0

    @cached_property
    def works_at(self) -> list[Enum]:
        """The triggers at which it works with no choice. A hit and a dodge see to an attack's."""
        if self.type in ACTION_KINDS:
            return [each for each in self.timed if each not in (Trigger.HIT, Trigger.DODGE)]
        if self.is_optional:
            return [each for each in self.timed if each not in (self.trigger, Trigger.TRAPPED)]
        return [self.trigger] if self.by_hand else list(self.timed)

    @cached_property
    def topics(self) -> frozenset[object]:
        """Every trigger, stat and rule that holding it bears on."""
        shared = [(e.topic, SHARED) for e in self.timed.get(Trigger.ALWAYS, ()) if e.to]
        automatic = [(trigger, AUTOMATIC) for trigger in self.works_at]
        return frozenset([*self.offered_at, *self.works_at, *automatic, *self.standing, *shared])

    def due(self, trigger: Trigger) -> Sequence[Effect]:
        """List its effects at a trigger. One that has none at all is the GM's to resolve."""
        if self.by_hand:
            return [Manual()] if trigger is self.trigger else ()
        return self.timed.get(trigger, ())

    def whose_at(self, trigger: Trigger, effect: Effect | None = None) -> str:
        """Say whose moment it waits for. Blank: its holder's."""
        own = effect.whose if effect and not (effect.is_left and effect.on) else ""
        return own or self.whose or ("自分以外" if trigger is Trigger.DECLARED else "")

    @cached_property
    def blows(self) -> list[dict[DamageKind, int | str]]:
        """The damage that its hit deals on no condition."""
        on_hit = (e for e in self.due(Trigger.HIT) if not (e.when or e.is_left))
        return [e.points for e in on_hit if isinstance(e, Damage) and goes_to_target(e)]

    @cached_property
    def damage_kinds(self) -> list[DamageKind]:
        """The kinds of damage that it can deal, its `style` first."""
        points = (e.points for e in self.effects if isinstance(e, Damage))
        kinds = [kind for given in points for kind, n in given.items() if n or len(given) == 1]
        return [self.style, *kinds] if self.style else kinds

    @cached_property
    def needs_target(self) -> bool:
        return any(map(needs_target, self.timed.get(self.trigger, ())))

    @cached_property
    def changes_the_roll(self) -> bool:
        """Whether what it does after a roll can change how the check comes out."""
        return any(
            isinstance(e, Reroll | Succeed | Cancel)
            or (isinstance(e, Modify) and e.topic is Stat.CHECK and not e.is_left)
            for e in self.due(Trigger.AFTER_CHECK)
        )

    @cached_property
    def purposes(self) -> list[Purpose]:
        """The checks that its condition allows, as far as can be told before there is one."""
        return grammar.purposes_in(self.when)

    @cached_property
    def by_hand(self) -> bool:
        """Whether its effect is the GM's to resolve. A weakness may be all price and condition."""
        burden = self.cost or self.life_price or self.tool_price or self.uses or self.when
        return not self.effects and not (self.type is Kind.WEAKNESS and burden)

    @cached_property
    def is_trait(self) -> bool:
        return self.type in (Kind.STRENGTH, Kind.WEAKNESS)

    @cached_property
    def aims_at_one(self) -> bool:
        return self.targets in (None, Targets.ONE) and self.target_count == ""

    @cached_property
    def is_free(self) -> bool:
        return not (self.cost or self.uses or self.life_price or self.tool_price)

    @cached_property
    def reach(self) -> int:
        """Its range as written. A support ninpo that gives none reaches everyone."""
        return 99 if self.range is None and self.type is not Kind.ATTACK else self.range or 0

    @cached_property
    def rolls(self) -> bool:
        return self.check and (self.skill is not None or self.skill_rule is not SkillRule.FIXED)


@cache
def shipped_ninpo() -> tuple[Ninpo, ...]:
    """Read the definitions that come with Gyoji."""
    files = [read_table("gyoji.games.shinobigami", name)["ninpo"] for name in ("basic", "original")]
    return conform([each for file in files for each in file], tuple[Ninpo, ...])
