"""Using a support ninpo at its trigger (SG-16), by its holder's choice."""

from gyoji.engine.abilities.using import MOST_REACTIONS
from gyoji.engine.questions import Number, One, Some
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.choices import Act, Use
from gyoji.games.shinobigami.model.grid import COLUMNS, Skill
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.verbs import SetSkill
from gyoji.games.shinobigami.model.ninpo.words import SUSPECTED, Kind, SkillRule, Trigger
from gyoji.games.shinobigami.model.situations import Action, Check, Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import FIELDS, Purpose
from gyoji.games.shinobigami.rules import (
    automatic,
    checks,
    costs,
    effects,
    moments,
    targeting,
    windows,
)
from gyoji.games.shinobigami.rules.conditions import concerns, kit, standing
from gyoji.text.message import Later, Msg


def usable(
    state: ShinobigamiState,
    ninja: Ninja,
    trigger: Trigger,
    situation: Situation | None = None,
    *,
    seemingly: bool = False,
) -> list[Use]:
    """List the ninpo that fit this situation, or that `seemingly` do, for all that others know."""
    if trigger not in state.topics or not (offers := kit(state, ninja).offers.get(trigger)):
        return []
    if trigger not in SUSPECTED and state.keeps_closed(ninja):
        offers = [each for each in offers if each[1].name in state.story.closed[ninja.id]]
    passable = ("", costs.WRONG_TOOLS) if seemingly else ("",)
    return [
        Use(place)
        for place, ninpo in offers
        if automatic.can_answer(ninja, ninpo, trigger, situation)
        and concerns(state, ninja, ninpo, ninpo.whose_at(trigger), situation)
        and costs.obstacle(state, ninja, place) in passable
        and targeting.fits(state, ninja, ninpo, situation)
    ]


def might_use(
    state: ShinobigamiState, ninja: Ninja, trigger: Trigger, situation: Situation | None
) -> bool:
    """Whether, for all that the table can tell, a ninja has a ninpo for this situation."""
    if ninja.id in state.story.closed and trigger in SUSPECTED and ninja.present and not ninja.out:
        return True
    return trigger in state.topics and bool(
        usable(state, ninja, trigger, situation, seemingly=True)
    )


def designated_skill(ref: Referee, state: ShinobigamiState, action: Action) -> Skill:
    """Get the skill that a ninpo's checks use, rolling for it if it is random."""
    ninpo = action.ninpo
    assert ninpo
    for at, effect in reversed(standing(state, action.subject, SetSkill.key, action)):
        if effect.skill and (replaced := at.value(effect.skill, Skill)):
            return Skill(replaced)
    if ninpo.skill and ninpo.skill_rule is not SkillRule.RANDOM:
        return ninpo.skill
    column = FIELDS.index(ninpo.field) if ninpo.field else ref.roll(1, 6).total - 1
    row = ref.roll(2, 6)
    skill = COLUMNS[column][row.total - 2]
    ref.tell("random_skill", roll=row, field=FIELDS[column], skill=skill)
    return skill


def choose_cost(ref: Referee, state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo) -> int:
    """Get the cost of this use, asking if it is the user's to choose."""
    least = costs.cost_of(state, ninja, ninpo)
    if not ninpo.cost_varies:
        return least
    most = max(least, costs.allowance(state, ninja))
    return ref.ask(ninja, lambda: Number("cost", least, most, values={"ninpo": ninpo}))


def _declare(
    ref: Referee, state: ShinobigamiState, ninja: Ninja, ninpo: Ninpo, situation: Situation | None
) -> Action | None:
    """Aim a ninpo, pay for it and let others answer. None if its user backs out, at no cost."""
    targets = targeting.support_targets(ref, state, ninja, ninpo, situation)
    if targets is None:
        return None
    action = Action.of(ninja, ninpo, targets)
    action.other = targets[0] if targets else None
    action.cost = choose_cost(ref, state, ninja, ninpo)
    automatic.note_answer(ninja, ninpo, ninpo.trigger, situation)
    named = Later(
        Msg, "named.costly" if action.cost else "named.free", ninpo=ninpo, cost=action.cost
    )
    ref.tell("uses_on" if targets else "uses", who=ninja, ninpo=named, targets=targets)
    costs.pay(ref, state, ninja, ninpo, ninpo.name, action.cost)
    if ninpo.type is Kind.SUPPORT:
        state.used_by(ninja).append(ninpo.name)
        moments.happen(ref, state, Trigger.DECLARED, action)
    return action


def activate(ref: Referee, state: ShinobigamiState, action: Action) -> Check | None:
    """Make a declared ninpo's check, if it has one. A failure cancels it."""
    if action.cancelled or not (action.ninpo and action.ninpo.rolls):
        return None
    skill = action.skill = designated_skill(ref, state, action)
    check = Check(action.subject, action.other, action, purpose=Purpose.NINPO, skill=skill)
    check.fumble += 0 if state.fighting else action.cost
    action.cancelled = not checks.make(ref, state, check)
    return check


