"""A ninja's abilities sorted by when they matter, so that a rule finds them in one look-up."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from gyoji.engine.abilities import definition
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.ninpo.words import Kind, Trigger

type Numbered = tuple[int, Ninpo]
type Entries = tuple[Ninpo | str, ...]


class Kit(definition.Kit[Ninpo]):
    """Abilities, each with its place: the sheet's, its reserve, and those copied."""

    def __init__(
        self,
        ninpo: Sequence[Ninpo],
        off: frozenset[int] = frozenset(),
        ailments: Sequence[Ninpo] = (),
        traits: Iterable[Ninpo] = (),
    ) -> None:
        """Those at the places `off` do nothing. `traits` are those of the ougi."""
        self.ninpo, self.off = tuple(ninpo), off
        self.attacks = [each for each in enumerate(ninpo) if each[1].type is Kind.ATTACK]
        self.offers: dict[Trigger, list[Numbered]] = {}
        working = [n for n in enumerate(ninpo) if n[0] not in off and n[1].type is not Kind.ATTACK]
        super().__init__([*(one for _, one in working), *ailments])
        for place, one in working:
            for trigger in one.offered_at:
                self.offers.setdefault(trigger, []).append((place, one))
        self.automatic = {}
        for one in self.abilities:
            for moment in one.works_at:
                self.automatic.setdefault(moment, []).append(one)
        self.topics = frozenset(topic for one in (*ninpo, *traits) for topic in one.topics)
        self.extra_life = sum(one.extra_life for one in self.abilities)


def defined(abilities: Iterable[Ninpo | str]) -> tuple[Ninpo, ...]:
    return tuple([one for one in abilities if isinstance(one, Ninpo)])


@lru_cache(maxsize=1024)
def kit_of(learned: Entries, reserve: Entries, traits: Entries) -> Kit:
    """Get a cached kit. A live match decodes its sheets anew for each input and each view."""
    ninpo = defined(learned + reserve)
    return Kit(ninpo, frozenset(range(len(defined(learned)), len(ninpo))), traits=defined(traits))


@lru_cache(maxsize=1024)
def changed_kit(
    kit: Kit, granted: tuple[Ninpo, ...], off: frozenset[int], ailments: tuple[Ninpo, ...]
) -> Kit:
    return Kit((*kit.ninpo, *granted), off, ailments)
