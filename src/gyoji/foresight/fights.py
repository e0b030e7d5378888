"""One simulated fight, named by its seed and number, and what is counted of many."""

import pickle
import time
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct, field

from gyoji.engine.game import Game, Policy, find_game
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.state import GM, Actor, Scenario, State
from gyoji.engine.storage.records import Event
from gyoji.engine.story.setup import setup, with_open_sheets
from gyoji.engine.widgets import FighterCard, Roster
from gyoji.foresight.advice import advised_bot
from gyoji.text.message import Text, plain

BATCH_SECONDS = 0.2

type GaugeOf = tuple[str, Text]  # a fighter's id and a gauge's label


class Ending(NamedTuple):
    winners: tuple[str, ...]
    rounds: int
    finished: bool


class Standing(NamedTuple):
    """How a fight went for the party. The least is the worst."""

    won: bool
    friends_left: int
    foes_fallen: int
    rounds: int
    number: int


class Tally(Struct):
    """Totals of many fights: whole numbers and minima, so the order of adding does not matter."""

    decisions: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    falls: Counter[str] = field(default_factory=Counter)
    gauge_totals: Counter[GaugeOf] = field(default_factory=Counter)
    cards_seen: Counter[str] = field(default_factory=Counter)
    first_to_end: dict[Ending, int] = {}
    worst: Standing | None = None

    @property
    def fights(self) -> int:
        return self.endings.total()

    def __add__(self, other: Tally) -> Tally:
        firsts = sorted([*self.first_to_end.items(), *other.first_to_end.items()], reverse=True)
        totals = self.gauge_totals.copy()
        totals.update(other.gauge_totals)  # `+` would drop what is below zero
        return Tally(
            self.decisions + other.decisions,
            self.endings + other.endings,
            self.falls + other.falls,
            totals,
            self.cards_seen + other.cards_seen,
            dict(firsts),
            min(filter(None, (self.worst, other.worst)), default=None),
        )


class Arena:
    """A scenario made ready to be played many times."""

    def __init__(self, scenario: Scenario[Any]) -> None:
        self.scenario = with_open_sheets(scenario)
        self.game = find_game(scenario.game)
        self.opening = setup(self.game, self.scenario)
        fighters = self.opening.fighters
        self.sides = list(dict.fromkeys(fighter.side for fighter in fighters))
        self.party: str = next((f for f in fighters if not f.sheet.npc), fighters[0]).side
        self.cards = self._cards(self.opening)

    @cached_property
    def policies(self) -> dict[str, Policy]:
        return advised_bot(self.game, self.opening)

    def _cards(self, state: State[Any]) -> dict[str, FighterCard]:
        widgets = self.game.view(self.game.known(state, GM), GM)
        return {card.id: card for w in widgets if isinstance(w, Roster) for card in w.cards}

    def _play(self, kind: type[BotReferee], seed: int, number: int) -> tuple[Any, State[Any]]:
        state = setup(self.game, self.scenario)
        bots = kind(self.game, state, Random(f"{seed}/{number}"))
        bots.policies = self.policies
        try:
            bots.play_out()
        except Exception as fault:
            fault.add_note(f"in fight {number} of seed {seed}")
            raise
        return bots, state

    def count(self, tally: Tally, seed: int, number: int) -> None:
        bots, state = self._play(BotReferee, seed, number)
        ending = Ending(tuple(state.winners), state.round, state.over)
        tally.decisions += bots.decisions
        tally.endings[ending] += 1
        tally.first_to_end.setdefault(ending, number)
        tally.falls.update([fighter.id for fighter in state.fighters if fighter.out])
        standing = self._standing(state, number)
        tally.worst = min(tally.worst or standing, standing)
        # Drawing the cards costs a fifth of a short fight, and their means settle early.
        if number < 500 or number % 10 == 0:
            self._count_gauges(tally, state)

    def _count_gauges(self, tally: Tally, state: State[Any]) -> None:
        for card in self._cards(state).values():
            tally.cards_seen[card.id] += 1
            for gauge in card.gauges:
                tally.gauge_totals[card.id, gauge.label] += gauge.value

    def _standing(self, state: State[Any], number: int) -> Standing:
        left = sum([f.side == self.party and not f.out for f in state.fighters])
        fallen = sum([f.side != self.party and f.out for f in state.fighters])
        return Standing(self.party in state.winners, left, fallen, state.round, number)

    def replay(self, seed: int, number: int) -> Replay:
        narrator, state = self._play(_Narrator, seed, number)
        return Replay(number, state.winners, state.round, narrator.events)


class Replay(NamedTuple):
    number: int
    winners: list[str]
    rounds: int
    events: list[Event]


class _Narrator(BotReferee):
    """Keeps the log, secrets included, in place of the lines that hide them."""

    def __init__(self, game: Game[Any], state: State[Any], rng: Random) -> None:
        super().__init__(game, state, rng)
        self.events: list[Event] = []

    def tell(self, key: str, /, **values: object) -> None:
        self.events.append(Event(key, {name: plain(value) for name, value in values.items()}))

    def whisper(self, actors: Iterable[Actor], key: str, /, **values: object) -> None:
        self.tell(key, **values)


@lru_cache(maxsize=64)
def arena_of(pickled_scenario: bytes) -> Arena:
    """Give this process's one copy of a scenario, so that the game's own caches are reused."""
    return Arena(pickle.loads(pickled_scenario))


class Batch(NamedTuple):
    """Some fights for any executor to play. It stops when its time is up, to free the worker."""

    point: int
    scenario: bytes
    seed: int
    numbers: range

    def play(self) -> Tally:
        arena, tally = arena_of(self.scenario), Tally()
        until = time.monotonic() + BATCH_SECONDS
        for number in self.numbers:
            arena.count(tally, self.seed, number)
            if time.monotonic() > until:
                break
        return tally
