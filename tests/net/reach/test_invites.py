import hashlib
import shlex
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from client.i18n.messages import explain
from net.problem import Problem
from net.reach.invite_parser import find_invites, parse_invite
from net.reach.invite_words import WORDS
from net.reach.invites import (
    DEFAULT_PORT,
    NUMBERS,
    RELAY_PORT,
    Address,
    Invite,
    new_number,
    new_words,
    parse_address,
)
from net.text import clean

CODE = "42-comet-lantern-otter"
OTTER = Invite(42, ("comet", "lantern", "otter"))
LONG_CODE = "42-jade-opera-tuba-comet-lantern-otter"
RELAYED = Invite(42, OTTER.words, locator=("jade", "opera", "tuba"))
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

hosts = st.one_of(
    st.ip_addresses().filter(lambda ip: not ip.is_unspecified).map(str),
    st.from_regex(r"([a-z0-9]{1,8}(-[a-z0-9]{1,4})?\.){0,2}[a-z]{2,8}", fullmatch=True),
)
addresses = st.builds(Address, hosts, st.just(DEFAULT_PORT) | st.integers(1, 65535))
invites = st.builds(
    Invite,
    st.sampled_from(NUMBERS),
    st.tuples(*[st.sampled_from(WORDS)] * 3),
    st.none() | addresses,
) | st.builds(
    Invite,
    st.sampled_from(NUMBERS),
    st.tuples(*[st.sampled_from(WORDS)] * 3),
    st.none() | addresses,
    st.tuples(*[st.sampled_from(WORDS)] * 3),
    st.none() | addresses,
)


def refusal(text):
    with pytest.raises(Problem) as caught:
        parse_invite(text)
    return explain(caught.value, "en")


def test_what_every_release_must_agree_on():
    assert OTTER.secret == b"42-comet-lantern-otter"
    assert parse_invite(f"example.org/{CODE}").secret == OTTER.secret
    assert RELAYED.secret == OTTER.secret
    assert (DEFAULT_PORT, RELAY_PORT) == (7272, 4001)
    assert hashlib.sha256(" ".join(WORDS).encode()).hexdigest()[:16] == "a18c5cc191c801d0"


def test_no_slip_of_one_letter_makes_another_word():
    def slips(word):
        for at in range(len(word) + 1):
            yield word[:at] + word[at + 1 :]
            yield word[:at] + word[at : at + 2][::-1] + word[at + 2 :]
            for letter in "abcdefghijklmnopqrstuvwxyz":
                yield word[:at] + letter + word[at + 1 :]

    assert len(set(WORDS)) == 512
    assert [word for word in WORDS if set(slips(word)).intersection(WORDS) != {word}] == []
    assert not any(b.startswith(a) for a, b in combinations(sorted(WORDS), 2))


def test_new_invites_differ_and_read_back():
    fresh = [Invite(new_number(), new_words()) for _ in range(50)]
    assert len(set(fresh)) == 50
    assert [parse_invite(str(invite)) for invite in fresh] == fresh


@pytest.mark.parametrize(
    "typed",
    [
        "42 Comet LANTERN otter",
        "  42 - comet,  lantern,\totter.\r\n",
        "42-comét-lantèrn-otter",
        "42-come\u0301t-lantern-otter",
        "42–comet—lantern‑otter",
        "«\u00a042-comet-lantern-otter\u202f»",
        "“42-comet-lantern-otter”!",
        "\ufeff\u200e'42_comet_lantern_otter'",
        "**42-comet-lantern-otter**",
        "４２－ｃｏｍｅｔ－lantern－otter",
        "042comet lantern otter",
        "paravent join 42-comet-lantern-otter",
        '`$ Paravent  JOIN "42 comet lantern otter"`',
        "Type this: paravent.exe join 42-comet-\nlantern-otter",
    ],
)
def test_an_invite_as_people_type_and_paste_it(typed):
    assert parse_invite(typed) == OTTER


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("192.168.1.20/", "192.168.1.20", DEFAULT_PORT),
        ("192.168.1.20:7000 ", "192.168.1.20", 7000),
        ("192.168.1.20 : 7000 / ", "192.168.1.20", 7000),
        ("Zoe-PC.Local./", "zoe-pc.local", DEFAULT_PORT),
        ("https://example.org:443/", "example.org", 443),
        ("café.example/", "xn--caf-dma.example", DEFAULT_PORT),
        ("2001:DB8:0::1/", "2001:db8::1", DEFAULT_PORT),
        ("2001:db8::1:7000/", "2001:db8::1:7000", DEFAULT_PORT),
        ("2001:db8::1/7000/", "2001:db8::1", 7000),
        ("[2001:db8::1]:7000/", "2001:db8::1", 7000),
        ("[fe80::1%enP2s0] ", "fe80::1%enP2s0", DEFAULT_PORT),
        ("paravent join 1and1.example/", "1and1.example", DEFAULT_PORT),
    ],
)
def test_an_address_in_front(typed, host, port):
    assert parse_invite(typed + CODE) == Invite(42, OTTER.words, Address(host, port))


