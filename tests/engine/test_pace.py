"""Random play of each game that has reactions to a roll, at a new table's pace."""

from random import Random

import pytest

from gyoji import Match
from gyoji.engine.overruling import missed
from gyoji.engine.runtime.pace import Pace
from tests.support.script import assert_sound


def heard(match):
    return [match.say(event) for event in match.log("spectator") if not event.undone]


def play_one(match, rng):
    """Give one awaited prompt the bot's answer, or let its countdown run out."""
    asking = rng.choice(match.waiting.awaited)
    if asking.prompt.countdown:
        match.expire()
    else:
        match.answer(asking.seat, asking.prompt.id, match.suggest(asking.seat, asking.prompt.id))
    inputs = len(match.timeline.record.inputs)
    match.move_on()
    assert_sound(match)
    return match.timeline.record.inputs[inputs:]


@pytest.mark.parametrize("sample", ["shinobigami-climax", "exorcist", "shinen", "taiga"])
def test_a_skipped_reaction_can_be_gone_back_to_and_passing_changes_nothing(sample):
    match, rng = Match.start(sample, seed=2), Random(2)
    match.pace = Pace(always_count_down=False)
    skipped = []
    while not (skipped or match.over):
        skipped = [each for passes in play_one(match, rng) for each in passes.missed]
    wanted, before = skipped[0], heard(match)
    assert wanted in missed.missed_by(match.timeline, wanted.seat)

    missed.go_back(match.timeline, wanted.prompt)
    assert match.view(wanted.seat).prompts
    went_back = heard(match)[-1]
    match.move_on()
    assert [line for line in heard(match) if line != went_back] == before
