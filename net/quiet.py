"""Keeps what libraries log about links off the terminal, where a peer could print at will."""

import logging
from typing import Final

# For websockets, which logs every failed handshake as an error.
SILENT: Final = logging.Logger("paravent", logging.CRITICAL)

# asyncio warns of writes to a link whose other end has just hung up, before telling us that it has.
# Its errors still show.
logging.getLogger("asyncio").setLevel(logging.ERROR)

_ERROR_NETNAME_DELETED: Final = 64


def _is_no_reset(record: logging.LogRecord) -> bool:
    """On Windows, asyncio logs a peer's reset as an error, with a traceback."""
    error = record.exc_info[1] if record.exc_info else None
    is_deleted = getattr(error, "winerror", None) == _ERROR_NETNAME_DELETED
    return not (isinstance(error, ConnectionError) or is_deleted)


logging.getLogger("asyncio").addFilter(_is_no_reset)
