"""The size of the field, and the limits on every number."""

from typing import Annotated

from msgspec import Meta

ROWS = 6
MOST_HP = 999
MOST_MONEY = 99_999_999
MOST_SCORE = 99
REMEMBERED = 2048  # results that a cache keeps

Row = Annotated[int, Meta(ge=0, le=ROWS + 1)]  # 0 and 7 are off the field
Score = Annotated[int, Meta(ge=0, le=MOST_SCORE)]
Bonus = Annotated[int, Meta(ge=-99, le=99)]
Factor = Annotated[int, Meta(ge=1, le=9)]
Percent = Annotated[int, Meta(ge=1, le=100)]
Life = Annotated[int, Meta(ge=1, le=MOST_HP)]
Money = Annotated[int, Meta(ge=0, le=MOST_MONEY)]
Reach = Annotated[int, Meta(ge=1, le=ROWS - 1)]


def as_score(number: int) -> int:
    """Bring a count, such as of rights or uses, within what a `Score` can hold."""
    return 0 if number < 0 else min(number, MOST_SCORE)
