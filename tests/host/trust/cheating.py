"""What a modified host does, and how it is named."""

from net.codec import encode
from net.ledger.entries import (
    Entry,
)
from net.protocol.frames import Events, Told


def first_option(player):
    return player.seat.prompts[0].prompt.question.options[0]


def broadcast(world):
    world.route(world.table.tick(world.now))
    world.flow()


def shove(world, player, fact, witnesses=None):
    """Signs an entry that the host's own ledger might refuse, and sends it to one player."""
    ledger = player.seat.ledger
    entry = Entry(len(ledger), ledger.head, int(world.now), fact, witnesses, ())
    signed = world.table.key.sign("entry", world.table.id, encode(entry))
    player.send(player.seat.receive(Events((Told(signed, None),)), world.now))


def assert_host_named(report, reason):
    assert (report.verdict, report.reason, report.by_host) == ("invalid", reason, True)
