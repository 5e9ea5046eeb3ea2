"""To whom a typed line goes."""

from types import SimpleNamespace

import pytest

from client.i18n.messages import client_texts
from client.presenter.chat import ChatSender, Message, NotSent

OTHERS = ["Bob", "Bob Jr", "Léa", "Lea", "Jean-Luc", "Zoé 2"]


@pytest.fixture
def chat():
    snapshot = SimpleNamespace(whisper_to=OTHERS, names=["Ada", "Bot 1", *OTHERS])
    return ChatSender(SimpleNamespace(snapshot=snapshot, texts=client_texts("en")))


@pytest.mark.parametrize(
    ("line", "to", "text"),
    [
        ("/w Bob Jr  hi: there", "Bob Jr", "hi: there"),
        ("/W   bob: Jr is lying", "Bob", "Jr is lying"),
        ("/whisper zoe 2, hi", "Zoé 2", "hi"),
        ("/chuchoter jean-luc salut", "Jean-Luc", "salut"),
        ("/w Léa hi", "Léa", "hi"),
        ("/w Lea", "Lea", ""),
        ("/say /w is how to whisper", None, "/w is how to whisper"),
    ],
)
def test_a_line_finds_its_reader(chat, line, to, text):
    assert chat.read(line) == Message(text, to)


@pytest.mark.parametrize(
    "line",
    ["/w Bob Jx hi", "/w lea hi", "/w Bo hi", "/w", "/w Bot 1 hi", "/w Ada hi", "/q Bob hi", "/"],
)
def test_a_line_in_doubt_is_not_sent(chat, line):
    with pytest.raises(NotSent, match="Not sent"):
        chat.read(line)


def test_a_slip_for_a_whisper_is_told_from_a_greeting(chat):
    assert all(map(chat.looks_like_whisper, ["q Lea hi", "whisepr bob hi", "wLea hi", "dm Lea hi"]))
    assert not any(map(chat.looks_like_whisper, ["hi Lea", "why Lea?", "wow Bob", "I Bob", "e"]))
