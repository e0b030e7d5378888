"""`--vary`: one value of a scenario, set to each of several values in turn."""

import re
from copy import deepcopy
from typing import Any, NamedTuple

from gyoji.engine.runtime.scenarios import to_scenario
from gyoji.engine.state import Scenario
from gyoji.errors import BadInput
from gyoji.text.typed import fold, narrow, nearest

MOST_VALUES = 50

_RANGE = re.compile(r"(-?\d{1,9})\s*(?:\.\.|[~〜])\s*(-?\d{1,9})(?:\s*:\s*(\d{1,9}))?").fullmatch


class Sweep(NamedTuple):
    path: str
    values: list[str]

    @classmethod
    def parse(cls, typed: str) -> Sweep:
        """Read `野盗.count=1..6`, `頭目.hp=20..60:10` or `options.climax_limit=true,false`."""
        path, _, listed = (part.strip() for part in narrow(typed).rpartition("="))
        values: Any = [value.strip() for value in re.split("[,、]", listed) if value.strip()]
        if span := _RANGE(listed):
            first, last, step = int(span[1]), int(span[2]), int(span[3] or 1)
            values = range(first, last + 1, step) if step else ()
        if not path or not values:
            raise BadInput("foresight.vary.form", typed=typed[:100])
        if len(values) > MOST_VALUES:
            raise BadInput("foresight.vary.many", count=len(values), most=MOST_VALUES)
        return cls(path, [str(value) for value in values])

    def scenarios(self, data: dict[str, Any]) -> list[Scenario[Any]]:
        """Make a scenario for each value. The file's reader checks it, and names an unknown key."""
        return [to_scenario(self._with(data, value)) for value in self.values]

    def _with(self, data: dict[str, Any], value: str) -> dict[str, Any]:
        holder: Any = deepcopy(data)
        changed = holder
        *way, last = self._steps(holder[_place(holder, "fighters")])
        for step in way:
            place = _place(holder, step)
            holder = holder.setdefault(place, {}) if isinstance(holder, dict) else holder[place]
        holder[_place(holder, last)] = value
        return dict(changed)

    def _steps(self, fighters: list[Any]) -> list[str]:
        """Split a path into its steps. It may start with a fighter's name, which may hold dots."""
        steps = re.sub(r"\[(\d+)\]", r".\1", self.path).split(".")
        names = [fold(name) for name in _names(fighters)]
        for length in range(len(steps) - 1, 0, -1):
            if fold(name := ".".join(steps[:length])) in names:
                return ["fighters", name, *steps[length:]]
        if not steps[0].isascii():  # so it is no key
            raise _unknown(steps[0], _names(fighters))
        return steps


def _names(items: list[Any]) -> list[str]:
    return [str(i.get(_place(i, "name"), "") if isinstance(i, dict) else i) for i in items]


def _unknown(step: str, names: list[str]) -> BadInput:
    return BadInput("engine.file.name", name=step[:64], nearest=nearest(step, names))


def _place(holder: Any, step: str) -> Any:
    """Find a table's key, or the index of the item with that name or, from 1, that number."""
    if isinstance(holder, dict):
        return next((key for key in holder if fold(key) == fold(step)), step)
    if not isinstance(holder, list):
        raise BadInput("foresight.vary.flat", name=step[:64])
    names = _names(holder)
    named = [at for at, name in enumerate(names) if fold(name) == fold(step)]
    if len(named) > 1:
        raise BadInput("foresight.vary.twice", name=step[:64], number=named[0] + 1)
    if not named and step not in map(str, range(1, len(holder) + 1)):
        raise _unknown(step, names)
    return named[0] if named else int(step) - 1
