"""六三目連: stake 霊力 on three dice, alone or in a duel."""

from collections.abc import Iterator
from enum import StrEnum

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.field import barriers_of, extents, within
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Skill
from gyoji.games.exorcist.rules.barriers import touches
from gyoji.games.exorcist.rules.blows import Blow
from gyoji.games.exorcist.rules.casting import WAYS, WORKS, Cast, KnownArt, coded_skills
from gyoji.games.exorcist.rules.checks import Faces
from gyoji.games.exorcist.rules.damage import (
    MP,
    can_pay,
    change,
    face_death,
    heal,
    hurt,
    level,
    lose,
)
from gyoji.games.exorcist.rules.moments import ATTACKING
from gyoji.text.message import Msg


class Hand(StrEnum):
    """A 役 of three dice."""

    ONES = "ピンゾロ"
    TRIPLE = "アラシ"
    HIGH_RUN = "シゴロ"
    PAIR = "目あり"
    NOTHING = "目なし"
    LOW_RUN = "ヒフミ"


_TIMES = {Hand.ONES: 5, Hand.TRIPLE: 3, Hand.HIGH_RUN: 2}
_RUNS = {(4, 5, 6): Hand.HIGH_RUN, (1, 2, 3): Hand.LOW_RUN}
MOST_PRESSES = 3


def hand_of(faces: tuple[int, ...]) -> Hand:
    """Name the hand that three faces make, given in rising order."""
    low, middle, high = faces
    if low == high:
        return Hand.ONES if low == 1 else Hand.TRIPLE
    return Hand.PAIR if middle in (low, high) else _RUNS.get((low, middle, high), Hand.NOTHING)


def payout(hand: Hand, stake: int) -> int:
    """What a hand pays for a stake (EX-70, EX-71, EX-72, EX-73, EX-74)."""
    return stake + 1 if hand is Hand.PAIR else stake * _TIMES.get(hand, 0)


@WAYS.on(Art.GAMBLE)
def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    """Offer each stake up to 術, once a turn and with no check (EX-62, EX-63, EX-64).

    開帳 replaces the attack (EX-105, EX-106), at one's own 結界 and against an evader in it
    (EX-107, EX-108).
    """
    if Art.GAMBLE in unit.cast:
        return
    for stake in range(1, known.level + 1 + 2 * state.options.later_edition):
        yield Cast(Art.GAMBLE, stake, checked=False)
    if Skill.GAMBLE_DUEL in known.skills:
        barriers = [peg for peg in barriers_of(state, unit) if touches(unit, peg)]
        for other in sorted(within(state, extents(barriers)), key=lambda it: it.side == unit.side):
            if other is not unit and other.sheet.evades:
                yield Cast(Art.GAMBLE, known.level, Skill.GAMBLE_DUEL, other, True, checked=False)


@WORKS.on(Art.GAMBLE)
def gamble(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast) -> bool:
    """Play for the stake. The payout restores 霊力 first (EX-65), and the turn keeps the rest."""
    if cast.target:
        return duel(ref, state, unit, cast.target, cast.cost)
    won = press(ref, state, unit, play(ref, state, unit, cast.cost))
    state.turn.winnings = won - heal(ref, unit, MP, won)
    if state.turn.winnings and not state.turn.attacked:
        ref.tell("gamble.left_over", who=unit, amount=state.turn.winnings)
    return won > 0


@ATTACKING.on(Art.GAMBLE)
def spend_winnings(state: ExorcistState, blow: Blow) -> None:
    """Add the turn's winnings to its first attack (EX-66, EX-67, EX-68)."""
    if blow.first:
        blow.spirit_bonus += state.turn.winnings


def _throw(ref: Referee, unit: Unit, stake: int) -> Hand:
    roll = ref.roll(3, 6)
    hand = roll.read(hand_of)
    won = payout(hand, stake)
    ref.tell("gamble.thrown", who=unit, stake=stake, faces=Faces(roll), hand=hand, won=won)
    return hand


def play(ref: Referee, state: ExorcistState, unit: Unit, stake: int) -> int:
    """Throw, and once more on 目なし (EX-69). Returns the payout. ヒフミ costs the stake (EX-75).

    The second throw is free, so it is asked about only when a ヒフミ would kill.
    """
    hand = _throw(ref, unit, stake)
    if hand is Hand.NOTHING and (
        can_pay(unit, stake) or ref.ask(unit, lambda: One("rethrow", (True, False)))
    ):
        hand = _throw(ref, unit, stake)
    if hand is Hand.LOW_RUN:
        lose(ref, state, unit, MP, stake)
    return payout(hand, stake)


def press(ref: Referee, state: ExorcistState, unit: Unit, won: int) -> int:
    """倍押: let the payout be staked again, up to 術 times (EX-103, EX-104). Returns the last."""

    def question() -> One[bool]:
        return One("press", (False, True), _press_label, values={"won": won}, about=won)

    if Skill.GAMBLE_PRESS in coded_skills(state, unit):
        for _ in range(min(unit.sheet.lore, MOST_PRESSES)):
            if not won or not ref.ask(unit, question):
                break
            won = play(ref, state, unit, won)
    return won


def _press_label(again: bool) -> Msg:
    return Msg("gamble.again" if again else "gamble.collect")


def duel(ref: Referee, state: ExorcistState, unit: Unit, rival: Unit, stake: int) -> bool:
    """開帳: both stake 術 (EX-109); the loser is hurt and the winner restored (EX-111, EX-112).

    The caster's stake is paid already; the rival's cannot kill before the end.
    """
    before = {unit.id: level(unit, MP) + stake, rival.id: level(rival, MP)}
    change(ref, rival, MP, -stake, "harm.paid")
    has_won, won = ref.until(lambda ref: face_off(ref, state, unit, rival, stake))
    winner, loser = (unit, rival) if has_won else (rival, unit)
    ref.tell("gamble.duel_won", who=winner)
    if state.options.later_edition and winner.sheet.art == Art.GAMBLE:
        won = press(ref, state, winner, won)
    hurt(ref, state, loser, won, spiritual=True)
    face_death(ref, state, loser, [MP])
    if not winner.out:
        change(ref, winner, MP, before[winner.id] - level(winner, MP), "harm.healed")
    return has_won


def face_off(
    ref: Referee, state: ExorcistState, unit: Unit, rival: Unit, stake: int
) -> tuple[bool, int] | None:
    """Throw once each (EX-110): whether the caster won, and the higher payout. None on a tie."""

    def throw(thrower: Unit) -> int:
        hand = _throw(ref, thrower, stake)
        if hand is Hand.NOTHING and state.options.duel_rethrow:
            hand = _throw(ref, thrower, stake)
        return payout(hand, stake)

    mine, theirs = throw(unit), throw(rival)
    return None if mine == theirs else (mine > theirs, max(mine, theirs))
