"""Using a support ninpo at its trigger (SG-16), and setting off abilities that need no use."""

from gyoji.engine.questions import One, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.choices import Act, Use
from gyoji.games.shinobigami.model.grid import COLUMNS, Skill
from gyoji.games.shinobigami.model.ninpo.definition import Effect, Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Kind, SkillRule, Trigger
from gyoji.games.shinobigami.model.situations import NO_SITUATION, Check, Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import FIELDS, Purpose
from gyoji.games.shinobigami.rules import checks, costs, effects, moments, targeting, windows
from gyoji.games.shinobigami.rules.conditions import concerns, holds
from gyoji.text.message import Msg


def usable(
    state: ShinobigamiState, ninja: Ninja, trigger: Trigger, situation: Situation = NO_SITUATION
) -> list[Use]:
    """List the support ninpo that fit this situation. Only public facts decide it."""
    return [
        Use(place)
        for place, ninpo in ninja.sheet.kit.offered.get(trigger, ())
        if concerns(state, ninpo.whose(trigger), ninja, situation)
        and not costs.obstacle(state, ninja, place)
        and targeting.fits(state, ninja, ninpo, situation)
    ]


def designated_skill(ref: Referee, ninpo: Ninpo) -> Skill:
    """Get the skill that a ninpo's checks use, rolling for it if it is random."""
    if ninpo.skill and ninpo.skill_rule is not SkillRule.RANDOM:
        return ninpo.skill
    column = FIELDS.index(ninpo.field) if ninpo.field else ref.roll(1, 6).total - 1
    row = ref.roll(2, 6)
    skill = COLUMNS[column][row.total - 2]
    ref.tell("random_skill", roll=row, field=FIELDS[column], skill=skill)
    return skill


def use(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    place: int,
    situation: Situation = NO_SITUATION,
) -> bool | None:
    """Use a support ninpo, and return whether it worked. Its cost is spent either way.

    None if its user backs out of aiming it, which costs nothing.
    """
    ninpo = ninja.sheet.kit.ninpo[place]
    targets = targeting.support_targets(ref, state, ninja, ninpo, situation)
    if targets is None:
        return None
    support = ninpo.type is Kind.SUPPORT  # or else it is always on, and the GM's to apply
    if support:
        state.used_by(ninja).append(ninpo.name)
    named = Msg("named.costly" if ninpo.cost else "named.free", ninpo=ninpo, cost=ninpo.cost)
    ref.tell("uses_on" if targets else "uses", who=ninja, ninpo=named, targets=targets)
    costs.pay(ref, state, ninja, ninpo, ninpo.name)
    declared = Situation(ninja, targets[0] if targets else None, ninja, (ninpo,))
    if support:
        occasion(ref, state, Trigger.DECLARED, declared)
    if declared.cancelled:
        return False
    if ninpo.rolls:
        skill = designated_skill(ref, ninpo)
        check = Check(ninja, declared.foe, ninja, (ninpo,), purpose=Purpose.NINPO, skill=skill)
        check.fumble += 0 if state.fighting else ninpo.cost or 0
        if not checks.make(ref, state, check):
            return False
    effects.perform(
        ref, state, ninja, ninpo, effects.timed(ninpo, ninpo.trigger), targets, situation
    )
    return True


def use_if_able(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    act: Use,
    trigger: Trigger,
    situation: Situation,
) -> None:
    """Use a ninpo that was picked before its circumstances were known, if it still fits."""
    if act in usable(state, ninja, trigger, situation):
        use(ref, state, ninja, act.ninpo, situation)
    else:
        ref.whisper([ninja], "not_usable", ninpo=ninja.sheet.kit.ninpo[act.ninpo])


