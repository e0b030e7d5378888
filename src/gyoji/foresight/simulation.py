"""`gyoji.simulate`: bots play a scenario many times, here or on any executor."""

import os
import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import json

from gyoji.engine.runtime.scenarios import as_written, load_scenario
from gyoji.engine.state import Scenario
from gyoji.errors import BadInput
from gyoji.foresight.fights import Batch, Tally
from gyoji.foresight.processes import process_pool
from gyoji.foresight.results import Results
from gyoji.foresight.sweep import Sweep
from gyoji.text.message import Lang

type Source = str | Path | bytes | Scenario[Any]

FIGHTS = 2000
MOST_FIGHTS = 100_000_000
MOST_JOBS = 1000
_MOST_PROCESSES = 61  # Windows' limit
_BATCH = 100


class Simulation:
    """Many fights to be played. Each depends on the seed and its number, never on workers.

    `results` has one entry, or one for each value of a sweep.
    """

    def __init__(
        self, source: Source, fights: int = FIGHTS, seed: int | None = None, vary: str = ""
    ) -> None:
        if not 1 <= fights <= MOST_FIGHTS:
            raise BadInput("foresight.limit.fights", most=MOST_FIGHTS)
        self.seed = secrets.randbelow(1_000_000) if seed is None else seed
        self.sweep = Sweep.parse(vary) if vary else None
        scenario = source if isinstance(source, Scenario) else load_scenario(source)
        self.game = scenario.game
        if self.sweep:
            pairs = zip(self.sweep.scenarios(_as_written(source)), self.sweep.values, strict=True)
            self.results = [Results(each, self.seed, value) for each, value in pairs]
        else:
            self.results = [Results(scenario, self.seed)]
        self.planned = fights * len(self.results)
        self.seconds = 0.0
        self._each = fights
        self._handed_out = 0
        self._left_over: list[Batch] = []

    @property
    def fights(self) -> int:
        return sum(results.tally.fights for results in self.results)

    @property
    def decisions(self) -> int:
        return sum(results.tally.decisions for results in self.results)

    @property
    def wins(self) -> dict[str, int]:
        """Give the wins by side, over all the values of a sweep."""
        won: Counter[str] = Counter()
        for results in self.results:
            won.update({side: rate.times for side, rate in results.wins.items()})
        return dict(won)

    def batches(self) -> Iterator[Batch]:
        """Give the work not yet handed out. A sweep's values take turns, so any part is useful."""
        while True:
            if self._left_over:
                yield self._left_over.pop()
                continue
            lap, point = divmod(self._handed_out, len(self.results))
            numbers = range(self._each)[lap * _BATCH : (lap + 1) * _BATCH]
            if not numbers:
                return
            self._handed_out += 1
            yield Batch(point, self.results[point].scenario, self.seed, numbers)

    def add(self, batch: Batch, tally: Tally) -> None:
        self.results[batch.point].tally += tally
        if rest := batch.numbers[tally.fights :]:
            self._left_over.append(batch._replace(numbers=rest))

    def run(
        self,
        jobs: int | None = None,
        executor: Executor | None = None,
        progress: Callable[[int], object] = lambda fights: None,
    ) -> None:
        """Play the fights. After a `KeyboardInterrupt` the results so far can be read."""
        jobs = (os.cpu_count() or 1) if jobs is None else jobs
        if not 1 <= jobs <= MOST_JOBS:
            raise BadInput("foresight.limit.jobs", most=MOST_JOBS)
        started = time.perf_counter()
        processes = min(jobs, _MOST_PROCESSES, self.planned // _BATCH)
        try:
            if executor:
                self._share(executor, jobs, progress)
            elif processes > 1:
                with process_pool(processes) as pool:
                    self._share(pool, processes, progress)
            else:
                for batch in self.batches():
                    self.add(batch, batch.play())
                    progress(self.fights)
        finally:
            self.seconds += time.perf_counter() - started

    def _share(self, executor: Executor, jobs: int, progress: Callable[[int], object]) -> None:
        running: dict[Future[Tally], Batch] = {}
        try:
            while self.fights < self.planned:
                for batch in islice(self.batches(), 2 * jobs - len(running)):
                    running[executor.submit(batch.play)] = batch
                # Windows notices Ctrl-C only between waits.
                for future in wait(running, 0.5, FIRST_COMPLETED).done:
                    self.add(running.pop(future), future.result())
                progress(self.fights)
        finally:
            for future in running:
                future.cancel()

    def as_data(self, lang: Lang = "en") -> dict[str, Any]:
        data = {
            "seed": self.seed,
            "fights": self.fights,
            "planned": self.planned,
            "decisions": self.decisions,
            "seconds": self.seconds,
            "wins": self.wins,
        }
        if not self.sweep:
            return data | self.results[0].as_data(lang)
        points = [
            {"value": results.value, "fights": results.tally.fights} | results.as_data(lang)
            for results in self.results
        ]
        return data | {"vary": self.sweep.path, "sweep": points}


def _as_written(source: Source) -> dict[str, Any]:
    if isinstance(source, Scenario):
        return dict(json.decode(json.encode(source)))
    return as_written(source)


def simulate(
    scenario: Source,
    n: int = FIGHTS,
    *,
    seed: int | None = None,
    vary: str = "",
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Simulation:
    """Play `n` fights, or `n` for each value of `vary`, on `jobs` processes.

    With an `executor`, `jobs` is how many of its workers to keep busy.
    """
    simulation = Simulation(scenario, n, seed, vary)
    simulation.run(jobs, executor)
    return simulation
