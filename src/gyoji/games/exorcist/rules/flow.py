"""A step of play: creation, a turn in a fight or outside one, or 余暇."""

from gyoji.engine.abilities.effects import expire
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.setup import turn_order
from gyoji.games.exorcist.model.state import ExorcistState
from gyoji.games.exorcist.model.terms import Phase
from gyoji.games.exorcist.model.words import Span, When
from gyoji.games.exorcist.rules import creation, downtime
from gyoji.games.exorcist.rules.menu import act
from gyoji.games.exorcist.rules.triggers import happen
from gyoji.games.exorcist.rules.turns import begin_turn


def step(ref: Referee, state: ExorcistState) -> None:
    phase = state.phase
    if phase is Phase.COMBAT and not state.contested():
        end_fight(ref, state)
    elif phase is Phase.CREATION:
        creation.step(ref, state)
    elif phase is Phase.DOWNTIME:
        downtime.step(ref, state)
    elif state.turn.who >= 0 or _next_turn(ref, state):
        unit = state.fighters[state.turn.who]
        if unit.out:
            state.turn.who = -1
        else:
            act(ref, state, unit)


def _next_turn(ref: Referee, state: ExorcistState) -> bool:
    while state.queue:
        if begin_turn(ref, state, state.queue.pop(0)):
            return True
    if state.phase is Phase.EXPLORATION:
        creation.create_all(ref, state)
    elif state.round >= state.options.last_round:
        ref.tell("round.last", round=state.round)
        state.over = True
    else:
        _next_round(ref, state)
    return False


def _next_round(ref: Referee, state: ExorcistState) -> None:
    state.stalled = 0 if state.dealt else state.stalled + state.swung
    state.dealt, state.swung = 0, False
    state.round += 1
    state.queue = turn_order(state)
    expire(state, Span.ROUND)
    ref.tell("round.begun", round=state.round)
    for unit in state.fighters:
        state.bring_into_play(unit.sheet.art)
    creation.create_all(ref, state)
    for unit in state.standing() if state.round == 1 else ():
        happen(ref, state, When.FIGHT_START, unit)


def end_fight(ref: Referee, state: ExorcistState) -> None:
    left = [unit for unit in state.standing() if not unit.owner]
    state.winners = [(unit.true_allegiance or unit).side for unit in left[:1]]
    state.turn.who, state.queue = -1, []
    ref.tell("won" if left else "drawn", side=state.winners)
    if (state.pay or state.slots) and not state.story.directed:
        downtime.begin(ref, state, state.pay, state.slots)
    else:
        state.over = True
