"""Turns handouts as they are written into cards in play, and back."""

from hashlib import blake2s
from itertools import count, zip_longest
from typing import Any

from gyoji.engine.handouts import MOST_HANDOUTS, Card, Handout, Secret
from gyoji.engine.reading import Misfit
from gyoji.engine.referee import Referee
from gyoji.engine.secrets import is_out, name_of, secrets_of, title_of
from gyoji.engine.state import State
from gyoji.engine.tables import look_up
from gyoji.errors import BadInput, Refused


def id_of(state: State[Any], name: str, place: str) -> str:
    """Find whom a name means: a fighter's id, or the role's while they are offstage."""
    roles = [(r.name, r.fighters[0] if r.fighters else r.id) for r in state.story.roles]
    try:
        return name and look_up(name, roles + [(f.name, f.id) for f in state.fighters])
    except BadInput as error:
        raise Misfit(place, error.message) from None


def new_card(state: State[Any], handout: Handout, place: str = "") -> Card:
    """Add a card. Its id is derived from its title, so that players cannot count the hidden."""
    cards = state.story.cards
    if len(cards) >= 2 * MOST_HANDOUTS:
        raise Refused("engine.limit.handouts", most=2 * MOST_HANDOUTS)
    card = Card(id="")
    rewrite(state, card, handout, place)
    aliases = {role.id: role.alias for role in state.story.roles}
    title = card.name or aliases.get(card.who) or name_of(state, card.who)
    ids = ("h" + blake2s(f"{n} {title}".encode(), digest_size=4).hexdigest() for n in count())
    card.id = next(id_ for id_ in ids if all(other.id != id_ for other in cards))
    cards.append(card)
    return card


def rewrite(state: State[Any], card: Card, handout: Handout, place: str = "") -> None:
    """Give a card a handout's words. A secret that keeps its text or place keeps its knowers."""
    card.name, card.kind, card.text = handout.name, handout.kind, handout.front
    card.picture = handout.picture
    card.offstage, card.secret_holder = handout.offstage, handout.secret_holder
    card.replacements = list(filter(None, handout.replacements))
    before, texts = (card.who, card.holder), [text for text, _ in handout.backs]
    card.who = id_of(state, handout.who, f"{place}who")
    card.holder = id_of(state, handout.holder, f"{place}holder")
    same = {secret.text: secret for secret in card.secrets}
    reworded = len(texts) == len(card.secrets)
    old, card.secrets = card.secrets, []
    for text, in_place in zip_longest(texts, old[: len(texts)]):
        kept = same.get(text) or (in_place if reworded and in_place.text not in texts else None)
        secret = Secret(text, dict(kept.knowers), kept.public) if kept else Secret(text)
        for id_, openly in ((card.holder, not card.secret_holder), (card.who, True)):
            if id_ and not (kept and id_ in before):
                secret.knowers[id_] = openly
        card.secrets.append(secret)
    for secret, (_, picture) in zip(card.secrets, handout.backs, strict=True):
        secret.picture = picture


def as_written(state: State[Any], card: Card) -> Handout:
    def true_name(id_: str) -> str:
        role = state.story.role_of(id_)
        return role.name if role and role.fighters[0] == id_ else name_of(state, id_)

    pictures = tuple(secret.picture for secret in card.secrets)
    return Handout(
        name=card.name,
        who=true_name(card.who),
        kind=card.kind,
        text=card.text,
        secrets=tuple(secret.text or "" for secret in card.secrets),
        picture=card.picture,
        secret_pictures=pictures if any(pictures) else (),
        replacements=tuple(card.replacements),
        offstage=card.offstage,
        holder=true_name(card.holder),
        secret_holder=card.secret_holder,
    )


def present_card(ref: Referee, state: State[Any], card: Card) -> None:
    """Tell the table of a card that is out, and its secrets to those who know them."""
    if not is_out(state, card):
        return
    key = "engine.handout.shown" if card.text else "engine.handout.blank"
    ref.tell(key, card=title_of(state, card), text=card.text)
    for which in secrets_of(state, card):
        if knowers := [f for f in state.fighters if which.secret.is_known_to(f.id)]:
            ref.whisper(
                [state.gm, *knowers], "engine.secret.is", secret=which, text=which.secret.text
            )
