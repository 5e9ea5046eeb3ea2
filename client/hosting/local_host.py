"""A table in this process: its save, the host's own seats, and its bots."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

from msgspec.structs import replace

from client.bots.runner import run_bot
from client.hosting.local_seat import local_seat
from client.seat.link import Link, Waitable
from client.storage import files
from client.storage.verdicts import Verdict
from host.driver import Attachment, TableDriver
from host.handover import HandoverOffer
from host.network import Network
from host.peers import Peer
from host.save import Delivered, Item, TableConfig
from host.settings import Settings
from host.table import Table
from net import limits
from net.background import or_fail
from net.codec import Malformed
from net.files.journal import Journal, open_journal
from net.identity import Key
from net.ledger.chance import Shares
from net.ledger.errors import Altered, HostViolation
from net.problem import Problem
from net.protocol.frames import FromTable, Goodbye
from net.protocol.succession import Directions
from net.text import look_alike
from rules.core.errors import BadSetup, Refused
from rules.core.library import load_game

_STAND_IN_LEVEL = "strong"


class LocalPerson(NamedTuple):
    name: str
    key: Key
    record: Path


def open_save(path: Path) -> Journal:
    return open_journal(path, "save", Item)


def new_save(path: Path | None, config: TableConfig) -> Journal:
    journal = open_save(path or usual_save_path(config))
    try:
        if len(journal):
            raise Problem("save_exists", path=journal.path)
        journal.append([config], sync=True)
    except BaseException:
        journal.close(discard=not len(journal))
        raise
    return journal


def usual_save_path(config: TableConfig) -> Path:
    """Two hosts of one table may share a data folder."""
    path = files.save_path(config.terms.game, config.table)
    hosts = len(config.earlier_secrets) + 1
    return path.with_stem(f"{path.stem}-host{hosts}") if hosts > 1 else path


def bot_names(levels: Sequence[str], taken: Sequence[str]) -> dict[str, str]:
    names = (f"Bot {number}" for number in count(1))
    free = (name for name in names if not any(look_alike(name, other) for other in taken))
    return dict(zip(free, levels, strict=False))


def extra_seat_names(settings: Settings) -> list[str]:
    """Of the seats that the hosting player holds beyond their own and their companions'."""
    extra = settings.held - len(settings.companions)
    return [f"{settings.name[: limits.NAME - 2]} {number}" for number in range(2, extra + 1)]


def _restored(save: Journal) -> Table:
    try:
        return Table(save[0], save, time.time())
    except BaseException as error:
        save.close()
        if isinstance(error, Altered | HostViolation | Malformed | Refused):
            raise Problem("file_damaged", path=save.path) from None
        raise


