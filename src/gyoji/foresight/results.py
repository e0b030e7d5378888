"""What the fights of one scenario add up to."""

import pickle
from collections import Counter
from typing import Any, NamedTuple

from gyoji.engine.state import Scenario
from gyoji.foresight.fights import Arena, Replay, Tally, arena_of
from gyoji.foresight.rates import Rate
from gyoji.text.message import Lang, Text


class Resource(NamedTuple):
    label: Text
    start: int
    end: float  # the mean


class Fate(NamedTuple):
    name: str
    side: str
    falls: Rate
    resources: list[Resource]  # the gauges on their card that moved


class Results:
    """The results of a plain simulation, or of one `value` of a sweep."""

    def __init__(self, scenario: Scenario[Any], seed: int, value: str = "") -> None:
        self.scenario, self.seed, self.value = pickle.dumps(scenario), seed, value
        self.tally = Tally()

    @property
    def arena(self) -> Arena:
        return arena_of(self.scenario)

    @property
    def wins(self) -> dict[str, Rate]:
        won = Counter(dict.fromkeys(self.arena.sides, 0))
        for ending, count in sorted(self.tally.endings.items()):
            won.update(dict.fromkeys(ending.winners, count))
        return {side: Rate(count, self.tally.fights) for side, count in won.items()}

    @property
    def draws(self) -> Rate:
        endings = self.tally.endings
        drawn = sum(n for ending, n in endings.items() if ending.finished and not ending.winners)
        return Rate(drawn, self.tally.fights)

    @property
    def unfinished(self) -> Rate:
        endings = self.tally.endings
        return Rate(sum(n for end, n in endings.items() if not end.finished), self.tally.fights)

    @property
    def rounds(self) -> dict[int, int]:
        """Count the fights that lasted each number of rounds."""
        lengths: Counter[int] = Counter()
        for ending, count in self.tally.endings.items():
            lengths[ending.rounds] += count
        return dict(sorted(lengths.items()))

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * n for rounds, n in self.rounds.items()) / (self.tally.fights or 1)

    @property
    def fates(self) -> list[Fate]:
        arena, tally = self.arena, self.tally
        return [
            Fate(f.name, f.side, Rate(tally.falls[f.id], tally.fights), self._resources(f.id))
            for f in arena.opening.fighters
            if f.id in arena.cards or not arena.cards
        ]

    def _resources(self, id_: str) -> list[Resource]:
        seen, totals = self.tally.cards_seen[id_], self.tally.gauge_totals
        gauges = self.arena.cards[id_].gauges if seen and id_ in self.arena.cards else ()
        stocks = [gauge for gauge in gauges if gauge.value or gauge.most]  # not a turn's counters
        resources = [Resource(g.label, g.value, totals[id_, g.label] / seen) for g in stocks]
        return [resource for resource in resources if resource.end != resource.start]

    def typical(self) -> Replay:
        """Pick a fight with the commonest result, and the median length for that result."""
        endings = self.tally.endings
        results: Counter[tuple[str, ...]] = Counter()
        for ending, count in sorted(endings.items()):
            results[ending.winners] += count
        [(winners, left)] = results.most_common(1)
        for ending in sorted(ending for ending in endings if ending.winners == winners):
            left -= 2 * endings[ending]
            if left <= 0:
                break
        return self.arena.replay(self.seed, self.tally.first_to_end[ending])

    def worst(self) -> Replay:
        """Pick the first player's worst fight: lost, with the fewest left standing, the soonest."""
        assert self.tally.worst
        return self.arena.replay(self.seed, self.tally.worst.number)

    def as_data(self, lang: Lang) -> dict[str, Any]:
        def resource(one: Resource) -> dict[str, Any]:
            name = self.arena.game.catalogue.say(one.label, lang)
            return {"name": name, "start": one.start, "end": one.end}

        return {
            "win_rates": {
                side: {"rate": rate.share, "interval": rate.interval}
                for side, rate in self.wins.items()
            },
            "draws": self.draws.times,
            "unfinished": self.unfinished.times,
            "rounds": {"mean": self.mean_rounds, "counts": self.rounds},
            "fighters": [
                {"name": name, "side": side, "falls": falls.share}
                | {"resources": list(map(resource, resources))}
                for name, side, falls, resources in self.fates
            ],
        }
