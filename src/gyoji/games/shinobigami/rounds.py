"""A fight, round by round, to its end."""

from collections.abc import Mapping

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.shinobigami import attacks, battlefields, damage, plots, windows
from gyoji.games.shinobigami.ninpo.words import Duration, Trigger
from gyoji.games.shinobigami.state import Fight, Ninja, Stage
from gyoji.games.shinobigami.terms import Phase


def refresh(fight: Fight) -> None:
    """Clear all that lasts a round."""
    fight.expire(Duration.ROUND)
    fight.queue, fight.encores, fight.held = [], [], []
    fight.acting, fight.simultaneous = "", False
    for ninja in fight.fighters:
        ninja.plot, ninja.spent, ninja.encores, ninja.used, ninja.traps = None, 0, 0, [], []
        ninja.sakanagi = ninja.acted = ninja.doubled = False


def start_round(ref: Referee, fight: Fight) -> None:
    if fight.round:
        refresh(fight)
    fight.round, fight.stage = min(999, fight.round + 1), Stage.DECLARING
    ref.tell("round", n=fight.round)
    windows.call_for(ref, fight, Trigger.BEFORE_PLOT)
    fight.stage = Stage.PLOT


def next_turn(ref: Referee, fight: Fight) -> None:
    """Highest plot first. Equal plots act in an order that dice decide, and their results wait."""
    fight.stage = Stage.TURNS
    if not fight.simultaneous:
        damage.drop_the_lifeless(ref, fight)
    if fight.encores:
        ninja = fight.fighter(fight.encores.pop(0))
        if not ninja.out:
            attacks.take_turn(ref, fight, ninja, again=True)
    elif not fight.queue and (fight.simultaneous or fight.held):
        if fight.held:
            ref.tell("together")
        damage.release(ref, fight)
    elif fight.queue or _line_up(ref, fight):
        ninja = fight.fighter(ref.pick(fight.queue))
        fight.queue.remove(ninja.id)
        ninja.acted = True
        if not ninja.out:
            attacks.take_turn(ref, fight, ninja)
    else:
        end_round(ref, fight)


def _line_up(ref: Referee, fight: Fight) -> bool:
    here = fight.here()
    waiting = [ninja.plot for ninja in here if ninja.plot is not None and not ninja.acted]
    if not waiting or len(here) < 2:
        return False
    highest = max(waiting)
    equals = [ninja for ninja in here if ninja.plot == highest and not ninja.acted]
    fight.queue, fight.simultaneous = [ninja.id for ninja in equals], len(equals) > 1
    if fight.simultaneous:
        ref.tell("simultaneous", who=equals, plot=highest)
    return True


def end_round(ref: Referee, fight: Fight) -> None:
    fight.stage, fight.acting = Stage.ROUND_END, ""
    windows.call_for(ref, fight, Trigger.ROUND_END)
    battlefields.at_round_end(ref, fight)
    close_round(ref, fight)


def close_round(ref: Referee, fight: Fight) -> None:
    damage.release(ref, fight)
    for ninja in fight.here():
        if ninja.leaving and fight.phase is Phase.MAIN:
            ref.tell("withdrew", who=ninja)
            damage.drop_out(ref, fight, ninja)
        ninja.leaving = False
    fight.stage = Stage.VERDICT


def round_limit(fight: Fight) -> int:
    """As many rounds as there have been fighters."""
    return sum([ninja.present for ninja in fight.fighters])


def parties(ninjas: list[Ninja]) -> set[str]:
    """A follower counts as one with their master."""
    return {ninja.master or ninja.id for ninja in ninjas}


def decide(ref: Referee, fight: Fight) -> None:
    fight.stage = Stage.ROUND_START if _goes_on(ref, fight, fight.here()) else Stage.SPOILS


def _goes_on(ref: Referee, fight: Fight, here: list[Ninja]) -> bool:
    climax = fight.phase is Phase.CLIMAX
    if len(parties(here)) < 2 or (climax and len({ninja.side for ninja in here}) < 2):
        return False
    if fight.round < round_limit(fight):
        return True
    if not climax or fight.options.climax_limit:
        return False
    return ref.ask(fight.gm, lambda: One("fight_on", [True, False], values={"n": fight.round}))


def play_round(ref: Referee, fight: Fight, chosen: Mapping[str, int]) -> None:
    """With these plots, by fighter id, play from the reveal to the round's end."""
    plots.reveal(ref, fight, [(fight.fighter(id_), plot) for id_, plot in chosen.items()])
    while fight.stage is Stage.TURNS:
        next_turn(ref, fight)
