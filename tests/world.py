"""The real table and real seats, joined by queues instead of sockets, on a clock of our own."""

from collections import deque
from io import BytesIO
from pathlib import Path
from random import Random
from types import SimpleNamespace

from client.bots.loader import bot_factory
from client.bots.runner import BotPlayer
from client.hosting.local_seat import local_seat
from client.options import TableOptions
from client.seat.pin import TablePin
from client.seat.seat import Seat
from client.session.commands import GameOffers
from host.audit import verify
from host.keys import Keys
from host.peers import Peer
from host.save import Item, TableConfig
from host.table import Table
from net.codec import decode, encode
from net.files.journal import Journal
from net.files.record import RecordItem
from net.identity import Key
from net.ledger.actions import Motion, read_action
from net.protocol import tls
from net.protocol.frames import Act, FromSeat, FromTable, Goodbye
from net.reach.invites import words_from
from rules.core.library import load_game

NAMES = ("North", "East", "South", "West", "Up", "Down", "Left", "Right")
NOON = 1_800_014_400.0


def body_of(frame):
    return read_action(frame.action).body if isinstance(frame, Act) else frame


class Crash(BaseException):
    """The process dies here, while it writes to `disk`."""

    def __init__(self, disk):
        self.disk = disk


class Disk(BytesIO):
    """A file in memory that can fill up, or lose its process in mid-write."""

    def __init__(self, content=b""):
        super().__init__(content)
        self.stream = self
        self.synced = len(content)
        self.full = False
        # The share of the next write that gets through before the crash.
        self.tear = None

    def write(self, data):
        if self.tear is not None:
            super().write(data[: int(len(data) * self.tear)])
            self.tear = None
            raise Crash(self)
        if self.full:
            super().write(data[: len(data) // 2])
            raise OSError(28, "No space left on device")
        return super().write(data)

    def sync(self):
        self.synced = len(self.getvalue())

    def close(self, discard=False):
        """Its bytes outlive the process."""


class Wire:
    def __init__(self, peer):
        self.peer = peer
        self.up, self.down = deque(), deque()


class Player:
    def __init__(self, world, name, local=False, watching=False, key=None, bot=False):
        self.world, self.name, self.local, self.watching = world, name, local, watching
        self.key, self.bot = key or Key(world.rng.randbytes(32)), bot
        self.disk, self.seat, self.wire, self.bot_player = Disk(), None, None, None
        self.goodbye = None
        # Changes or drops what this player sends.
        self.tamper = lambda frame: frame

    def wake(self):
        """Starts its process, from its record."""
        world, record = self.world, Journal(self.disk, "record", RecordItem, Path(self.name))
        if self.local:
            self.seat = local_seat(world.table, self.key, self.name, record, self.watching)
        else:
            self.seat = Seat(
                world.pin, self.key, self.name, record, False, self.watching, world.shares
            )
        self.bot_player = None

    def link(self):
        world = self.world
        if self.seat is None:
            self.wake()
        wire = Wire(Peer(self.key.public, self.name, self.watching, self.local, self.bot))
        outbox = world.table.admit(wire.peer, world.now)
        self.wire, self.goodbye = wire, None
        world.route(outbox)
        self.send(self.seat.connect())

    def cut(self, noticed=True):
        """Unless it is `noticed`, the table still takes the link to be open."""
        wire, self.wire = self.wire, None
        if self.seat:
            self.seat.disconnect()
        if wire and noticed and self.world.table:
            self.world.route(self.world.table.leave(wire.peer, self.world.now))

    def kill(self, noticed=True):
        self.seat = self.bot_player = None
        self.cut(noticed)

    def send(self, frames):
        for frame in filter(None, map(self.tamper, frames)):
            if self.wire:
                self.wire.up.append(encode(frame))

    def push(self):
        world, wire = self.world, self.wire
        world.route(world.table.receive(wire.peer, decode(wire.up.popleft(), FromSeat), world.now))

    def pull(self):
        frame = decode(self.wire.down.popleft(), FromTable)
        if isinstance(frame, Goodbye):
            self.goodbye = frame.code
            self.cut()
        else:
            self.send(self.seat.receive(frame, self.world.now))

    def due(self):
        if not (self.wire and self.seat.acts):
            return None
        if self.bot_player is None:
            make = bot_factory(self.world.game, self.world.level)
            self.bot_player = BotPlayer(self.seat, make, self.world.rng, patient=False)
        return self.bot_player.due()

    def move(self):
        prompt = self.due()
        task = self.bot_player.prepare(prompt)
        self.send(self.bot_player.act(task, *self.bot_player.think(task)))

    def answer(self, answer):
        self.send(self.seat.answer(self.seat.prompts[0].id, answer))

    def vote(self, kind, seat=None):
        self.send(self.seat.vote(Motion(kind, seat)))
        self.world.flow()

    @property
    def as_link(self):
        return SimpleNamespace(seat=self.seat, send=self.send, away=None, transmit=self.wire)

    def offers(self):
        """The table's commands for this player, by id, as a screen would list them."""
        self.world.flow()
        link = self.as_link
        return {offer.command.id: offer for offer in GameOffers([link], link)}

    def withhold(self, *kinds):
        """From now on, these frames or actions are lost on their way to the table."""
        self.tamper = lambda frame: None if isinstance(body_of(frame), kinds) else frame

    def overhear(self):
        """A list of all that it sends from now on."""
        sent = []
        self.tamper = lambda frame: sent.append(frame) or frame
        return sent

    def run(self, command):
        self.offers()[command].run()
        self.world.flow()

    def quit(self):
        """Properly, with a leave."""
        self.send(self.seat.leave())
        self.world.flow()
        self.kill()
        self.world.flow()

    def record(self, folder):
        path = folder / f"{self.name}-{self.key.public[:3].hex()}.record"
        path.write_bytes(self.disk.getvalue())
        return path

    def audit(self, folder):
        return verify(self.record(folder))


class World:
    """Seat 0 is the host's own, unless it is `dedicated`. The others are guests."""

    table_type = Table

    def __init__(
        self, game="arena", seats=2, options=(), seed=0, dedicated=False, now=NOON, **terms
    ):
        self.rng, self.now, self.level = Random(seed), now, "random"
        self.game = load_game(game)
        self.shares = 8192 if game == "cosmic" else 1024
        host, tls_seed = self.rng.randbytes(32), self.rng.randbytes(32)
        words = words_from(host), words_from(tls_seed)
        keys = Keys(host, tls_seed, tls.certify(tls_seed), 42, *words)
        self.config = TableConfig(
            keys, 0, TableOptions(game, seats, dict(options), **terms).terms(), seats
        )
        self.pin = TablePin(Key(host).public, keys.certificate, 0)
        self.disk, self.table = Disk(), None
        self.players = [
            Player(self, NAMES[seat], local=not (seat or dedicated)) for seat in range(seats)
        ]
        self.others = []

    @property
    def everyone(self):
        return [*self.players, *self.others]

    def start(self):
        self.resume()
        self.flow()
        return self

    def resume(self, guests=True):
        save = Journal(self.disk, "save", Item, Path("save"))
        self.table = self.table_type(self.config, save, self.now, self.shares)
        self.others = [other for other in self.others if not other.bot]
        for player in self.everyone:
            if player.local or guests:
                player.link()

    def crash(self):
        """A power cut at the host: what was not synced is gone, unless it was torn."""
        self.table = None
        for player in self.everyone:
            player.kill() if player.local else player.cut()

    def newcomer(self, name, **kinds):
        self.others.append(player := Player(self, name, **kinds))
        player.link()
        self.flow()
        return player

    def route(self, outbox):
        wires = {player.wire.peer: player.wire for player in self.everyone if player.wire}
        for peer, frame in outbox:
            if peer in wires:
                wires[peer].down.append(encode(frame))

    def flow(self):
        """Delivers frames until none is left."""
        while busy := [p for p in self.everyone if p.wire and (p.wire.up or p.wire.down)]:
            for player in busy:
                if player.wire and player.wire.down:
                    player.pull()
                if player.wire and player.wire.up:
                    player.push()
            self.seat_stand_ins()

    def seat_stand_ins(self):
        if self.table.stuck or not self.table.running:
            return
        wanted = self.table.bots()
        for bot in [other for other in self.others if other.bot]:
            if bot.key.public not in wanted:
                bot.cut()
                self.others.remove(bot)
        for public, (key, name) in wanted.items():
            if not self.table.peers.player(public):
                self.others.append(Player(self, name, local=True, key=key, bot=True))
                self.others[-1].link()

    @property
    def wake_at(self):
        wakes = [self.table.wake_at, *(p.seat.wake_at for p in self.everyone if p.seat)]
        return min((wake for wake in wakes if wake is not None), default=None)

    def tick(self):
        self.route(self.table.tick(self.now))
        for player in self.everyone:
            if player.seat:
                player.send(player.seat.tick(self.now))
        self.flow()

    def wait(self, seconds):
        """Time passes with everyone awake."""
        end = self.now + seconds
        while self.now < end:
            self.now = max(min(self.wake_at or end, end), self.now + 0.001)
            self.tick()

    def sleep(self, seconds):
        """Time passes with every lid closed."""
        self.now += seconds
        self.tick()

    def play(self, until=lambda: False):
        """At random, until the end, or until nobody can move."""
        self.flow()
        while not (self.table.ledger.is_closed or until()):
            if due := [player for player in self.everyone if player.due()]:
                self.rng.choice(due).move()
                self.flow()
            elif self.table.running.play.takes_input and self._has_timer():
                self.wait(self.wake_at - self.now)
            else:
                break
        return self

    def _has_timer(self):
        return self.table.writer.alarms.due or any(p.seat and p.seat.wake_at for p in self.everyone)

    def abandon(self):
        for player in self.players:
            if player.wire:
                player.vote("abandon")
