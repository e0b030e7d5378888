"""Dice that are thrown again: `2R6>=4` adds a die to the pool, `3U6[6]` adds to the same die."""

from collections import Counter, deque

from gyoji.dice.commands.pools import Terms, count_successes, spell
from gyoji.dice.cup import Cup
from gyoji.dice.expression import listed
from gyoji.dice.odds import chains
from gyoji.dice.odds.budget import Budget
from gyoji.dice.odds.chains import Chain
from gyoji.dice.odds.report import Odds
from gyoji.dice.parser import Comparison, Parser
from gyoji.dice.result import Result, word
from gyoji.dice.system import Command, System
from gyoji.errors import BadInput
from gyoji.text.message import Lang


class Reroll(Command):
    terms: Terms
    again: Comparison
    check: Comparison | None

    def roll(self, cup: Cup, lang: Lang) -> Result:
        waves, hits = [], 0
        waiting = deque(self.terms)
        while waiting:
            count, sides = waiting.popleft()
            faces = cup.throw(count, sides)
            waves.append(listed(faces))
            hits += self.check.count(faces) if self.check else 0
            if more := self.again.count(faces):
                waiting.append((more, sides))
        text = f"({self.text}) ＞ {' + '.join(waves)} ＞ {word('successes', lang)}{hits}"
        return Result(text, hits)

    def odds(self) -> Odds:
        if self.check is None:
            raise BadInput("dice.odds.no_target", command=self.text)
        pool = []
        for sides, count in _by_sides(self.terms).items():
            chain = Chain(count, sides, stop=Counter(), again=Counter())
            for face in range(1, sides + 1):
                scores = chain.again if self.again.holds(face) else chain.stop
                scores[int(self.check.holds(face))] += 1
            pool.append(chain)
        totals, cut_off = chains.totals(pool, Budget())
        mean = chains.mean(pool)
        return Odds(self.text, totals, counts_successes=True, cut_off=cut_off, mean=mean)


class Explode(Command):
    terms: Terms
    threshold: int
    modifier: int
    check: Comparison | None

    def roll(self, cup: Cup, lang: Lang) -> Result:
        runs = [self._run(cup, sides) for count, sides in self.terms for _ in range(count)]
        shown = ",".join([f"{sum(r)}[{listed(r)}]" if len(r) > 1 else str(r[0]) for r in runs])
        text = f"({self.text}) ＞ {shown}{signed(self.modifier)} ＞ "
        values = [sum(run) + self.modifier for run in runs]
        if self.check:
            hits = self.check.count(values)
            return Result(f"{text}{word('successes', lang)}{hits}", hits)
        total = sum(map(sum, runs)) + self.modifier
        best = max(values, default=self.modifier)
        return Result(f"{text}{best}/{total}{word('highest_and_total', lang)}", total)

    def _run(self, cup: Cup, sides: int) -> list[int]:
        run = [*cup.throw(1, sides)]
        while run[-1] >= self.threshold:
            run += cup.throw(1, sides)
        return run

    def odds(self) -> Odds:
        budget = Budget()
        dice = _by_sides(self.terms).items()
        if self.check:
            tries = [(count, *self._chance(self.check, sides, budget)) for sides, count in dice]
            return Odds(self.text, count_successes(tries, budget), counts_successes=True)
        pool = [self._chain(count, sides) for sides, count in dice]
        totals, cut_off = chains.totals(pool, budget)
        return Odds(
            self.text,
            totals.shifted(self.modifier),
            cut_off=None if cut_off is None else cut_off + self.modifier,
            mean=chains.mean(pool) + self.modifier,
        )

    def _chain(self, count: int, sides: int) -> Chain:
        stop = range(1, min(self.threshold, sides + 1))
        again = range(self.threshold, sides + 1)
        return Chain(count, sides, dict.fromkeys(stop, 1), dict.fromkeys(again, 1))

    def _chance(self, check: Comparison, sides: int, budget: Budget) -> tuple[int, int]:
        """Count one die's hits, and out of how many. All values past the target fare alike."""
        length = max(check.target - self.modifier, 0)
        if self.threshold > sides:
            length = min(length, sides)
        out_of, series = chains.expand([self._chain(1, sides)], length, budget)
        weights = list(series)
        weights.append(out_of - sum(weights))
        hits = sum(w for value, w in enumerate(weights, 1 + self.modifier) if check.holds(value))
        return hits, out_of


def signed(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""


def _by_sides(terms: Terms) -> Counter[int]:
    counts: Counter[int] = Counter()
    for count, sides in terms:
        counts[sides] += count
    return +counts


def parse_reroll(text: str, system: System) -> Reroll:
    parser = Parser(text)
    terms = parser.pool("R")
    relation = threshold = None
    if parser.take("["):
        relation, threshold = parser.relation(), parser.constant()
        parser.expect("]")
    check = parser.comparison()
    if threshold is None and parser.take("@"):
        relation, threshold = parser.relation(), parser.constant()
    parser.end()

    if threshold is None:
        if check is None:
            raise BadInput("dice.reroll.no_condition")
        threshold = check.target
    again = Comparison(relation or (check.relation if check else ">="), threshold)
    if any(again.count(range(1, sides + 1)) == sides for _, sides in terms):
        raise BadInput("dice.reroll.endless", condition=str(again))
    shown = threshold if check and check.relation == again.relation else again
    return Reroll(f"{spell(terms, 'R')}[{shown}]{check or ''}", terms, again, check)


def parse_explode(text: str, system: System) -> Explode:
    parser = Parser(text)
    terms = parser.pool("U")
    threshold = None
    if parser.take("["):
        threshold = parser.constant()
        parser.expect("]")
    modifier, check = parser.modifier(), parser.comparison()
    if threshold is None and parser.take("@"):
        threshold = parser.constant()
    parser.end()

    if threshold is None:
        raise BadInput("dice.explode.no_threshold")
    if threshold <= 1:
        raise BadInput("dice.reroll.endless", condition=f">={threshold}")
    text = f"{spell(terms, 'U')}[{threshold}]{signed(modifier)}{check or ''}"
    return Explode(text, terms, threshold, modifier, check)
