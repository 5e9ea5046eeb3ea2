"""What the strong bot remembers, and the hands that it imagines from that."""

from collections import Counter
from functools import cache
from typing import Final

from rules.core.chance import Rng
from rules.core.state import Event
from rules.cosmic.bots.memory import Memory
from rules.cosmic.model.cards import is_duel_card, kind_of, of_kind, value_of
from rules.cosmic.view import CosmicView

# Stands for any Flare that the bot has not seen.
SOME_FLARE: Final = "flare:"
FLARES_PER_SEAT: Final = 2
# Each card drawn leaves a hand this much as picked over as it was.
FRESHENING: Final = 0.75
MOST_WEAR: Final = 3


class StrongMemory(Memory):
    """Also remembers Flares, cards offered or set aside, and how many plays each hand has made.

    It is made from events alone, so one rebuilt after a take-back is the one there was before.
    Moons and powers that a seat has seen need no memory: they stay in its view.
    """

    def __init__(self, seat: int, seats: int) -> None:
        super().__init__(seat, seats)
        # The cards that each main has put down in this duel.
        self._played: dict[int, list[str]] = {}
        # Its own offers in this deal.
        self.proposed: list[Event] = []
        # By seat: about how many plays it has made from the cards that it holds.
        self.wear = [0.0] * seats

    def observe(self, event: Event) -> None:
        super().observe(event)
        self._track_wear(event)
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

    def _track_wear(self, event: Event) -> None:
        wear = self.wear
        match event:
            case {"kind": "played", "seat": seat}:
                wear[seat] += 1
            case {"kind": "renewal", "seat": seat}:
                wear[seat] = 0
            case {"kind": "drew" | "took", "seat": seat, "count": count}:
                wear[seat] *= FRESHENING**count
            case {"kind": "hands_swapped", "seat": seat, "other": other}:
                wear[seat], wear[other] = wear[other], wear[seat]
            case {"kind": "hands_passed", "direction": direction}:
                step = -1 if direction == "left" else 1
                self.wear = wear[step:] + wear[:step]

    def plays_made(self, seat: int) -> int:
        return min(round(self.wear[seat]), MOST_WEAR)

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


@cache
def _stays(card: str) -> float:
    """How likely a card is to outlast a play, next to a poor Attack: the best go first."""
    if kind_of(card) == "extension":
        return 0.7
    if kind_of(card) == "attack":
        return 0.86 if value_of(card) >= 20 else 0.93 if value_of(card) >= 8 else 1
    return 1


def deal_hands(
    known: list[str], size: int, unseen: list[str], count: int, rng: Rng, plays_made: int = 0
) -> list[list[str]]:
    """Hands of that size around the known cards. Dealt in turn, each card comes up its share."""
    hidden = min(size - len(known), len(unseen))
    if not hidden:
        return [known]
    pile: list[str] = []
    hands, random = [], rng.random
    for _ in range(count):
        if len(pile) < hidden:
            if plays_made:
                pile = [card for card in unseen if random() < _stays(card) ** plays_made]
            else:
                pile = unseen
            # Twice as quick as `shuffle`.
            pile = sorted(pile if len(pile) >= hidden else unseen, key=lambda _: random())
        hands.append(known + pile[-hidden:])
        del pile[-hidden:]
    return hands


def can_play(hand: list[str]) -> bool:
    return any(map(is_duel_card, hand))
