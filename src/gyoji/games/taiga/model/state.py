"""A fight as plain data."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from gyoji.engine.abilities.definition import Holder
from gyoji.engine.effects import Effect
from gyoji.engine.state import INTERNAL, State
from gyoji.games.taiga.model.arts import Art
from gyoji.games.taiga.model.bounds import MOST_HP, ROWS, Life, Money, Score, as_score
from gyoji.games.taiga.model.formulas import Formulas
from gyoji.games.taiga.model.gear import Item
from gyoji.games.taiga.model.modes import Mode
from gyoji.games.taiga.model.sheet import Options, WarriorSheet
from gyoji.games.taiga.model.shelf import Repertoire, repertoire
from gyoji.games.taiga.model.terms import (
    Grade,
    Ground,
    ItemKind,
    Phase,
    Role,
    Stat,
    Status,
    Timing,
    Value,
)
from gyoji.games.taiga.model.verbs import AnyEffect

UNCONSCIOUS_AT = -11
LIE_LOW = "lie_low"  # a standing order


class Warrior(Holder[WarriorSheet, AnyEffect], kw_only=True, dict=True):
    """A fighter. At 0 HP they are down and may yet rise (HR-45); `out` is for good."""

    sheet: Annotated[WarriorSheet, INTERNAL]
    role: Annotated[Role, INTERNAL] = Role.PERSON
    master: str = ""
    hp: Annotated[int, Meta(ge=-MOST_HP, le=MOST_HP)] = 1
    most_hp: Life = 1
    stats: dict[Stat, Score] = {}
    uses: dict[str, Score] = {}  # a spent skill stays, at 0
    art_uses: dict[str, Score] = {}
    gear: dict[ItemKind, Item] = {}
    bag: Annotated[list[Item], INTERNAL] = []
    money: Money = 0
    wealth: Money = 0
    row: Annotated[int, INTERNAL] = 1  # changed only by `field.place`, which ends 鉄壁
    initiative: Annotated[int, Meta(ge=-9999, le=9999)] = 0  # negative while delaying
    keeps_initiative: Annotated[bool, INTERNAL] = False  # down when the last round ended
    waiting: bool = False  # their count has not come up yet this round
    actions: Score = 0
    moves: Score = 0
    effects: dict[Status, Effect] = {}
    shape: Stat | None = None
    flying: bool = False
    riding: Annotated[bool, INTERNAL] = False
    carrying: Annotated[bool, INTERNAL] = False  # a pet under its master
    links: list[str] = []  # 念話
    borrowed: Annotated[str | None, INTERNAL] = None  # 幻覚 stands in for it this turn
    ruling: Annotated[Grade | None, INTERNAL] = None  # the GM's word on their next roll
    hidden: Annotated[bool, INTERNAL] = False
    last_seen: Annotated[int | None, INTERNAL] = None  # the row in which they hid

    @cached_property
    def kept(self) -> tuple[object, Any]:
        """What their kit was last made from, and that kit. `kit_of` keeps it up."""
        return None, None

    @property
    def is_down(self) -> bool:
        return self.out or self.hp <= 0

    @property
    def up(self) -> bool:
        return self.hp > 0 and not self.out

    @property
    def alert(self) -> bool:
        return self.hp > 0 and not self.out and Status.STUNNED not in self.effects

    @property
    def undiscovered(self) -> bool:
        """Whether enemies do not even know that they exist."""
        return self.hidden and self.last_seen is None

    @property
    def off_field(self) -> bool:
        return not 0 < self.row <= ROWS

    @property
    def rights(self) -> int:
        """How many moves are at hand, since an action can be turned into one (HR-08)."""
        return self.moves + self.actions

    @property
    def leader(self) -> str:
        return self.master

    def copy(self) -> Warrior:
        """Copy them, to try a defence out. The copy starts with their kit."""
        twin = replace(
            self, uses={**self.uses}, art_uses={**self.art_uses}, effects={**self.effects}
        )
        twin.marks, twin.counts, twin.kept = [*self.marks], [*map(replace, self.counts)], self.kept
        return twin

    def grant_rights(self) -> None:
        """Give one action and one move (HR-05)."""
        self.actions, self.moves = as_score(self.actions + 1), as_score(self.moves + 1)

    def pay_moves(self, count: int) -> None:
        """Spend moves, and then actions for any that are lacking (HR-08)."""
        self.actions = as_score(self.actions - as_score(count - self.moves))
        self.moves = as_score(self.moves - count)

    def pay_action(self) -> None:
        self.actions = as_score(self.actions - 1)

    def uses_of(self, mode: Mode) -> int:
        purse = self.art_uses if mode.is_paid_as_an_art else self.uses
        return purse.get(mode.spends or mode.name, 0)

    def can_pay(self, mode: Mode) -> bool:
        return not mode.counted or self.uses_of(mode) > 0

    def pay_for(self, mode: Mode) -> bool:
        """Use up one use of a skill or an art. True if it was only an illusion of the skill."""
        if not mode.is_paid_as_an_art:
            return self.spend(mode.spends or mode.name)
        self.art_uses[mode.name] = as_score(self.uses_of(mode) - 1)
        return False

    def spend(self, skill: str) -> bool:
        self.uses[skill] = as_score(self.uses.get(skill, 0) - 1)
        if self.borrowed != skill:
            return False
        self.borrowed = None
        if not self.uses[skill] and skill not in self.sheet.skills:
            del self.uses[skill]
        return True


class Turn(Struct):
    """The turn in progress."""

    who: str
    extra: str = ""  # "A" or "B" inside 連続行動
    begun: bool = False  # too late to delay
    moved: bool = False
    gale_step: bool = False


class Trap(Struct):
    """A trap that waits in a row."""

    setter: str
    side: str
    row: int
    power: int
    found: bool = False
    paid: str = ""  # the skill whose use it took, which enemies must not see go
    illusory: bool = False


class TaigaState(State[Warrior], kw_only=True, dict=True):
    """The whole of a match."""

    options: Options = Options()
    items: Annotated[tuple[Item, ...], INTERNAL] = ()  # the scenario's own
    skills: Annotated[tuple[Art, ...], INTERNAL] = ()
    formulas: Formulas = Formulas()
    party: str = ""  # the side that the budget belongs to
    budget: Money = 0
    reward: Money = 0
    phase: Annotated[Phase, INTERNAL] = Phase.OPENING
    turn: Annotated[Turn | None, INTERNAL] = None
    ambushers: str = ""  # a side, until the first round ends
    ground: Ground | None = None
    unfooled: list[str] = []  # those who know that the ground is an illusion
    traps: Annotated[list[Trap], INTERNAL] = []

    @cached_property
    def repertoire(self) -> Repertoire:
        """Sum up the match's definitions.

        If anyone has a mark, nothing is ruled out, since its definition may be gone.
        """
        arts, items = self.skills, self.items
        for who in self.fighters:
            if who.marks:
                return Repertoire(frozenset((*Timing, *Value)), reaches_others=True)
            arts += who.sheet.arts
            items += (*who.sheet.items, *who.gear.values(), *who.bag)
        return repertoire(arts, (*[item for item in items if item.effects],))

    def exchange_ids(self, swap: Callable[[str], str]) -> None:
        super().exchange_ids(swap)
        for who in self.fighters:
            who.master, who.links = swap(who.master), [*map(swap, who.links)]
            who.marks = [replace(m, by=swap(m.by), about=swap(m.about)) for m in who.marks]
            for count in who.counts:
                count.about = swap(count.about)
        for trap in self.traps:
            trap.setter = swap(trap.setter)
        self.unfooled = [*map(swap, self.unfooled)]
        if self.turn:
            self.turn.who = swap(self.turn.who)

    def exchange_sides(self, swap: Callable[[str], str]) -> None:
        super().exchange_sides(swap)
        for trap in self.traps:
            trap.side = swap(trap.side)
        self.party, self.ambushers = swap(self.party), swap(self.ambushers)

    def show(self, who: Warrior, name: str) -> None:
        """Put a skill that has been used on a closed sheet, unless it was used in hiding."""
        if not who.hidden:
            self.show_ability(who, name)

    def is_discreet(self, who: Warrior) -> bool:
        """Whether a wait for a warrior's reaction could tell what is on their closed sheet."""
        return who.id in self.story.closed and not who.bot

    def combatants(self) -> list[Warrior]:
        """Everyone who is standing, in sight or not. A barrier is on nobody's count."""
        return [w for w in self.fighters if w.hp > 0 and not w.out and w.role is not Role.BARRIER]

    def contested(self) -> bool:
        """Whether more than one side is standing."""
        side = None
        for who in self.fighters:
            if who.side != side and who.up and who.role is not Role.BARRIER:
                if side is not None:
                    return True
                side = who.side
        return False

    def side_of(self, who: Warrior) -> list[Warrior]:
        return [other for other in self.fighters if other.side == who.side]

    def foes(self, who: Warrior) -> list[Warrior]:
        """The enemies who are standing and in sight."""
        return [
            w
            for w in self.fighters
            if w.side != who.side and w.hp > 0 and not (w.out or w.hidden or w.role is Role.BARRIER)
        ]

    def friends(self, who: Warrior) -> list[Warrior]:
        """`who`, and the allies in sight, standing or down."""
        return [
            w
            for w in self.fighters
            if w.side == who.side
            and (w is who or not (w.out or w.hidden or w.role is Role.BARRIER))
        ]

    def mount_of(self, rider: Warrior) -> Warrior | None:
        return next((w for w in self.fighters if w.carrying and w.master == rider.id), None)
