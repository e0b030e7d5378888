"""The referee of a live match. It reads answers and dice off the tape, and stops at its end."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, NamedTuple, NoReturn, TypeVar

from gyoji.dice.rolls import Roll
from gyoji.engine.chance import Thrower
from gyoji.engine.faults import report
from gyoji.engine.game import Game
from gyoji.engine.prompts import Prompt
from gyoji.engine.questions import NoAnswer, Question
from gyoji.engine.records import Answer, Dice, Edit, Entry, Event, Taped
from gyoji.engine.referee import Asked, EndAction, Referee
from gyoji.engine.state import SPECTATOR, Actor, State
from gyoji.errors import Refused
from gyoji.text.message import Msg, plain

T = TypeVar("T")


class Open(NamedTuple):
    """A question that waits for a seat."""

    actor: Actor
    question: Question[Any]
    ordinal: int  # which `ask` of the step it is
    prompt: Prompt  # without its id


class Pause(BaseException):
    def __init__(self, waiting: list[Open]) -> None:
        self.waiting = waiting


class Diverged(Exception):
    """The step does not do what its tape says that it did."""


class _TapedRoll(Roll):
    """Notes when it is put into an event, so that the GM can point at that line to amend it."""

    __slots__ = ("_number", "_shown")

    def __init__(self, dice: Dice, shown: list[int]) -> None:
        super().__init__(dice.faces, dice.sides)
        self._number = dice.number
        self._shown = shown

    def label(self) -> Msg:
        self._shown.append(self._number)
        return super().label()


class TapeReferee(Referee):
    watched = True

    def __init__(
        self,
        game: Game[Any],
        state: State[Any],
        tape: Iterable[Taped],
        thrower: Thrower,
        bot_rng: Callable[..., Random],
    ) -> None:
        self.tape = list(tape)
        self.cursor = 0
        self.entries: list[Entry] = []
        self._game = game
        self._state = state
        self._thrower = thrower
        self._bot_rng = bot_rng
        self._shown: list[int] = []
        self._step = self._asks = 0

    def begin(self, step: int) -> None:
        self._step, self._asks = step, 0
        self._shown.clear()

    def roll(self, count: int, sides: int) -> Roll:
        return _TapedRoll(self._dice(count, sides, typeable=True), self._shown)

    def pick(self, candidates: Sequence[T]) -> T:
        if len(candidates) < 2:
            return candidates[0]
        return candidates[self._dice(1, len(candidates), typeable=False).faces[0] - 1]

    def _dice(self, count: int, sides: int, *, typeable: bool) -> Dice:
        if self.cursor == len(self.tape):
            self.tape.append(self._thrower.dice(count, sides, self._step, typeable=typeable))
        dice = self._next()
        if not isinstance(dice, Dice) or (len(dice.faces), dice.sides) != (count, sides):
            raise Diverged
        return dice

    def _next(self) -> Taped:
        self.cursor += 1
        return self.tape[self.cursor - 1]

    def unaware_of(self, fighters: Iterable[Actor]) -> list[Actor]:
        ids = {fighter.id for fighter in fighters}
        return [
            Actor(seat=seat)
            for seat in [*self._state.seats, SPECTATOR]
            if not ids <= {seen.id for seen in self._game.known(self._state, seat).fighters}
        ]

    def tell(self, key: str, /, **values: object) -> None:
        self._publish(key, values)

    def whisper(self, actors: Iterable[Actor], key: str, /, **values: object) -> None:
        self._publish(key, values, only=_seats(actors))

    def tell_others(self, actors: Iterable[Actor], key: str, /, **values: object) -> None:
        self._publish(key, values, but=_seats(actors))

    def _publish(
        self,
        key: str,
        values: dict[str, object],
        only: tuple[str, ...] | None = None,
        but: tuple[str, ...] = (),
    ) -> None:
        event = Event(key, {name: plain(value) for name, value in values.items()})
        self.entries.append(Entry(event, only, but, tuple(self._shown)))
        self._shown.clear()

    def ask(self, actor: Actor, question: Callable[[], Question[T]]) -> T:
        return self._gather([actor], lambda _: question())[0][1]

    def idle(self, actor: Actor, question: Callable[[], Question[T]]) -> T:
        return self._gather([actor], lambda _: question(), idle=True)[0][1]

    def ask_all(
        self,
        actors: Iterable[Asked],
        question: Callable[[Asked], Question[T]],
        *,
        changeable: bool = False,
    ) -> list[tuple[Asked, T]]:
        return self._gather(list(actors), question, changeable=changeable)

    def poll(
        self,
        actors: Iterable[Asked],
        question: Callable[[Asked], Question[T]],
        *,
        outright: Actor | None = None,
    ) -> list[tuple[Asked, T]]:
        return self._gather(list(actors), question, hurried=lambda actor: actor is not outright)

    def rest(self) -> NoReturn:
        """After the end of a match, only controls are left."""
        if self.cursor == len(self.tape):
            raise Pause([])
        self._apply(self._next())
        raise EndAction

    def _gather(
        self,
        actors: list[Asked],
        build: Callable[[Asked], Question[T]],
        *,
        changeable: bool = False,
        idle: bool = False,
        hurried: Callable[[Actor], bool] = lambda _: False,
    ) -> list[tuple[Asked, T]]:
        self._asks += 1
        ordinal = self._asks
        poll = _Poll(actors, build)
        while missing := poll.missing():
            if self.cursor == len(self.tape):
                self.tape += [self._bot_answer(a, poll.questions[a.id]) for a in missing if a.bot]
            if self.cursor == len(self.tape):
                asked = missing + (poll.answered() if changeable else [])
                raise Pause([poll.open(actor, ordinal, hurried(actor)) for actor in asked])
            if isinstance(taped := self._next(), Answer):
                poll.accept(taped)
                continue
            self._apply(taped)
            if idle or self._state.over:
                raise EndAction
            poll.rebuild()
        return poll.results()

    def _bot_answer(self, actor: Actor, question: Question[Any]) -> Answer:
        rng = self._bot_rng(self._step, self._asks, actor.id)
        answer = question.write(self._game.advise(self._state, actor, question, rng))
        return Answer(actor.id, answer)

    def _apply(self, taped: Taped) -> None:
        if not isinstance(taped, Edit):
            raise Diverged
        self._game.control(taped.control).apply(self, self._state, taped.seat, taped.values)


def _seats(actors: Iterable[Actor]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(actor.seat for actor in actors))


class _Poll:
    """One `ask`: its questions as they stand, and the answers so far."""

    def __init__(self, actors: list[Asked], build: Callable[[Asked], Question[Any]]) -> None:
        self._actors: list[Any] = actors
        self._build: Callable[[Any], Question[Any]] = build
        self._were_in = [actor.id for actor in actors if not actor.out]
        self.given: dict[str, Answer] = {}
        self.rebuild()

    def rebuild(self) -> None:
        """Ask afresh, keeping the answers that are still legal."""
        self.questions = {actor.id: self._build(actor) for actor in self._actors}
        self._answers: dict[str, Any] = {}
        earlier, self.given = self.given, {}
        for actor in self._actors:
            if actor.id in earlier and self._still_legal(earlier[actor.id]):
                continue
            try:
                self._settle(actor, self.questions[actor.id])
            except NoAnswer:
                raise EndAction from None

    def _still_legal(self, answer: Answer) -> bool:
        try:
            self.take(answer)
        except (Refused, NoAnswer):
            return False
        return True

    def _settle(self, actor: Actor, question: Question[Any]) -> None:
        removed = actor.out and actor.id in self._were_in
        if question.is_settled():
            self._answers[actor.id] = question.unasked()
        elif removed or (question.order in actor.orders and not actor.bot):
            self._answers[actor.id] = question.default()
        else:
            question.default()  # raises NoAnswer, lest a prompt go out that nobody can answer

    def accept(self, answer: Answer) -> None:
        """A bot's slip counts as a pass, or it would be blamed on whoever moved before it."""
        try:
            self.take(answer)
        except Refused as slip:
            if not any(actor.bot for actor in self._actors if actor.id == answer.actor):
                raise
            report("A bot's answer", slip)
            self.take(Answer(answer.actor, passed=True))

    def take(self, answer: Answer) -> None:
        question = self.questions.get(answer.actor)
        if question is None:
            raise Diverged
        value = question.default() if answer.passed else question.read(answer.value)
        self._answers[answer.actor], self.given[answer.actor] = value, answer

    def open(self, actor: Actor, ordinal: int, countdown: bool) -> Open:
        question, given = self.questions[actor.id], self.given.get(actor.id)
        answered = given and [given.value]
        prompt = Prompt("", actor.id, actor.name, question.fields(), countdown, answered)
        return Open(actor, question, ordinal, prompt)

    def missing(self) -> list[Any]:
        return [actor for actor in self._actors if actor.id not in self._answers]

    def answered(self) -> list[Any]:
        return [actor for actor in self._actors if actor.id in self.given and not actor.bot]

    def results(self) -> list[tuple[Any, Any]]:
        return [(actor, self._answers[actor.id]) for actor in self._actors]
