"""Keeps what libraries log about links off the terminal, where a peer could print at will."""

import logging
from typing import Final

# For websockets, which logs every failed handshake as an error.
SILENT: Final = logging.Logger("paravent", logging.CRITICAL)

# asyncio warns of writes to a link whose other end has just hung up, before telling us that it has.
# Its errors still show.
logging.getLogger("asyncio").setLevel(logging.ERROR)
