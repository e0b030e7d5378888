"""The gyoji command.

A command is a function in a module of this package. Only the module of the command that was typed
is imported, so that `gyoji roll` does not wait for the server's libraries.
"""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable
from importlib import import_module

from gyoji.cli.language import chosen, take_lang_option
from gyoji.errors import GyojiError
from gyoji.text.typed import printable

# Each command's module. The function has the command's name.
COMMANDS = {
    "serve": "serve",
    "discord": "discord",
    "rooms": "serve",
    "gms": "gms",
    "backup": "serve",
    "play": "play",
    "samples": "files",
    "check": "files",
    "convert": "convert",
    "roll": "dice",
    "odds": "dice",
    "simulate": "simulate",
    "advise": "advise",
    "garage": "garage",
}


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":
        # The C locale can hold no Japanese argument or path, and Python settles that at its start.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # A pipe on Japanese Windows is cp932, which lacks some of our characters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        _run(take_lang_option(sys.argv[1:]))
    except GyojiError as error:
        print(printable(error.text(chosen())), file=sys.stderr)
        sys.exit(2)


def _run(arguments: list[str]) -> None:
    match arguments:
        case ["roll" | "odds" as name, *words] if words and not any(w[:2] == "--" for w in words):
            # Importing Typer takes longer than all the rest of a roll.
            _command(name)(words)
        case ["--version"]:
            from importlib.metadata import version

            print("gyoji", version("gyoji"))
        case [name, *_] if name in COMMANDS:
            _parse_and_run([name], arguments)
        case _:
            _parse_and_run(list(COMMANDS), arguments)


def _command(name: str) -> Callable[..., None]:
    command: Callable[..., None] = getattr(import_module(f"gyoji.cli.{COMMANDS[name]}"), name)
    return command


def _parse_and_run(names: list[str], arguments: list[str]) -> None:
    import typer

    from gyoji.cli.help import describe

    # Rich's tables cut off Japanese, which has no spaces to wrap at.
    app = typer.Typer(add_completion=False, rich_markup_mode=None, no_args_is_help=True)
    app.callback()(lambda: None)
    for name in names:
        app.command(name)(_command(name))
    if not {"serve", "discord", "gms"} & {COMMANDS[name] for name in names}:
        # With no database to close, the last collection would only keep the user waiting.
        atexit.register(gc.freeze)
    group = typer.main.get_command(app)
    describe(group)
    group(arguments, prog_name="gyoji")
