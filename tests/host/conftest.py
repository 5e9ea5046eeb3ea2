import pytest

from tests.world import Player, World


@pytest.fixture
def trio():
    """Robobellum, a few moves in, with the second guest to move."""
    world = World("robobellum", seats=3).start()
    return world.play(until=lambda: len(world.table.ledger) > 5 and world.players[2].seat.prompts)


@pytest.fixture
def arena():
    """With both seats yet to seal an alien."""
    return World("arena").start()


@pytest.fixture
def with_a_bot():
    world = World("robobellum", seats=3)
    world.players.pop()
    world.resume()
    bot = Player(world, "Bot", local=True, key=world.table.derived.bot("Bot"), bot=True)
    world.others.append(bot)
    bot.link()
    world.flow()
    return world.play(until=lambda: world.table.ledger.rounds.drawn > 3)
