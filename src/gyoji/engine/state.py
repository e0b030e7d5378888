"""What every game's scenario and state have in common. State is plain data, linked by id."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from hashlib import blake2s
from itertools import count
from typing import Annotated, Any

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from gyoji.engine.dice_tables import MOST_TABLES, DiceTable
from gyoji.engine.handouts import MOST_HANDOUTS, Handout, Prize
from gyoji.engine.notes import Name as Name
from gyoji.engine.notes import OptionalName as OptionalName
from gyoji.engine.notes import Prose as Prose
from gyoji.engine.notes import shelved
from gyoji.engine.reading import Misfit
from gyoji.engine.scenery import Production
from gyoji.engine.scenes import MOST_SCENES, Scene, Story
from gyoji.errors import BadInput, Refused
from gyoji.text.typed import fold

GM = "gm"
SPECTATOR = "spectator"
MOST_FIGHTERS = 100
MOST_SEATS = 16

# Marks bookkeeping that the GM's "set a value" leaves out, since only the rules keep it sound.
INTERNAL = Meta(extra={"internal": True})
# Marks a list of names that "set a value" takes as a whole, as it does a list of an enum's members.
TERMS = Meta(extra={"terms": True})


class Sheet(Struct, frozen=True, kw_only=True):
    """A character as written in a file."""

    name: Name
    side: OptionalName = ""  # blank: a side of their own
    npc: bool = False  # the GM's
    player: OptionalName = ""  # characters of one player share a seat
    bot: bool = False
    own_sheet: bool = False  # its player exchanges it before play, and keeps its secrets
    count: Annotated[int, Meta(ge=1, le=MOST_FIGHTERS)] = 1
    offstage: bool = False  # until the GM brings them on
    alias: OptionalName = ""  # their name until the GM reveals the true one
    open_sheet: bool = False  # players can read it, though it is the GM's
    bystander: bool = False  # sits fights out, unless the GM says otherwise

    @property
    def is_npc(self) -> bool:
        return self.npc

    @property
    def has_attack(self) -> bool:
        """Whether they can hurt anyone. A simulation warns of an enemy who cannot."""
        return True

    @property
    def comes_with(self) -> str:
        """The name of another sheet without which this one stays offstage, such as its master's."""
        return ""

    @property
    def waits_offstage(self) -> bool:
        """Whether there is no fighter yet. A player's has a seat, and is only out of the scene."""
        return self.offstage and self.is_npc


class Scenario[AnySheet: Sheet](Struct, frozen=True, kw_only=True):
    game: str
    title: OptionalName = ""
    summary: Prose = ""
    fighters: Annotated[tuple[AnySheet, ...], Meta(min_length=1, max_length=MOST_FIGHTERS)]
    scenes: Annotated[tuple[Scene, ...], Meta(max_length=MOST_SCENES)] = ()
    handouts: Annotated[tuple[Handout, ...], Meta(max_length=MOST_HANDOUTS)] = ()
    prizes: Annotated[tuple[Prize, ...], Meta(max_length=MOST_HANDOUTS)] = ()
    dice_tables: Annotated[tuple[DiceTable, ...], Meta(max_length=MOST_TABLES), shelved()] = ()
    stage: Production = Production()

    def roster(self) -> Iterator[AnySheet]:
        """Yield a sheet for each fighter who is there from the start."""
        present = (sheet for sheet in self.fighters if not sheet.waits_offstage)
        return (sheet for sheet in present for _ in range(sheet.count))

    def script(self) -> Sequence[Scene]:
        """List the scenes to play, which a game may add to. With none, the match is one fight."""
        return self.scenes

    def doubt(self) -> Misfit | None:
        """Give what is allowed but hardly meant, for the form to point at."""
        return None

    def validate(self) -> None:
        """Raise `BadInput` to refuse the file. The loader calls this on any struct that has it."""
        if sum(sheet.count for sheet in self.fighters) > MOST_FIGHTERS:
            raise BadInput("engine.limit.fighters", most=MOST_FIGHTERS)
        names = [fold(name) for sheet in self.fighters for name in (sheet.name, sheet.alias)]
        for sheet in self.fighters:
            if sheet.alias and names.count(fold(sheet.alias)) > 1:
                raise BadInput("engine.refused.alias", name=sheet.alias)


class Changing(Struct):
    """A part of the state that play changes. With `dict=True` it can have cached properties."""

    def drop_caches(self) -> None:
        """Have each `cached_property` worked out again.

        The engine calls this after every control and, on the state, when a sheet comes in.
        """
        getattr(self, "__dict__", {}).clear()


class Actor(Changing, kw_only=True):
    """Someone who can be asked and told. Whoever holds `seat` sees their secrets."""

    id: str = ""
    name: Name = "GM"
    seat: str = GM
    bot: Annotated[bool, INTERNAL] = False
    out: Annotated[bool, INTERNAL] = False  # never deleted, since paused rules hold them
    orders: list[str] = []  # standing orders


