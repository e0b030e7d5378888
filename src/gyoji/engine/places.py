"""Names a place in a file, such as `effects[1].amount`, in the words that its form has."""

import re
from functools import reduce

from gyoji.engine.reading import Misfit
from gyoji.text.catalogue import Catalogue
from gyoji.text.message import Msg, Text

_STEP = re.compile(r"([^.\[\]]+)(?:\[(\d+)\])?")


def plain_message(catalogue: Catalogue, *keys: str) -> Text:
    """Give the first of these messages that exists and needs no values."""
    found = ((key, catalogue.find(key)) for key in keys)
    return next((Msg(key) for key, texts in found if texts and "{" not in texts["en"]), "")


def field_label(catalogue: Catalogue, name: str) -> Text:
    return plain_message(catalogue, f"field.{name}", f"engine.field.{name}") or name


def in_form_words(catalogue: Catalogue, misfit: Misfit) -> Msg:
    """Tell a fault's place as the form would, and then by its keys."""
    cause = misfit.cause
    if cause.key == "engine.file.missing":
        name = cause.values["name"]
        if (label := field_label(catalogue, name)) != name:
            cause = Msg("engine.file.missing_field", label=label, name=name)
    # Each owner's name stands for one item of a list, and for the keys that lead to it.
    rest = misfit.place.split("]", len(misfit.owners))[-1]
    steps: list[Text] = [*misfit.owners]
    for name, number in _STEP.findall(rest):
        if (label := field_label(catalogue, name)) != name:
            numbered = Msg("engine.file.numbered", label=label, number=number)
            steps.append(numbered if number else label)
    if not steps:
        return Misfit(misfit.place, cause).message
    path = reduce(lambda outer, inner: Msg("engine.file.step", outer=outer, inner=inner), steps)
    return Msg("engine.file.within", owners=path, place=misfit.place, cause=cause)
