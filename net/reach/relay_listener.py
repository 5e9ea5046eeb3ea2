"""A host's presence on a relay: one waiting link for each token, renewed as guests take them."""

import asyncio
import time
from collections.abc import Callable, Collection
from contextlib import aclosing
from typing import Final

from net.problem import Problem
from net.rate import TokenBucket
from net.reach import relay
from net.reach.addresses import address_changes
from net.reach.backoff import pauses
from net.reach.invites import Address
from net.reach.route import Report, RouteStatus
from net.reach.tcp import Stream

# Between tries of a relay that is out of order: the first pause, and the longest.
RETRY_SECONDS: Final = (0.5, 20.0)
# A relay that has hung says nothing to a waiting link, so it is checked again this often.
RENEW_SECONDS: Final = 240.0
# The back-off starts over once the relay has worked for this long.
_STEADY_SECONDS: Final = 10.0
# Links opened for one token. Whoever knows a locator can use them up as fast as they come.
_LINKS_A_SECOND: Final = 1
_LINK_BURST: Final = 30


class RelayListener:
    """Waits at one relay for guests. `accept` gets each paired link, with its token."""

    def __init__(
        self, address: Address, accept: Callable[[Stream, bytes], None], report: Report
    ) -> None:
        self._address, self._accept, self._report = address, accept, report
        self._tokens: frozenset[bytes] = frozenset()
        self._waiting: dict[bytes, asyncio.Task[None]] = {}
        # None while the relay is not known to work.
        self._interrupted: asyncio.Event | None = None

    def listen_on(self, tokens: Collection[bytes]) -> None:
        self._tokens = frozenset(tokens)
        self._update()

    async def keep_open(self) -> None:
        retries = pauses(*RETRY_SECONDS)
        while True:
            started = time.monotonic()
            try:
                await relay.check(self._address)
            except Problem as problem:
                self._report(RouteStatus(None, problem))
            else:
                self._report(RouteStatus(self._address))
                await self._listen()
                if time.monotonic() - started > _STEADY_SECONDS:
                    retries = pauses(*RETRY_SECONDS)
            await _address_change(within=next(retries))

    async def _listen(self) -> None:
        """Until the relay fails, this machine's addresses change, or it is time to renew."""
        self._interrupted = asyncio.Event()
        endings = [
            asyncio.create_task(self._interrupted.wait()),
            asyncio.create_task(_address_change(within=RENEW_SECONDS)),
        ]
        try:
            self._update()
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._interrupted = None
            tasks = [*endings, *self._waiting.values()]
            self._waiting.clear()
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _update(self) -> None:
        if self._interrupted is None:
            return
        for token in self._waiting.keys() - self._tokens:
            self._waiting.pop(token).cancel()
        for token in self._tokens - self._waiting.keys():
            self._waiting[token] = asyncio.create_task(self._wait_on(token, self._interrupted))

    async def _wait_on(self, token: bytes, interrupted: asyncio.Event) -> None:
        """One link at a time, since the relay drops a token's spare links at each pairing."""
        links = TokenBucket(_LINKS_A_SECOND, _LINK_BURST)
        retries = pauses(*RETRY_SECONDS)
        while True:
            while not links.take(time.monotonic()):
                await asyncio.sleep(1 / _LINKS_A_SECOND)
            started = time.monotonic()
            try:
                self._accept(await relay.pair(self._address, token, "host"), token)
            except Problem:
                interrupted.set()
                return
            except relay.Dropped:
                # Anyone with the token can cause this, so the other tokens are left alone.
                if time.monotonic() - started < _STEADY_SECONDS:
                    await asyncio.sleep(next(retries))
                    continue
            retries = pauses(*RETRY_SECONDS)


async def _address_change(within: float) -> None:
    """Returns when this machine's addresses change, or else after `within` seconds."""
    try:
        async with asyncio.timeout(within), aclosing(address_changes()) as changes:
            await anext(changes)
            await anext(changes)
    except TimeoutError:
        return
