"""What a seat may know: no other seat's cards, and nothing that the GM has yet to bring on."""

from gyoji.engine.facts import OF_A_FIGHTER, OF_A_STATE, Public
from gyoji.engine.state import GM
from gyoji.games.shinen.model.cards import FACE_DOWN
from gyoji.games.shinen.model.state import Character, ShinenState

_public_character = Public(
    Character,
    OF_A_FIGHTER,
    "sheet present dealt life mind years_left weapon_hardness shield_hardness layers fates",
    "modifier ruling berserk prone disarmed casting progress interrupting",
    "free acts_at delayed acted resting done",
)
_public_state = Public(ShinenState, OF_A_STATE, "options verses scene scene_title fighting turn")


def known(state: ShinenState, seat: str) -> ShinenState:
    """Build the state as a seat may know it, from the fields listed as public."""
    return _public_state(
        state,
        fighters=[
            who if who.seat == seat else _seen(who)
            for who in state.fighters
            if state.sees(seat, who)
        ],
        scenes=state.scenes if seat == GM else [],
    )


def _seen(who: Character) -> Character:
    """Someone else's character, with their cards face down."""
    return _public_character(who, hand=[FACE_DOWN] * len(who.hand))
