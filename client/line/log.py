"""The log in sentences: the latest lines, the list of turns, one turn, or a search."""

from collections.abc import Iterator, Sequence

from client.presenter.log import LogLine, Section, time_said
from client.presenter.table import TablePresenter
from rules.core.catalog import Catalog, fold

LATEST_LINES = 50


def sentence(line: LogLine, texts: Catalog, with_time: bool = False) -> str:
    if not line.is_talk:
        return line.text.strip("─ ")  # a heading's rule would be read aloud, dash by dash
    key = "plain.whispers" if line.to else "plain.says"
    said = texts.text(key, name=line.speaker, to=line.to, text=line.text)
    return f"{time_said(line)} {said}" if with_time and line.time else said


def look_up(presenter: TablePresenter, wanted: str) -> list[str]:
    log, texts = presenter.log, presenter.texts
    if not wanted:
        return [sentence(line, texts, True) for line in log.lines[-LATEST_LINES:]]
    if fold(wanted) in ("all", fold(texts.text("plain.word.all"))):
        return [_heading(presenter, number, each) for number, each in _sections(presenter)]
    if wanted.isdecimal():
        chosen = [each.lines for number, each in _sections(presenter) if str(number) == wanted]
        found = [line for lines in chosen for line in lines]
    else:
        found = [line for line in log.lines if line.mentions(wanted)]
    return under_headings(presenter, found) or [texts.text("screen.no_match")]


def under_headings(presenter: TablePresenter, lines: Sequence[LogLine]) -> list[str]:
    """Each with its time, after the turn in which it came."""
    places, said = {line.place for line in lines}, []
    for number, section in _sections(presenter):
        if here := [line for line in section.lines if line.place in places]:
            said.append(_heading(presenter, number, section))
            said += [f"  {sentence(line, presenter.texts, True)}" for line in here]
    return said


def _sections(presenter: TablePresenter) -> Iterator[tuple[int, Section]]:
    return ((number, each) for number, each in enumerate(presenter.log.sections) if each.lines)


def _heading(presenter: TablePresenter, number: int, section: Section) -> str:
    return f"[{number}] {presenter.log.title(section, presenter.words)}"