class Fighter[AnySheet: Sheet](Actor, kw_only=True):
    sheet: AnySheet
    side: Name = "?"
    stranger: Annotated[bool, INTERNAL] = False  # no player has heard of them; see `State.meet`

    @property
    def is_down(self) -> bool:
        """Whether they have fallen, even if they are still in the scene."""
        return self.out

    @property
    def leader(self) -> str:
        """The id of the fighter with whom this one enters, leaves and takes sides."""
        return ""


def _ids_for(fighter: Fighter[Any]) -> Iterator[str]:
    """Yield the ids that a fighter could have, in order.

    A stranger's are derived from their name, so that players cannot count the hidden.
    """
    if not fighter.stranger:
        return (f"f{n}" for n in count(1))
    return map(partial(_id_by_name, fighter.sheet.name), count())


@lru_cache(maxsize=1024)
def _id_by_name(name: str, number: int) -> str:
    return "f" + blake2s(f"{number} {name}".encode(), digest_size=4).hexdigest()


def _unused_name(sheet: Sheet, others: Iterable[Actor]) -> str:
    """Give the sheet's name, with a number if there are several or another has it."""
    taken = [other.name for other in others]
    if sheet.count == 1 and sheet.name not in taken:
        return sheet.name
    numbered = (f"{sheet.name[:60]} {n}" for n in range(1 + (sheet.name in taken), 1000))
    return next(name for name in numbered if name not in taken)


def _comes_from(sheet: Sheet, name: str) -> bool:
    """Whether a name is the sheet's, numbered or not, and so not one that the GM typed."""
    return name == sheet.name or bool(re.fullmatch(re.escape(sheet.name[:60]) + r" \d+", name))


def swapping(first: str, second: str) -> Callable[[str], str]:
    """Make the function that exchanges two ids, or two sides."""
    return lambda each: second if each == first else first if each == second else each


_earlier: ContextVar[tuple[dict[str, str], dict[str, str]]] = ContextVar("earlier")


@contextmanager
def following(seats: dict[str, str], reserved_ids: dict[str, str]) -> Iterator[None]:
    """Have a state that a game's `setup` makes inside go on with an earlier one's seats and ids."""
    with _earlier.set((seats, reserved_ids)):
        yield


def _first_seats() -> dict[str, str]:
    return dict(_earlier.get(({GM: "GM"}, {}))[0])


def _first_reserved_ids() -> dict[str, str]:
    return dict(_earlier.get(({}, {}))[1])


