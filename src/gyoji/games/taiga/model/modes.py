"""Splits a definition into its ways of being used, each of which has one timing.

幻覚 has three: an action, a die on an attack and a die on a defence. They share its uses.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, cast

from msgspec.structs import asdict, replace

from gyoji.engine.abilities.checking import learned
from gyoji.engine.abilities.expressions import compiled
from gyoji.engine.abilities.verbs import Choose, Let, Modify
from gyoji.games.taiga.model.arts import Art
from gyoji.games.taiga.model.terms import (
    CHOSEN,
    IN_A_TURN,
    TO_A_ROLL,
    WITH_A_ROLL,
    Duration,
    Spread,
    Timing,
)
from gyoji.games.taiga.model.verbs import WORDS, AnyEffect, Attack
from gyoji.text.message import Text

_OF_AN_ATTACK = (Timing.HIT, Timing.WOUNDING, Timing.AFTER_ATTACK)
_WITH_SOMETHING_IN_HAND = (*WITH_A_ROLL, *TO_A_ROLL, Timing.HIT, Timing.ALWAYS)
_OF_EVERY_MODE = ("name", "uses", "per", "tags", "text", "spends", "quiet")


class Mode(Art, frozen=True, kw_only=True):
    """One way of using a skill, an art or an item."""

    key: str  # its name, with its timing if a turn offers several
    look: Text
    whole: Art  # the definition that it comes from
    own: bool = False  # it is one of a sheet's arts
    counted: bool = False  # in `Warrior.uses` or `art_uses`, where the GM can set it

    @cached_property
    def id(self) -> str:
        return f"art {self.key}" if self.own else self.key

    @cached_property
    def now(self) -> Sequence[AnyEffect]:
        """The effects that are done when it is used. Its modifiers are read as the roll is made."""
        return self.timed.get(self.trigger, ())

    @cached_property
    def topics(self) -> frozenset[object]:
        return frozenset(effect.topic for effect in self.now)

    @cached_property
    def is_a_way(self) -> bool:
        """Whether it decides whom an attack can strike."""
        return self.far or self.spread is not Spread.ONE

    @cached_property
    def reaches_others(self) -> bool:
        """Whether it works by itself on another warrior or at another's moment, or its marks do."""
        if any(each.bearer or (each.whose and each.is_left) for each in self.effects):
            return True
        wide = self.whose or any(each.whose or (each.to and each.stands) for each in self.effects)
        return bool(wide) and not self.is_optional

    @property
    def is_paid_as_an_art(self) -> bool:
        return self.own and not self.spends

    def is_among(self, skills: Sequence[str]) -> bool:
        """Whether it takes a use of one of these skills."""
        return self.counted and not self.is_paid_as_an_art and (self.spends or self.name) in skills

    def label(self) -> Text:
        return self.look


def modes_of(art: Art, look: Text, *, own: bool = False, counted: bool = False) -> Iterator[Mode]:
    """Yield each chosen way of using a definition, and then whatever works by itself."""
    art = learned(art)
    fields: dict[str, Any] = {
        "look": look,
        "own": own,
        "counted": counted,
        "key": art.name,
        "whole": art,
    }
    header = asdict(art) | fields | ({"uses": ""} if counted else {})
    shared = {key: header[key] for key in (*_OF_EVERY_MODE, *fields)}
    attacks = art.on is Timing.ATTACK or any(isinstance(each, Attack) for each in art.effects)
    main, passive, others = [], [], dict[Timing, list[AnyEffect]]()
    for effect in art.effects:
        timing = cast(Timing, art.trigger_of(effect))
        if timing is not art.on and timing in CHOSEN:
            others.setdefault(timing, []).append(effect)
        elif not art.is_optional or timing is art.on or (attacks and timing in _OF_AN_ATTACK):
            main.append(effect)
        else:
            passive.append(effect)
    yield _mode(header, effects=main)
    for timing in art.also:
        effects = [e if e.is_left or e.on != art.on else replace(e, on=None) for e in main]
        yield _mode(header, effects=effects, on=timing, key=_key(art, timing))
    for timing, (first, *rest) in others.items():  # its first effect says when it is on offer
        effects, key = [replace(first, when=""), *rest], _key(art, timing)
        yield _mode(shared, effects=effects, on=timing, key=key, when=first.when, whose=first.whose)
    if passive:
        yield _mode(shared, effects=passive, uses="")


def _key(art: Art, timing: Timing) -> str:
    return f"{art.name} {timing}" if timing in IN_A_TURN else art.name


def _mode(header: dict[str, Any], **fields: Any) -> Mode:
    """Make a mode whose plain modifiers hold for its roll or, if it has none, for the round."""
    mode = Mode(**header | fields)
    attacks = any(isinstance(each, Attack) for each in mode.effects)
    names_values = any(isinstance(each, Choose | Let) for each in mode.effects)
    effects = []
    for effect in mode.effects:
        timing = mode.trigger_of(effect)
        if effect.stands and not effect.is_left:
            if timing in WITH_A_ROLL or (attacks and timing is mode.on):
                if not (names_values or _rolls(effect)):  # so that a preview counts it too
                    effect = replace(effect, on=Timing.ALWAYS)
            elif timing is mode.on and timing not in _WITH_SOMETHING_IN_HAND:
                effect = replace(effect, on=None, lasts=Duration.ROUND)
        effects.append(effect)
    return replace(mode, effects=tuple(effects))


def _rolls(effect: AnyEffect) -> bool:
    amount = effect.amount if isinstance(effect, Modify) else None
    return isinstance(amount, str) and compiled(WORDS, amount, int).rolls
