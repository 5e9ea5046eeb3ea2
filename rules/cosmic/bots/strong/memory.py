"""What the strong bot remembers, and the hands that it imagines from that."""

from collections import Counter
from typing import Final

from rules.core.chance import Rng
from rules.core.state import Event
from rules.cosmic.bots.memory import Memory
from rules.cosmic.model.cards import is_duel_card, of_kind
from rules.cosmic.view import CosmicView

# Stands for any Flare that the bot has not seen.
SOME_FLARE: Final = "flare:"
FLARES_PER_SEAT: Final = 2


class LongMemory(Memory):
    """It is made from events alone, so one rebuilt after a take-back is the one there was before.

    Moons and powers that a seat has seen stay in its view.
    """

    def __init__(self, seat: int, seats: int) -> None:
        super().__init__(seat, seats)
        # The cards that each main has put down in this duel.
        self._played: dict[int, list[str]] = {}
        # Its own offers in this deal.
        self.proposed: list[Event] = []

    def observe(self, event: Event) -> None:
        super().observe(event)
        match event["kind"]:
            case "duel":
                self._played, self.proposed = {}, []
            case "played":
                # Only Chronos makes a main play twice, and the first play then goes back.
                first = self._played.get(event["seat"], [])
                self._played[event["seat"]] = list(event["cards"])
                self.known[event["seat"]] += first
            case "retrieved" | "discarded":
                self._played.pop(event["seat"], None)
            case "declared" if (event["card"] or "").startswith("flare"):
                self._see(event["seat"], [event["card"]])
            case "offer" if event["seat"] == self.seat:
                self.proposed.append(event)
            case "offer":
                self._see(event["seat"], event.get("give_cards", ()))
            case "came_back" if event["seat"] == self.seat:
                self.known = [[] for _ in self.known]

    def _see(self, seat: int, cards: list[str]) -> None:
        self._forget(seat, cards)
        self.known[seat] += cards

    def sort_out(
        self, view: CosmicView, deck: tuple[str, ...]
    ) -> tuple[list[list[str]], list[str]]:
        """The cards known to be in each hand, and those that may be in any hand or in the deck.

        What it remembers gives way to what it sees, since a cheat moves cards with no event.
        """
        played = [card for play in view["duel"]["plays"] for card in play["cards"]]
        in_sight = [*view["hand"], *view["discard"], *played]
        left = Counter(deck)
        left.subtract(in_sight)
        known: list[list[str]] = [[] for _ in self.known]
        for seat, cards in enumerate(self.known):
            for card in cards if seat != self.seat else ():
                is_free = left[card] > 0 or (card.startswith("flare") and not left[card])
                if is_free and len(known[seat]) < view["seats"][seat]["cards"]:
                    known[seat].append(card)
                    left[card] -= 1
        if any(seat["powers"] for seat in view["seats"]):
            left[SOME_FLARE] = FLARES_PER_SEAT * len(known) - len(of_kind("flare", left))
        return known, list(left.elements())


def deal_hands(
    known: list[str], size: int, unseen: list[str], count: int, rng: Rng
) -> list[list[str]]:
    """Hands of that size around the known cards. Dealt in turn, each card comes up as often."""
    hidden = min(size - len(known), len(unseen))
    if not hidden:
        return [known]
    pile: list[str] = []
    hands = []
    for _ in range(count):
        if len(pile) < hidden:
            pile = list(unseen)
            rng.shuffle(pile)
        hands.append(known + pile[-hidden:])
        del pile[-hidden:]
    return hands


def can_play(hand: list[str]) -> bool:
    return any(map(is_duel_card, hand))
