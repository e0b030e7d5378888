"""What a seat may know: no other seat's cards, and nothing that the GM has yet to bring on."""

from msgspec.structs import replace

from gyoji.engine.state import GM
from gyoji.games.shinen.cards import FACE_DOWN
from gyoji.games.shinen.state import Character, Saga


def known(saga: Saga, seat: str) -> Saga:
    def seen(who: Character) -> Character:
        if who.seat == seat:
            return who
        return replace(who, hand=[FACE_DOWN] * len(who.hand), orders=[])

    fighters = [seen(who) for who in saga.fighters if who.present or seat == GM or who.seat != GM]
    return replace(saga, fighters=fighters, scenes=saga.scenes if seat == GM else [])
