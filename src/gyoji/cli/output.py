"""Where a command's result goes: to the terminal, or to the file that `--output` names."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from typing import IO, Annotated

import typer

from gyoji.errors import BadInput
from gyoji.text.typed import escaped

Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE")]


def is_zip_name(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".zip"


def put(text: str, output: Path | None) -> None:
    """Print JSON or TOML, or save it as UTF-8, which a shell's `>` may not."""
    if output is None:
        print(escaped(text), end="")
        return
    with writing(output) as file:
        file.write(escaped(text).encode())


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """Write a new file, which has its name only once it is whole. None is ever replaced."""
    try:
        if path.exists():
            raise BadInput("cli.output.exists", name=str(path))
        partial = path.with_name(f".gyoji-{token_hex(4)}.part")
        try:
            with partial.open("wb") as file:
                yield file
            partial.rename(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput("foresight.unwritable", name=str(path), cause=error.strerror) from None
