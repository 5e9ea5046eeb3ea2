"""The state of a game of Cosmic, and the plain facts that can be read from it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Final, Literal, NamedTuple, TypeAlias

from rules.core.piles import Pile
from rules.core.questions import Value
from rules.core.state import Event, State
from rules.cosmic.model.cards import DUEL_CARDS
from rules.cosmic.model.components import Components
from rules.cosmic.model.offences import Accusation, Cheat, Fault, PendingChatLine
from rules.cosmic.model.places import (
    ALL_PLANETS,
    ATTACK,
    DEFENCE,
    FOREIGN_PLANETS,
    PLANETS,
    other_side,
)

if TYPE_CHECKING:
    from rules.cosmic.model.effect_kinds import Moon, Power
    from rules.cosmic.model.effects import Effect
    from rules.cosmic.verbs.scoring import Score

NOBODY: Final = -1
_BY_RANK: Final = attrgetter("rank")

Phase = Literal[
    "setup", "turn", "start", "launch", "alliances", "allied", "play", "revealed", "outcome",
    "deal", "cleanup", "again", "over",
]  # fmt: skip
Hook: TypeAlias = Callable[..., Any]
Result = Literal["attack", "defence", "unopposed", "deal", "no_deal"]
# The results that earn the attacker another duel.
SUCCESSES: Final = ("attack", "unopposed", "deal")
Status = Literal["pending", "done", "cancelled", "fizzled", "lapsed"]


@dataclass(frozen=True)
class Inventory:
    """What this table plays with, given its seats and options. It is public."""

    # Every effect of the edition, by id, whether or not it is in play.
    effects: Mapping[str, type[Effect]]
    replacements: Mapping[Callable[..., Any], Callable[..., Any]]
    features: frozenset[str]
    cards: tuple[str, ...]
    powers: tuple[str, ...]
    moons: tuple[str, ...]
    # By window, the Edicts and Flares that someone could play in it.
    timely_cards: Mapping[str, frozenset[str]]
    # One of each card that anyone could hold, Flares included.
    faces: tuple[str, ...]

    def __deepcopy__(self, memo: object) -> Inventory:
        return self


class Play(NamedTuple):
    """What a main put down."""

    cards: tuple[str, ...]
    way: str = "card"
    worthless: bool = False
    # It loses the duel, whatever it meets.
    loses: bool = False


class Offer(NamedTuple):
    """The terms of a deal, as `seat` proposes them."""

    id: int
    seat: int
    give_base: str | None
    give_cards: tuple[str, ...]
    ask_base: str | None
    ask_cards: tuple[str, ...]
    # Only edition 1 trades lucre.
    give_lucre: int = 0
    ask_lucre: int = 0


@dataclass
class Declaration:
    """An action announced in this duel. Its `card` is out of the hand until the window closes."""

    effect: Effect
    seat: int
    answer: Value = None
    card: str | None = None
    status: Status = "pending"

    @property
    def stands(self) -> bool:
        return self.status in ("pending", "done")


class PowerUse(NamedTuple):
    """What a power did outside a window, which a Zap in the next one undoes."""

    power: Power
    seat: int
    detail: Value


@dataclass
class Duel:
    number: int
    attacker: int
    system: int | None = None
    target: str | None = None
    defender: int | None = None
    # Its rank in the attacker's turn, from 1.
    nth: int = 0
    invited: dict[str, tuple[int, ...]] = field(default_factory=dict)
    window: str | None = None
    # Counts what deserves an answer, and so opens another round.
    news: int = 0
    # By seat: what it could declare in the last round, and how often that has grown.
    offered: dict[int, Mapping[str, Any]] = field(default_factory=dict)
    wakes: dict[int, int] = field(default_factory=dict)
    asked_to_ally: frozenset[int] = frozenset()
    declared: list[Declaration] = field(default_factory=list)
    # Those of `declared` whose cards are still out.
    pending: list[Declaration] = field(default_factory=list)
    # The Edicts and Flares in force.
    cards_in_force: list[Effect] = field(default_factory=list)
    # What the holder of an effect chose along with an invitation or a play, by source.
    riders: dict[str, Value] = field(default_factory=dict)
    plays: dict[int, Play] = field(default_factory=dict)
    # The cards of each play that nobody has picked up.
    table: dict[int, list[str]] = field(default_factory=dict)
    # Cards that go back to a hand at clean-up.
    set_aside: list[tuple[int, str]] = field(default_factory=list)
    score: Score | None = None
    # (seat, source) of the effects that have acted, and (seat, name) of the powers revealed.
    announced: list[tuple[int, str]] = field(default_factory=list)
    unmasked: tuple[tuple[int, str], ...] = ()
    # The pawns on each side of the ship, by seat, as the outcome began.
    ship: dict[str, tuple[int, ...]] = field(default_factory=dict)
    offer: Offer | None = None
    # A blindfolded main's last offer or acceptance, with the slots that it named.
    blind_order: Value = None
    gave_up: frozenset[int] = frozenset()
    # The main that has asked for more time to deal, and how often more has been granted.
    wants_time: int | None = None
    extra_minutes: int = 0
    result: Result | None = None
    # Why it was called off, if it was.
    abort_reason: str | None = None
    # Pawns that each seat lost to the defeat or the failed deal.
    lost: dict[int, int] = field(default_factory=dict)
    # The source of each effect that saved pawns, once for each loss.
    spared_by: list[str] = field(default_factory=list)
    discarded: list[tuple[int, str]] = field(default_factory=list)
    # The seat that is away has been called back for the rest of this duel.
    summoned: bool = False
    accusers: frozenset[int] = frozenset()
    callers: frozenset[int] = frozenset()

    def is_main(self, seat: int) -> bool:
        return seat == self.attacker or seat == self.defender

    def main(self, side: str) -> int:
        seat = self.attacker if side == ATTACK else self.defender
        assert seat is not None
        return seat

    def side_of(self, main: int) -> str:
        return ATTACK if main == self.attacker else DEFENCE

    def opponent(self, main: int) -> int:
        return self.main(DEFENCE if main == self.attacker else ATTACK)

    def post(self, seat: int, side: str) -> str:
        """Where this seat's pawns stand when they fight on `side`."""
        return self.target if self.target and seat == self.defender and side == DEFENCE else side

    @property
    def winning_side(self) -> str | None:
        """Provisionally, until the duel has a result."""
        if self.result is None:
            return self.score.winner if self.score else None
        return self.result if self.result in (ATTACK, DEFENCE) else None

    def wins(self, seat: int) -> bool:
        """Whether this seat is the main of the winning side."""
        return self.is_main(seat) and self.winning_side == self.side_of(seat)

    def loses(self, seat: int) -> bool:
        return self.is_main(seat) and self.winning_side not in (None, self.side_of(seat))

    @property
    def losing_side(self) -> str | None:
        return other_side(side) if (side := self.winning_side) else None

    @property
    def was_fought(self) -> bool:
        return self.result not in (None, "unopposed")