class State[AnyFighter: Fighter[Any]](Changing, kw_only=True):
    fighters: list[AnyFighter] = []
    gm: Annotated[Actor, INTERNAL] = field(default_factory=lambda: Actor(id=GM))
    seats: dict[str, str] = field(default_factory=_first_seats)  # id to name
    round: Annotated[int, Meta(ge=0, le=999)] = 0
    over: Annotated[bool, INTERNAL] = False
    winners: list[str] = []  # sides
    # Ids of seats and fighters that an undo took away, which nobody may be given. While the undo
    # replays later inputs, each has its holder's name, so that they can get it back.
    reserved_ids: Annotated[dict[str, str], INTERNAL] = field(default_factory=_first_reserved_ids)
    # How deep abilities have set each other off, and how many since the first; for their cap.
    nested: Annotated[int, INTERNAL] = 0
    chained: Annotated[int, INTERNAL] = 0
    story: Annotated[Story, INTERNAL] = field(default_factory=Story)

    def fighter(self, fighter_id: str) -> AnyFighter:
        for fighter in self.fighters:
            if fighter.id == fighter_id:
                return fighter
        raise KeyError(fighter_id)

    def standing(self) -> list[AnyFighter]:
        return [fighter for fighter in self.fighters if not fighter.out]

    def enlist(self, fighter: AnyFighter, owner: Fighter[Any] | None = None) -> AnyFighter:
        """Add a fighter, with the id, name, side and seat that their sheet or owner implies."""
        if len(self.fighters) >= MOST_FIGHTERS:
            raise Refused("engine.limit.fighters", most=MOST_FIGHTERS)
        if fighter.stranger:
            fighter.sheet = replace(fighter.sheet, count=1)  # the first of several has no number
        sheet: Sheet = fighter.sheet
        fighter.id = self._unused_id(fighter, self.fighters)
        fighter.name = _unused_name(sheet, self.fighters)
        if owner:
            fighter.side, fighter.seat, fighter.bot = owner.side, owner.seat, owner.bot
        else:
            fighter.side, fighter.bot = sheet.side or fighter.name, sheet.bot
            fighter.seat = GM if sheet.npc else self._seat_of(sheet.player or fighter.name)
        met = self._met()
        self.fighters.append(fighter)
        self.drop_caches()
        if not fighter.stranger and len(met) < len(self.fighters) - 1:
            self._name_among(met, fighter)
        return fighter

    def meet(self, fighter: AnyFighter) -> None:
        """Make a stranger known. Call this before the players first hear of them.

        They take the id and the name that they would have if there were no other strangers, so
        that no gap gives those away. A stranger who had either gets theirs in exchange.
        """
        if fighter.stranger:
            met = self._met()
            if (new := self._unused_id(fighter, met)) != fighter.id:
                self.exchange_ids(swapping(fighter.id, new))
            self._name_among(met, fighter)
            fighter.stranger = False

    def exchange_ids(self, swap: Callable[[str], str]) -> None:
        """Swap two fighters' ids. A game that refers to strangers extends this and the next."""
        for fighter in self.fighters:
            fighter.id = swap(fighter.id)
        self.story.change_ids(swap)

    def exchange_sides(self, swap: Callable[[str], str]) -> None:
        for fighter in self.fighters:
            fighter.side = swap(fighter.side)

    def sees(self, seat: str, fighter: AnyFighter) -> bool:
        """Whether a seat sees a fighter, unless `Game.sees` says otherwise."""
        return not fighter.stranger or seat in (GM, fighter.seat)

    def apparent_seat(self) -> str:
        """Give the seat that seems to be acting, to one who cannot see the fighter who is."""
        return GM

    def is_closed(self, fighter: AnyFighter, seat: str) -> bool:
        """Whether a seat knows of a sheet only the gauges and the abilities in `story.closed`."""
        return fighter.id in self.story.closed and seat not in (GM, fighter.seat)

    def show_ability(self, fighter: AnyFighter, name: str) -> None:
        """Note that the table has seen an ability used, so that a closed sheet shows it."""
        if name not in self.story.closed.get(fighter.id, [name]):
            self.story.closed[fighter.id].append(name)

    # A game extends the next five to fit the story and the GM's standard controls to its rules.

    def leave_scene(self, fighter: AnyFighter) -> None:
        fighter.out = True

    def enter_scene(self, fighter: AnyFighter) -> None:
        fighter.out = False

    def reseat(self, fighter: AnyFighter, seat: str) -> None:
        fighter.seat = seat

    def hand_to_bot(self, fighter: AnyFighter, bot: bool) -> None:
        fighter.bot = bot

    def bring_back(self, fighter: AnyFighter) -> None:
        fighter.out = False

    def ids_not_in(self, other: State[Any]) -> dict[str, str]:
        """Map the ids that `other` lacks to the names of their seats and fighters.

        Strangers are left out: only a namesake can get such an id, and a gap would give them away.
        """
        names = self.seats | {fighter.id: fighter.sheet.name for fighter in self._met()}
        kept = {*other.seats, *(fighter.id for fighter in other.fighters)}
        return {id_: name for id_, name in names.items() if id_ not in kept}

    def _unused_id(self, fighter: AnyFighter, others: Iterable[Actor]) -> str:
        taken = {other.id for other in others}
        return self._first_free(_ids_for(fighter), taken, fighter.sheet.name)

    def _first_free(self, ids: Iterable[str], taken: Container[str], name: str) -> str:
        free = (id_ for id_ in ids if id_ not in taken)
        return next(id_ for id_ in free if self.reserved_ids.get(id_, name) == name)

    def _met(self) -> list[AnyFighter]:
        return [fighter for fighter in self.fighters if not fighter.stranger]

    def _name_among(self, met: list[AnyFighter], fighter: AnyFighter) -> None:
        """Rename a fighter as if there were none but `met`, swapping with whoever has the name."""
        sheet: Sheet = fighter.sheet
        if not _comes_from(sheet, fighter.name):
            return
        old, new = fighter.name, _unused_name(sheet, met)
        for other in self.fighters:
            if other is fighter or other.name == new:
                other.name = new if other is fighter else old
        # A seat or a side that was given no name has the fighter's.
        if not (sheet.npc or sheet.player) and self.seats[fighter.seat] == old:
            self.seats[fighter.seat] = new
        misnamed = not sheet.side and fighter.side != new and _comes_from(sheet, fighter.side)
        if misnamed and all(other.side != new for other in met):
            self.exchange_sides(swapping(fighter.side, new))

    def _seat_of(self, player: str) -> str:
        """Find a player's seat by their name, or add one."""
        for seat, name in self.seats.items():
            if name == player and seat != GM:
                return seat
        if len(self.seats) >= MOST_SEATS:
            raise Refused("engine.limit.seats", most=MOST_SEATS)
        seat = self._first_free((f"p{n}" for n in count(1)), self.seats, player)
        self.seats[seat] = player
        return seat