def _take_effect(
    ref: Referee, state: ShinobigamiState, action: Action, situation: Situation | None
) -> None:
    if (ninpo := action.ninpo) and not action.cancelled:
        due = ninpo.due(ninpo.trigger)
        effects.perform(ref, state, action.subject, ninpo, due, action.targets, situation)
        if ninpo.type is Kind.SUPPORT:
            moments.happen(ref, state, Trigger.SUPPORTED, action)


def use(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    place: int,
    situation: Situation | None = None,
) -> bool | None:
    """Use a support ninpo, and return whether it worked. Its cost is spent either way.

    None if its user backs out of aiming it, which costs nothing.
    """
    action = _declare(ref, state, ninja, kit(state, ninja).ninpo[place], situation)
    if action is None:
        return None
    activate(ref, state, action)
    _take_effect(ref, state, action, situation)
    return not action.cancelled


def still_fits(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    act: Use,
    trigger: Trigger,
    situation: Situation | None,
) -> bool:
    """Whether a ninpo that was picked before its circumstances were known can be used in them."""
    fits = act in usable(state, ninja, trigger, situation)
    for ninpo in () if fits else kit(state, ninja).ninpo[act.ninpo : act.ninpo + 1]:
        ref.whisper([ninja], "not_usable", ninpo=ninpo)
    return fits


@moments.EVENT
def occasion(ref: Referee, state: ShinobigamiState, trigger: Trigger, situation: Situation) -> None:
    """Offer ninpo at a trigger, until all pass or the event is cancelled or redirected."""
    harm, subject = situation.harm, situation.subject
    victim = harm and harm.victim
    automatic.set_off(ref, state, trigger, situation)

    def question(ninja: Ninja) -> One[Act | None]:
        uses = usable(state, ninja, trigger, situation)
        return windows.offer(
            "react", state, ninja, uses, situation, {"trigger": trigger, "who": subject}
        )

    for _ in range(MOST_REACTIONS):
        able = [ninja for ninja in state.fighters if might_use(state, ninja, trigger, situation)]
        if situation.cancelled or victim != (harm and harm.victim) or not able:
            return
        by = situation.action.subject if situation.action else subject
        # A closed sheet is asked every time, so it gets a countdown rather than a prompt.
        closed = subject is not None and state.keeps_closed(subject)
        outright, involved = (None, subject) if closed else (subject, situation.other)
        reaction = ref.window(able, question, outright=outright, by=by, involved=involved)
        if not (reaction and isinstance(reaction[1], Use)):
            return
        use(ref, state, reaction[0], reaction[1].ninpo, situation)


def call_for(
    ref: Referee, state: ShinobigamiState, trigger: Trigger, situation: Situation | None = None
) -> None:
    """Have everyone declare at once their ninpo for this point in play."""
    if not (trigger in state.topics or (state.story.closed and trigger in SUSPECTED)):
        return
    automatic.set_off(ref, state, trigger, situation)

    def question(ninja: Ninja) -> Some[Use]:
        uses, label = usable(state, ninja, trigger, situation), moments.label("act", state, ninja)
        values: dict[str, object] = {"trigger": trigger}
        return Some("declare", uses, label=label, values=values, about=situation, secret=True)

    able = [ninja for ninja in state.fighters if might_use(state, ninja, trigger, situation)]
    # Most closed sheets have nothing to declare. Until one shows otherwise, it gets a countdown
    # before the plot, and is a bystander after it.
    by = None if trigger is Trigger.BEFORE_PLOT else state.gm
    waited = [n for n in able if not state.keeps_closed(n) or _has_shown(state, n, trigger)]
    closed = [ninja for ninja in able if ninja not in waited]
    answers = ref.ask_all(waited, question) if waited else []
    rivals: list[tuple[int, Action]] = []
    for ninja, uses in answers + (ref.poll(closed, question, by=by) if closed else []):
        for act in uses:
            if not still_fits(ref, state, ninja, act, trigger, situation):
                continue
            ninpo = kit(state, ninja).ninpo[act.ninpo]
            if not ninpo.contested:
                use(ref, state, ninja, act.ninpo, situation)
            elif action := _declare(ref, state, ninja, ninpo, situation):
                check = activate(ref, state, action)
                rivals += [] if action.cancelled else [(checks.total(state, check), action)]
    _settle(ref, state, rivals, situation)


def _has_shown(state: ShinobigamiState, ninja: Ninja, trigger: Trigger) -> bool:
    """Whether the table has seen a closed sheet use a ninpo at this trigger."""
    seen = state.story.closed[ninja.id]
    return any(ninpo.name in seen for _, ninpo in kit(state, ninja).offers.get(trigger, ()))


def _settle(
    ref: Referee,
    state: ShinobigamiState,
    rivals: list[tuple[int, Action]],
    situation: Situation | None,
) -> None:
    """Let a contested ninpo work for the user with the highest total. A tie voids it."""
    for total, action in rivals:
        name = action.sources[0][1].name
        others = [n for n, one in rivals if one is not action and one.sources[0][1].name == name]
        if all(total > other for other in others):
            _take_effect(ref, state, action, situation)
        else:
            ref.tell("outdone", who=action.subject, ninpo=name, total=total)


moments.CALL(call_for)
