"""A real host in its own process, and four real guests in this one."""

import asyncio
import os
import subprocess
import sys
import time
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import with_drill
from client.options import PlayerOptions
from client.session import start
from net.reach.invite_parser import parse_invite
from tests.programs import LOOPBACK, Program

SEATS = 4


@contextmanager
def data_folder():
    with TemporaryDirectory() as folder:
        os.environ.update(PARAVENT_HOME=folder, PARAVENT_NO_DISCOVERY="1")
        yield Path(folder)


@contextmanager
def paravent(folder, *arguments):
    command = [sys.executable, "-m", with_drill.__name__, *map(str, arguments), "--json"]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    program = Program(command, environment, folder / f"{time.monotonic_ns()}.log")
    try:
        yield program
    finally:
        program.process.kill()
        program.process.communicate()


def host(folder, game, seats, *flags):
    return paravent(
        folder, "host", game, "--seats", seats, "--dedicated", "--port", 0, *LOOPBACK, *flags
    )


async def sit(stack, invite, names, watching=False):
    return [
        await stack.enter_async_context(
            start.join(parse_invite(invite), PlayerOptions(name), watching)
        )
        for name in names
    ]


async def play(invite, moves):
    """For each move, milliseconds from before it is signed until the last seat has its dice."""
    async with AsyncExitStack() as stack:
        sittings = await sit(stack, invite, [f"Seat {seat}" for seat in range(SEATS)])
        seats, times = [session.seat for session in sittings], []
        arrived, wanted = asyncio.Event(), 1

        def check():
            if all(len(seat.ledger) >= wanted for seat in seats):
                arrived.set()

        for session in sittings:
            session.watch(check)
        check()
        await arrived.wait()
        for _ in range(moves):
            mover = next(session for session in sittings if session.seat.prompts)
            wanted += 2
            arrived.clear()
            began = time.perf_counter()
            mover.answer(mover.seat.prompts[0].id, (0, 2, 4))
            await arrived.wait()
            times.append((time.perf_counter() - began) * 1000)
        return times


async def watch(invite, count):
    async with AsyncExitStack() as stack:
        await sit(stack, invite, [f"{os.getpid()} {n}" for n in range(count)], watching=True)
        print("watching", flush=True)
        await asyncio.Future()


def move_times(moves, spectators=0):
    with (
        data_folder() as folder,
        host(folder, "drill", SEATS, "--option", f"moves={moves + 1}") as table,
    ):
        invitation, galleries = table.next("invite"), []
        try:
            for count in (spectators // 2,) * 2 if spectators else ():
                # They stand for other machines, so they take only the time that play leaves.
                command = [
                    "nice",
                    "-19",
                    sys.executable,
                    "-m",
                    __name__,
                    invitation["watch"],
                    str(count),
                ]
                galleries.append(subprocess.Popen(command, stdout=subprocess.PIPE))
                galleries[-1].stdout.readline()
            return asyncio.run(play(invitation["invite"], moves))
        finally:
            for gallery in galleries:
                gallery.kill()
                gallery.communicate()


def return_seconds(moves):
    """How long a host takes to resume, and a guest with no record to catch up, after `moves`."""

    async def rejoin(invite):
        began = time.perf_counter()
        async with start.join(parse_invite(invite), PlayerOptions("Seat 0")):
            return time.perf_counter() - began

    with data_folder() as folder:
        with host(folder, "drill", SEATS, "--option", f"moves={moves + 1}") as table:
            asyncio.run(play(table.next("invite")["invite"], moves))
        for record in folder.glob("records/*seat0*"):
            record.unlink()
        began = time.perf_counter()
        with paravent(folder, "resume") as table:
            invite = table.next("invite")["invite"]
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
        return asyncio.run(guests(table.next("invite")["invite"]))


def idle_percent(seconds=20):
    """Of a core, for a host and for a guest, while the guest is awaited."""

    def busy(program):
        tasks = Path(f"/proc/{program.process.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    with (
        data_folder() as folder,
        host(folder, "arena", 2, "--bots", 1) as table,
        paravent(folder, "join", table.next("invite")["invite"], "--name", "Idle") as guest,
    ):
        guest.next("prompt")
        time.sleep(2)
        before = busy(table), busy(guest)
        time.sleep(seconds)
        return [100 * (busy(p) - b) / seconds for p, b in zip((table, guest), before, strict=True)]


if __name__ == "__main__":
    asyncio.run(watch(sys.argv[1], int(sys.argv[2])))
