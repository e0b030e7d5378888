"""Refuses a definition that could never do what it says, so that none fails in silence."""

from collections.abc import Iterator
from enum import Enum
from typing import TYPE_CHECKING

from gyoji.engine.abilities.checking import check_ability
from gyoji.engine.abilities.fields import expression_fields, expressions_of
from gyoji.engine.abilities.syntax import Node, parse
from gyoji.engine.reading import Misfit
from gyoji.errors import BadInput
from gyoji.games.shinobigami.model.ninpo import verbs
from gyoji.games.shinobigami.model.ninpo.verbs import Effect
from gyoji.games.shinobigami.model.ninpo.words import (
    ACTION_KINDS,
    BY_CHOICE,
    Duration,
    Kind,
    Stat,
    Trigger,
)
from gyoji.games.shinobigami.model.terms import Purpose
from gyoji.text.message import Msg
from gyoji.text.typed import fold

if TYPE_CHECKING:  # a definition calls on this module
    from gyoji.games.shinobigami.model.ninpo.definition import Ninpo

LARGEST = 20
_T = Trigger
_CHECKS = (_T.BEFORE_CHECK, _T.AFTER_CHECK, _T.SETTLED)
_OF_A_TRAIT = (_T.ALWAYS, _T.HIT, _T.DODGE)
_OF_AN_ATTACK = (*_OF_A_TRAIT, *_CHECKS, _T.ATTACK, _T.TARGETED, _T.DEALT, _T.ATTACK_END)
_ONLY_ON: dict[type, tuple[Trigger, ...]] = {
    verbs.Reroll: (_T.AFTER_CHECK,),
    verbs.Succeed: _CHECKS,
    verbs.Cancel: (
        *(*_CHECKS, _T.ATTACK, _T.HIT, _T.BEFORE_DAMAGE, _T.AILMENT, _T.SAKANAGI, _T.DECLARED),
        *(_T.TOOL, _T.OUGI, _T.SHARING, _T.JOINING),
    ),
    verbs.Redirect: (_T.BEFORE_DAMAGE, _T.BEFORE_CHECK, _T.TARGETED, _T.AMBUSH),
    verbs.SetDamage: (_T.HIT, _T.BEFORE_DAMAGE),
    verbs.DodgeFor: (_T.TARGETED,),
    verbs.DoublePlot: (_T.BEFORE_PLOT,),
    verbs.Trap: (_T.BEFORE_PLOT,),
    verbs.ShowPlot: (_T.PLOTTED,),
}
_ASKS = {"確認", "ask"}
_ALLOWANCE = {"残りコスト", "allowance"}
# A modifier of each of these cannot read a value that is worked out from it.
_CIRCULAR = {
    Stat.EXTRA_LIFE: {"生命力", "life", "追加生命力", "extra_life", *_ALLOWANCE},
    Stat.BUDGET: _ALLOWANCE,
}


def check_definition(ninpo: Ninpo) -> None:
    """Raise `BadInput` for a definition whose values, timing or conditions cannot work."""
    if ninpo.effects and ninpo.type is None:
        raise BadInput("bad.no_type", name=ninpo.name)
    for trigger in ninpo.also_on:
        if ninpo.type is not Kind.SUPPORT or trigger in (_T.ALWAYS, _T.TRAPPED):
            raise BadInput("bad.trigger", type=ninpo.type, trigger=trigger)
    if ninpo.per is Duration.CHECK:
        raise BadInput("bad.per_check")
    for at, effect in enumerate(ninpo.effects, 1):
        if fault := _fault_in_values(effect) or _fault_in_timing(ninpo, effect):
            raise Misfit(f"effects[{at}]", fault)
    check_ability(ninpo)
    for at, effect in enumerate(ninpo.effects, 1):
        if fault := _fault_in_conditions(ninpo, effect):
            raise Misfit(f"effects[{at}]", fault)
    traps = any(isinstance(effect, verbs.Trap) for effect in ninpo.effects)
    if traps != (Trigger.TRAPPED in ninpo.timed):
        raise BadInput("bad.trap")


def _named(effect: Effect) -> Msg:
    return Msg("engine.word", ja=effect.__struct_config__.tag, en=effect.key.replace("_", " "))


