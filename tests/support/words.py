from msgspec import json

from gyoji.text.catalogue import Catalogue
from gyoji.text.message import LANGS


class StrictCatalogue(Catalogue):
    def missing(self, key, values):
        raise AssertionError(f"no message {key!r} that takes only {list(values)}")

    def render(self, data):
        """Any view, prompt or form as bytes, in both languages."""
        return b"".join(
            json.encode(data, enc_hook=lambda message, lang=lang: self.say(message, lang))
            for lang in LANGS
        )


def strict(game):
    return StrictCatalogue(game.package)
