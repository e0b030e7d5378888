"""The kinds of field that the sample games reach only now and then."""

import pytest

from gyoji.discord.form import Form
from gyoji.discord.markup import Pen, pack, size
from gyoji.discord.mirror import Mirror
from gyoji.discord.panel import Panel
from gyoji.engine.prompts import Label, Prompt
from gyoji.engine.questions import Number, One, Some, Split, riding
from gyoji.errors import BadInput
from tests.discord.limits import check_message


def form_of(question):
    return Form(Prompt("p1", "f1", "Kiri", question.fields()))


def test_a_split_is_typed_in_any_width():
    form = form_of(Split("dice", ["cut", "guard", "dodge"], 6))
    with pytest.raises(BadInput, match="Type 3 whole"):
        form.type_in(0, "3 3")
    assert form.type_in(0, "３　２、1")
    assert form.request().value == {"dice": [3, 2, 1]}


def test_picks_on_other_pages_are_kept_and_equal_cards_are_told_apart():
    form = form_of(Some("cards", [7, 7, *range(30)]))
    form.pick(0, [0, 1])
    form.turn_to(0, page=1)
    form.pick(0, [31])
    assert form.picked(form.fields[0]) == [0, 1, 31]
    assert form.request().value == {"cards": [7, 7, 29]}


def test_a_rider_is_sent_along_with_the_main_choice():
    form = form_of(riding(One("attack", ["a", "b"]), Number("effort", 2, 5)))
    assert not form.pick(1, [1])
    assert form.pick(0, [1])
    assert form.request().value == {"attack": "b", "effort": 3}


@pytest.mark.parametrize("count", [1, 10, 11, 25, 26, 51])
@pytest.mark.parametrize("kind", [One, Some])
def test_the_longest_labels_fit(kind, count):
    long = "𠮷*" * 200
    main = kind("main", range(count), label=lambda n: Label(long, long, long), title=long)
    form = form_of(riding(main, *(Number(f"n{n}", 0, 99, title=long) for n in range(7))))
    for page in range((count + 24) // 25):
        form.turn_to(0, page)
        panel = Panel(Pen("ja"), "1" * 20, Mirror("p1", "ja", lambda: None), form)
        panel.draw_form()
        panel.list_acts()
        embed = {"description": next(pack(panel.lines, 4096))}
        check_message({"embeds": [embed], "components": panel.view.to_components()})


@pytest.mark.parametrize("unit", ["*", "𠮷", "<@", "@here"])
def test_a_long_text_is_split_without_loss(unit):
    messages = list(pack(Pen("ja").lines(unit * 2000, "~~{}~~")))
    assert all(size(message) <= 2000 for message in messages)
    assert "".join(messages).count(unit[0]) == 2000
