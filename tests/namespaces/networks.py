"""A small internet, homes behind their routers, and a server to tunnel through."""

import re
from itertools import count

from tests.programs import eventually

# miniupnpd and Paravent both know that the ranges kept for examples aren't public, so the lab
# borrows one that is. Nothing sent to it leaves the lab.
PUBLIC = "11.0.0"

_NAT = """
table inet filter {
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
    chain forward {
        type filter hook forward priority 0; policy drop
        iifname lan accept
        ct state established,related accept
        jump miniupnpd
    }
    chain prerouting {
        type nat hook prerouting priority -100
        jump prerouting_miniupnpd
    }
    chain postrouting {
        type nat hook postrouting priority 100
        jump postrouting_miniupnpd
        oifname wan masquerade
    }
}
"""


class Network:
    def __init__(self, lab, prefix, gateway=None):
        self.lab = lab
        self.switch = lab.switch()
        self.gateway = gateway
        self._addresses = (f"{prefix}{number}" for number in count(10))

    def plug(self, machine, adapter="eth0"):
        return machine.plug(self.switch, next(self._addresses), self.gateway, adapter)

    def machine(self, name):
        return self.plug(self.lab.machine(name))

    def renumber(self, machine):
        machine.move(next(self._addresses), self.gateway)


class Home(Network):
    """A network behind a NAT, which lets nothing in."""

    def __init__(self, outside, prefix="192.168.1."):
        super().__init__(outside.lab, prefix, f"{prefix}1")
        self.router = self.lab.machine(f"router-{self.switch}")
        self.router.plug(self.switch, self.gateway, adapter="lan")
        self.public = outside.plug(self.router, "wan").address
        self.router.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
        self.router.firewall(_NAT)

    def start_upnp(self, rule="allow 1024-65535 192.168.0.0/16 1024-65535"):
        settings = self.router.write(
            "miniupnpd.conf",
            "ext_ifname=wan\nlistening_ip=lan\nhttp_port=5000\nsecure_mode=yes\n"
            f"uuid=00000000-0000-4000-8000-000000000001\n{rule}\ndeny 0-65535 0.0.0.0/0 0-65535",
        )
        self._upnp = self.router.start("miniupnpd", "-d", "-f", settings)
        eventually(lambda: self.router.listens(5000), lambda: self._upnp.errors)

    def stop_upnp(self):
        """Like a router that is switched off, it forgets the ports."""
        self._upnp.stop()
        self.router.firewall(_NAT)

    def forward(self, port, machine, inner_port):
        """What a person does in the router's settings."""
        self.router.run(
            "nft",
            f"add rule inet filter prerouting iifname wan tcp dport {port} "
            f"dnat ip to {machine.address}:{inner_port};"
            "add rule inet filter forward ct status dnat accept",
        )

    @property
    def open_ports(self):
        rules = self.router.run("nft", "-n", "list chain inet filter prerouting_miniupnpd")
        return sorted(map(int, re.findall(r"dport (\d+)", rules)))


class SshServer:
    NAME = "shell.example"

    def __init__(self, internet):
        self.machine = internet.machine("server")
        internet.lab.name(self.NAME, self.machine.address)
        self._key = _new_key(self.machine, "host_key")
        self._sshd = None

    def start(self, *settings, port=22):
        """Starts sshd, or starts it again. The first of two settings wins."""
        if self._sshd:
            self._sshd.stop()
        home = self.machine.home
        usual = (
            f"Port {port}\nHostKey {home}/host_key\nAuthorizedKeysFile {home}/authorized_keys\n"
            "GatewayPorts clientspecified\nStrictModes no\nKexAlgorithms curve25519-sha256"
        )
        config = self.machine.write("sshd_config", "\n".join((*settings, usual)))
        # sshd insists on being called by its full path.
        self._sshd = self.machine.start("sh", "-c", f'exec "$(command -v sshd)" -Def {config}')
        eventually(lambda: self.machine.listens(port), lambda: self._sshd.errors)

    def be_known_to(self, machine):
        machine.write(".ssh/known_hosts", f"* {self._key}")

    def let_in(self, machine):
        self.machine.write("authorized_keys", _new_key(machine, ".ssh/id_ed25519"))


def _new_key(machine, name):
    path = machine.home / name
    path.parent.mkdir(exist_ok=True)
    machine.run("ssh-keygen", "-qt", "ed25519", "-N", "", "-f", path)
    return path.with_suffix(".pub").read_text().strip()
