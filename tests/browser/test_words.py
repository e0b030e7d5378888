import re
from pathlib import Path

import gyoji.web
from gyoji.text.catalogue import templates


def test_every_word_that_the_page_names_is_in_the_catalogue():
    scripts = Path(gyoji.web.__file__).with_name("static").rglob("*.js")
    source = "".join(script.read_text("utf-8") for script in scripts)
    named = re.findall(r'\bt\(\s*(?:[^"`()]*\? )?"([\w.]+)"(?: : "([\w.]+)")?', source)
    keys = {f"page.{key}" for pair in named for key in pair if key}
    assert len(keys) > 100
    assert keys - templates("gyoji.web").keys() == set()
