"""Reports a bug to whoever runs the server."""

import logging
from asyncio import CancelledError
from traceback import format_tb

logger = logging.getLogger("gyoji")


def report(where: str, fault: Exception) -> None:
    """Log a fault's type and trace. Its text is left out, because it can quote a secret."""
    trace = "".join(format_tb(fault.__traceback__))
    logger.error("%s failed with %s\n%s", where, type(fault).__name__, trace)


def without_text(record: logging.LogRecord) -> bool:
    """Filter a library's log, so that an exception in it is reported without its text."""
    if record.exc_info and isinstance(fault := record.exc_info[1], Exception):
        report(record.name, fault)
        return False
    return not (record.exc_info and isinstance(record.exc_info[1], CancelledError))  # by Ctrl+C
