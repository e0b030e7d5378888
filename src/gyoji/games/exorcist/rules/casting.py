"""What all arts share: who may cast what, its cost, and the activation check."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from gyoji.engine.moments import Moment
from gyoji.engine.prompts import Label
from gyoji.engine.questions import One
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import floor, screens
from gyoji.games.exorcist.model.kit import held, spend, stock
from gyoji.games.exorcist.model.profile import profile
from gyoji.games.exorcist.model.sheet import UnitSheet
from gyoji.games.exorcist.model.state import ExorcistState, Unit
from gyoji.games.exorcist.model.terms import Art, Item, Skill, Stat, Status, about
from gyoji.games.exorcist.rules.checks import check
from gyoji.games.exorcist.rules.choices import Choice, RolledChoice
from gyoji.games.exorcist.rules.damage import can_pay, pay
from gyoji.games.exorcist.rules.targets import pointing_at
from gyoji.text.message import Msg, Text, term


class KnownArt(NamedTuple):
    """An art as one caster has it, learned or copied."""

    art: Art
    level: int  # 術
    sources: list[UnitSheet]  # of those who learned it
    skills: list[Skill]


class Cast(RolledChoice, frozen=True, tag="Cast"):
    """One way of casting an art."""

    art: Art
    cost: int
    way: Skill | Status | None = None
    target: Unit | None = None
    replaces_attack: bool = False
    checked: bool = True
    dolls: int = 0  # 形代, paid with the 霊力
    at: int | None = None  # a square picked before the check
    steps: int = 0  # how much harder the check is

    @property
    def id(self) -> str:
        parts = (self.art, self.way, self.target.id if self.target else "", str(self.cost))
        return "/".join(filter(None, parts))

    @property
    def name(self) -> Msg:
        if isinstance(self.way, Status):
            return Msg("mode.styled", mode=self.art, style=self.way)
        return term(self.way or self.art)

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        key = "cast.instead" if self.replaces_attack else "cast.label"
        text = Msg(key, name=self.name, cost=self.cost) if self.cost else self.name
        hint = about(self.way or self.art)
        if self.target:
            group = Msg("group.cast_at", target=self.target)
            return Label(text, hint, group, grid.cell(self.target.at))
        return Label(text, hint, Msg("group.art"))

    def has_odds(self, state: ExorcistState, unit: Unit) -> bool:
        """Whether they can be known, which a closed sheet's resistance cannot."""
        return not (self.target and state.is_closed(self.target, unit.seat))

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> bool:
        known = known_art(state, unit, self.art)
        if self.replaces_attack:
            state.turn.attacked = True
        if not activate(ref, state, unit, known, self):
            return False
        return WORKS.handlers[self.art](ref, state, unit, known, self) is not False


# Each art says how it can be cast now, and what it does: False if that came to nothing.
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
    key = "cast.own" if known.art is unit.sheet.art else "cast.copy"
    ref.tell(key, who=unit, name=cast.name, level=known.level)
    pay(ref, unit, cast.cost)
    if cast.dolls:
        spend(unit, Item.DOLL, cast.dolls)
        ref.tell("supply.used", who=unit, item=Item.DOLL, left=stock(unit, Item.DOLL))
    if not cast.checked:
        return True
    dice = profile(unit).stats[Stat.SPIRIT] + known.level
    own_turn = state.is_acting(unit)
    state.turn.activated |= own_turn
    steps = cast.steps + (own_turn and state.turn.dashed)
    return check(ref, state, unit, "cast", dice, steps, cast.target).passed


def skills_of(state: ExorcistState, unit: Unit) -> list[Skill]:
    """A fighter's active skills, less those that the GM has banned (EX-01)."""
    skills, banned = profile(unit).skills, state.options.banned_skills
    return [skill for skill in skills if skill not in banned] if banned else skills


def known_arts(state: ExorcistState, unit: Unit) -> list[KnownArt]:
    """The arts that a fighter can cast: their own, or those that it lends."""
    sheet, allows = unit.sheet, state.options.allows
    if not sheet.art or not allows(sheet.art) or Item.ART_BREAKER in held(unit):
        return []
    own = KnownArt(sheet.art, sheet.lore, [sheet], skills_of(state, unit))
    if lend := LENDS.handlers.get(sheet.art):
        return [known for known in lend(state, unit, own) if allows(known.art)]
    return [own]


def known_art(state: ExorcistState, unit: Unit, art: Art) -> KnownArt:
    return next(known for known in known_arts(state, unit) if known.art is art)


def ways(state: ExorcistState, unit: Unit, known: KnownArt) -> list[Cast]:
    """The ways in which an art can be cast now, and paid for."""
    attacked, sealed = state.turn.attacked, Status.SEALED in unit.effects
    return [
        cast
        for cast in WAYS.handlers[known.art](state, unit, known)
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
        offered = WAYS.handlers[known.art](state, unit, known)
        cheapest = min(offered, key=lambda cast: cast.cost, default=None)
        if cheapest and not can_pay(unit, cheapest.cost):
            yield cheapest, Msg("barred.mp", cost=cheapest.cost)


def origins(state: ExorcistState, unit: Unit) -> list[Unit]:
    """Whom an art may be measured from: its caster, or one of their 術延起点 instead."""
    return [unit, *(other for other in state.followers(unit) if other.relay)]


def ask_origin(
    ref: Referee, state: ExorcistState, unit: Unit, cast: Cast, catch: Callable[[int], int]
) -> int:
    """Ask for the one square from which an art with several targets is measured.

    `catch` counts what the art would have to work on from a square.
    """

    def question() -> One[Unit]:
        useful = [each for each in origins(state, unit) if catch(each.at)] or [unit]
        best = max(useful, key=lambda each: catch(each.at))
        return One("origin", useful, pointing_at, values={"what": cast.name}, fallback=best)

    return ref.ask(unit, question).at


def in_range(state: ExorcistState, unit: Unit, radius: int) -> int:
    """The squares that an art with one target can reach, from any of its origins."""
    mask = 0
    for origin in origins(state, unit):
        mask |= grid.square(origin.at, radius)
    return mask & floor(state)


def foes_in_sight(state: ExorcistState, unit: Unit, origin: int | None = None) -> list[Unit]:
    """The foes in a clear line from this origin, or from any of the caster's."""
    starts = [each.at for each in origins(state, unit)] if origin is None else [origin]
    blocked = screens(state, unit)
    return [
        foe
        for foe in state.foes(unit)
        if not all(grid.between(start, foe.at) & blocked for start in starts)
    ]
