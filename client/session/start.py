"""Opens a sitting: against bots, as a host, or as a guest. Each lasts for an `async with` block."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import msgspec

from client.bots.loader import bot_factory
from client.bots.runner import run_bot
from client.hosting.local_host import Host, Settings, bot_names, new_save, open_save
from client.hosting.online import go_online
from client.model import Notice, Phrase
from client.options import PlayerOptions, TableOptions
from client.seat.seat import Seat
from client.session.live import LiveSession
from client.storage import files
from host.audit import verify
from host.keys import Keys
from host.network import Network
from host.save import Delivered, Hosting, TableConfig
from net import limits
from net.background import interruptible, running
from net.codec import Malformed, shaped
from net.files.journal import Journal
from net.ledger.ledger import Altered, HostViolation
from net.problem import Problem
from net.reach.invites import Invite
from rules.core.bots import LEVELS
from rules.core.errors import Refused
from rules.core.library import load_game

if TYPE_CHECKING:
    from client.guest.guest import Guest

Opening = AbstractAsyncContextManager[LiveSession]
Fail = Callable[[Exception], None]

_RETRY_DISK_SECONDS: Final = 2


def play(plan: TableOptions, person: PlayerOptions) -> Opening:
    """On this machine alone. `plan` must fill every seat."""
    return _new_table(plan, person, None)


def host(plan: TableOptions, person: PlayerOptions, network: Network) -> Opening:
    return _new_table(plan, person, network)


@asynccontextmanager
async def resume(path: Path, person: PlayerOptions, **changes: Any) -> AsyncIterator[LiveSession]:
    """`changes` replace fields of the `Network` that it was hosted on."""
    path.stat()
    save = open_save(path)
    try:
        settings = _resumed_settings(save, person, changes)
    except BaseException:
        save.close()
        raise
    async with _hosted(save, settings, person) as session:
        yield session


def join(invite: Invite, person: PlayerOptions, watching: bool = False) -> Opening:
    from client.guest.guest import Guest

    return _visit(Guest.invited(invite, person, watching), person)


def rejoin(record: Path, person: PlayerOptions) -> Opening:
    """Back to the table of an unfinished record, with no invite."""
    from client.guest.guest import Guest

    return _visit(Guest.returning(record, person), person)


@asynccontextmanager
async def _new_table(
    plan: TableOptions, person: PlayerOptions, network: Network | None
) -> AsyncIterator[LiveSession]:
    terms = plan.terms()
    for level in filter(None, (*plan.bots, person.bot)):
        bot_factory(load_game(plan.game), level)
    if network:
        network.check()
    held = [person.name, *(f"{person.name} {number}" for number in range(2, plan.held + 1))]
    record = str(person.record.resolve()) if person.record else None
    key, bots = files.player_key(person.name).seed, bot_names(plan.bots, held)
    settings = Settings(network, person.name, key, plan.held, bots, person.pace, person.bot, record)
    save = new_save(plan.save, TableConfig(Keys.fresh(), 0, terms, plan.seats))
    async with _hosted(save, settings, person) as session:
        yield session


def _resumed_settings(save: Journal, person: PlayerOptions, changes: dict[str, Any]) -> Settings:
    kept = [item for item in save if isinstance(item, Hosting)]
    if not kept or not isinstance(save[0], TableConfig):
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
async def _hosted(
    save: Journal, settings: Settings, person: PlayerOptions
) -> AsyncIterator[LiveSession]:
    async with interruptible() as fail, AsyncExitStack() as stack:
        host = _recalled(save, settings, fail)
        stack.callback(host.close)

        def sit(network: Network | None) -> None:
            host.settings = msgspec.structs.replace(settings, network=network)
            host.sit()

        online = None
        if settings.network:
            opening = go_online(host.driver, settings.network, settings.name, sit)
            online = await stack.enter_async_context(opening)
        else:
            sit(None)
        session = LiveSession(host, person.lang, settings.own_bot is not None, host)
        host.on_change = session.refresh
        if online:
            session.online = online
            online.watch(session.refresh)
        await stack.enter_async_context(_attended(session, fail))
        yield session


def _recalled(save: Journal, settings: Settings, fail: Fail) -> Host:
    try:
        return Host(save, settings, fail)
    except BaseException as error:
        save.close()
        if isinstance(error, Altered | HostViolation | Malformed | Refused):
            raise Problem("file_damaged", path=save.path) from None
        raise


@asynccontextmanager
async def _visit(guest: "Guest", person: PlayerOptions) -> AsyncIterator[LiveSession]:
    await guest.arrive()
    try:
        async with interruptible() as fail:
            jobs = [_or_fail(guest.stay, fail)]
            if person.bot:
                jobs.append(
                    _or_fail(partial(run_bot, guest.link, person.bot, person.pace, False), fail)
                )
            session = LiveSession(guest, person.lang, person.bot is not None)
            async with running(*jobs), _attended(session, fail):
                yield session
    finally:
        guest.leave()


async def _or_fail(job: Callable[[], Awaitable[None]], fail: Fail) -> None:
    try:
        await job()
    except Exception as error:
        fail(error)


@asynccontextmanager
async def _attended(session: LiveSession, fail: Fail) -> AsyncIterator[None]:
    """Waits for the first picture. Then it audits each game that ends, and retries a full disk."""
    changed = asyncio.Event()
    session.watch(changed.set)
    try:
        async with asyncio.timeout(limits.HANDSHAKE_SECONDS) as patience:
            while not session.is_ready:
                changed.clear()
                await changed.wait()
                patience.reschedule(asyncio.get_running_loop().time() + limits.HANDSHAKE_SECONDS)
    except TimeoutError:
        raise Problem("hung_up") from None
    session.check_playable()

    async def attend() -> None:
        audited = deeds = None
        while True:
            changed.clear()
            link = session.party.links[0]
            if not link.seat.is_written:
                await asyncio.sleep(_RETRY_DISK_SECONDS)
                link.send(link.seat.duties())
            elif link.seat.is_over and link.seat is not audited:
                await _conclude(session, audited := link.seat)
            elif link.seat.observation.view.get("deeds") != deeds:
                deeds = link.seat.observation.view.get("deeds")
                _credit(session)
            else:
                await changed.wait()

    async with running(_or_fail(attend, fail)):
        yield


async def _conclude(session: LiveSession, seat: Seat) -> None:
    # Nothing more is written, and on Windows its lock would keep the audit out.
    session.party.record.close()
    report = await asyncio.to_thread(verify, session.party.record.path)
    if report.verdict == "invalid":
        seat.log.append(Notice(Phrase(f"fault.{report.reason}", {"entry": report.entry})))
    elif seat is session.party.links[0].seat:
        _credit(session)
    session.verdicts[seat.table] = report.verdict
    session.refresh()


def _credit(session: LiveSession) -> None:
    """Trophies are unlocked as they are earned, and counted once however often this is called."""
    first, *_ = seats = [link.seat for link in session.party.links]
    if not (first.watching or first.alarm or session.bot_plays):
        from client.storage.profile import credit

        held = [seat.seat for seat in seats if seat.seat is not None]
        session.seat.log += map(Notice, credit(first.name, first.table, session.snapshot, held))
        session.refresh()
