"""A mission as its file has it: rule options, scenes with their maps, and the pay."""

from typing import Annotated

from msgspec import Meta, Struct

from gyoji.engine.notes import A_FIGHTER, Name, Upfront
from gyoji.engine.reading import Misfit
from gyoji.engine.scenes import MOST_SCENES, Scene
from gyoji.engine.state import MOST_FIGHTERS, Scenario
from gyoji.errors import BadInput
from gyoji.games.exorcist.model import grid
from gyoji.games.exorcist.model.book import Definitions, book_of, check_definitions
from gyoji.games.exorcist.model.completion import completed
from gyoji.games.exorcist.model.gear import Small
from gyoji.games.exorcist.model.maps import (
    OPEN_FIELD,
    MapText,
    OptionalMap,
    SquareName,
    layout,
    on_floor,
    spot_named,
)
from gyoji.games.exorcist.model.options import Options
from gyoji.games.exorcist.model.sheet import Count, UnitSheet
from gyoji.games.exorcist.model.terms import Form
from gyoji.games.exorcist.model.words import Kind
from gyoji.text.message import Msg
from gyoji.text.typed import fold


class Place(Struct, frozen=True, kw_only=True):
    """Where someone starts a scene, or appears in it."""

    who: Annotated[Name, A_FIGHTER]
    at: SquareName


class MissionScene(Scene, frozen=True, kw_only=True):
    """Exploration or a fight. With no map of its own, it is played on the one before."""

    upfront = Upfront("title fight ending / text / notes / cast / map / start places")

    map: OptionalMap = ""
    start: SquareName = ""  # of the players' characters
    places: Annotated[tuple[Place, ...], Meta(max_length=MOST_FIGHTERS)] = ()

    def named(self) -> tuple[str, ...]:
        return (*self.cast, *(place.who for place in self.places))

    def square_for(self, name: str, sheet: UnitSheet) -> str:
        """The square that the scene gives someone, if any. `name` is their true one."""
        named = (place.at for place in self.places if fold(place.who) == fold(name))
        return next(named, "" if sheet.is_npc else self.start)

    def validate(self) -> None:
        if self.map:
            self.check_squares(self.map)

    def check_squares(self, map_text: str) -> None:
        if not layout(map_text).floor:
            raise BadInput("bad.crowded")
        if self.start:
            on_floor(map_text, self.start)
        for place in self.places:
            if place.at and not grid.BIT[spot_named(place.at)] & layout(map_text).floor:
                raise BadInput("bad.placed_off_map", who=place.who, square=place.at)


class ExorcistScenario(Scenario[UnitSheet], frozen=True, kw_only=True):
    """A mission: its fighters, its scenes, and what it pays."""

    upfront = Upfront("map options")

    map: MapText = OPEN_FIELD
    scenes: Annotated[tuple[MissionScene, ...], Meta(max_length=MOST_SCENES)] = ()
    options: Options = Options()
    abilities: Definitions = ()
    pay: Count = 0  # 予算 for each exorcist
    slots: Small = 0  # 余暇

    def maps(self) -> list[str]:
        """The map in force in each scene, or in the one fight."""
        maps = [self.map]
        for scene in self.scenes:
            maps.append(scene.map or maps[-1])
        return maps[1:] or maps

    def validate(self) -> None:
        super().validate()
        for number, (scene, map_text) in enumerate(zip(self.scenes, self.maps(), strict=False), 1):
            try:
                scene.check_squares(map_text)
            except BadInput as error:
                raise Misfit(f"scenes[{number}]", error.message) from None
        check_definitions(self.abilities)
        for name in self.options.banned_arts:
            book_of(self.abilities).find(name, Kind.ART)
        for name in self.options.banned_skills:
            book_of(self.abilities).find(name, Kind.SKILL)
        for number, sheet in enumerate(self.fighters, 1):
            try:
                completed(sheet, self.abilities)
            except BadInput as error:
                raise _within(f"fighters[{number}]", sheet.name, error) from None
            if sheet.form is Form.HORN and not self.options.later_edition:
                raise BadInput("bad.horn", who=sheet.name)
            alone = sheet.own_sheet and len(self.fighters) == 1  # checked without the scenes' maps
            if sheet.at and not (alone or self._has_room_for(sheet)):
                off_map = Msg("bad.off_map", square=sheet.at)
                raise Misfit(f"fighters[{number}].at", off_map, (sheet.name,))

    def _has_room_for(self, sheet: UnitSheet) -> bool:
        """Whether a sheet's square is on the map of the first scene that casts it, or on any."""
        maps = self.maps()
        for scene, map_text in zip(self.scenes, maps, strict=False):
            if fold(sheet.name) in map(fold, scene.cast) and not scene.square_for(
                sheet.name, sheet
            ):
                maps = [map_text]
                break
        return any(grid.BIT[spot_named(sheet.at)] & layout(each).floor for each in maps)


def _within(place: str, name: str, error: BadInput) -> Misfit:
    if isinstance(error, Misfit):
        return Misfit(f"{place}.{error.place}", error.cause, (name, *error.owners))
    return Misfit(place, error.message, (name,))
