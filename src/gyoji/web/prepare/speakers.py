"""A form keeps a fighter's looks with their sheet. A file has them among its stage's speakers."""

from typing import Any

from msgspec import convert
from msgspec.structs import replace

from gyoji.engine.scenery import Speaker
from gyoji.engine.state import Scenario
from gyoji.table.stage import voices
from gyoji.table.stage.keeping import without_inline
from gyoji.text.typed import fold
from gyoji.web.prepare.data import EXTRAS, Data, list_at, voice_of, with_list


def onto_sheets(scenario: Data) -> Data:
    """Move each speaker who has a sheet into that sheet's extras."""
    speakers, sheets = list_at(scenario, "stage.speakers"), list_at(scenario, "fighters")
    if not speakers:
        return scenario
    written = {fold(each["who"]): voices.voice_of(convert(each, Speaker)) for each in speakers}
    for sheet in sheets:
        if voice := written.get(fold(sheet["name"])):
            sheet[EXTRAS] = {"voice": voice.under(voice_of(sheet))}
    cast = {fold(sheet["name"]) for sheet in sheets}
    others = [each for each in speakers if fold(each["who"]) not in cast]
    return with_list(scenario, "stage.speakers", others)


def with_speakers(scenario: Scenario[Any], contents: Data) -> Scenario[Any]:
    """Add the looks of a form's sheets to its scenario. Palettes are written as comments."""
    sheets = zip(scenario.fighters, list_at(contents, "fighters"), strict=False)
    own = {sheet.name: without_inline(voice_of(form)) for sheet, form in sheets}
    looks = [
        Speaker(who=name, portrait=voice.portrait, faces=voice.faces, colour=voice.colour)
        for name, voice in own.items()
        if voice.portrait or voice.faces or voice.colour
    ]
    speakers = (*scenario.stage.speakers, *looks)
    return replace(scenario, stage=replace(scenario.stage, speakers=speakers))
