"""Who a ninja is: their clan and school, their rank, their belief and the like."""

import re

from gyoji.formats.imported import Imported, Value
from gyoji.games.shinobigami.model.terms import Clan
from gyoji.text.typed import narrow

LABELS = {
    "流派": "clan",
    "上位流派": "clan",
    "下位流派": "school",
    "得意分野": "speciality",
    "階級": "rank",
    "信念": "belief",
    "流儀": "creed",
    "表の顔": "cover",
    "設定": "profile",
    "功績点": "merit",
    "功績": "merit",
}
_NO_SCHOOL = ("", "上位", "上位流派", "なし", "상위")
_MARKS = re.compile(r"^[\Wー_]+|[\W_]+$")


def fill(made: Imported, values: list[Value]) -> list[Value]:
    """Fill in what these values say of the ninja. Return the others."""
    for value in values:
        if key := LABELS.get(value.label):
            put(made, key, value.text, value.label)
    return [value for value in values if value.label not in LABELS]


def put(made: Imported, key: str, text: str, label: str = "") -> None:
    if key not in ("clan", "school"):
        made.put_if_fit(key, text, label)
        return
    # A clan and its school may be joined by any mark, in either order.
    if clan := next((clan for clan in Clan if clan in narrow(text)), None):
        made.put("clan", clan.value)
    school = _MARKS.sub("", narrow(text).replace(clan, "")) if clan else text
    if school not in _NO_SCHOOL:
        made.put_if_fit("school", school, label)
