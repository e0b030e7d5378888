"""A cache for the bot, of results that depend only on a warrior's kit and stats."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from gyoji.engine.abilities.syntax import Node, parse
from gyoji.games.taiga.abilities.values import STEADY
from gyoji.games.taiga.model.bounds import REMEMBERED
from gyoji.games.taiga.model.kits import WarriorKit, kit_of
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import STATS, Quality, Value

OF_A_DEFENCE = frozenset((*STATS, Value.TOTAL, Value.DEFENCE, Value.TAKEN, Quality.AT_HOME))
OF_DAMAGE = frozenset((*STATS, Value.DAMAGE, Value.EXTRA))
OF_AN_ATTACK = OF_DAMAGE | {Value.TOTAL, Value.ATTACK, Quality.AT_HOME}


def notes_on(state: TaigaState, who: Warrior, topics: frozenset[object]) -> dict[object, Any]:
    """Get the dict in which to cache results about these numbers of a warrior, with no opponent.

    Warriors who are alike share one. If anything else could change the numbers, each call gets
    a new one.
    """
    if who.marks or state.unfooled or state.repertoire.reaches_others:
        return {}
    ground = state.ground and (state.ground, who.off_field)
    notes = _notes(
        topics, kit_of(state, who), state.options, ground, who.shape, *who.stats.values()
    )
    return {} if notes is None else notes


@lru_cache(maxsize=REMEMBERED)
def _notes(topics: frozenset[object], kit: WarriorKit, *_: object) -> dict[object, Any] | None:
    return {} if is_settled(kit, topics) else None


def is_settled(kit: WarriorKit, topics: frozenset[object]) -> bool:
    return all(is_steady(mode) for topic in topics for mode, _ in kit.standing.get(topic, ()))


@lru_cache(maxsize=REMEMBERED)
def is_steady(mode: Mode) -> bool:
    """Whether a skill's effects read nothing but its holder's kit and stats, and the options."""
    texts = [
        getattr(e, key, "") for e in mode.effects for key in ("to", "when", "amount", "rounds")
    ]
    texts.append("" if mode.is_optional else mode.when)
    return all(STEADY.issuperset(_names(parse(t))) for t in texts if t and isinstance(t, str))


def _names(node: Node) -> Iterator[str]:
    if node.form in ("name", "call", "fighter"):
        yield node.word
    for part in node.parts:
        yield from _names(part)
