"""Reactions to harm: ninpo before damage, 絶対防御 before a loss, and remedies at 0 life."""

from functools import partial

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.choices import Act, Unleash
from gyoji.games.shinobigami.model.ninpo.words import Rule, Stat, Trigger
from gyoji.games.shinobigami.model.situations import EarlyReactions, Situation
from gyoji.games.shinobigami.model.state import Harm, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import OugiKind
from gyoji.games.shinobigami.rules import damage, moments, ougi, ready_ougi, remedies, windows
from gyoji.games.shinobigami.rules.conditions import life, modified
from gyoji.games.shinobigami.rules.moments import AT_NO_LIFE, BEFORE_DAMAGE, BEFORE_LOSS

MOST_REDIRECTS = 2


@BEFORE_DAMAGE
def _answer_damage(ref: Referee, state: ShinobigamiState, harm: Harm) -> None:
    """Let ninpo soften the damage, cancel it or pass it on."""
    for redirects in range(MOST_REDIRECTS + 1):
        situation, victim = damage.situation_of(state, harm), state.fighter(harm.victim)
        moments.happen(ref, state, Trigger.BEFORE_DAMAGE, situation)
        if situation.cancelled:
            harm.melee, harm.ranged, harm.group, harm.kind = 0, 0, 0, None
        if harm.victim == victim.id:
            break
        if redirects == MOST_REDIRECTS:
            harm.victim = victim.id
            ref.tell("cap.redirects", who=victim, most=MOST_REDIRECTS)
        else:
            ref.tell("redirected", who=state.fighter(harm.victim))
    if change := soften(state, harm):
        ref.tell("damage_changed", who=victim, amount=f"{change:+}")


def soften(state: ShinobigamiState, harm: Harm) -> int:
    """Apply the victim's modifiers to harm, and return by how much they changed it."""
    if not (Stat.TAKEN in state.topics or Stat.LOSS in state.topics):
        return 0
    victim, situation = state.fighter(harm.victim), damage.situation_of(state, harm)
    points = harm.loss + harm.group
    taken = modified(state, victim, Stat.TAKEN, points, situation) if harm.is_damage else points
    change = taken - points
    harm.adjust(change)
    saved = modified(state, victim, Stat.LOSS, harm.loss, situation) - harm.loss
    harm.adjust(saved, life_only=True)
    return change + saved


@BEFORE_LOSS
def _guard(ref: Referee, state: ShinobigamiState, harm: Harm, early: EarlyReactions | None) -> None:
    """Offer 絶対防御 to everyone in the scene, unless they have answered early."""
    kind, victim = OugiKind.GUARD, state.fighter(harm.victim)

    situation = damage.situation_of(state, harm)

    on_offer = partial(ready_ougi.ready, state, kind=kind, situation=situation)

    def question(ninja: Ninja) -> One[Act | None]:
        values: dict[str, object] = {"who": victim, "n": harm.loss}
        return windows.offer("guard", state, ninja, on_offer(ninja), situation, values)

    if damage.has_rule(state, harm, Rule.UNGUARDABLE):
        return
    if early is not None:
        guards = [(n, act) for n, act in early if not n.out and act in on_offer(n)]
        if not (guards and isinstance(first := guards[0][1], Unleash)):
            return
        _shield(ref, state, guards[0][0], first.ougi, harm)
    while harm.loss:
        able = [ninja for ninja in state.here() if ready_ougi.might_have(state, ninja, kind)]
        heard_of = any(victim.sheet.ougi[place].kind is kind for place in victim.shown)
        outright, by = victim if heard_of else None, state.fighter(harm.by or victim.id)
        reaction = ref.window(able, question, outright=outright, by=by, involved=victim)
        if not (reaction and isinstance(reaction[1], Unleash)):
            return
        _shield(ref, state, reaction[0], reaction[1].ougi, harm)


def _shield(ref: Referee, state: ShinobigamiState, ninja: Ninja, place: int, harm: Harm) -> None:
    victim = state.fighter(harm.victim)
    if ougi.unleash(ref, state, ninja, place, [victim]):
        amount = state.stand_ins.guard + ready_ougi.power(state, ninja, place, victim)
        harm.adjust(-max(0, min(harm.loss, amount)))
        ref.tell("guarded", who=victim, n=harm.loss)


@AT_NO_LIFE
def _last_chance(ref: Referee, state: ShinobigamiState, ninja: Ninja) -> None:
    """Offer remedies to a ninja at 0 life, before they are incapacitated."""

    def question(_: Ninja) -> One[Act | None]:
        acts = remedies.open_to(state, ninja)
        return windows.offer("last_chance", state, ninja, acts, Situation(ninja), {})

    while not life(state, ninja) and remedies.might_mend(state, ninja):
        reaction = ref.window([ninja], question, outright=ninja)
        if reaction is None:
            return
        remedies.tend(ref, state, *reaction)
