"""Parts onto a body: slots, hands, latches, weapon arms and composite weapons."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gyoji.games.machinewalker.model.fitted import FittedPart
from gyoji.games.machinewalker.model.sheet import Fitting
from gyoji.games.machinewalker.model.state import ON_TORSO, Gear
from gyoji.games.machinewalker.model.terms import ARMS, LEGS, Feature, Modification, Mount, Place
from gyoji.text.message import Msg, Text

_PLACES = {
    Mount.TORSO: (Place.TORSO,),
    Mount.HEAD: (Place.HEAD,),
    **dict.fromkeys((Mount.ARM, Mount.BOTH_ARMS), ARMS),
    **dict.fromkeys((Mount.LEG, Mount.BOTH_LEGS), LEGS),
}
_PAIRED = (Mount.BOTH_HANDS, Mount.BOTH_ARMS, Mount.BOTH_LEGS)


def title(parts: Sequence[FittedPart]) -> Text:
    """Name a piece of equipment by its parts."""
    return Msg("composite", base=parts[0], merged=parts[1:]) if parts[1:] else parts[0].label()


def price(parts: Sequence[FittedPart]) -> int:
    """Price a piece of equipment. A composite costs twice the sum of its parts (MW-57)."""
    return sum(part.price for part in parts) * (2 if parts[1:] else 1)


def grip(part: FittedPart) -> int:
    """Count the hands that it takes to hold a part."""
    return 1 if Mount.HAND in part.mounts else 2 if Mount.BOTH_HANDS in part.mounts else 0


def can_merge(part: FittedPart) -> bool:
    """Say whether a part can go into a composite weapon (MW-52)."""
    return Mount.ARM in part.mounts or Mount.HAND in part.mounts


def composite_faults(parts: Sequence[FittedPart]) -> Iterator[Msg]:
    """Check a composite's parts, whose added load is at most the base's (MW-54)."""
    base, *merged = parts
    for part in parts if merged else ():
        if not can_merge(part):
            yield Msg("fault.cannot_merge", part=part)
    if (load := sum(part.load for part in merged)) > base.load:
        yield Msg("fault.merged_load", part=base, load=load, most=base.load)


class Rack:
    """A body's free slots and hands, and the gear that has taken the others."""

    def __init__(self, slots: Counter[Place]) -> None:
        self.slots = slots
        self.hands = [place for place in slots if place in ARMS]
        self.gear: list[Gear] = []
        self.faults: list[Msg] = []

    def add(self, parts: Sequence[FittedPart], like: Gear | None = None) -> None:
        """Add parts as one item, placed and held as `like` is."""
        item, like = len(self.gear), like or Gear(parts[0], 0)
        how = like.places, like.grip, like.weapon_arm, like.latched
        self.gear += [Gear(part, item, *how, ammo=part.ammo) for part in parts]

    def fit(self, fitting: Fitting, parts: Sequence[FittedPart]) -> None:
        """Mount a fitting where its base goes (MW-55), or note why that cannot be done."""
        base = parts[0]
        self.faults += composite_faults(parts)
        self.faults += [Msg("fault.personal", part=part) for part in parts if part.personal]
        if fitting.weapon_arm:
            fitted = self._as_arm(base, fitting.place)
        elif fitting.latched:
            fitted = self._latched(base)
        else:
            fitted = self._mounted(base, fitting.place)
        if isinstance(fitted, Msg):
            self.faults.append(fitted)
        self.add(parts, None if isinstance(fitted, Msg) else fitted)

    def build_in(self, part: FittedPart) -> None:
        """Add a part that comes with the frame (MW-16). It takes no slot, and fills no hand.

        It sits in the head or torso if it can, and else on the limbs that carry least.
        """
        central = [m for m in (Mount.HEAD, Mount.TORSO) if m in part.mounts]
        mount = next(iter([*central, *part.mounts]), Mount.TORSO)
        places = [place for place in _PLACES.get(mount, ARMS) if place in self.slots]
        places.sort(key=lambda place: sum(place in gear.places for gear in self.gear))
        taken = tuple(places[: 2 if mount in _PAIRED else 1])
        self.add([part], Gear(part, 0, taken or ON_TORSO))

    def carry(self, part: FittedPart) -> None:
        """Give a person a weapon: in their hands if those are free, and else slung."""
        slung = Gear(part, 0, grip=grip(part), latched=grip(part) > 0)
        self.add([part], (grip(part) and self._held(part, grip(part), None)) or slung)

    def _as_arm(self, part: FittedPart, wanted: Place | None) -> Gear | Msg:
        """Replace a hand, or both, with a weapon (MW-27)."""
        needed = 1 if Mount.ARM in part.mounts else grip(part)
        if not needed:
            return Msg("fault.arm_mount", part=part)
        gear = self._held(part, needed, wanted)
        if gear is None:
            return Msg("fault.no_hand", part=part, what=Modification.WEAPON_ARM)
        gear.weapon_arm = True
        return gear

    def _latched(self, part: FittedPart) -> Gear | Msg:
        """Hang a weapon on a free latch, which counts as the torso (MW-78)."""
        latches = sum(Feature.LATCH in gear.part.features for gear in self.gear)
        if not grip(part):
            return Msg("fault.latch_mount", part=part)
        if len({gear.item for gear in self.gear if gear.latched}) >= latches:
            return Msg("fault.no_latch", part=part)
        return Gear(part, 0, grip=grip(part), latched=True)

    def _mounted(self, part: FittedPart, wanted: Place | None) -> Gear | Msg:
        for mount in part.mounts:
            if mount in _PLACES:
                gear = self._slotted(part, mount, wanted)
            else:
                gear = self._held(part, 1 if mount is Mount.HAND else 2, wanted)
            if gear:
                return gear
        if grip(part) and ARMS[0] not in self.slots:
            return Msg("fault.no_arms", part=part)
        if part.mounts:
            return Msg("fault.no_room", part=part, mounts=[wanted] if wanted else part.mounts)
        return Gear(part, 0)

    def _slotted(self, part: FittedPart, mount: Mount, wanted: Place | None) -> Gear | None:
        places = [place for place in _PLACES[mount] if place in self.slots]
        if mount not in _PAIRED:
            places = [p for p in places if self.slots[p] and wanted in (None, p)][:1]
        if not places or not all(self.slots[place] for place in places):
            return None
        self.slots.subtract(places)
        return Gear(part, 0, tuple(places))

    def _held(self, part: FittedPart, needed: int, wanted: Place | None) -> Gear | None:
        hands = tuple(sorted(self.hands, key=lambda hand: hand != wanted)[:needed])
        if len(hands) < needed or wanted not in (None, hands[0]):
            return None
        self.hands = [hand for hand in self.hands if hand not in hands]
        return Gear(part, 0, hands, needed)
