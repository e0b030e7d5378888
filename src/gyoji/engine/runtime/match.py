"""`gyoji.Match`: one game, from its scenario to its end, as each seat sees it."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, Self

from msgspec import json

from gyoji.engine.game import Game, find_game
from gyoji.engine.overruling import history
from gyoji.engine.prompts import Choice, ControlForm, Prompt, View
from gyoji.engine.questions import Form
from gyoji.engine.runtime.dice_source import Throw, generator
from gyoji.engine.runtime.open_prompts import Asking
from gyoji.engine.runtime.pace import Pace, Waiting
from gyoji.engine.runtime.scenarios import load_scenario, speaking
from gyoji.engine.runtime.sheet_intake import intake_for
from gyoji.engine.runtime.timeline import Timeline
from gyoji.engine.runtime.views import StateView, ViewCache
from gyoji.engine.state import GM, SPECTATOR, Scenario, State
from gyoji.engine.storage import saves
from gyoji.engine.storage.checkpoints import checkpoint_of
from gyoji.engine.storage.log import Log
from gyoji.engine.storage.records import Answer, Edit, Event, Position, Record, SheetIntake, Taped
from gyoji.engine.story.known import known
from gyoji.engine.story.setup import setup
from gyoji.errors import Refused
from gyoji.text.message import Lang, Msg

# A step runs again at each input, with every change made in it so far.
MOST_CHANGES_A_STEP = 100


class Match:
    """A game in progress, to look at and to play from any seat.

    Every refusal raises a `GyojiError`, changes nothing and uses no dice.
    Besides `seats`, "spectator" can be given wherever a seat only looks.
    """

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.pace = Pace()  # whoever changes it calls `move_on` after each input
        self._views = ViewCache(timeline.game)
        self._waiting = Waiting(timeline.prompts, self.pace)

    @classmethod
    def start(
        cls,
        scenario: str | Path | bytes | Scenario[Any],
        *,
        seed: int | None = None,
        humans: Collection[str] | None = None,
    ) -> Self:
        """Start from a sample's name, a path or a file's bytes. Bots play all but `humans`."""
        loaded = scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
        game = find_game(loaded.game)
        with speaking(game):
            state = setup(game, loaded)
        if humans is not None:
            for actor in (state.gm, *state.fighters):
                actor.bot = actor.bot or actor.seat not in humans
        intake = intake_for(loaded) if humans is None else None
        return cls.from_state(game, state, seed=seed, intake=intake)

    @classmethod
    def from_state(
        cls,
        game: Game[Any],
        state: State[Any],
        *,
        seed: int | None = None,
        dice: Throw | None = None,
        intake: SheetIntake | None = None,
    ) -> Self:
        position = Position(checkpoint_of(state), intake=intake)
        first = Record(game=game.id, state_version=game.state_version, seed=seed, position=position)
        return cls(Timeline([first], Log(), dice))

    @classmethod
    def load(cls, data: bytes | str) -> Self:
        return cls(saves.load(data))

    @classmethod
    def at(cls, record: Record) -> Self:
        """Open the match as one stored record has it, with no log and no way back."""
        return cls(Timeline([record], Log()))

    def save(self) -> bytes:
        """Give the whole match as bytes, secrets included."""
        return saves.save(self.timeline)

    @property
    def game(self) -> Game[Any]:
        return self.timeline.game

    @property
    def seats(self) -> list[str]:
        return list(self.timeline.state.seats)

    @property
    def over(self) -> bool:
        return self.timeline.state.over and not self.timeline.prompts.by_id

    @property
    def winners(self) -> list[str]:
        return list(self.timeline.state.winners)

    @property
    def waiting(self) -> Waiting:
        """The open prompts, sorted by how play waits for them at the `pace`."""
        if (
            self._waiting.prompts is not self.timeline.prompts
            or self._waiting.pace is not self.pace
        ):
            self._waiting = Waiting(self.timeline.prompts, self.pace)
        return self._waiting

    def known(self, seat: str) -> State[Any]:
        """Give the state as far as the seat may know it. Read it; do not change it."""
        self._require(seat)
        seen: State[Any] = known(self.game, self.timeline.state, seat)
        return seen

    def view(self, seat: str) -> View:
        return self.view_with(self.drawn(seat), seat)

    def drawn(self, seat: str) -> StateView:
        """Give the part of a seat's view that the open prompts do not change."""
        self._require(seat)
        return self._views.for_seat(self.timeline.state, seat)

    def view_with(self, drawn: StateView, seat: str) -> View:
        waiting = self.waiting
        prompts, changeable = waiting.shown(seat), waiting.prompts.changeable.get(seat, [])
        seats = drawn.seats([asking.open.actor for asking in waiting.awaited])
        return View(seats, drawn.widgets, prompts, changeable, self.over, self.winners)

    def log(self, seat: str) -> list[Event]:
        self._require(seat)
        return self.timeline.log.of(seat)

    def say(self, message: object, lang: Lang = "ja") -> str:
        """Put an event, or any label in a view, into words."""
        return self.game.catalogue.say(message, lang)

    def prompts(self, seat: str) -> list[Prompt]:
        """List what the match is waiting for from this seat."""
        self._require(seat)
        return self.timeline.prompts.by_seat.get(seat, [])[:]

    def answer(self, seat: str, prompt_id: str, value: Any) -> None:
        asking = self.asking(seat, prompt_id)
        waiting, question = asking.open, asking.open.question
        if isinstance(value, dict) and not isinstance(question, Form):
            value = value.get(question.key, value)
        with speaking(self.game):
            passes = question.read(value) is None
        if passes and asking in self.waiting.skipped:
            # Undo does not stop at it, or its button would tell the GM that they had a choice.
            history.pass_for(self.timeline, [asking], stop=False)
            return
        answer = [Answer(waiting.actor.id, json.decode(json.encode(value)))]
        if waiting.prompt.answered:
            self._limit_changes(lambda t: isinstance(t, Answer) and t.actor == waiting.actor.id)
        self.timeline.advance(answer, seat, asked=question.key, stop=not waiting.prompt.answered)

    def suggest(self, seat: str, prompt_id: str) -> Any:
        """Give the answer that the bot would."""
        actor, question, *_ = self.asking(seat, prompt_id).open
        rng = generator(self.timeline.record.seed, prompt_id)
        return question.write(self.game.advise(self.timeline.state, actor, question, rng))

    def expire(self, held: Collection[str] = ()) -> bool:
        """Pass on every countdown but those of the `held` seats. False if there was none."""
        late = [asking for asking in self.waiting.timed if asking.seat not in held]
        if late:
            history.pass_for(self.timeline, late)
        return bool(late)

    def move_on(self) -> None:
        """Close each reaction window in which the `pace` leaves nobody to wait for."""
        while self.waiting.skipped and not self.waiting.awaited:
            history.pass_for(self.timeline, self.waiting.skipped, stop=False)

    def undo(self, *, new_dice: bool = False) -> None:
        """Take back the last input. Its dice fall the same way again, unless `new_dice`."""
        if not (inputs := history.undoable(self.timeline)):
            raise Refused("engine.refused.undo")
        history.undo(self.timeline, new_dice, inputs[0])

    def undoable(self, seat: str) -> list[Choice]:
        """List what the seat can undo, as answers to the `input` field of the control."""
        inputs = history.undoable(self.timeline) if seat == GM else []
        return [Choice(each.id, each.label()) for each in inputs]

    def controls(self, seat: str) -> list[ControlForm]:
        """List what the seat can do now without being asked."""
        seen = self.known(seat)
        if self.timeline.record.position.intake:
            return []  # the next sheet to arrive would wipe out what they did
        forms = [
            ControlForm(key, Msg(f"engine.control.{key}"), Form(key, questions).fields())
            for key, own in history.CONTROLS.items()
            if seat == GM and (questions := own.questions(self.timeline)) is not None
        ]
        for control in self.game.all_controls.values():
            if form := control.form(seen, seat):
                forms.append(ControlForm(control.key, control.title, form.fields()))
        return forms

    def control(self, seat: str, key: str, /, **values: Any) -> None:
        """Use one of `controls`, with an answer for each field that is not to have its default."""
        if self.timeline.record.position.intake:
            raise Refused("engine.refused.control")
        own = history.CONTROLS.get(key) if seat == GM else None
        with speaking(self.game):
            if own and (questions := own.questions(self.timeline)) is not None:
                form: Form[tuple[Any, ...]] = Form(key, questions)
                own.act(self.timeline, *form.read(values))
                return
            # Read against what the seat knows, so that a refusal tells it nothing new.
            self.game.control(key).read(self.known(seat), seat, values)
        if key not in ("end_action", "end_match"):
            self._limit_changes(lambda taped: isinstance(taped, Edit) and taped.seat == seat)
        self.timeline.advance([Edit(seat, key, json.decode(json.encode(values)))], seat)

    def asking(self, seat: str, prompt_id: str) -> Asking:
        asking = self.timeline.prompts.by_id.get(prompt_id)
        if asking is None or asking.seat != seat:
            raise Refused("engine.refused.stale")
        return asking

    def _limit_changes(self, own: Callable[[Taped], bool]) -> None:
        """Refuse one change too many. Only the seat's own count, so this tells of no others."""
        if sum(map(own, self.timeline.record.position.tape)) >= MOST_CHANGES_A_STEP:
            raise Refused("engine.limit.changes", most=MOST_CHANGES_A_STEP)

    def _require(self, seat: str) -> None:
        if seat != SPECTATOR and seat not in self.timeline.state.seats:
            raise Refused("engine.refused.seat", seat=str(seat), seats=self.seats)
