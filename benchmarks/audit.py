"""`verify` against its own signature checks. Times are CPU seconds."""

import asyncio
from contextlib import AsyncExitStack, contextmanager
from time import process_time

from benchmarks.processes import data_folder, host
from client.options import PlayerOptions
from client.session import start
from host.audit import verify
from net import identity
from net.reach.invite_parser import parse_invite
from rules.core.library import game_info

ROUNDS = 5


@contextmanager
def guests_record(game_id, options):
    """Of a whole game between casual bots, guests of a dedicated host, at the usual table."""
    seats = max(game_info(game_id).usual_seats, 2)
    flags = [f"--option={key}={value}" for key, value in options.items()]

    async def play(invite):
        async with AsyncExitStack() as stack:
            sessions = []
            for seat in range(seats):
                joining = start.join(invite, PlayerOptions(f"Seat {seat}", bot="casual", pace=0))
                sessions.append(await stack.enter_async_context(joining))
            while not all(session.verdicts for session in sessions):
                await asyncio.sleep(0.05)

    with data_folder() as folder, host(folder, game_id, seats, *flags) as table:
        asyncio.run(play(parse_invite(table.first("invite")["invite"])))
        yield next(folder.glob("records/*seat1*.record"))


def audit_seconds(game_id, options):
    """To verify a guest's record, then to check its signatures alone, and how many entries."""
    with guests_record(game_id, options) as path:
        checks = signature_checks(path)
        rounds = [(timed(verify, path), timed(check_all, checks)) for _ in range(ROUNDS)]
        return *map(min, zip(*rounds, strict=True)), verify(path).entries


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
