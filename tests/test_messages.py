"""Gyoji's own catalogues. Each game's is in the contract test."""

import re
from pathlib import Path

import pytest

import gyoji
from gyoji.text.catalogue import CORE, templates
from gyoji.text.message import LANGS, Msg

SOURCE = Path(gyoji.__file__).parent
PACKAGES = sorted(folder.parent.name for folder in SOURCE.glob("*/messages"))


@pytest.mark.parametrize("package", PACKAGES)
def test_every_message_is_in_both_languages(package):
    for key, texts in templates(f"gyoji.{package}").items():
        assert all(texts.get(lang) for lang in LANGS), key


def test_every_key_that_the_source_spells_out_exists():
    said = re.compile(
        rf'(?:Msg|notice|tell|Refused|BadInput)\(\s*"((?:{"|".join(PACKAGES)})\.[\w.]+)"'
    )
    files = [path for path in SOURCE.rglob("*.py") if "games" not in path.relative_to(SOURCE).parts]
    keys = {key for path in files for key in said.findall(path.read_text("utf-8"))}
    assert len(keys) > 100
    assert [key for key in sorted(keys) if not CORE.find(key)] == []


def test_peoples_words_are_never_formatted_or_looked_up():
    name = "{0.__class__} engine.pass"
    assert CORE.say(Msg("engine.gm.removed", who=name), "en") == f"The GM removed {name}"
    assert CORE.say("engine.pass", "en") == "engine.pass"


def test_an_event_that_has_outlived_its_template_still_reads():
    assert CORE.say(Msg("gone", who="霧丸"), "ja") == "gone 霧丸"
