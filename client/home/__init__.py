"""The home screen: menus that host, join, resume, teach and replay games, with no flag."""

from collections.abc import Awaitable, Callable

from client.home.main_menu import main_menu
from client.home.navigator import Menu, Navigator
from client.storage.preferences import default_name, read_preferences


async def run_home(
    lang: str,
    plain: bool,
    browse: Callable[[Navigator], Awaitable[None]],
    first_menu: Callable[[Navigator], Menu] = main_menu,
) -> None:
    """Comes back to the same menu after each game, until the player quits."""
    navigator = Navigator(lang, default_name(), plain)
    navigator.open(first_menu(navigator))
    if not plain:
        # The full screen hides the command line's warning, if the file is damaged.
        navigator.attempt(read_preferences)
    await browse(navigator)
    while navigator.action:
        await navigator.run_action(navigator.action)
        await browse(navigator)
