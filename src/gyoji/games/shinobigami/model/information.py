"""Pieces of information (情報): who holds which, and the words for them."""

from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.sheet import Ougi, StandIns
from gyoji.games.shinobigami.model.state import Info, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import InfoKind
from gyoji.text.message import Msg

_OUGI_NUMBERS = {
    "CRITICAL": ("critical_range", "critical_loss"),
    "AREA": ("area_range", "area_loss"),
    "PERFECT": (),
    "JAM": ("jammed_die",),
    "GUARD": ("guard",),
    "IMMORTAL": ("immortal_heal",),
}


def name_of(state: ShinobigamiState, info: Info) -> Msg:
    return Msg("piece", who=state.fighter(info.about), kind=info.kind)


def pieces(about: Ninja, kind: InfoKind) -> list[Info]:
    """List someone's information of one kind. Each ougi is a piece of its own (SG-44)."""
    count = len(about.sheet.ougi) if kind is InfoKind.OUGI else 1
    return [Info(kind, about.id, place) for place in range(count)]


def lacks(ninja: Ninja, info: Info) -> bool:
    return info.about != ninja.id and info not in ninja.knows


def holdings(ninja: Ninja) -> list[Info]:
    """List the 秘密 and 居所 that someone holds, their own first."""
    own = [Info(InfoKind.SECRET, ninja.id), Info(InfoKind.LOCATION, ninja.id)]
    return own + [info for info in ninja.knows if info.kind is not InfoKind.OUGI]


def obtainable(state: ShinobigamiState, source: Ninja, taker: Ninja) -> list[Info]:
    """List what a spoil or a fumble can pass from one ninja to another (SG-66)."""
    held = holdings(source)[: 2 if state.options.own_info_only else None]
    return [info for info in held if lacks(taker, info)]


def ougi_effect(stand_ins: StandIns, ougi: Ougi) -> Msg:
    assert ougi.kind
    numbers = {name: getattr(stand_ins, name) for name in _OUGI_NUMBERS[ougi.kind.name]}
    return Msg(f"ougi_effect.{ougi.kind.name.lower()}", **numbers)


def ougi_details(stand_ins: StandIns, ougi: Ougi) -> Msg:
    """Describe an ougi in full, for those who know it."""
    effect = ougi_effect(stand_ins, ougi)
    text = Msg("ougi_details", kind=ougi.kind, skill=ougi.skill, effect=effect)
    for trait in ougi.traits:
        if isinstance(trait, Ninpo):
            text = Msg(
                "about.next", a=text, b=Msg("about.named", name=trait, text=trait.describe())
            )
    return Msg("about.next", a=text, b=ougi.text) if ougi.text else text
