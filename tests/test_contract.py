"""What every registered game promises. Run one game's with `-k <id>`."""

from enum import Enum
from random import Random
from string import Formatter

import pytest
from msgspec import inspect, json
from msgspec.structs import replace

from gyoji import GyojiError, Match
from gyoji.engine import scenery
from gyoji.engine.game import find_game, game_ids
from gyoji.engine.runtime.bots import BotReferee
from gyoji.engine.runtime.scenarios import load_scenario, samples
from gyoji.engine.state import GM, SPECTATOR
from gyoji.engine.story.setup import setup, with_open_sheets
from gyoji.text.catalogue import templates
from gyoji.text.message import LANGS, Msg, term
from tests.support.play import meddle, open_prompts, random_answer
from tests.support.script import assert_sound
from tests.support.words import strict

MOST_INPUTS = 6000
# Past this many inputs, only some are checked, so that long games stay quick.
FULLY_CHECKED = 120
# The GM's controls that can touch only what is hidden, of which the GM alone then hears.
ON_SECRETS = {"write_scene", "move_scene", "skip_scene", "write_sheet", "write_handout", "lay_trap"}
ON_SECRETS |= {"show_handout", "give_secret", "swap_secret", "hand_over_prize"}


def pytest_generate_tests(metafunc):
    if "sample" in metafunc.fixturenames:
        metafunc.parametrize("sample", samples())
    if "game_id" in metafunc.fixturenames:
        metafunc.parametrize("game_id", game_ids())


def views(match):
    return [match.view(seat) for seat in [*match.seats, SPECTATOR]]


def without_ids(seen):
    def blank(prompts):
        return [replace(prompt, id="") for prompt in prompts]

    return [replace(v, prompts=blank(v.prompts), changeable=blank(v.changeable)) for v in seen]


def assert_refused(match, seat, prompt_id, value):
    before = match.save()
    with pytest.raises(GyojiError) as refusal:
        match.answer(seat, prompt_id, value)
    strict(match.game).render(refusal.value.message)
    assert match.save() == before


def checked_input(match, seat, prompt, value):
    before = views(match)
    strict(match.game).render(before)
    assert_refused(match, seat, prompt.id, ["no such answer"])
    assert_refused(match, SPECTATOR, prompt.id, value)

    match.answer(seat, prompt.id, value)
    assert_sound(match)
    assert_refused(match, seat, prompt.id, value)

    copy = Match.load(match.save())
    assert_sound(copy)
    assert views(copy) == views(match)
    assert copy.log(seat) == match.log(seat)
    copy.undo()
    assert without_ids(views(copy)) == without_ids(before)


def assert_logs_read(match):
    for seat in match.seats:
        strict(match.game).render([event.label() for event in match.log(seat)])


def test_random_play_reaches_the_end(sample):
    match, rng = Match.start(sample, seed=1), Random(1)
    for inputs in range(MOST_INPUTS):
        if match.over:
            break
        seat, prompt = rng.choice(open_prompts(match))
        # Chance alone may wander for ever, so the bot takes a growing share.
        by_bot = rng.random() < inputs / 400
        value = (
            match.suggest(seat, prompt.id) if by_bot else random_answer(match, seat, prompt, rng)
        )
        if inputs < FULLY_CHECKED or inputs % 25 == 0:
            checked_input(match, seat, prompt, value)
        else:
            match.answer(seat, prompt.id, value)
            assert_sound(match)
    assert match.over
    assert_logs_read(match)


@pytest.mark.parametrize("seed", range(3))
def test_the_gm_can_meddle_at_any_moment(sample, seed):
    match, rng = Match.start(sample, seed=seed), Random(seed)
    strict(match.game).render([match.controls(seat) for seat in match.seats])
    for _ in range(120):
        if match.over:
            break
        assert open_prompts(match), "stuck: nobody is asked and the match is not over"
        if rng.random() < 0.3:
            # Everyone hears of the GM's act, unless it may have touched someone unseen.
            state = match.timeline.state
            in_sight = all(match.game.sees(state, SPECTATOR, each) for each in state.fighters)
            heard = {seat: len(match.log(seat)) for seat in (GM, SPECTATOR)}
            used = meddle(match, rng)
            control = used and match.game.all_controls.get(used[1].key)
            if control and not control.players:
                seat = SPECTATOR if in_sight and control.key not in ON_SECRETS else GM
                assert len(match.log(seat)) > heard[seat], f"{control.key} was not announced"
        else:
            seat, prompt = rng.choice(open_prompts(match))
            match.answer(seat, prompt.id, random_answer(match, seat, prompt, rng))
            assert_sound(match)
    assert views(Match.load(match.save())) == views(match)
    assert_logs_read(match)


def test_bots_finish_with_legal_answers_and_never_peek(sample):
    scenario = load_scenario(sample)
    game = find_game(scenario.game)

    def honest(policy):
        def checked(state, actor, question, rng):
            seed = rng.random()
            answer = question.write(policy(state, actor, question, Random(seed)))
            assert answer == question.write(game.advise(state, actor, question, Random(seed)))
            return question.read(answer)

        return checked

    for seed in range(5):
        state = setup(game, with_open_sheets(scenario))
        bots = BotReferee(game, state, Random(seed))
        bots.policies = {key: honest(policy) for key, policy in game.bot.items()}
        bots.play_out()
        assert state.over
        assert json.encode(game.decode(json.encode(state))) == json.encode(state)


def test_the_first_sample_has_the_games_name(game_id):
    assert next(iter(find_game(game_id).samples)) == game_id


def test_every_message_is_in_both_languages(game_id):
    for key, texts in templates(find_game(game_id).package).items():
        assert all(texts.get(lang) for lang in LANGS), key
        assert all(list(Formatter().parse(texts[lang])) for lang in LANGS), key


def types_within(kind, seen):
    if id(kind) not in seen:
        seen.add(id(kind))
        yield kind
        for name in kind.__struct_fields__:
            inner = getattr(kind, name)
            for part in inner if isinstance(inner, tuple) else [inner]:
                if isinstance(part, inspect.Type | inspect.Field):
                    yield from types_within(part, seen)


def test_everything_in_a_scenario_has_a_name_for_readers(game_id):
    game = find_game(game_id)
    names = [Msg("game"), *(Msg(f"sample.{name}") for name in game.samples)]
    for part in types_within(inspect.type_info(game.scenario), set()):
        for field in getattr(part, "fields", ()):
            if part.cls.__module__ == scenery.__name__:
                names.append(Msg(f"engine.scenery.{field.name}"))
            elif not game.catalogue.find(f"engine.field.{field.name}"):
                names.append(Msg(f"field.{field.name}"))
        if isinstance(part, inspect.EnumType) and issubclass(part.cls, Enum):
            names += map(term, part.cls)
    assert [name.key for name in names if not game.catalogue.find(name.key)] == []
