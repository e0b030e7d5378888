"""Ids and names. The undiscovered are numbered apart, so that no gap gives them away."""

from itertools import count
from zlib import crc32

from msgspec import json
from msgspec.structs import replace

from gyoji.engine.state import unused_name
from gyoji.games.taiga.state import Fight, Warrior


def enlist(fight: Fight, who: Warrior, owner: Warrior | None = None) -> Warrior:
    if who.undiscovered:
        who.sheet = replace(who.sheet, count=1)
    taken = {other.id for other in fight.fighters}
    fight.enlist(who, owner)
    who.id = _first_id(who, taken)
    if not who.undiscovered and any(other.undiscovered for other in fight.fighters):
        _rename(fight, who)
    return who


def meet(fight: Fight, who: Warrior) -> None:
    """Give one who is being discovered the id and name that they would have if alone."""
    new = _first_id(who, {w.id for w in fight.fighters if not w.undiscovered})
    trade = {who.id: new, new: who.id}
    for other in fight.fighters:
        other.id = trade.get(other.id, other.id)
    for trap in fight.traps:
        trap.setter = trade.get(trap.setter, trap.setter)
    fight.unfooled = [trade.get(each, each) for each in fight.unfooled]
    if fight.turn:
        fight.turn.who = trade.get(fight.turn.who, fight.turn.who)
    if who.name.startswith(who.sheet.name[:60]):  # unless the GM has named them anew
        _rename(fight, who)


def _first_id(who: Warrior, taken: set[str]) -> str:
    first = crc32(json.encode(who.sheet)) if who.undiscovered else 1
    return next(f"f{n}" for n in count(first) if f"f{n}" not in taken)


def _rename(fight: Fight, who: Warrior) -> None:
    """Give the first name that nobody in sight has. Anyone hidden who has it takes the old."""
    seen = [w for w in fight.fighters if w is not who and not w.undiscovered]
    name = unused_name(who.sheet, seen)
    for other in fight.fighters:
        if other.name == name:
            other.name = who.name
    who.name = name
