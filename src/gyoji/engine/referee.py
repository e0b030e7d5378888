"""The only way in which a rule touches the world: it can roll, ask and tell.

A rule may stop at any `ask` and run again from the step's start. So rules do no I/O, use no
`finally` and no `with`, never iterate a set, and keep nothing outside the state.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from gyoji.dice.rolls import Roll
from gyoji.engine.questions import Question
from gyoji.engine.state import Actor


class EndAction(BaseException):
    """Ends the step where it stands: the state as it is becomes the next checkpoint."""


class Referee(ABC):
    @abstractmethod
    def roll(self, count: int, sides: int) -> Roll: ...

    @abstractmethod
    def pick[T](self, candidates: Sequence[T]) -> T:
        """Pick one candidate at random. Use this or `until`, never a loop of rolls."""

    def until[T](self, attempt: Callable[[Referee], T | None]) -> T:
        """Repeat an attempt until it gives a result. It may roll and tell, but changes no state."""
        while (result := attempt(self)) is None:
            pass
        return result

    @abstractmethod
    def ask[T](self, actor: Actor, question: Callable[[], Question[T]]) -> T:
        """Ask one actor. The question is a function, since a GM's edit can change it meanwhile."""

    def ask_all[Asked: Actor, T](
        self,
        actors: Iterable[Asked],
        question: Callable[[Asked], Question[T]],
        *,
        changeable: bool = False,
    ) -> list[tuple[Asked, T]]:
        """Ask at once. With `changeable`, an answer can be replaced until the last one is in."""
        return [(actor, self.ask(actor, lambda: question(actor))) for actor in actors]  # noqa: B023

    def window[Asked: Actor, T](
        self,
        actors: Iterable[Asked],
        question: Callable[[Asked], Question[T | None]],
        *,
        outright: Actor | None = None,
        by: Actor | None = None,
        involved: Actor | None = None,
    ) -> tuple[Asked, T] | None:
        """Offer a reaction, and return the first one in the actors' order. None is a pass.

        Only `outright` has to answer; the others get a countdown. `by` is whose roll or act they
        react to: if a person plays them, the table may go on without that countdown, except for
        the one who is `involved`. Choose the actors from public facts alone, and mark the question
        `secret` if its options depend on a secret.
        """
        for actor, answer in self.poll(
            actors, question, outright=outright, by=by, involved=involved
        ):
            if answer is not None:
                return actor, answer
        return None

    def poll[Asked: Actor, T](
        self,
        actors: Iterable[Asked],
        question: Callable[[Asked], Question[T]],
        *,
        outright: Actor | None = None,
        by: Actor | None = None,
        involved: Actor | None = None,
    ) -> list[tuple[Asked, T]]:
        """Open a `window`, and return every answer."""
        return self.ask_all(actors, question)

    def offer_early[Asked: Actor](  # noqa: B027
        self, actors: Iterable[Asked], question: Callable[[Asked], Question[Any]]
    ) -> None:
        """Let these actors answer a coming `window` while the next `ask` or `ask_all` is open.

        An actor gets one offer at a time, the first, and none while being asked.
        Nobody waits for them, and their answers stay unseen. A later window of this step that asks
        one of them under the same title returns their answer at once, if it is still legal. Open
        that window again afterwards, for the others.
        """

    def idle[T](self, actor: Actor, question: Callable[[], Question[T]]) -> T:
        """`ask` in free play. Using a control ends the step, so that the tape stays short."""
        return self.ask(actor, question)

    def tell(self, key: str, /, **values: object) -> None:  # noqa: B027
        """Tell an event to every seat that sees the fighters in it (`Game.sees`).

        A fighter given as a value keeps the event from the seats that cannot see them. One in a
        list is left out of it for those seats, and they hear nothing if that empties it.
        `concerning=[...]` lists fighters who must be seen though the event does not name them,
        or names them only inside a `Msg`. To speak of an unseen fighter, pass their name.
        """

    def announce(self, key: str, /, **values: object) -> None:
        """`tell` an act of the GM's. The GM hears it even if it touches someone unseen."""
        self.tell(key, **values)

    def whisper(self, actors: Iterable[Actor], key: str, /, **values: object) -> None:  # noqa: B027
        """Tell these actors' seats alone, whatever they see. Add `state.gm` if the GM may know."""

    def tell_others(self, actors: Iterable[Actor], key: str, /, **values: object) -> None:  # noqa: B027
        """`tell` every seat but these actors'."""
