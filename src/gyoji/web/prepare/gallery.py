"""The gallery of a game's patterns: finding those nearest to a text, and their blanks' inputs."""

import re
from collections import Counter
from functools import cache
from math import log, sqrt
from typing import Any, NamedTuple

from gyoji.engine.abilities.patterns import BLANK, Pattern, patterns_of
from gyoji.engine.game import Game
from gyoji.engine.reading import type_of
from gyoji.engine.tables import language_of
from gyoji.text.message import Lang
from gyoji.text.typed import fold, narrow
from gyoji.web.prepare.data import Data, spots
from gyoji.web.prepare.definitions import Definitions, kinds_of
from gyoji.web.prepare.language import picks_for, vocabulary_of
from gyoji.web.prepare.schema import Schema

LONGEST_QUERY = 2000
_AS_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def _plain(text: str) -> str:
    """Give the form in which two texts are compared, whatever their width, case or kana."""
    return fold(text).translate(_AS_HIRAGANA)


def _pairs(text: str) -> set[str]:
    """List the pairs of neighbouring letters. Japanese has no spaces to split words at."""
    runs = re.findall(r"[^\W_]+", _plain(text))
    return {run[at : at + 2] for run in runs for at in range(len(run) - 1)}


def _numbers(pattern: Pattern, text: str) -> dict[str, int]:
    """Pair a text's numbers with a pattern's blanks, if there is just one for each."""
    sentence = getattr(pattern, language_of(text))
    starts = {name: pattern.blanks[name] for name in BLANK.findall(sentence)}
    blanks = [name for name, start in starts.items() if type(start) is int and start >= 0]
    found = re.findall(r"\d+", narrow(text))
    for own in re.findall(r"\d+", BLANK.sub("", sentence)):  # such as the 1 of 「1人」
        if own in found:
            found.remove(own)
    fits = len(found) == len(blanks) and all(len(number) <= 4 for number in found)
    return dict(zip(blanks, map(int, found), strict=True)) if fits else {}


class _Exhibit(NamedTuple):
    id: int
    pattern: Pattern
    options: dict[str, list[Data]]  # of each blank that is picked
    words: str  # its sentences and search words
    pairs: dict[Lang, set[str]]
    picks: str  # what its blanks offer


class Gallery:
    """The patterns for one of a game's lists."""

    def __init__(self, game: Game[Any], path: str) -> None:
        self._game, self._kind = game, kinds_of(game)[path]
        patterns = patterns_of(game.package).get(path, ())
        self._exhibits = [self._exhibit(*each) for each in enumerate(patterns)]
        counts = Counter(p for each in self._exhibits for p in set().union(*each.pairs.values()))
        self._rarity = {pair: log(1 + len(patterns) / count) for pair, count in counts.items()}

    def _exhibit(self, id_: int, pattern: Pattern) -> _Exhibit:
        options = self._options(pattern)
        labels = [option["label"] for listed in options.values() for option in listed]
        picks = " ".join(self._game.catalogue.say(labels, lang) for lang in ("ja", "en"))
        ja, en = (BLANK.sub("。", each) for each in (pattern.ja, pattern.en))
        pairs: dict[Lang, set[str]] = {
            "ja": _pairs(f"{ja}。{pattern.search}".replace(" ", "。")),
            "en": _pairs(en),
        }
        words = _plain(f"{ja}。{en}。{pattern.search}")
        return _Exhibit(id_, pattern, options, words, pairs, _plain(picks))

    def _options(self, pattern: Pattern) -> dict[str, list[Data]]:
        """Find each blank's options: its field's, or else the family of the term it starts as."""
        schema, found = Schema(self._game, Definitions(self._game)), {}
        for holder, key, holds, *_ in spots([pattern.definition], 0, type_of(self._kind.holds), ""):
            for name, written in holder[key].items() if isinstance(holder[key], dict) else ():
                if blank := BLANK.fullmatch(str(written)):
                    found[blank[1]] = schema.options_of(holds, name)
        words = vocabulary_of(self._game)
        families = [picks_for(words, family) for family in words.terms] if words else []
        families.append([{"value": key, "label": schema.label(key)} for key in pattern.keys])
        for name, start in pattern.blanks.items():
            # A number is typed, though some families of terms are numbered.
            named = families if isinstance(start, str) else []
            fitting = (f for f in named if any(option["value"] == start for option in f))
            found[name] = found.get(name) or next(fitting, [])
        return found

    def nearest(self, text: str, lang: Lang) -> list[Data]:
        """List the patterns that have each word of a search or, if none has, those most like it."""
        text = text[:LONGEST_QUERY]
        terms = [_plain(word) for word in text.split()]
        having = [e for e in self._exhibits if all(t in e.words or t in e.picks for t in terms)]
        having.sort(key=lambda each: -sum(term in each.words for term in terms))
        searched = terms if having else []
        return [self._offer(e, text, searched, lang) for e in having or self._most_like(text)]

    def _most_like(self, text: str) -> list[_Exhibit]:
        """Rank by shared pairs of letters, of which the rarer count for more."""
        wanted, lang = _pairs(text), language_of(text)

        def weight(pairs: set[str]) -> float:
            return sum(self._rarity[pair] ** 2 for pair in pairs)

        def likeness(each: _Exhibit) -> float:
            return weight(each.pairs[lang] & wanted) / sqrt(weight(each.pairs[lang]) or 1)

        return sorted(filter(likeness, self._exhibits), key=likeness, reverse=True)

    def _offer(self, exhibit: _Exhibit, text: str, searched: list[str], lang: Lang) -> Data:
        """Describe a pattern to the page.

        A blank starts as what the text has for it, or else as a term that holds a searched word, as
        回避ダイス does 回避.
        """
        pattern, blanks, unused = exhibit.pattern, {}, _plain(text)
        # The 攻撃 of 「攻撃の代わりに」 is the pattern's own word, and fills no blank.
        own = _plain(BLANK.sub("。", getattr(pattern, lang)))
        for name, start in (pattern.blanks | _numbers(pattern, text)).items():
            options = exhibit.options[name]
            labels = {_plain(self._game.catalogue.say(o["label"], lang)): o for o in options}
            named = (label for label in labels if unused.count(label) > own.count(label))
            value = start
            if holding := [x for x in labels if any(w in x and w not in own for w in searched)]:
                value = labels[min(holding, key=len)]["value"]
            if longest := max(named, key=len, default=""):
                value, unused = labels[longest]["value"], unused.replace(longest, "。", 1)
            blanks[name] = {"value": value, "options": options}
        return {"id": exhibit.id, "sentence": getattr(pattern, lang), "blanks": blanks}


gallery_of = cache(Gallery)
