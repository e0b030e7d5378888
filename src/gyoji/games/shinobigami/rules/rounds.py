"""A fight, round by round, to its end (SG-01)."""

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.ninpo.words import Duration, Trigger
from gyoji.games.shinobigami.model.situations import Situation
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.model.terms import Phase
from gyoji.games.shinobigami.rules import (
    battlefields,
    damage,
    death,
    moments,
    presence,
    turns,
    using,
)

NEVER_WITHDRAW = "never_withdraw"


def refresh(state: ShinobigamiState) -> None:
    """Clear all that lasts a round, 逆凪 included (SG-57)."""
    state.expire(Duration.ROUND)
    state.drop_caches()  # so that `topics` is rid of the marks that have ended
    state.queue, state.encores, state.held = [], [], []
    state.acting, state.simultaneous = "", False
    for ninja in state.fighters:
        ninja.plot, ninja.spent, ninja.encores, ninja.used, ninja.traps = None, 0, 0, [], []
        ninja.sakanagi = ninja.acted = ninja.doubled = False


def start_fight(state: ShinobigamiState) -> None:
    refresh(state)
    state.fighting, state.round, state.stage = True, 0, Stage.ROUND_START


def start_round(ref: Referee, state: ShinobigamiState) -> None:
    """Start a round, and take the ninpo that are declared before the plot (SG-08)."""
    if state.round:
        refresh(state)
    state.round, state.stage = min(999, state.round + 1), Stage.DECLARING
    ref.tell("round", n=state.round)
    if state.round == 1:
        _set_off_the_start(ref, state)
    using.call_for(ref, state, Trigger.BEFORE_PLOT)
    state.stage = Stage.PLOT


def _set_off_the_start(ref: Referee, state: ShinobigamiState) -> None:
    battlefield = state.battlefield
    presence.open_scenario(ref, state)
    presence.announce(ref, state, state.here())
    using.call_for(ref, state, Trigger.FIGHT_START)
    if state.battlefield is battlefield:
        using.call_for(ref, state, Trigger.FIELD)


def next_turn(ref: Referee, state: ShinobigamiState) -> None:
    """Play the next turn, highest plot first (SG-07).

    Equal plots act in an order that dice decide, and their results land together.
    """
    state.stage = Stage.TURNS
    if not state.simultaneous:
        damage.drop_the_lifeless(ref, state)
        death.face(ref, state)
    if state.encores:
        turns.attack_again(ref, state, state.encores.pop(0))
    elif not state.queue and (state.simultaneous or state.held):
        if state.held:
            ref.tell("together")
        damage.release(ref, state)
    elif state.queue or _line_up(ref, state):
        ninja = state.fighter(ref.pick(state.queue))
        state.queue.remove(ninja.id)
        ninja.acted = True
        if not ninja.out:
            turns.take_turn(ref, state, ninja)
    else:
        end_round(ref, state)


def _line_up(ref: Referee, state: ShinobigamiState) -> bool:
    """Queue everyone on the highest plot that has yet to act. False if nobody is left."""
    here = state.here()
    waiting = [ninja.plot for ninja in here if ninja.plot is not None and not ninja.acted]
    if not waiting or len(here) < 2:
        return False
    highest = max(waiting)
    equals = [ninja for ninja in here if ninja.plot == highest and not ninja.acted]
    state.queue = [ninja.id for ninja in equals]
    if len(equals) > 1:
        using.call_for(ref, state, Trigger.TIE, Situation(things=equals))
        state.simultaneous = True
        ref.tell("simultaneous", who=equals, plot=highest)
    return True


def end_round(ref: Referee, state: ShinobigamiState) -> None:
    state.stage, state.acting = Stage.ROUND_END, ""
    using.call_for(ref, state, Trigger.ROUND_END)
    battlefields.at_round_end(ref, state)
    close_round(ref, state)


def close_round(ref: Referee, state: ShinobigamiState) -> None:
    """Deal the harm that is still held, and let those who are withdrawing leave."""
    damage.release(ref, state)
    death.face(ref, state)
    state.stage = Stage.VERDICT
    if state.phase is Phase.MAIN:
        _withdraw(ref, state)
    for ninja in state.fighters:
        ninja.leaving = False


def _withdraw(ref: Referee, state: ShinobigamiState) -> None:
    """Let each decide on 自主脱落, now that the last attack is over. Followers leave with them."""
    if state.options.ask_to_withdraw and len(parties(state.here())) > 1:
        undecided = [ninja for ninja in state.here() if not (ninja.master or ninja.leaving)]
        question = One("withdraw", [False, True], moments.label("withdraw"), order=NEVER_WITHDRAW)
        for ninja, leaves in ref.ask_all(undecided, lambda _: question):
            ninja.leaving = leaves
    for ninja in state.here():
        if ninja.leaving or (ninja.master and state.fighter(ninja.master).leaving):
            ref.tell("withdrew", who=ninja)
            damage.drop_out(ref, state, ninja)


def round_limit(state: ShinobigamiState) -> int:
    """Get the most rounds that the fight lasts: as many as it has had fighters (SG-59).

    Followers do not count.
    """
    return sum([ninja.present and not ninja.master for ninja in state.fighters])


def parties(ninjas: list[Ninja]) -> set[str]:
    """Get the ids of those who fight for themselves. A follower counts as their master."""
    return {ninja.master or ninja.id for ninja in ninjas}


def decide(ref: Referee, state: ShinobigamiState) -> None:
    """End the fight if one fighter or none is left (SG-58), or else start a new round (SG-60)."""
    state.stage = Stage.ROUND_START if _goes_on(ref, state, state.here()) else Stage.SPOILS


def _goes_on(ref: Referee, state: ShinobigamiState, here: list[Ninja]) -> bool:
    climax = state.phase is Phase.CLIMAX
    if len(parties(here)) < 2 or (climax and len({ninja.side for ninja in here}) < 2):
        return False
    if state.round < round_limit(state):
        return True
    if not climax or state.options.climax_limit:
        return False
    return ref.ask(state.gm, lambda: One("fight_on", [True, False], values={"n": state.round}))
