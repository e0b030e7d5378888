"""The gyoji command.

A command is a function in a module of this package. Only the module of the command that was typed
is imported, so that `gyoji roll` does not wait for the server's libraries.
"""

import io
import sys
from importlib import import_module

from gyoji.errors import GyojiError

# Each command's module. The function has the command's name.
COMMANDS = {
    "serve": "serve",
    "play": "play",
    "samples": "files",
    "check": "files",
    "roll": "dice",
    "odds": "dice",
}


def main() -> None:
    import typer

    from gyoji.cli.language import chosen, take_lang_option

    # A pipe on Japanese Windows is cp932, which lacks some of our characters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, no_args_is_help=True)
    app.callback(help="A referee for Japanese tabletop RPGs. Every command takes --lang ja|en.")(
        lambda: None
    )
    try:
        arguments = take_lang_option(sys.argv[1:])
        for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
            app.command(name)(getattr(import_module(f"gyoji.cli.{COMMANDS[name]}"), name))
        app(arguments, prog_name="gyoji")
    except GyojiError as error:
        print(error.text(chosen()), file=sys.stderr)
        sys.exit(2)
