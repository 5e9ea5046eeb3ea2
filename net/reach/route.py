"""What a router's port, a tunnel and a relay have in common."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from net.problem import Problem
from net.reach.invites import PORTS, Address


class RouteStatus(NamedTuple):
    """Where guests should connect, and what the host should know. A route may have both."""

    address: Address | None
    problem: Problem | None = None


Report: TypeAlias = Callable[[RouteStatus], None]


def outside_ports(port: int, count: int) -> list[int]:
    """Ports to ask for: always the same, so that a resumed table is found where it was."""
    first = port if port >= 1024 else port + 10000  # lower ones are kept for administrators
    return [each if each in PORTS else each - count for each in range(first, first + count)]
