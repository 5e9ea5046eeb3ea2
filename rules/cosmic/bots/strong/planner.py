"""The strong bot's estimates. The work is bounded by the counts here, and needs no clock."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Final

from rules.core.chance import Rng
from rules.cosmic.bots.planner import Planner
from rules.cosmic.bots.strong import launches
from rules.cosmic.bots.strong.duel_model import DuelModel
from rules.cosmic.bots.strong.evaluation import BASE, Pawns, Position, Standing, standing_of
from rules.cosmic.bots.strong.hands import HandValue, average, hand_value, style_of, without
from rules.cosmic.bots.strong.memory import StrongMemory, can_play, deal_hands
from rules.cosmic.bots.strong.rivals import RivalPlays
from rules.cosmic.model.cards import of_kind
from rules.cosmic.model.state import Galaxy
from rules.cosmic.view import CosmicView

IMAGINED_HANDS: Final = 28
# For the choice of a card, where the rival's hand is all that is left to guess.
IMAGINED_HANDS_AT_PLAY: Final = 120
IMAGINED_DRAWS: Final = 14
# Enough to say how well off a rival is.
RATED_HANDS: Final = 16
# The least that it asks of an Edict, in bases, however poor its hand.
LEAST_PRICE: Final = 0.05


@dataclass
class Caches:
    """What one planner leaves for the next, for as long as it holds."""

    # Until the duel ends.
    duel: int = 0
    hands: dict[object, list[list[str]]] = field(default_factory=dict)
    rival_plays: dict[object, RivalPlays] = field(default_factory=dict)
    standings: dict[object, dict[object, Standing]] = field(default_factory=dict)
    # For the whole game: a hand's average worth hardly depends on which cards are left.
    values: dict[object, HandValue] = field(default_factory=dict)

    def for_duel(self, number: int) -> "Caches":
        return self if number == self.duel else Caches(number, values=self.values)


def _all_but_pawns(g: Galaxy) -> object:
    """What else a standing depends on."""
    powers = [(power.seat, power.name, power.counter) for power in g.powers]
    return *g.lucre, len(g.planets), *powers, *[moon.name for moon in g.moons.values()]


class StrongPlanner(Planner):
    noise = 0.002
    memory: StrongMemory

    def __init__(
        self,
        g: Galaxy,
        view: CosmicView,
        memory: StrongMemory,
        rng: Rng,
        edition: int,
        caches: Caches,
    ) -> None:
        super().__init__(g, view, memory, rng)
        self.edition = edition
        self.known, self.unseen = memory.sort_out(view, g.inventory.cards)
        self.styles = [style_of(g, seat) for seat in g.seats]
        self._caches = caches
        self._standings = caches.standings.setdefault(_all_but_pawns(g), {})
        self._draws: dict[object, HandValue] = {}
        self._after: dict[object, HandValue] = {}
        self.hand_values = [
            self.value_of(self.hand) if seat == self.me else self._average_hand(seat)
            for seat in g.seats
        ]
        self.now = self.position()
        share = min(max(self.now.chance(self.me), 0.03), 0.9)
        self.slope = BASE * share * (1 - share)

    # Hands.

    def hands_of(self, seat: int) -> list[list[str]]:
        if (key := self._knowledge(seat)) not in self._caches.hands:
            count = IMAGINED_HANDS_AT_PLAY if self.g.phase == "play" else IMAGINED_HANDS
            self._caches.hands[key] = self._deal(seat, count)
        return self._caches.hands[key]

    def rival_plays(self, seat: int) -> RivalPlays:
        """A seat with no duel card gets a new hand before it plays."""
        if (key := self._knowledge(seat)) not in self._caches.rival_plays:
            hands, size = self.hands_of(seat), self.g.components.start.cards
            ready = list(filter(can_play, hands))
            empty = len(hands) - len(ready) if ready else IMAGINED_HANDS
            ready += deal_hands([], size, self._deck(size), empty, self.rng)
            self._caches.rival_plays[key] = RivalPlays(ready, self.styles[seat] == "antimatter")
        return self._caches.rival_plays[key]

    def _knowledge(self, seat: int) -> object:
        size, is_play = self.view["seats"][seat]["cards"], self.g.phase == "play"
        return seat, size, is_play, self.styles[seat], len(self.unseen), *self.known[seat]

    def _deal(self, seat: int, count: int) -> list[list[str]]:
        size = self.view["seats"][seat]["cards"]
        plays_made = self.memory.plays_made(seat)
        return deal_hands(self.known[seat], size, self.unseen, count, self.rng, plays_made)

    def _average_hand(self, seat: int) -> HandValue:
        style, values = self.styles[seat], self._caches.values
        size = self.view["seats"][seat]["cards"]
        key = size, style, self.memory.plays_made(seat), *self.known[seat]
        if key not in values:
            values[key] = average([hand_value(h, style) for h in self._deal(seat, RATED_HANDS)])
        return values[key]

    def _deck(self, count: int) -> list[str]:
        """What may be drawn. When few cards are left unseen, the discard is about to come back."""
        return self.unseen if len(self.unseen) > 4 * count else [*self.unseen, *self.g.discard]

    def holding(self, hand: Sequence[str]) -> "StrongPlanner":
        """The same planner, were this its hand."""
        other = copy(self)
        other.hand, other._draws, other._after = list(hand), {}, {}
        other.hand_values = [*self.hand_values]
        other.hand_values[self.me] = self.value_of(hand)
        return other

    def value_of(self, hand: Sequence[str]) -> HandValue:
        return hand_value(hand, self.styles[self.me])

    def after_playing(self, cards: tuple[str, ...]) -> HandValue:
        if cards not in self._after:
            self._after[cards] = self.value_of(self.left_after(cards))
        return self._after[cards]

    def left_after(self, cards: Sequence[str]) -> list[str]:
        """Its hand once it has played these. The Clone takes one back."""
        spent = list(cards)
        if self.styles[self.me] == "clone" and (attacks := of_kind("attack", cards)):
            spent.remove(attacks[0])
        return without(self.hand, spent)

    def after_drawing(self, count: int, played: tuple[str, ...] = ()) -> HandValue:
        if (count, played) not in self._draws:
            left = self.left_after(played)
            hands = deal_hands(left, len(left) + count, self._deck(count), IMAGINED_DRAWS, self.rng)
            self._draws[count, played] = average([self.value_of(hand) for hand in hands])
        return self._draws[count, played]

    def hand_worth(self, hand: Sequence[str]) -> float:
        """The position's, were this its hand."""
        return self.in_bases(self.now.chance(self.me, self.value_of(hand)))

    def card_worth(self, card: str) -> float:
        others = without(self.hand, [card]) if card in self.hand else self.hand
        return self.hand_worth([*others, card]) - self.hand_worth(others)

    def edict_price(self, source: str) -> float:
        card = source if source in self.hand else of_kind("edict", self.hand)[0]
        return max(self.card_worth(card), LEAST_PRICE)

    # Positions.

    def standing_with(self, seat: int, pawns: Pawns) -> Standing:
        key = seat, *self.g.moons, *pawns.items()
        if (found := self._standings.get(key)) is None:
            found = self._standings[key] = standing_of(self.g, seat, pawns)
        return found

    def standings(self) -> list[Standing]:
        return [self.standing_with(seat, pawns) for seat, pawns in enumerate(self.g.pawns)]

    def standing(self, seat: int) -> tuple[float, int]:
        own = self.standing_with(seat, self.g.pawns[seat])
        return own.score / BASE, own.short

    def position(self, extra: Mapping[int, float] | None = None) -> Position:
        """As if this duel had yet to start."""
        g = self.g
        return Position(
            self.standings(), self.hand_values, g.turn, g.duels_this_turn > 1, extra or {}
        )

    def chances(self, seat: int, extra: Mapping[int, float] | None = None) -> float:
        return self.position(extra).chance(seat)

    # Duels.

    def prospect(self) -> float:
        return self.in_bases(DuelModel(self).forecast().chance)

    def worth_after(self, winner: str | None) -> float:
        return self.in_bases(DuelModel(self).chance_after(winner))

    def system_worth(self, system: int) -> float:
        return self.in_bases(launches.system_chance(self, system))
