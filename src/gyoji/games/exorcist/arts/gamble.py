"""六三目連: stake 霊力 on three dice, alone or in a duel."""

from collections.abc import Iterator
from enum import StrEnum

from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.barriers import touches
from gyoji.games.exorcist.blows import Blow
from gyoji.games.exorcist.casting import WAYS, WORKS, Cast, Gift, skills_of
from gyoji.games.exorcist.checks import faces_of
from gyoji.games.exorcist.damage import MP, can_pay, change, face_death, heal, hurt, level, lose
from gyoji.games.exorcist.field import barriers_of, extents, within
from gyoji.games.exorcist.moments import ATTACKING
from gyoji.games.exorcist.state import Battle, Unit
from gyoji.games.exorcist.terms import Art, Skill
from gyoji.text.message import Msg


class Hand(StrEnum):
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
    low, middle, high = faces
    if low == high:
        return Hand.ONES if low == 1 else Hand.TRIPLE
    return Hand.PAIR if middle in (low, high) else _RUNS.get((low, middle, high), Hand.NOTHING)


def payout(hand: Hand, stake: int) -> int:
    return stake + 1 if hand is Hand.PAIR else stake * _TIMES.get(hand, 0)


@WAYS.on(Art.GAMBLE)
def ways(battle: Battle, unit: Unit, gift: Gift) -> Iterator[Cast]:
    if Art.GAMBLE in unit.cast:
        return
    for stake in range(1, gift.level + 1 + 2 * battle.options.later_edition):
        yield Cast(Art.GAMBLE, stake, checked=False)
    if Skill.GAMBLE_DUEL in gift.skills:
        dens = [peg for peg in barriers_of(battle, unit) if touches(unit, peg)]
        for other in within(battle, extents(dens)):
            if other is not unit and other.sheet.evades:
                yield Cast(Art.GAMBLE, gift.level, Skill.GAMBLE_DUEL, other, True, checked=False)


@WORKS.on(Art.GAMBLE)
def gamble(ref: Referee, battle: Battle, unit: Unit, gift: Gift, cast: Cast) -> bool:
    if cast.target:
        return duel(ref, battle, unit, cast.target, cast.cost)
    won = press(ref, battle, unit, play(ref, battle, unit, cast.cost))
    battle.turn.winnings = won - heal(ref, unit, MP, won)
    if battle.turn.winnings and not battle.turn.attacked:
        ref.tell("gamble.left_over", who=unit, amount=battle.turn.winnings)
    return won > 0


@ATTACKING.on(Art.GAMBLE)
def spend_winnings(battle: Battle, blow: Blow) -> None:
    if blow.first:
        blow.spirit_bonus += battle.turn.winnings


def _throw(ref: Referee, unit: Unit, stake: int) -> Hand:
    roll = ref.roll(3, 6)
    hand = roll.read(hand_of)
    if ref.watched:
        won = payout(hand, stake)
        ref.tell("gamble.thrown", who=unit, stake=stake, faces=faces_of(roll), hand=hand, won=won)
    return hand


def play(ref: Referee, battle: Battle, unit: Unit, stake: int) -> int:
    """The second throw is free, so it is asked about only when a ヒフミ would kill."""
    hand = _throw(ref, unit, stake)
    if hand is Hand.NOTHING and (
        can_pay(unit, stake) or ref.ask(unit, lambda: One("rethrow", (True, False)))
    ):
        hand = _throw(ref, unit, stake)
    if hand is Hand.LOW_RUN:
        lose(ref, battle, unit, MP, stake)
    return payout(hand, stake)


def press(ref: Referee, battle: Battle, unit: Unit, won: int) -> int:
    """倍押."""

    def question() -> One[bool]:
        return One("press", (False, True), _press_label, values={"won": won}, about=won)

    if Skill.GAMBLE_PRESS in skills_of(battle, unit):
        for _ in range(min(unit.sheet.lore, MOST_PRESSES)):
            if not won or not ref.ask(unit, question):
                break
            won = play(ref, battle, unit, won)
    return won


def _press_label(again: bool) -> Msg:
    return Msg("gamble.again" if again else "gamble.collect")


def duel(ref: Referee, battle: Battle, unit: Unit, rival: Unit, stake: int) -> bool:
    """開帳. The caster's stake is paid already; the rival's cannot kill before the end."""
    before = {unit.id: level(unit, MP) + stake, rival.id: level(rival, MP)}
    change(ref, rival, MP, -stake, "harm.paid")
    has_won, won = ref.until(lambda ref: face_off(ref, battle, unit, rival, stake))
    winner, loser = (unit, rival) if has_won else (rival, unit)
    ref.tell("gamble.duel_won", who=winner)
    if battle.options.later_edition and winner.sheet.art is Art.GAMBLE:
        won = press(ref, battle, winner, won)
    hurt(ref, battle, loser, won, spiritual=True)
    face_death(ref, battle, loser, MP)
    if not winner.out:
        change(ref, winner, MP, before[winner.id] - level(winner, MP), "harm.healed")
    return has_won


def face_off(
    ref: Referee, battle: Battle, unit: Unit, rival: Unit, stake: int
) -> tuple[bool, int] | None:
    """One throw each: whether the caster's pays more, and the higher payout. None on a tie."""

    def throw(thrower: Unit) -> int:
        hand = _throw(ref, thrower, stake)
        if hand is Hand.NOTHING and battle.options.duel_rethrow:
            hand = _throw(ref, thrower, stake)
        return payout(hand, stake)

    mine, theirs = throw(unit), throw(rival)
    return None if mine == theirs else (mine > theirs, max(mine, theirs))
