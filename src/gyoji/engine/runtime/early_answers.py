"""Answers that are given ahead of their window; see `Referee.offer_early`."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from gyoji.engine.questions import Question
from gyoji.engine.state import Actor
from gyoji.engine.storage.records import Answer
from gyoji.errors import Refused
from gyoji.text.message import Text


class EarlyAnswers:
    """Keeps one step's early answers, each under the title of the question that it answers."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[Text, Any]] = {}  # by actor

    def keep(self, actor: Actor, question: Question[Any], answer: Any) -> None:
        """Keep an answer in place of the actor's last. A pass only withdraws that."""
        self._kept.pop(actor.id, None)
        if answer is not None:
            self._kept[actor.id] = question.heading(), question.write(answer)

    def of(self, actors: Iterable[Actor]) -> list[Answer]:
        """List what these actors have answered so far."""
        return [Answer(a.id, self._kept[a.id][1]) for a in actors if a.id in self._kept]

    def take[Asked: Actor, T](
        self, actors: Iterable[Asked], question: Callable[[Asked], Question[T]]
    ) -> tuple[Asked, T] | None:
        """Use up the first answer that was meant for this question and is still legal."""
        for actor in (actor for actor in actors if actor.id in self._kept):
            asked, (title, value) = question(actor), self._kept[actor.id]
            if asked.heading() == title:
                del self._kept[actor.id]
                with suppress(Refused):
                    return actor, asked.read(value)
        return None
