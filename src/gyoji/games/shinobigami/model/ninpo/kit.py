"""A sheet's abilities sorted by when they matter, so that a rule finds them in one look-up."""

from collections.abc import Iterable
from functools import lru_cache

from gyoji.games.shinobigami.model.ninpo.definition import Effect, Ninpo
from gyoji.games.shinobigami.model.ninpo.words import BY_CHOICE, Kind, Stat, Trigger, Verb

type Numbered = tuple[int, Ninpo]


class Kit:
    """A sheet's abilities, each with its place on the sheet."""

    def __init__(self, abilities: Iterable[Ninpo]) -> None:
        self.ninpo = tuple(abilities)
        self.attacks: list[Numbered] = []
        self.offered: dict[Trigger, list[Numbered]] = {}  # the holder chooses to use these
        self.automatic: dict[Trigger, list[Numbered]] = {}
        self.standing: dict[Stat | Verb, list[tuple[int, Ninpo, Effect]]] = {}
        for numbered in enumerate(self.ninpo):
            self._file(numbered)
        self.triggers = frozenset({*self.offered, *self.automatic})

    def _file(self, numbered: Numbered) -> None:
        place, ninpo = numbered
        if ninpo.type is Kind.ATTACK:
            self.attacks.append(numbered)
        elif ninpo.by_hand and ninpo.trigger is Trigger.ALWAYS:
            # Only its holder can tell when it matters, so they call on it.
            self.offered.setdefault(Trigger.ANY_TIME, []).append(numbered)
        elif ninpo.type is Kind.SUPPORT or (ninpo.trigger in BY_CHOICE and ninpo.by_hand):
            self.offered.setdefault(ninpo.trigger, []).append(numbered)
            if ninpo.trigger is Trigger.ANY_TIME:
                self.offered.setdefault(Trigger.TURN, []).append(numbered)
                self.offered.setdefault(Trigger.DRAMA, []).append(numbered)
        else:
            for trigger in ninpo.timed or [ninpo.trigger]:
                self.automatic.setdefault(trigger, []).append(numbered)
            for topic, effects in ninpo.standing.items():
                self.standing.setdefault(topic, []).extend((place, ninpo, e) for e in effects)


@lru_cache(maxsize=1024)
def kit_of(abilities: tuple[Ninpo | str, ...]) -> Kit:
    """Get a cached kit. A live match decodes its sheets anew for each input and each view."""
    return Kit(one for one in abilities if isinstance(one, Ninpo))
