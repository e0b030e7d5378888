"""Using a support ninpo, and setting off the abilities that work by themselves."""

from collections.abc import Sequence

from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import checks, windows
from gyoji.games.shinobigami.grid import COLUMNS, Skill
from gyoji.games.shinobigami.moments import NO_MOMENT, Check, Moment, Use
from gyoji.games.shinobigami.ninpo import costs, effects
from gyoji.games.shinobigami.ninpo.conditions import concerns, holds, whose
from gyoji.games.shinobigami.ninpo.definition import Effect, Ninpo, When
from gyoji.games.shinobigami.ninpo.words import Kind, SkillRule, Targets, Trigger, Verb
from gyoji.games.shinobigami.state import Fight, Ninja
from gyoji.games.shinobigami.terms import FIELDS, Purpose
from gyoji.text.message import Msg

_BY_HAND = [Effect(do=Verb.MANUAL)]


def usable(fight: Fight, ninja: Ninja, trigger: Trigger, moment: Moment = NO_MOMENT) -> list[Use]:
    """The support ninpo that fit this moment. Only public facts decide it."""
    offered = ninja.sheet.kit.offered.get(trigger)
    if not offered:
        return []
    return [
        Use(place)
        for place, ninpo in offered
        if concerns(whose(trigger, ninpo.when), ninja, moment)
        and not costs.obstacle(fight, ninja, place)
        and _fits(fight, ninja, ninpo, moment)
    ]


def _fits(fight: Fight, ninja: Ninja, ninpo: Ninpo, moment: Moment) -> bool:
    if _picks_targets(ninpo, ninja, moment):
        return bool(_candidates(fight, ninja, ninpo, moment))
    other = moment.other_than(ninja)
    near = other is None or costs.in_reach(fight, ninja, ninpo, other)
    return near and holds(ninpo.when, fight, ninja, other, moment)


def _picks_targets(ninpo: Ninpo, ninja: Ninja, moment: Moment) -> bool:
    """Unless it says otherwise, a ninpo's target is whoever else the moment involves."""
    if ninpo.targets:
        return True
    now = ninpo.timed.get(ninpo.trigger, ())
    return moment.other_than(ninja) is None and any(effect.needs_target for effect in now)


def _candidates(fight: Fight, ninja: Ninja, ninpo: Ninpo, moment: Moment) -> list[Ninja]:
    involved = moment.other_than(ninja)
    return [
        other
        for other in fight.others(ninja)
        if costs.in_reach(fight, ninja, ninpo, other)
        and holds(ninpo.when, fight, ninja, involved or other, moment)
    ]


def _targets(ref: Referee, fight: Fight, ninja: Ninja, ninpo: Ninpo, moment: Moment) -> list[Ninja]:
    if _picks_targets(ninpo, ninja, moment):
        return aim(ref, ninja, ninpo, _candidates(fight, ninja, ninpo, moment))
    other = moment.other_than(ninja)
    return [other] if other else []


def aim(ref: Referee, ninja: Ninja, ninpo: Ninpo, candidates: list[Ninja]) -> list[Ninja]:
    if ninpo.targets is Targets.ALL or len(candidates) < 2:
        return candidates
    values: dict[str, object] = {"what": ninpo}
    if ninpo.targets is Targets.SEVERAL:
        return ref.ask(ninja, lambda: several(ninja, candidates, values, ninpo))
    return [ref.ask(ninja, lambda: One("target", candidates, values=values, about=ninpo))]


def several(
    ninja: Ninja, candidates: list[Ninja], values: dict[str, object], ninpo: Ninpo | None = None
) -> Some[Ninja]:
    """A blow is aimed at every enemy unless its user says otherwise."""
    blow = ninpo is None or ninpo.type is Kind.ATTACK
    enemies = [other for other in candidates if blow and other.side != ninja.side]
    fallback = enemies or candidates[:1]
    return Some("targets", candidates, 1, values=values, about=ninpo, fallback=fallback)


def designated_skill(ref: Referee, ninpo: Ninpo) -> Skill:
    if ninpo.skill and ninpo.skill_rule is not SkillRule.RANDOM:
        return ninpo.skill
    column = FIELDS.index(ninpo.field) if ninpo.field else ref.roll(1, 6).total - 1
    row = ref.roll(2, 6)
    skill = COLUMNS[column][row.total - 2]
    ref.tell("random_skill", roll=row, field=FIELDS[column], skill=skill)
    return skill


