"""The fault simulator: whole games through cuts, delays, repeats, torn writes and crashes.

python -m tests.simulator RUNS [FIRST_SEED]
"""

import sys
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from host.audit import compare
from net.codec import decode
from net.ledger.actions import Motion, Open, read_action
from net.protocol.frames import Act, FromSeat, Share
from rules.core.library import game_info
from tests.world import Crash, World

# Of each hundred seeds. A game of Cosmic costs as much as twenty of the others.
MIX = {"robobellum": 44, "dalek": 24, "incursions": 20, "arena": 10, "cosmic": 2}
FAULTS_A_GAME = 12
MOST_STEPS = 2_000_000


def game_of(seed):
    return [game for game, share in MIX.items() for _ in range(share)][seed * 37 % 100]


class Storm(World):
    def __init__(self, seed, game):
        rng = Random(f"table {seed}")
        seats = rng.randint(2, min(game_info(game).most_seats, 3))
        super().__init__(game, seats, seed=seed, dedicated=rng.random() < 0.2)
        self.guests = [player for player in self.players if not player.local]
        self.faults = Counter()
        # Every entry that any seat has seen, and every share and opening that has left a seat.
        self.acknowledged = {}
        self.disclosed = {}
        self._repairs = []
        self._steps = 0
        self._fault_every = rng.choice((10, 40, 150)) * (10 if game == "cosmic" else 1)
        for guest in self.guests:
            guest.tamper = self._noting(guest)

    def _noting(self, guest):
        def note(frame):
            body = read_action(frame.action).body if isinstance(frame, Act) else None
            if isinstance(frame, Share) or isinstance(body, Open):
                asked = guest.seat.seat, guest.seat.ledger.asked_at
                secret = body or frame.share
                assert self.disclosed.setdefault(asked, secret) == secret, "opened two things"
            return frame

        return note

    def run(self):
        self.resume()
        while not self._is_done():
            self._steps += 1
            assert self._steps < MOST_STEPS, "the game stalled"
            try:
                self._step()
            except Crash:
                self._host_died()
        return self

    def _is_done(self):
        return not self._repairs and all(p.seat and p.seat.is_over for p in self.players)

    def _step(self):
        rng = self.rng
        self.now += 0.001
        if self.faults.total() < FAULTS_A_GAME and rng.random() * self._fault_every < 1:
            return self._fault()
        choices = [(self._repair, each) for each in self._repairs if each[0] <= self._steps]
        if self.table:
            for player in self.everyone:
                if player.wire and player.wire.down:
                    choices.append((self._pull, player))
                if player.wire and player.wire.up:
                    choices.append((type(player).push, player))
                if player.wire and not player.wire.down and player.due():
                    choices.append((self._move, player))
                if not player.wire and all(each[2] is not player for each in self._repairs):
                    choices.append((self._link, player))
        if choices:
            act, subject = rng.choice(choices)
            return act(subject)
        if self._repairs:
            self._steps = min(each[0] for each in self._repairs)
        else:
            assert self.table.wake_at, "nothing is left to happen"
            self.now = max(self.now, self.table.wake_at)
            self.route(self.table.tick(self.now))
        return None

    def _pull(self, player):
        self._as_player(player, player.pull)
        if player.seat and (length := len(player.seat.ledger)):
            assert not player.seat.alarm and not player.seat.host_behind
            head = player.seat.ledger.head
            assert self.acknowledged.setdefault(length - 1, head) == head, "a move was changed"

    def _move(self, player):
        self._as_player(player, player.move)

    def _link(self, player):
        self._as_player(player, player.link)

    def _as_player(self, player, act):
        tearing = player.disk.tear
        try:
            act()
        except Crash:
            if player.local or tearing is None or player.disk.tear is not None:
                raise
            player.kill()

    def _later(self, repair, subject=None):
        self._repairs.append((self._steps + self.rng.randint(1, 60), repair, subject))

    def _repair(self, each):
        self._repairs.remove(each)
        each[1]()

    def _host_died(self):
        torn = self.disk.getvalue()
        # A power cut may keep the file's new length and lose its new bytes.
        if self.rng.random() < 0.3:
            self.disk.seek(self.disk.synced)
            self.disk.tear, full, self.disk.full = None, self.disk.full, False
            self.disk.write(bytes(len(torn) - self.disk.synced))
            self.disk.full = full
        self.crash()
        self._later(lambda: self.resume(guests=False))

    def _fault(self):
        rng, guest = self.rng, self.rng.choice(self.guests)
        kind = rng.choice(
            ("cut", "half_open", "kill", "torn_record", "repeat", "crash", "torn_save", "full",
             "guest_full", "sleep", "go_on")
        )  # fmt: skip
        # In the lobby a place is simply lost, and a half-open link would hold it.
        if not (self.table and guest.wire and len(self.table.writer)):
            return
        self.faults[kind] += 1
        if kind in ("cut", "half_open", "kill", "go_on"):
            (guest.kill if kind == "kill" else guest.cut)(noticed=kind != "half_open")
            self._later(lambda: None, guest)
        if kind == "go_on":
            self._go_on_without(guest)
        elif kind == "torn_record":
            guest.disk.tear = rng.random()
        elif kind == "repeat":
            for queue in (guest.wire.up, guest.wire.down):
                if queue and not self._is_greeting(queue, guest):
                    queue.append(queue[0])
        elif kind == "crash":
            self._host_died()
        elif kind == "torn_save":
            self.disk.tear = rng.random()
        elif kind in ("full", "guest_full"):
            self._fill(self.disk if kind == "full" else guest.disk, guest)
        elif kind == "sleep":
            self.now += rng.choice((10, 600, 86_400))
            self.route(self.table.tick(self.now))

    def _is_greeting(self, queue, guest):
        return not guest.seat.live or (
            queue is guest.wire.up and not isinstance(decode(queue[0], FromSeat), Act | Share)
        )

    def _go_on_without(self, guest):
        for player in self.players:
            if player.wire and player.seat.live and player.seat.holder:
                player.send(player.seat.vote(Motion("go_on", self.players.index(guest))))

    def _fill(self, disk, guest):
        def make_room():
            disk.full = False
            if guest.seat:
                self._as_player(guest, lambda: guest.send(guest.seat.duties()))

        disk.full = True
        self._later(make_room)

    def judge(self, folder):
        """The verdict, which must be the one that the design gives."""
        ledger = self.table.ledger
        assert all(ledger.digests[n] == head for n, head in self.acknowledged.items()), "lost"
        for player in self.players:
            player.disk.tear = None
            assert player.seat.write()
        reports = [player.audit(folder) for player in self.players]
        compare(reports)
        verdict = "disputed" if ledger.roster.disputes else "fair"
        for report in reports:
            assert report.verdict == verdict, (report.verdict, report.entry, report.reason)
        assert self.faults["go_on"] or not ledger.roster.disputes
        return verdict


def simulate(seed, game=None):
    try:
        storm = Storm(seed, game or game_of(seed)).run()
        with TemporaryDirectory() as folder:
            return storm.judge(Path(folder)), storm.faults
    except BaseException as failure:
        failure.add_note(f"Fault simulator: seed {seed}, {game or game_of(seed)}")
        raise


if __name__ == "__main__":
    runs, first = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    verdicts, faults = Counter(), Counter()
    for seed in range(first, first + runs):
        verdict, struck = simulate(seed)
        verdicts[game_of(seed), verdict] += 1
        faults += struck
    print(f"{runs} runs from seed {first}:", dict(sorted(verdicts.items())))
    print(f"{faults.total()} faults:", dict(sorted(faults.items())))
