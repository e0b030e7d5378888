"""結界: plant a 祓串, string the rope and declare its effect; or take one down."""

from collections.abc import Iterator

from gyoji.engine.prompts import Label
from gyoji.engine.questions import One, riding
from gyoji.engine.referee import Referee
from gyoji.games.exorcist import grid
from gyoji.games.exorcist.checks import check, successes
from gyoji.games.exorcist.choices import Choice, Venture
from gyoji.games.exorcist.field import ask_spot, extent, floor, in_view, objects
from gyoji.games.exorcist.kit import spend, stock
from gyoji.games.exorcist.profile import profile
from gyoji.games.exorcist.state import Battle, Peg, Unit
from gyoji.games.exorcist.terms import Difficulty, Item, Stat, Ward, about
from gyoji.text.message import Msg, term

ROPES = 3
SIZES = (1, 5, 9)  # by successes
_GROUP = Msg("group.barrier")


def touches(unit: Unit, peg: Peg) -> bool:
    return bool(grid.square(unit.at, 1) & extent(peg))


def _peg_at(battle: Battle, spot: int) -> Peg:
    return next(peg for peg in battle.pegs if peg.at == spot)


def plantable(battle: Battle, unit: Unit, radius: int = 3) -> int:
    taken = objects(battle) | grid.mask_of(peg.at for peg in battle.pegs)
    return in_view(battle, unit.at, radius) & ~taken


class Plant(Choice, frozen=True):
    def look(self, battle: Battle, unit: Unit) -> Label:
        return Label(Msg("peg.plant"), Msg("peg.plant_hint", left=stock(unit, Item.PEG)), _GROUP)

    def take(self, ref: Referee, battle: Battle, unit: Unit) -> None:
        beside = plantable(battle, unit, 1)
        foes = battle.foes(unit)
        nearest = min(foes, key=lambda foe: grid.distance(unit.at, foe.at), default=unit)
        suggested = grid.closest(beside, nearest.at) if beside else None
        what = term(Item.PEG)
        spot = ask_spot(ref, battle, unit, what, lambda: plantable(battle, unit), 1, suggested)
        if spot is not None:
            spend(unit, Item.PEG)
            battle.pegs.append(Peg(spot, unit.id))
            ref.tell("peg.planted", who=unit, at=grid.name(spot))


class String(Choice, frozen=True):
    """Whoever strings the rope is next to it, so the declaration follows at once."""

    at: int

    def look(self, battle: Battle, unit: Unit) -> Label:
        area = grid.cells(grid.square(self.at, 1) & floor(battle))
        text = Msg("peg.string", at=grid.name(self.at))
        return Label(text, Msg("peg.string_hint"), _GROUP, area=area)

    def take(self, ref: Referee, battle: Battle, unit: Unit) -> None:
        peg = _peg_at(battle, self.at)
        battle.turn.attacked = True
        spend(unit, Item.ROPE, ROPES)
        dice = profile(unit).stats[Stat.FINESSE]
        made = check(ref, battle, unit, "rope", dice, battle.turn.dashed)
        hits = max(1, made.roll.read(successes, made.need, 2)) if made.passed else 0
        peg.ward, peg.size = ref.ask(
            unit,
            lambda: riding(
                One("ward", list(Ward), _ward_label, fallback=Ward.EXPOSE),
                One("size", SIZES[hits::-1], lambda size: Msg(f"peg.size_{size}")),
            ),
        )
        peg.owner = unit.id
        size = Msg(f"peg.size_{peg.size}")
        ref.tell("peg.strung", who=unit, ward=peg.ward, at=grid.name(peg.at), size=size)


def _ward_label(ward: Ward) -> Label:
    return Label(term(ward), about(ward))


class Dispel(Venture, frozen=True):
    at: int

    def look(self, battle: Battle, unit: Unit) -> Label:
        peg = _peg_at(battle, self.at)
        text = Msg("peg.dispel", ward=peg.ward, at=grid.name(self.at))
        hint = Msg("peg.dispel_hint", difficulty=_strength(battle, peg))
        return Label(text, hint, _GROUP, area=grid.cells(extent(peg) & floor(battle)))

    def take(self, ref: Referee, battle: Battle, unit: Unit) -> bool:
        peg = _peg_at(battle, self.at)
        battle.turn.attacked = True
        dice = profile(unit).stats[Stat.SPIRIT] + unit.sheet.dispel_dice
        steps = _strength(battle, peg) - Difficulty.NORMAL + battle.turn.dashed
        if passed := check(ref, battle, unit, "dispel", dice, steps).passed:
            take_down(ref, battle, peg)
        return passed


def _strength(battle: Battle, peg: Peg) -> Difficulty:
    spirit = battle.fighter(peg.owner).sheet.spirit
    return battle.options.master_dispel if spirit > 6 else Difficulty(max(4, spirit))


class Drop(Choice, frozen=True):
    at: int

    def look(self, battle: Battle, unit: Unit) -> Label:
        ward = _peg_at(battle, self.at).ward
        return Label(Msg("peg.drop", ward=ward, at=grid.name(self.at)), group=_GROUP)

    def take(self, ref: Referee, battle: Battle, unit: Unit) -> None:
        take_down(ref, battle, _peg_at(battle, self.at))


def take_down(ref: Referee, battle: Battle, peg: Peg) -> None:
    battle.pegs = [other for other in battle.pegs if other.at != peg.at]
    ref.tell("peg.gone", ward=peg.ward or Item.PEG, at=grid.name(peg.at))


def barrier_choices(battle: Battle, unit: Unit) -> Iterator[Choice]:
    free = not battle.turn.attacked
    if stock(unit, Item.PEG) and plantable(battle, unit):
        yield Plant()
    for peg in battle.pegs:
        if not peg.ward:
            if free and touches(unit, peg) and stock(unit, Item.ROPE) >= ROPES:
                yield String(peg.at)
        elif peg.owner == unit.id:
            yield Drop(peg.at)
        elif free and touches(unit, peg):
            yield Dispel(peg.at)
