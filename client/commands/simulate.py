"""`paravent simulate GAME`"""

import json
import secrets
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from client.commands.flags import add_json, add_setup, given_components, given_options
from client.i18n import games
from client.i18n.messages import client_texts
from client.term.progress import track
from net.problem import Problem
from rules.core.catalog import Catalog
from rules.core.library import load_game

if TYPE_CHECKING:
    from client.session.simulation import Tally

MOST_GAMES = 10_000_000
MOST_JOBS = 1024


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    add_setup(parser, texts)
    add = parser.add_argument
    add("--games", metavar="N", type=int, default=100, help=texts.text("flag.games"))
    add("--seed", metavar="S", type=int, help=texts.text("flag.seed"))
    add("--bots", metavar="L1,L2,...", default="strong", help=texts.text("flag.levels"))
    add("--records", metavar="DIR", type=Path, help=texts.text("flag.records"))
    add("--jobs", metavar="N", type=int, help=texts.text("flag.jobs"))
    add_json(parser, texts)


def run(args: Namespace) -> int:
    from client.session.simulation import Simulation, Tally
    from client.session.workers import usable_cores
    from client.term.stdio import say

    game, texts = load_game(args.game), client_texts(args.lang)
    if not 1 <= args.games <= MOST_GAMES:
        raise Problem("games_count", games=args.games, most=MOST_GAMES)
    if args.jobs is not None and not 1 <= args.jobs <= MOST_JOBS:
        raise Problem("jobs_count", jobs=args.jobs, most=MOST_JOBS)
    if args.seats is not None:
        game.info.check_seats(args.seats)
    levels = _levels(args.bots, args.seats, game.info.usual_seats)
    seats = len(levels)
    options, components = given_options(args), given_components(args)
    settled = game.setup(seats, options, components).options
    seed = secrets.randbelow(10**6) if args.seed is None else args.seed
    simulation = Simulation(args.game, settled, components, levels, seed, args.games, args.records)

    tally, results = Tally([0] * seats), simulation.results(args.jobs or usable_cores())
    with closing(results):
        for _ in track(range(args.games), texts.text("simulate.playing")):
            tally.add(next(results))
    seconds = tally.seconds

    if args.json:
        counts = {"games": tally.games, "wins": tally.wins, "moves": tally.moves}
        table = {"seed": seed, "bots": levels, "options": settled, "endings": tally.endings}
        print(json.dumps({**counts, "seconds": seconds, "game": args.game, **table}))
        return 0
    listed = "".join(f", {key}={value}" for key, value in settled.items())
    title = games.title(args.game, args.lang)
    say(texts.text("simulate.heading", title=title, options=listed, games=args.games, seed=seed))
    say("", *_table(tally, levels, texts), "")
    say(texts.text("simulate.pace", moves=round(tally.moves / tally.games), seconds=seconds))
    if args.records:
        say(texts.text("simulate.records", games=args.games, folder=args.records))
    return 0


def _levels(typed: str, seats: int | None, usual_seats: int) -> list[str]:
    """One level a seat. Without `--seats`, a list of levels says how many seats there are."""
    levels = [level.strip() for level in typed.split(",")]
    if len(levels) == 1:
        return levels * (usual_seats if seats is None else seats)
    if seats not in (None, len(levels)):
        raise Problem("bot_count", levels=len(levels), seats=seats)
    return levels


def _table(tally: "Tally", levels: Sequence[str], texts: Catalog) -> Iterator[str]:
    heads = [texts.text(f"simulate.{head}") for head in ("seat", "bot", "wins", "share", "range")]
    rows = [heads]
    for seat, wins in enumerate(tally.wins):
        low, high = tally.likely_share(seat)
        share, likely = f"{wins / tally.games:.1%}", f"{low:.1%} - {high:.1%}"
        rows.append([str(seat + 1), levels[seat], str(wins), share, likely])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, "><>>>", widths, strict=True)
        yield "  ".join(f"{cell:{side}{width}}" for cell, side, width in cells)
