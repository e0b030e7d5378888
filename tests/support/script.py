"""Scripted dice and answers, for tests whose expected values come from the rules."""

from gyoji import Match
from gyoji.dice.rolls import Roll
from gyoji.engine.questions import wire
from gyoji.engine.referee import Referee
from gyoji.text.message import LANGS, Msg
from tests.support.words import strict


class ScriptedDice:
    """Faces in order. `ref.pick` among n candidates takes one face from 1 to n."""

    def __init__(self, faces=()):
        self.faces = list(faces)

    def __call__(self, count, sides):
        thrown, self.faces = self.faces[:count], self.faces[count:]
        assert len(thrown) == count, f"the script has no dice left for {count}D{sides}"
        assert all(1 <= face <= sides for face in thrown), f"{thrown} is not {count}D{sides}"
        return thrown


class Script(Referee):
    """Runs rule functions directly, and fails on leaving if a die or an answer is left over.

        with Script(GAME, dice=[3, 4], dodge=[True]) as ref:
            attack(ref, fight, ninja)

    Answers are listed by question key: a value, or a function of (actor, question). They must be
    legal. A question with none left gets its default.
    """

    def __init__(self, game, dice=(), **answers):
        self.words = strict(game)
        self.dice = ScriptedDice(dice)
        self.answers = {key: list(queue) for key, queue in answers.items()}
        self.asked = []  # (actor, question)
        self.events = []  # Msg

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        if kind is None:
            assert not self.dice.faces, f"dice left over: {self.dice.faces}"
            assert not any(self.answers.values()), f"answers left over: {self.answers}"

    def roll(self, count, sides):
        return Roll(self.dice(count, sides), sides)

    def pick(self, candidates):
        return candidates[self.dice(1, len(candidates))[0] - 1 if len(candidates) > 1 else 0]

    def ask(self, actor, question):
        asked = question()
        if asked.is_settled():
            return asked.unasked()
        self.asked.append((actor, asked))
        self.words.render(asked.fields())
        if not self.answers.get(asked.key):
            return asked.default()
        answer = self.answers[asked.key].pop(0)
        answer = answer(actor, asked) if callable(answer) else answer
        if isinstance(answer, dict):
            return asked.read({key: wire(part) for key, part in answer.items()})
        return asked.read(wire(answer))

    def tell(self, key, /, **values):
        self.events.append(Msg(key, **values))
        for lang in LANGS:
            self.words.say(self.events[-1], lang)

    def whisper(self, actors, key, /, **values):
        self.tell(key, **values)

    tell_others = whisper

    def told(self, key):
        return [event.values for event in self.events if event.key == key]


def scripted_match(game, state, faces=()):
    """A live match on scripted dice. Add more with `dice.faces += [...]`."""
    dice = ScriptedDice(faces)
    match = Match.from_state(game, state, seed=0, dice=dice)
    assert_sound(match)
    return match, dice


def answer(match, seat, value):
    """Answer the seat's first prompt."""
    match.answer(seat, match.prompts(seat)[0].id, value)
    assert_sound(match)


def assert_sound(match):
    """A live match survives a fault in a rule. A test must not."""
    if match.timeline.fault:
        raise match.timeline.fault
