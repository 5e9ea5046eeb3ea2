"""Bots playing through a real table and its ledger, with no network, repeatably from a seed."""

from collections import deque
from collections.abc import Sequence
from io import BytesIO
from itertools import count
from pathlib import Path
from random import Random
from typing import BinaryIO

from client.bots.loader import bot_factory
from client.bots.runner import BotPlayer
from client.hosting.local_host import bot_names
from client.hosting.local_seat import local_seat
from client.options import TableOptions
from client.seat.seat import Seat
from client.storage import files
from host.keys import Keys
from host.peers import Outbox, Peer
from host.save import Item, TableConfig
from host.table import Table
from net.files.journal import Journal
from net.identity import Key
from net.problem import Problem
from net.protocol import tls
from net.protocol.frames import FromSeat
from rules.core.bots import WAIT
from rules.core.flow import Outcome
from rules.core.library import load_game


class MemoryDisk:
    def __init__(self) -> None:
        self.stream: BinaryIO = BytesIO()

    def sync(self) -> None:
        """There is no disk to wait for."""

    def close(self, discard: bool = False) -> None:
        self.stream.close()


def record_game(
    options: TableOptions, seed: int, path: Path, most_moves: int
) -> tuple[Outcome, int]:
    """Plays `options`, whose seats are all bots, and writes the first one's record.

    Returns the outcome, and how many answers were given.
    """
    headless = _HeadlessTable(options, Random(seed))
    record = files.open_record(path, headless.table.id, headless.keys[0])
    try:
        return headless.play(record, most_moves)
    finally:
        files.close_record(record)


class _HeadlessTable:
    def __init__(self, options: TableOptions, rng: Random) -> None:
        self._options, self._rng = options, rng
        host, tls_seed = rng.randbytes(32), rng.randbytes(32)
        keys = Keys(host, tls_seed, tls.certify(tls_seed), 1, (), ())
        self.keys = [Key(rng.randbytes(32)) for _ in options.bots]
        # The same seed must give the same bytes, or two runs would look like two histories.
        self._now = 0.0
        save = Journal(MemoryDisk(), "save", Item, Path())
        self.table = Table(TableConfig(keys, 0, options.terms(), options.seats), save, self._now)
        self._seats: dict[Peer, Seat] = {}

    def play(self, record: Journal, most_moves: int) -> tuple[Outcome, int]:
        table, levels = self.table, bot_names(self._options.bots, ())
        for key, name in zip(self.keys, levels, strict=True):
            peer = Peer(key.public, name, local=True, bot=True)
            self._seats[peer] = local_seat(table, key, name, None if self._seats else record)
            self._deliver(table.admit(peer, self._now))
            self._send(peer, self._seats[peer].connect())
        game = load_game(self._options.game)
        bot_players = {
            peer: BotPlayer(seat, bot_factory(game, levels[seat.name]), self._rng, patient=False)
            for peer, seat in self._seats.items()
        }
        assert table.running
        answers, turns = 0, count(1)
        while (outcome := table.running.play.match.outcome) is None:
            if next(turns) > most_moves:
                raise Problem("endless", moves=most_moves)
            due = [
                (peer, prompt)
                for peer, bot_player in bot_players.items()
                if (prompt := bot_player.due())
            ]
            if due:
                peer, prompt = self._rng.choice(due)
                task = bot_players[peer].prepare(prompt)
                remark, answer = bot_players[peer].think(task)
                answers += answer is not WAIT
                self._send(peer, bot_players[peer].act(task, remark, answer))
            else:
                self._wait()
        if not next(iter(self._seats.values())).write():
            raise Problem("record_unwritten", path=record.path)
        return outcome, answers

    def _wait(self) -> None:
        """Until a timer runs out, at the table or at a seat."""
        wakes = [self.table.wake_at, *(seat.wake_at for seat in self._seats.values())]
        if not (due := [wake for wake in wakes if wake is not None]):
            raise RuntimeError("no bot will move and no timer is running")
        self._now = min(due)
        self._deliver(self.table.tick(self._now))
        for peer, seat in self._seats.items():
            self._send(peer, seat.tick(self._now))

    def _send(self, peer: Peer, frames: Sequence[FromSeat]) -> None:
        for frame in frames:
            self._deliver(self.table.receive(peer, frame, self._now))

    def _deliver(self, outbox: Outbox) -> None:
        queue = deque(outbox)
        while queue:
            peer, frame = queue.popleft()
            for reply in self._seats[peer].receive(frame, self._now):
                queue += self.table.receive(peer, reply, self._now)
