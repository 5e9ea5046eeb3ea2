"""The TARDIS: its roll, and the rides that anyone may take, in turn or not."""

from rules.core.flow import ask, roll
from rules.core.questions import Choice
from rules.dalek.components import D10
from rules.dalek.sector import TILES, TRIPS
from rules.dalek.state import TARDIS, DalekState
from rules.dalek.verbs import destination, imprison, move


async def roll_tardis(g: DalekState) -> None:
    if g.is_held(TARDIS):
        g.tell("tardis_held")
        return
    (tile,) = await roll(D10, seat=g.active)
    if tile not in TILES:
        g.tardis = None
        g.tell("tardis_away")
        return
    waiting = _free_on(g, tile)
    riders = _free_on(g, g.tardis) if g.tardis != tile else []
    g.tell("tardis", tile=tile, ally=g.allies[tile])
    await _fly(g, tile, riders)
    if g.is_held(TARDIS):
        return
    for seat in waiting:
        onward = await destination(g, seat, "pilot", seat, TRIPS)
        if onward != tile:
            move(g, seat, onward, "pilot")
            await _fly(g, onward, [other for other in waiting if other != seat])
            return


def _free_on(g: DalekState, tile: int | None) -> list[int]:
    return [seat for seat in g.on(tile) if not g.is_held(seat)]


async def _fly(g: DalekState, tile: int, riders: list[int]) -> None:
    g.tardis = tile
    about = {"tile": tile, "ally": g.allies[tile]}
    for seat in riders:
        if await ask(seat, Choice("ride", (True, False), about | {"seat": seat})):
            move(g, seat, tile, "ride")
    imprison(g)
