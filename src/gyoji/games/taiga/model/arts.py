"""A skill's definition, and those that Gyoji ships. On a sheet, one is called an art."""

from collections.abc import Collection, Iterable
from enum import Enum
from functools import cache, cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins

from gyoji.dice.formula import DiceFormula
from gyoji.engine.abilities.checking import learned_variables
from gyoji.engine.abilities.definition import Ability
from gyoji.engine.abilities.sentences import in_words
from gyoji.engine.abilities.verbs import Amount, Condition, How, Modify, People
from gyoji.engine.notes import Name, OptionalName, Prose, Upfront, only
from gyoji.engine.reading import Misfit, conform
from gyoji.engine.tables import read_table
from gyoji.errors import BadInput
from gyoji.games.taiga.model.bounds import Bonus, Factor, Score
from gyoji.games.taiga.model.terms import (
    CHOSEN,
    IN_A_TURN,
    Duration,
    Spread,
    Stat,
    Status,
    Timing,
    Value,
    name_of,
)
from gyoji.games.taiga.model.verbs import WORDS, AnyEffect
from gyoji.games.taiga.upgrades import art_as_a_definition
from gyoji.text.message import Msg, Text
from gyoji.text.typed import fold

_SHOWN_FOR = {
    **dict.fromkeys(IN_A_TURN, ("aim", "check", "resist")),
    Timing.ATTACK: ("spread", "far", "stat"),
}


def refuse_idle_keys(table: Struct, kind: Enum, working: Collection[str]) -> None:
    """Refuse a key that does nothing for this kind. Most often `kind` has been left out."""
    written = to_builtins(table)
    if idle := [key for key in written if key not in working]:
        keys = [Msg("bad.key", label=Msg(f"field.{key}"), file_key=key) for key in idle]
        raise BadInput("bad.idle_keys", name=written["name"], kind=kind, keys=keys)


class _ShortArt(Struct, kw_only=True, omit_defaults=True):
    """An art written as a few numbers, with no effects."""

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
    rounds: Score = 1

    def validate(self) -> None:
        keys = "check difficulty heal effect amount rounds"
        if self.timing is Timing.ATTACK:
            keys = "attack multiplier total damage extra"
        refuse_idle_keys(self, self.timing, f"name uses timing text {keys}".split())


class Art(Ability[Timing, Duration, AnyEffect], frozen=True, kw_only=True, cache_hash=True):
    """A skill. One with no effects takes its cost and its roll, and leaves the rest to the GM."""

    words = WORDS
    upfront = Upfront("name", "on", lambda: _SHOWN_FOR)

    also: Annotated[
        tuple[Timing, ...], Meta(max_length=4), only(t for t in Timing if t in CHOSEN)
    ] = ()
    aim: People = ""  # whom it can be used on; blank: oneself
    check: Stat | None = None  # rolled first. With `resist` alone, its user picks the stat
    difficulty: Amount = 10
    resist: Stat | None = None  # the target's, which makes the check a contest
    spread: Spread = Spread.ONE
    far: bool = False  # its attack goes any distance, and across the field's edge (HR-29)
    stat: Stat | None = None  # which its attack must use
    moves: Amount = 0  # that it costs
    free: Condition = ""  # when it spends no use
    spends: OptionalName = ""  # the skill whose use pays for it, if not its own
    quiet: bool = False  # used on oneself, it keeps 隠密
    while_down: bool = False  # it is for the downed alone

    @classmethod
    def respell(cls, data: dict[str, Any]) -> dict[str, Any]:
        """Turn an art that is written as a few numbers into a definition."""
        keys, short = {fold(key) for key in data}, {*_ShortArt.__struct_fields__}
        if keys & {"on", "effects"}:
            return {"on" if fold(key) == "timing" else key: each for key, each in data.items()}
        if keys <= short or keys & (short - {*cls.__struct_fields__}):
            return art_as_a_definition(to_builtins(conform(data, _ShortArt)))
        return data

    @property
    def is_optional(self) -> bool:
        return self.on in CHOSEN

    @cached_property
    def is_counted(self) -> bool:
        """Whether it is a chosen skill with a plain number of uses for the game."""
        chosen = self.is_optional or not CHOSEN.isdisjoint(self.timed)
        return chosen and self.per is None and (self.uses == "" or isinstance(self.uses, int))

    @property
    def is_unlearned(self) -> bool:
        """Whether its choice on learning is yet to be made, so that nobody can hold it."""
        return bool(self.learn) and not self.chosen

    def label(self) -> Text:
        return name_of(self.name)

    def heading(self) -> Text:
        roll = ("contest" if self.check else "any_contest") if self.resist else "check"
        parts = {
            "also": self.also,
            "aim": self.aim,
            roll: self.check or self.resist,
            "spread": self.spread is not Spread.ONE,
            "far": self.far,
            "stat": self.stat,
            "moves": self.moves,
            "free": self.free,
            "spends": self.spends,
            "quiet": self.quiet,
            "while_down": self.while_down,
        }
        values = in_words(WORDS, self, learned_variables(self)) | {"spends": name_of(self.spends)}
        told = [Msg(f"art.{key}", **values) for key, holds in parts.items() if holds]
        return Msg("list", all=told) if told else ""

    def validate(self) -> None:
        Ability.validate(self)
        if any(timing not in CHOSEN for timing in self.also) or (
            self.also and not self.is_optional
        ):
            raise Misfit("also", Msg("bad.also"))
        for at, effect in enumerate(self.effects, 1):
            if (
                isinstance(effect, Modify)
                and effect.stat is Value.EXTRA
                and effect.how is not How.ADD
            ):
                raise Misfit(f"effects[{at}].how", Msg("bad.extra"))


@cache
def shipped(table: str = "skills") -> dict[str, Art]:
    """Read the definitions of `data/<table>.toml`, by name."""
    entries = read_table("gyoji.games.taiga", table)[table]
    return {entry["name"]: conform(entry, Art) for entry in entries}


def shipped_skills() -> Iterable[Art]:
    return shipped().values()
