"""Options that several commands share."""

from functools import partial

import typer

# `int` reads full-width digits, which Typer's own parser refuses.
number = partial(typer.Option, parser=int, metavar="N")
