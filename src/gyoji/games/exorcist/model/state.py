"""A mission in progress."""

from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from gyoji.engine.abilities.definition import Holder
from gyoji.engine.effects import Effect
from gyoji.engine.state import INTERNAL, State
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.gear import Small
from gyoji.games.exorcist.model.options import Options
from gyoji.games.exorcist.model.profile import Profile, derive
from gyoji.games.exorcist.model.sheet import Count, UnitSheet
from gyoji.games.exorcist.model.terms import Omen, Phase, Prop, Ward
from gyoji.games.exorcist.model.verbs import AnyVerb

Rounds = Annotated[int, Meta(ge=1, le=99)]


class Made(Struct):
    """An item from 加護造形."""

    item: Annotated[str, INTERNAL]
    uses: Small
    left: Rounds


class Held(Struct):
    """An effect of 後々先々. Every other seat knows it as None."""

    omen: Omen | None
    left: int


class Copy(Struct):
    """An art held by 式素複製."""

    art: Annotated[str, INTERNAL]
    source: str
    left: Rounds


class Allegiance(Struct):
    """Whose a puppet really is."""

    side: str
    seat: str
    bot: bool


class Unit(Holder[UnitSheet, AnyVerb], kw_only=True, omit_defaults=True, dict=True):
    """A fighter on the map."""

    at: Annotated[int, INTERNAL] = 0
    hp: Count = 1  # a 界異's 強度
    mp: Count = 1
    evasion: Annotated[int, Meta(ge=0, le=99)] = 0
    dash_dice: Annotated[int, INTERNAL] = 0  # evasion dice from 戦術機動, until their next turn
    equipped: Annotated[tuple[str, ...], INTERNAL] = ()  # what they last attacked with
    items: dict[str, Count] = {}
    effects: dict[str, Effect] = {}
    made: list[Made] = []
    copies: list[Copy] = []
    omens: Annotated[list[Held], INTERNAL] = []
    cast: Annotated[list[str], INTERNAL] = []  # since their turn last began
    passers: list[str] = []  # who has walked past since then
    cursed_by: list[str] = []  # whose effects they have failed to resist
    pegged_by: list[str] = []
    owner: str = ""  # of a servant or a relay
    relay: Annotated[bool, INTERNAL] = False
    true_allegiance: Annotated[Allegiance | None, INTERNAL] = None  # while a puppet
    lure: Annotated[int | None, INTERNAL] = None  # where a decoy draws their next turn
    ruling: Annotated[bool | None, INTERNAL] = None  # the GM's, on their next check
    lot: Count = 0  # breaks ties of 巧; the higher goes first
    budget: Count = 0
    slots: Small = 0
    shop: str = ""  # the kind of ware that their last 余暇 slot went on
    outlined: Annotated[bool, INTERNAL] = False  # in a seat's view: the sheet is closed to it
    ready: Annotated[bool, INTERNAL] = False  # done with creation, or with 余暇

    @property
    def leader(self) -> str:
        return self.owner

    @cached_property
    def profile(self) -> Profile:
        """The derived values.

        A rule that changes the sheet, the effects, the made items or what is in hand calls
        `drop_caches`.
        """
        effects = tuple([(status, effect.amount) for status, effect in self.effects.items()])
        return derive(self.sheet, self.equipped, effects, tuple([made.item for made in self.made]))

    def amend(self, **changes: Any) -> None:
        """Change fields of the sheet."""
        self.sheet = replace(self.sheet, **changes)
        self.drop_caches()

    def copied_arts(self) -> dict[str, int]:
        """The rounds left of each copied art. The same art from two sources is one art."""
        left: dict[str, int] = {}
        for copy in self.copies:
            left[copy.art] = max(copy.left, left.get(copy.art, 0))
        return left


class Thing(Struct):
    """An object on the map."""

    prop: Prop
    at: int
    toughness: int
    armour: int = 0
    owner: str = ""


class Peg(Struct):
    """A planted 祓串, and the 結界 strung from it."""

    at: int
    owner: str
    ward: Ward | None = None
    size: int = 0  # 1, 5 or 9 squares


class Turn(Struct):
    """What has been done in the turn under way."""

    who: int = -1  # a place in `fighters`; -1 between turns
    origin: int = 0
    moved: int = 0
    stuck: bool = False  # began inside a 障壁結界
    attacked: bool = False
    activated: bool = False  # has rolled an activation check
    dashed: bool = False
    doubled: bool = False
    used: list[str] = []  # skills and gear, by name
    swapped: bool = False
    winnings: int = 0


class ExorcistState(State[Unit], kw_only=True):
    """Everything about a mission in progress."""

    map: Annotated[str, INTERNAL]
    options: Options = Options()
    abilities: Annotated[tuple[Definition, ...], INTERNAL] = ()  # the scenario's own
    # The triggers and stats that those and the sheets' own use. Empty if there are none.
    own_words: Annotated[tuple[str, ...], INTERNAL] = ()
    pay: Count = 0
    slots: Small = 0
    phase: Annotated[Phase, INTERNAL] = Phase.CREATION
    things: Annotated[list[Thing], INTERNAL] = []
    pegs: Annotated[list[Peg], INTERNAL] = []
    queue: Annotated[list[int], INTERNAL] = []  # who is still to act this round
    # The order of play, for a seat that cannot work it out from closed sheets. `known` sets it.
    order: Annotated[list[int], INTERNAL] = []
    turn: Annotated[Turn, INTERNAL] = field(default_factory=Turn)
    arts: Annotated[tuple[str, ...], INTERNAL] = ()  # in play, and so listening at every moment
    dealt: Annotated[int, INTERNAL] = 0  # damage this round
    swung: Annotated[bool, INTERNAL] = False
    stalled: Annotated[int, INTERNAL] = 0  # rounds of attacks that hurt nobody

    def reseat(self, fighter: Unit, seat: str) -> None:
        """Change who plays a fighter. A puppet goes to that seat when they are released."""
        (fighter.true_allegiance or fighter).seat = seat

    def is_acting(self, unit: Unit) -> bool:
        return self.turn.who >= 0 and self.fighters[self.turn.who] is unit

    def contested(self) -> bool:
        """Whether two sides still stand. Followers do not count, nor does 傀儡."""
        first = ""
        for unit in self.fighters:
            if not (unit.out or unit.owner):
                side = (unit.true_allegiance or unit).side
                if side != (first := first or side):
                    return True
        return False

    def foes(self, unit: Unit) -> list[Unit]:
        side = unit.side
        return [other for other in self.fighters if not other.out and other.side != side]

    def followers(self, unit: Unit) -> list[Unit]:
        return [other for other in self.fighters if other.owner == unit.id and not other.out]

    def bring_into_play(self, art: str | None) -> None:
        if art and art not in self.arts:
            self.arts += (art,)

    def listen_for(self, own: tuple[Definition, ...]) -> None:
        """Have the rules consult everyone at the triggers and for the stats that these use."""
        for definition in own:
            self.own_words += tuple(each for each in definition.used if each not in self.own_words)
