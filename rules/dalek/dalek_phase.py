"""The Dalek phase: they advance, another arrives, and they all fire."""

from rules.dalek.components import DAVROS, card_of
from rules.dalek.sector import EDGE, TOUCHED
from rules.dalek.state import Dalek, DalekState, first_in_line
from rules.dalek.verbs import choose, hurt, lose, put


async def dalek_phase(g: DalekState) -> None:
    advance(g)
    await arrival(g)
    fire(g)


def advance(g: DalekState) -> None:
    """Only the saucers that the active Time Lord's tile touches."""
    slots = tuple([slot for slot in TOUCHED[g.lord.tile] if slot in g.daleks])
    if slots:
        g.tell("advance", slots=slots)
    for slot in slots:
        kind, colours, step, weapon, holds = g.daleks[slot]
        g.daleks[slot] = Dalek(kind, colours, 0 if step == EDGE else step + 1, weapon, holds)
        if step == EDGE and (tile := g.next_ruin(slot)):
            g.ruins = (*g.ruins, tile)
            g.tell("ruin", slot=slot, tile=tile, ally=g.allies[tile])
            if len(g.ruins) >= g.fatal_ruins:
                lose("ruins")


async def arrival(g: DalekState) -> None:
    """A Dalek that finds no slot of its colours brings one more, which brings none."""
    if not await land(g, await _draw(g), brings_another=True):
        g.tell("reinforcement")
        await land(g, await _draw(g))


async def land(g: DalekState, card: str, brings_another: bool = False) -> bool:
    """Place a card, on one of its colours if possible. Returns whether it was."""
    dalek, free = Dalek.of(card), g.free()
    matching = tuple([slot for slot in free if g.slot_colours[slot] in dalek.colours])
    extra = brings_another and not matching
    slot = await choose(g.active, "land", matching or free, card=card, extra=extra)
    g.tell("arrive", slot=slot, card=card)
    put(g, slot, dalek)
    return bool(matching)


async def _draw(g: DalekState) -> str:
    g.drawn += 1
    if g.until_bomb == 0:
        lose("bomb")
    if g.until_davros == 0:
        g.tell("davros", countdown=g.until_bomb)
        return card_of(DAVROS, g.components.davros.colours)
    return await g.pool.draw()


def fire(g: DalekState) -> None:
    """All at once, so a Time Lord who falls still shields those behind."""
    targets = g.targets()
    hits: dict[int, list[str]] = {}
    for slot in g.occupied():
        for seat in targets.get(first_in_line(slot, targets), ()):
            hits.setdefault(seat, []).append(slot)
    for seat, slots in sorted(hits.items()):
        damage = sum([g.damage(g.daleks[slot]) for slot in slots])
        hurt(g, seat, damage, "fire", tuple(slots))
