"""A table in this process: its save, the host's own seats, and its bots."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from client.bots.runner import run_bot
from client.hosting.local_seat import local_seat
from client.seat.link import Link
from client.storage import files
from host.driver import Attachment, TableDriver
from host.network import Network
from host.peers import Peer
from host.save import Delivered, Hosting, Item, TableConfig
from host.table import Table
from host.votes import stand_in_key
from net import limits
from net.files.journal import Journal, LockedFile
from net.identity import Digest, Key
from net.ledger.entries import Name
from net.problem import Problem
from net.protocol.frames import FromTable, Goodbye
from net.text import name_key
from rules.core.errors import BadSetup
from rules.core.library import load_game


class Settings(msgspec.Struct, frozen=True):
    """What `resume` needs besides the table. With no `network`, the table opens no port."""

    network: Network | None
    name: Name
    key: Digest
    held: Annotated[int, msgspec.Meta(ge=0, le=limits.SEATS)]
    # Each bot's level, by name.
    bots: dict[Name, str]
    pace: float
    own_bot: str | None
    record: str | None


def open_save(path: Path) -> Journal:
    return Journal(LockedFile(path, "save"), "save", Item, path)


def new_save(path: Path | None, config: TableConfig) -> Journal:
    journal = open_save(path or files.save_path(config.terms.game, config.table))
    try:
        if len(journal):
            raise Problem("save_exists", path=journal.path)
        journal.append([config], sync=True)
    except BaseException:
        journal.close(discard=not len(journal))
        raise
    return journal


def bot_names(levels: Sequence[str], taken: Sequence[str]) -> dict[str, str]:
    names = (f"Bot {number}" for number in count(1))
    free = (name for name in names if name_key(name) not in map(name_key, taken))
    return dict(zip(free, levels, strict=False))


class Host:
    """`links` are the player's own seats, or a spectator's if it holds none."""

    record: Journal

    def __init__(
        self, save: Journal, settings: Settings, fail: Callable[[Exception], None]
    ) -> None:
        self.save, self.settings = save, settings
        self.links: list[Link] = []
        self.on_change: Callable[[], None] = lambda: None
        self._fail = fail
        self._first = save.path, save[0].deal
        self._records = ExitStack()
        self._bot_tasks: dict[bytes, asyncio.Task[None]] = {}
        self._sockets: dict[bytes, Attachment] = {}
        self._served: set[bytes] = set()
        self._changed = asyncio.Event()
        self._reviewing = False
        self.driver = TableDriver(Table(save[0], save, time.time()), fail)
        self.driver.watch(self._review_soon)
        self._reopened = (
            self.table if len(self.table.writer) and self.table.ledger.is_closed else None
        )

    @property
    def table(self) -> Table:
        return self.driver.table

    def sit(self) -> None:
        settings, table = self.settings, self.table
        self._keep(settings)
        own = Key(settings.key)
        named = Path(settings.record) if settings.record else None
        usual = files.record_path(table.id, settings.name, not settings.held)
        deals = table.config.deal - self._first[1]
        path = files.rematch_path(named, deals) if named else usual
        record = self.record = files.open_record(path, table.id, own)
        self._records.callback(files.close_record, record)
        self.links = [self._plug(own, settings.name, record, watching=not settings.held)]
        for number in range(2, settings.held + 1):
            name = f"{settings.name[: limits.NAME - 2]} {number}"
            self.links.append(self._plug(Key(own.derive("held", table.id, number)), name))
        for link in self.links if settings.own_bot and settings.held else ():
            self._fly(link, settings.own_bot or "", patient=False)
        for name, level in settings.bots.items():
            self._seat_bot(self._bot_key(name), name, level)

    def close(self) -> None:
        self.driver.close()
        for bot_player in self._bot_tasks.values():
            bot_player.cancel()
        self._put_away()

    def add_bots(self, level: str, how_many: int) -> None:
        added = bot_names([level] * how_many, [peer.name for peer in self.table.lobby.players])
        self._keep(replace(self.settings, bots=self.settings.bots | added))
        for name in added:
            self._seat_bot(self._bot_key(name), name, level)

    def remove(self, name: str) -> None:
        for peer in self.table.lobby.players:
            if peer.name == name and peer.bot:
                bots = {each: level for each, level in self.settings.bots.items() if each != name}
                self._keep(replace(self.settings, bots=bots))
                self._unseat_bot(peer.key)
            elif peer.name == name:
                self.table.lobby.remove(peer)
        self.driver.tick()

    def can_start_short(self) -> bool:
        terms, seats = self.table.config.terms, len(self.table.lobby.players)
        try:
            load_game(terms.game).setup(seats, terms.options, terms.components)
        except BadSetup:
            return False
        return True

    def start_short(self) -> None:
        self.table.lobby.shrink()
        self.driver.tick()

    def unserved(self) -> list[str]:
        """Who has yet to fetch the end of the game."""
        ledger = self.table.ledger
        holders = zip(ledger.header.members, ledger.holders, strict=True)
        return [m.name for m, holder in holders if holder.shares and holder.key not in self._served]

    def is_delivered(self) -> bool:
        """A table is reopened only once for those who missed the end, who may never come."""
        reopened = self._reopened is self.table and bool(self.links)
        return self.table.ledger.is_closed and (reopened or not self.unserved())

    async def linger(self, seconds: float) -> None:
        """After the end, gives everyone time to complete their records."""
        room = self.table.room
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.unserved() or any(not p.live and p.claim is None for p in room.peers):
                    self._changed.clear()
                    await self._changed.wait()

    def _keep(self, settings: Settings) -> None:
        self.settings = settings
        self.table.keep(Hosting(msgspec.to_builtins(settings, builtin_types=(bytes,))))

    def _bot_key(self, name: str) -> Key:
        return Key(self.table.key.derive("bot", self.table.id, name.encode()))

    def _plug(
        self,
        key: Key,
        name: str,
        record: Journal | None = None,
        watching: bool = False,
        bot: bool = False,
    ) -> Link:
        link, loop = (
            Link(local_seat(self.table, key, name, record, watching)),
            asyncio.get_running_loop(),
        )

        def deliver(frame: FromTable) -> None:
            loop.call_soon(self._deliver, link, frame)

        socket = Attachment(Peer(key.public, name, watching, local=True, bot=bot), deliver)
        self._sockets[key.public] = socket
        self.driver.plug(socket)
        link.open(partial(self.driver.receive, socket))
        return link

    def _deliver(self, link: Link, frame: FromTable) -> None:
        try:
            if isinstance(frame, Goodbye):
                raise RuntimeError(f"the table turned out one of its own seats: {frame.code}")
            if link.transmit:
                link.deliver(frame)
        except Exception as error:
            self._fail(error)

    def _seat_bot(self, key: Key, name: str, level: str) -> None:
        self._fly(self._plug(key, name, bot=True), level, patient=True)

    def _unseat_bot(self, key: bytes) -> None:
        self._bot_tasks.pop(key).cancel()
        self.driver.unplug(self._sockets.pop(key))

    def _fly(self, link: Link, level: str, patient: bool) -> None:
        async def fly_or_fail() -> None:
            try:
                await run_bot(link, level, self.settings.pace, patient)
            except Exception as error:
                self._fail(error)

        self._bot_tasks[link.seat.key.public] = asyncio.create_task(fly_or_fail())

    def _review_soon(self) -> None:
        if self.table.ledger.is_closed and not self.table.stuck:
            self._served.update(peer.key for peer in self.table.room.peers if peer.live)
            self._changed.set()
        if not self._reviewing:
            self._reviewing = True
            asyncio.get_running_loop().call_soon(self._review)

    def _review(self) -> None:
        self._reviewing = False
        try:
            if self.table.votes and self.table.votes.rematch and not self.table.stuck:
                self._redeal()
            elif self.table.ledger.carried:
                self._seat_stand_ins()
        except (Problem, OSError) as error:
            self._fail(error)

    def _seat_stand_ins(self) -> None:
        table = self.table
        for seat, holder in enumerate(table.ledger.holders):
            if holder.stand_in and holder.stand_in not in self._sockets:
                name = table.ledger.header.members[seat].name
                self._seat_bot(stand_in_key(table.key, table.id, seat), name, "strong")
        for key in [key for key in self._bot_tasks if not table.knows(key)]:
            self._unseat_bot(key)

    def _redeal(self) -> None:
        old, terms = self.table, self.table.config.terms
        if old.play and (outcome := old.play.match.outcome):
            options = old.play.referee.game.rematch_options(old.play.referee.setup, outcome)
            terms = replace(terms, options=dict(options))
        config = TableConfig(old.config.keys, old.config.deal + 1, terms, len(old.ledger.holders))
        first, deals = self._first[0], config.deal - self._first[1]
        save = new_save(None if self._is_shelved() else files.rematch_path(first, deals), config)
        for bot_player in self._bot_tasks.values():
            bot_player.cancel()
        for link in self.links:
            link.cut()
        self._put_away()
        self.save, self._bot_tasks, self._sockets, self._served = save, {}, {}, set()
        self.driver.redeal(Table(config, save, time.time()), self.sit)
        self.on_change()

    def _is_shelved(self) -> bool:
        return self.save.path == files.save_path(self.table.config.terms.game, self.table.id)

    def _put_away(self) -> None:
        """A save that nobody named is of no use before the first entry or after the last."""
        for link in self.links:
            link.transmit = None
        recorded = any(link.seat.is_over and link.seat.write() for link in self.links[:1])
        if delivered := recorded and self.is_delivered():
            self.table.keep(Delivered())
            self.table.writer.flush()
        spent = self._is_shelved() and (delivered or not len(self.table.writer))
        never_opened = len(self.save) == 1
        self._records.close()
        self.save.close(discard=spent or never_opened)
