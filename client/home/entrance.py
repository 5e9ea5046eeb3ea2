"""The first menu. The others are imported when they open, so that this one shows at once."""

from functools import partial
from typing import Final

from client import blurbs
from client.folders import prefer
from client.home.hall import Hall, Menu, aligned
from client.rows import Row
from net.text import tidy_name
from rules.core.library import game_ids, game_info

# Each in itself, so that a player can find their own from any other.
LANGUAGE_NAMES: Final = {"en": "English", "fr": "Français"}


def entrance(hall: Hall) -> Menu:
    games = aligned([_game_row(hall, game_id) for game_id in game_ids()])

    def rows() -> list[Row]:
        name = hall.row("name", partial(_ask_name, hall))
        language = hall.row("language", partial(_ask_language, hall))
        others = [
            hall.row("join", partial(_open_joining, hall), opens=True),
            hall.row("resume", partial(_open_unfinished, hall), opens=True),
            hall.row("records", partial(_open_records, hall), opens=True),
            name._replace(label=hall.text("field", label=name.label, value=hall.name)),
            language._replace(
                label=hall.text("field", label=language.label, value=LANGUAGE_NAMES[hall.lang])
            ),
            hall.row("quit", hall.quit),
        ]
        return games + others

    return Menu(hall.text("title"), rows, pasted=partial(_join_if_invite, hall))


def _game_row(hall: Hall, game_id: str) -> Row:
    about = blurbs.about(game_id, hall.lang)
    line = about.text("about.line" if about.has("about.line") else "about.blurb")
    seats = blurbs.seat_range(game_info(game_id), hall.lang)
    return Row(
        f"game {game_id}",
        f"{about.text('about.title')}\t{line}",
        partial(_open_game, hall, game_id),
        hall.text("note.game", blurb=about.text("about.blurb"), seats=seats),
        style="bold",
    )


def _open_game(hall: Hall, game_id: str) -> None:
    from client.home.game_form import GameForm

    hall.open(GameForm(hall, game_id).menu())


def _open_joining(hall: Hall) -> None:
    from client.home.joining import Joining

    hall.open(Joining(hall).menu())


def _join_if_invite(hall: Hall, line: str) -> bool:
    from client.home.joining import Joining

    return Joining(hall).pasted(line)


def _open_unfinished(hall: Hall) -> None:
    from client.home.shelves import unfinished

    hall.open(unfinished(hall))


def _open_records(hall: Hall) -> None:
    from client.home.shelves import records

    hall.open(records(hall))


def _ask_name(hall: Hall) -> None:
    def keep(typed: str) -> None:
        prefer("name", tidy_name(typed))
        hall.name = tidy_name(typed)

    hall.ask(hall.text("name"), hall.text("note.name"), keep, hall.name)


def _ask_language(hall: Hall) -> None:
    def keep(lang: str) -> None:
        hall.lang = lang
        hall.places[:] = [entrance(hall)]
        prefer("lang", lang)

    rows = [Row(lang, name, partial(keep, lang)) for lang, name in LANGUAGE_NAMES.items()]
    hall.choose(hall.text("language"), rows, hall.lang)
