"""Names a place in a file, such as `effects[1].amount`, in the words that its form has."""

import re
from functools import reduce

from gyoji.engine.reading import Misfit
from gyoji.text.catalogue import Catalogue
from gyoji.text.message import Msg, Text

_STEP = re.compile(r"([^.\[\]]+)(?:\[(\d+)\])?")
# A place is worded from the first of these keys on. What comes before is named by its owners.
_LANGUAGE = re.compile(r"\b(effects|learn|formulas|when|whose|uses)\b")


def plain_message(catalogue: Catalogue, *keys: str) -> Text:
    """Give the first of these messages that exists and needs no values."""
    found = ((key, catalogue.find(key)) for key in keys)
    return next((Msg(key) for key, texts in found if texts and "{" not in texts["en"]), "")


def field_label(catalogue: Catalogue, name: str) -> Text:
    return plain_message(catalogue, f"field.{name}", f"engine.field.{name}") or name


def in_form_words(catalogue: Catalogue, misfit: Misfit) -> Msg:
    """Tell a fault in a definition or a formula as the form would, and then its keys."""
    if not (start := _LANGUAGE.search(misfit.place)):
        return misfit.message
    steps: list[Text] = [*misfit.owners]
    for name, number in _STEP.findall(misfit.place, start.start()):
        label = field_label(catalogue, name)
        steps.append(Msg("engine.file.numbered", label=label, number=number) if number else label)
    cause = misfit.cause
    if cause.key == "engine.file.missing":
        label = field_label(catalogue, name := cause.values["name"])
        cause = Msg("engine.file.missing_field", label=label, name=name)
    path = reduce(lambda outer, inner: Msg("engine.file.step", outer=outer, inner=inner), steps)
    return Msg("engine.file.within", owners=path, place=misfit.place, cause=cause)