def _fault_in_values(effect: Effect) -> Msg | None:
    if isinstance(effect, verbs.Damage | verbs.SetDamage) and not effect.points:
        return Msg("bad.no_points", verb=_named(effect))
    if isinstance(effect, verbs.SheetChange) and not (effect.ninpo or effect.skill):
        return Msg("bad.nothing_named", verb=_named(effect))
    counts = verbs.Heal | verbs.Cure | verbs.GainTool | verbs.LoseTool | verbs.PayLife
    least = 1 if isinstance(effect, counts) else 0 if hasattr(effect, "points") else -LARGEST
    for field in expression_fields(type(effect)):
        number = getattr(effect, field.name)
        if isinstance(number, int) and not least <= number <= LARGEST:
            return Msg("engine.file.range", value=number, least=least, most=LARGEST)
    return None


def _fault_in_timing(ninpo: Ninpo, effect: Effect) -> Msg | None:
    trigger = ninpo.trigger_of(effect)
    if not _can_wait_for(ninpo, trigger):
        return Msg("bad.trigger", type=ninpo.type, trigger=trigger)
    if trigger is Trigger.ALWAYS:
        fits = effect.stands and not effect.is_left and not verbs.goes_to_target(effect)
    else:
        also = ninpo.also_on if trigger is ninpo.trigger and not effect.on else ()
        trigger = effect.on or trigger
        fits = {trigger, *also} <= {*_ONLY_ON.get(type(effect), Trigger)} and not (
            effect.is_left and not effect.stands and trigger in (Trigger.ALWAYS, *BY_CHOICE)
        )
    if not fits:
        return Msg("bad.timing", verb=_named(effect), trigger=trigger)
    if (
        (effect.lasts or effect.until)
        and not effect.is_left
        and not isinstance(effect, verbs.Record)
    ):
        return Msg("bad.cannot_last", verb=_named(effect))
    if effect.lasts is Duration.CHECK and effect.topic not in (Stat.CHECK, verbs.GRID, verbs.SHEET):
        return Msg("bad.per_check")
    return None


def _can_wait_for(ninpo: Ninpo, trigger: Enum) -> bool:
    if ninpo.type in ACTION_KINDS:
        return trigger in (_OF_A_TRAIT if ninpo.is_trait else _OF_AN_ATTACK)
    if ninpo.is_optional and trigger is ninpo.trigger:
        return trigger is not Trigger.ALWAYS
    return trigger not in BY_CHOICE


def _fault_in_conditions(ninpo: Ninpo, effect: Effect) -> Msg | None:
    always = ninpo.trigger_of(effect) is Trigger.ALWAYS
    if not (effect.stands and (always or effect.is_left)):
        return None
    # These are read whenever a number is worked out, which is no moment to stop and ask.
    texts = [text for _, text in expressions_of(effect)]
    passive = always and ninpo.type not in ACTION_KINDS and not ninpo.is_optional
    if passive and ninpo.when:
        texts.append(ninpo.when)
    words = {word for text in texts for word in _words_in(parse(text))}
    if words & _ASKS or (always and effect.whose) or (passive and ninpo.whose and not ninpo.on):
        return Msg("bad.standing")
    circular = isinstance(effect, verbs.Modify) and words & _CIRCULAR.get(effect.stat, set())
    return Msg("bad.circular") if circular else None


def _words_in(node: Node) -> Iterator[str]:
    if node.form in ("name", "call"):
        yield from (fold(node.word), fold(node.word).rpartition("の")[2])
    for part in node.parts:
        yield from _words_in(part)


def purposes_in(condition: str) -> list[Purpose]:
    """List the checks that a condition allows, by its clauses of the form `判定 = …`."""
    allowed, clauses = list(Purpose), [parse(condition)] if condition else []
    while clauses:
        form, _, parts = clauses.pop()
        if form == "and":
            clauses += parts
        elif form == "=" and fold(parts[0].word) in ("判定", "check"):
            named = set(_words_in(parts[1]))
            allowed = [p for p in allowed if named & {p.value, p.name.lower()}] or allowed
    return allowed
