"""A table's log, in words."""

from typing import Any, Literal, NamedTuple

from client.i18n.messages import client_texts, explain
from client.model import BotPlan, Chat, GameEvent, Line, Notice, Phrase
from net.text import clean
from rules.core.words import Words


class LogLine(NamedTuple):
    kind: Literal["event", "chat", "notice", "refusal"]
    text: str
    # Its place in the picture's log.
    place: int
    speaker: str = ""


class LogText:
    """Words each line of one log, once."""

    def __init__(self, log: list[Line]) -> None:
        self.log = log
        self.lines: list[LogLine] = []
        self._read = 0

    def catch_up(self, words: Words[Any]) -> list[LogLine]:
        """The lines that are new since the last call."""
        unread = enumerate(self.log[self._read :], self._read)
        new = [told for place, line in unread if (told := _word(line, place, words)).text]
        self._read = len(self.log)
        self.lines += new
        return new

    def place_in(self, other: list[Line]) -> int:
        """Where another seat's log of the same game goes beyond what was read of this one."""
        read = self.log[: self._read]
        entry = max((line.entry for line in read if isinstance(line, GameEvent)), default=-1)
        later = (isinstance(line, GameEvent) and line.entry > entry for line in other)
        return next((place for place, is_later in enumerate(later) if is_later), len(other))


def worded(phrase: Phrase, lang: str) -> str:
    return client_texts(lang).text(phrase.key, **phrase.fields)


def _word(line: Line, place: int, words: Words[Any]) -> LogLine:
    if isinstance(line, GameEvent):
        # An event may quote what a player typed.
        text = "\n".join(map(clean, (words.event(line.event) or "").split("\n")))
        return LogLine("event", text, place)
    if isinstance(line, Chat):
        return LogLine("chat", line.text, place, line.name)
    if isinstance(line, BotPlan):
        return LogLine("chat", words.text(line.reason.key, **line.reason.fields), place, line.name)
    if isinstance(line, Notice):
        return LogLine("notice", worded(line.phrase, words.lang), place)
    return LogLine("refusal", explain(line.error, words.lang, words.game_id), place)
