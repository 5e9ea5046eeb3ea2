"""Opens a sitting: against bots, as a host, or as a guest. Each lasts for an `async with` block."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import msgspec

from client import shelf
from client.autopilot import fly
from client.bot_levels import bot_factory
from client.hosting import Host, Settings, bot_names, new_save, open_save
from client.live import LiveSitting
from client.plan import Person, Plan
from client.reach import Network, open_ways
from client.seat import Pin, Seat
from client.sitting import Notice, Phrase
from host.audit import verify
from host.save import Charter, Delivered, Hosting, Keys
from net import limits
from net.background import interruptible, running
from net.codec import Malformed, shaped
from net.invite import Invite
from net.journal import Journal
from net.ledger import Altered, Foul
from net.problem import Problem
from rules.core.bots import LEVELS
from rules.core.errors import Refused
from rules.core.library import load_game

if TYPE_CHECKING:
    from client.guest import Guest

Opening = AbstractAsyncContextManager[LiveSitting]
Fail = Callable[[Exception], None]

_RETRY_DISK_SECONDS: Final = 2


def play(plan: Plan, person: Person) -> Opening:
    """On this machine alone. `plan` must fill every seat."""
    return _new_table(plan, person, None)


def host(plan: Plan, person: Person, network: Network) -> Opening:
    return _new_table(plan, person, network)


@asynccontextmanager
async def resume(path: Path, person: Person, **changes: Any) -> AsyncIterator[LiveSitting]:
    """`changes` replace fields of the `Network` that it was hosted on."""
    path.stat()
    save = open_save(path)
    try:
        settings = _resumed_settings(save, person, changes)
    except BaseException:
        save.close()
        raise
    async with _hosted(save, settings, person) as sitting:
        yield sitting


def join(invite: Invite, person: Person, watching: bool = False) -> Opening:
    from client.guest import Guest

    return _visit(Guest(person, invite.number, invite.address, invite.secret, watching), person)


def rejoin(record: Path, person: Person) -> Opening:
    """Back to the table of an unfinished record, with no invite."""
    from client.guest import Guest

    cover, last = shelf.way_back(record)
    person = replace(person, given_name=cover.name, record=record)
    pin = Pin(cover.host, cover.certificate, cover.deal)
    return _visit(Guest(person, last.number, shelf.address_of(last), None, False, pin), person)


@asynccontextmanager
async def _new_table(
    plan: Plan, person: Person, network: Network | None
) -> AsyncIterator[LiveSitting]:
    terms = plan.terms()
    for level in filter(None, (*plan.bots, person.bot)):
        bot_factory(load_game(plan.game), level)
    if network:
        network.check()
    held = [person.name, *(f"{person.name} {number}" for number in range(2, plan.held + 1))]
    record = str(person.record.resolve()) if person.record else None
    key, bots = shelf.player_key(person.name).seed, bot_names(plan.bots, held)
    settings = Settings(network, person.name, key, plan.held, bots, person.pace, person.bot, record)
    save = new_save(plan.save, Charter(Keys.fresh(), 0, terms, plan.seats))
    async with _hosted(save, settings, person) as sitting:
        yield sitting


def _resumed_settings(save: Journal, person: Person, changes: dict[str, Any]) -> Settings:
    kept = [item for item in save if isinstance(item, Hosting)]
    if not kept or not isinstance(save[0], Charter):
        raise Problem("not_a_save", path=save.path)
    if isinstance(save[len(save) - 1], Delivered):
        raise Problem("save_over", path=save.path)
    try:
        settings: Settings = shaped(kept[-1].settings, Settings)
    except Malformed:
        raise Problem("file_damaged", path=save.path) from None

    def builtin(level: str) -> str:
        """A programmer's bot is code, and a save may come from someone else."""
        return level if level in LEVELS else "strong"

    known = settings.record if settings.record and Path(settings.record).is_file() else None
    return msgspec.structs.replace(
        settings,
        network=settings.network and msgspec.structs.replace(settings.network, **changes),
        bots={name: builtin(level) for name, level in settings.bots.items()},
        own_bot=person.bot or (settings.own_bot and builtin(settings.own_bot)),
        pace=person.pace,
        record=str(person.record.resolve()) if person.record else known,
    )


