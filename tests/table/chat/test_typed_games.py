"""Every game can be played by typed lines alone."""

from random import Random

import pytest

from gyoji import Match
from gyoji.engine.game import game_ids
from gyoji.table.chat.typed import explain, read
from gyoji.table.chat.typed.menus import Menu
from tests.support.play import open_prompts, random_answer
from tests.support.script import assert_sound

WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def spelt(menu, value, name_of):
    """The line for an answer: the first field as it is, and each rider that is used by its key."""
    words = []
    for blank in menu.blanks:
        field = blank.field
        given = value[field.key] if isinstance(value, dict) else value
        if not blank.required:
            if given == field.default:
                continue
            words.append(f"{field.key}=")
        if field.kind in ("one", "some"):
            items = {repr(item.choice.value): item for item in blank.offered}
            picks = [given] if field.kind == "one" else given
            words += [name_of(items[repr(pick)]) for pick in picks] or ["なし"]
        else:
            words += map(str, given) if field.kind == "split" else [str(given)]
    return " ".join(words)


def looks(match, seat, prompt, value):
    """An answer as the player sees it: two cards with one face are the same answer."""
    question = match.asking(seat, prompt.id).open.question
    whole = question.write(question.read(value))

    def seen(field):
        given = whole[field.key] if isinstance(whole, dict) else whole
        labels = {repr(choice.value): choice.label for choice in field.choices}
        picks = {"one": [given], "some": given}.get(field.kind)
        return given if picks is None else [labels.get(repr(pick)) for pick in picks]

    return list(map(seen, prompt.fields))


@pytest.mark.parametrize("game", game_ids())
def test_any_legal_answer_can_be_typed_by_its_marks(game):
    match, rng = Match.start(game, seed=1), Random(1)
    for _ in range(40):
        for seat, prompt in open_prompts(match)[:1]:
            value = random_answer(match, seat, prompt, rng)
            line = spelt(Menu(match, prompt), value, lambda item: item.mark).translate(WIDE)
            typed = read(match, seat, line, "ja", shown=prompt.id)
            assert looks(match, seat, prompt, typed.value) == looks(match, seat, prompt, value), (
                line
            )
            assert "typed." not in explain(match, seat, "en")
            match.answer(seat, *typed)


def test_a_shinen_fight_typed_in_japanese_with_full_width_digits():
    match = Match.start("shinen", seed=1)
    while not match.over:
        seat, prompt = open_prompts(match)[0]
        menu, value = Menu(match, prompt), match.suggest(seat, prompt.id)
        line = spelt(menu, value, lambda item, menu=menu: menu.phrase(item, "ja"))
        typed = read(match, seat, f"{prompt.name} {line}".translate(WIDE), "ja")
        assert looks(match, seat, prompt, typed.value) == looks(match, seat, prompt, value), line
        match.answer(seat, *typed)
        assert_sound(match)
    assert match.winners
