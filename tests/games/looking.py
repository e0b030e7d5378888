"""What every game's tests look at: the questions asked, the log, and the odds on a button."""

from msgspec import json

from gyoji.foresight.exact import distribution


def questions(ref, key):
    return [question for _, question in ref.asked if question.key == key]


def asked(ref, key):
    """Who was asked it, by name."""
    return [actor.name for actor, question in ref.asked if question.key == key]


def awaited(match):
    """Each open prompt's fighter and key."""
    return [(p.actor, p.fields[0].key) for seat in match.seats for p in match.prompts(seat)]


def said(match, seat):
    return [match.say(event) for event in match.log(seat)]


def trial_odds(game, state, question, answer):
    saved = json.encode(state)
    return distribution(lambda ref: question.trial(ref, game.decode(saved), answer))


def button_odds(match, seat, value):
    """Of an answer to the seat's first prompt."""
    question = match.asking(seat, match.prompts(seat)[0].id).open.question
    return trial_odds(match.game, match.known(seat), question, question.read(value))
