"""What a typed line of chat means: to whom it goes, or why it must not be sent."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from client.presenter.context import TableContext
from net import limits
from rules.core.catalog import fold

# In every language, since a slip here would publish a secret.
WHISPER_WORDS = ("w", "whisper", "msg", "chuchoter")
_ALOUD_WORDS = ("say", "all", "dire", "tous")
# What other programs call a whisper, and slips of the finger.
_NEAR_WHISPER = ("pm", "dm", "mp", "tell", "ww", "wh", "q", "e", "s", "x", "m", "z")


class Message(NamedTuple):
    text: str
    # None for the whole table.
    to: str | None = None


class NotSent(Exception):
    """A line of chat that is held back. Its argument says why, in the player's language."""


class UnknownName(NotSent):
    pass


class ChatSender:
    def __init__(self, table: TableContext) -> None:
        self._table = table
        self._text = table.texts.text

    def read(self, line: str, to: str | None = None) -> Message:
        """`to` is who a line with no command goes to. Raises `NotSent`."""
        line = line.strip()
        if not line.startswith("/"):
            return self._checked(Message(line, to))
        word, _, rest = line[1:].partition(" ")
        if fold(word) in WHISPER_WORDS:
            return self.read_whisper(rest)
        if fold(word) in _ALOUD_WORDS:
            return self._checked(Message(rest.strip()))
        raise NotSent(self._text("chat.no_command", word=word))

    def read_whisper(self, typed: str) -> Message:
        """From a name, and what follows it. Raises `NotSent`."""
        snapshot, typed = self._table.snapshot, typed.strip()
        if not snapshot.whisper_to:
            raise NotSent(self._text("chat.no_whispers"))
        everyone = list(dict.fromkeys([*snapshot.whisper_to, *snapshot.names]))
        found = _names_in_front(typed, everyone)
        if len(found) != 1:
            names = list(snapshot.whisper_to)
            raise UnknownName(self._text("chat.no_name", names=names))
        name, rest = found[0]
        longer = [each for each in everyone if fold(each).startswith(f"{fold(name)} ")]
        if longer and not rest.startswith(":"):
            # "Bob Jx hello" may be a slip for Bob Jr.
            raise UnknownName(self._text("chat.which_name", name=name, other=longer[0]))
        return self._checked(Message(rest.lstrip(":,").strip(), name))

    def looks_like_whisper(self, line: str) -> bool:
        """Whether a line for everyone reads like "/w Bob …" with a slip in the command."""
        word, _, rest = fold(line.strip()).partition(" ")
        names = self._table.snapshot.names
        if word.startswith("w") and _names_in_front(line.strip()[1:], names):
            return not _names_in_front(line.strip(), names)
        is_near = word in _NEAR_WHISPER or get_close_matches(word, WHISPER_WORDS[1:], cutoff=0.75)
        return bool(is_near and _names_in_front(rest, names))

    def send(self, message: Message) -> bool:
        return self._table.attempt(self._table.session.say, message.text, message.to)

    def _checked(self, message: Message) -> Message:
        if message.to is not None and message.to not in self._table.snapshot.whisper_to:
            raise NotSent(self._text("chat.unreachable", name=message.to))
        if len(message.text) > limits.CHAT:
            raise NotSent(self._text("chat.too_long", longest=limits.CHAT))
        return message


def _names_in_front(typed: str, names: Sequence[str]) -> list[tuple[str, str]]:
    """The longest names that `typed` begins with, each with what follows it.

    Case and accents count only between names that differ in nothing else.
    """
    ends = [end for end, char in enumerate(f"{typed} ") if char in " :,"]
    for end in reversed(ends):
        start = " ".join(typed[:end].split())
        exact = [name for name in names if name == start]
        if found := exact or [name for name in names if fold(name) == fold(start)]:
            return [(name, typed[end:].lstrip()) for name in found]
    return []
