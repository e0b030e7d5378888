"""What a seat may know of a match: the game's own facts, and its share of the story."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from gyoji.engine.facts import Public
from gyoji.engine.handouts import Card, Secret
from gyoji.engine.scenes import Story
from gyoji.engine.secrets import is_out
from gyoji.engine.state import GM, State

if TYPE_CHECKING:
    from gyoji.engine.game import Game

_public_story = Public(Story, "title summary directed number")
_public_card = Public(Card, "id name who kind text picture secret_holder")


def known[S: State[Any]](game: Game[S], state: S, seat: str) -> S:
    """Build the state as a seat knows it. The GM knows the whole story."""
    seen = game.known(state, seat)
    story = state.story if seat == GM else _story_seen(state, seen, seat)
    return replace(seen, story=story, over=state.over)


def _story_seen(state: State[Any], seen: State[Any], seat: str) -> Story:
    story = state.story
    in_sight = {fighter.id for fighter in seen.fighters}
    own = {fighter.id for fighter in seen.fighters if fighter.seat == seat}
    return _public_story(
        story,
        stage="talk" if story.stage == "lineup" else story.stage,
        scene={key: story.scene[key] for key in ("title", "text", "ending") if key in story.scene},
        cards=[
            _card_seen(card, in_sight, own)
            for card in story.cards
            if is_out(state, card) and (not card.who or card.who in in_sight)
        ],
        absent={id_: stood for id_, stood in story.absent.items() if id_ in in_sight},
        closed={id_: used for id_, used in story.closed.items() if id_ in in_sight},
    )


def _card_seen(card: Card, in_sight: Collection[str], own: Collection[str]) -> Card:
    def seen(secret: Secret) -> Secret:
        knowers = {
            id_: openly
            for id_, openly in secret.knowers.items()
            if id_ in (in_sight if openly else own)
        }
        readable = secret.public or any(id_ in own for id_ in knowers)
        return replace(secret, knowers=knowers) if readable else Secret(None, knowers)

    return _public_card(
        card,
        secrets=list(map(seen, card.secrets)),
        former=[secret for secret in map(seen, card.former) if secret.text is not None],
        holder=card.holder if card.holder in (own if card.secret_holder else in_sight) else "",
    )