def use(ref: Referee, fight: Fight, ninja: Ninja, place: int, moment: Moment = NO_MOMENT) -> bool:
    """The use and the cost are spent on declaring it, whatever comes of it."""
    ninpo = ninja.sheet.kit.ninpo[place]
    targets = _targets(ref, fight, ninja, ninpo, moment)
    support = ninpo.type is Kind.SUPPORT  # or else it is always on, and the GM's to apply
    if support:
        fight.used_by(ninja).append(ninpo.name)
    if ref.watched:
        named = Msg("named.costly" if ninpo.cost else "named.free", ninpo=ninpo, cost=ninpo.cost)
        ref.tell("uses_on" if targets else "uses", who=ninja, ninpo=named, targets=targets)
    costs.pay(ref, fight, ninja, ninpo, ninpo.name)
    declared = Moment(ninja, targets[0] if targets else None, ninja, (ninpo,))
    if support:
        windows.occasion(ref, fight, Trigger.DECLARED, declared)
    if declared.cancelled:
        return False
    if ninpo.rolls:
        skill = designated_skill(ref, ninpo)
        check = Check(ninja, declared.foe, ninja, (ninpo,), purpose=Purpose.NINPO, skill=skill)
        check.fumble += 0 if fight.fighting else ninpo.cost or 0
        if not checks.make(ref, fight, check):
            return False
    effects.perform(ref, fight, ninja, ninpo, timed(ninpo, ninpo.trigger), targets, moment)
    return True


def use_if_able(
    ref: Referee, fight: Fight, ninja: Ninja, act: Use, trigger: Trigger, moment: Moment
) -> None:
    """For a use that was picked before all its circumstances were known."""
    if act in usable(fight, ninja, trigger, moment):
        use(ref, fight, ninja, act.ninpo, moment)
    else:
        ref.whisper([ninja], "not_usable", ninpo=ninja.sheet.kit.ninpo[act.ninpo])


def timed(ninpo: Ninpo, trigger: Trigger) -> Sequence[Effect]:
    """A ninpo with no effects is one that the engine does not know: the GM resolves it."""
    if not ninpo.by_hand:
        return ninpo.timed.get(trigger, ())
    return _BY_HAND if trigger is ninpo.trigger else ()


def set_off(ref: Referee, fight: Fight, ninja: Ninja, trigger: Trigger, moment: Moment) -> None:
    """Equipment, backgrounds and a table's ailments need no declaration."""
    learned = ninja.sheet.kit.automatic.get(trigger, ())
    for ninpo in [*(n for place, n in learned if place not in ninja.cursed), *ninja.carried]:
        due = [
            effect
            for effect in timed(ninpo, trigger)
            if concerns(whose(trigger, effect.when, ninpo.when), ninja, moment)
            and _may_apply(fight, ninja, ninpo, effect, moment)
        ]
        if not due or costs.shortfall(fight, ninja, ninpo, ninpo.name):
            continue
        if _fits(fight, ninja, ninpo, moment) and agrees(ref, ninja, ninpo, ninpo.when):
            targets = _targets(ref, fight, ninja, ninpo, moment)
            ref.tell("set_off", who=ninja, ninpo=ninpo)
            costs.pay(ref, fight, ninja, ninpo, ninpo.name)
            effects.perform(ref, fight, ninja, ninpo, due, targets, moment)


def _may_apply(fight: Fight, ninja: Ninja, ninpo: Ninpo, effect: Effect, moment: Moment) -> bool:
    later = effect.lasts is not None or _picks_targets(ninpo, ninja, moment)
    return later or holds(effect.when, fight, ninja, moment.other_than(ninja), moment)


def agrees(ref: Referee, ninja: Ninja, ninpo: Ninpo, when: When | None) -> bool:
    """The condition "ask me", for whatever the vocabulary cannot test."""
    if not (when and when.ask):
        return True
    values: dict[str, object] = {"ninpo": ninpo, "question": when.ask}
    return ref.ask(ninja, lambda: One("condition", [False, True], values=values))
