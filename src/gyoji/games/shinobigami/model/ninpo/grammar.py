"""Refuses a definition that could never do what it says, so that none fails in silence."""

from typing import TYPE_CHECKING

from gyoji.errors import BadInput
from gyoji.games.shinobigami.model.ninpo.words import (
    ACTION_KINDS,
    BY_CHOICE,
    STANDING_VERBS,
    Duration,
    Kind,
    Stat,
    Trigger,
    Verb,
)

if TYPE_CHECKING:  # a definition calls on this module
    from gyoji.games.shinobigami.model.ninpo.definition import Effect, Ninpo

_LASTING = ("lasts", "stacks")
TAKES = {
    Verb.DAMAGE: ("melee", "ranged", "group"),
    Verb.AILMENT: ("ailment", "own_ailment"),
    Verb.MODIFY: ("stat", "amount", "further", *_LASTING),
    Verb.WRAP_SIDES: _LASTING,
    Verb.WRAP_ROWS: _LASTING,
    Verb.CONCEAL: _LASTING,
    Verb.FILL_GAPS: ("field", *_LASTING),
    Verb.SHIFT_PLOT: ("amount",),
    Verb.BATTLEFIELD: ("battlefield",),
    Verb.HEAL: ("amount",),
    Verb.CURE: ("amount", "ailment"),
    Verb.GAIN_TOOL: ("amount", "tool"),
    Verb.LOSE_TOOL: ("amount",),
    Verb.GAIN_INFO: ("info",),
    Verb.LOSE_INFO: ("info",),
    Verb.GAIN_EMOTION: ("emotion",),
}
_CHECKS = (Trigger.BEFORE_CHECK, Trigger.AFTER_CHECK)
_ONLY_ON = {
    Verb.REROLL: (Trigger.AFTER_CHECK,),
    Verb.SUCCEED: _CHECKS,
    Verb.CANCEL: (*_CHECKS, Trigger.BEFORE_DAMAGE, Trigger.DECLARED),
    Verb.REDIRECT: (Trigger.BEFORE_DAMAGE,),
    Verb.DOUBLE_PLOT: (Trigger.BEFORE_PLOT,),
    Verb.TRAP: (Trigger.BEFORE_PLOT,),
}


def check_definition(ninpo: Ninpo) -> None:
    """Raise `BadInput` for a definition whose values, timing or conditions cannot work."""
    if ninpo.effects and ninpo.type is None:
        raise BadInput("bad.no_type", name=ninpo.name)
    if ninpo.per is Duration.CHECK:
        raise BadInput("bad.per_check")
    for effect in ninpo.effects:
        _check_values(effect)
        _check_timing(ninpo, effect)
        _check_conditions(ninpo, effect)
    verbs = [effect.do for effect in ninpo.effects]
    if (Verb.TRAP in verbs) != (Trigger.TRAPPED in ninpo.timed):
        raise BadInput("bad.trap")


def _check_values(effect: Effect) -> None:
    takes = ("do", "on", "when", "to", *TAKES.get(effect.do, ()))
    blank = type(effect)(do=effect.do)
    for key in effect.__struct_fields__:
        if key not in takes and getattr(effect, key) != getattr(blank, key):
            raise BadInput("bad.stray", verb=effect.do, key=key)
    if effect.do is Verb.DAMAGE and not (effect.melee or effect.ranged or effect.group):
        raise BadInput("bad.needs", verb=effect.do, key="melee / ranged / group")
    if effect.do is Verb.MODIFY and not effect.stat:
        raise BadInput("bad.needs", verb=effect.do, key="stat")
    if effect.do in (Verb.GAIN_INFO, Verb.LOSE_INFO) and not effect.info:
        raise BadInput("bad.needs", verb=effect.do, key="info")
    if effect.amount < 1 and effect.do not in (Verb.MODIFY, Verb.SHIFT_PLOT):
        raise BadInput("bad.amount", verb=effect.do)


def _check_timing(ninpo: Ninpo, effect: Effect) -> None:
    trigger = ninpo.trigger_of(effect)
    if ninpo.type in ACTION_KINDS:
        fits = trigger in (Trigger.ALWAYS, Trigger.HIT, Trigger.DODGE)
    elif ninpo.type is Kind.SUPPORT:
        fits = trigger is not Trigger.ALWAYS and trigger in (ninpo.trigger, Trigger.TRAPPED)
    else:
        fits = trigger not in BY_CHOICE
    if not fits:
        raise BadInput("bad.trigger", type=ninpo.type, trigger=trigger)
    if trigger is Trigger.ALWAYS:
        fits = effect.do in STANDING_VERBS and not effect.lasts and not effect.on_target
    else:
        fits = trigger in _ONLY_ON.get(effect.do, (trigger,))
    if not fits:
        raise BadInput("bad.timing", verb=effect.do, trigger=trigger)
    if effect.lasts is Duration.CHECK and effect.topic is not Stat.CHECK:
        raise BadInput("bad.per_check")


def _check_conditions(ninpo: Ninpo, effect: Effect) -> None:
    always = ninpo.trigger_of(effect) is Trigger.ALWAYS
    # These are tested whenever a number is worked out, which is no moment to stop and ask.
    standing = [effect.when] if always or effect.lasts else []
    if always and ninpo.type not in ACTION_KINDS:
        standing.append(ninpo.when)
    for when in filter(None, standing):
        if when.ask or when.whose:
            raise BadInput("bad.standing")
    if effect.stat is Stat.EXTRA_LIFE:
        for when in filter(None, (effect.when, ninpo.when if always else None)):
            if when.life_at_most is not None or when.life_at_least is not None:
                raise BadInput("bad.circular")
