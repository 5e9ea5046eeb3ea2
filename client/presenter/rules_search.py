"""Finds what a player asks about, among a game's cards and the sections of its rules."""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from client.i18n.messages import client_texts
from client.term.markdown import escaped
from rules.core.catalog import fold
from rules.core.library import load_game
from rules.core.words import Article, Words

_HEADING = re.compile(r"^(#{2,6}) +(.+)$", re.MULTILINE)
# The group of the articles that are cut from the rules.
SECTION = ""


def reader(game_id: str, lang: str, components: Mapping[str, Any] | None = None) -> Words[Any]:
    """A game's words, away from any table."""
    game = load_game(game_id)
    seats = game.info.usual_seats
    setup = game.setup(seats, components=components)
    return game.words(lang, setup, [str(seat + 1) for seat in range(seats)])


def sections(rules: str) -> list[Article]:
    """Each heading with all that stands under it, subsections included."""
    headings = list(_HEADING.finditer(rules))
    found = []
    for number, heading in enumerate(headings):
        later = (each.start() for each in headings[number + 1 :] if len(each[1]) <= len(heading[1]))
        body = rules[heading.end() : next(later, len(rules))].strip()
        found.append(Article("", SECTION, heading[2].strip(), body))
    return found


def search(words: Words[Any], term: str) -> list[Article]:
    """The best kind of match that there is: a name, part of one, a mention, or a near miss."""
    wanted = _plain(term)
    articles = [*words.glossary(), *sections(words.rules())]
    if not wanted:
        return []

    def names(article: Article) -> tuple[str, str]:
        return _plain(article.title), _plain(article.id)

    tests: Sequence[Callable[[Article], bool]] = (
        lambda article: wanted in names(article),
        lambda article: any(_mentions(name, wanted) for name in names(article)),
        lambda article: _mentions(_plain(article.group), wanted),
        lambda article: _mentions(_plain(_HEADING.split(article.body)[0]), wanted),
    )
    for test in tests:
        if found := [article for article in articles if test(article)]:
            return found
    spellings = {word for article in articles for word in _spellings(article)}
    near = get_close_matches(wanted, sorted(spellings), 1, cutoff=0.75)
    return [article for article in articles if near and near[0] in _spellings(article)]


def index(words: Words[Any]) -> str:
    """All that can be looked up by name, in Markdown."""
    contents = client_texts(words.lang).text("rules.sections")
    groups: dict[str, list[str]] = {}
    for article in (*sections(words.rules()), *words.glossary()):
        groups.setdefault(article.group or contents, []).append(escaped(article.title))
    return "\n\n".join(f"## {group}\n\n{', '.join(titles)}" for group, titles in groups.items())


def as_markdown(articles: Sequence[Article]) -> str:
    return "\n\n".join(map(_as_markdown, articles))


def _as_markdown(article: Article) -> str:
    if article.group == SECTION:
        return f"## {article.title}\n\n{article.body}"
    return f"**{escaped(article.title)}** ({escaped(article.group)})  \n{escaped(article.body)}"


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(text).replace("œ", "oe")))


def _mentions(text: str, wanted: str) -> bool:
    """Whether each wanted word begins a word of `text`."""
    return all(f" {word}" in f" {text}" for word in wanted.split())


def _spellings(article: Article) -> list[str]:
    title = _plain(article.title)
    return [title, *title.split()]
