"""What a rolled command gives."""

from enum import Enum, auto
from functools import cache

from msgspec import Struct

from gyoji.dice.cup import Throw
from gyoji.text.catalogue import CORE
from gyoji.text.message import Lang, Msg


class Verdict(Enum):
    SUCCESS = auto()
    FAILURE = auto()
    CRITICAL = auto()  # also a success
    FUMBLE = auto()  # also a failure


SUCCESSES = (Verdict.SUCCESS, Verdict.CRITICAL)
FAILURES = (Verdict.FAILURE, Verdict.FUMBLE)


class Result(Struct):
    """A rolled command. `text` is BCDice's line, and `total` the number that odds are over."""

    text: str
    total: int | None = None
    verdict: Verdict | None = None
    secret: bool = False
    comment: str = ""
    throws: list[Throw] = []

    @property
    def success(self) -> bool:
        return self.verdict in SUCCESSES

    @property
    def failure(self) -> bool:
        return self.verdict in FAILURES

    @property
    def critical(self) -> bool:
        return self.verdict is Verdict.CRITICAL

    @property
    def fumble(self) -> bool:
        return self.verdict is Verdict.FUMBLE

    @property
    def faces(self) -> list[int]:
        """Every die in the order thrown. Rolling again with these gives the same result."""
        return [face for _, faces in self.throws for face in faces]

    def as_data(self) -> dict[str, object]:
        """Give the result as JSON data, under BCDice-API's names."""
        return {
            "text": self.text,
            "secret": self.secret,
            "success": self.success,
            "failure": self.failure,
            "critical": self.critical,
            "fumble": self.fumble,
            "rands": [
                {"kind": "normal", "sides": sides, "value": face}
                for sides, faces in self.throws
                for face in faces
            ],
        }


@cache
def word(key: str, lang: Lang) -> str:
    """Translate a fixed part of a result's text."""
    return CORE.say(Msg(f"dice.word.{key}"), lang)
