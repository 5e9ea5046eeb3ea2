"""The handshake, and what a save keeps of the network. A change here is a change of format."""

import hashlib

import pytest

from host.keys import Keys
from host.network import Network
from net.codec import decode, encode
from net.identity import Key, Signed
from net.protocol.handshake import Transcript
from net.protocol.handshake_frames import (
    Hello,
    JoinAccepted,
    JoinRequest,
    KeyConfirmation,
    Moved,
    Moving,
    PakeReply,
    RelayAccess,
    ServerInfo,
)
from net.protocol.succession import Directions, Endorsement, ExportedKeys, HostIdentity, Lineage
from net.reach import relay, relay_tokens
from net.reach.invites import Address

A, B, SIGNATURE = b"a" * 32, b"b" * 32, b"s" * 64
HOST, SIGNED = HostIdentity(A, b"cert"), Signed(b"body", SIGNATURE)
WORDS, OTHER_WORDS = ("comet", "lantern", "otter"), ("jade", "opera", "tuba")
LINEAGE = Lineage(HOST, (SIGNED,), B)
INFO = ServerInfo(HOST, (SIGNED,), 0, 1, 42, B)

GOLDEN = [
    (Hello(2, "0.2.0"), b"\x82\xa8paravent\x02\xa7release\xa50.2.0"),
    (INFO, b"\x97\xabserver_info\x92\xc4 <A>\xc4\x04cert\x91\x92\xc4\x04body\xc4@<S>\0\1*\xc4 <B>"),
    (
        JoinRequest(A, "Zoé", False, SIGNATURE, b"spake"),
        b"\x96\xacjoin_request\xc4 <A>\xa4Zo\xc3\xa9\xc2\xc4@<S>\xc4\x05spake",
    ),
    (PakeReply((b"one", b"two")), b"\x92\xaapake_reply\x92\xc4\x03one\xc4\x03two"),
    (KeyConfirmation((A, B)), b"\x92\xb0key_confirmation\x92\xc4 <A>\xc4 <B>"),
    (
        JoinAccepted(A, False, RelayAccess(OTHER_WORDS, ("r.example:4001",), True, B)),
        b"\x94\xadjoin_accepted\xc4 <A>\xc2\x94\x93\xa4jade\xa5opera\xa4tuba\x91\xaer.example:40"
        b"01\xc3\xc4 <B>",
    ),
    (Moving(Directions(("192.0.2.1:7272",))), b"\x92\xa6moving\x92\x91\xae192.0.2.1:7272\x90"),
    (Moved((SIGNED,)), b"\x92\xa5moved\x91\x92\xc4\x04body\xc4@<S>"),
    (
        Endorsement(0, HOST, Directions(("192.0.2.1:7272",), ("r.example:4001",))),
        b"\x93\x00\x92\xc4 <A>\xc4\x04cert\x92\x91\xae192.0.2.1:7272\x91\xaer.example:4001",
    ),
    (
        ExportedKeys(42, WORDS, OTHER_WORDS, LINEAGE),
        b"\x84\xa6number*\xa5words\x93\xa5comet\xa7lantern\xa5otter\xabwatch_words\x93\xa4jade"
        b"\xa5opera\xa4tuba\xa7lineage\x83\xa6origin\x92\xc4 <A>\xc4\x04cert\xaasuccession"
        b"\x91\x92\xc4\x04body\xc4@<S>\xacrelay_secret\xc4 <B>",
    ),
    (
        Keys(A, B, b"cert", 42, WORDS, OTHER_WORDS, LINEAGE),
        b"\x87\xa4host\xc4 <A>\xa3tls\xc4 <B>\xabcertificate\xc4\x04cert\xa6number*\xa5words"
        b"\x93\xa5comet\xa7lantern\xa5otter\xabwatch_words\x93\xa4jade\xa5opera\xa4tuba\xa9inher"
        b"ited\x83\xa6origin\x92\xc4 <A>\xc4\x04cert\xaasuccession\x91\x92\xc4\x04body\xc4@<S>"
        b"\xacrelay_secret\xc4 <B>",
    ),
    (
        Network(
            "::", 7272, False, True, "me@t.example", "a.example", True, "r.example", "s.example"
        ),
        b"\x89\xa4bind\xa2::\xa4port\xcd\x1ch\xa8announce\xc2\xa4upnp\xc3\xa6tunnel\xacme@t.exam"
        b"ple\xa7address\xa9a.example\xa8internet\xc3\xa5relay\xa9r.example\xacsecond_relay"
        b"\xa9s.example",
    ),
]


def expanded(packed):
    """The long fields above are written as `<A>`, `<B>` and `<S>`."""
    for mark, field in ((b"<A>", A), (b"<B>", B), (b"<S>", SIGNATURE)):
        packed = packed.replace(mark, field)
    return packed


@pytest.mark.parametrize(("value", "packed"), GOLDEN, ids=[type(v).__name__ for v, _ in GOLDEN])
def test_the_bytes_never_change(value, packed):
    assert encode(value) == expanded(packed)
    assert decode(expanded(packed), type(value)) == value


def test_keys_and_network_settings_of_format_1_still_read():
    stored = {"host": A, "tls": B, "certificate": b"cert", "number": 42}
    keys = decode(encode(stored | {"words": WORDS, "watch_words": OTHER_WORDS}), Keys)
    assert list(map(str, keys.invites)) == ["42-comet-lantern-otter", "42-jade-opera-tuba"]
    assert keys.origin == HostIdentity(Key(A).public, b"cert")
    flags = {"bind": None, "port": 7272, "announce": True, "upnp": False, "tunnel": None}
    network = decode(encode(flags | {"address": None}), Network)
    assert (network, network.relays) == (Network(port=7272), ())


def test_what_is_derived_never_changes():
    keys = Keys(A, B, b"cert", 42, WORDS, OTHER_WORDS)
    request = Transcript(b"cert", b"guest", b"host", INFO).request(Key(B), "Zoé", False, None)
    endorsement = keys.export_for(HOST, Directions()).lineage.succession[0]
    derived = (
        relay_tokens.public_token(42, OTHER_WORDS),
        keys.private_token(B),
        request.signature,
        endorsement.signature,
    )
    assert keys.locator == ("cheddar", "sauna", "danube")
    assert [hashlib.sha256(each).hexdigest()[:8] for each in derived] == [
        "c834ef61",
        "73d47089",
        "fa89bd00",
        "cfb4aada",
    ]
    assert Address("transit.magic-wormhole.io", 4001) == relay.PUBLIC_RELAY
