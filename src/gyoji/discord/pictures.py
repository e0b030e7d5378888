"""The scene's picture and the handouts', sent as attachments so that no address is given out."""

from collections.abc import AsyncIterator, Iterator, Mapping
from io import BytesIO
from typing import Any

import discord

from gyoji.discord.markup import Pen
from gyoji.discord.mirror import Mirror
from gyoji.engine.widgets import Notes
from gyoji.table.bundles import file_name, lightest
from gyoji.table.storage.files import Files
from gyoji.text.message import Msg, Text

MOST_FILES = 10  # to a message
MOST_MIB = 8

type Pictures = Mapping[str, Text]  # captions, by each file's key


def pictures_of(mirror: Mirror) -> Pictures:
    """List the pictures that a seat is shown, which has a secret's only if it knows the secret."""
    return {key: caption for key, caption in _pictures(mirror) if key}


def _pictures(mirror: Mirror) -> Iterator[tuple[str, Text]]:
    yield mirror.stage.picture, Msg("discord.picture.scene")
    for widget in mirror.widgets:
        if isinstance(widget, Notes) and widget.kind == "handouts":
            for card in widget.notes:
                yield from ((each.picture, each.title) for each in (card, *card.notes))


async def messages_of(pictures: Pictures, files: Files, pen: Pen) -> AsyncIterator[dict[str, Any]]:
    """Yield what `send` takes for each of the messages that the pictures fill."""
    lines, attached, used = list[str](), list[discord.File](), 0
    for key, caption in pictures.items():
        file = await files.find(key)
        if file is None or not file.width:
            continue
        size = file.small_size or file.size
        fits = size <= MOST_MIB << 20
        if len(lines) == MOST_FILES or (fits and used + size > MOST_MIB << 20):
            yield {"content": "\n".join(lines), "files": attached}
            lines, attached, used = [], [], 0
        if fits:
            kind, content = await lightest(files, file)
            attached.append(discord.File(BytesIO(content), file_name(kind, len(attached) + 1)))
            used += size
        note = caption if fits else Msg("discord.picture.large", name=caption, most=MOST_MIB)
        lines.append(f"🖼 {pen.inline(note, 90)}")
    if lines:
        yield {"content": "\n".join(lines), "files": attached}
