"""The common cards: the deck, the river and the discard pile."""

from rules.arena.components import DECK
from rules.arena.state import RIVER, ArenaState, without


def sources(g: ArenaState) -> tuple[str, ...]:
    """Where a card can be taken from: each card of the river, then the deck."""
    river = tuple(dict.fromkeys(g.river))
    return (*river, DECK) if can_draw(g) else river


def can_draw(g: ArenaState) -> bool:
    return bool(g.deck) or not g.components.common.isdisjoint(g.discard)


async def take(g: ArenaState, source: str) -> None:
    """The player takes the deck's top card, or a card of the river, which is replaced at once."""
    if source == DECK:
        card = await top_card(g)
        g.player.take(card)
        g.confide((g.turn,), "drew", {"card": card}, seat=g.turn)
        return
    g.river = without(g.river, source)
    g.player.take_openly(source)
    g.tell("took", seat=g.turn, card=source)
    await fill_river(g)


async def top_card(g: ArenaState) -> str:
    """An empty deck is remade from the common discards. Personal cards stay where they are."""
    if not g.deck:
        common = g.components.common
        g.deck.stack(card for card in g.discard if card in common)
        g.discard = tuple(card for card in g.discard if card not in common)
        g.tell("reshuffled", cards=len(g.deck))
    return await g.deck.draw()


async def fill_river(g: ArenaState) -> None:
    """Fill the river, and replace it for as long as it is of one colour and needn't be."""
    while True:
        before = len(g.river)
        while len(g.river) < RIVER and can_draw(g):
            g.river += (await top_card(g),)
        if len(g.river) > before:
            g.tell("revealed", cards=g.river[before:])
        if not _must_be_replaced(g):
            return
        g.tell("flushed", cards=g.river)
        g.discard, g.river = g.discard + g.river, ()


def _must_be_replaced(g: ArenaState) -> bool:
    light, common = g.components.light_cards, g.components.common
    colours = {card in light for card in g.river}
    if len(g.river) < RIVER or len(colours) > 1:
        return False
    return any((card in light) not in colours for card in (*g.deck, *g.discard) if card in common)
