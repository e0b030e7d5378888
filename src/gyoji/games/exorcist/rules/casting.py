"""What all arts share: who may cast what, its cost, and the activation check."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from gyoji.engine.abilities.scope import Scope
from gyoji.engine.abilities.using import spend as spend_use
from gyoji.engine.abilities.using import uses_left
from gyoji.engine.moments import Moment
from gyoji.engine.prompts import Label
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.book import about
from gyoji.games.exorcist.model.definition import Definition
from gyoji.games.exorcist.model.kit import spend, stock
from gyoji.games.exorcist.model.names import said
from gyoji.games.exorcist.model.profile import Profile
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Item, Stat, Status
from gyoji.games.exorcist.model.words import Aim, Attribute, Kind
from gyoji.games.exorcist.rules import aiming
from gyoji.games.exorcist.rules.checks import check
from gyoji.games.exorcist.rules.choices import Choice, RolledChoice
from gyoji.games.exorcist.rules.damage import can_pay, pay
from gyoji.games.exorcist.rules.triggers import number
from gyoji.text.message import Msg, Text

ONCE_BY_OPTION = ("術絡祈祷", Art.FORESIGHT)  # the arts that `one_cast` limits


class KnownArt(NamedTuple):
    """An art as one caster has it, learned or copied."""

    art: str
    level: int  # 術
    sources: list[UnitSheet]  # of those who learned it
    skills: list[str]  # as `coded_skills` gives them


class Cast(RolledChoice, frozen=True, tag="Cast"):
    """One way of casting an art: a definition, or else one that the art's own module offers."""

    art: str
    cost: int
    way: str | None = None
    target: Unit | None = None
    replaces_attack: bool = False
    checked: bool = True
    dolls: int = 0  # 形代, paid with the 霊力
    steps: int = 0  # how much harder the check is
    definition: Definition | None = None

    @property
    def id(self) -> str:
        parts = (self.art, self.way, self.target.id if self.target else "", str(self.cost))
        return "/".join(filter(None, parts))

    @property
    def name(self) -> Text:
        if self.way and (self.definition.short if self.definition else self.way in Status):
            return Msg("mode.styled", mode=said(self.art), style=said(self.way))
        return said(self.way or self.art)

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        key = "cast.instead" if self.replaces_attack else "cast.label"
        text = Msg(key, name=self.name, cost=self.cost) if self.cost else self.name
        hint = about(self.definition or unit.sheet.book[self.way or self.art])
        if self.target:
            group = Msg("group.cast_at", target=self.target)
            return Label(text, hint, group, grid.cell(self.target.at))
        return Label(text, hint, Msg("group.art"))

    def has_odds(self, state: ExorcistState, unit: Unit) -> bool:
        """Whether they can be known, which a closed sheet's resistance cannot."""
        if self.definition and self.definition.resist and not self.target:
            return not any(state.is_closed(other, unit.seat) for other in state.standing())
        return not (self.target and state.is_closed(self.target, unit.seat))

    def scope(self, state: ExorcistState, unit: Unit, known: KnownArt) -> Scope:
        assert self.definition
        at = aiming.scope(state, unit, self.definition, known.level)
        at.situation.name, at.targets = self.name, [self.target] if self.target else []
        return at

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> bool:
        known, cast = known_art(state, unit, self.art), self
        at = self.scope(state, unit, known) if self.definition else None
        if at and at.ability.aim is Aim.SQUARE and at.ability.bands != "N":
            # The check depends on the range, so the square is picked first.
            if not aiming.ask_centre(ref, at, rolled=False):
                return False
            cast = replace(self, steps=aiming.steps_to(at, at.situation.centre))
        state.turn.attacked |= self.replaces_attack
        if at:
            spend_use(at)
        if not activate(ref, state, unit, known, cast):
            return False
        if at:
            return aiming.carry_out(ref, at)
        return WORKS.handlers[self.art](ref, state, unit, known, self) is not False


# An art that is a game of its own says how it can be cast, and what it does: False if nothing.
WAYS = Moment[Callable[[ExorcistState, Unit, KnownArt], Iterable[Cast]]]()
WORKS = Moment[Callable[[Referee, ExorcistState, Unit, KnownArt, Cast], bool | None]]()
# An art that stands for others says which.
LENDS = Moment[Callable[[ExorcistState, Unit, KnownArt], list[KnownArt]]]()


