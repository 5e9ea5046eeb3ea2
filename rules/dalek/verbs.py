"""Basic changes to the state. Each tells its event, and ends the game if it must."""

from collections.abc import Sequence
from typing import NoReturn, TypeVar

from rules.core.flow import ask, finish, roll
from rules.core.questions import Choice, Value
from rules.dalek.components import DAVROS, in_order, letters
from rules.dalek.sector import LINES, SLOTS, Reach
from rules.dalek.state import TARDIS, Dalek, DalekState

T = TypeVar("T")


async def choose(seat: int, key: str, options: Sequence[T], /, **about: Value) -> T:
    """Nothing is hidden, so nobody is asked when there is only one answer."""
    if len(options) == 1:
        return options[0]
    return await ask(seat, Choice(key, options, about or None))


async def destination(g: DalekState, asked: int, key: str, seat: int, reach: Reach) -> int:
    """Where `asked` sends the Time Lord of `seat`. No answer means staying."""
    here = g.lords[seat].tile
    return await ask(asked, Choice(key, reach[here], {"seat": seat}), default=here)


async def roll_lasers(g: DalekState, count: int) -> str:
    faces = letters(g.components.die)
    return in_order([faces[value - 1] for value in await roll(len(faces), count, g.active)])


def lose(reason: str) -> NoReturn:
    finish((), reason)


def gain(g: DalekState, seat: int, colour: str, count: int = 1) -> None:
    """A gain is cut to what the supply holds."""
    tokens = colour * min(count, g.supply(colour))
    if tokens:
        g.lords[seat].tokens = in_order(g.lords[seat].tokens + tokens)
        g.tell("gain", seat=seat, tokens=tokens)
    else:
        g.tell("shortage", colour=colour)


def spend(g: DalekState, seat: int, colour: str) -> None:
    g.lords[seat].tokens = g.lords[seat].tokens.replace(colour, "", 1)
    g.tell("spend", seat=seat, tokens=colour)


def hurt(g: DalekState, seat: int, damage: int, cause: str, slots: tuple[str, ...] = ()) -> None:
    lord = g.lords[seat]
    lord.life = max(0, lord.life - damage)
    g.tell("hurt", seat=seat, damage=damage, life=lord.life, cause=cause, slots=slots)
    if not lord.life:
        _die(g, seat)


def _die(g: DalekState, seat: int) -> None:
    lord = g.lords[seat]
    lord.tile, lord.tokens, lord.stalled = g.tile_of("gallifrey"), "", False
    lord.neutralisers = lord.fresh = 0
    for slot, dalek in g.daleks.items():
        if seat in dalek.holds:
            g.daleks[slot] = dalek._replace(holds=tuple(p for p in dalek.holds if p != seat))
    g.tell("death", seat=seat)
    if not g.living():
        lose("dead")


def move(g: DalekState, seat: int, tile: int, how: str) -> None:
    if tile != g.lords[seat].tile:
        g.lords[seat].tile = tile
        g.tell("move", seat=seat, tile=tile, ally=g.allies[tile], how=how)
        imprison(g)


def imprison(g: DalekState) -> None:
    """Catch whatever now stands on the line of a Temporal Prison. Call it after any movement."""
    for slot, dalek in g.daleks.items():
        if dalek.weapon != "prison":
            continue
        line = LINES[slot]
        pieces = [seat for seat, lord in enumerate(g.lords) if lord.life and lord.tile in line]
        if g.tardis in line:
            pieces.append(TARDIS)
        for piece in pieces:
            if piece not in dalek.holds:
                dalek = g.daleks[slot] = dalek._replace(holds=(*dalek.holds, piece))
                g.tell("caught", slot=slot, seat=None if piece == TARDIS else piece)


def put(g: DalekState, slot: str, dalek: Dalek) -> None:
    """Set a Dalek on a free slot, where a neutraliser may be waiting."""
    g.daleks[slot] = dalek
    if slot in g.traps:
        g.traps = tuple(trap for trap in g.traps if trap != slot)
        if dalek.kind != DAVROS:
            destroy(g, slot, "neutraliser")
            return
        g.tell("immune", slot=slot)
    if len(g.daleks) == len(SLOTS):
        lose("overrun")
    if dalek.weapon:
        imprison(g)


def destroy(g: DalekState, slot: str, cause: str) -> None:
    dalek = g.daleks.pop(slot)
    g.discards.append(dalek.card)
    if dalek.weapon:
        g.spent_weapons.append(dalek.weapon)
    g.tell("destroyed", slot=slot, card=dalek.card, cause=cause)
    if dalek.kind == DAVROS:
        finish(range(len(g.lords)), "victory")


def set_trap(g: DalekState, seat: int, slot: str) -> None:
    g.lords[seat].neutralisers -= 1
    g.traps = (*g.traps, slot)
    g.tell("trap", seat=seat, slot=slot)
