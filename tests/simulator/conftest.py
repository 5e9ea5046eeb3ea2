import pytest

from tests.simulator.shortcuts import caches
from tests.simulator.tiny_game import tiny_game


@pytest.fixture(autouse=True, scope="module")
def quick():
    with caches(), tiny_game():
        yield
