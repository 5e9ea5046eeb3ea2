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

from client import shelf
from client.autopilot import fly
from client.link import Link
from client.local import local_seat
from client.reach import Network
from host.hub import Hub, Socket
from host.motions import stand_in_key
from host.room import Peer
from host.save import Charter, Delivered, Hosting, Item
from host.table import Table
from net import limits
from net.entries import Name
from net.frames import Farewell, FromTable
from net.identity import Digest, Key
from net.journal import Journal, LockedFile
from net.problem import Problem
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


def new_save(path: Path | None, charter: Charter) -> Journal:
    journal = open_save(path or shelf.save_path(charter.terms.game, charter.table))
    try:
        if len(journal):
            raise Problem("save_exists", path=journal.path)
        journal.append([charter], sync=True)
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
        self._pilots: dict[bytes, asyncio.Task[None]] = {}
        self._sockets: dict[bytes, Socket] = {}
        self._served: set[bytes] = set()
        self._changed = asyncio.Event()
        self._reviewing = False
        self.hub = Hub(Table(save[0], save, time.time()), fail)
        self.hub.on_change = self._review_soon
        self._reopened = (
            self.table if len(self.table.scribe) and self.table.ledger.is_closed else None
        )

    @property
    def table(self) -> Table:
        return self.hub.table

    def sit(self) -> None:
        settings, table = self.settings, self.table
        self._keep(settings)
        own = Key(settings.key)
        named = Path(settings.record) if settings.record else None
        usual = shelf.record_path(table.id, settings.name, not settings.held)
        deals = table.charter.deal - self._first[1]
        path = shelf.rematch_path(named, deals) if named else usual
        record = self.record = shelf.open_record(path, table.id, own)
        self._records.callback(shelf.close_record, record)
        self.links = [self._plug(own, settings.name, record, watching=not settings.held)]
        for number in range(2, settings.held + 1):
            name = f"{settings.name[: limits.NAME - 2]} {number}"
            self.links.append(self._plug(Key(own.derive("held", table.id, number)), name))
        for link in self.links if settings.own_bot and settings.held else ():
            self._fly(link, settings.own_bot or "", patient=False)
        for name, level in settings.bots.items():
            self._seat_bot(self._bot_key(name), name, level)

    def close(self) -> None:
        self.hub.close()
        for pilot in self._pilots.values():
            pilot.cancel()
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
        self.hub.tick()

    def can_start_short(self) -> bool:
        terms, seats = self.table.charter.terms, len(self.table.lobby.players)
        try:
            load_game(terms.game).setup(seats, terms.options, terms.components)
        except BadSetup:
            return False
        return True

    def start_short(self) -> None:
        self.table.lobby.shrink()
        self.hub.tick()

    def unserved(self) -> list[str]:
        """Who has yet to fetch the end of the game."""
        ledger = self.table.ledger
        chairs = zip(ledger.header.members, ledger.chairs, strict=True)
        return [m.name for m, chair in chairs if chair.shares and chair.key not in self._served]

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

        socket = Socket(Peer(key.public, name, watching, local=True, bot=bot), deliver)
        self._sockets[key.public] = socket
        self.hub.plug(socket)
        link.open(partial(self.hub.receive, socket))
        return link

    def _deliver(self, link: Link, frame: FromTable) -> None:
        try:
            if isinstance(frame, Farewell):
                raise RuntimeError(f"the table turned out one of its own seats: {frame.code}")
            if link.transmit:
                link.deliver(frame)
        except Exception as error:
            self._fail(error)

    def _seat_bot(self, key: Key, name: str, level: str) -> None:
        self._fly(self._plug(key, name, bot=True), level, patient=True)

    def _unseat_bot(self, key: bytes) -> None:
        self._pilots.pop(key).cancel()
        self.hub.unplug(self._sockets.pop(key))

    def _fly(self, link: Link, level: str, patient: bool) -> None:
        async def fly_or_fail() -> None:
            try:
                await fly(link, level, self.settings.pace, patient)
            except Exception as error:
                self._fail(error)

        self._pilots[link.seat.key.public] = asyncio.create_task(fly_or_fail())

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
            if self.table.motions and self.table.motions.rematch and not self.table.stuck:
                self._redeal()
            elif self.table.ledger.carried:
                self._seat_stand_ins()
        except (Problem, OSError) as error:
            self._fail(error)

    def _seat_stand_ins(self) -> None:
        table = self.table
        for seat, chair in enumerate(table.ledger.chairs):
            if chair.stand_in and chair.stand_in not in self._sockets:
                name = table.ledger.header.members[seat].name
                self._seat_bot(stand_in_key(table.key, table.id, seat), name, "strong")
        for key in [key for key in self._pilots if not table.knows(key)]:
            self._unseat_bot(key)

    def _redeal(self) -> None:
        old, terms = self.table, self.table.charter.terms
        if old.play and (outcome := old.play.match.outcome):
            options = old.play.referee.game.rematch_options(old.play.referee.setup, outcome)
            terms = replace(terms, options=dict(options))
        charter = Charter(old.charter.keys, old.charter.deal + 1, terms, len(old.ledger.chairs))
        first, deals = self._first[0], charter.deal - self._first[1]
        save = new_save(None if self._is_shelved() else shelf.rematch_path(first, deals), charter)
        for pilot in self._pilots.values():
            pilot.cancel()
        for link in self.links:
            link.cut()
        self._put_away()
        self.save, self._pilots, self._sockets, self._served = save, {}, {}, set()
        self.hub.redeal(Table(charter, save, time.time()), self.sit)
        self.on_change()

    def _is_shelved(self) -> bool:
        return self.save.path == shelf.save_path(self.table.charter.terms.game, self.table.id)

    def _put_away(self) -> None:
        """A save that nobody named is of no use before the first entry or after the last."""
        for link in self.links:
            link.transmit = None
        recorded = any(link.seat.is_over and link.seat.write() for link in self.links[:1])
        if delivered := recorded and self.is_delivered():
            self.table.keep(Delivered())
            self.table.scribe.flush()
        spent = self._is_shelved() and (delivered or not len(self.table.scribe))
        never_opened = len(self.save) == 1
        self._records.close()
        self.save.close(discard=spent or never_opened)