@asynccontextmanager
async def _hosted(save: Journal, settings: Settings, person: Person) -> AsyncIterator[LiveSitting]:
    async with interruptible() as fail, AsyncExitStack() as stack:
        host = _recalled(save, settings, fail)
        stack.callback(host.close)
        if network := settings.network:
            from host.listener import listen

            listener = stack.enter_context(listen(network.bind, network.port))
            network = msgspec.structs.replace(network, port=listener.port)
            host.settings = msgspec.structs.replace(settings, network=network)
        host.sit()
        sitting = LiveSitting(host, person.lang, settings.own_bot is not None, host)
        host.on_change = sitting.refresh
        if network:
            from host.server import serving

            await stack.enter_async_context(serving(host.hub, listener))
            charter = host.table.charter
            about = charter.keys.number, charter.terms.game, settings.name
            ways = open_ways(network, listener.port, *about, sitting.refresh)
            sitting.ways = await stack.enter_async_context(ways)
            sitting.refresh()
        await stack.enter_async_context(_attended(sitting, fail))
        yield sitting


def _recalled(save: Journal, settings: Settings, fail: Fail) -> Host:
    try:
        return Host(save, settings, fail)
    except BaseException as error:
        save.close()
        if isinstance(error, Altered | Foul | Malformed | Refused):
            raise Problem("file_damaged", path=save.path) from None
        raise


@asynccontextmanager
async def _visit(guest: "Guest", person: Person) -> AsyncIterator[LiveSitting]:
    await guest.arrive()
    try:
        async with interruptible() as fail:
            jobs = [_or_fail(guest.stay, fail)]
            if person.bot:
                jobs.append(
                    _or_fail(partial(fly, guest.link, person.bot, person.pace, False), fail)
                )
            sitting = LiveSitting(guest, person.lang, person.bot is not None)
            async with running(*jobs), _attended(sitting, fail):
                yield sitting
    finally:
        guest.leave()


async def _or_fail(job: Callable[[], Awaitable[None]], fail: Fail) -> None:
    try:
        await job()
    except Exception as error:
        fail(error)


@asynccontextmanager
async def _attended(sitting: LiveSitting, fail: Fail) -> AsyncIterator[None]:
    """Waits for the first picture. Then it audits each game that ends, and retries a full disk."""
    changed = asyncio.Event()
    sitting.watch(changed.set)
    try:
        async with asyncio.timeout(limits.HANDSHAKE_SECONDS) as patience:
            while not sitting.is_ready:
                changed.clear()
                await changed.wait()
                patience.reschedule(asyncio.get_running_loop().time() + limits.HANDSHAKE_SECONDS)
    except TimeoutError:
        raise Problem("hung_up") from None
    sitting.check_playable()

    async def attend() -> None:
        audited = deeds = None
        while True:
            changed.clear()
            link = sitting.party.links[0]
            if not link.seat.is_written:
                await asyncio.sleep(_RETRY_DISK_SECONDS)
                link.send(link.seat.duties())
            elif link.seat.is_over and link.seat is not audited:
                await _conclude(sitting, audited := link.seat)
            elif link.seat.sight.view.get("deeds") != deeds:
                deeds = link.seat.sight.view.get("deeds")
                _credit(sitting)
            else:
                await changed.wait()

    async with running(_or_fail(attend, fail)):
        yield


async def _conclude(sitting: LiveSitting, seat: Seat) -> None:
    # Nothing more is written, and on Windows its lock would keep the audit out.
    sitting.party.record.close()
    report = await asyncio.to_thread(verify, sitting.party.record.path)
    if report.verdict == "invalid":
        seat.log.append(Notice(Phrase(f"fault.{report.reason}", {"entry": report.entry})))
    elif seat is sitting.party.links[0].seat:
        _credit(sitting)
    sitting.verdicts[seat.table] = report.verdict
    sitting.refresh()


def _credit(sitting: LiveSitting) -> None:
    """Trophies are unlocked as they are earned, and counted once however often this is called."""
    first, *_ = seats = [link.seat for link in sitting.party.links]
    if not (first.watching or first.alarm or sitting.piloted):
        from client.profile import credit

        held = [seat.seat for seat in seats if seat.seat is not None]
        sitting.seat.log += map(Notice, credit(first.name, first.table, sitting.picture, held))
        sitting.refresh()
