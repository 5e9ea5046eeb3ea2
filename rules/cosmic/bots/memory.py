"""What a bot remembers of other hands and of the deal under way."""

from collections import Counter
from collections.abc import Sequence

from rules.core.state import Event
from rules.cosmic.model.cards import name_of
from rules.cosmic.model.state import Galaxy


class Memory:
    def __init__(self, seat: int, seats: int) -> None:
        self.seat = seat
        # By seat: cards seen to go into that hand, and not seen to leave it.
        self.known: list[list[str]] = [[] for _ in range(seats)]
        # (moon, seat): some moons give each seat their gift only once.
        self.visits: set[tuple[str, int]] = set()
        # Its own launches since it last picked a fight.
        self.calm = 0
        # Its own offers in this deal, and whether the other side has moved since the last.
        self.offers = 0
        self.is_answered = True

    def observe(self, event: Event) -> None:
        known = self.known
        match event:
            case {"kind": "showed", "seat": seat, "cards": cards}:
                self._forget(seat, cards)
                known[seat] += cards
            case {"kind": "drew" | "retrieved" | "took", "seat": seat, "cards": cards}:
                known[seat] += cards
                if "giver" in event:
                    self._forget(event["giver"], cards)
            case {"kind": "took", "giver": giver}:
                known[giver] = []
            case {"kind": "played" | "discarded", "seat": seat, "cards": cards}:
                self._forget(seat, cards)
            case {"kind": "declared", "seat": seat, "card": str(card)} if card.startswith("edict"):
                self._forget(seat, [card])
            case {"kind": "dealt" | "new_hand", "seat": seat, "cards": cards}:
                known[seat] = list(cards)
            case {"kind": "hands_swapped", "seat": seat, "other": other}:
                known[seat], known[other] = known[other], known[seat]
            case {"kind": "hands_passed", "direction": direction}:
                step = -1 if direction == "left" else 1
                self.known = known[step:] + known[:step]
            case {"kind": "effect", "source": "moon:gemina" | "moon:colonia" as moon, "seat": seat}:
                self.visits.add((name_of(moon), seat))
            case {"kind": "launch", "seat": self.seat, "defender": defender}:
                self.calm = self.calm + 1 if defender is None else 0
            case {"kind": "deal_opened"}:
                self.offers, self.is_answered = 0, True
            case {"kind": "offer", "seat": self.seat}:
                self.offers, self.is_answered = self.offers + 1, False
            case {"kind": "offer" | "gave_up", "seat": seat} if seat != self.seat:
                self.is_answered = True

    def _forget(self, seat: int, cards: Sequence[str]) -> None:
        self.known[seat] = list((Counter(self.known[seat]) - Counter(cards)).elements())

    def unseen(self, g: Galaxy) -> list[str]:
        """The cards, Flares aside, that may be in the deck or in another hand."""
        others = [cards for seat, cards in enumerate(self.known) if seat != self.seat]
        seen = Counter([*g.hands[self.seat], *g.discard, *(c for cards in others for c in cards)])
        return list((Counter(g.inventory.cards) - seen).elements())
