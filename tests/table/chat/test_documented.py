"""The examples in the guides, and those of the manual that no game's or dice test runs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from gyoji.table.protocol import Dress, Voice
from tests.support.table import new_table

pytestmark = pytest.mark.anyio

DOCS = Path(__file__).parents[3] / "docs"
GUIDES = ["guide.md", "guide.ja.md"]


def block(page, kind):
    return re.search(rf"```{kind}\n(.+?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)[1]


@pytest.mark.parametrize("page", GUIDES)
async def test_each_chat_line_in_the_guide_does_what_it_says(registry, page):
    _, table = await new_table(registry)
    player = table["p1"]
    for line in re.findall(r"^\| `(.+?)` \|", (DOCS / page).read_text("utf-8"), re.MULTILINE):
        await player.say(line)
    roll, secret, odds, commands, dice = player.lines
    assert "(2D6+1>=7)" in player.read(roll.result)
    assert secret.secret
    assert len(odds.chart) == 11
    assert (commands.kind, dice.kind) == ("note", "note")
    assert player.latest("changeable")[0].answered == [3]


@pytest.mark.parametrize("page", GUIDES)
async def test_the_guides_palette_rolls_and_counts(registry, page):
    _, table = await new_table(registry)
    player, palette = table["p1"], block(page, "palette")
    await player.do(Dress, "f1", Voice(palette=palette))
    for line in palette.splitlines()[-2:]:
        await player.say(line, speaker="f1")
    assert "(2D6+2>=7)" in player.read(player.lines[0].result)
    assert "=9\n" in player.latest("voices")["f1"].palette


@pytest.mark.parametrize("page", ["contributing/architecture.md", "foresight.md"])
def test_the_python_example_runs(page, tmp_path):
    script = tmp_path / "example.py"
    script.write_text(block(page, "python").replace("1000", "10"), "utf-8")
    assert subprocess.check_output([sys.executable, "-X", "utf8", script])