@dataclass(kw_only=True)
class Galaxy(State):
    components: Components
    inventory: Inventory
    seats: range
    bots: frozenset[int]
    window_seconds: float
    phase: Phase = "setup"
    duel: Duel = field(default_factory=lambda: Duel(0, 0))
    # The last duel that had a result, until the next launch.
    last_duel: Duel | None = None
    # The seat whose turn it is, or is about to be.
    turn: int = 0
    turns: int = 0
    launches: int = 0
    duels_this_turn: int = 0
    has_second_duel: bool = False
    # Turns in a row in which nobody has had more than the fewest free pawns.
    barren_turns: int = 0
    # Numbers the windows' rounds, offers and lines, which are all public.
    serial: int = 0

    # By seat: how many pawns are at each place, and how many of those are Ex pawns.
    pawns: list[dict[str, int]]
    extras: list[dict[str, int]]
    lucre: list[int]
    hands: list[list[str]]
    planets: list[str]
    discs: list[int]
    deck: Pile = field(default_factory=Pile)
    discard: list[str] = field(default_factory=list)
    powers: list[Power] = field(default_factory=list)
    moons: dict[str, Moon] = field(default_factory=dict)
    gone_moons: list[Moon] = field(default_factory=list)
    gone_powers: list[str] = field(default_factory=list)
    unused_powers: list[str] = field(default_factory=list)
    unused_flares: list[str] = field(default_factory=list)
    unused_moons: list[str] = field(default_factory=list)

    # The seat that has left the table, and the person who is blindfolded.
    away: int | None = None
    blind: int | None = None
    faults: list[Fault] = field(default_factory=list)
    lines: list[PendingChatLine] = field(default_factory=list)
    cheats: list[Cheat] = field(default_factory=list)
    # By seat: the count of launches when it last left a moon from which it might have cheated.
    left_hideout: dict[int, int] = field(default_factory=dict)
    accusations: list[Accusation] = field(default_factory=list)
    undoable: list[PowerUse] = field(default_factory=list)
    ages: dict[int, int] = field(default_factory=dict)

    # For `acting`: the hooks of the powers in play, and the places of the moons with each hook.
    power_hooks: frozenset[Hook] = field(default=frozenset(), compare=False, repr=False)
    moon_hooks: dict[Hook, list[str]] = field(default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        self.index_hooks()

    def index_hooks(self) -> None:
        """Call it after adding to `powers` or `moons`, or what was added does nothing."""
        self.power_hooks = frozenset().union(*[power.hooks for power in self.powers])
        self.moon_hooks = {}
        for place, moon in self.moons.items():
            for hook in moon.hooks:
                self.moon_hooks.setdefault(hook, []).append(place)

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.seats)

    def right_of(self, seat: int) -> int:
        return (seat - 1) % len(self.seats)

    def beside(self, seat: int, direction: str) -> int:
        return self.left_of(seat) if direction == "left" else self.right_of(seat)

    def others(self, seat: int) -> list[int]:
        """Clockwise, from this seat's left."""
        return [*range(seat + 1, len(self.seats)), *range(seat)]

    def in_turn(self) -> list[int]:
        """The order that settles every tie: attacker, defender, then from the attacker's left."""
        attacker, defender = self.duel.attacker, self.duel.defender
        if defender is None:
            return [attacker, *self.others(attacker)]
        return [attacker, defender, *[seat for seat in self.others(attacker) if seat != defender]]

    def count(self, seat: int, place: str) -> int:
        return self.pawns[seat].get(place, 0)

    def present(self, place: str) -> list[int]:
        return [seat for seat, pawns in enumerate(self.pawns) if place in pawns]

    def bases(self, seat: int) -> list[str]:
        return sorted(ALL_PLANETS.intersection(self.pawns[seat]))

    def home_bases(self, seat: int) -> list[str]:
        pawns = self.pawns[seat]
        return [place for place in PLANETS[seat] if place in pawns]

    def foreign_bases(self, seat: int) -> list[str]:
        return sorted(FOREIGN_PLANETS[seat].intersection(self.pawns[seat]))

    def moons_of(self, seat: int) -> list[Moon]:
        return [moon for moon in self.moons.values() if seat in moon.holders]

    def on_hidden_moon(self, seat: int) -> bool:
        return any(not moon.up for moon in self.moons_of(seat))

    def allies(self, side: str) -> list[int]:
        found = []
        for seat, places in enumerate(self.pawns):
            if side in places and not self.duel.is_main(seat):
                found.append(seat)
        return found

    def sides_of_ally(self, seat: int) -> list[str]:
        if self.duel.is_main(seat):
            return []
        return [side for side in (ATTACK, DEFENCE) if side in self.pawns[seat]]

    def fighters(self, side: str) -> list[int]:
        """The seats with pawns fighting on this side, its main first."""
        main = self.duel.main(side)
        has_pawns = self.count(main, self.duel.post(main, side))
        return [main, *self.allies(side)] if has_pawns else self.allies(side)

    def losers(self) -> list[int]:
        """The seats whose pawns are defeated, as things stand."""
        return self.fighters(side) if (side := self.duel.losing_side) else []

    def pay(self, giver: int | None, seat: int | None, amount: int) -> None:
        """Move lucre, as far as the giver has it. None is the bank."""
        if giver is not None:
            amount = min(amount, self.lucre[giver])
            self.lucre[giver] -= amount
        if seat is not None:
            self.lucre[seat] += amount
        if amount:
            self.tell("lucre", seat=seat, giver=giver, amount=amount)

    def has_duel_card(self, seat: int) -> bool:
        return not DUEL_CARDS.isdisjoint(self.hands[seat])

    def powers_of(self, seat: int) -> list[Power]:
        return [power for power in self.powers if power.seat == seat]

    def acting(self, hook: Hook) -> list[Effect]:
        """The effects in force that define `hook`, the weakest first so that the strongest wins."""
        found: list[Effect] = []
        if hook in self.power_hooks:
            for power in self.powers:
                if hook in power.hooks and power.is_active(self):
                    found.append(power)
        for card in self.duel.cards_in_force:
            if hook in card.hooks and card.is_active(self):
                found.append(card)
        if hook in self.moon_hooks:
            for place in self.moon_hooks[hook]:
                if (moon := self.moons.get(place)) and moon.is_active(self):
                    found.append(moon)
        if len(found) > 1:
            found.sort(key=_BY_RANK)
        return found

    def is_absent(self, seat: int) -> bool:
        return seat == self.away and not (self.duel.summoned or self.duel.is_main(seat))

    def summon(self, seat: int) -> None:
        if seat == self.away:
            if self.is_absent(seat):
                self.bar_take_back("take_back.shown")
            self.duel.summoned = True

    def tell(self, kind: str, /, **fields: Any) -> None:
        event = {"kind": kind, **fields}
        self.happenings.append((event, None if self.away is None else self._unheard(event)))

    def confide(
        self, seats: Iterable[int], kind: str, secret: Mapping[str, Any], /, **fields: Any
    ) -> None:
        event = {"kind": kind, **fields}
        private: dict[int, Event | None] = {seat: {**event, **secret} for seat in seats}
        self.happenings.append((event, {**private, **self._unheard(event)}))

    def _unheard(self, event: Event) -> dict[int, Event | None]:
        """Keeps an event from the seat that is away, unless it hits that seat."""
        if self.away is None:
            return {}
        if self.away in (event.get("seat"), event.get("giver"), event.get("victim")):
            self.summon(self.away)
        return {self.away: None} if self.is_absent(self.away) else {}
