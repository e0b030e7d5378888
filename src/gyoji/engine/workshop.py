"""A game's workshop, in which something is built and priced before play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec import Struct

from gyoji.engine.game import Game, find_game, game_ids
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.runtime.scenarios import game_of, in_file, read_file, read_text, speaking
from gyoji.engine.state import Sheet
from gyoji.engine.widgets import Part, Table
from gyoji.errors import BadInput
from gyoji.text.message import Text
from gyoji.text.typed import fold, nearest


class Offer(Part, frozen=True):
    """One change that could be made next."""

    label: Text
    group: Text  # offers of one group are drawn together, under this heading
    cost: Text = ""
    gives: Text = ""
    barred: Text = ""  # why it cannot be made
    build: Any = None  # the build that results; None if it is barred


class Appraisal(Part, frozen=True):
    tables: Sequence[Table]  # the finished work, and then the bill
    faults: Sequence[Text] = ()  # each rule that the build breaks
    offers: Sequence[Offer] = ()
    sheet: Sheet | None = None  # for a scenario's fighters; None while a rule is broken


@dataclass(frozen=True, kw_only=True, eq=False)
class Workshop:
    build: type[Struct]  # what a file holds; it has a `game` field, as a scenario does
    folder: Path  # of sample builds, each named by the message `build.<name>`
    appraise: Callable[[Any], Appraisal]
    # (scenario, the GM's sheet for an open place, the one brought to it): with what it may spend.
    at_place: Callable[[Any, Any, Any], Sheet]
    build_of: Callable[[Any, Any], Struct]  # (scenario, sheet)

    @cached_property
    def samples(self) -> dict[str, Path]:
        paths = sorted(self.folder.glob("*.toml"), key=lambda path: path.stem)
        return {path.stem: path for path in paths}


def sample_builds(games: Sequence[str] = ()) -> dict[str, Path]:
    """Find the sample builds of these games, or else of all."""
    workshops = filter(None, (find_game(game_id).workshop for game_id in games or game_ids()))
    return {name: path for workshop in workshops for name, path in workshop.samples.items()}


def workshop_of(game: Game[Any]) -> Workshop:
    if game.workshop is None:
        raise BadInput("engine.workshop.none", game=game.id)
    return game.workshop


def is_build(game: Game[Any], data: dict[str, Any]) -> bool:
    """Whether a parsed file has a key that only a build has, and not a sheet or a scenario."""
    own = set(game.workshop.build.__struct_fields__ if game.workshop else ())
    others = {*game.sheet.__struct_fields__, *game.scenario.__struct_fields__}
    keys = set(map(fold, data))
    return "fighters" not in keys and bool(keys & (own - others))


def to_build(data: dict[str, Any]) -> tuple[Game[Any], Struct]:
    """Read a build from a parsed file, or from `msgspec.to_builtins` of an offer's build."""
    game = game_of(data)
    with speaking(game):
        return game, conform(data, workshop_of(game).build)


def load_build(source: str | Path | bytes) -> tuple[Game[Any], Struct]:
    """Load a build from a sample's name, a path or a file's bytes."""
    if isinstance(source, bytes):
        return to_build(parse_toml(read_text(source)))
    data = read_file(path := _locate(source))
    with in_file(path):
        return load_build(data)


def _locate(name: str | Path) -> Path:
    if Path(name).is_file():
        return Path(name)
    # A sample's name starts with its game's id, so no other game need be imported.
    samples = sample_builds([each for each in game_ids() if fold(str(name)).startswith(each)])
    for sample, path in samples.items():
        if fold(sample) == fold(str(name)):
            return path
    raise BadInput("engine.file.absent", name=str(name), nearest=nearest(str(name), samples))
