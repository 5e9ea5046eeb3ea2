"""Bots playing through a real table and its ledger, with no network, repeatably from a seed."""

from collections import deque
from collections.abc import Sequence
from io import BytesIO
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


def record_game(plan: TableOptions, seed: int, path: Path) -> tuple[Outcome, int]:
    """Plays `plan`, whose seats are all bots, and writes the first one's record.

    Returns the outcome, and how many answers were given.
    """
    bench = _Bench(plan, Random(seed))
    record = files.open_record(path, bench.table.id, bench.keys[0])
    try:
        return bench.play(record)
    finally:
        files.close_record(record)


class _Bench:
    def __init__(self, plan: TableOptions, rng: Random) -> None:
        self._plan, self._rng = plan, rng
        host, tls_seed = rng.randbytes(32), rng.randbytes(32)
        keys = Keys(host, tls_seed, tls.certify(tls_seed), 1, (), ())
        self.keys = [Key(rng.randbytes(32)) for _ in plan.bots]
        # The same seed must give the same bytes, or two runs would look like two histories.
        self._now = 0.0
        save = Journal(MemoryDisk(), "save", Item, Path())
        self.table = Table(TableConfig(keys, 0, plan.terms(), plan.seats), save, self._now)
        self._seats: dict[Peer, Seat] = {}

    def play(self, record: Journal) -> tuple[Outcome, int]:
        table, levels = self.table, bot_names(self._plan.bots, ())
        for key, name in zip(self.keys, levels, strict=True):
            peer = Peer(key.public, name, local=True, bot=True)
            self._seats[peer] = local_seat(table, key, name, None if self._seats else record)
            self._deliver(table.admit(peer, self._now))
            self._send(peer, self._seats[peer].greet())
        game = load_game(self._plan.game)
        bot_players = {
            peer: BotPlayer(seat, bot_factory(game, levels[seat.name]), self._rng, patient=False)
            for peer, seat in self._seats.items()
        }
        assert table.play
        answers = 0
        while (outcome := table.play.match.outcome) is None:
            due = [
                (peer, posed)
                for peer, bot_player in bot_players.items()
                if (posed := bot_player.due())
            ]
            if due:
                peer, posed = self._rng.choice(due)
                thought = bot_players[peer].prepare(posed)
                remark, answer = bot_players[peer].think(thought)
                answers += answer is not WAIT
                self._send(peer, bot_players[peer].act(thought, remark, answer))
            elif table.wake_at is None:
                raise RuntimeError("no bot will move and no timer is running")
            else:
                self._now = table.wake_at
                self._deliver(table.tick(self._now))
        if not next(iter(self._seats.values())).write():
            raise Problem("record_unwritten", path=record.path)
        return outcome, answers

    def _send(self, peer: Peer, frames: Sequence[FromSeat]) -> None:
        for frame in frames:
            self._deliver(self.table.receive(peer, frame, self._now))

    def _deliver(self, mail: Outbox) -> None:
        queue = deque(mail)
        while queue:
            peer, frame = queue.popleft()
            for reply in self._seats[peer].receive(frame, self._now):
                queue += self.table.receive(peer, reply, self._now)
