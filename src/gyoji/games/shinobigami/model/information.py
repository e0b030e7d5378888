"""Pieces of information (情報): who holds which, and the words for them."""

from gyoji.engine.handouts import Card
from gyoji.engine.secrets import SecretOf, is_out, on_the_table, title_of
from gyoji.games.shinobigami.model.ninpo.definition import Ninpo
from gyoji.games.shinobigami.model.sheet import Ougi, StandIns
from gyoji.games.shinobigami.model.state import Info, Ninja, ShinobigamiState
from gyoji.games.shinobigami.model.terms import InfoKind
from gyoji.text.message import Msg

_OUGI_NUMBERS = {
    "CRITICAL": ("critical_range", "critical_loss"),
    "AREA": ("area_range", "area_loss"),
    "JAM": ("jammed_die",),
    "GUARD": ("guard",),
    "IMMORTAL": ("immortal_heal",),
}


def secret_behind(state: ShinobigamiState, info: Info) -> SecretOf | None:
    """Find the handout's secret that a piece is. A 秘密 that the table keeps on paper has none."""
    if "/" in info.about:
        card_id, _, number = info.about.partition("/")
        for card in state.story.cards:
            if card.id == card_id and int(number) <= len(card.secrets):
                return SecretOf(card, int(number) - 1, title_of(state, card))
    return None


def owner_of(state: ShinobigamiState, info: Info) -> Ninja | None:
    """Find whom a piece is about. A place or a prize is nobody."""
    which = secret_behind(state, info)
    id_ = which.card.who if which else info.about
    return {ninja.id: ninja for ninja in state.fighters}.get(id_)


def exists(state: ShinobigamiState, info: Info) -> bool:
    """False for a secret that the GM has struck from its handout while it was being sought."""
    return bool(secret_behind(state, info) or owner_of(state, info))


def name_of(state: ShinobigamiState, info: Info) -> Msg:
    if which := secret_behind(state, info):
        title, place, count = which.title, which.place, len(which.card.secrets)
    else:
        about = state.fighter(info.about)
        title, place = about.name, info.ougi
        count = place + 1  # a closed sheet does not tell how many ougi it has
    key = "piece_numbered" if count > 1 else "piece"
    return Msg(key, who=title, kind=info.kind, n=place + 1)


def written_secrets(state: ShinobigamiState, about: Ninja) -> list[SecretOf]:
    """List the secrets of a ninja's own handouts that are on the table."""
    return [
        SecretOf(card, place, card.name or about.name)
        for card in state.story.cards
        if card.who == about.id and not card.offstage
        for place in range(len(card.secrets))
    ]


def own_secrets(state: ShinobigamiState, ninja: Ninja) -> list[SecretOf]:
    """List those of them that the ninja is seen to know: not one that was swapped in."""
    written = written_secrets(state, ninja)
    return [which for which in written if which.secret.public or which.secret.knowers.get(ninja.id)]


def ougi_pieces(about: Ninja, count: int) -> list[Info]:
    return [Info(InfoKind.OUGI, about.id, place) for place in range(count)]


def pieces(state: ShinobigamiState, about: Ninja, kind: InfoKind) -> list[Info]:
    """List someone's information of one kind: a piece for each ougi (SG-44) or secret."""
    if kind is InfoKind.OUGI:
        return ougi_pieces(about, len(about.sheet.ougi))
    written = written_secrets(state, about) if kind is InfoKind.SECRET else []
    return [Info(kind, which.id) for which in written] or [Info(kind, about.id)]


def discoverable(state: ShinobigamiState) -> list[Info]:
    """List every 秘密 and 居所: those of the ninja, then those of places and things."""
    found = [
        info
        for ninja in state.fighters
        for kind in (InfoKind.SECRET, InfoKind.LOCATION)
        for info in pieces(state, ninja, kind)
        if not (ninja.master and info.about == ninja.id)
    ]
    ownerless = (which for which in on_the_table(state) if not which.card.who)
    return found + [Info(InfoKind.SECRET, which.id) for which in ownerless]


def lacks(state: ShinobigamiState, ninja: Ninja, info: Info) -> bool:
    """Whether, for all that the table has seen, a ninja does not hold a piece."""
    if which := secret_behind(state, info):
        return not (which.secret.public or which.secret.knowers.get(ninja.id))
    return info.about != ninja.id and info not in ninja.knows


def record(state: ShinobigamiState, ninja: Ninja, info: Info) -> None:
    """Note that a ninja holds a piece. A handout's secret keeps its own knowers."""
    if which := secret_behind(state, info):
        which.secret.knowers[ninja.id] = True
    elif lacks(state, ninja, info):
        ninja.knows.append(info)


def obtainable(state: ShinobigamiState, source: Ninja, taker: Ninja) -> list[Info]:
    """List what a spoil or a fumble can pass from one ninja to another, their own first (SG-66)."""
    held = [
        i for i in discoverable(state) if not lacks(state, source, i) and lacks(state, taker, i)
    ]
    own = [info for info in held if owner_of(state, info) is source]
    return own if state.options.own_info_only else own + [i for i in held if i not in own]


def prizes(state: ShinobigamiState) -> list[Card]:
    """List the prizes that are on the table."""
    return [card for card in state.story.cards if card.is_prize and is_out(state, card)]


def ougi_effect(stand_ins: StandIns, ougi: Ougi) -> Msg:
    assert ougi.kind
    numbers = {name: getattr(stand_ins, name) for name in _OUGI_NUMBERS.get(ougi.kind.name, ())}
    return Msg(f"ougi_effect.{ougi.kind.name.lower()}", **numbers)


def ougi_details(stand_ins: StandIns, ougi: Ougi) -> Msg:
    """Describe an ougi in full, for those who know it."""
    effect = ougi_effect(stand_ins, ougi)
    key = "ougi_details" if ougi.skill else "ougi_without_skill"
    text = Msg(key, kind=ougi.kind, skill=ougi.skill, effect=effect)
    for trait in (*ougi.ninpo, *ougi.traits):
        if isinstance(trait, Ninpo):
            named = Msg("about.named", name=trait, text=trait.describe())
            text = Msg("about.next", a=text, b=named)
    return Msg("about.next", a=text, b=ougi.text) if ougi.text else text
