"""Carrying out a ninpo's effects. What each verb does is in `abilities/verbs/`."""

from collections.abc import Sequence

from gyoji.engine.abilities import effects
from gyoji.engine.abilities.scope import Change, Scope
from gyoji.engine.abilities.standing import changed
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.verbs import Effect, Modify
from gyoji.games.shinobigami.model.ninpo.words import Stat
from gyoji.games.shinobigami.model.situations import Check, Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.rules.conditions import scope
from gyoji.text.message import Msg


def perform(
    ref: Referee,
    state: ShinobigamiState,
    user: Ninja,
    ninpo: Ninpo,
    due: Sequence[Effect],
    targets: Sequence[Ninja],
    situation: Situation | None = None,
) -> None:
    """Apply each effect whose condition holds. Among equal plots, a hit's marks wait with it."""
    at = scope(state, user, ninpo, situation, targets)
    at.referee = ref
    harm = situation.harm if situation and state.simultaneous else None
    before = list(state.fighter(harm.victim).marks) if harm else []
    effects.perform(at, due)
    if harm and situation and (victim := situation.other) and victim.id == harm.victim:
        harm.marks += tuple(mark for mark in victim.marks[len(before) :])
        del victim.marks[len(before) :]


def would_act(at: Scope, due: Sequence[Effect]) -> bool:
    """Whether any of these effects would happen, so that what has them is worth setting off."""
    for effect in due:
        effects.name_result(at, effect)
        for who in effects.recipients(at, effect):
            at.recipient = who
            if effect.is_left or at.holds(effect.when):
                return True
    return False


def apply_to_check(check: Check, at: Scope, effect: Modify) -> None:
    change = [Change(at.ability.name, effect.how, at.number(effect.amount))]
    if effect.stat is Stat.SPECIAL:
        check.special = changed(check.special, change)
    elif effect.stat is Stat.FUMBLE:
        check.fumble = changed(check.fumble, change)
    else:
        check.modify(at.ability.name, changed(check.bonus, change) - check.bonus)


def wait_for_gm(ref: Referee, state: ShinobigamiState, user: Ninja, ninpo: Ninpo) -> None:
    """Wait while the GM applies a ninpo with their controls."""
    values: dict[str, object] = {"who": user, "ninpo": ninpo, "text": ninpo.text}
    if ninpo.is_trait:
        ref.whisper([user, state.gm], "by_hand", **values)
    else:
        ref.tell("by_hand", **values)
    done = Msg("choice.resolved")
    ref.ask(state.gm, lambda: One("resolved", [True], lambda _: done, values=values, secret=True))
