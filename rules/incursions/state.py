"""The state of a game between two moves. Nothing in it is hidden: the decks have no order."""

from bisect import insort
from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.core.piles import Pile
from rules.core.state import State
from rules.incursions.components import Atlas
from rules.incursions.terms import ACTIONS, COLOURS, HAND_LIMIT, SUPPLY


@dataclass(slots=True)
class Hero:
    """A seat's role, pawn and hand."""

    role: str
    city: str
    hand: list[str] = field(default_factory=list)
    actions: int = ACTIONS
    ended: bool = False
    # The turn has ended, and its incursion phase is still to come.
    owes_incursions: bool = False
    # The events that the Wizard has recalled, outside the hand.
    stored: list[str] = field(default_factory=list)
    # What this seat has done, counted for trophies.
    deeds: dict[str, int] = field(default_factory=dict)

    @property
    def overloaded(self) -> bool:
        return len(self.hand) > HAND_LIMIT

    def count_deed(self, deed: str, times: int = 1) -> None:
        self.deeds[deed] = self.deeds.get(deed, 0) + times


@dataclass(slots=True)
class Segment:
    """A cut of the player deck. `size` counts its Invasion while that is still in it."""

    size: int
    invasion: bool = True


@dataclass(kw_only=True, slots=True)
class IncursionsState(State):
    atlas: Atlas = field(compare=False, repr=False)
    options: Mapping[str, str]
    seats: int
    # Whether a day also ends by the clock.
    has_day_clock: bool
    # Empty until the deal.
    heroes: list[Hero] = field(default_factory=list)

    cubes: dict[str, int]
    supply: dict[str, int] = field(default_factory=lambda: dict.fromkeys(COLOURS, SUPPLY))
    temples: list[str]
    runes: list[str] = field(default_factory=list)
    eradicated: list[str] = field(default_factory=list)
    panic: int = 0
    invasions: int = 0

    # The player deck is one pool of cards, drawn through segments. The top segment comes first.
    pool: Pile
    segments: list[Segment] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)
    # The incursion deck and its discards.
    threats: Pile
    struck: list[str] = field(default_factory=list)
    # Cards of either deck that have left the game.
    removed: list[str] = field(default_factory=list)

    day: int = 1
    # Whether any move was played today. It decides what a host that slept does on waking.
    played_today: bool = False
    # The day's time is up, and night waits only for a Divination.
    dusk: bool = False
    quiet_nights: int = 0
    # The seat that is reordering the top of the incursion deck, and those cards.
    diviner: int | None = None
    omens: tuple[str, ...] = ()
    divinations: int = 0

    @property
    def rate(self) -> int:
        return self.atlas.components.rates[self.invasions]

    @property
    def cards_left(self) -> int:
        return sum([segment.size for segment in self.segments])

    def must_discard_first(self, hero: Hero) -> bool:
        """Whether a discard holds up the hero's incursion phase."""
        return hero.overloaded

    def may_recall(self, wizard: Hero) -> bool:
        """Whether the Wizard has room for another event. Since edition 2 there always is."""
        return True

    def receive(self, hero: Hero, card: str) -> None:
        insort(hero.hand, card, key=self.atlas.rank.__getitem__)

    def spend(self, hero: Hero, card: str) -> None:
        hero.hand.remove(card)
        self.discards.append(card)
