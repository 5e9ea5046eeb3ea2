"""A table's log in words, cut into turns."""

import time
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from client.i18n.messages import client_texts, explain
from client.model import BotPlan, Chat, GameEvent, Line, Notice, Phrase
from net.text import clean
from rules.core.catalog import fold
from rules.core.state import Event
from rules.core.words import Words

DAY_SECONDS = 24 * 3600


class LogLine(NamedTuple):
    kind: Literal["event", "chat", "plan", "notice", "refusal"]
    text: str
    # Its place in the snapshot's log.
    place: int
    speaker: str = ""
    # The reader of a whisper.
    to: str | None = None
    # When a line of chat was said, by `time.time()`, or 0.
    time: float = 0

    @property
    def is_talk(self) -> bool:
        return self.kind in ("chat", "plan")

    def mentions(self, typed: str) -> bool:
        text = fold(f"{self.speaker} {self.text}")
        return all(word in text for word in fold(typed).split())


@dataclass(eq=False)
class Section:
    """A turn, or a duel. The first section is what comes before any."""

    events: list[Event] = field(default_factory=list)
    lines: list[LogLine] = field(default_factory=list)
    # Its title, and how many events that was worded from.
    titled: tuple[int, str] = (-1, "")


class LogText:
    """Words each line of one log, once."""

    def __init__(self, log: list[Line]) -> None:
        self.log = log
        self.lines: list[LogLine] = []
        self.sections = [Section()]
        self._read = 0

    def catch_up(self, words: Words[Any]) -> list[LogLine]:
        """The lines that are new since the last call."""
        first = len(self.lines)
        for place, line in enumerate(self.log[self._read :], self._read):
            if isinstance(line, GameEvent):
                if words.opens_section(line.event):
                    self.sections.append(Section())
                self.sections[-1].events.append(line.event)
            if (worded_line := _word(line, place, words)).text:
                self.lines.append(worded_line)
                self.sections[-1].lines.append(worded_line)
        self._read = len(self.log)
        return self.lines[first:]

    def title(self, section: Section, words: Words[Any]) -> str:
        if section is self.sections[0]:
            return client_texts(words.lang).text("log.opening")
        if section.titled[0] != len(section.events):
            section.titled = len(section.events), clean(words.section_title(section.events))
        return section.titled[1].strip("─ ")

    def place_in(self, other: list[Line]) -> int:
        """Where another seat's log of the same game goes beyond what was read of this one."""
        read = self.log[: self._read]
        entry = max((line.entry for line in read if isinstance(line, GameEvent)), default=-1)
        later = (isinstance(line, GameEvent) and line.entry > entry for line in other)
        return next((place for place, is_later in enumerate(later) if is_later), len(other))


def worded(phrase: Phrase, lang: str) -> str:
    return client_texts(lang).text(phrase.key, **phrase.fields)


def time_said(line: LogLine) -> str:
    """Such as "21:04", with the date in front if that was a day ago or more."""
    if not line.time:
        return ""
    is_old = time.time() - line.time >= DAY_SECONDS
    return time.strftime("%Y-%m-%d %H:%M" if is_old else "%H:%M", time.localtime(line.time))


def _word(line: Line, place: int, words: Words[Any]) -> LogLine:
    if isinstance(line, GameEvent):
        # An event may quote what a player typed.
        text = "\n".join(map(clean, (words.event(line.event) or "").split("\n")))
        return LogLine("event", text, place)
    if isinstance(line, Chat):
        if line.to and not line.text:
            passed = client_texts(words.lang).text("chat.passed", name=line.name, to=line.to)
            return LogLine("notice", passed, place)
        return LogLine("chat", line.text, place, line.name, line.to, line.time)
    if isinstance(line, BotPlan):
        return LogLine("plan", _plan(line, words), place, line.name)
    if isinstance(line, Notice):
        return LogLine("notice", worded(line.phrase, words.lang), place)
    return LogLine("refusal", explain(line.error, words.lang, words.game_id), place)


def _plan(plan: BotPlan, words: Words[Any]) -> str:
    """Nothing if it can't be worded: its key and fields come from another machine."""
    try:
        return clean(words.text(plan.reason.key, **plan.reason.fields))
    except (LookupError, ValueError, TypeError, AttributeError):
        return ""
