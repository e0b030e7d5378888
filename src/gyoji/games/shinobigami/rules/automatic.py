"""Setting off what needs no use: equipment, backgrounds, own ailments, marks, and an attack."""

from collections.abc import Callable

from gyoji.engine.abilities import using
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.verbs import Effect
from gyoji.games.shinobigami.model.ninpo.words import AUTOMATIC, WORDS, Kind, Trigger
from gyoji.games.shinobigami.model.situations import Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.rules import costs, effects, targeting
from gyoji.games.shinobigami.rules.conditions import concerns, kit, scope
from gyoji.games.shinobigami.rules.targeting import picks_targets


def can_answer(ninja: Ninja, ninpo: Ninpo, trigger: Trigger, situation: Situation | None) -> bool:
    """Whether a ninja is where a ninpo works, and has not answered this moment with it yet."""
    if situation and (trigger, ninja.id, ninpo.name) in situation.answered:
        return False
    return _takes_part(ninja, trigger, situation) or (
        ninpo.anywhere and not ninja.dead and (ninja.dropped or not ninja.out)
    )


def _takes_part(ninja: Ninja, trigger: Trigger, situation: Situation | None) -> bool:
    own_moment = situation is not None and situation.subject is ninja
    if ninja.out:
        return own_moment and trigger in (Trigger.DROPPED, Trigger.FIGHT_END, Trigger.SCENE_END)
    return ninja.present or own_moment


def note_answer(ninja: Ninja, ninpo: Ninpo, trigger: Trigger, situation: Situation | None) -> None:
    if situation:
        situation.answered += ((trigger, ninja.id, ninpo.name),)


def set_off(
    ref: Referee, state: ShinobigamiState, trigger: Trigger, situation: Situation | None
) -> None:
    """Do all that works by itself at a trigger."""
    if (trigger, AUTOMATIC) in state.topics:
        set_off_abilities(ref, state, trigger, situation)
        set_off_marks(ref, state, trigger, situation)


def set_off_marks(
    ref: Referee, state: ShinobigamiState, trigger: Trigger, situation: Situation | None
) -> None:
    for ninja in state.fighters:
        party = situation is not None and situation.other is ninja and not ninja.out
        if ninja.marks and (party or _takes_part(ninja, trigger, situation)):
            using.set_off_marks(ref, WORDS, state, ninja, trigger, situation)


def set_off_abilities(
    ref: Referee,
    state: ShinobigamiState,
    trigger: Trigger,
    situation: Situation | None,
    wanted: Callable[[Ninpo], bool] = bool,
) -> None:
    action = situation.action if situation else None
    ninpo = action.ninpo if action and trigger not in (Trigger.HIT, Trigger.DODGE) else None
    if action and situation and ninpo and ninpo.type is Kind.ATTACK and wanted(ninpo):
        user, other = action.subject, situation.other_than(action.subject)
        due = _due(state, user, ninpo, trigger, situation)
        if due and (trigger, user.id, ninpo.name) not in situation.answered:
            note_answer(user, ninpo, trigger, situation)
            targets = [other] if other else action.targets
            effects.perform(ref, state, user, ninpo, due, targets, situation)
    for ninja in list(state.fighters):
        # Each copy on a sheet works, so all are picked before any has answered.
        listed = kit(state, ninja).automatic.get(trigger, ())
        for ninpo in [n for n in listed if wanted(n) and can_answer(ninja, n, trigger, situation)]:
            if due := _due(state, ninja, ninpo, trigger, situation):
                _set_off(ref, state, ninja, ninpo, trigger, due, situation)


def _due(
    state: ShinobigamiState, me: Ninja, ninpo: Ninpo, trigger: Trigger, situation: Situation | None
) -> list[Effect]:
    return [
        effect
        for effect in ninpo.due(trigger)
        if concerns(state, me, ninpo, ninpo.whose_at(trigger, effect), situation)
    ]


def _set_off(
    ref: Referee,
    state: ShinobigamiState,
    ninja: Ninja,
    ninpo: Ninpo,
    trigger: Trigger,
    due: list[Effect],
    situation: Situation | None,
) -> None:
    other = situation.other_than(ninja) if situation else None
    targets: list[Ninja] | None = [other] if other else []
    at = scope(state, ninja, ninpo, situation, targets or ())
    picks = not ninpo.is_optional and picks_targets(ninpo, ninja, situation)
    if not (picks or effects.would_act(at, due)):
        return
    if not ninpo.is_optional:  # the header of one that is chosen is about its use
        if costs.shortfall(state, ninja, ninpo, ninpo.name):
            return
        at.referee = ref  # a condition may ask
        if not (targeting.fits(state, ninja, ninpo, situation) and (picks or at.holds(ninpo.when))):
            return
        targets = targeting.support_targets(ref, state, ninja, ninpo, situation, optional=False)
        at.targets = targets or ()
        if picks and not at.holds(ninpo.when):
            return
    ref.tell("set_off", who=ninja, ninpo=ninpo)
    state.show_ability(ninja, ninpo.name)
    if not ninpo.is_optional:
        note_answer(ninja, ninpo, trigger, situation)
        costs.pay(ref, state, ninja, ninpo, ninpo.name)
    effects.perform(ref, state, ninja, ninpo, due, targets or (), situation)
