"""Random legal play, random meddling by the GM, and twin matches."""

from random import Random

from msgspec import json

from gyoji import GyojiError, Match
from gyoji.engine.overruling.history import CONTROLS as HISTORY_CONTROLS
from gyoji.engine.questions import Form
from gyoji.engine.state import GM, SPECTATOR
from tests.support.script import assert_sound
from tests.support.words import strict


def open_prompts(match):
    return [(seat, prompt) for seat in match.seats for prompt in match.prompts(seat)]


def random_answer(match, seat, prompt, rng):
    question = match.asking(seat, prompt.id).open.question
    return question.write(question.sample(rng))


def random_values(fields, rng):
    def value(field):
        values = [choice.value for choice in field.choices]
        if field.kind == "one":
            return rng.choice(values)
        if field.kind == "some":
            return rng.sample(values, rng.randint(field.least, field.most))
        if field.kind == "number":
            return min(field.most, max(field.least, rng.randint(-2, 12)))
        return str(rng.randint(0, 7))

    return {field.key: value(field) for field in fields}


def random_form(match, rng):
    """One control's seat and question. `Match.controls` would spend time on all the others."""
    keys = [key for key in match.game.all_controls if key != "end_match"]
    while True:
        key = rng.choice([*keys, *HISTORY_CONTROLS, *["undo", "set_value"] * 4])
        if key not in HISTORY_CONTROLS:
            control = match.game.control(key)
            seat = rng.choice(match.seats) if control.players else GM
            if form := control.form(match.known(seat), seat):
                return seat, form
        elif (questions := HISTORY_CONTROLS[key].questions(match.timeline)) is not None:
            return GM, Form(key, questions)


def meddle(match, rng):
    """Use a random control of a random seat. Returns its seat and form, or None if refused."""
    seat, form = random_form(match, rng)
    try:
        match.control(seat, form.key, **random_values(form.fields(), rng))
    except GyojiError as refusal:
        strict(match.game).render(refusal.message)
        return None
    assert_sound(match)
    return seat, form


def everything_sent(match, seat):
    """All that a seat can learn, as bytes."""
    words = strict(match.game)
    prompts = match.prompts(seat)
    advice = [match.suggest(seat, prompt.id) for prompt in prompts]
    seen = [match.view(seat), match.controls(seat), advice]
    return words.render(seen) + json.encode([match.log(seat), match.known(seat)])


class Twins:
    """Two matches whose states differ only in a secret of the `insiders`' seats."""

    def __init__(self, game, first, second, insiders, seed=1):
        self.matches = [Match.from_state(game, state, seed=seed) for state in (first, second)]
        self.outsiders = [s for s in [*self.matches[0].seats, SPECTATOR] if s not in insiders]
        self.rng = Random(seed)
        self.compare()

    def compare(self):
        for match in self.matches:
            assert_sound(match)
        for seat in self.outsiders:
            first, second = (everything_sent(match, seat) for match in self.matches)
            assert first == second, f"{seat} can tell the matches apart"

    def answer(self, seat, value, second=...):
        """Answer the seat's first prompt; in the second match with `second`, if it is given."""
        for match, each in zip(
            self.matches, (value, value if second is ... else second), strict=True
        ):
            match.answer(seat, match.prompts(seat)[0].id, each)
        self.compare()

    def both(self, act):
        for match in self.matches:
            act(match)
        self.compare()

    def differ_for(self, seat):
        first, second = (everything_sent(match, seat) for match in self.matches)
        return first != second
