"""The numbers on a character's card."""

from collections.abc import Iterator

from gyoji.engine.numbers import CardNumber, adds_to, stored
from gyoji.engine.referee import Referee
from gyoji.games.shinen.model.cards import HAND_LIMIT
from gyoji.games.shinen.model.state import Character, ShinenState
from gyoji.games.shinen.model.terms import Ability
from gyoji.games.shinen.rules import hands
from gyoji.games.shinen.rules.attacks import effect_value
from gyoji.text.message import Msg, term


def numbers(state: ShinenState, who: Character) -> Iterator[CardNumber]:
    sheet = who.sheet
    for pool, most in (("life", sheet.max_life), ("mind", sheet.max_mind)):
        add_to_most = adds_to("sheet", f"max_{pool}")
        yield stored(who, Msg(f"field.{pool}"), pool, most=most, add_to_most=add_to_most)
    yield CardNumber("cards", Msg("view.cards"), len(who.hand), _add_cards)
    for field in ("free", "years_left"):
        yield stored(who, Msg(f"field.{field}"), field)
    yield stored(who, Msg("field.action_value"), "sheet", "action_value")
    sharpen = adds_to("sheet", "weapon", "effect")
    yield CardNumber("effect", Msg("field.effect"), effect_value(state, who), sharpen)
    for ability in Ability:
        field = ability.name.lower()
        within = () if isinstance(getattr(sheet, field), int) else ("value",)
        yield stored(who, term(ability), "sheet", field, *within)
    for field in ("skills", "bonds"):
        for place, each in enumerate(getattr(sheet, field)):
            yield stored(who, each.name, "sheet", field, place, "value")


def _add_cards(ref: Referee, state: ShinenState, who: Character, count: int) -> None:
    """Draw so many cards, or discard as many of their own choice."""
    hands.draw(ref, state, who, count, HAND_LIMIT)
    hands.give_up(ref, state, who, min(-count, len(who.hand)))
