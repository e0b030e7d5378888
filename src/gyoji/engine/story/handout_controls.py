"""The GM's controls over handouts, their secrets and prizes."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from gyoji.engine import secrets
from gyoji.engine.controls import Among, Written
from gyoji.engine.handouts import Card, Handout
from gyoji.engine.picks import somebody
from gyoji.engine.prompts import Label
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.referee import Referee
from gyoji.engine.secrets import SecretOf
from gyoji.engine.state import Fighter, State
from gyoji.engine.story.handouts import new_card, present_card, rewrite
from gyoji.engine.story.scene_controls import story_control
from gyoji.errors import Refused
from gyoji.text.message import Msg


class _Titled(NamedTuple):
    """A card as a choice."""

    id: str
    name: str
    card: Card


class _Replacement(NamedTuple):
    id: str
    card: Card
    place: int
    title: str

    def label(self) -> Label:
        return Label(self.card.replacements[self.place][:60], group=self.title)


def _cards(state: State[Any], test: Callable[[Card], object]) -> list[_Titled]:
    cards = filter(test, state.story.cards)
    return [_Titled(card.id, secrets.title_of(state, card), card) for card in cards]


def _secrets(test: Callable[[State[Any], SecretOf], object]) -> Among:
    def options(state: State[Any], seat: str) -> list[SecretOf]:
        every = (s for card in state.story.cards for s in secrets.secrets_of(state, card))
        return [which for which in every if test(state, which)]

    return Among(options)


def _replacements(state: State[Any], seat: str) -> list[_Replacement]:
    return [
        _Replacement(f"{each.id}+{place + 1}", each.card, place, each.name)
        for each in _cards(state, lambda card: card.replacements)
        for place in range(len(each.card.replacements))
    ]


_KEPT = _secrets(lambda _, which: not which.secret.public)
_KEPT_AND_OUT = _secrets(
    lambda state, which: secrets.is_out(state, which.card) and not which.secret.public
)
_NEW_OR_OLD = Among(
    lambda state, _: [None, *_cards(state, lambda _: True)],
    lambda titled: titled.name if titled else Msg("engine.new"),
)


@story_control()
def show_handout(
    ref: Referee,
    state: State[Any],
    handout: Annotated[_Titled, Among(lambda state, _: _cards(state, lambda c: c.offstage))],
) -> None:
    handout.card.offstage = False
    if not secrets.is_out(state, handout.card):
        ref.whisper([state.gm], "engine.handout.written", card=handout)
    present_card(ref, state, handout.card)


@story_control()
def write_handout(
    ref: Referee,
    state: State[Any],
    written: Written,
    handout: Annotated[_Titled | None, _NEW_OR_OLD] = None,
) -> None:
    """Add a handout or a prize, or rewrite one. The table hears only of one that comes out."""
    read = conform(parse_toml(written), Handout)
    was_out = handout is not None and secrets.is_out(state, handout.card)
    if handout:
        rewrite(state, handout.card, read)
    card = handout.card if handout else new_card(state, read)
    ref.whisper([state.gm], "engine.handout.written", card=secrets.title_of(state, card))
    if not was_out:
        present_card(ref, state, card)


@story_control()
def give_secret(
    ref: Referee,
    state: State[Any],
    secret: Annotated[SecretOf, _KEPT],
    fighters: list[Fighter[Any]],
    openly: bool = True,
) -> None:
    secrets.learn(ref, state, somebody(fighters), secret, openly=openly)


@story_control()
def reveal_secret(
    ref: Referee, state: State[Any], secret: Annotated[SecretOf, _KEPT_AND_OUT]
) -> None:
    secrets.reveal(ref, secret)


@story_control()
def swap_secret(
    ref: Referee,
    state: State[Any],
    secret: Annotated[SecretOf, _secrets(lambda _, which: which.card.replacements)],
    replacement: Annotated[_Replacement, Among(_replacements)],
) -> None:
    if replacement.card is not secret.card:
        raise Refused("engine.refused.replacement", card=secret.title)
    secrets.swap(ref, state, secret, replacement.place)


@story_control()
def hand_over_prize(
    ref: Referee,
    state: State[Any],
    prize: Annotated[_Titled, Among(lambda state, _: _cards(state, lambda c: c.is_prize))],
    who: Fighter[Any],
) -> None:
    secrets.hand_over(ref, state, prize.card, who)


HANDOUT_CONTROLS = (
    show_handout,
    give_secret,
    reveal_secret,
    swap_secret,
    hand_over_prize,
    write_handout,
)
