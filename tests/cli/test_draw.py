import io

import pytest
from rich.console import Console

from gyoji import Match
from gyoji.cli.draw import draw_prompt, draw_view
from gyoji.cli.screen import Screen
from gyoji.engine import widgets as w
from gyoji.engine.runtime.scenarios import samples
from gyoji.table.chat.typed.menus import Menu
from gyoji.text.catalogue import CORE

SLY = "[red]:smile:\x1b[2J"
SHOWN = "[red]:smile:\ufffd[2J"


def drawn(draw, subject, catalogue=CORE):
    screen = Screen(catalogue, "ja", Console(file=io.StringIO(), width=120, color_system=None))
    screen.show(draw(screen, subject))
    return screen.console.file.getvalue()


TAG = w.Tag(SLY)
WIDGETS = [
    (w.Banner([TAG]), 1),
    (w.Roster([w.FighterCard("f1", SLY, "", SLY, [w.Gauge(SLY, 1, 2)], [TAG])]), 4),
    (w.Track(SLY, [w.Slot(SLY, tags=[TAG])]), 3),
    (w.Track(SLY, [w.Slot(SLY, tags=[TAG])], rows=True), 3),
    (w.SkillGrid(SLY, [w.Square(SLY)], [[w.Square(SLY, SLY)]]), 4),
    (w.Board("hex", ["."], {".": w.Terrain(SLY, "open")}, [w.Token((0, 0), label=SLY)]), 2),
    (w.Hand(SLY, [w.PlayingCard(SLY, "3", SLY, "red")]), 3),
    (w.Table(SLY, [SLY], [[SLY]]), 3),
    (w.Notes("handouts", SLY, [w.Note("", SLY, SLY, [TAG], notes=[w.Note("", SLY)])]), 5),
]


def test_every_kind_of_widget_is_tried():
    assert {type(widget) for widget, _ in WIDGETS} == set(w.Widget.__subclasses__())


@pytest.mark.parametrize(("widget", "times"), WIDGETS)
def test_a_users_text_stays_text(widget, times):
    assert drawn(draw_view, [widget]).count(SHOWN) == times


def test_a_hex_map_shifts_its_odd_rows_and_shows_tokens_and_fog():
    legend = {".": w.Terrain("平地", "open"), "#": w.Terrain("壁", "wall")}
    board = w.Board("hex", [".#", ".."], legend, [w.Token((0, 1), "f1")], fog=["..", ".?"])
    lines = drawn(draw_view, [board, w.Roster([w.FighterCard("f1", "東", "東")])]).splitlines()
    assert [line.rstrip() for line in lines[:3]] == ["    A   B", " 1  .  ###", " 2   @1  ?."]
    assert "@1 東 A2" in lines[3]


@pytest.mark.parametrize("name", samples())
def test_each_sample_draws_with_every_choice_on_offer(name):
    match = Match.start(name, seed=1)
    for seat in match.seats:
        assert drawn(draw_view, match.view(seat).widgets, match.game.catalogue).strip()
        for menu in (Menu(match, prompt) for prompt in match.prompts(seat)):
            text = drawn(draw_prompt, menu, match.game.catalogue)
            if menu.blanks[0].field.kind != "split":
                assert all(f"[{item.mark}]" in text for item in menu.blanks[0].offered)
