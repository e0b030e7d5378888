"""Reports a bug to whoever runs the server."""

import logging
from traceback import format_tb

logger = logging.getLogger("gyoji")


def report(where: str, fault: Exception) -> None:
    """The exception's own text is left out, because it can quote a player's secret."""
    trace = "".join(format_tb(fault.__traceback__))
    logger.error("%s failed with %s\n%s", where, type(fault).__name__, trace)


def without_text(record: logging.LogRecord) -> bool:
    """A filter for a library's logger, which would print an exception whole."""
    if record.exc_info and isinstance(fault := record.exc_info[1], Exception):
        report(record.name, fault)
        return False
    return True
