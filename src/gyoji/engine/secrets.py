"""The secrets of handouts: learning one, revealing it, swapping it, and handing a prize over."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gyoji.engine.handouts import SECRET_REVEALED, Card, Secret
from gyoji.engine.referee import Referee
from gyoji.engine.state import Actor, Fighter, State
from gyoji.text.message import Msg, Text


class SecretOf(NamedTuple):
    """One secret of a card, fit to be a choice or a value in an event."""

    card: Card
    place: int
    title: Text  # the card's

    @property
    def id(self) -> str:
        return f"{self.card.id}/{self.place + 1}"

    @property
    def secret(self) -> Secret:
        return self.card.secrets[self.place]

    def label(self) -> Msg:
        key = "engine.secret.numbered" if len(self.card.secrets) > 1 else "engine.secret.of"
        return Msg(key, card=self.title, n=self.place + 1)


def owner_of(state: State[Any], card: Card) -> Fighter[Any] | None:
    """Find the fighter whose card it is, if they have come on."""
    return next((fighter for fighter in state.fighters if fighter.id == card.who), None)


def name_of(state: State[Any], id_: str) -> str:
    """Give the name of a fighter or, in the GM's eyes, of a role that is offstage."""
    named = (each.name for each in (*state.fighters, *state.story.roles) if each.id == id_)
    return next(named, "")


def title_of(state: State[Any], card: Card) -> str:
    return card.name or name_of(state, card.who)


def is_out(state: State[Any], card: Card) -> bool:
    """Whether a card is on the table: neither it nor its owner is offstage or unheard of."""
    owner = owner_of(state, card)
    heard_of = owner is not None and not (owner.stranger and owner.sheet.is_npc)
    return not card.offstage and (not card.who or heard_of)


def secrets_of(state: State[Any], card: Card) -> list[SecretOf]:
    return [SecretOf(card, place, title_of(state, card)) for place in range(len(card.secrets))]


def on_the_table(state: State[Any]) -> list[SecretOf]:
    """List the secrets that players can tell exist."""
    cards = (card for card in state.story.cards if is_out(state, card))
    return [each for card in cards for each in secrets_of(state, card)]


def learn(
    ref: Referee,
    state: State[Any],
    learners: Sequence[Fighter[Any]],
    which: SecretOf,
    *,
    openly: bool = True,
) -> None:
    """Tell fighters a secret. The table hears that they know it only if they learn it `openly`."""
    for fighter in learners:
        which.secret.knowers[fighter.id] = openly or which.secret.knowers.get(fighter.id, False)
    out = is_out(state, which.card)
    told: list[Actor] = [state.gm, *(learners if out else ())]
    if openly and out:
        ref.tell("engine.secret.learned", who=list(learners), secret=which)
    else:
        ref.whisper([state.gm], "engine.secret.learned", who=list(learners), secret=which)
    ref.whisper(told, "engine.secret.is", secret=which, text=which.secret.text)


def reveal(ref: Referee, which: SecretOf) -> None:
    which.secret.public = True
    ref.tell(SECRET_REVEALED, secret=which, text=which.secret.text)


def swap(ref: Referee, state: State[Any], which: SecretOf, replacement: int) -> None:
    """Put one of a card's replacements in a secret's place. Nobody knows the new one."""
    card = which.card
    card.former.append(which.secret)
    card.secrets[which.place] = Secret(card.replacements.pop(replacement))
    tell_of(ref, state, card, "engine.secret.swapped", secret=which)


def hand_over(ref: Referee, state: State[Any], card: Card, to: Fighter[Any]) -> None:
    """Give a prize, and with it its secrets. A secret holder is told alone."""
    card.holder, title = to.id, title_of(state, card)
    if card.secret_holder and is_out(state, card):
        ref.whisper([state.gm, to], "engine.prize.taken", who=to, prize=title)
    else:
        tell_of(ref, state, card, "engine.prize.taken", who=to, prize=title)
    for which in secrets_of(state, card):
        if not which.secret.is_known_to(to.id):
            learn(ref, state, [to], which, openly=not card.secret_holder)


def tell_of(ref: Referee, state: State[Any], card: Card, key: str, /, **values: object) -> None:
    """Tell everyone of a card that is on the table, and only the GM of one that is not."""
    if is_out(state, card):
        ref.announce(key, **values)
    else:
        ref.whisper([state.gm], key, **values)