def set_off(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, trigger: Trigger, situation: Situation
) -> None:
    """Apply a ninja's equipment, backgrounds and own ailments that wait for this trigger."""
    learned = ninja.sheet.kit.automatic.get(trigger, ())
    for ninpo in [*(n for place, n in learned if place not in ninja.cursed), *ninja.carried]:
        due = [
            effect
            for effect in effects.timed(ninpo, trigger)
            if concerns(state, ninpo.whose(trigger, effect), ninja, situation)
            and _may_apply(state, ninja, ninpo, effect, situation)
        ]
        if not due or costs.shortfall(state, ninja, ninpo, ninpo.name):
            continue
        if targeting.fits(state, ninja, ninpo, situation) and effects.agrees(
            ref, ninja, ninpo, ninpo.when
        ):
            targets = targeting.support_targets(ref, state, ninja, ninpo, situation, optional=False)
            ref.tell("set_off", who=ninja, ninpo=ninpo)
            costs.pay(ref, state, ninja, ninpo, ninpo.name)
            effects.perform(ref, state, ninja, ninpo, due, targets or (), situation)


def _may_apply(
    state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, effect: Effect, situation: Situation
) -> bool:
    later = effect.lasts is not None or targeting.picks_targets(ninpo, ninja, situation)
    return later or holds(effect.when, state, ninja, situation.other_than(ninja), situation)


def set_off_all(
    ref: Referee, state: ShinobigamiState, trigger: Trigger, situation: Situation
) -> list[Ninja]:
    """Run what is automatic, and return all who may have anything on this trigger."""
    holders = []
    for ninja in state.fighters:
        if (
            (trigger in ninja.sheet.kit.triggers or ninja.carried or state.keeps_closed(ninja))
            and ninja.present
            and not ninja.out
        ):
            holders.append(ninja)
            set_off(ref, state, ninja, trigger, situation)
    return holders


def occasion(ref: Referee, state: ShinobigamiState, trigger: Trigger, situation: Situation) -> None:
    """Offer ninpo at a trigger, until all pass or the event is cancelled or redirected."""
    harm = situation.harm
    victim = harm and harm.victim
    holders = set_off_all(ref, state, trigger, situation)

    def question(ninja: Ninja) -> One[Act | None]:
        uses = usable(state, ninja, trigger, situation)
        return windows.offer(
            "react", state, ninja, uses, situation, {"trigger": trigger, "who": situation.subject}
        )

    while holders and not situation.cancelled and victim == (harm and harm.victim):
        standing = (n for n in holders if not n.out)
        able = [
            n for n in standing if state.keeps_closed(n) or usable(state, n, trigger, situation)
        ]
        if not able:
            return
        subject, by = situation.subject, situation.owner or situation.subject
        # A closed sheet is asked every time, so it gets a countdown rather than a prompt.
        closed = subject is not None and state.keeps_closed(subject)
        outright, involved = (None, subject) if closed else (subject, situation.foe)
        reaction = ref.window(able, question, outright=outright, by=by, involved=involved)
        if not (reaction and isinstance(reaction[1], Use)):
            return
        use(ref, state, reaction[0], reaction[1].ninpo, situation)


def call_for(ref: Referee, state: ShinobigamiState, trigger: Trigger) -> None:
    """Have everyone declare at once their ninpo for this point in the round."""

    def question(ninja: Ninja) -> Some[Use]:
        uses, label = usable(state, ninja, trigger), moments.label("act", state, ninja)
        closed = state.keeps_closed(ninja)
        return Some("declare", uses, label=label, values={"trigger": trigger}, secret=closed)

    if holders := set_off_all(ref, state, trigger, NO_SITUATION):
        # After the plot, a closed sheet gets a countdown: most have nothing to declare.
        closed = [
            n for n in holders if state.keeps_closed(n) and trigger is not Trigger.BEFORE_PLOT
        ]
        answers = ref.ask_all([n for n in holders if n not in closed], question)
        for ninja, uses in answers + (ref.poll(closed, question) if closed else []):
            for use in uses:
                use_if_able(ref, state, ninja, use, trigger, NO_SITUATION)
