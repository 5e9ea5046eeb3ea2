"""The state of a duel.

Each step of the rules asks one question at most, and what is half resolved is written here. So a
bot can take up the real rules at any question, in a world that it imagines from its view.
"""

from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple

from msgspec import Struct

from rules.arena.components import Components, Symbol
from rules.core.piles import Pile
from rules.core.state import State

FULL_HEALTH: Final = 16
MOST_SHIELDS: Final = 3
TOP_LEVEL: Final = 3
JUDGES: Final = 3
WIZZES: Final = 2
RIVER: Final = 3
SLOTS: Final = ("slot1", "slot2", "slot3")


class Fighter(Struct):
    """A seat's alien, cards, dice and board."""

    alien: str
    # Sorted, so that its order tells nothing.
    hand: tuple[str, ...] = ()
    # The part of the hand that everyone has seen: the alien's own cards, and the river's.
    known: tuple[str, ...] = ()
    hp: int = FULL_HEALTH
    gnaks: int = 1
    shields: int = 0
    level: int = 0
    judges: int = 0
    slots: tuple[str | None, ...] = (None,) * len(SLOTS)
    # The cells of this board that a Wizz covers.
    covered: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    # Which die is locked: in the red zone, unless `black`.
    locked: int | None = None
    black: bool = False
    # Which die a purple die will send to the red zone.
    marked: int | None = None

    @property
    def in_red_zone(self) -> bool:
        return self.locked is not None and not self.black

    def card_in(self, cell: str) -> str | None:
        return self.slots[SLOTS.index(cell)] if cell in SLOTS else None

    def take(self, card: str) -> None:
        self.hand = tuple(sorted((*self.hand, card)))

    def take_openly(self, card: str) -> None:
        self.take(card)
        self.known = tuple(sorted((*self.known, card)))


class Source(NamedTuple):
    """A card or an alien's power that is being resolved."""

    id: str
    symbols: tuple[Symbol, ...]
    # Its player chose to have the symbols that are left in their printed order.
    in_order: bool = False


@dataclass
class ArenaState(State):
    components: Components
    deck: Pile
    # Who plays first, if that is not left to chance.
    first: int | None = None
    phase: Literal["pick", "roll", "act"] = "pick"
    fighters: list[Fighter] = field(default_factory=list)
    river: tuple[str, ...] = ()
    # The top card last.
    discard: tuple[str, ...] = ()
    turn: int = 0
    # Which of the player's dice are free and unspent.
    ready: tuple[int, ...] = ()
    # The power of a double is still to be spent.
    double: bool = False
    # The cells and locked actions used this turn.
    used: tuple[str, ...] = ()
    # The innermost last.
    resolving: tuple[Source, ...] = ()
    effect: Symbol | None = None
    peeked: tuple[str, ...] = ()
    # The second player is spending the free die of the set-up, ahead of the first turn.
    is_opening: bool = False

    @property
    def player(self) -> Fighter:
        return self.fighters[self.turn]

    @property
    def rival(self) -> Fighter:
        return self.fighters[1 - self.turn]

    def show_from_hand(self, card: str) -> None:
        """Take a card from the player's hand. If it was a secret, the move is final."""
        player = self.player
        player.hand = without(player.hand, card)
        if card in player.known:
            player.known = without(player.known, card)
        else:
            self.bar_take_back("take_back.played")


def without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    """All but one copy of `card`."""
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]
