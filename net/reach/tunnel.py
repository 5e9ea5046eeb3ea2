"""A route through any OpenSSH server, by the system's `ssh -R`."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Final, NamedTuple

from net.problem import Problem
from net.reach.invites import Address, parse_address
from net.reach.route import Report, RouteStatus
from net.reach.tcp import open_stream
from net.text import clean

# Seconds between signs of life. Three missed ones end the connection.
ALIVE_EVERY: Final = 3
# How long to wait for a server to let go of the port that it held for us before a cut.
PORT_HELD_SECONDS: Final = 90.0
# Pauses between tries: the first, and the longest. Servers ban those who fail to log in too often.
AFTER_A_CUT: Final = (1.0, 8.0)
AFTER_A_REFUSAL: Final = (15.0, 300.0)
PROBE_SECONDS: Final = 5.0
PROBE_EVERY: Final = 15.0

_USER = re.compile(r"\w[\w.@+\\-]*", re.ASCII)
_SUPERVISOR = Path(__file__).with_name("ssh_supervisor.py")
if sys.platform == "win32":
    # As a new session does elsewhere, it keeps Ctrl-C and ssh's questions apart from our terminal.
    _OWN_CONSOLE = subprocess.CREATE_NO_WINDOW
else:
    _OWN_CONSOLE = 0


class SshServer(NamedTuple):
    """Where to log in. The user's ssh configuration fills the gaps, and may define `host`."""

    user: str | None
    host: str
    port: int | None

    @property
    def login(self) -> str:
        """What to type after `ssh`."""
        who = f"{self.user}@{self.host}" if self.user else self.host
        return f"-p {self.port} {who}" if self.port else who

    @property
    def arguments(self) -> list[str]:
        user = ["-l", self.user] if self.user else []
        port = ["-p", str(self.port)] if self.port else []
        return [*user, *port, "--", self.host]


def parse_server(text: str) -> SshServer:
    """`[USER@]SERVER[:PORT]`. Neither part can pass for an option, or mean anything to a shell."""
    user, at, place = text.strip().removeprefix("ssh://").rpartition("@")
    try:
        host, port = parse_address(place, 0)
    except Problem:
        host, port = "", 0
    if not host or (at and not _USER.fullmatch(user)):
        raise Problem("tunnel_form", tunnel=clean(text)[:80])
    # ssh matches its aliases by case.
    typed = re.search(re.escape(host), place, re.IGNORECASE | re.ASCII)
    return SshServer(user or None, typed[0] if typed else host, port or None)


class _PortRefused(Exception):
    pass


