"""Adds a save and a record of each game, for the current format and edition, if there are none.

    python -m tests.old_files

Those that are here are never made again: they stand for the files that players have kept.
"""

import asyncio
import gzip
import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from client.options import PlayerOptions, TableOptions
from client.session import start
from net.ledger.entries import FORMAT
from rules.core.library import game_ids, game_info
from tests.world import World

HERE = Path(__file__).parent


def record_of(game):
    """A guest's, with a pause, a leave, a stand-in and an absence: most kinds of entry."""
    world = World(game, min(game_info(game).most_seats, 3), seed=1).start()
    host, guest = world.players[:2]
    ledger = world.table.ledger
    host.vote("pause")
    guest.vote("unpause")
    world.play(until=lambda: ledger.rounds.drawn > 1 and not ledger.seals.commitments)
    guest.vote("stand_in", 1)
    guest.quit()
    guest.link()
    world.flow()
    guest.vote("take_back", 1)
    if len(world.players) > 2:
        guest.kill()
        for player in (host, world.players[2]):
            player.run("stand_in:East")
        guest.link()
        guest.run("accept_absence")
    world.play(until=lambda: any("take_back" in player.offers() for player in world.players))
    for player in world.players:
        if "take_back" in player.offers() and not ledger.is_closed:
            player.run("take_back")
            break
    return world.play().players[1].disk.getvalue()


async def save_of(game, path):
    """Of one person who holds every seat, a few moves in."""
    seats, rng = max(game_info(game).least_seats, 2), Random(1)
    options = {"zone": "UTC"} if game == "incursions" else {}
    async with start.play(
        TableOptions(game, seats, options, held=seats, save=path), PlayerOptions("Solo")
    ) as solo:
        while len(solo.seat.ledger) < 12:
            for posed in solo.snapshot.prompts[:1]:
                solo.answer(posed.id, posed.prompt.question.sample(rng))
            await asyncio.sleep(0)
    return path.read_bytes()


with TemporaryDirectory() as folder:
    os.environ["PARAVENT_HOME"] = folder
    for game in game_ids():
        stem = HERE / f"format{FORMAT}-{game}-edition{game_info(game).edition}"
        if not (record := stem.with_suffix(".record.gz")).exists():
            record.write_bytes(gzip.compress(record_of(game), mtime=0))
        if not (save := stem.with_suffix(".save.gz")).exists():
            content = asyncio.run(save_of(game, Path(folder, f"{game}.save")))
            save.write_bytes(gzip.compress(content, mtime=0))