class Host(Waitable):
    """Runs a table, with the seats and bots of this machine.

    `links` are the seats played at this keyboard, or a spectator's if there are none.
    """

    record: Journal

    def __init__(
        self, save: Journal, settings: Settings, fail: Callable[[Exception], None]
    ) -> None:
        super().__init__()
        self.save, self.settings = save, settings
        self.links: list[Link] = []
        # That of the first link's record.
        self.verdict: Verdict | None = None
        self.on_change: Callable[[], None] = lambda: None
        # Raises a `Problem` if the guests could not follow the table to that address.
        self.check_successor: Callable[[str, Directions], None] = lambda name, directions: None
        self._fail = fail
        self._first_path, self._first_deal = save.path, save[0].deal
        self._records: list[Journal] = []
        self._bots: dict[bytes, tuple[Link, asyncio.Task[None]]] = {}
        self._own_bots: list[asyncio.Task[None]] = []
        self._attachments: dict[bytes, Attachment] = {}
        self._served: set[bytes] = set()
        self._reviewed: tuple[Table, int] | None = None
        self._is_closed = False
        self.driver = TableDriver(_restored(save), fail)
        self.driver.watch(self._review_soon)
        self._reopened = self.table if self.table.ledger.is_closed else None

    @property
    def table(self) -> Table:
        return self.driver.table

    def people(self) -> Iterator[LocalPerson]:
        settings, table = self.settings, self.table
        usual = files.record_path(table.id, settings.name, not settings.held)
        deals = table.config.deal - self._first_deal
        named = files.rematch_path(Path(settings.record), deals) if settings.record else None
        yield LocalPerson(settings.name, Key(settings.key), named or usual)
        for name, seed in settings.companions.items():
            yield LocalPerson(name, Key(seed), files.record_path(table.id, name, False))

    def attach_local_seats(self, network: Network | None) -> None:
        """`network` has the port that the table listens on."""
        settings, table = replace(self.settings, network=network), self.table
        self._keep(settings)
        self.links = []
        for name, key, path in self.people():
            self._records.append(record := files.open_record(path, table.id, key))
            self.links.append(self._attach(key, name, record, watching=not settings.held))
        self.record = self._records[0]
        if table.stuck == "moved":
            return
        for number, name in enumerate(extra_seat_names(settings), 2):
            key = Key(Key(settings.key).derive("held", table.id, number))
            self.links.append(self._attach(key, name))
        if settings.own_bot and settings.held:
            self._own_bots = [self._run_bot(link, settings.own_bot, False) for link in self.links]
        if table.running:
            self._seat_bots()
        else:
            for name in settings.bots:
                self._seat_bot(table.derived.bot(name), name)

    def close(self, discard: bool = False) -> None:
        """`discard` is for a save that another host has a copy of."""
        if not self._is_closed:
            self._is_closed = True
            self.driver.close()
            self._close_save(discard)

    def add_bots(self, level: str, how_many: int) -> None:
        added = bot_names([level] * how_many, [peer.name for peer in self.table.lobby.players])
        self._keep(replace(self.settings, bots=self.settings.bots | added))
        for name in added:
            self._seat_bot(self.table.derived.bot(name), name)

    def remove(self, name: str) -> None:
        for peer in self.table.lobby.players:
            if peer.name == name and peer.bot:
                bots = {each: level for each, level in self.settings.bots.items() if each != name}
                self._keep(replace(self.settings, bots=bots))
                self._unseat_bot(peer.key)
            elif peer.name == name:
                self.table.lobby.remove(peer)
        self.driver.tick()

    def arrange(self, names: Sequence[str] | None = None) -> None:
        """From now on the table waits to be told to start."""
        self.table.lobby.is_held = True
        if names:
            self.table.lobby.arrange(names)
        self.driver.tick()
        self.on_change()

    def shuffle(self) -> None:
        names = [peer.name for peer in self.table.lobby.players]
        self.arrange(SystemRandom().sample(names, len(names)))

    def can_start(self) -> bool:
        terms, seats = self.table.config.terms, len(self.table.lobby.players)
        try:
            load_game(terms.game, terms.edition).setup(seats, terms.options, terms.components)
        except BadSetup:
            return False
        return True

    def start(self) -> None:
        self.table.lobby.start_now()
        self.driver.tick()

    def offer_hosting(self, seat: int | None, plays_on: bool = False) -> None:
        """Unless this keyboard's people play on as guests, their seats go to bots."""
        table = self.table
        assert table.running
        people = table.ledger.roster.people
        staying = {
            people[key.public]: Shares(key.derive("shares", table.id), table.id).commitment
            for _, key, _ in self.people()
            if plays_on and self.settings.held
        }
        table.running.handover.offer(
            None if seat is None else HandoverOffer(seat, staying, self.check_successor)
        )
        self.driver.tick()

    def unserved(self) -> list[str]:
        """Who has yet to fetch the end of the game."""
        holders = self.table.ledger.holders
        return [each.name for each in holders if each.is_guest and each.key not in self._served]

    def is_delivered(self) -> bool:
        """A table is reopened only once for those who missed the end, who may never come."""
        reopened = self._reopened is self.table and bool(self.links)
        return self.table.ledger.is_closed and (reopened or not self.unserved())

    async def linger(self, seconds: float) -> None:
        """After the end, gives everyone time to complete their records."""

        def is_done() -> bool:
            return not self.unserved() and all(p.live or p.late for p in self.table.peers)

        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.until(is_done)

    def _keep(self, settings: Settings) -> None:
        self.settings = settings
        self.table.save_item(settings.as_item())

    def _attach(
        self,
        key: Key,
        name: str,
        record: Journal | None = None,
        watching: bool = False,
        level: str = "",
    ) -> Link:
        link = Link(local_seat(self.table, key, name, record, watching))
        peer = Peer(key.public, name, watching, local=True, bot=bool(level), level=level)
        loop = asyncio.get_running_loop()

        def deliver(frame: FromTable) -> None:
            loop.call_soon(self._deliver, link, frame)

        attachment = self._attachments[key.public] = Attachment(peer, deliver)
        self.driver.attach(attachment)
        link.open(partial(self.driver.receive, attachment))
        return link

    def _deliver(self, link: Link, frame: FromTable) -> None:
        try:
            if isinstance(frame, Goodbye):
                raise RuntimeError(f"the table turned out one of its own seats: {frame.code}")
            if link.transmit:
                link.deliver(frame)
        except Exception as error:
            self._fail(error)

    def _seat_bot(self, key: Key, name: str) -> None:
        level = self.settings.bots.get(name, _STAND_IN_LEVEL)
        link = self._attach(key, name, level=level[:40])
        self._bots[key.public] = link, self._run_bot(link, level, patient=True)

    def _unseat_bot(self, key: bytes) -> None:
        link, task = self._bots.pop(key)
        link.close()
        task.cancel()
        self.driver.detach(self._attachments.pop(key))

    def _seat_bots(self) -> None:
        wanted = self.table.bots()
        for public in self._bots.keys() - wanted.keys():
            self._unseat_bot(public)
        for public in wanted.keys() - self._bots.keys():
            self._seat_bot(*wanted[public])

    def _run_bot(self, link: Link, level: str, patient: bool) -> asyncio.Task[None]:
        job = partial(run_bot, link, level, self.settings.pace, patient)
        return asyncio.create_task(or_fail(job, self._fail))

    def _review_soon(self) -> None:
        """The driver is in mid-call, and must not be called back into."""
        table = self.table
        self.changed()
        if table.ledger.is_closed and not table.stuck:
            self._served.update(peer.key for peer in table.peers.players if peer.live)
        ledger = table.ledger
        changes = len(ledger.roster.changes) + len(ledger.roster.accepted) + ledger.seals.decisions
        if (
            table.running
            and not table.stuck
            and (self._reviewed != (table, changes) or table.rematch())
        ):
            self._reviewed = table, changes
            asyncio.get_running_loop().call_soon(self._review)

    def _review(self) -> None:
        if self._is_closed:
            return
        try:
            if config := self.table.rematch():
                self._start_rematch(config)
            elif self.table.running:
                self._seat_bots()
        except (Problem, OSError) as error:
            self._fail(error)

    def _start_rematch(self, config: TableConfig) -> None:
        named = files.rematch_path(self._first_path, config.deal - self._first_deal)
        save = new_save(None if self._has_usual_path() else named, config)
        levels, holders = self.settings.bots, self.table.ledger.holders
        bots = {each.name: levels.get(each.name, _STAND_IN_LEVEL) for each in holders if each.bot}
        self._close_save()
        self.save, self.settings = save, replace(self.settings, bots=bots)
        table = Table(config, save, time.time())
        self.driver.change_table(table, partial(self.attach_local_seats, self.settings.network))
        self.on_change()

    def _has_usual_path(self) -> bool:
        return self.save.path == usual_save_path(self.table.config)

    def _release_seats(self) -> None:
        """Stops this machine's seats and bots, and closes their records."""
        for task in (*self._own_bots, *(task for _, task in self._bots.values())):
            task.cancel()
        for link in (*self.links, *(link for link, _ in self._bots.values())):
            link.close()
            link.seat.write()
        for number, record in enumerate(self._records):
            files.close_record(record, None if number else self.verdict)
        self._own_bots, self._bots, self._attachments, self._records = [], {}, {}, []
        self.verdict = None

    def _close_save(self, discard: bool = False) -> None:
        """A save that nobody named is of no use before the first entry or after the last."""
        table = self.table
        self._release_seats()
        is_recorded = any(link.seat.is_over and link.seat.is_written for link in self.links[:1])
        if is_spent := is_recorded and self.is_delivered():
            table.save_item(Delivered())
            table.writer.flush()
        is_useless = self._has_usual_path() and (discard or is_spent or not len(table.writer))
        never_opened = len(self.save) == 1
        self.save.close(discard=is_useless or never_opened)
        self._served = set()
