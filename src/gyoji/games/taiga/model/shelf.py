"""The definitions that exist in a match, and the modes into which each is split."""

from functools import cache, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from gyoji.engine.tables import look_up
from gyoji.games.taiga.model.arts import Art, shipped
from gyoji.games.taiga.model.bounds import REMEMBERED
from gyoji.games.taiga.model.gear import Item, stock
from gyoji.games.taiga.model.modes import Mode, modes_of
from gyoji.games.taiga.model.terms import Skill, Status, help_for
from gyoji.text.catalogue import Catalogue
from gyoji.text.message import Msg, Text, term

TEXTS = Catalogue("gyoji.games.taiga")
_GRANTED = (Status.ATTACK_PLUS, Status.TOTAL_PLUS, Status.DAMAGE_PLUS, Status.EXTRA_DAMAGE)


@lru_cache(maxsize=64)
def shelf(own: tuple[Art, ...]) -> dict[str, Art]:
    """Every skill by name. A scenario's own replaces the shipped one of the same name."""
    return shipped() | {art.name: art for art in own}


def skill_named(own: tuple[Art, ...], name: str) -> Art:
    """Find a skill by its name in either language."""
    skills = shelf(own)
    if name in skills:
        return skills[name]
    english = [(say, skills[s]) for s in Skill for say in (s.name.lower(), TEXTS.say(s, "en"))]
    return look_up(name, [*skills.items(), *english], "bad.skill")


def hint_for(art: Art, *, aimed: bool = False) -> Text:
    """Say what a definition does: in its line of help if it is as shipped, or else in full.

    A button that is `aimed` shows its target and its timing already.
    """
    return _hint(art.whole if isinstance(art, Mode) else art, aimed)


@lru_cache(maxsize=REMEMBERED)
def _hint(art: Art, aimed: bool) -> Text:
    usual = art == (shipped().get(art.name) or shipped("basics").get(art.name))
    if usual and (line := help_for(art.name)):
        return line
    what = (replace(art, aim="", on=None) if aimed and art.effects else art).describe()
    return Msg("art.with_text", what=what, text=art.text) if art.text else what


@lru_cache(maxsize=REMEMBERED)
def skill_modes(art: Art) -> tuple[Mode, ...]:
    counted = bool(art.spends) if art.name in shipped("basics") else art.is_counted
    return tuple(modes_of(art, art.label(), counted=counted))


@lru_cache(maxsize=REMEMBERED)
def art_modes(art: Art) -> tuple[Mode, ...]:
    counted = bool(art.spends) or (art.is_counted and art.uses != "")
    return tuple(modes_of(art, art.name, own=True, counted=counted))


@lru_cache(maxsize=REMEMBERED)
def item_modes(item: Item) -> tuple[Mode, ...]:
    return tuple(modes_of(item.definition(), item.label()))


@cache
def status_modes(status: Status) -> tuple[Mode, ...]:
    art = shipped("statuses").get(status)
    look = Msg("source.effect") if status in _GRANTED else term(status)
    return tuple(modes_of(art, look)) if art else ()


class Repertoire(NamedTuple):
    """What the definitions of a match could ever do by themselves. The rules skip the rest."""

    topics: frozenset[object]  # the timings that set something off, and the numbers that change
    reaches_others: bool


@lru_cache(maxsize=REMEMBERED)
def repertoire(arts: tuple[Art, ...], items: tuple[Item, ...]) -> Repertoire:
    """Sum up a table's own definitions, with the shipped ones."""
    arts += (*shipped().values(), *shipped("basics").values(), *shipped("statuses").values())
    arts += tuple(item.definition() for item in (*items, *stock().values()))
    modes = [mode for art in arts if not art.is_unlearned for mode in art_modes(art)]
    topics = [t for mode in modes for e in mode.effects for t in (mode.on, e.on, e.until, e.topic)]
    return Repertoire(frozenset(topics), any(mode.reaches_others for mode in modes))
