"""A new hand, for a main that has no duel card."""

from itertools import chain

from rules.core.questions import Pick
from rules.cosmic.model.cards import DUEL_CARDS, in_order, of_kind
from rules.cosmic.model.state import Galaxy
from rules.cosmic.phases.windows import last_edicts
from rules.cosmic.verbs.asking import ask_on_beat
from rules.cosmic.verbs.hands import discard, draw_cards


async def renew(g: Galaxy, seat: int, keepable: tuple[str, ...] = ("flare",)) -> None:
    """Until this seat holds a duel card, or there is none left to draw."""
    while not (g.has_duel_card(seat) or DUEL_CARDS.isdisjoint(chain(g.deck, g.discard))):
        g.tell("renewal", seat=seat)
        if g.hands[seat]:
            await last_edicts(g, seat)
        if g.has_duel_card(seat):  # an Edict found one
            return
        if dropped := in_order(g.hands[seat]):
            options = of_kind(keepable, dropped)
            keep = Pick("keep", options, 0, len(options))
            for card in await ask_on_beat(g, seat, keep, tuple(options)):
                dropped.remove(card)
            discard(g, seat, dropped)
        await draw_cards(g, seat, g.components.start.cards)
