"""Who is in the scene."""

from msgspec.structs import replace

from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.library import Library
from gyoji.games.shinobigami.model.ninpo.words import Duration, Trigger
from gyoji.games.shinobigami.model.setup import enlist
from gyoji.games.shinobigami.model.sheet import NinjaSheet
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState, Stage
from gyoji.games.shinobigami.rules import moments
from gyoji.games.shinobigami.rules.conditions import life

_BEFORE_THE_PLOT = (Stage.ROUND_START, Stage.DECLARING)


def set_scene(state: ShinobigamiState, present: list[Ninja]) -> None:
    """Make these ninja, and their followers, the only ones present."""
    for ninja in state.fighters:
        ninja.present = False
    for ninja in present:
        let_in(state, ninja)


def let_in(state: ShinobigamiState, ninja: Ninja) -> None:
    """Bring a ninja into the scene, with each follower (従者) who is able to come."""
    ninja.present = True
    for other in state.standing():
        if other.master == ninja.id and not other.missing and life(state, other) > 0:
            other.present = True


def recruit(ref: Referee, state: ShinobigamiState, sheet: NinjaSheet) -> Ninja:
    """Add a ninja in mid-game. They enter the scene at once."""
    ninja = enlist(state, Library(state.library).complete(sheet))
    say_when_they_act(ref, state, ninja)
    return ninja


def announce(ref: Referee, state: ShinobigamiState, newcomers: list[Ninja]) -> None:
    """Set off what waits for someone to enter a scene."""
    moments.happen_to_each(ref, state, Trigger.ENTERED, newcomers)


def summon(state: ShinobigamiState, master: Ninja, sheet: NinjaSheet, stays: Duration) -> Ninja:
    """Add a follower from a stock sheet, wherever its master is."""
    follower = enlist(state, replace(sheet, master=master.name, count=1))
    follower.present, follower.stays = master.present, stays
    return follower


def open_scenario(ref: Referee, state: ShinobigamiState) -> None:
    """Set off what waits for the scenario's start, if that has not been done."""
    if not state.opened:
        state.opened = True
        moments.happen_to_each(ref, state, Trigger.OPENING, state.standing())


def say_when_they_act(ref: Referee, state: ShinobigamiState, ninja: Ninja) -> None:
    """Tell one who has missed this round's plot that they act from the next."""
    if state.fighting and state.stage not in _BEFORE_THE_PLOT:
        ref.tell("acts_next_round", who=ninja, n=state.round + 1)
