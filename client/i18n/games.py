"""A game's title, blurb and options in words, without loading its rules."""

from functools import cache, lru_cache

from client.i18n.messages import client_texts
from net.text import clean
from rules.core.catalog import Catalog, load_texts
from rules.core.info import GameInfo, Option
from rules.core.library import game_ids


@cache
def about(game_id: str, lang: str) -> Catalog:
    return Catalog(lang, load_texts(f"rules.{game_id}", lang, "about"))


def title(game_id: str, lang: str) -> str:
    return about(game_id, lang).text("about.title")


@lru_cache(maxsize=64)
def title_if_known(game_id: str, lang: str) -> str:
    """For a game named by a file or an announcement, which this release may not have."""
    return title(game_id, lang) if game_id in game_ids() else clean(game_id)


def seat_range(info: GameInfo, lang: str) -> str:
    key = "games.exact_seats" if info.least_seats == info.most_seats else "games.seats"
    return client_texts(lang).text(key, least=info.least_seats, most=info.most_seats)


def option_values(option: Option, lang: str) -> str:
    """What may follow `--option KEY=`."""
    if option.kind == "choice":
        return "|".join(option.choices)
    return client_texts(lang).text(f"games.{option.kind}", low=option.low, high=option.high)
