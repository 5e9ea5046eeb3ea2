"""Drawing, taking, showing and discarding cards."""

from collections.abc import Iterable, Sequence

from rules.core.flow import draw
from rules.cosmic.model.cards import in_order
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.ruleset import replaceable
from rules.cosmic.model.state import Galaxy


async def draw_cards(g: Galaxy, seat: int, count: int, witnesses: Sequence[int] = ()) -> None:
    drawn = await _draw(g, seat, count, witnesses)
    await draw_extra_cards(g, seat, drawn, witnesses)


async def draw_extra_cards(g: Galaxy, seat: int, got: int, witnesses: Sequence[int] = ()) -> None:
    for effect in g.acting(Effect.extra_cards):
        if more := effect.extra_cards(g, seat, got):
            effect.fire(g)
            await _draw(g, seat, more, witnesses)


async def _draw(g: Galaxy, seat: int, count: int, witnesses: Sequence[int]) -> int:
    cards = []
    for _ in range(count):
        if not g.deck and g.discard:
            g.deck.stack(g.discard)
            g.discard = []
            g.tell("reshuffled")
        if g.deck:
            cards.append(await g.deck.draw())
    if cards:
        g.hands[seat] += cards
        g.confide([seat, *witnesses], "drew", {"cards": tuple(cards)}, seat=seat, count=len(cards))
    return len(cards)


async def at_random(cards: Iterable[str], count: int) -> list[str]:
    left = sorted(cards)
    picked = []
    for _ in range(min(count, len(left))):
        picked.append(await draw(left))
        left.remove(picked[-1])
    return picked


def hand_over(g: Galaxy, giver: int, seat: int, cards: Sequence[str]) -> None:
    if not cards:
        return
    for card in cards:
        g.hands[giver].remove(card)
    g.hands[seat] += cards
    secret = {"cards": tuple(cards)}
    g.confide([seat, giver], "took", secret, seat=seat, giver=giver, count=len(cards))


async def take_at_random(g: Galaxy, seat: int, giver: int, count: int) -> int:
    cards = await at_random(g.hands[giver], count)
    hand_over(g, giver, seat, cards)
    return len(cards)


def discard(g: Galaxy, seat: int, cards: Sequence[str]) -> None:
    if not cards:
        return
    for card in cards:
        g.hands[seat].remove(card)
    throw_away(g, seat, cards)
    g.tell("discarded", seat=seat, cards=tuple(cards))


def throw_away(g: Galaxy, seat: int, cards: Sequence[str]) -> None:
    """Put on the discard cards that have already left this seat's hand."""
    g.discard += cards
    g.duel.discarded += [(seat, card) for card in cards]


def retrieve(g: Galaxy, seat: int, heap: list[str], cards: Sequence[str]) -> None:
    """Pick up face-up cards, from a play or from the discard."""
    picked = tuple(cards)
    for card in picked:
        heap.remove(card)
    if picked:
        g.hands[seat] += picked
        g.tell("retrieved", seat=seat, cards=picked)


def show(g: Galaxy, seat: int, to: Sequence[int], cards: Sequence[str]) -> None:
    secret = {"cards": tuple(in_order(cards))}
    # A blindfolded seat is not reminded of what it holds.
    readers = to if seat == g.blind else [*to, seat]
    g.confide(readers, "showed", secret, seat=seat, to=tuple(to), count=len(cards))


@replaceable
async def order_for(g: Galaxy, seat: int, cards: Sequence[str]) -> Sequence[str]:
    """The order in which these cards go into a hand.

    The ledger shows which slots a blindfolded seat plays. In a sorted hand, that would tell
    everyone how many higher cards it holds, so its cards are shuffled.
    """
    return await at_random(cards, len(cards)) if seat == g.blind else cards


async def replace_hand(g: Galaxy, seat: int, cards: Iterable[str]) -> None:
    g.hands[seat] = list(await order_for(g, seat, in_order(cards)))
    g.summon(seat)
    g.whisper([seat], "new_hand", seat=seat, cards=tuple(g.hands[seat]))
