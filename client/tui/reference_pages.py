"""What opens over a table to be read: help, the rules, the cards and the checks."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from client.presenter.rows import Row
from client.presenter.rules_search import sections
from client.presenter.status import table_facts
from client.presenter.table import TablePresenter
from client.term.canvas import Canvas, Rich, pad, width_of
from client.tui.log_pane import LogLines
from client.tui.toolkit.list_view import ListView
from client.tui.toolkit.overlays import Page, Scroll, from_markdown, rule, wrapped
from client.tui.toolkit.window import Key, Layer, Window
from rules.core.words import Article, Words

_HELPED = (
    "select", "enter", "filter", "back", "take_back", "hold", "board", "hint", "chat", "players",
    "point", "suggest", "log", "mouse", "quit",
)  # fmt: skip


def article_text(article: Article) -> list[Rich]:
    return [[(article.title, "title"), (f"  {article.group}", "dim")], article.body]


class HelpPage(Page):
    """Help on what is selected, and then on the keys. The rules are one key further."""

    def __init__(self, window: Window, words: Words[Any], selected: Sequence[Rich]) -> None:
        super().__init__(window, window.texts.text("help.title"), self._lines)
        self._words = words
        self._selected = selected

    def keys(self) -> Sequence[Key]:
        text, (close, *others) = self.window.texts.text, super().keys()
        rules = Key("r", partial(open_rules, self.window, self._words), text("key.rules"))
        index = Key("i", partial(open_index, self.window, self._words), text("key.index"))
        return [close, rules, index, *others]

    def _lines(self, width: int) -> list[Rich]:
        text = self.window.texts.text
        lines: list[Rich] = [*wrapped(self._selected, width), ""] if self._selected else []
        lines.append([(text("help.keys"), "title")])
        caps = {name: text(f"help.cap.{name}") for name in _HELPED}
        column = max(map(width_of, caps.values())) + 2
        keys: list[Rich] = [
            [(pad(cap, column), "key"), text(f"help.{name}")] for name, cap in caps.items()
        ]
        return [*lines, *wrapped(keys, width, column), "", *wrapped([text("help.signs")], width)]


class MissedPage(Page):
    """What happened during an absence. It opens unasked, so no key for the game closes it."""

    def keys(self) -> Sequence[Key]:
        keys = super().keys()
        return [key for key in keys if key.name not in ("enter", "backspace", "q", "?")]


class Index(Layer):
    """Every card and every section of the rules, to be found by name."""

    def __init__(self, window: Window, words: Words[Any]) -> None:
        self.window = window
        self._articles = [*words.glossary(), *sections(words.rules())]
        rows = [
            Row(place, article.title, partial(self._read, article))
            for place, article in enumerate(self._articles)
        ]
        self.listing = ListView(window.texts, lambda: rows)

    def draw(self, canvas: Canvas) -> None:
        rule(canvas, 0, self.window.texts.text("table.index"))
        split = min(self.listing.width(), canvas.width // 3 + 4)
        self.listing.draw(canvas.part(0, 1, split, canvas.height))
        canvas.vline(split, 1, canvas.height)
        if row := self.listing.selected:
            text = Scroll(partial(_article_lines, self._articles[row.key]))
            text.draw(canvas.part(split + 1, 1, canvas.width, canvas.height))

    def keys(self) -> Sequence[Key]:
        text = self.window.texts.text
        close = "" if self.listing.filter else text("key.close")
        return [
            *self.listing.keys(text("key.read")),
            Key("escape", partial(self.window.close, self), close),
            Key("letters", self.window.refresh, text("key.filter")),
        ]

    def type(self, text: str) -> None:
        self.listing.type(text)

    def _read(self, article: Article) -> None:
        open_article(self.window, article)


def _article_lines(article: Article, width: int) -> Sequence[Rich]:
    if article.id:
        return wrapped(article_text(article), width)
    return from_markdown(f"### {article.title}\n\n{article.body}", width)


def open_article(window: Window, article: Article) -> None:
    window.open(Page(window, article.title, partial(_article_lines, article)))


def open_rules(window: Window, words: Words[Any]) -> None:
    content = partial(from_markdown, words.rules())
    window.open(Page(window, window.texts.text("table.rules"), content))


def open_index(window: Window, words: Words[Any]) -> None:
    window.open(Index(window, words))


def open_facts(window: Window, presenter: TablePresenter) -> None:
    def content(width: int) -> Sequence[Rich]:
        lines: list[Rich] = []
        for heading, facts in table_facts(presenter.snapshot, presenter.lang).items():
            lines += [[(heading, "title")], *wrapped(facts, width, indent=2), ""]
        return lines

    window.open(Page(window, window.texts.text("table.facts"), content))


def open_missed(window: Window, presenter: TablePresenter) -> None:
    first = presenter.snapshot.missed_from or 0
    lines = LogLines(presenter, lambda line: line.place >= first, with_times=True)
    window.open(MissedPage(window, window.texts.text("table.missed"), lines))
