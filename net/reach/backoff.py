"""Pauses between tries."""

import random
from collections.abc import Iterator


def pauses(first: float, longest: float, growth: float = 2) -> Iterator[float]:
    """Growing, and jittered so that those who were cut together don't all return together."""
    pause = first
    while True:
        yield random.uniform(pause / 2, pause)
        pause = min(pause * growth, longest)