class Tunnel:
    """Carries the first free one of the server's `ports` to `table`."""

    def __init__(self, server: SshServer, table: Address, ports: Sequence[int], report: Report):
        self._server = server
        self._table = table
        self._ports = ports
        self._report = report
        self._host = server.host
        # Where guests have been sent, and when the server first refused to give that port back.
        self._given: Address | None = None
        self._held_since: float | None = None
        self._moved = False
        self._failures = 0

    async def keep_open(self) -> None:
        if not shutil.which("ssh"):
            self._report(RouteStatus(None, Problem("tunnel_no_ssh")))
            return
        self._host = await self._real_host()
        while True:
            problem = await self._try_ports()
            passing = problem.code in ("tunnel_cut", "tunnel_held", "tunnel_unreachable")
            self._report(RouteStatus(self._given if passing else None, problem))
            first, longest = AFTER_A_CUT if passing else AFTER_A_REFUSAL
            await asyncio.sleep(min(first * 2 ** min(self._failures, 8), longest))
            self._failures += 1

    async def _real_host(self) -> str:
        async with _ssh("-G", *self._server.arguments) as ssh:
            assert ssh.stdout
            found = re.search(rb"^hostname (\S+)", await ssh.stdout.read(), re.MULTILINE)
        with suppress(Problem):
            return parse_address(found[1].decode(errors="replace") if found else "").host
        return self._server.host

    async def _try_ports(self) -> Problem:
        """Returns why there is no tunnel, or no longer one."""
        if self._given:
            with suppress(_PortRefused):
                return await self._carry(self._given.port)
            self._held_since = self._held_since or time.monotonic()
            if time.monotonic() - self._held_since < PORT_HELD_SECONDS:
                # The server then writes to our dead connection, and so learns that it is dead.
                await _probe(self._given)
                return self._problem("tunnel_held", port=self._given.port)
        for port in self._ports:
            with suppress(_PortRefused):
                return await self._carry(port)
        return self._problem("tunnel_refused", ports=tuple(self._ports))

    async def _carry(self, port: int) -> Problem:
        options = {
            "ConnectTimeout": 10,
            "ServerAliveInterval": ALIVE_EVERY,
            "ServerAliveCountMax": 3,
            # A shared connection would keep the port after we leave.
            "ControlPath": "none",
            # The user's own forwardings may well be taken, by their own session.
            "ExitOnForwardFailure": "no",
            "ClearAllForwardings": "no",
        }
        flags = [f"-o{name}={value}" for name, value in options.items()]
        forward = f"*:{port}:{self._table}"
        async with _ssh("-vNTax", *flags, "-R", forward, *self._server.arguments) as ssh:
            output = _Output(ssh)
            verdict = await output.until(
                rf"remote forward (success|failure) for: listen \S*{port},"
            )
            if verdict is None:
                return self._diagnose(output.complaints)
            if verdict[1] == "failure":
                raise _PortRefused
            self._held_since = None
            outside = Address(self._host, port)
            # Only a connection tells whether the server listens to the world or just to itself.
            while (answer := await _probe(outside)) is not None:
                if isinstance(answer, ConnectionRefusedError):
                    return self._problem("tunnel_gateway", port=port)
                self._report(RouteStatus(None, self._problem("tunnel_firewall", port=port)))
                with suppress(TimeoutError):
                    await asyncio.wait_for(output.until(None), PROBE_EVERY)
                    return self._problem("tunnel_cut")
            self._confirm(outside)
            await output.until(None)
            return self._problem("tunnel_cut")

    def _confirm(self, outside: Address) -> None:
        self._failures = 0
        self._moved |= self._given not in (None, outside)
        self._given = outside
        moved = self._problem("tunnel_moved", address=str(outside)) if self._moved else None
        self._report(RouteStatus(outside, moved))

    def _diagnose(self, complaints: Sequence[str]) -> Problem:
        if any("Host key verification failed" in line for line in complaints):
            return self._problem("tunnel_host_key")
        if any(re.search(r"Permission denied \(|authentication failures", s) for s in complaints):
            return self._problem("tunnel_login")
        if self._given:
            return self._problem("tunnel_cut")
        said = complaints[-1].removeprefix("ssh: ").rstrip(".") if complaints else "?"
        return self._problem("tunnel_unreachable", said=said)

    def _problem(self, code: str, **fields: object) -> Problem:
        return Problem(code, server=self._host, login=self._server.login, **fields)


class _Output:
    """What `ssh -v` writes. A server can put text of its own there."""

    def __init__(self, ssh: Process) -> None:
        assert ssh.stdout
        self._stream = ssh.stdout
        self.complaints: list[str] = []

    async def until(self, pattern: str | None) -> re.Match[str] | None:
        """Reads up to a line that matches, or to the end."""
        while not self._stream.at_eof():
            with suppress(ValueError):  # an endless line is dropped
                line = clean((await self._stream.readline()).decode(errors="replace")).strip()
                if pattern and (found := re.search(pattern, line)):
                    return found
                if line and not line.startswith(("debug", "OpenSSH_")):
                    self.complaints = [*self.complaints[-4:], line[:200]]
        return None


@asynccontextmanager
async def _ssh(*arguments: str) -> AsyncIterator[Process]:
    # With no terminal and no askpass, not even a jump host's ssh can ask anything.
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-IS", str(_SUPERVISOR), "ssh", "-oBatchMode=yes", *arguments),
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL if "-G" in arguments else asyncio.subprocess.STDOUT,
        env=os.environ | {"SSH_ASKPASS_REQUIRE": "never"},
        start_new_session=True,
        creationflags=_OWN_CONSOLE,
    )
    try:
        yield process
    finally:
        assert process.stdin
        process.stdin.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(process.communicate(), 3)


async def _probe(address: Address) -> OSError | None:
    """Why nothing answers at `address`, if nothing does. A refusal says more than a silence."""
    loop = asyncio.get_running_loop()
    try:
        found = await loop.getaddrinfo(*address, type=socket.SOCK_STREAM)
    except OSError as error:
        return error
    # Each apart, since asyncio would join their errors into a text that differs on each system.
    errors = await asyncio.gather(*(_probe_ip(str(ip[0]), address.port) for *_, ip in found))
    if None in errors:
        return None
    return max(errors, key=lambda error: isinstance(error, ConnectionRefusedError))


async def _probe_ip(ip: str, port: int) -> OSError | None:
    try:
        async with asyncio.timeout(PROBE_SECONDS):
            (await open_stream(Address(ip, port))).abort()
    except OSError as error:
        return error
    return None
