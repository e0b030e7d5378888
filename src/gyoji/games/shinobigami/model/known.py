"""The state as one seat may know it, built from public facts and what that seat has learned."""

from itertools import starmap

from msgspec.structs import replace

from gyoji.engine.facts import OF_A_FIGHTER, OF_A_STATE, Public
from gyoji.engine.state import GM
from gyoji.games.shinobigami.model.ninpo.words import Kind
from gyoji.games.shinobigami.model.sheet import NinjaSheet, Ougi, Prize
from gyoji.games.shinobigami.model.state import Info, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import InfoKind

type Learned = dict[str, list[Info]]  # by whom it is about

UNKNOWN_OUGI = Ougi(name="？", kind=None, skill=None)

_public_sheet = Public(
    NinjaSheet,
    "name npc player bot own_sheet count",
    "clan skills gaps ninpo background extra_life life master tags",
)
_public_ninja = Public(
    Ninja,
    OF_A_FIGHTER,
    "lost extra_lost plot spent sakanagi acted had_scene had_flashback immortal_uses mission",
    "broken wounded missing paralysed forgotten cursed carried emotions knows shown marks",
    "used used_in_drama tally present beaten dropped leaving doubled traps encores master detour",
)
_public_fight = Public(
    ShinobigamiState,
    OF_A_STATE,
    "options stand_ins phase battlefield stage fighting acting queue encores rivals",
    "simultaneous landing held ruling depth chain evening cycle cycles climax_field",
)


def known(state: ShinobigamiState, seat: str) -> ShinobigamiState:
    """Build the state that a seat may know. Plots are in no state until they are revealed.

    The GM has every handout, and every sheet but those that players brought themselves.
    """
    own = [ninja for ninja in state.fighters if ninja.seat == seat]
    learned: Learned = {}
    for info in {info for ninja in own for info in ninja.knows}:
        learned.setdefault(info.about, []).append(info)
    if seat == GM:
        return replace(state, fighters=[_seen_by_gm(n, learned) for n in state.fighters])
    ids = [ninja.id for ninja in own]
    return _public_fight(
        state,
        fighters=[
            n if n.seat == seat else _seen(n, state.side_of(n), learned) for n in state.fighters
        ],
        prizes=[
            p if p.holder in ids else Prize(name=p.name, holder=p.holder) for p in state.prizes
        ],
        library=tuple(ninpo for ninpo in state.library if ninpo.type is Kind.AILMENT),
    )


def _seen_by_gm(ninja: Ninja, learned: Learned) -> Ninja:
    if ninja.seat == GM or not ninja.sheet.own_sheet:
        return ninja
    return replace(_seen(ninja, ninja.side, learned), secret=ninja.secret)


def _seen(ninja: Ninja, side: str, learned: Learned) -> Ninja:
    about = learned.get(ninja.id, ())
    understood = frozenset([info.ougi for info in about if info.kind is InfoKind.OUGI])
    secret_out = ninja.had_flashback or Info(InfoKind.SECRET, ninja.id) in about
    return _public_ninja(
        ninja,
        sheet=_seen_sheet(ninja.sheet, tuple(ninja.shown), understood),
        side=side,
        secret=ninja.secret if secret_out else "",
        unseen_tools=ninja.tool_count,
    )


def _seen_sheet(
    sheet: NinjaSheet, heard: tuple[int, ...], understood: frozenset[int]
) -> NinjaSheet:
    """Build a sheet as others see it: with only the ougi that they have heard or learned."""

    def seen(place: int, ougi: Ougi) -> Ougi:
        if place in understood:
            return ougi
        return Ougi(name=ougi.name, kind=ougi.kind, skill=None) if place in heard else UNKNOWN_OUGI

    if (heard, understood) not in sheet.as_seen:
        ougi = tuple(starmap(seen, enumerate(sheet.ougi)))
        sheet.as_seen[heard, understood] = _public_sheet(sheet, ougi=ougi)
    return sheet.as_seen[heard, understood]
