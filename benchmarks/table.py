"""A real host in its own process, and four real guests in this one."""

import asyncio
import os
import subprocess
import sys
import time
from contextlib import AsyncExitStack, ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from benchmarks.processes import data_folder, host, paravent, python_module
from benchmarks.slow_link import slow_link, transit_relay
from client.options import PlayerOptions
from client.session import start
from net.reach.invite_parser import parse_invite

SEATS = 4
# Answers to the drill's question.
NO_ROLL, ROLL, ROLL_AND_DRAW = (), (0, 2, 4), (0, 1, 2, 3, 4)


class Timing(NamedTuple):
    """Milliseconds from before a move is signed."""

    # Until its author has the entry that holds it.
    confirmed: float
    # Until the last seat has its result, dice included.
    everyone: float


async def sit(stack, invite, names, watching=False):
    joining = (start.join(parse_invite(invite), PlayerOptions(name), watching) for name in names)
    return [await stack.enter_async_context(each) for each in joining]


async def play(invite, answers):
    """The `Timing` of each answer."""
    async with AsyncExitStack() as stack:
        sessions = await sit(stack, invite, [f"Seat {seat}" for seat in range(SEATS)])
        changed = asyncio.Event()
        for session in sessions:
            await session.attach_program()
            session.watch(changed.set)

        async def until(condition):
            while not condition():
                changed.clear()
                await changed.wait()
            return time.perf_counter()

        def moves_left():
            return {session.seat.observation.view.get("left") for session in sessions}

        async def timed(answer):
            mover = next(session for session in sessions if session.seat.prompts)
            entries, (left,) = len(mover.seat.ledger), moves_left()
            began = time.perf_counter()
            mover.answer(mover.seat.prompts[0].id, answer)
            confirmed = await until(lambda: len(mover.seat.ledger) > entries)
            everyone = await until(lambda: moves_left() == {left - 1})
            return Timing((confirmed - began) * 1000, (everyone - began) * 1000)

        await until(lambda: None not in moves_left())
        return [await timed(answer) for answer in answers]


def drill(folder, moves, *flags):
    return host(folder, "drill", SEATS, "--option", f"moves={moves + 1}", *flags)


async def watch(invite, count):
    # They stand for other machines, so they take only the time that play leaves.
    os.nice(19)
    async with AsyncExitStack() as stack:
        await sit(stack, invite, [f"{os.getpid()} {n}" for n in range(count)], watching=True)
        print("watching", flush=True)
        await asyncio.Future()


def move_times(moves, spectators=0):
    """On loopback, milliseconds until every seat has the dice, for each move."""
    with data_folder() as folder, drill(folder, moves) as table, ExitStack() as stack:
        invitation = table.first("invite")
        for count in (spectators // 2,) * 2 if spectators else ():
            watchers = python_module(__name__, invitation["watch"], count, stdout=subprocess.PIPE)
            stack.enter_context(watchers).stdout.readline()
        return [each.everyone for each in asyncio.run(play(invitation["invite"], [ROLL] * moves))]


def distant_times(answers, round_trip, relayed):
    """With `round_trip` seconds from each guest to the host and back. A relay stands half way."""
    with data_folder() as folder, ExitStack() as stack:
        if relayed:
            port = stack.enter_context(transit_relay())
            relay = stack.enter_context(slow_link(port, round_trip / 4))
            table = stack.enter_context(drill(folder, len(answers), "--relay", relay))
            invite = replace(parse_invite(table.first("invite")["invite"]), address=None)
        else:
            invitation = stack.enter_context(drill(folder, len(answers))).first("invite")
            address = stack.enter_context(slow_link(invitation["port"], round_trip / 2))
            invite = replace(parse_invite(invitation["invite"]), address=address)
        return asyncio.run(play(str(invite), answers))


def return_seconds(moves):
    """How long a host takes to resume, and a guest with no record to catch up, after `moves`."""

    async def rejoin(invite):
        began = time.perf_counter()
        async with start.join(parse_invite(invite), PlayerOptions("Seat 0")):
            return time.perf_counter() - began

    with data_folder() as folder:
        with drill(folder, moves) as table:
            asyncio.run(play(table.first("invite")["invite"], [ROLL] * moves))
        for record in folder.glob("records/*seat0*"):
            record.unlink()
        began = time.perf_counter()
        with paravent(folder, "resume") as table:
            invite = table.first("invite")["invite"]
            return time.perf_counter() - began, asyncio.run(rejoin(invite))


def status(program, field):
    text = Path(f"/proc/{program.process.pid}/status").read_text()
    return int(text.split(f"{field}:")[1].split()[0])


def cosmic_host_mib():
    """The peak of a dedicated host, over a whole game of eight guests."""

    async def guests(invite):
        async with AsyncExitStack() as stack:
            for seat in range(8):
                person = PlayerOptions(f"Seat {seat}", bot="random", pace=0)
                await stack.enter_async_context(start.join(parse_invite(invite), person))
            peak = 0
            with suppress(IndexError):  # a process that has ended has no memory to report
                while True:
                    peak = status(table, "VmHWM")
                    await asyncio.sleep(0.05)
            return peak / 1024

    with data_folder() as folder, host(folder, "cosmic", 8) as table:
        return asyncio.run(guests(table.first("invite")["invite"]))


def idle_percent(seconds=10):
    """Of a core, for a host and for a guest, while the guest is awaited."""

    def busy(program):
        tasks = Path(f"/proc/{program.process.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    with (
        data_folder() as folder,
        host(folder, "arena", 2, "--bots", 1) as table,
        paravent(folder, "join", table.first("invite")["invite"], "--name", "Idle") as guest,
    ):
        guest.first("prompt")
        time.sleep(2)
        before = busy(table), busy(guest)
        time.sleep(seconds)
        return [100 * (busy(p) - b) / seconds for p, b in zip((table, guest), before, strict=True)]


if __name__ == "__main__":
    asyncio.run(watch(sys.argv[1], int(sys.argv[2])))
