"""The hooks through which moons, powers, Flares and Edicts bend the rules.

An effect is a subclass that overrides some hooks. The rules call a hook on `g.acting(hook)`, the
effects in force that define it, and so never need to know any effect's name.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Final, TypeVar

from rules.core.errors import Refused
from rules.core.questions import Choice, Menu, Pick, Question, Value
from rules.cosmic.model.state import NOBODY, Declaration, Galaxy, Play

if TYPE_CHECKING:
    from rules.cosmic.phases.alliances import AllyOptions
    from rules.cosmic.phases.victory import Claim
    from rules.cosmic.verbs.pawns import Loss
    from rules.cosmic.verbs.scoring import Score

T = TypeVar("T")

# The three regular windows; a defender's last chance to play Edicts; and the answers to those.
START, ALLIED, REVEALED, RENEWAL, ZAPS = "start", "allied", "revealed", "renewal", "zaps"
ANY_TIME: Final = (START, ALLIED, REVEALED, RENEWAL)


class Effect:
    kind: ClassVar[str]
    name: ClassVar[str]
    # Its id: "<kind>:<name>".
    source: ClassVar[str]
    hooks: ClassVar[frozenset[Callable[..., Any]]]
    # Precedence: moons, Edicts, Flares, powers.
    rank: ClassVar[int]
    # The features of a table without which it is left in the box.
    needs: ClassVar[tuple[str, ...]] = ()
    # Where it can be declared.
    windows: ClassVar[tuple[str, ...]] = ()
    # It can be declared more than once in a duel.
    repeats: ClassVar[bool] = False
    # A Zap or a counter: it acts as it is declared, so that the next round can answer it.
    interrupts: ClassVar[bool] = False
    # It resolves before the rest of its window.
    preempts: ClassVar[bool] = False
    # It is declared unseen, and opens no new round.
    is_covert: ClassVar[bool] = False
    # It is a way to play an Edict.
    is_edict: ClassVar[bool] = False
    # The duel that it offers begins with a renewal.
    renews_hand: ClassVar[bool] = False
    # The fewest and the most cards in its `combination`.
    combines: ClassVar[tuple[int, int]]

    def __init_subclass__(cls, id: str | None = None) -> None:
        """`id` is in records and texts, so it never changes. A class with none is a base."""
        cls.hooks = frozenset(
            hook
            for name, hook in vars(Effect).items()
            if callable(hook) and getattr(cls, name) is not hook
        )
        if id is not None:
            cls.source, cls.name = id, id.removeprefix(f"{cls.kind}:")

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"

    def is_active(self, g: Galaxy) -> bool:
        return True

    @property
    def is_public(self) -> bool:
        """Whether everyone knows that it is in play, and whose it is."""
        return True

    def reveal(self, g: Galaxy) -> None:
        """Let everyone know what this is."""

    def fire(self, g: Galaxy, seat: int | None = None) -> None:
        """Tell everyone that it acts, once in a duel."""
        seat = self.seat if seat is None else seat
        if (seat, self.source) not in g.duel.announced:
            g.duel.announced.append((seat, self.source))
            self.reveal(g)
            g.tell("effect", seat=seat, source=self.source, declared=bool(self.answers(g)))

    def answers(self, g: Galaxy) -> list[Value]:
        """One for each time that its holder has declared it in this duel."""
        return [
            each.answer
            for each in g.duel.declared
            if each.effect is self and each.seat == self.seat and each.stands
        ]

    def choice(self, key: str, options: Sequence[T]) -> Choice[T]:
        return Choice(key, options, {"source": self.source})

    def pick(self, key: str, options: Sequence[T], most: int | None = None) -> Pick[T]:
        """One or more of `options`."""
        most = len(options) if most is None else min(most, len(options))
        return Pick(key, options, 1, most, about={"source": self.source})

    # Declaring it in a window.

    def can(self, g: Galaxy) -> bool:
        """Whether it can be declared now, going only by what its holder knows."""
        return True

    def question(self, g: Galaxy) -> Question[Any] | None:
        """What must be chosen on declaring it. The answer is public."""
        return None

    def declaration(self, g: Galaxy, answer: Value) -> Declaration:
        return Declaration(self, self.seat, answer)

    def on_declared(self, g: Galaxy, answer: Value) -> None:
        """What an effect that interrupts does."""

    def is_legal(self, g: Galaxy, answer: Value) -> bool:
        if not (self.is_active(g) and self.can(g)):
            return False
        try:
            if question := self.question(g):
                question.check(answer)
        except Refused:
            return False
        return True

    async def resolve(self, g: Galaxy, answer: Value) -> None:
        """What happens when the window closes, if it is still legal."""

    def witness(self, g: Galaxy, declaration: Declaration) -> None:
        """Something has been declared. Only edition 1 has a use for this."""

    # The turn.

    def upkeep(self, g: Galaxy) -> None:
        """Between any two phases."""

    def on_turn(self, g: Galaxy) -> None:
        """A turn begins."""

    def permits_powers(self, g: Galaxy, seat: int, primary: bool) -> bool | None:
        """Whether these powers work, or None for no opinion."""
        return None

    def fixes_disc(self, g: Galaxy) -> int | None:
        """The colour of the duel's first disc."""
        return None

    def on_disc(self, g: Galaxy) -> None:
        """A disc has been drawn, or with two seats would have been."""

    def detours(self, g: Galaxy) -> Mapping[str, Question[Any] | None]:
        """What the attacker may do instead of launching at the drawn system."""
        return {}

    async def take_detour(self, g: Galaxy, answer: Value) -> None:
        """The attacker chose this effect's detour."""

    def bars(self, g: Galaxy, place: str) -> bool:
        """Whether the attacker may not aim there."""
        return False

    def lifts_bar(self, g: Galaxy) -> list[str]:
        """The pawns that the attacker can launch so as to aim where this effect bars it."""
        return []

    def covers(self, g: Galaxy, place: str) -> bool:
        """Whether this planet can be neither newly settled nor destroyed."""
        return False

    def mark(self, g: Galaxy) -> str | None:
        """A place that the board should show as singled out by this effect."""
        return None

    async def launch_proxy(self, g: Galaxy) -> int | None:
        """Another seat that makes the attacker's launch."""
        return None

    def pawn_limit(self, g: Galaxy, seat: int, limit: int, reason: str) -> int:
        """The most pawns that a seat may put on the ship to "launch", "ally" or use a "power"."""
        return limit

    def on_launch(self, g: Galaxy) -> None:
        """The ship has been aimed and loaded."""

    def offers_duel(self, g: Galaxy) -> bool:
        """Whether the attacker may duel again where the rules would end its turn.

        It goes by public facts alone. The duel also takes a duel card, unless `renews_hand`.
        """
        return False

    async def grant_duel(self, g: Galaxy) -> None:
        """The attacker took that offer, and the new duel has just begun."""

    # Alliances and plays.

    def rider(self, g: Galaxy, key: str) -> Question[Any] | None:
        """A question to add to its holder's `key` prompt. Its simplest answer is "no".

        Never for a sealed prompt, whose opening would show that it was asked.
        """
        return None

    def ride(self, g: Galaxy, answer: Value) -> None:
        """Its holder said yes to the rider. The answer is in `duel.riders` too."""

    def shuns(self, g: Galaxy, seat: int) -> bool:
        """Whether this seat can neither be an ally nor have one."""
        return False

    def admit(self, g: Galaxy, options: AllyOptions) -> None:
        """Let a seat ally uninvited."""

    def compel(self, g: Galaxy, options: AllyOptions) -> None:
        """Narrow a seat's choice of side."""

    def plays_last(self, g: Galaxy) -> bool:
        """Whether its holder sees the opponent's play before making its own."""
        return False

    def varies_play(self, g: Galaxy, plays: Menu) -> Menu | None:
        """The same plays, as a branch of their own by which its holder also uses this effect."""
        return None

    def combination(self, g: Galaxy) -> Question[Any] | None:
        """A further way for its holder to put cards down."""
        return None

    def combined(self, g: Galaxy, cards: tuple[str, ...]) -> Play:
        return Play(cards, self.source)

    # The score, in this order. These change nothing but `sums`.

    def swaps_plays(self, g: Galaxy) -> bool:
        return False

    def reread(self, g: Galaxy, sums: Score) -> None:
        """Change what the cards are."""

    def weigh(self, g: Galaxy, sums: Score) -> None:
        """With two Attacks: change what cards and pawns are worth, or add a bonus."""

    def combine(self, g: Galaxy, sums: Score) -> None:
        """With two Attacks: change how the terms make a total."""

    def overrule(self, g: Galaxy, sums: Score) -> None:
        """Change the winner, or the right to a consolation."""

    def would_act(self, g: Galaxy) -> bool:
        """Whether this mandatory power would act on the provisional outcome."""
        return False

    # The outcome.

    def doom(self, g: Galaxy, loss: Loss) -> None:
        """Remove from the game pawns that are being lost."""

    def spare(self, g: Galaxy, loss: Loss) -> None:
        """Save pawns that are being lost."""

    def pawn_share(self, g: Galaxy, seat: int) -> int:
        """What each of this seat's pawns counts for in a consolation or a reward."""
        return 1

    def extra_cards(self, g: Galaxy, seat: int, count: int) -> int:
        """How many more cards a seat draws after getting `count`."""
        return 0

    def deal_penalty(self, g: Galaxy, seat: int, pawns: int) -> int:
        return pawns

    async def on_outcome(self, g: Galaxy) -> None:
        """The duel has its result, and the pawns have moved."""

    async def on_cleanup(self, g: Galaxy) -> None:
        """The plays are about to be discarded."""

    def sinks_occupants(self, g: Galaxy, place: str) -> bool:
        """Whether the pawns on this moon, which is being destroyed, are lost."""
        return False

    async def on_destroyed(self, g: Galaxy, place: str) -> None:
        """A planet or a moon has left the game."""

    # Victory.

    def support(self, g: Galaxy, claim: Claim) -> None:
        """Bring a seat nearer to winning."""

    def blocks(self, g: Galaxy, claim: Claim) -> bool:
        """Whether a seat that has its bases may not win."""
        return False

    def can_object(self, g: Galaxy) -> bool:
        """Whether its holder may object to another seat's win."""
        return False

    async def object_to(self, g: Galaxy, winner: int) -> None:
        """Its holder did."""


def effects_in(*modules: ModuleType) -> dict[str, type[Effect]]:
    """The effects with an id that these modules hold, by id."""
    classes = [each for module in modules for each in vars(module).values() if type(each) is type]
    return {cls.source: cls for cls in classes if issubclass(cls, Effect) and "source" in vars(cls)}


def in_turn(g: Galaxy, hook: Callable[..., Any]) -> Iterable[Effect]:
    """As `g.acting`, for effects that happen one after another and may end each other."""
    effects = g.acting(hook)
    if len(effects) < 2:
        return effects
    order = [*g.in_turn(), NOBODY]
    effects.sort(key=lambda effect: (-effect.rank, order.index(effect.seat)))
    return (effect for effect in effects if effect.is_active(g))
