"""The state as one seat may know it, built from public facts and what that seat has learned."""

from functools import lru_cache
from itertools import starmap

from msgspec.structs import replace

from gyoji.engine.facts import OF_A_FIGHTER, OF_A_STATE, Public
from gyoji.engine.state import GM
from gyoji.games.shinobigami.model.ninpo.words import Kind
from gyoji.games.shinobigami.model.sheet import NinjaSheet, Ougi
from gyoji.games.shinobigami.model.state import Info, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import InfoKind

UNKNOWN_OUGI = Ougi(name="？", kind=None)

_public_sheet = Public(
    NinjaSheet,
    "name npc player bot own_sheet count",
    "clan school speciality skills gaps ninpo reserve background extra_life life master tags",
    "threat rank belief creed cover profile merit",
)
_closed_sheet = Public(NinjaSheet, "name npc player bot own_sheet count life master")
_public_ninja = Public(
    Ninja,
    OF_A_FIGHTER,
    "lost extra_lost plot spent sakanagi acted had_scene had_flashback immortal_uses earned",
    "broken wounded missing paralysed forgotten cursed carried emotions knows shown marks",
    "used used_in_drama counts present beaten dropped leaving doubled traps encores master detour",
    "spared dead stays numbed",
)
_public_fight = Public(
    ShinobigamiState,
    OF_A_STATE,
    "options stand_ins phase battlefield stage fighting acting queue encores rivals",
    "simultaneous landing held ruling nested chained opened cycle cycles in_cycle",
)


def known(state: ShinobigamiState, seat: str) -> ShinobigamiState:
    """Build the state that a seat may know. Plots are in no state until they are revealed.

    The GM has every sheet but those that players brought themselves.
    """
    learned = [info for ninja in state.fighters if ninja.seat == seat for info in ninja.knows]
    ninjas = [_seen(state, ninja, seat, learned) for ninja in state.fighters]
    if seat == GM:
        return replace(state, fighters=ninjas)
    ailments = tuple([ninpo for ninpo in state.library if ninpo.type is Kind.AILMENT])
    return _public_fight(state, fighters=ninjas, library=ailments)


def _seen(state: ShinobigamiState, ninja: Ninja, seat: str, learned: list[Info]) -> Ninja:
    if ninja.seat == seat or (seat == GM and not ninja.sheet.own_sheet):
        return ninja
    understood = [i.ougi for i in learned if i.about == ninja.id and i.kind is InfoKind.OUGI]
    sheet = _seen_sheet(ninja.sheet, tuple(ninja.shown), frozenset(understood))
    seen = _public_ninja(ninja, sheet=sheet, unseen_tools=ninja.tool_count)
    return _closed(seen, state.story.closed[ninja.id]) if state.is_closed(ninja, seat) else seen


def _closed(ninja: Ninja, used: list[str]) -> Ninja:
    """Cut a sheet down to its gauges, and to what has been used or named by an ailment."""
    sheet, kit = ninja.sheet, ninja.sheet.kit
    places = [at for at, one in enumerate(kit.ninpo) if one.name in used or at in ninja.cursed]
    seen = tuple(kit.ninpo[at] for at in places)
    # The gauge stays true, whatever the abilities that lengthen it.
    hidden_life = sum(one.extra_life for one in kit if one not in seen)
    ougi = list(sheet.ougi)
    while ougi and ougi[-1] is UNKNOWN_OUGI:
        ougi.pop()
    part = _closed_sheet(
        sheet,
        skills=tuple(ninja.paralysed),
        ninpo=seen,
        ougi=tuple(ougi),
        extra_life=sheet.extra_life + hidden_life,
    )
    cursed = [places.index(at) for at in ninja.cursed]
    return replace(ninja, sheet=part, cursed=cursed, detour=None, veiled=True)


@lru_cache(maxsize=2048)
def _seen_sheet(
    sheet: NinjaSheet, heard: tuple[int, ...], understood: frozenset[int]
) -> NinjaSheet:
    """Build a sheet as others see it: with only the ougi that they have heard or learned."""

    def seen(place: int, ougi: Ougi) -> Ougi:
        if place in understood:
            return ougi
        return Ougi(name=ougi.name, kind=ougi.kind) if place in heard else UNKNOWN_OUGI

    return _public_sheet(sheet, ougi=tuple(starmap(seen, enumerate(sheet.ougi))))
