import os

import pytest
from msgspec.structs import replace

from host.keys import Keys
from net.codec import Malformed
from net.identity import Key
from net.protocol import tls
from net.protocol.succession import (
    Directions,
    Endorsement,
    HostIdentity,
    endorse,
    latest_endorsement,
)


def handed_over(keys, *addresses):
    host, tls_seed = os.urandom(32), os.urandom(32)
    exported = keys.export_for(
        HostIdentity(Key(host).public, tls.certify(tls_seed)), Directions(addresses)
    )
    return Keys.imported(exported, host, tls_seed)


def test_what_guests_know_of_a_table_outlives_its_hosts():
    first = Keys.fresh()
    third = handed_over(handed_over(first), "192.0.2.1:7272")
    latest = latest_endorsement(first.identity, third.lineage.succession)
    assert latest == Endorsement(1, third.identity, Directions(("192.0.2.1:7272",)))
    assert third.identity != first.identity == third.origin
    assert (third.invites, third.locator) == (first.invites, first.locator)
    assert third.private_token(b"a") == first.private_token(b"a") != first.private_token(b"b")


def test_only_the_host_of_the_day_can_name_the_next():
    first, stranger = Keys.fresh(), Keys.fresh()
    second = handed_over(first)
    [genuine] = second.lineage.succession

    def signed_by(keys, index):
        return endorse(
            Key(keys.host), first.origin, Endorsement(index, stranger.identity, Directions())
        )

    for chain in (
        [signed_by(stranger, 0)],
        [genuine, signed_by(first, 1)],
        [genuine, signed_by(second, 5)],
        [genuine, genuine],
        handed_over(stranger).lineage.succession,
    ):
        with pytest.raises(Malformed):
            latest_endorsement(first.origin, chain)


def test_keys_meant_for_another_or_with_false_words_are_refused():
    first, heir = Keys.fresh(), Keys.fresh()
    exported = first.export_for(heir.identity, Directions())
    with pytest.raises(Malformed):
        Keys.imported(exported, os.urandom(32), heir.tls)
    with pytest.raises(Malformed):
        Keys.imported(replace(exported, words=("\x1b[2J",) * 3), heir.host, heir.tls)
