"""The client's own texts, in the player's language."""

import locale
import os
from functools import cache

from client.storage.preferences import preferred
from net.problem import Problem
from net.text import clean
from rules.core.catalog import LANGUAGES, Catalog, load_texts
from rules.core.errors import RuleError
from rules.core.library import game_ids


def default_language() -> str:
    if (chosen := preferred("lang") or "") in LANGUAGES:
        return chosen
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, settings), None) or locale.getlocale()[0] or ""
    return "fr" if chosen.lower().startswith("fr") else "en"


@cache
def client_texts(lang: str) -> Catalog:
    return Catalog(lang, load_texts("rules.core", lang), load_texts("client", lang))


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
