"""The ougi 追加忍法: ninpo that stay secret until their owner shows them."""

from msgspec.structs import replace

from gyoji.engine.referee import Referee
from gyoji.games.shinobigami.model.choices import Unleash
from gyoji.games.shinobigami.model.sheet import NinjaSheet
from gyoji.games.shinobigami.model.state import Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import OugiKind


def hidden(ninja: Ninja) -> list[Unleash]:
    places = ninja.sheet.ougi_by_kind.get(OugiKind.EXTRA, ())
    return [Unleash(place) for place in places if place not in ninja.shown]


def show(ref: Referee, state: ShinobigamiState, ninja: Ninja, place: int) -> None:
    """Add the ougi's ninpo to the sheet for the rest of the scenario. It cannot be broken."""
    ougi = ninja.sheet.ougi[place]
    ninja.shown.append(place)
    ninja.sheet = replace(ninja.sheet, ninpo=ninja.sheet.ninpo + ougi.ninpo)
    state.drop_caches()
    ref.tell("extra_ninpo", who=ninja, ougi=ougi, ninpo=list(ougi.ninpo))


def put_back(ninja: Ninja) -> NinjaSheet:
    """Get the sheet without what `show` has added to it."""
    ninpo = list(reversed(ninja.sheet.ninpo))
    for place in ninja.shown:
        for added in ninja.sheet.ougi[place].ninpo:
            if added in ninpo:
                ninpo.remove(added)
    return replace(ninja.sheet, ninpo=tuple(reversed(ninpo)))
