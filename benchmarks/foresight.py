"""Odds, advice and simulation: speed, agreement with played trials, scaling and memory.

Name parts to run only those, and samples to time only their odds: `odds taiga-ambush`.
`exploitability` takes minutes, so it runs only when named.
"""

import statistics
import sys
import time
import tracemalloc
from functools import partial
from math import inf, sqrt
from random import Random

from gyoji import Match, simulate
from gyoji.engine.game import find_game
from gyoji.engine.runtime.scenarios import load_scenario, samples
from gyoji.foresight.advice import Contest
from gyoji.foresight.odds import MOST_RUNS, Forecast
from tests.foresight.positions import GAMES, position

TRIALS = 10_000
TARGET_MS = 50


def timed(work):
    """Give the result, and the processor's seconds."""
    start = time.process_time()
    return work(), time.process_time() - start


def choices_weighed(sample):
    """Yield (ms, whether exact, value) for each choice on offer, as bots play the sample."""
    match = Match.start(sample, seed=1)
    while not match.over:
        seat = next(seat for seat in match.seats if match.prompts(seat))
        prompt = match.prompts(seat)[0]
        forecast = Forecast(match, seat, prompt.id, seconds=inf)
        for value, trial in forecast.trials:
            weighed, seconds = timed(partial(forecast.scales.weigh, trial, MOST_RUNS))
            yield 1000 * seconds, not weighed.samples, value
        match.answer(seat, prompt.id, match.suggest(seat, prompt.id))


def odds():
    print(f"{'odds':26}{'choices':>8}{'sampled':>8}{f'> {TARGET_MS} ms':>9}", end="")
    print(f"{'median ms':>11}{'worst ms':>10}  worst choice")
    for sample in [word for word in sys.argv if word in samples()] or samples():
        weighed = list(choices_weighed(sample))
        times, exact, values = zip(*weighed, strict=True)
        worst, slow = max(times), sum(ms > TARGET_MS for ms in times)
        print(f"{sample:26}{len(times):8}{exact.count(False):8}{slow:9}", end="")
        print(f"{statistics.median(times):11.1f}{worst:10.1f}  {values[times.index(worst)]}")


def agreement():
    print(f"{'a plain attack':16}{'ms':>6}{'exact':>8}{'played':>8}{'σ off':>7}")
    for game in GAMES:
        attack = position(game)
        found, seconds = timed(attack.odds)
        exact, played = float(1 - found.damages[0]), attack.played(TRIALS)
        off = (played - exact) / sqrt(exact * (1 - exact) / TRIALS)
        print(f"{game:16}{1000 * seconds:6.1f}{exact:8.4f}{played:8.4f}{off:7.1f}")


def contests(*names):
    game = find_game("shinobigami")
    return {name: Contest(game, game.setup(load_scenario(name))) for name in names}


def advice():
    print(f"{'advice':20}{'s':>6}{'stated exploitability':>23}{'error':>7}")
    for name, contest in contests("shinobigami-duel", "shinobigami", "shinobigami-climax").items():
        found, seconds = timed(contest.advice)
        print(f"{name:20}{seconds:6.2f}{found.exploitability:23.2f}{found.error:7.3f}")


def gain_by_best_plots(contest, mixes, rounds=2000):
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


def exploitability():
    print(f"{'exploitability':20}{'stated':>8}{'played':>8}")
    for name, contest in contests("shinobigami", "shinobigami-climax").items():
        found = contest.advice()
        print(
            f"{name:20}{found.exploitability:8.2f}{gain_by_best_plots(contest, found.mixes):8.2f}"
        )


def fights(count=2000):
    simulate("shinobigami", 50, jobs=1)  # fills the caches
    one, two = (simulate("shinobigami", count, seed=1, jobs=jobs).seconds for jobs in (1, 2))
    print(f"{count:,} fights: {one:.1f} s on 1 job, {two:.1f} s on 2, a ratio of {one / two:.2f}")


def memory():
    """Show the peak, which grows only as the bot's bounded caches fill."""
    simulate("shinen", 50, jobs=1)
    for count in (100, 1000):
        tracemalloc.start()
        simulate("shinen", count, seed=1, jobs=1)
        print(f"{count:,} fights peak at {tracemalloc.get_traced_memory()[1] / 1024:,.0f} KiB")
        tracemalloc.stop()


def main():
    usual = [odds, agreement, advice, fights, memory]
    for part in [each for each in [*usual, exploitability] if each.__name__ in sys.argv] or usual:
        part()
        print()


if __name__ == "__main__":
    main()
