"""Looks for a table by all its routes at once, and prefers a direct one to a relay."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Final

from client.guest.connection import Connection, OtherVersion, Route, dial
from client.guest.location import TableLocation
from net.debug_log import debug
from net.problem import Problem
from net.protocol.succession import ExportedKeys
from net.reach import discovery, relay
from net.reach.backoff import pauses

# How long someone waits, at most, to hear that a table can't be found.
SEARCH_SECONDS: Final = 15.0
_NEARBY_SECONDS: Final = 5.0
# Head starts: of a known address on the other routes, and of a private token on the public one.
_ADDRESS_LEAD: Final = 0.3
_PRIVATE_LEAD: Final = 3.0
# How long a link through a relay is kept waiting for a direct one.
_DIRECT_GRACE: Final = 1.5
# Pauses between tries: the first, the longest, and how they grow.
_DIRECT_PAUSES: Final = (0.2, 5.0, 1.1)
_RELAY_PAUSES: Final = (0.2, 15.0, 1.4)
# After waiting this long at a relay, being hung up on is no sign that it is in trouble.
_STEADY_SECONDS: Final = 10.0
_MOST_ROUTES: Final = 48
# What went wrong, from what says least to what says most. Any other code says more still.
_VAGUE_FIRST: Final = ("not_nearby", "no_answer", "unknown_host", "not_at_relay", "other_table")


def most_informative(*problems: Problem) -> Problem:
    def rank(problem: Problem) -> int:
        return (*_VAGUE_FIRST, problem.code).index(problem.code)

    return max(problems, key=rank)


async def new_host_answers(exported: ExportedKeys) -> None:
    """Returns once the host that `exported` endorses is serving the table."""

    def is_our_table(connection: Connection) -> bool:
        return connection.transcript.info.origin == exported.lineage.origin

    search = TableSearch(TableLocation.of_new_host(exported), is_our_table, patient=True)
    (await search.run(prefer_direct=False)).hang_up()


class TableSearch:
    """One search. A `patient` one never gives up. `wants` says if a link is to the right table."""

    def __init__(
        self,
        location: TableLocation,
        wants: Callable[[Connection], bool],
        patient: bool,
        host_certificate: bytes | None = None,
    ) -> None:
        self._location, self._wants, self._patient = location, wants, patient
        self._host_certificate = host_certificate
        self._problem = Problem("not_nearby", number=location.number)
        self._found: list[Connection] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._relay_tasks: set[asyncio.Task[None]] = set()
        self._followed: set[Route] = set()
        self._changed = asyncio.Event()

    async def run(self, prefer_direct: bool = True) -> Connection:
        best = None
        try:
            self._follow(self._location)
            if not (self._location.is_on_this_machine or discovery.switched_off()):
                self._start(self._look_nearby())
            await self._wait(lambda: bool(self._found), None if self._patient else SEARCH_SECONDS)
            if not self._found:
                raise self._problem
            if prefer_direct and not self._has_direct():
                await self._wait_for_direct()
            best = min(self._found, key=lambda each: each.route.is_relayed)
            return best
        finally:
            for task in self._tasks:
                task.cancel()
            for connection in self._found:
                if connection is not best:
                    connection.hang_up()

    def _has_direct(self) -> bool:
        return any(not each.route.is_relayed for each in self._found)

    async def _wait_for_direct(self) -> None:
        for task in self._relay_tasks:
            task.cancel()
        if self._patient:
            # The host is back, so the addresses that are between two tries are worth one now.
            for route in [each for each in self._followed if not each.is_relayed]:
                self._start(self._try(route))
        await self._wait(self._has_direct, _DIRECT_GRACE)

    async def _wait(self, is_over: Callable[[], bool], seconds: float | None) -> None:
        """Also ends when no route is left to try."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._tasks and not is_over():
                    await self._changed.wait()
                    self._changed.clear()
                    for task in [each for each in self._tasks if each.done()]:
                        self._tasks.remove(task)
                        if not task.cancelled():
                            task.result()

    def _start(self, job: Coroutine[Any, Any, Any]) -> asyncio.Task[None]:
        task = asyncio.create_task(job)
        task.add_done_callback(lambda _: self._changed.set())
        self._tasks.add(task)
        return task

    def _follow(self, location: TableLocation) -> None:
        lead = _ADDRESS_LEAD if location.addresses else 0
        public_lead = _PRIVATE_LEAD if location.private_routes else lead
        for route in filter(self._is_new, location.direct_routes):
            self._start(self._keep_dialling(route))
        for routes, delay in (location.private_routes, lead), (location.public_routes, public_lead):
            for route in filter(self._is_new, routes):
                self._relay_tasks.add(self._start(self._wait_at_relay(route, delay)))

    def _is_new(self, route: Route) -> bool:
        if route in self._followed or len(self._followed) >= _MOST_ROUTES:
            return False
        self._followed.add(route)
        return True

    async def _keep_dialling(self, route: Route) -> None:
        for pause in pauses(*_DIRECT_PAUSES):
            if not await self._try(route) or not self._patient:
                return
            await asyncio.sleep(pause)

    async def _look_nearby(self) -> None:
        await asyncio.sleep(_ADDRESS_LEAD if self._location.addresses else 0)
        for pause in pauses(*_DIRECT_PAUSES):
            tables = await discovery.find(self._location.number, _NEARBY_SECONDS)
            routes = [Route(address) for table in tables for address in table.addresses]
            tries = [self._start(self._try(route)) for route in routes[:_MOST_ROUTES]]
            if not self._patient:
                return
            if tries:
                await asyncio.wait(tries, timeout=_NEARBY_SECONDS)
            await asyncio.sleep(pause)

    async def _wait_at_relay(self, route: Route, delay: float) -> None:
        await asyncio.sleep(delay)
        if not self._patient:
            self._note(Problem("not_at_relay", relay=str(route.address)))
            self._relay_tasks.add(self._start(self._check_relay(route)))
        retries = pauses(*_RELAY_PAUSES)
        while True:
            started = time.monotonic()
            problem = await self._try(route)
            # When several guests come at once, the relay pairs one and drops the others.
            if not problem or not (self._patient or problem.code == "not_at_relay"):
                return
            if time.monotonic() - started > _STEADY_SECONDS:
                retries = pauses(*_RELAY_PAUSES)
            await asyncio.sleep(next(retries))

    async def _check_relay(self, route: Route) -> None:
        """A relay that has hung looks just like a host who is not there."""
        await asyncio.sleep(_PRIVATE_LEAD)
        try:
            await relay.check(route.address)
        except Problem as problem:
            self._note(problem)

    async def _try(self, route: Route) -> Problem | None:
        """Dials once. Returns why the table was not found there."""
        try:
            connection = await dial(route)
        except OtherVersion as problem:
            if problem.certificate == self._host_certificate:
                raise
            return self._note(problem)
        except Problem as problem:
            return self._note(problem)
        is_wanted, endorsement = self._wants(connection), connection.endorsement
        is_current = endorsement.index + 1 >= self._location.handovers
        if is_wanted and is_current and connection.is_to_host:
            self._found.append(connection)
            self._changed.set()
            return None
        connection.hang_up()
        if not is_wanted:
            return self._note(Problem("other_table", address=str(route.address)))
        self._follow(self._location.handed_over(endorsement))
        return self._note(Problem("handed_over", address=str(route.address)))

    def _note(self, problem: Problem) -> Problem:
        debug("table not found", error=problem)
        self._problem = most_informative(self._problem, problem)
        return problem
