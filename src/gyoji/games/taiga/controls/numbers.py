"""The numbers on a warrior's card."""

from collections.abc import Iterator

from gyoji.engine.numbers import CardNumber, adds_to, stored, stored_by_name
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import name_of
from gyoji.text.message import Msg


def numbers(state: TaigaState, who: Warrior) -> Iterator[CardNumber]:
    yield stored(who, Msg("field.hp"), "hp", most=who.most_hp, add_to_most=adds_to("most_hp"))
    for field in ("actions", "moves", "money", "wealth"):
        yield stored(who, Msg(f"field.{field}"), field)
    yield from stored_by_name(who, "stats")
    for name in who.uses:
        yield stored(who, name_of(name), "uses", name)
    yield from stored_by_name(who, "art_uses")
