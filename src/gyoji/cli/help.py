"""Gives the commands their `--help`, in the language of this run."""

from typing import Any

from gyoji.cli.language import chosen
from gyoji.text.catalogue import CORE


def describe(command: Any, name: str = "gyoji") -> None:
    """Set the help of a Typer command, of its parameters, and of the commands under it."""
    command.help = command.short_help = _words(f"command.{name}")
    for each in command.params:
        each.help = _words(f"command.{name}.{each.name}") or _words(f"parameter.{each.name}")
    for inner_name, inner in getattr(command, "commands", {}).items():
        describe(inner, inner_name)


def _words(key: str) -> str:
    return (CORE.find(f"cli.help.{key}") or {}).get(chosen(), "")
