"""The names of the shipped definitions, by their English keys."""

from enum import StrEnum

from gyoji.games.exorcist.model.names import WRITTEN


def _family(name):
    prefix = f"{name.lower()}."
    keys = [key for key in WRITTEN if key.startswith(prefix)]
    return StrEnum(name, {key.removeprefix(prefix).upper(): WRITTEN[key]["name"] for key in keys})


Art, Skill, Item, Garb, Status = map(_family, ("Art", "Skill", "Item", "Garb", "Status"))
EXTRA_ARTS = tuple(Art)[6:]
