"""A mission from creation, through the rounds of its fight, to 余暇."""

from gyoji.engine.referee import Referee
from gyoji.games.exorcist import creation, downtime
from gyoji.games.exorcist.menu import act
from gyoji.games.exorcist.muster import turn_order
from gyoji.games.exorcist.state import Battle
from gyoji.games.exorcist.terms import Phase
from gyoji.games.exorcist.turns import begin_turn

_COMBAT = Phase.COMBAT


def step(ref: Referee, battle: Battle) -> None:
    if battle.phase is not _COMBAT:
        (creation.step if battle.phase is Phase.CREATION else downtime.step)(ref, battle)
    elif not battle.contested():
        end_fight(ref, battle)
    elif battle.turn.who >= 0 or _next_turn(ref, battle):
        unit = battle.fighters[battle.turn.who]
        if unit.out:
            battle.turn.who = -1
        else:
            act(ref, battle, unit)


def _next_turn(ref: Referee, battle: Battle) -> bool:
    while battle.queue:
        if begin_turn(ref, battle, battle.queue.pop(0)):
            return True
    if battle.round >= battle.options.last_round:
        ref.tell("round.last", round=battle.round)
        battle.over = True
    else:
        _next_round(ref, battle)
    return False


def _next_round(ref: Referee, battle: Battle) -> None:
    battle.stalled = 0 if battle.dealt else battle.stalled + battle.swung
    battle.dealt, battle.swung = 0, False
    battle.round += 1
    battle.queue = turn_order(battle)
    ref.tell("round.begun", round=battle.round)
    for unit in battle.fighters:
        if unit.sheet.art:
            battle.bring_into_play(unit.sheet.art)
        if not (unit.ready or unit.out):
            creation.create(ref, battle, unit)


def end_fight(ref: Referee, battle: Battle) -> None:
    left = [unit for unit in battle.standing() if not unit.owner]
    battle.winners = [(unit.true_allegiance or unit).side for unit in left[:1]]
    battle.turn.who, battle.queue = -1, []
    ref.tell("won" if left else "drawn", side=battle.winners)
    if battle.pay or battle.slots:
        downtime.begin(ref, battle, battle.pay, battle.slots)
    else:
        battle.over = True
