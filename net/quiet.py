"""Keeps what libraries log about links off the terminal, where a peer could print at will."""

import logging
from typing import Final

# For websockets, which logs every failed handshake as an error.
SILENT: Final = logging.Logger("paravent", logging.CRITICAL)

# asyncio warns of writes to a link whose other end has just hung up, before telling us that it has.
# Its errors still show.
logging.getLogger("asyncio").setLevel(logging.ERROR)

# ERROR_UNEXP_NET_ERR and ERROR_NETNAME_DELETED: a reset while a link is being accepted.
_RESET_CODES: Final = (59, 64)


def _is_no_reset(record: logging.LogRecord) -> bool:
    """On Windows, asyncio logs a peer's reset as an error, with a traceback."""
    error = record.exc_info[1] if record.exc_info else None
    has_reset_code = getattr(error, "winerror", None) in _RESET_CODES
    return not (isinstance(error, ConnectionError) or has_reset_code)


logging.getLogger("asyncio").addFilter(_is_no_reset)
