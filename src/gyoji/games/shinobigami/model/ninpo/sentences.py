"""A ninpo's header and gist in words. The language itself words its effects."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import product
from typing import TYPE_CHECKING

from msgspec.structs import replace

from gyoji.engine.abilities import sentences
from gyoji.engine.abilities.checking import learned_variables, with_variables
from gyoji.engine.abilities.expressions import compiled
from gyoji.engine.abilities.kinds import Variables
from gyoji.games.shinobigami.model.ninpo.shorthand import Whose
from gyoji.games.shinobigami.model.ninpo.verbs import Damage, Effect, goes_to_target
from gyoji.games.shinobigami.model.ninpo.words import (
    ACTION_KINDS,
    WORDS,
    Kind,
    SkillRule,
    Targets,
    Trigger,
)
from gyoji.games.shinobigami.model.terms import DamageKind
from gyoji.text.message import Msg, Text, term

if TYPE_CHECKING:  # a definition calls on this module
    from gyoji.games.shinobigami.model.ninpo.definition import Ninpo


_SOMEONES = (
    *(Trigger.BEFORE_CHECK, Trigger.AFTER_CHECK, Trigger.HIT, Trigger.DODGE),
    *(Trigger.BEFORE_DAMAGE, Trigger.DECLARED),
)


@lru_cache(maxsize=2048)
def describe(ninpo: Ninpo) -> Msg:
    """Put a whole definition into words, to be checked against a book."""
    parts: list[Text] = [sentences.describe(replace(ninpo, on=Trigger.ALWAYS, effects=()))]
    timings: dict[Msg, list[Text]] = {}
    for effect, (_, variables) in zip(ninpo.effects, with_variables(ninpo), strict=True):
        clause = _clause(ninpo, effect, variables)
        timings.setdefault(_timing(ninpo, effect, variables), []).append(clause)
    for timing, clauses in timings.items():
        parts.append(Msg("about.timed", trigger=timing, deeds=_joined("then", clauses)))
    parts += [Msg("about.by_hand") if ninpo.by_hand else "", ninpo.text]
    return Msg("about.whole", text=_joined("next", filter(None, parts)))


def _timing(ninpo: Ninpo, effect: Effect, variables: Variables) -> Msg:
    trigger = Trigger(ninpo.trigger_of(effect).value)
    if ninpo.type in ACTION_KINDS and trigger in (Trigger.ALWAYS, Trigger.HIT, Trigger.DODGE):
        return Msg(f"about.{'ougi' if ninpo.is_trait else 'attack'}.{trigger.name.lower()}")
    if trigger is Trigger.ALWAYS:
        return Msg("about.while_used") if ninpo.is_optional else term(trigger)
    whose = ninpo.whose_at(trigger, effect)
    party = compiled(WORDS, whose, None, variables).text if whose else Whose.MINE
    if trigger in _SOMEONES:
        named = next((each for each in Whose if each.selector == whose), party)
        return Msg(f"about.on.{trigger.name.lower()}", whose=named)
    return Msg("engine.say.whose", trigger=trigger, whose=party) if whose else term(trigger)


def _clause(ninpo: Ninpo, effect: Effect, variables: Variables) -> Msg:
    """Say an effect without its timing. A modifier of the check in hand is the roller's."""
    trigger = Trigger(ninpo.trigger_of(effect).value)
    in_hand = trigger in (Trigger.BEFORE_CHECK, Trigger.AFTER_CHECK, Trigger.BEFORE_DAMAGE)
    if in_hand and effect.stands and not effect.is_left and ninpo.whose_at(trigger, effect):
        effect = replace(effect, to="当事者")
    if effect.stands or not effect.is_left:
        effect = replace(effect, on=None)
    return sentences.sentence(WORDS, effect, variables)


@lru_cache(maxsize=2048)
def effect_words(effect: Effect) -> Msg:
    """Say what a mark does, with its condition."""
    return sentences.sentence(WORDS, effect)


@lru_cache(maxsize=2048)
def gist(attack: Ninpo) -> Text:
    """Sum up an attack in a few words, for a button. The card has the whole of it."""
    on_hit = attack.due(Trigger.HIT)
    blows = [e for e in on_hit if isinstance(e, Damage) and goes_to_target(e) and not e.is_left]
    amounts = [(bool(e.when), kind, n) for e in blows for kind, n in e.points.items()]
    totals = Counter[tuple[bool, DamageKind]]()
    for iffy, kind, n in amounts:
        totals[iffy, kind] += n if isinstance(n, int) else 0
    parts: list[Text] = [
        Msg("gist.if" if iffy else "gist.points", kind=kind, n=totals[iffy, kind])
        for iffy, kind in product((False, True), DamageKind)
        if totals[iffy, kind]
    ]
    rolled = any(isinstance(n, str) for *_, n in amounts)
    if attack.by_hand or rolled or len(blows) < len(attack.effects):
        parts.append(Msg("gist.more" if parts else "gist.other"))
    for price in ("cost", "life_price", "tool_price"):
        if value := getattr(attack, price):
            parts.append(Msg(f"about.{price}", n=value))
    return _joined("slash", parts) if parts else ""


def heading(ninpo: Ninpo) -> Text:
    return _joined("slash", [*_aim(ninpo), *_terms(ninpo)])


def _joined(joint: str, parts: Iterable[Text]) -> Text:
    return reduce(lambda first, second: Msg(f"about.{joint}", a=first, b=second), parts)


def _aim(ninpo: Ninpo) -> Iterator[Text]:
    yield term(ninpo.type) if ninpo.type else ninpo.name
    if ninpo.style:
        yield term(ninpo.style)
    if ninpo.range is not None or ninpo.type is Kind.ATTACK:
        yield Msg("about.range", range=ninpo.range or 0)
    if ninpo.skill and ninpo.skill_rule is not SkillRule.RANDOM:
        yield Msg("about.skill" if ninpo.check else "about.no_check", skill=ninpo.skill)
    elif ninpo.skill_rule is not SkillRule.FIXED:
        key = "about.skill_in" if ninpo.field else "about.skill_any"
        yield Msg(key, rule=ninpo.skill_rule, field=ninpo.field)
    if ninpo.targets not in (None, Targets.ONE):
        yield Msg("about.targets", targets=ninpo.targets)
    for field in ("target_count", "among"):
        if text := str(getattr(ninpo, field)):
            yield Msg(
                f"about.{field}", a=compiled(WORDS, text, None, learned_variables(ninpo)).text
            )


def _terms(ninpo: Ninpo) -> Iterator[Text]:
    for field in ("cost", "cost_varies", "life_price", "tool_price", "tool_kinds", "also_on"):
        if value := getattr(ninpo, field):
            yield Msg(f"about.{field}", n=value)
    for field in ("contested", "anywhere", "optional"):
        if getattr(ninpo, field):
            yield Msg(f"about.{field}")
    if ninpo.stacks > 1:
        yield Msg("about.stacks", n=ninpo.stacks)
    if ninpo.tags:
        yield Msg("about.tags", tags=ninpo.tags)


def damage_words(melee: int, ranged: int, group: int) -> list[Msg]:
    points = zip(DamageKind, (melee, ranged, group), strict=True)
    return [Msg("about.points", kind=kind, n=n) for kind, n in points if n]
