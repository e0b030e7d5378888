"""判定: a pool of D6 passes if one die reaches the difficulty."""

from functools import cache, lru_cache

from msgspec import Struct

from gyoji.dice.rolls import Roll
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model.modes import MOST_DICE
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Difficulty
from gyoji.games.exorcist.rules.moments import CHECKED
from gyoji.text.message import Msg


class Check(Struct):
    """A check that has been rolled."""

    unit: Unit
    purpose: str  # the message `purpose.<it>`
    dice: int
    need: Difficulty
    roll: Roll
    passed: bool
    rival: Unit | None  # whom it is aimed at, or whose attack it answers


def reaches(faces: tuple[int, ...], need: int) -> bool:
    return faces[-1] >= need


def successes(faces: tuple[int, ...], need: int, most: int) -> int:
    return min(most, sum(face >= need for face in faces))


def shows(faces: tuple[int, ...], face: int, times: int = 1) -> bool:
    return faces.count(face) >= times


@lru_cache(maxsize=64)
def need_at(steps: int) -> Difficulty:
    """The face needed this many steps above NORMAL, which stops at KIDS and ULTRA-HARD."""
    return Difficulty(max(2, min(6, 4 + steps)))


class Faces(Struct):
    """A pool in the log: only its faces, since its total means nothing."""

    roll: Roll

    def label(self) -> Msg:
        return Msg("faces", faces=self.roll.label().values["faces"])


def check(
    ref: Referee,
    state: ExorcistState,
    unit: Unit,
    purpose: str,
    dice: int,
    steps: int = 0,
    rival: Unit | None = None,
    chooser: Unit | None = None,
) -> Check:
    """Roll a check and tell it. With a `chooser`, it is rolled twice and they pick the result."""
    need, dice = need_at(steps), max(1, min(MOST_DICE, dice))
    roll = ref.roll(dice, 6)
    if chooser:
        roll = _pick(ref, chooser, unit, need, (roll, ref.roll(dice, 6)))
    made = Check(unit, purpose, dice, need, roll, roll.read(reaches, need), rival)
    announce(ref, made)
    for listener in CHECKED.in_play(state.arts):
        listener(ref, state, made)
    if unit.ruling is not None:
        made.passed, unit.ruling = unit.ruling, None
        ref.tell("check.ruled", who=unit, result=_verdict(made.passed))
    return made


def announce(ref: Referee, made: Check, key: str = "check.rolled") -> None:
    ref.tell(
        key,
        who=made.unit,
        purpose=_purpose(made.purpose),
        dice=made.dice,
        difficulty=made.need,
        faces=Faces(made.roll),
        result=_verdict(made.passed),
    )


@cache
def _purpose(purpose: str) -> Msg:
    return Msg(f"purpose.{purpose}")


@cache
def _verdict(passed: bool) -> Msg:
    return Msg("check.passed" if passed else "check.failed")


def _merit(faces: tuple[int, ...], need: int) -> int:
    """Rank a roll. Sixes count too, since they set off bonus damage."""
    return reaches(faces, need) + min(2, faces.count(6))


def _pick(ref: Referee, chooser: Unit, roller: Unit, need: int, rolls: tuple[Roll, Roll]) -> Roll:
    first, second = (roll.read(_merit, need) for roll in rolls)
    wanted = int(second > first if chooser is roller else second < first)
    ref.tell("check.twice", who=roller, faces=[Faces(roll) for roll in rolls], by=chooser)

    def label(place: int) -> Msg:
        result = _verdict(rolls[place].read(reaches, need))
        return Msg("check.option", faces=Faces(rolls[place]), result=result)

    def question() -> One[int]:
        values: dict[str, object] = {"who": roller}
        return One("result", (0, 1), label, values=values, fallback=wanted, order="best_result")

    return rolls[ref.ask(chooser, question)]
