"""What the fights of one scenario add up to."""

import pickle
from collections import Counter
from typing import Any, NamedTuple

from gyoji.engine.state import Scenario
from gyoji.foresight.fights import Arena, Ending, Entrance, Replay, Stage, Tally, arena_of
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


class Encounter(NamedTuple):
    """One of a story's fights, over the runs that reached it."""

    title: Text
    won: Rate  # by the party
    mean_rounds: float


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
        sides = [each.side for _, each in self._entrances if each.side in self.tally.last_sides]
        won = Counter(dict.fromkeys(sides, 0) | {self.arena.party: 0})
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
    def encounters(self) -> list[Encounter]:
        by_stage: dict[Stage, Counter[Ending]] = {}
        for (stage, ending), count in self.tally.stages.items():
            by_stage.setdefault(stage, Counter())[ending] = count
        found = []
        for stage in sorted(by_stage, key=lambda stage: (stage[0], str(stage[1]))):
            endings, reached = by_stage[stage].items(), by_stage[stage].total()
            won = sum(n for ending, n in endings if self.arena.party in ending.winners)
            rounds = sum(n * ending.rounds for ending, n in endings)
            found.append(Encounter(stage[1], Rate(won, reached), rounds / reached))
        return found

    @property
    def _entrances(self) -> list[tuple[str, Entrance]]:
        return sorted(self.tally.entrances.items(), key=lambda each: each[1][:2])

    @property
    def fates(self) -> list[Fate]:
        """List all who fought, with how often they fell in the runs in which they did."""
        falls, fought = self.tally.falls, self.tally.appearances
        return [
            Fate(name, first.side, Rate(falls[name], fought[name]), self._resources(name, first))
            for name, first in self._entrances
            if first.gauges or not self.arena.cards
        ]

    def _resources(self, name: str, first: Entrance) -> list[Resource]:
        seen, totals = self.tally.cards_seen[name], self.tally.gauge_totals
        stocks = [g for g in first.gauges if seen and (g.value or g.most)]  # not a turn's counters
        resources = [Resource(g.label, g.value, totals[name, g.label] / seen) for g in stocks]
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
            "encounters": [
                {"title": self.arena.game.catalogue.say(title, lang), "reached": won.out_of}
                | {"won": won.share, "rounds": rounds}
                for title, won, rounds in self.encounters
            ],
            "fighters": [
                {"name": name, "side": side, "falls": falls.share}
                | {"resources": list(map(resource, resources))}
                for name, side, falls, resources in self.fates
            ],
        }
