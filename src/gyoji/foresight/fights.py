"""One simulated run of a scenario, named by its seed and number, and what is counted of many.

A run is one fight, or with scenes all of their fights in turn. Its winners are the last one's.
"""

import pickle
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct, field

from gyoji.engine.game import Game, Policy, find_game
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.state import GM, Actor, Scenario, State
from gyoji.engine.storage.records import Event
from gyoji.engine.story.cast import planned_side
from gyoji.engine.story.setup import setup, with_open_sheets
from gyoji.engine.widgets import FighterCard, Gauge, Roster
from gyoji.foresight.advice import advised_bot
from gyoji.foresight.watching import Cards, Fight, Watcher, true_name
from gyoji.text.message import Text, plain

BATCH_SECONDS = 0.2

type GaugeOf = tuple[str, Text]  # a fighter's true name and a gauge's label
type Stage = tuple[int, Text]  # a fight's place in the run, and its scene's title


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


class Entrance(NamedTuple):
    """The first time that a fighter was seen to fight. The least is the earliest."""

    number: int  # of the run
    order: int  # within it
    side: str
    gauges: Sequence[Gauge]


class Tally(Struct):
    """Totals of many fights: whole numbers and minima, so the order of adding does not matter."""

    decisions: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    stages: Counter[tuple[Stage, Ending]] = field(default_factory=Counter)
    entrances: dict[str, Entrance] = {}
    appearances: Counter[str] = field(default_factory=Counter)
    last_sides: Counter[str] = field(default_factory=Counter)  # in the last fight of a run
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
        entrances = [*self.entrances.items(), *other.entrances.items()]
        entrances.sort(key=lambda each: each[1][:2], reverse=True)
        return Tally(
            self.decisions + other.decisions,
            self.endings + other.endings,
            self.stages + other.stages,
            dict(entrances),
            self.appearances + other.appearances,
            self.last_sides + other.last_sides,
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
        fighters, story = self.opening.fighters, self.opening.story
        # Between fights the rules are not told the sides, so these are those that they will take.
        self.players_sides = [planned_side(story, f) for f in fighters if not f.sheet.npc]
        self.party = [*self.players_sides, *(planned_side(story, f) for f in fighters), ""][0]
        self.cards = self._cards(self.opening)

    @cached_property
    def policies(self) -> dict[str, Policy]:
        return advised_bot(self.game, self.opening)

    def _cards(self, state: State[Any]) -> Cards:
        widgets = self.game.view(self.game.known(state, GM), GM)
        cards = {card.id: card for w in widgets if isinstance(w, Roster) for card in w.cards}
        return {true_name(state, f): cards[f.id] for f in state.fighters if f.id in cards}

    def _play(
        self, kind: type[BotReferee], seed: int, number: int, *, draws: bool = False
    ) -> tuple[Any, list[Fight], Ending]:
        state = setup(self.game, self.scenario)
        bots = kind(self.game, state, Random(f"{seed}/{number}"))
        bots.policies = self.policies
        watcher = Watcher(state, self._cards if draws else lambda _: {})
        try:
            bots.play_out(watcher.after_step if state.story.directed else None)
        except Exception as fault:
            fault.add_note(f"in fight {number} of seed {seed}")
            raise
        watcher.finish()
        fights = watcher.fights
        rounds = sum([fight.rounds for fight in fights])
        return bots, fights, Ending(fights[-1].winners if fights else (), rounds, state.over)

    def count(self, tally: Tally, seed: int, number: int) -> None:
        # Drawing the cards costs a fifth of a short fight, and their means settle early.
        draws = number < 500 or number % 10 == 0
        bots, fights, ending = self._play(BotReferee, seed, number, draws=draws)
        tally.decisions += bots.decisions
        tally.endings[ending] += 1
        tally.first_to_end.setdefault(ending, number)
        for place, fight in enumerate(fights, 1):
            finished = ending.finished or place < len(fights)
            tally.stages[(place, fight.title), Ending(fight.winners, fight.rounds, finished)] += 1
        tally.last_sides.update({side for fight in fights[-1:] for side in fight.sides.values()})
        self._count_fighters(tally, fights, number)
        standing = self._standing(fights, ending, number)
        tally.worst = min(tally.worst or standing, standing)

    def _count_fighters(self, tally: Tally, fights: list[Fight], number: int) -> None:
        last_cards: dict[str, FighterCard | None] = {}
        for fight in fights:
            for name, side in fight.sides.items():
                if name not in tally.entrances:
                    card = self.cards.get(name) or fight.first_cards.get(name)
                    gauges = card.gauges if card else ()
                    tally.entrances[name] = Entrance(number, len(last_cards), side, gauges)
                last_cards[name] = fight.last_cards.get(name)
        tally.appearances.update(list(last_cards))
        tally.falls.update({name for fight in fights for name in fight.fallen})
        for name, card in last_cards.items():
            if card:
                tally.cards_seen[name] += 1
                for gauge in card.gauges:
                    tally.gauge_totals[name, gauge.label] += gauge.value

    def _standing(self, fights: list[Fight], ending: Ending, number: int) -> Standing:
        sides = {name: side for fight in fights for name, side in fight.sides.items()}
        fallen = {name for fight in fights for name in fight.fallen}
        left = sum([side == self.party and name not in fallen for name, side in sides.items()])
        foes = sum([side != self.party and name in fallen for name, side in sides.items()])
        return Standing(self.party in ending.winners, left, foes, ending.rounds, number)

    def replay(self, seed: int, number: int) -> Replay:
        narrator, _, ending = self._play(_Narrator, seed, number)
        return Replay(number, list(ending.winners), ending.rounds, narrator.events)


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
