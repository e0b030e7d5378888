"""Odds, advice and simulation: speed, agreement with played trials, scaling and memory."""

import statistics
import time
import tracemalloc
from functools import partial
from math import inf, sqrt
from random import Random

from gyoji import Match, simulate
from gyoji.engine.game import find_game
from gyoji.engine.runtime.scenarios import load_scenario
from gyoji.foresight.advice import Contest
from gyoji.foresight.odds import MOST_RUNS, Forecast
from tests.foresight.positions import GAMES, position

TRIALS = 100_000


def odds_times(sample, most=60):
    """Milliseconds for each attack, defence or cast on offer, as bots play the sample."""
    match, times = Match.start(sample, seed=1), []
    while not match.over and len(times) < most:
        seat = next(seat for seat in match.seats if match.prompts(seat))
        prompt = match.prompts(seat)[0]
        forecast = Forecast(match, seat, prompt.id, seconds=inf)
        for _, trial in forecast.trials:
            start = time.process_time()
            forecast.scales.weigh(trial, MOST_RUNS)
            times.append(1000 * (time.process_time() - start))
        match.answer(seat, prompt.id, match.suggest(seat, prompt.id))
    return times


def odds():
    print(f"{'odds':14}{'attack ms':>10}{'exact':>8}{'played':>8}{'σ off':>7}", end="")
    print(f"{'sample: median ms':>19}{'worst ms':>10}")
    for game in GAMES:
        attack, start = position(game), time.process_time()
        exact = float(1 - attack.odds().damages[0])
        spent, played = 1000 * (time.process_time() - start), attack.played(TRIALS)
        off, times = (played - exact) / sqrt(exact * (1 - exact) / TRIALS), odds_times(game)
        print(f"{game:14}{spent:10.1f}{exact:8.4f}{played:8.4f}{off:7.1f}", end="")
        print(f"{statistics.median(times):19.1f}{max(times):10.1f}")


def exploitability(contest, mixes, rounds=2000):
    """By play: what each fighter's best plot gains over their mix, summed. Noise raises it."""
    rng, moves, total = Random(1), range(len(mixes[0])), 0.0
    for me, mine in enumerate(mixes):
        gains = [0.0 for _ in moves]
        for _ in range(rounds):
            drawn = [rng.choices(moves, mix)[0] for mix in mixes]
            for move in moves:
                drawn[me] = move
                gains[move] += contest.scales.once(partial(contest.payoffs, drawn), rng)[me]
        total += max(gains) - sum(p * gain for p, gain in zip(mine, gains, strict=True))
    return total / rounds


def advice():
    print(f"\n{'advice':20}{'s':>6}{'exploitability: stated':>24}{'played':>8}")
    game = find_game("shinobigami")
    for sample in ("shinobigami", "shinobigami-climax"):
        contest, start = Contest(game, game.setup(load_scenario(sample))), time.process_time()
        found = contest.advice()
        spent, played = time.process_time() - start, exploitability(contest, found.mixes)
        print(f"{sample:20}{spent:6.2f}{found.exploitability:24.2f}{played:8.2f}")


def fights():
    print(f"\n{'simulation':14}{'fights':>10}{'1 job s':>9}{'2 jobs s':>10}{'ratio':>7}")
    for game in GAMES:
        count = 10_000 if game == "shinobigami" else 1000
        simulate(game, 50, jobs=1)  # fills the caches, which forked workers would inherit anyway
        one, two = (simulate(game, count, seed=1, jobs=jobs).seconds for jobs in (1, 2))
        print(f"{game:14}{count:10,}{one:9.1f}{two:10.1f}{one / two:7.2f}")


def memory():
    print(f"\n{'memory':14}{'fights':>10}{'peak KiB':>10}")
    for count in (500, 5000):
        tracemalloc.start()
        simulate("shinobigami", count, seed=1, jobs=1)
        print(f"{'shinobigami':14}{count:10,}{tracemalloc.get_traced_memory()[1] / 1024:10.0f}")
        tracemalloc.stop()


def main():
    odds()
    advice()
    fights()
    memory()


if __name__ == "__main__":
    main()
