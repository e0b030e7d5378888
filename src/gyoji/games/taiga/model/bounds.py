"""The size of the field, and the limits on every number."""

from typing import Annotated

from msgspec import Meta

ROWS = 6
MOST_HP = 999
MOST_MONEY = 99_999_999

Row = Annotated[int, Meta(ge=0, le=ROWS + 1)]  # 0 and 7 are off the field
Score = Annotated[int, Meta(ge=0, le=99)]
Bonus = Annotated[int, Meta(ge=-99, le=99)]
Factor = Annotated[int, Meta(ge=1, le=9)]
Percent = Annotated[int, Meta(ge=1, le=100)]
Life = Annotated[int, Meta(ge=1, le=MOST_HP)]
Money = Annotated[int, Meta(ge=0, le=MOST_MONEY)]
Reach = Annotated[int, Meta(ge=1, le=ROWS - 1)]
