"""Outgoing TCP connections."""

import asyncio
from typing import Final, NamedTuple

from net.reach.invites import Address

# How long each of a name's addresses is tried alone, before the next joins the race.
_HEAD_START: Final = 0.25


class Stream(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    def abort(self) -> None:
        self.writer.transport.abort()


async def open_stream(address: Address) -> Stream:
    return Stream(*await asyncio.open_connection(*address, happy_eyeballs_delay=_HEAD_START))
