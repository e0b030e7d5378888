"""What a game gives the engine, and the register of games."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib import import_module
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec import json

from gyoji.engine.bidding import Bidding
from gyoji.engine.controls import Control
from gyoji.engine.numbers import Numbers
from gyoji.engine.overruling.adjusting import adjust_control
from gyoji.engine.overruling.standard import standard_controls
from gyoji.engine.questions import Question
from gyoji.engine.referee import Referee
from gyoji.engine.state import GM, Actor, Fighter, Scenario, Sheet, State
from gyoji.engine.story.cast_controls import cast_controls
from gyoji.engine.story.handout_controls import HANDOUT_CONTROLS
from gyoji.engine.story.known import known
from gyoji.engine.story.scene_controls import scene_controls
from gyoji.engine.story.sequel import sequel_control
from gyoji.engine.story_rules import StoryRules
from gyoji.engine.upgrades import Upgrade
from gyoji.engine.widgets import Widget
from gyoji.errors import BadInput, Refused
from gyoji.text.catalogue import Catalogue
from gyoji.text.typed import fold, nearest

if TYPE_CHECKING:
    from gyoji.engine.workshop import Workshop


# (state, actor, question, rng) to a legal answer. It uses only what the actor's seat may know.
type Policy = Callable[[Any, Any, Any, Random], Any]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game[S: State[Any]]:
    id: str
    package: str  # holds `messages/` and `samples/`
    scenario: type[Scenario[Any]]
    sheet: type[Sheet]
    state: type[S]
    setup: Callable[[Any], S]
    # Brings one sheet into a running match.
    recruit: Callable[[Referee, S, Any], Fighter[Any]]
    # One plot phase, or one action with its reactions. Any `ask` may end it early (see
    # `EndAction`), so it notes its progress in the state before it asks.
    step: Callable[[Referee, S], None]
    # A state made of what a seat may know. It may share parts with the real one.
    known: Callable[[S, str], S]
    # Whether a seat sees a fighter. An event that names one reaches only the seats that do.
    sees: Callable[[S, str, Any], bool] = State.sees
    view: Callable[[S, str], Sequence[Widget]]
    # The numbers on a card, besides the fighter's own fields, which go by their labels.
    numbers: Numbers = lambda state, fighter: ()
    bot: Mapping[str, Policy]  # by question key
    story: StoryRules[S] = field(default_factory=StoryRules)
    controls: Sequence[Control] = ()
    # Runs after any control, for what every change can set off, such as a unit coming into sight.
    after_control: Callable[[Referee, S], None] = lambda ref, state: None
    orders: Sequence[str] = ()  # standing orders, each named by the message `order.<key>`
    # The most dice in one roll, by their sides. The GM's "next roll" must fit one such roll, or
    # one that a definition or a formula in the state names.
    most_dice: Callable[[S], Mapping[int, int]] = lambda state: {100: 99}
    new_enemy: Mapping[str, Any] = field(default_factory=dict)  # keys that its form starts with
    workshop: Workshop | None = None
    bidding: Bidding | None = None  # for plot advice
    upgrades: Sequence[Upgrade] = ()  # one for each change to what the state stores

    @property
    def state_version(self) -> int:
        return len(self.upgrades) + 1

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.package)

    @cached_property
    def all_controls(self) -> dict[str, Control]:
        """A game's control replaces the standard one of the same key."""
        story = (*scene_controls(self.story), *cast_controls(self), *HANDOUT_CONTROLS)
        adjust = adjust_control(self.numbers, self.known)
        standard = (
            *standard_controls(self.known, self.orders),
            adjust,
            *story,
            sequel_control(self),
        )
        return {control.key: control for control in (*standard, *self.controls)}

    def control(self, key: str) -> Control:
        if key not in self.all_controls:
            raise Refused("engine.refused.control")
        return self.all_controls[key]

    @cached_property
    def samples(self) -> dict[str, Path]:
        folder = Path(import_module(self.package).__path__[0], "samples")
        return {path.stem: path for path in sorted(folder.glob("*.toml"), key=lambda p: p.stem)}

    @cached_property
    def decode(self) -> Callable[[bytes], S]:
        return json.Decoder(self.state).decode

    def advise(self, state: S, actor: Actor, question: Question[Any], rng: Random) -> Any:
        """The bot's answer, from what the actor's seat knows."""
        if question.key not in self.bot:
            return question.default()
        seen = known(self, state, actor.seat)
        me = seen.gm if actor.id == GM else seen.fighter(actor.id)
        return self.bot[question.key](seen, me, question, rng)


@cache
def _registered() -> EntryPoints:
    return entry_points(group="gyoji.games")


def game_ids() -> list[str]:
    return sorted(_registered().names)


@lru_cache(maxsize=64)  # a file can spell an id in any width or case
def find_game(game_id: str) -> Game[Any]:
    if fold(game_id) not in game_ids():
        raise BadInput("engine.file.game", name=game_id[:64], nearest=nearest(game_id, game_ids()))
    game: Game[Any] = _registered()[fold(game_id)].load()
    return game
