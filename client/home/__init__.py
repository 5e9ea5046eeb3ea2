"""The home screen: all that a player can do, with no flag."""

from client.folders import default_name
from client.home.entrance import entrance
from client.home.hall import Hall
from client.screens import can_fill_screen
from net import limits
from net.text import clean


async def visit(lang: str, plain: bool) -> None:
    """Comes back to the same menu after each game, until the player quits."""
    name = clean(default_name())[: limits.NAME]
    hall = Hall(lang, name, plain or not can_fill_screen())
    hall.open(entrance(hall))
    if hall.plain:
        from client.home.plain import browse
    else:
        from client.screens.home import browse

    await browse(hall)
    while hall.errand:
        await hall.run_errand(hall.errand)
        await browse(hall)
