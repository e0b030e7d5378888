"""What a seat may know: no other seat's cards, and nothing that the GM has yet to bring on."""

from gyoji.engine.state import GM
from gyoji.games.shinen.cards import FACE_DOWN
from gyoji.games.shinen.state import Character, Saga

_OF_A_CHARACTER = (
    *("id", "name", "side", "seat", "bot", "out", "sheet", "present", "dealt"),
    *("life", "mind", "years_left", "weapon_hardness", "shield_hardness", "layers", "fates"),
    *("modifier", "verdict", "berserk", "prone", "disarmed", "casting", "progress"),
    *("interrupting", "free", "acts_at", "delayed", "acted", "chanted", "resting", "done"),
)
_OF_THE_EVENING = (
    *("gm", "seats", "round", "over", "winners", "options", "verses"),
    *("scene", "scene_title", "fighting", "turn"),
)


def known(saga: Saga, seat: str) -> Saga:
    return Saga(
        fighters=[
            who if who.seat == seat else _seen(who)
            for who in saga.fighters
            if who.present or seat == GM or who.seat != GM
        ],
        scenes=saga.scenes if seat == GM else [],
        **{name: getattr(saga, name) for name in _OF_THE_EVENING},
    )


def _seen(who: Character) -> Character:
    public = {name: getattr(who, name) for name in _OF_A_CHARACTER}
    return Character(hand=[FACE_DOWN] * len(who.hand), **public)