@pytest.mark.parametrize(
    "message",
    [
        "Invite: {}",
        "Invite:{}",
        "code {}",
        "invite / {}",
        "P.S. {}",
        "https://paravent.example {}",
        "Get it at https://paravent.example/ {}",
        "Voici l'invitation : {}. À ce soir !",
        "{} see you at 8",
        "{}, pizza after",
        "{} - super, bring pizza",
        "[20:31] Zoé: {} @ali",
        "At 20:30 {}",
        "2 seats left at 9 pm on v1.2, type paravent join {} --name Ali",
        "It's on paravent.example {} 🎲",
        "Hi all!\nTonight's table:\n\n    {}\n\nBring 3 pizzas.",
        "{0} (again: {0})",
    ],
)
@pytest.mark.parametrize("invite", [OTTER, RELAYED], ids=["short", "long"])
@pytest.mark.parametrize("gap", ["-", " "])
def test_an_invite_inside_a_message(message, invite, gap):
    assert parse_invite(message.format(invite.code.replace("-", gap))) == invite


@pytest.mark.parametrize("message", ["Invite: {}.", "Invite:{}", "join us ({}) at 9", "go {}, now"])
def test_addresses_inside_a_message(message):
    for text in (f"192.168.1.20/{CODE}", f"zoe.example:7000/{LONG_CODE}@relay.example:4002"):
        assert str(parse_invite(message.format(text))) == text


def test_two_different_invites_are_both_found_and_neither_is_picked():
    text = f"To play: paravent join {CODE}  To watch: paravent join --watch 42-jade-opera-tuba"
    assert list(map(str, find_invites(text))) == [CODE, "42-jade-opera-tuba"]
    assert f"several invites: {CODE} and 42-jade-opera-tuba" in refusal(text)


def test_an_invite_repeated_in_part_is_one():
    assert str(parse_invite(f"{CODE} or else 10.0.0.2/{CODE}")) == f"10.0.0.2/{CODE}"


def test_an_address_alone_takes_the_port_it_is_given():
    assert parse_address("example.org", 22) == ("example.org", 22)
    assert str(parse_address("::1", 22)) == "[::1]:22"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "a number and three or six words"),
        ("192.168.1.20", "a number and three or six words"),
        ("comet-lantern-otter", "a number and three or six words"),
        ("42-comet-lantern", "this one has 2"),
        ("42-comet-lantern-otter-piano", "this one has 4"),
        (
            "42-comète-lantern-otter",
            "“comete” is not a word that invites use; did you mean “comet”",
        ),
        ("42-comet-latnern-otter", "did you mean “lantern”"),
        ("42-c0met-lantern-otter", "did you mean “comet”"),
        ("42-comet-lantern-qqqq", "“qqqq” is not a word that invites use; check"),
        ("42 jade opera tuba comet latnern otter", "did you mean “lantern”"),
        ("42 jade opera tuba comet lantern", "this one has 5"),
        (f"{LONG_CODE}-piano", "this one has 7"),
        (f"{CODE}@relay.example", "six words"),
        (f"{CODE} or 42-jade-opear-tuba", "did you mean “opera”"),
        ("See you at 8 for the game", "That is not an invite"),
        ("4200-comet-lantern-otter", "between 1 and 999, not 4200"),
        (f"192.168.1/{CODE}", "“192.168.1” is not an address"),
        (f"192.168.001.020/{CODE}", "is not an address"),
        (f"0.0.0.0/{CODE}", "is not an address"),
        (f"me@example.org/{CODE}", "is not an address"),
        (f"example.org:70000/{CODE}", "not “70000”"),
        ("9" * 5000 + "-comet-lantern-otter", "too long"),
    ],
)
def test_a_mistake_is_named(typed, said):
    assert said in refusal(typed)


@seeded
@given(invites)
def test_an_invite_reads_back_and_needs_no_quoting(invite):
    assert parse_invite(str(invite)) == invite
    assert parse_invite(f"“{str(invite).upper()}”") == invite
    assert shlex.quote(str(invite)) == str(invite)


@seeded
@given(addresses)
def test_an_address_reads_back(address):
    assert parse_address(str(address), 1) == address


@st.composite
def damaged(draw):
    text = str(draw(invites))
    at = draw(st.integers(0, len(text)))
    noise = st.text(
        st.characters() | st.sampled_from("\x1b\x9b\u202e\ud800[]%:/.-²٣ 0"), max_size=4
    )
    return text[:at] + draw(noise) + text[at + draw(st.integers(0, 3)) :]


@settings(seeded, max_examples=600)
@given(st.text() | damaged())
def test_any_text_is_read_or_clearly_refused(text):
    try:
        invite = parse_invite(text)
    except Problem as problem:
        assert all(clean(str(field)) == str(field) for field in problem.fields.values())
        assert explain(problem, "en") != explain(problem, "fr")
    else:
        assert parse_invite(str(invite)) == invite
        assert str(invite).isascii()
