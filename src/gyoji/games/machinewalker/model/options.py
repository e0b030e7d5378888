"""Which advanced rules are in use, the rulings that can go either way, and the stand-in numbers."""

from typing import Annotated

from msgspec import Meta, Struct

from gyoji.errors import BadInput
from gyoji.games.machinewalker.model.book import Modifier, Small
from gyoji.games.machinewalker.model.terms import Environment, Scale
from gyoji.text.message import Msg

Count = Annotated[int, Meta(ge=1, le=20)]
Span = tuple[Annotated[int, Meta(ge=0, le=20)], Annotated[int, Meta(ge=0, le=20)]]


class Rules(Struct, frozen=True):
    """A switch for each advanced rule (MW-01)."""

    cashing_in: bool = True
    engineers: bool = True
    special_characters: bool = True
    modifications: bool = True
    composites: bool = True
    two_seaters: bool = False
    environments: bool = False
    sensors: bool = False
    fuel: bool = False
    command_support: bool = False
    criticals: bool = False
    called_shots: bool = False
    human_vs_mw: bool = False
    indirect_fire: bool = False
    buildings: bool = False
    carriers: bool = False
    hex_map: bool = False

    def in_use(self) -> list[Msg]:
        return [Msg(f"field.{name}") for name in self.__struct_fields__ if getattr(self, name)]


CREATION_ONLY = ("cashing_in", "engineers")


class Options(Struct, frozen=True):
    """The setting of the battle, the rulings that can go either way, and the stand-in numbers."""

    scale: Scale = Scale.WALKER
    environment: Environment = Environment.ORDINARY
    turn_limit: Annotated[int, Meta(ge=1, le=999)] = 200

    by_hand: bool = False  # Gyoji keeps the field, gauges and durations, and rolls no check
    fog: bool = True  # off: an enemy behind an obstacle is shown, but cannot be attacked
    flyers_at_two: bool = False  # exactly 2 hexes from the ground, not 2 further
    solo_added_seat: bool = False  # a lone pilot has both roles if the rear seat is an addition
    fragile_composites: bool = False  # they fail at the first damage level
    cockpit_halves_levels: bool = False  # and not the points
    reroll_wrecked: bool = False  # off: a blow that falls on a carrier's wrecked section is wasted

    per_level: Count = 5
    critical_up_to: Small = 5
    fumble_from: Annotated[int, Meta(ge=2, le=101)] = 96
    action_points: Count = 2
    extra_action_level: Count = 4
    repeat_defence: Modifier = -10
    shield_bonus: Modifier = 20
    heavy_damage: Modifier = -10
    mortal_damage: Modifier = -20
    prone_penalty: Modifier = -20
    unskilled: Modifier = -5  # for each 2 points of proficiency that the pilot lacks
    against_people: Modifier = -30
    against_machines: Modifier = 20
    radar_bonus: Modifier = 20
    command_bonus: Annotated[int, Meta(ge=0, le=99)] = 10
    counter_bonus: Modifier = 10
    short_handed: Modifier = -10
    sign_bonus: Modifier = 20
    ejection_dice: Count = 2
    fall_dice: Count = 10
    exposure_levels: Annotated[int, Meta(ge=0, le=6)] = 1
    turn_minutes: Count = 1
    line_ranges: tuple[Span, Span, Span, Span] = ((0, 0), (1, 2), (2, 3), (3, 4))

    def validate(self) -> None:
        if self.critical_up_to >= self.fumble_from:
            raise BadInput("bad.grades", critical=self.critical_up_to, fumble=self.fumble_from)
        for least, most in self.line_ranges:
            if least > most:
                raise BadInput("bad.span", least=least, most=most)
