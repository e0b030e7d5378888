"""結界: plant a 祓串, string the rope and declare its effect; or take one down."""

from collections.abc import Iterator

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, riding
from gyoji.engine.referee import Referee
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.field import extent, floor, in_view, nearest_foe, objects
from gyoji.games.exorcist.model.kit import spend, stock
from gyoji.games.exorcist.model.state import ExorcistState, Peg, Unit
from gyoji.games.exorcist.model.terms import Difficulty, Item, Stat, Ward, about
from gyoji.games.exorcist.rules.checks import check, successes
from gyoji.games.exorcist.rules.choices import Choice, RolledChoice
from gyoji.games.exorcist.rules.targets import ask_spot
from gyoji.text.message import Msg, term

ROPES = 3
SIZES = (1, 5, 9)  # by successes
_GROUP = Msg("group.barrier")


def touches(unit: Unit, peg: Peg) -> bool:
    """Whether a fighter is in or next to a 祓串's squares."""
    return bool(grid.square(unit.at, 1) & extent(peg))


def _peg_at(state: ExorcistState, spot: int) -> Peg:
    return next(peg for peg in state.pegs if peg.at == spot)


def plantable(state: ExorcistState, unit: Unit, radius: int = 3) -> int:
    taken = objects(state) | grid.mask_of(peg.at for peg in state.pegs)
    return in_view(state, unit.at, radius) & ~taken


def usual_spot(state: ExorcistState, unit: Unit) -> int | None:
    """The square to propose for a 祓串: within reach of its planter, toward the nearest foe."""
    beside = plantable(state, unit, 1)
    return grid.closest(beside, (nearest_foe(state, unit) or unit).at) if beside else None


class Plant(Choice, frozen=True, tag="Plant"):
    """Plant a 祓串, which keeps the attack."""

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        return Label(Msg("peg.plant"), Msg("peg.plant_hint", left=stock(unit, Item.PEG)), _GROUP)

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> None:
        what, suggested = term(Item.PEG), usual_spot(state, unit)
        spot = ask_spot(ref, state, unit, what, lambda: plantable(state, unit), 1, suggested)
        if spot is not None:
            spend(unit, Item.PEG)
            state.pegs.append(Peg(spot, unit.id))
            ref.tell("peg.planted", who=unit, at=grid.name(spot))


class String(Choice, frozen=True, tag="String"):
    """String the rope and, since whoever does is next to it, declare the 結界 at once."""

    at: int

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        area = grid.cells(grid.square(self.at, 1) & floor(state))
        text = Msg("peg.string", at=grid.name(self.at))
        return Label(text, Msg("peg.string_hint"), _GROUP, area=area)

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> None:
        peg = _peg_at(state, self.at)
        state.turn.attacked = True
        spend(unit, Item.ROPE, ROPES)
        dice = unit.profile.stats[Stat.FINESSE]
        made = check(ref, state, unit, "rope", dice, state.turn.dashed)
        hits = max(1, made.roll.read(successes, made.need, 2)) if made.passed else 0
        peg.ward, peg.size = ref.ask(
            unit,
            lambda: riding(
                One("ward", list(Ward), _ward_label, about=self.at, fallback=Ward.EXPOSE),
                One("size", SIZES[hits::-1], lambda size: Msg(f"peg.size_{size}")),
            ),
        )
        peg.owner = unit.id
        size = Msg(f"peg.size_{peg.size}")
        ref.tell("peg.strung", who=unit, ward=peg.ward, at=grid.name(peg.at), size=size)


def _ward_label(ward: Ward) -> Label:
    return Label(term(ward), about(ward))


class Dispel(RolledChoice, frozen=True, tag="Dispel"):
    """Try to take down another's 結界, in place of the attack."""

    at: int

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        peg = _peg_at(state, self.at)
        text = Msg("peg.dispel", ward=peg.ward, at=grid.name(self.at))
        difficulty = _strength(state, peg) if self.has_odds(state, unit) else "？"
        hint = Msg("peg.dispel_hint", difficulty=difficulty)
        return Label(text, hint, _GROUP, area=grid.cells(extent(peg) & floor(state)))

    def has_odds(self, state: ExorcistState, unit: Unit) -> bool:
        return not state.is_closed(state.fighter(_peg_at(state, self.at).owner), unit.seat)

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> bool:
        peg = _peg_at(state, self.at)
        state.turn.attacked = True
        dice = unit.profile.stats[Stat.SPIRIT] + unit.sheet.dispel_dice
        steps = _strength(state, peg) - Difficulty.NORMAL + state.turn.dashed
        if passed := check(ref, state, unit, "dispel", dice, steps).passed:
            take_down(ref, state, peg)
        return passed


def _strength(state: ExorcistState, peg: Peg) -> Difficulty:
    spirit = state.fighter(peg.owner).sheet.spirit
    return state.options.master_dispel if spirit > 6 else Difficulty(max(4, spirit))


class Drop(Choice, frozen=True, tag="Drop"):
    """Take down one's own 結界, for nothing."""

    at: int

    def look(self, state: ExorcistState, unit: Unit) -> Label:
        ward = _peg_at(state, self.at).ward
        return Label(Msg("peg.drop", ward=ward, at=grid.name(self.at)), group=_GROUP)

    def take(self, ref: Referee, state: ExorcistState, unit: Unit) -> None:
        take_down(ref, state, _peg_at(state, self.at))


def take_down(ref: Referee, state: ExorcistState, peg: Peg) -> None:
    state.pegs = [other for other in state.pegs if other.at != peg.at]
    ref.tell("peg.gone", ward=peg.ward or Item.PEG, at=grid.name(peg.at))


def barrier_choices(state: ExorcistState, unit: Unit) -> Iterator[Choice]:
    free = not state.turn.attacked
    if stock(unit, Item.PEG) and plantable(state, unit):
        yield Plant()
    for peg in state.pegs:
        if not peg.ward:
            if free and touches(unit, peg) and stock(unit, Item.ROPE) >= ROPES:
                yield String(peg.at)
        elif peg.owner == unit.id:
            yield Drop(peg.at)
        elif free and touches(unit, peg):
            yield Dispel(peg.at)
