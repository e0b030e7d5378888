"""The referee of a live match, which reads answers and dice off the tape, and stops at its end."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import Any, NoReturn

from gyoji.dice.rolls import Roll
from gyoji.engine.game import Game
from gyoji.engine.questions import Question
from gyoji.engine.referee import EndAction, Referee
from gyoji.engine.runtime.audience import Version, versions
from gyoji.engine.runtime.dice_source import DiceSource
from gyoji.engine.runtime.early_answers import EarlyAnswers
from gyoji.engine.runtime.polls import Diverged, Poll
from gyoji.engine.state import GM, Actor, Fighter, State
from gyoji.engine.storage.records import Answer, Dice, Edit, Entry, Event, Taped
from gyoji.text.message import Msg, plain


class Pause(BaseException):
    """Stops the step at an `ask` whose answers are not on the tape yet."""

    def __init__(self, poll: Poll) -> None:
        self.poll = poll


class _TapedRoll(Roll):
    """A roll that notes which event shows it, so that the GM can pick that line to amend."""

    __slots__ = ("_number", "_shown")

    def __init__(self, dice: Dice, shown: list[int]) -> None:
        super().__init__(dice.faces, dice.sides)
        self._number = dice.number
        self._shown = shown

    def label(self) -> Msg:
        self._shown.append(self._number)
        return super().label()


class TapeReferee(Referee):
    """Runs a step from its tape. Past the end it throws dice, asks bots, and pauses for people."""

    def __init__(
        self,
        game: Game[Any],
        state: State[Any],
        tape: Iterable[Taped],
        dice_source: DiceSource,
        bot_rng: Callable[..., Random],
    ) -> None:
        self.tape = list(tape)
        self.cursor = 0
        self.entries: list[Entry] = []
        self._game = game
        self._state = state
        self._sees = partial(game.sees, state)
        self._dice_source = dice_source
        self._bot_rng = bot_rng
        self._shown: list[int] = []
        self.begin(0)

    def begin(self, step: int) -> None:
        self._step, self._asks = step, 0
        self._shown.clear()
        self._early = EarlyAnswers()
        self._on_offer: dict[str, tuple[Actor, Callable[[], Question[Any]]]] = {}  # by actor

    def roll(self, count: int, sides: int) -> Roll:
        return _TapedRoll(self._dice(count, sides, typeable=True), self._shown)

    def pick[T](self, candidates: Sequence[T]) -> T:
        if len(candidates) < 2:
            return candidates[0]
        return candidates[self._dice(1, len(candidates), typeable=False).faces[0] - 1]

    def _dice(self, count: int, sides: int, *, typeable: bool) -> Dice:
        if self.cursor == len(self.tape):
            self.tape.append(self._dice_source.dice(count, sides, self._step, typeable=typeable))
        dice = self._next()
        if not isinstance(dice, Dice) or (len(dice.faces), dice.sides) != (count, sides):
            raise Diverged
        return dice

    def _next(self) -> Taped:
        self.cursor += 1
        return self.tape[self.cursor - 1]

    def tell(self, key: str, /, **values: object) -> None:
        self.tell_others((), key, **values)

    def announce(self, key: str, /, **values: object) -> None:
        def sees(seat: str, fighter: Fighter[Any]) -> bool:
            return seat == GM or self._sees(seat, fighter)

        self._publish(key, versions(values, self._state.seats, (), sees))

    def whisper(self, actors: Iterable[Actor], key: str, /, **values: object) -> None:
        self._publish(key, [Version(values, _seats(actors), ())])

    def tell_others(self, actors: Iterable[Actor], key: str, /, **values: object) -> None:
        self._publish(key, versions(values, self._state.seats, _seats(actors), self._sees))

    def _publish(self, key: str, heard: Iterable[Version]) -> None:
        for values, only, but in heard:
            event = Event(key, {name: plain(value) for name, value in values.items()})
            self.entries.append(Entry(event, only, but, tuple(dict.fromkeys(self._shown))))
        self._shown.clear()

    def ask[T](self, actor: Actor, question: Callable[[], Question[T]]) -> T:
        return self.ask_all([actor], lambda _: question())[0][1]

    def offer_early[Asked: Actor](
        self, actors: Iterable[Asked], question: Callable[[Asked], Question[Any]]
    ) -> None:
        for actor in actors:
            self._on_offer.setdefault(actor.id, (actor, partial(question, actor)))

    def idle[T](self, actor: Actor, question: Callable[[], Question[T]]) -> T:
        poll = Poll(self._next_ask(), [actor], lambda _: question())
        answer: T = self._gather(poll, idle=True)[0][1]
        return answer

    def ask_all[Asked: Actor, T](
        self,
        actors: Iterable[Asked],
        question: Callable[[Asked], Question[T]],
        *,
        changeable: bool = False,
    ) -> list[tuple[Asked, T]]:
        asked, offers, self._on_offer = list(actors), self._on_offer, {}
        for actor in asked:
            offers.pop(actor.id, None)
        early = [actor for actor, _ in offers.values()]
        poll = Poll(
            self._next_ask(),
            asked,
            lambda actor: offers[actor.id][1]() if actor.id in offers else question(actor),
            changeable=changeable,
            early=early,
            given=self._early.of(early),
        )
        answers = self._gather(poll)
        for actor, reaction in answers[len(asked) :]:
            self._early.keep(actor, poll.questions[actor.id], reaction)
        return answers[: len(asked)]

    def window[Asked: Actor, T](
        self,
        actors: Iterable[Asked],
        question: Callable[[Asked], Question[T | None]],
        *,
        outright: Actor | None = None,
        by: Actor | None = None,
        involved: Actor | None = None,
    ) -> tuple[Asked, T] | None:
        actors = list(actors)
        if (early := self._early.take(actors, question)) and early[1] is not None:
            return early[0], early[1]
        return super().window(actors, question, outright=outright, by=by, involved=involved)

    def poll[Asked: Actor, T](
        self,
        actors: Iterable[Asked],
        question: Callable[[Asked], Question[T]],
        *,
        outright: Actor | None = None,
        by: Actor | None = None,
        involved: Actor | None = None,
    ) -> list[tuple[Asked, T]]:
        poll = Poll(
            self._next_ask(),
            actors,
            question,
            countdown=True,
            outright=outright,
            by=by,
            involved=involved,
        )
        return self._gather(poll)

    def rest(self) -> NoReturn:
        """Wait for a control, which is all that is left once the match is over."""
        if self.cursor == len(self.tape):
            raise Pause(Poll(0, (), Question))
        self._apply(self._next())
        raise EndAction

    def _next_ask(self) -> int:
        self._asks += 1
        return self._asks

    def _gather(self, poll: Poll, *, idle: bool = False) -> list[tuple[Any, Any]]:
        """Read a poll's answers off the tape, applying any edit that comes between them."""
        while poll.missing:
            if self.cursor == len(self.tape):
                bots = [actor for actor in poll.missing.values() if actor.bot]
                if not bots:
                    raise Pause(poll)
                self.tape += [self._bot_answer(bot, poll.questions[bot.id]) for bot in bots]
            if isinstance(taped := self._next(), Answer):
                poll.accept(taped)
                continue
            self._apply(taped)
            if idle or self._state.over:
                raise EndAction
            poll.rebuild()
        return poll.results()

    def _bot_answer(self, actor: Actor, question: Question[Any]) -> Answer:
        """Ask the bot. It gets the real state, which is quicker, unless a sheet is closed to it."""
        game, state, rng = self._game, self._state, self._bot_rng(self._step, self._asks, actor.id)
        if question.key in game.bot and (actor.seat == GM or not state.story.closed):
            answer = game.bot[question.key](state, actor, question, rng)
        else:
            answer = game.advise(state, actor, question, rng)
        return Answer(actor.id, question.write(answer))

    def _apply(self, taped: Taped) -> None:
        if not isinstance(taped, Edit):
            raise Diverged
        self._game.control(taped.control).apply(self, self._state, taped.seat, taped.values)
        self._game.after_control(self, self._state)


def _seats(actors: Iterable[Actor]) -> tuple[str, ...]:
    return tuple({actor.seat: None for actor in actors})
