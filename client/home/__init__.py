"""The home screen: all that a player can do, with no flag."""

from collections.abc import Awaitable, Callable

from client.folders import default_name
from client.home.entrance import entrance
from client.home.hall import Hall
from net import limits
from net.text import clean


async def visit(lang: str, plain: bool, browse: Callable[[Hall], Awaitable[None]]) -> None:
    """Comes back to the same menu after each game, until the player quits."""
    hall = Hall(lang, clean(default_name())[: limits.NAME], plain)
    hall.open(entrance(hall))
    await browse(hall)
    while hall.errand:
        await hall.run_errand(hall.errand)
        await browse(hall)
