"""How long MachineWalker takes over one input, on a 64 by 64 map with 40 units and fog of war."""

import time
from random import Random
from statistics import median

from gyoji import Match
from gyoji.engine.reading import conform
from gyoji.engine.state import GM
from gyoji.games.machinewalker.model.field import field_of
from gyoji.games.machinewalker.model.sheet import MachineWalkerScenario
from gyoji.games.machinewalker.rules.attack import AUTO_DEFEND

SIZE, A_SIDE, PLAYERS, TURNS = 64, 20, 4, 6
MACHINE = {"frame": "Hound", "equipment": [{"part": "Machine gun"}, {"part": "Missile pod"}]}
# Under standing orders nothing interrupts the bots, so one input plays their whole phase, or two.
CASES = {"the GM": (False, False), "20 bots": (True, False), "20 bots, uninterrupted": (True, True)}


def scenario(*, bots):
    """Two lines of walkers, close enough to meet, with a tenth of the map blocking sight."""
    rng = Random(1)
    rows = [rng.choices(".dfm", [17, 1, 1, 1], k=SIZE) for _ in range(SIZE)]
    ours = [
        {"side": "A", "player": f"P{n % PLAYERS}", "at": f"Z{12 + 2 * n}"} for n in range(A_SIDE)
    ]
    theirs = [
        {"side": "B", "npc": True, "bot": bots, "at": f"AN{12 + 2 * n}"} for n in range(A_SIDE)
    ]
    fighters = [{"name": unit["at"], "machine": MACHINE, **unit} for unit in ours + theirs]
    return conform(
        {"game": "machinewalker", "map": list(map("".join, rows)), "fighters": fighters},
        MachineWalkerScenario,
    )


def timings(*, bots, idle):
    """Each input's milliseconds of CPU, the sender's new view included, and its lines of log."""
    field_of.cache_clear()  # no line of sight is known from an earlier case
    match = Match.start(scenario(bots=bots), seed=1)
    for unit in match.known(GM).afield() if idle else ():
        match.control(unit.seat, "standing_order", who=unit.id, order=AUTO_DEFEND)
    while not match.over and match.known(GM).round <= TURNS:
        seat, prompt = next((seat, p) for seat in match.seats for p in match.prompts(seat))
        advice = prompt.fields[0].default if idle else match.suggest(seat, prompt.id)
        told = len(match.log(GM))
        start = time.process_time()
        match.answer(seat, prompt.id, advice)
        match.view(seat)
        yield 1000 * (time.process_time() - start), len(match.log(GM)) - told


def main():
    print(f"{'the other side':28}{'inputs':>8}{'median':>8}{'99%':>8}{'worst':>8}  ms")
    for name, (bots, idle) in CASES.items():
        spent = sorted(timings(bots=bots, idle=idle))
        middle, high = median(ms for ms, _ in spent), spent[len(spent) * 99 // 100][0]
        worst, lines = spent[-1]
        print(f"{name:28}{len(spent):8}{middle:8.1f}{high:8.1f}{worst:8.1f}  ({lines} log lines)")


if __name__ == "__main__":
    main()
