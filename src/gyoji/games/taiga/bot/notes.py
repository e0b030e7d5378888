"""What the bot has worked out about a warrior, kept for as long as it must hold."""

from functools import lru_cache
from typing import Any

from gyoji.games.taiga.abilities.steadiness import is_settled
from gyoji.games.taiga.model.kits import WarriorKit, kit_of
from gyoji.games.taiga.model.state import TaigaState, Warrior


def notes_on(state: TaigaState, who: Warrior, topics: frozenset[object]) -> dict[object, Any]:
    """Give a place for results that follow from some of a warrior's numbers, with no opponent.

    Warriors who are alike share it. If anything else could change those numbers, it is blank.
    """
    if who.marks or state.unfooled or state.repertoire.reaches_others:
        return {}
    ground = state.ground and (state.ground, who.off_field)
    notes = _notes(
        topics, kit_of(state, who), state.options, ground, who.shape, *who.stats.values()
    )
    return {} if notes is None else notes


@lru_cache(maxsize=4096)
def _notes(topics: frozenset[object], kit: WarriorKit, *_: object) -> dict[object, Any] | None:
    return {} if is_settled(kit, topics) else None
