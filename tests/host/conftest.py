import pytest

from tests.world import World


@pytest.fixture
def trio():
    """Robobellum, a few moves in, with the second guest to move."""
    world = World("robobellum", seats=3).start()
    return world.play(until=lambda: len(world.table.ledger) > 5 and world.players[2].seat.prompts)


@pytest.fixture
def arena():
    """With both seats yet to seal an alien."""
    return World("arena").start()
