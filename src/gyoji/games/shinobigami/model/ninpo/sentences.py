"""Each definition in words, so that a player can check it against their book."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from typing import TYPE_CHECKING

from gyoji.games.shinobigami.model.ninpo.words import (
    ACTION_KINDS,
    STANDING_VERBS,
    Kind,
    SkillRule,
    Targets,
    Trigger,
    Verb,
)
from gyoji.games.shinobigami.model.terms import DamageKind
from gyoji.text.message import Msg, Text, term

if TYPE_CHECKING:  # a definition calls on this module
    from gyoji.games.shinobigami.model.ninpo.definition import Effect, Ninpo, When

_PARTIES = (Msg("about.self"), Msg("about.target"))
_SOMEONES = (
    *(Trigger.BEFORE_CHECK, Trigger.AFTER_CHECK, Trigger.HIT, Trigger.DODGE),
    *(Trigger.BEFORE_DAMAGE, Trigger.DECLARED),
)
_OPEN_ENDED = (
    *(Verb.AILMENT, Verb.FILL_GAPS, Verb.BATTLEFIELD),
    *(Verb.CURE, Verb.GAIN_TOOL, Verb.GAIN_EMOTION),
)


@lru_cache(maxsize=2048)
def describe(ninpo: Ninpo) -> Msg:
    """Put a whole definition into words."""
    sentences: list[Text] = [Msg("about.header", parts=_joined("slash", _header(ninpo)))]
    if conditions := _conditions(ninpo.when):
        sentences.append(Msg("about.only", conditions=conditions))
    timings: dict[Msg, list[Effect]] = {}
    for effect in ninpo.effects:
        timings.setdefault(_timing(ninpo, effect), []).append(effect)
    for timing, effects in timings.items():
        actions = _joined("then", map(_clause, effects))
        sentences.append(Msg("about.timed", trigger=timing, deeds=actions))
    if ninpo.by_hand:
        sentences.append(Msg("about.by_hand"))
    if ninpo.text:
        sentences.append(ninpo.text)
    return Msg("about.whole", text=_joined("next", sentences))


@lru_cache(maxsize=2048)
def gist(attack: Ninpo) -> Text:
    """Sum up an attack in a few words, for a button. The card has the whole of it."""
    parts: list[Text] = []
    for kind in DamageKind:
        if points := sum(getattr(blow, kind.name.lower()) for blow in attack.blows):
            parts.append(Msg("gist.points", kind=kind, n=points))
    if attack.by_hand or len(attack.blows) < len(attack.effects):
        parts.append(Msg("gist.more" if parts else "gist.other"))
    for price in ("cost", "life_price", "tool_price"):
        if value := getattr(attack, price):
            parts.append(Msg(f"about.{price}", n=value))
    return _joined("slash", parts)


def _timing(ninpo: Ninpo, effect: Effect) -> Msg:
    trigger = ninpo.trigger_of(effect)
    if ninpo.type in ACTION_KINDS:
        return Msg(f"about.{'ougi' if ninpo.is_trait else 'attack'}.{trigger.name.lower()}")
    if trigger not in _SOMEONES:
        return term(trigger)
    party = ninpo.whose(trigger, effect)
    return Msg(f"about.on.{trigger.name.lower()}", whose=party)


def _joined(joint: str, parts: Iterable[Text]) -> Text:
    return reduce(lambda first, second: Msg(f"about.{joint}", a=first, b=second), parts)


def _header(ninpo: Ninpo) -> Iterator[Text]:
    yield term(ninpo.type) if ninpo.type else ninpo.name
    if ninpo.range is not None or ninpo.type is Kind.ATTACK:
        yield Msg("about.range", range=ninpo.range or 0)
    if ninpo.skill and ninpo.skill_rule is not SkillRule.RANDOM:
        yield Msg("about.skill" if ninpo.check else "about.no_check", skill=ninpo.skill)
    elif ninpo.skill_rule is not SkillRule.FIXED:
        key = "about.skill_in" if ninpo.field else "about.skill_any"
        yield Msg(key, rule=ninpo.skill_rule, field=ninpo.field)
    if ninpo.targets not in (None, Targets.ONE):
        yield Msg("about.targets", targets=ninpo.targets)
    for number in ("cost", "life_price", "tool_price", "uses"):
        if value := getattr(ninpo, number):
            yield Msg(f"about.{number}", n=value, per=ninpo.per)
    if ninpo.stacks > 1:
        yield Msg("about.stacks", n=ninpo.stacks)
    if ninpo.tags:
        yield Msg("about.tags", tags=ninpo.tags)


def _conditions(when: When | None) -> Text:
    parts = []
    for name in when.__struct_fields__ if when else ():
        value = getattr(when, name)
        if name == "succeeded" and value is not None:
            parts.append(Msg("about.when.succeeded" if value else "about.when.failed"))
        elif name != "whose" and value not in (None, "", ()):
            parts.append(Msg(f"about.when.{name}", value=value))
    return _joined("and", parts) if parts else ""


def _clause(effect: Effect) -> Text:
    text = effect_words(effect)
    if effect.to and effect.do in STANDING_VERBS:
        text = Msg("about.for", who=_PARTIES[effect.on_target], deed=text)
    if effect.further is not None:
        text = Msg("about.further", deed=text, amount=f"{effect.further:+}")
    conditions = _conditions(effect.when)
    return Msg("about.if", conditions=conditions, deed=text) if conditions else text


def damage_words(melee: int, ranged: int, group: int) -> list[Msg]:
    points = zip(DamageKind, (melee, ranged, group), strict=True)
    return [Msg("about.points", kind=kind, n=n) for kind, n in points if n]


def effect_words(effect: Effect) -> Msg:
    """Say what one effect does, without its conditions."""
    named = effect.own_ailment or effect.ailment or effect.field or effect.battlefield
    named = named or effect.tool or effect.emotion or effect.info or effect.stat
    what = damage_words(effect.melee, effect.ranged, effect.group) or named
    open_ended = what is None and effect.do in _OPEN_ENDED
    key = f"about.{'any' if open_ended else 'do'}.{effect.do.name.lower()}"
    who, other = _PARTIES[effect.on_target], _PARTIES[not effect.on_target]
    text = Msg(key, who=who, other=other, what=what, n=effect.amount, signed=f"{effect.amount:+}")
    if effect.lasts:
        text = Msg(f"about.lasts.{effect.lasts.name.lower()}", deed=text)
    return Msg("about.stacking", deed=text, n=effect.stacks) if effect.stacks > 1 else text
