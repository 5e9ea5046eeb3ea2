"""The first menu. The others are imported when they open, so that this one shows at once."""

from functools import partial
from typing import Final

from client.home.navigator import Menu, Navigator, aligned
from client.i18n import games
from client.presenter.rows import Row
from client.storage.preferences import prefer
from net.text import tidy_name
from rules.core.library import game_ids, game_info

# Each in itself, so that a player can find their own from any other.
LANGUAGE_NAMES: Final = {"en": "English", "fr": "Français"}


def main_menu(navigator: Navigator) -> Menu:
    games = aligned([_game_row(navigator, game_id) for game_id in game_ids()])

    def rows() -> list[Row]:
        name = navigator.row("name", partial(_ask_name, navigator))
        language = navigator.row("language", partial(_ask_language, navigator))
        others = [
            navigator.row("join", partial(_open_joining, navigator), opens=True),
            navigator.row("resume", partial(_open_unfinished, navigator), opens=True),
            navigator.row("records", partial(_open_records, navigator), opens=True),
            name._replace(label=navigator.text("field", label=name.label, value=navigator.name)),
            language._replace(
                label=navigator.text(
                    "field", label=language.label, value=LANGUAGE_NAMES[navigator.lang]
                )
            ),
            navigator.row("quit", navigator.quit),
        ]
        return games + others

    return Menu(navigator.text("title"), rows, pasted=partial(_join_if_invite, navigator))


def _game_row(navigator: Navigator, game_id: str) -> Row:
    about = games.about(game_id, navigator.lang)
    line = about.text("about.line" if about.has("about.line") else "about.blurb")
    seats = games.seat_range(game_info(game_id), navigator.lang)
    return Row(
        f"game {game_id}",
        f"{about.text('about.title')}\t{line}",
        partial(_open_game, navigator, game_id),
        navigator.text("note.game", blurb=about.text("about.blurb"), seats=seats),
        style="bold",
    )


def _open_game(navigator: Navigator, game_id: str) -> None:
    from client.home.game_form import GameForm

    navigator.open(GameForm(navigator, game_id).menu())


def _open_joining(navigator: Navigator) -> None:
    from client.home.join_form import JoinForm

    navigator.open(JoinForm(navigator).menu())


def _join_if_invite(navigator: Navigator, line: str) -> bool:
    from client.home.join_form import JoinForm

    return JoinForm(navigator).pasted(line)


def _open_unfinished(navigator: Navigator) -> None:
    from client.home.saved_games import unfinished_menu

    navigator.open(unfinished_menu(navigator))


def _open_records(navigator: Navigator) -> None:
    from client.home.past_games import history_menu

    navigator.open(history_menu(navigator))


def _ask_name(navigator: Navigator) -> None:
    def keep(typed: str) -> None:
        prefer("name", tidy_name(typed))
        navigator.name = tidy_name(typed)

    navigator.ask(navigator.text("name"), navigator.text("note.name"), keep, navigator.name)


def _ask_language(navigator: Navigator) -> None:
    def keep(lang: str) -> None:
        navigator.lang = lang
        navigator.steps[:] = [main_menu(navigator)]
        prefer("lang", lang)

    rows = [Row(lang, name, partial(keep, lang)) for lang, name in LANGUAGE_NAMES.items()]
    navigator.choose(navigator.text("language"), rows, navigator.lang)
