"""An evening's play as it stands."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from gyoji.engine.abilities.definition import Holder
from gyoji.engine.referee import Referee
from gyoji.engine.state import INTERNAL, State
from gyoji.games.shinen.model.deck import Deck, deck_of
from gyoji.games.shinen.model.definitions import Card, Hardness
from gyoji.games.shinen.model.effects import Effect
from gyoji.games.shinen.model.formulas import Formulas
from gyoji.games.shinen.model.sheet import CharacterSheet, Library, Options, Value, Years
from gyoji.games.shinen.model.terms import Verdict

LEAST_LIFE = -999


class Character(Holder[CharacterSheet, Effect], kw_only=True):
    """A character in play."""

    life: Annotated[int, Meta(ge=LEAST_LIFE, le=999)]
    mind: Annotated[int, Meta(ge=0, le=999)]
    years_left: Years
    weapon_hardness: Hardness
    shield_hardness: Hardness
    layers: list[Value]  # of armour; a destroyed layer absorbs 0
    modifier: Annotated[int, Meta(ge=-30, le=30)] = 0  # to every check
    ruling: Annotated[Verdict | None, INTERNAL] = None
    returning: Annotated[bool, INTERNAL] = False  # they have come back, and may be owed cards
    dealt: Annotated[bool, INTERNAL] = False
    hand: Annotated[list[int], INTERNAL] = []  # the secret; its size is public

    berserk: Annotated[bool, INTERNAL] = False
    prone: bool = False
    disarmed: bool = False
    casting: Annotated[int, INTERNAL] = 0  # which of the sheet's spells
    progress: Annotated[int, INTERNAL] = 0
    interrupting: Annotated[bool, INTERNAL] = False

    # This round.
    free: Annotated[int, Meta(ge=0, le=99)] = 0
    acts_at: Value = 0
    delayed: Annotated[bool, INTERNAL] = False
    acted: Annotated[bool, INTERNAL] = False
    resting: Annotated[bool, INTERNAL] = False
    finishing: Annotated[bool, INTERNAL] = False  # they acted, and did not say that more follows
    done: bool = False

    @property
    def actions(self) -> int:
        """How many actions they can pay for, with free actions and cards (SE-27)."""
        return self.free + len(self.hand)

    @property
    def armed(self) -> bool:
        """Whether they hold a weapon that can parry, break and be dropped."""
        return self.weapon_hardness > 0 and not self.disarmed

    @property
    def can_parry(self) -> bool:
        return self.armed or self.shield_hardness > 0

    @property
    def dying(self) -> bool:
        """Whether they have no life left, and no berserk to keep them going (SE-14)."""
        return self.life <= 0 and not self.berserk

    @property
    def unconscious(self) -> bool:
        return self.out and self.mind == 0 and self.life > 0

    def stand_down(self) -> None:
        """End what lasts only as long as they fight, but for berserk, whose end can kill."""
        self.prone = self.disarmed = self.interrupting = self.resting = False
        self.free = self.progress = 0


class _Declared(Struct, frozen=True):
    """Something declared by a control, which waits for the action in hand to end."""

    who: str


class CheckCall(_Declared, frozen=True, tag="CheckCall"):
    """A check to be made."""

    skill: str
    target: int
    modifier: int = 0


class DreamCall(_Declared, frozen=True, tag="DreamCall"):
    """A dream to be walked."""

    target: int
    modifier: int = 0


class CardCall(_Declared, frozen=True, tag="CardCall"):
    """A card that has been played outside a fight, and has yet to take effect."""

    card: int


class SpellCall(_Declared, frozen=True, tag="SpellCall"):
    """A spell to be cast by the short procedure."""

    spell: int | None = None  # None: the caster is asked
    victim: str = ""
    backlash: int | None = None  # the GM's total


class BlowCall(_Declared, frozen=True, tag="BlowCall"):
    """A blow that the GM deals."""

    effect: int
    mental: bool
    pierces: int


type Call = CheckCall | DreamCall | SpellCall | BlowCall | CardCall


class ShinenState(State[Character], kw_only=True, dict=True):
    """A whole evening: its characters, what they have declared and the fight, if there is one."""

    options: Options = Options()
    verses: Annotated[dict[int, str], INTERNAL] = {}
    formulas: Annotated[Formulas, INTERNAL] = Formulas()
    cards: Annotated[tuple[Card, ...], INTERNAL] = ()  # the table's own; they never change
    library: Annotated[Library, INTERNAL] = Library()
    calls: Annotated[list[Call], INTERNAL] = []
    turn: Annotated[str, INTERNAL] = ""  # whose
    # A turn's prompt is open and nothing has begun, so something else can still go first.
    between_actions: Annotated[bool, INTERNAL] = False

    @cached_property
    def deck(self) -> Deck:
        return deck_of(self.cards)

    def work_out(
        self, formula: str, who: Character, numbers: tuple[int, ...], ref: Referee | None = None
    ) -> int:
        """Work one of the table's formulas out. With no `ref`, its dice give their mean."""
        found = self.formulas.given(formula, numbers)
        return found if isinstance(found, int) else found(self, who, ref)

    @property
    def fighting(self) -> bool:
        return self.story.stage == "fight" and not self.over

    def leave_scene(self, fighter: Character) -> None:
        fighter.out = True
        fighter.stand_down()

    def enter_scene(self, fighter: Character) -> None:
        self.meet(fighter)  # a match stored by 0.1.0 keeps its offstage cast as strangers
        fighter.out, fighter.returning = False, True

    def bring_back(self, fighter: Character) -> None:
        """Put them back in play, with enough life and mind to stay up."""
        self.meet(fighter)
        fighter.out, fighter.life, fighter.mind = False, max(1, fighter.life), max(1, fighter.mind)

    def present(self) -> list[Character]:
        """Those who are in the scene, standing or fallen."""
        return [who for who in self.fighters if who.id not in self.story.absent]

    def within_reach(self) -> list[Character]:
        """Those at whom a spell can be cast: the standing and the unconscious."""
        return [who for who in self.present() if not who.out or who.unconscious]

    def foes(self, of: Character) -> list[Character]:
        return [w for w in self.fighters if not w.out and w.side != of.side]

    def contested(self) -> bool:
        """Whether more than one side is on stage."""
        return len({who.side for who in self.fighters if not who.out}) > 1
