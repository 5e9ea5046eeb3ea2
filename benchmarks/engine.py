"""The rules and the audit, with no network. Times are CPU seconds."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks import with_drill  # noqa: F401
from client.bots.loader import bot_factory
from client.session.simulation import play_game
from host.audit import verify
from net import identity
from rules.core.library import load_game
from tests.world import World


def moves_a_second(game_id, seconds=2):
    game = load_game(game_id)
    setup = game.setup(game.info.usual_seats)
    bots, moves, began = [bot_factory(game, "random")] * setup.seats, 0, process_time()
    for seed in range(10**9):
        moves += play_game(game, setup, bots, seed)[1]
        if (spent := process_time() - began) > seconds:
            break
    return moves / spent


def audit_seconds(game_id, options=()):
    """To verify a guest's record, then to check its signatures alone, and how many entries."""
    world = World(
        game_id, load_game(game_id).info.usual_seats if game_id != "robobellum" else 2, options
    )
    world.shares = 8192
    world.start().play()
    with TemporaryDirectory() as folder:
        path = world.players[1].record(Path(folder))
        checks = signature_checks(path)
        rounds = [(timed(verify, path), timed(check_all, checks)) for _ in range(5)]
    return *map(min, zip(*rounds, strict=True)), len(world.table.ledger)


def signature_checks(path):
    checks, public_key = [], identity._public_key

    class Noting:
        def __init__(self, public):
            self.key = public_key(public)

        def verify(self, *signed):
            checks.append((self.key, signed))

    identity._public_key = Noting
    try:
        assert verify(path).verdict == "fair"
    finally:
        identity._public_key = public_key
    return checks


def check_all(checks):
    for key, signed in checks:
        key.verify(*signed)


def timed(work, *arguments):
    began = process_time()
    work(*arguments)
    return process_time() - began
