"""Plot advice: the mix of bids that cannot be exploited, with payoffs from the real rules."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from gyoji.engine.bidding import Bidding
from gyoji.engine.game import Game, Policy
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.engine.state import Fighter, State
from gyoji.errors import Refused
from gyoji.foresight import equilibrium
from gyoji.foresight.weighing import Scales
from gyoji.text.message import Msg

MOST_BIDDERS = 8
RUNS = 20_000  # of a round between two, at most
_TURNS = 6000  # among more: the rounds that are played, times the fighters
_FEWEST_ROUNDS = 1200
_BOT_RUNS = 5000


class Advice(NamedTuple):
    bids: Sequence[int]
    bidders: Sequence[Fighter[Any]]
    mixes: list[equilibrium.Mix]
    exploitability: float
    matrix: equilibrium.Matrix = ()  # of a duel: what the first gains, by their bid and the other's
    error: float = 0.0  # the largest of its entries'; 0 if all are exact

    @property
    def value(self) -> float | None:
        """Give what the first of two gains from a round, whatever the other does."""
        return equilibrium.guarantee(self.matrix, self.mixes[0]) if self.matrix else None

    def notes(self) -> list[Msg]:
        kind = "estimate" if not self.matrix else "sampled" if self.error else "exact"
        figures = {"exploitability": self.exploitability, "error": self.error}
        return [
            Msg(f"foresight.advice.{kind}", **figures),
            Msg("bidding.assumes"),
            Msg("foresight.advice.bots"),
        ]


def bidding_of(game: Game[Any]) -> Bidding:
    if game.bidding is None:
        raise Refused("foresight.advice.game")
    return game.bidding


class Contest:
    """The round that a state is about to play, with bots making every choice after the bids."""

    def __init__(self, game: Game[Any], state: State[Any]) -> None:
        self.bidding = bidding_of(game)
        self.bidders = self.bidding.bidders(state)
        if not 2 <= len(self.bidders) <= MOST_BIDDERS:
            raise Refused("foresight.advice.count", count=len(self.bidders), most=MOST_BIDDERS)
        self.scales = Scales(game, state, game.bot)
        self._before = self.scores(state)
        sides = [bidder.side for bidder in self.bidders]
        self._sides = sides if len(set(sides)) > 1 else [bidder.id for bidder in self.bidders]

    def scores(self, state: State[Any]) -> list[int]:
        return [self.bidding.score(state, state.fighter(bidder.id)) for bidder in self.bidders]

    def payoffs(self, moves: Sequence[int], ref: Referee, state: State[Any]) -> tuple[float, ...]:
        """Give for each bidder the mean loss among their foes, less the mean loss on their side."""
        bids = {b.id: self.bidding.bids[move] for b, move in zip(self.bidders, moves, strict=True)}
        self.bidding.play(ref, state, bids)
        losses = [was - now for was, now in zip(self._before, self.scores(state), strict=True)]

        def mean_loss(side: str, ours: bool) -> float:
            own = [loss for loss, s in zip(losses, self._sides, strict=True) if (s == side) == ours]
            return sum(own) / len(own)

        return tuple([mean_loss(side, False) - mean_loss(side, True) for side in self._sides])

    def advice(self, runs: int = RUNS) -> Advice:
        """Work out how to mix the bids. `runs` is the budget of a duel."""
        return self._solved(runs) if len(self.bidders) == 2 else self._estimated()

    def _solved(self, runs: int) -> Advice:
        moves = range(len(self.bidding.bids))
        each = runs // len(moves) ** 2
        weigh = partial(self.scales.weigh, runs=each, finest=2 / each)
        cells = [[weigh(partial(self.payoffs, (a, b))) for b in moves] for a in moves]
        matrix = [[float(cell.mean(_first)) for cell in row] for row in cells]
        errors = [max(0.001, c.error(_first)) for row in cells for c in row if c.doubt]
        solution = equilibrium.solve(matrix)
        return Advice(self.bidding.bids, self.bidders, *solution, matrix, max(errors, default=0.0))

    def _estimated(self) -> Advice:
        from gyoji.foresight.estimate import estimate  # NumPy is slow to import

        rng, players, bids = Random(0), len(self.bidders), self.bidding.bids

        def play(moves: Sequence[int]) -> Sequence[float]:
            return self.scales.once(partial(self.payoffs, moves), rng)

        solution = estimate(play, players, len(bids), max(_FEWEST_ROUNDS, _TURNS // players))
        return Advice(bids, self.bidders, *solution)


def _first(payoffs: tuple[float, ...]) -> float:
    return payoffs[0]


def advised_bot(game: Game[Any], opening: State[Any]) -> dict[str, Policy]:
    """Make a bot that bids by the advice in a duel, until either side has lost something.

    Each mix is solved once, from what its own seat knows.
    """
    bidding = game.bidding
    if bidding is None or len(bidders := bidding.bidders(opening)) != 2:
        return dict(game.bot)
    mixes = {
        bidder.id: Contest(game, game.known(opening, bidder.seat)).advice(_BOT_RUNS).mixes[place]
        for place, bidder in enumerate(bidders)
    }
    contest, usual = Contest(game, opening), game.bot[bidding.key]
    unharmed = contest.scores(opening)

    def bid(state: State[Any], me: Fighter[Any], question: One[int], rng: Random) -> Any:
        free = me.id in mixes and len(question.options) == len(bidding.bids)
        if free and contest.scores(state) == unharmed:
            return rng.choices(bidding.bids, mixes[me.id])[0]
        return usual(state, me, question, rng)

    return {**game.bot, bidding.key: bid}
