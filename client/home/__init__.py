"""The home screen: all that a player can do, with no flag."""

from collections.abc import Awaitable, Callable

from client.home.main_menu import entrance
from client.home.navigator import Navigator
from client.storage.preferences import default_name


async def visit(lang: str, plain: bool, browse: Callable[[Navigator], Awaitable[None]]) -> None:
    """Comes back to the same menu after each game, until the player quits."""
    navigator = Navigator(lang, default_name(), plain)
    navigator.open(entrance(navigator))
    await browse(navigator)
    while navigator.errand:
        await navigator.run_errand(navigator.errand)
        await browse(navigator)
