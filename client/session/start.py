"""Opens a session: against bots, as a host, or as a guest. Each lasts for an `async with` block."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import msgspec

from client.bots.loader import bot_factory
from client.hosting.local_host import Host, bot_names, extra_seat_names, new_save, open_save
from client.hosting.takeover import current_save, inherited_save
from client.model import Phrase
from client.options import PlayerOptions, TableOptions, check_companions
from client.session.live import LiveSession
from client.session.results import keep_results
from client.session.roles import AsGuests, AsHost, Roles
from client.storage import files
from client.storage.verdicts import Verdict
from host.audit import verify
from host.keys import Keys
from host.network import Network
from host.save import Delivered, Hosting, TableConfig
from host.settings import Settings
from net.background import interruptible, or_fail, running
from net.codec import Malformed
from net.files.journal import Journal
from net.problem import Problem
from net.reach.invites import Invite
from rules.core.bots import LEVELS
from rules.core.library import load_game

if TYPE_CHECKING:
    from client.guest.guest import Guest

Opening = AbstractAsyncContextManager[LiveSession]
_Fail = Callable[[Exception], None]

# How long a new session may hear nothing of its table.
_PATIENCE_SECONDS: Final = 20
# A catch-up that takes longer than this is shown, with its progress.
_CATCH_UP_UNSEEN_SECONDS: Final = 2
_USUAL_NETWORK: Final = Network()


def play(table: TableOptions, person: PlayerOptions) -> Opening:
    """On this machine alone. `table` must fill every seat."""
    return _new_table(table, person, None)


def host(table: TableOptions, person: PlayerOptions, network: Network) -> Opening:
    return _new_table(table, person, network)


@asynccontextmanager
async def resume(path: Path, person: PlayerOptions, **changes: Any) -> AsyncIterator[LiveSession]:
    """`changes` replace fields of the `Network` that it was hosted on."""
    path.stat()
    save = open_save(current_save(path, person))
    try:
        settings = _resumed_settings(save, person, changes)
    except BaseException:
        save.close()
        raise
    async with _hosted(save, settings, person) as session:
        yield session


def join(
    invite: Invite, person: PlayerOptions, watching: bool = False, network: Network = _USUAL_NETWORK
) -> Opening:
    """`network` is where this machine listens if it is handed the table."""
    from client.guest.guest import Guest

    def is_invited(config: TableConfig) -> bool:
        return not watching and config.keys.invites[0].secret == invite.secret

    if save := inherited_save(is_invited, person):
        return _resume_as_heir(save, person, network)
    people = [person, *(() if watching else _companions(person))]
    guests = (Guest.invited(invite, each, watching, network.named_relay) for each in people)
    return _visited(guests, person, network)


def rejoin(record: Path, person: PlayerOptions, network: Network = _USUAL_NETWORK) -> Opening:
    """Back to the table of an unfinished record, with no invite."""
    from client.guest.guest import Guest

    header, _ = files.rejoin_details(record)
    owner = replace(person, given_name=header.name)
    if save := inherited_save(lambda config: config.table == header.table, owner):
        return _resume_as_heir(save, person, network)
    guests = [Guest.returning(record, person)]
    for companion in _companions(person):
        own = files.record_path(header.table, companion.name, False)
        guests.append(Guest.returning(own, companion))
    return _visited(guests, person, network)


def _resume_as_heir(save: Path, person: PlayerOptions, network: Network) -> Opening:
    """A guest who was handed the table goes back to it as its host, where the others expect it."""
    flags = {"bind": network.bind, "port": network.port}
    return resume(save, person, **{name: value for name, value in flags.items() if value})


def _companions(person: PlayerOptions) -> list[PlayerOptions]:
    return [replace(person, given_name=name, record=None) for name in person.companions]


@asynccontextmanager
async def _new_table(
    table: TableOptions, person: PlayerOptions, network: Network | None
) -> AsyncIterator[LiveSession]:
    terms = table.terms()
    for level in filter(None, (*table.bots, table.level, person.bot)):
        bot_factory(load_game(table.game), level)
    if network:
        network.check()
    record = str(person.record.resolve()) if person.record else None
    key = files.player_key(person.name).seed
    companions = {name: files.player_key(name).seed for name in person.companions}
    settings = Settings(
        network, person.name, key, table.held, {}, person.pace, person.bot, record, companions
    )
    bots = bot_names(table.bots, [person.name, *companions, *extra_seat_names(settings)])
    save = new_save(table.save, TableConfig(Keys.fresh(), 0, terms, table.seats))
    settings = msgspec.structs.replace(settings, bots=bots, level=table.level)
    async with _hosted(save, settings, person) as session:
        yield session


def _resumed_settings(save: Journal, person: PlayerOptions, changes: dict[str, Any]) -> Settings:
    kept = [item for item in save if isinstance(item, Hosting)]
    if not kept or not isinstance(save[0], TableConfig):
        raise Problem("not_a_save", path=save.path)
    if isinstance(save[len(save) - 1], Delivered):
        raise Problem("save_over", path=save.path)
    try:
        settings = Settings.read(kept[-1])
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
        level=builtin(settings.level),
        pace=person.pace,
        record=str(person.record.resolve()) if person.record else known,
    )


@asynccontextmanager
async def _hosted(
    save: Journal, settings: Settings, person: PlayerOptions
) -> AsyncIterator[LiveSession]:
    async def begin(fail: _Fail) -> AsHost:
        return AsHost(Host(save, settings, fail))

    person = replace(person, bot=settings.own_bot, companions=tuple(settings.companions))
    async with _opened(begin, person, _USUAL_NETWORK) as session:
        yield session


@asynccontextmanager
async def _visited(
    guests: Iterable["Guest"], person: PlayerOptions, network: Network
) -> AsyncIterator[LiveSession]:
    async def begin(fail: _Fail) -> AsGuests:
        arrived: list[Guest] = []
        try:
            for guest in guests:
                await guest.arrive()
                arrived.append(guest)
        except BaseException:
            for guest in arrived:
                guest.leave()
            raise
        return AsGuests(arrived)

    async with _opened(begin, person, network) as session:
        yield session


@asynccontextmanager
async def _opened(
    begin: Callable[[_Fail], Awaitable[AsHost | AsGuests]], person: PlayerOptions, network: Network
) -> AsyncIterator[LiveSession]:
    """Yields once there is a table to show."""
    session = LiveSession(person.lang, person.bot is not None, person.companions)
    async with interruptible() as fail:
        roles = Roles(session, person, network, fail)

        async def run() -> None:
            await roles.run(await begin(fail))

        async with running(or_fail(run, fail)):
            await roles.has_begun.wait()
            await _first_snapshot(session)
            _check_playable(session, person.companions)
            async with running(or_fail(partial(keep_results, session, _audit), fail)):
                yield session


async def _first_snapshot(session: LiveSession) -> None:
    """A long catch-up is shown as it goes, so the table need only have answered."""
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await session.until(lambda: session.seat.alarm or session.seat.terms)
    except TimeoutError:
        raise Problem("hung_up") from None
    with suppress(TimeoutError):
        async with asyncio.timeout(_CATCH_UP_UNSEEN_SECONDS if session.is_remote else None):
            await session.until(lambda: session.is_ready)
    if session.host and not session.host.settings.network:
        # Nobody can come, so the lobby is over before anyone could use it.
        await session.until(lambda: len(session.seat.ledger) or session.seat.status.stuck)


def _check_playable(session: LiveSession, companions: Sequence[str]) -> None:
    """Raises `BadSetup` if this release lacks the table's game, or its edition."""
    game, _ = session.game()
    check_companions(game.info.id, companions)


def _audit(record: Path) -> tuple[Verdict, Phrase | None]:
    report = verify(record)
    fault = Phrase(f"fault.{report.reason}", {"entry": report.entry})
    return report.verdict, fault if report.verdict == "invalid" else None
