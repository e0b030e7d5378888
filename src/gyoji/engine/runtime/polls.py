"""One `ask` of a live match: its questions as they stand, and the answers so far."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from msgspec import json

from gyoji.engine.prompts import Prompt
from gyoji.engine.questions import NoAnswer, Question
from gyoji.engine.referee import EndAction
from gyoji.engine.runtime.faults import report
from gyoji.engine.state import Actor
from gyoji.engine.storage.records import Answer, Taped
from gyoji.errors import Refused
from gyoji.text.message import plain

_encode = json.Encoder(enc_hook=plain).encode


class Diverged(Exception):
    """The step does not do what its tape says that it did."""


class Open(NamedTuple):
    """A question that waits for a seat."""

    actor: Actor
    question: Question[Any]
    ordinal: int  # which `ask` of the step it is
    prompt: Prompt  # without its id
    digest: int  # of the prompt
    bystander: bool  # they may react to what a person did, and it did not go against them


class Poll:
    """Collects the answers of the actors who are asked at one time."""

    def __init__(
        self,
        ordinal: int,
        actors: Iterable[Actor],
        build: Callable[[Any], Question[Any]],
        *,
        changeable: bool = False,
        countdown: bool = False,
        outright: Actor | None = None,
        by: Actor | None = None,
        involved: Actor | None = None,
        early: Sequence[Actor] = (),
        given: Iterable[Answer] = (),
    ) -> None:
        """`early` actors may answer too, but are not waited for. `given` answers stand if legal."""
        self._ordinal, self._actors, self._build = ordinal, [*actors, *early], build
        self._by, self._involved, self._early = by, involved, {actor.id for actor in early}
        self._changeable, self._countdown, self._outright = changeable, countdown, outright
        self._were_in = [actor.id for actor in self._actors if not actor.out]
        self._given = {answer.actor: answer for answer in given}
        self.rebuild()

    def rebuild(self) -> None:
        """Ask afresh, keeping the answers that are still legal."""
        self.questions = {actor.id: self._build(actor) for actor in self._actors}
        self.missing = {actor.id: actor for actor in self._actors}
        self._answers: dict[str, Any] = {}
        self._open: dict[str, Open] = {}
        earlier, self._given = self._given, {}
        for actor in self._actors:
            if actor.id in earlier and self._still_legal(earlier[actor.id]):
                continue
            try:
                self._settle(actor, self.questions[actor.id])
            except NoAnswer:
                raise EndAction from None

    def _still_legal(self, answer: Answer) -> bool:
        try:
            self._take(answer)
        except Refused, NoAnswer:
            return False
        return True

    def _settle(self, actor: Actor, question: Question[Any]) -> None:
        removed = actor.out and actor.id in self._were_in
        if question.is_settled():
            self._note(actor.id, question.unasked())
        elif removed or actor.id in self._early or _is_ordered(actor, question):
            self._note(actor.id, question.default())
        else:
            question.default()  # raises NoAnswer, lest a prompt go out that nobody can answer

    def accept(self, answer: Answer) -> None:
        """Take an answer. A bot's illegal one is a pass, lest it refuse a person's input."""
        try:
            self._take(answer)
        except Refused as slip:
            if not any(actor.bot for actor in self._actors if actor.id == answer.actor):
                raise
            report("A bot's answer", slip)
            self._take(Answer(answer.actor, passed=True))

    def absorb(self, inputs: Sequence[Taped]) -> bool:
        """Take one answer that leaves others to wait for. No rule can tell that it has come."""
        match inputs:
            case [Answer() as answer] if any(id_ != answer.actor for id_ in self.missing):
                self._take(answer)
                return True
        return False

    def _take(self, answer: Answer) -> None:
        question = self.questions.get(answer.actor)
        if question is None:
            raise Diverged
        self._note(
            answer.actor, question.default() if answer.passed else question.read(answer.value)
        )
        self._given[answer.actor] = answer

    def _note(self, actor_id: str, value: Any) -> None:
        self._answers[actor_id] = value
        self.missing.pop(actor_id, None)
        self._open.pop(actor_id, None)

    def waiting(self) -> list[Open]:
        """List those who have not answered, and then those who may change their answer."""
        asked = [*self.missing.values(), *filter(self._may_change, self._actors)]
        return [self._open.get(actor.id) or self._opened(actor) for actor in asked]

    def _may_change(self, actor: Actor) -> bool:
        if actor.id in self._early:
            return not (actor.bot or actor.out or _is_ordered(actor, self.questions[actor.id]))
        return self._changeable and actor.id in self._given and not actor.bot

    def _opened(self, actor: Actor) -> Open:
        question, given = self.questions[actor.id], self._given.get(actor.id)
        countdown = self._countdown and actor is not self._outright
        by_a_person = self._by is not None and not self._by.bot
        bystander = countdown and by_a_person and actor is not self._involved
        answered = given and [given.value]
        if actor.id in self._early:
            countdown, answered = True, answered or [question.write(question.default())]
        prompt = Prompt("", actor.id, actor.name, question.fields(), countdown, answered)
        digest = zlib.crc32(_encode(prompt))
        opened = Open(actor, question, self._ordinal, prompt, digest, bystander)
        self._open[actor.id] = opened
        return opened

    def results(self) -> list[tuple[Any, Any]]:
        return [(actor, self._answers[actor.id]) for actor in self._actors]


def _is_ordered(actor: Actor, question: Question[Any]) -> bool:
    """Whether a standing order answers for the actor."""
    return question.order in actor.orders and not actor.bot
