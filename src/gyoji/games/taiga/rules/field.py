"""The six rows: who holds which, who can reach whom, and where one can go."""

from collections.abc import Iterator

from gyoji.engine.referee import Referee
from gyoji.games.taiga.model.bounds import ROWS
from gyoji.games.taiga.model.kits import kit_of
from gyoji.games.taiga.model.rows import FIELD, row_name
from gyoji.games.taiga.model.state import TaigaState, Warrior
from gyoji.games.taiga.model.terms import Status, Value
from gyoji.games.taiga.rules.values import crosses_edge, modified


def enemy_rows(state: TaigaState, who: Warrior) -> list[int]:
    """The rows that enemies hold. The downed and the hidden hold none."""
    return [foe.row for foe in state.foes(who)]


def ranks(state: TaigaState) -> dict[int, tuple[str, str]]:
    """Name each held row's side and rank (HR-22).

    A row that faces an enemy is a front, so a pincer has two (HR-24).
    """
    holders = {w.row: w.side for w in state.combatants() if not (w.hidden or w.off_field)}
    rows = sorted(holders)
    found = {}
    for at, row in enumerate(rows):
        beside = [holders[other] for other in rows[max(0, at - 1) : at + 2] if other != row]
        allies = beside.count(holders[row])
        front = allies < len(beside)
        rank = ("only", "front")[allies] if front else ("only", "back", "middle")[allies]
        found[row] = holders[row], rank
    return found


def reach_of(state: TaigaState, who: Warrior, *, plain: bool = False) -> range:
    """The distances at which a warrior strikes: by weapon (HR-28), or any in flight (HR-109).

    A `plain` reach is without what skills add.
    """
    if who.flying:
        return range(ROWS + 1)
    weapon = kit_of(state, who).weapon
    least, most = (weapon.least_reach, weapon.reach) if weapon else (1, state.options.unarmed_reach)
    most = most if plain else modified(state, who, Value.REACH, most)
    return range(least if least > 1 else 0, most + 1)


def within_reach(state: TaigaState, who: Warrior, *, plain: bool = False) -> list[Warrior]:
    """The enemies whom a plain attack can strike, fliers included (HR-110).

    Empty rows count as distance (HR-21). An ambush's victim is open from anywhere
    (HR-37).
    """
    reach = reach_of(state, who, plain=plain)
    return [
        foe
        for foe in (() if who.off_field else state.foes(who))
        if 0 < foe.row <= ROWS
        and (abs(foe.row - who.row) in reach or Status.ROWLESS in foe.effects)
    ]


def foes_at_hand(state: TaigaState, who: Warrior) -> list[Warrior]:
    """The enemies whom a skill can touch: those on the same side of the edge (HR-31)."""
    return [foe for foe in state.foes(who) if not crosses_edge(who, foe)]


def friends_at_hand(state: TaigaState, who: Warrior) -> list[Warrior]:
    return [ally for ally in state.friends(who) if ally.hp > 0 and not crosses_edge(who, ally)]


def wounded(state: TaigaState, who: Warrior) -> list[Warrior]:
    """The allies at hand who have lost HP, standing or down."""
    return [w for w in state.friends(who) if w.hp < w.most_hp and not crosses_edge(who, w)]


def move_cost(state: TaigaState, who: Warrior, row: int) -> int:
    """The moves that it takes to reach a row."""
    stride = state.options.riding_rows if who.riding else 1
    return -(-abs(row - who.row) // stride)


def path(start: int, end: int) -> range:
    """The rows entered on the way from one to another."""
    step = 1 if end > start else -1
    return range(start + step, end + step, step)


def destinations(state: TaigaState, who: Warrior, moves: int) -> Iterator[int]:
    """The rows that a warrior can reach with so many moves.

    Nobody enters or passes a held row (HR-23), but fliers and the hidden pass (HR-25,
    HR-67).
    """
    held = enemy_rows(state, who)
    slips_past = who.flying or who.hidden
    for edge in (0, ROWS + 1):
        for row in path(who.row, edge) if who.row != edge else ():
            if move_cost(state, who, row) > moves or (row in held and not slips_past):
                break
            # Who is on the field is known to all, so nobody crosses its edge in hiding.
            if row not in held and not (who.hidden and (row not in FIELD or who.off_field)):
                yield row


def drop_guard(ref: Referee, who: Warrior) -> None:
    """End 鉄壁, as any move does (HR-53)."""
    if who.effects.pop(Status.IRON_WALL, None):
        ref.tell("ended", who=who, status=Status.IRON_WALL)


def place(ref: Referee, state: TaigaState, who: Warrior, row: int) -> None:
    """Put a warrior in a row, with their mount. Every change of row comes through here."""
    for each in (who, state.mount_of(who) if who.riding else None):
        if each:
            each.row = row
            drop_guard(ref, each)
    if not who.hidden and who.up:
        _flush_out(ref, state, who)


def _flush_out(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """Reveal the enemies who hide in a warrior's row."""
    for other in state.fighters:
        if other.hidden and other.row == who.row and other.side != who.side and other.up:
            reveal(ref, state, other)


def make_room(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """Move one who turns up in an enemy's row to the nearest free one, toward their allies."""
    held = enemy_rows(state, who)
    free = [row for row in FIELD if row not in held]
    if who.row not in held or not free:
        _flush_out(ref, state, who)
        return
    allies = [ally.row for ally in state.friends(who) if ally is not who and ally.up]
    row = min(free, key=lambda row: (abs(row - who.row), sum(abs(row - at) for at in allies)))
    ref.tell("fell_back", who=who, row=row_name(row))
    place(ref, state, who, row)


def reveal(ref: Referee, state: TaigaState, who: Warrior) -> None:
    """End a warrior's hiding, and tell everyone where they are."""
    if who.undiscovered:
        state.meet(who)
    if who.hidden:
        who.hidden, who.last_seen = False, None
        ref.tell("revealed", who=who, row=row_name(who.row))
        make_room(ref, state, who)
