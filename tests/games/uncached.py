"""Turns off what a game caches on its state, to play as the rules alone would."""

from functools import cached_property

from gyoji.games.machinewalker.bot import shifts
from gyoji.games.taiga.abilities import steadiness
from gyoji.games.taiga.model.shelf import Repertoire


class Everything(frozenset):
    def __contains__(self, topic):
        return True

    def isdisjoint(self, topics):
        return False


# The indexes by which rules skip work, each as it is when it rules nothing out.
FULL_INDEXES = {"topics": Everything(), "repertoire": Repertoire(Everything(), reaches_others=True)}


def cache_nothing(monkeypatch, state):
    """Have the state and its fighters work each cached property out at every read."""
    for kind in {type(state), *map(type, state.fighters)}:
        for name in dir(kind):
            if isinstance(cached := getattr(kind, name), cached_property):
                monkeypatch.setattr(kind, name, property(cached.func, lambda *_: None))
    for kind in (type(state), type(state.fighters[0].sheet)):
        for name in FULL_INDEXES.keys() & dir(kind):
            monkeypatch.setattr(kind, name, FULL_INDEXES[name])
    # Two bots keep notes that all rooms share.
    monkeypatch.setattr(steadiness, "_notes", lambda *_: None)
    monkeypatch.setattr(shifts, "_known_among", lambda _: None)
