"""Machines made of network namespaces. No cable leads from them to this machine's own network."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from tests.programs import PATIENCE, Program

PROJECT = Path(__file__).parents[2]
# .ci/programs unpacks sshd and miniupnpd in the first of these.
PATH = f"/usr/local/lib/paravent-tests/usr/sbin:/usr/sbin:/sbin:{os.environ.get('PATH', '')}"

# `ip netns exec` gives each program its own mounts. With these, ssh reads the machine's ~/.ssh
# rather than the real one, and names resolve to the lab's machines or not at all.
_PRIVATE_FILES = """
for file in passwd hosts nsswitch.conf; do mount --bind "$HOME/$file" "/etc/$file"; done
mount -t tmpfs tmpfs /run && mkdir /run/sshd
exec "$@"
"""


def lacking(*programs):
    """Why a test that needs these programs can't run here, if it can't."""
    if sys.platform != "linux" or os.geteuid() != 0:
        return "network namespaces need Linux and root"
    if missing := [each for each in programs if not shutil.which(each, path=PATH)]:
        return f"{', '.join(missing)} not found: run .ci/programs"
    return None


def ip(*arguments, script=None):
    done = subprocess.run(
        ["ip", *arguments], input=script, env={"PATH": PATH}, capture_output=True, text=True
    )
    if done.returncode:
        raise OSError(f"ip {' '.join(arguments)}: {done.stderr.strip()}")
    return done.stdout


class Machine:
    def __init__(self, lab, name):
        self.name = name
        self.namespace = lab.namespace(name)
        self.home = lab.folder / name
        self.address = None
        self._lab = lab
        self._sockets = {}
        self.home.mkdir()
        self.write("passwd", f"root:*:0:0::{self.home}:/bin/sh\nsshd:*:99:99::/run/sshd:/bin/false")
        self.write("nsswitch.conf", "passwd: files\ngroup: files\nhosts: files")
        (self.home / "hosts").symlink_to(lab.hosts)
        self.environment = {
            "PATH": PATH,
            "HOME": str(self.home),
            "PARAVENT_HOME": str(self.home / "paravent"),
            "PARAVENT_RELAY": "relay.example",
            "PYTHONPATH": str(PROJECT),
            "LANG": "C.UTF-8",
        }
        self.ip("link set lo up")

    def write(self, name, text):
        path = self.home / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text + "\n")
        return path

    def ip(self, *commands):
        return ip("-n", self.namespace, "-batch", "-", script="\n".join(commands))

    def plug(self, switch, address, gateway=None, adapter="eth0"):
        socket = f"port{next(self._lab.numbers)}"
        self._sockets[adapter] = socket, switch
        self._lab.cabinet(
            f"link add {socket} type veth peer name {adapter} netns {self.namespace}",
            f"link set {socket} master {switch} up",
        )
        self.ip(f"link set {adapter} up")
        self.move(address, gateway, adapter)
        return self

    def move(self, address, gateway=None, adapter="eth0"):
        """Takes another address, as after a night in a bag."""
        self.address = address
        self.ip(
            f"address flush dev {adapter} scope global",
            f"address add {address}/{'64 nodad' if ':' in address else 24} dev {adapter}",
            *([f"route replace default via {gateway}"] if gateway else []),
        )

    def cut(self, adapter="eth0"):
        """Packets vanish, and neither end is told."""
        self._lab.cabinet(f"link set {self._sockets[adapter][0]} nomaster")

    def mend(self, adapter="eth0"):
        self._lab.cabinet("link set {} master {}".format(*self._sockets[adapter]))

    def run(self, *command, check=True):
        done = subprocess.run(
            self._inside(command),
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done.stdout

    def start(self, *command):
        log = self.home / f"program{next(self._lab.numbers)}.log"
        self._lab.programs.append(Program(self._inside(command), self.environment, log))
        return self._lab.programs[-1]

    def python(self, module, *arguments):
        return self.start(sys.executable, "-m", module, *arguments)

    def firewall(self, rules):
        self.run("nft", "-f", self.write("rules.nft", f"flush ruleset\n{rules}"))

    def listens(self, port):
        return bool(self.run("ss", "-Hlnt", f"sport = {port}"))

    def _inside(self, command):
        enter = ["ip", "netns", "exec", self.namespace, "sh", "-ec", _PRIVATE_FILES, "sh"]
        return [*enter, *map(str, command)]


class Lab:
    def __init__(self, folder):
        self.folder = folder
        self.numbers = count()
        self.programs = []
        self.hosts = folder / "hosts"
        self.hosts.write_text("127.0.0.1 localhost\n::1 localhost\n")
        self._prefix = f"paravent-{secrets.token_hex(4)}"
        self._namespaces = []
        self._cabinet = self.namespace("cabinet")

    def namespace(self, name):
        ip("netns", "add", namespace := f"{self._prefix}-{name}")
        self._namespaces.append(namespace)
        return namespace

    def cabinet(self, *commands):
        """Runs `ip` commands where the switches are."""
        ip("-n", self._cabinet, "-batch", "-", script="\n".join(commands))

    def switch(self):
        name = f"switch{next(self.numbers)}"
        self.cabinet(f"link add {name} up type bridge mcast_snooping 0")
        return name

    def machine(self, name):
        return Machine(self, name)

    def name(self, host_name, address):
        with self.hosts.open("a") as hosts:
            hosts.write(f"{address} {host_name}\n")

    def close(self):
        for program in self.programs:
            program.process.kill()
            program.process.communicate()
        for namespace in self._namespaces:
            # What our programs started in their turn: ssh, and the sessions of sshd.
            for pid in ip("netns", "pids", namespace).split():
                with suppress(ProcessLookupError):
                    os.kill(int(pid), signal.SIGKILL)
            ip("netns", "delete", namespace)
