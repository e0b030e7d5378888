"""Checks a scenario's pictures and sounds as a room will, and writes it as one ZIP."""

from pathlib import Path
from tempfile import TemporaryDirectory

from gyoji.cli.output import writing
from gyoji.engine.reading import conform, parse_toml
from gyoji.engine.runtime.scenarios import game_of, speaking
from gyoji.engine.scenery import files_in
from gyoji.errors import BadInput
from gyoji.formats.bundles import Bundle, about_file


def check_file(bundle: Bundle, name: str) -> None:
    from gyoji.table.stage.media import MIB, MOST_SOUND_MIB, checked

    with TemporaryDirectory(prefix="gyoji-") as folder:
        checked(bundle.copy(name, folder, MOST_SOUND_MIB * MIB))


def check_files(bundle: Bundle, scenario: object) -> None:
    for name in _named_in(scenario):
        with about_file(name):
            check_file(bundle, name)


def write_zip(bundle: Bundle, output: Path | None) -> None:
    if output is None:
        raise BadInput("cli.output.zip")
    game = game_of(data := parse_toml(bundle.text))
    with speaking(game):
        scenario = conform(data, game.scenario)
    if not bundle.report:  # or else they were checked as they came in
        check_files(bundle, scenario)
    with writing(output) as file:
        bundle.write(file, _named_in(scenario))


def _named_in(scenario: object) -> list[str]:
    return [name for name in files_in(scenario) if not name.startswith("data:")]
