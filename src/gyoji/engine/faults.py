"""Reports a bug to whoever runs the server."""

import logging
from traceback import format_tb

logger = logging.getLogger("gyoji")


def report(where: str, fault: Exception) -> None:
    """The exception's own text is left out, because it can quote a player's secret."""
    trace = "".join(format_tb(fault.__traceback__))
    logger.error("%s failed with %s\n%s", where, type(fault).__name__, trace)
