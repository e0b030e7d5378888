"""Reads a stored record of any version as today's, or says that it is damaged."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec import DecodeError, Struct, ValidationError, json
from msgspec.structs import replace

from gyoji.engine.game import find_game
from gyoji.engine.runtime.faults import logger
from gyoji.engine.storage.checkpoints import packed
from gyoji.engine.storage.records import FORMAT_VERSION, Record, SheetIntake
from gyoji.engine.upgrades import Data, Upgrade
from gyoji.errors import BadInput


def _add_the_story(state: Data) -> Data:
    """Make a match one fight with no scenes. Its sheets stay open, as they were."""
    sheet = {"offstage": False, "alias": "", "open_sheet": False, "bystander": False}
    fighters = [fighter | {"sheet": sheet | fighter["sheet"]} for fighter in state["fighters"]]
    role = {"alias": "", "side": "", "waiting": None}
    roles = [
        role | {"id": f"role{n}", "name": fighter["sheet"]["name"], "fighters": [fighter["id"]]}
        for n, fighter in enumerate(fighters, 1)
    ]
    story = {"summary": "", "directed": False, "stage": "fight", "number": 0, "scene": {}}
    story |= {"due": None, "coming": [], "roles": roles, "cards": [], "absent": {}}
    story |= {"title": "", "sitting_out": [], "closed": {}, "issued": len(roles)}
    added = {"reserved_ids": {}, "nested": 0, "chained": 0, "story": story}
    return state | added | {"fighters": fighters}


def _open_the_sheets(scenario: Data) -> Data:
    return scenario | {"fighters": [each | {"open_sheet": True} for each in scenario["fighters"]]}


# For the fields that every game has: one for each format version after the first.
_ENGINE_UPGRADES = (Upgrade(_add_the_story, _open_the_sheets),)


class Damaged(BadInput):
    """Stored data that no version of Gyoji can have written. `place` holds no stored value."""

    def __init__(self, place: str) -> None:
        super().__init__("engine.file.damaged", place=place)


class _Versioned(Struct):
    version: int


def require_known_format(stored: bytes | str) -> None:
    """Refuse what a newer Gyoji has stored."""
    _require_known(json.decode(stored, type=_Versioned).version, FORMAT_VERSION)


def _require_known(version: int, newest: int) -> None:
    if version > newest:
        raise BadInput("engine.file.newer", version=version, newest=newest)


@contextmanager
def reading(owner: str) -> Iterator[None]:
    """Turn a failure to read `owner`'s stored data into `Damaged`, and a line in the log."""
    try:
        yield
    except (DecodeError, RecursionError, zlib.error, LookupError, TypeError, ValueError) as error:
        # Only the place, since the rest of the error's text can quote a secret.
        _, found, place = str(error).rpartition(" - at ")
        place = place.strip("`") if found else "$"
        logger.error("The stored data of %s is damaged at %s", owner, place)
        raise Damaged(place) from error


def read_record(stored: bytes, owner: str) -> Record:
    """Decode a record, and upgrade its state to today's version."""
    with reading(owner):
        require_known_format(stored)
        record = _upgraded(_decoded(stored, Record))
        _decoded(zlib.decompress(record.position.checkpoint), find_game(record.game).state)
        return record


def read_to_show(stored: bytes) -> Record:
    """Read a record that play will not go on from, without the checks that nothing is lost."""
    return _upgraded(json.decode(stored, type=Record))


def _upgraded(record: Record) -> Record:
    game, position = find_game(record.game), record.position
    _require_known(record.state_version, game.state_version)
    upgrades = [*_ENGINE_UPGRADES[record.version - 1 :], *game.upgrades[record.state_version - 1 :]]
    if not upgrades:
        return record
    checkpoint = _checkpoint(position.checkpoint, upgrades)
    intake = position.intake and _intake(position.intake, upgrades)
    position = replace(position, checkpoint=checkpoint, intake=intake)
    return replace(
        record, version=FORMAT_VERSION, state_version=game.state_version, position=position
    )


def _checkpoint(checkpoint: bytes, upgrades: Sequence[Upgrade]) -> bytes:
    state = json.decode(zlib.decompress(checkpoint))
    for upgrade in upgrades:
        _upgrade_script(state.get("story"), upgrade)
        state = upgrade.state(state)
    return packed(json.encode(state))


def _upgrade_script(story: Data | None, upgrade: Upgrade) -> None:
    """Upgrade the sheets and scenes that are still to come, which are kept as a file has them."""
    roles = [role for role in story["roles"] if role["waiting"]] if story else []
    if story and (roles or story["coming"]):
        sheets, scenes = [r["waiting"] for r in roles], [c["written"] for c in story["coming"]]
        written = upgrade.scenario({"fighters": sheets, "scenes": scenes})
        for role, sheet in zip(roles, written["fighters"], strict=True):
            role["waiting"] = sheet
        for coming, scene in zip(story["coming"], written["scenes"], strict=True):
            coming["written"] = scene


def _intake(intake: SheetIntake, upgrades: Sequence[Upgrade]) -> SheetIntake:
    scenario, brought = intake.scenario, list(intake.brought.values())
    staged = len(scenario["fighters"])
    scenario = scenario | {"fighters": scenario["fighters"] + brought}
    for upgrade in upgrades:
        scenario = upgrade.scenario(scenario)
    sheets = scenario["fighters"]
    by_place = dict(zip(intake.brought, sheets[staged:], strict=True))
    return SheetIntake(scenario | {"fighters": sheets[:staged]}, by_place)


def _decoded(stored: bytes, kind: Any) -> Any:
    """Decode, and refuse a field that `kind` has no place for: its value would be lost."""
    value = json.decode(stored, type=kind)
    if json.encode(value) != stored:
        for place in _unknown_fields(json.decode(stored), value, "$"):
            raise ValidationError(f"unknown field - at `{place}`")
    return value


def _unknown_fields(stored: Any, value: Any, place: str) -> Iterator[str]:
    if isinstance(value, Struct) and isinstance(stored, dict):
        names = dict(zip(value.__struct_encode_fields__, value.__struct_fields__, strict=True))
        for key, inner in stored.items():
            if key in names:
                yield from _unknown_fields(inner, getattr(value, names[key]), f"{place}.{key}")
            elif key != value.__struct_config__.tag_field:
                yield f"{place}.{key}"
    elif isinstance(value, dict):
        yield from _unknown_fields(list(stored.values()), list(value.values()), place)
    elif isinstance(value, list | tuple) and isinstance(stored, list):
        for inner, item in zip(stored, value, strict=False):
            yield from _unknown_fields(inner, item, f"{place}[]")