def activate(ref: Referee, state: ExorcistState, unit: Unit, known: KnownArt, cast: Cast) -> bool:
    """Pay for a cast and roll its check. The cost and the use count even if it fails."""
    unit.cast.append(known.art)
    state.bring_into_play(known.art)
    for shown in filter(None, (unit.sheet.art, cast.way)):
        state.show_ability(unit, shown)
    key = "cast.own" if known.art == unit.sheet.art else "cast.copy"
    ref.tell(key, who=unit, name=cast.name, level=known.level)
    pay(ref, unit, cast.cost)
    if cast.dolls:
        spend(unit, Item.DOLL, cast.dolls)
        ref.tell("supply.used", who=unit, item=Item.DOLL, left=stock(unit, Item.DOLL))
    if not cast.checked:
        return True
    own_turn = state.is_acting(unit)
    state.turn.activated |= own_turn
    steps = cast.steps + (own_turn and state.turn.dashed)
    dice = activation_dice(state, unit, known)
    return check(ref, state, unit, "cast", dice, steps, cast.target).passed


def activation_dice(state: ExorcistState, unit: Unit, known: KnownArt) -> int:
    it = unit.profile
    dice = it.stats[Stat.SPIRIT] + known.level + it.cast_dice
    return number(state, unit, Attribute.CAST_DICE, dice)


def skills_of(state: ExorcistState, unit: Unit) -> list[str]:
    """A fighter's active skills, less those that the GM has banned (EX-01)."""
    skills, banned = unit.profile.skills, state.options.banned_skills
    return [skill for skill in skills if skill not in banned] if banned else skills


def coded_skills(state: ExorcistState, unit: Unit) -> list[str]:
    """The skills that an art's module may read: none that a table has given effects of its own."""
    skills, book = skills_of(state, unit), unit.profile.book
    return [skill for skill in skills if not (book[skill].art and book[skill].effects)]


def has_coded(unit: Unit, art: str) -> bool:
    """Whether a fighter has learned an art of its own module, which no definition replaces."""
    return unit.sheet.art == art and not unit.profile.book[art].effects


def known_arts(state: ExorcistState, unit: Unit) -> list[KnownArt]:
    """The arts that a fighter can cast: their own, or those that it lends."""
    sheet, allows = unit.sheet, state.options.allows
    if not sheet.art or not allows(sheet.art) or (it := unit.profile).artless > 0:
        return []
    own = KnownArt(sheet.art, max(1, it.stats[Stat.LORE]), [sheet], coded_skills(state, unit))
    if (lend := LENDS.handlers.get(sheet.art)) and has_coded(unit, sheet.art):
        return [known for known in lend(state, unit, own) if allows(known.art)]
    return [own]


def known_art(state: ExorcistState, unit: Unit, art: str) -> KnownArt:
    return next(known for known in known_arts(state, unit) if known.art == art)


@lru_cache(maxsize=4096)
def _defined_ways(it: Profile, art: str, is_copy: bool) -> list[Definition]:
    """The definitions by which an art is cast. A copy has no extension skills (EX-56)."""
    skills = () if is_copy else it.skills
    return [way for way in it.book.ways(art) if way.kind is not Kind.SKILL or way.name in skills]


def _offered(state: ExorcistState, unit: Unit, known: KnownArt) -> Iterator[Cast]:
    """Every way to cast an art now, whatever it costs."""
    art = known.art
    if art in WAYS.handlers and not unit.profile.book[art].effects:
        yield from WAYS.handlers[art](state, unit, known)
    if state.options.one_cast and art in ONCE_BY_OPTION and art in unit.cast:
        return
    for used in _defined_ways(unit.profile, art, art != unit.sheet.art):
        if used.name in state.options.banned_skills:
            continue
        at, way = aiming.scope(state, unit, used, known.level), used.short or used.name
        if not is_allowed(at) or (used.aim is Aim.SHARED and not aiming.in_reach(at)):
            continue
        cost, instead = max(0, at.number(used.cost)), aiming.replaces_attack(at)
        for target in aiming.in_reach(at) if used.aim is Aim.ONE else [None]:
            yield Cast(art, cost, None if way == art else way, target, instead, definition=used)


def is_allowed(at: Scope) -> bool:
    """Whether a definition's condition holds, and it has a use left."""
    left = uses_left(at)
    return (left is None or left > 0) and at.holds(at.ability.when)


def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> list[Cast]:
    """The ways in which an art can be cast now, and paid for."""
    attacked, sealed = state.turn.attacked, unit.profile.sealed > 0
    return [
        cast
        for cast in _offered(state, unit, known)
        if can_pay(unit, cast.cost)
        and not (cast.replaces_attack and attacked)
        and not (cast.checked and sealed)
    ]


def casts(state: ExorcistState, unit: Unit) -> Iterator[Cast]:
    for known in known_arts(state, unit):
        yield from ways(state, unit, known)


def unaffordable(state: ExorcistState, unit: Unit) -> Iterator[tuple[Choice, Text]]:
    """Each art that cannot be paid for, and why."""
    for known in known_arts(state, unit):
        cheapest = min(_offered(state, unit, known), key=lambda cast: cast.cost, default=None)
        if cheapest and not can_pay(unit, cheapest.cost):
            yield cheapest, Msg("barred.mp", cost=cheapest.cost)
