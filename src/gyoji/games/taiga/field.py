"""The six rows: who holds which, who can reach whom, and where one can go."""

from collections.abc import Iterator
from functools import cache

from gyoji.engine.referee import Referee
from gyoji.games.taiga.bounds import ROWS
from gyoji.games.taiga.secrecy import report
from gyoji.games.taiga.state import Fight, Warrior
from gyoji.games.taiga.terms import ItemKind, Role, Status
from gyoji.games.taiga.values import crosses_edge, worn
from gyoji.text.message import Msg

FIELD = range(1, ROWS + 1)
EVERYWHERE = range(ROWS + 2)


@cache
def row_name(row: int) -> Msg:
    if row in FIELD:
        return Msg("row.number", row=row)
    return Msg("row.beyond", row=max(1, row - 1))


def enemy_rows(fight: Fight, who: Warrior) -> list[int]:
    """The downed and the hidden hold no ground."""
    return [foe.row for foe in fight.foes(who)]


def ranks(fight: Fight) -> dict[int, tuple[str, str]]:
    """Each held row's side and rank. A row that faces an enemy is a front, so a pincer has two."""
    holders = {
        w.row: w.side
        for w in fight.fighters
        if w.up and not (w.hidden or w.off_field or w.role is Role.BARRIER)
    }
    rows = sorted(holders)
    found = {}
    for at, row in enumerate(rows):
        beside = [holders[other] for other in rows[max(0, at - 1) : at + 2] if other != row]
        allies = beside.count(holders[row])
        front = allies < len(beside)
        rank = ("only", "front")[allies] if front else ("only", "back", "middle")[allies]
        found[row] = holders[row], rank
    return found


def reach_of(fight: Fight, who: Warrior) -> int:
    if who.flying:
        return ROWS
    weapon = worn(who, ItemKind.WEAPON)
    return weapon.reach if weapon else fight.options.unarmed_reach


def within_reach(fight: Fight, who: Warrior) -> list[Warrior]:
    """Empty rows count as distance. An ambush's victim has no row, and is open from anywhere."""
    row, reach, rowless = who.row, reach_of(fight, who), Status.ROWLESS
    if not 0 < row <= ROWS:
        return []
    return [
        foe
        for foe in fight.foes(who)
        if 0 < foe.row <= ROWS and (-reach <= foe.row - row <= reach or rowless in foe.effects)
    ]


def foes_at_hand(fight: Fight, who: Warrior) -> list[Warrior]:
    """Whom a skill can touch: anyone on the same side of the field's edge."""
    return [foe for foe in fight.foes(who) if not crosses_edge(who, foe)]


def friends_at_hand(fight: Fight, who: Warrior) -> list[Warrior]:
    return [ally for ally in fight.friends(who) if ally.hp > 0 and not crosses_edge(who, ally)]


def wounded(fight: Fight, who: Warrior) -> list[Warrior]:
    return [w for w in fight.friends(who) if w.hp < w.most_hp and not crosses_edge(who, w)]


def move_cost(fight: Fight, who: Warrior, row: int) -> int:
    stride = fight.options.riding_rows if who.riding else 1
    return -(-abs(row - who.row) // stride)


def path(start: int, end: int) -> range:
    step = 1 if end > start else -1
    return range(start + step, end + step, step)


def destinations(fight: Fight, who: Warrior, moves: int) -> Iterator[int]:
    held = enemy_rows(fight, who)
    slips_past = who.flying or who.hidden
    for edge in (0, ROWS + 1):
        for row in path(who.row, edge) if who.row != edge else ():
            if move_cost(fight, who, row) > moves or (row in held and not slips_past):
                break
            # Who is on the field is known to all, so nobody crosses its edge in hiding.
            if row not in held and not (who.hidden and (row not in FIELD or who.off_field)):
                yield row


def drop_guard(ref: Referee, fight: Fight, who: Warrior) -> None:
    if who.effects.pop(Status.IRON_WALL, None):
        report(ref, fight, who, "ended", status=Status.IRON_WALL)


def place(ref: Referee, fight: Fight, who: Warrior, row: int) -> None:
    """Put a warrior in a row, with their mount. Every change of row comes through here."""
    for each in (who, fight.mount_of(who) if who.riding else None):
        if each:
            each.row = row
            drop_guard(ref, fight, each)
    if not who.hidden and who.up:
        _flush_out(ref, fight, who)


def _flush_out(ref: Referee, fight: Fight, who: Warrior) -> None:
    for other in fight.fighters:
        if other.hidden and other.row == who.row and other.side != who.side and other.up:
            reveal(ref, fight, other)


def make_room(ref: Referee, fight: Fight, who: Warrior) -> None:
    """Enemies never share a row, so whoever turns up among them falls back toward their allies."""
    held = enemy_rows(fight, who)
    free = [row for row in FIELD if row not in held]
    if who.row not in held or not free:
        _flush_out(ref, fight, who)
        return
    allies = [ally.row for ally in fight.friends(who) if ally is not who and ally.up]
    row = min(free, key=lambda row: (abs(row - who.row), sum(abs(row - at) for at in allies)))
    ref.tell("fell_back", who=who, row=row_name(row))
    place(ref, fight, who, row)


def reveal(ref: Referee, fight: Fight, who: Warrior) -> None:
    if who.undiscovered:
        fight.meet(who)
    if who.hidden:
        who.hidden, who.last_seen = False, None
        ref.tell("revealed", who=who, row=row_name(who.row))
        make_room(ref, fight, who)
