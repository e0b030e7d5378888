"""A scene as a file has it: its own field, scale and environment, and where everyone starts."""

from typing import Annotated

from msgspec import Meta, Struct

from gyoji.engine.notes import A_FIGHTER, Name, Upfront
from gyoji.engine.scenes import Scene
from gyoji.engine.state import MOST_FIGHTERS
from gyoji.games.machinewalker.model.field import Map, PlaceName, Row
from gyoji.games.machinewalker.model.terms import Environment, Scale


class Start(Struct, frozen=True):
    """Where a unit starts in one scene, whatever its sheet says."""

    upfront = Upfront("who at")

    who: Annotated[Name, A_FIGHTER]
    at: PlaceName = ""
    outside: bool = False
    hidden: bool = False


class MachineWalkerScene(Scene, frozen=True, kw_only=True):
    """Talk or a fight. A field, scale or environment that it does not give stays as it was."""

    upfront = Upfront(f"{Scene.upfront.fields} / scale environment on_foot / map")

    map: Map = ()
    line: Row = ""
    scale: Scale | None = None
    environment: Environment | None = None
    on_foot: bool = False  # the players leave their walkers beyond the field
    places: Annotated[tuple[Start, ...], Meta(max_length=MOST_FIGHTERS)] = ()

    def named(self) -> tuple[str, ...]:
        return (*self.cast, *(start.who for start in self.places))

    @property
    def rows(self) -> tuple[str, ...]:
        return tuple(filter(None, self.map))

    @property
    def has_field(self) -> bool:
        return bool(self.rows or self.line)
