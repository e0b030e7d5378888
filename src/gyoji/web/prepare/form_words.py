"""A game's messages as its forms show them."""

import re
from functools import cache

from gyoji.text.catalogue import Catalogue

_KEY = re.compile(r"（([a-z][a-z_.]*( = true)?|\{file_key\})）")


class FormWords(Catalogue):
    """Leaves out the key that follows a label for a file's writer, as in 威力（formula）."""

    def find(self, key: str) -> dict[str, str] | None:
        texts = super().find(key)
        return texts and {lang: _KEY.sub("", text) for lang, text in texts.items()}


form_words = cache(FormWords)
