"""The client's own texts, in the player's language."""

import locale
import os
from functools import cache
from typing import Any

from client.storage.preferences import preferred
from net.problem import Problem
from net.text import clean
from rules.core.catalog import LANGUAGES, Catalog, load_texts
from rules.core.errors import RuleError
from rules.core.library import game_ids


def default_language() -> str:
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    system = next(filter(None, settings), None) or locale.getlocale()[0]
    # As in "fr_CA.UTF-8", or in Windows' "French_Canada".
    codes = (each.strip()[:2].lower() for each in (preferred("lang"), system) if each)
    return next((code for code in codes if code in LANGUAGES), "en")


class _ClientCatalog(Catalog):
    """`{field:about}` quotes a game's about.toml. The field is "GAME.KEY"."""

    def term(self, kind: str, value: Any) -> str:
        if kind != "about":
            return super().term(kind, value)
        game_id, _, key = value.partition(".")
        return load_texts(f"rules.{game_id}", self.lang, "about")[key]


@cache
def client_texts(lang: str) -> Catalog:
    return _ClientCatalog(lang, load_texts("rules.core", lang), load_texts("client", lang))


def explain(error: Problem | RuleError | OSError, lang: str, game_id: str | None = None) -> str:
    """One sentence that names the cause."""
    texts = client_texts(lang)
    if isinstance(error, Problem):
        return clean(texts.text(f"problem.{error.code}", **error.fields))
    if isinstance(error, OSError):
        cause = error.strerror or str(error)
        return clean(f"{error.filename}: {cause}." if error.filename else f"{cause}.")
    if not texts.has(error.key):
        # The game is not always known: it may be a record's header that was refused.
        games = [game_id] if game_id else game_ids()
        texts = Catalog(lang, texts.texts, *(load_texts(f"rules.{each}", lang) for each in games))
    return clean(texts.text(error.key, **error.fields))
