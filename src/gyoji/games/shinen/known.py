"""What a seat may know: no other seat's cards, and nothing that the GM has yet to bring on."""

from gyoji.engine.facts import OF_A_FIGHTER, OF_A_STATE, facts
from gyoji.engine.state import GM
from gyoji.games.shinen.cards import FACE_DOWN
from gyoji.games.shinen.state import Character, Saga

_PUBLIC_CHARACTER = facts(
    OF_A_FIGHTER,
    "sheet present dealt life mind years_left weapon_hardness shield_hardness layers fates",
    "modifier ruling berserk prone disarmed casting progress interrupting",
    "free acts_at delayed acted chanted resting done",
)
_PUBLIC_SAGA = facts(OF_A_STATE, "options verses scene scene_title fighting turn")


def known(saga: Saga, seat: str) -> Saga:
    return Saga(
        fighters=[
            who if who.seat == seat else _seen(who)
            for who in saga.fighters
            if who.present or seat == GM or who.seat != GM
        ],
        scenes=saga.scenes if seat == GM else [],
        **_PUBLIC_SAGA(saga),
    )


def _seen(who: Character) -> Character:
    return Character(hand=[FACE_DOWN] * len(who.hand), **_PUBLIC_CHARACTER(who))
