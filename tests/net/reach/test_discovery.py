"""A host whose addresses change says goodbye, then announces itself again. No network is used."""

import asyncio

import pytest

from net.reach import discovery
from net.reach.invites import Address

TABLE = discovery.Nearby(42, "arena", "Ana", (Address("127.0.0.1", 7272),))


@pytest.fixture(autouse=True)
def blinking_table(monkeypatch):
    async def blink(bind, job, on_result):
        await job(None, ())

    async def listen(zeroconf, around):
        for table, seconds in ((TABLE, 0.01), (None, 0.4), (TABLE, 60)):
            around.note("table", 0, table)
            await asyncio.sleep(seconds)

    monkeypatch.setattr(discovery, "_on_every_network", blink)
    monkeypatch.setattr(discovery, "_listen", listen)
    monkeypatch.setattr(discovery, "switched_off", lambda: False)


def test_a_search_waits_for_the_table_to_come_back():
    assert asyncio.run(discovery.find(42, 30)) == [TABLE]


def test_a_listing_that_ends_in_the_gap_still_has_the_table():
    assert asyncio.run(discovery.nearby(0.2)) == [TABLE]


def test_a_search_for_another_number_finds_nothing():
    assert asyncio.run(discovery.find(43, 0.1)) == []
