"""The page's own words."""

from gyoji.text.catalogue import templates
from gyoji.text.message import Lang


def page_words(lang: Lang) -> dict[str, str]:
    own = templates("gyoji.web").items()
    return {key.removeprefix("page."): texts[lang] for key, texts in own if key.startswith("page.")}
