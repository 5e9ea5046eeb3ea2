"""The kinds of effect: powers, Edicts, the two sides of a Flare, and moons."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from rules.core.questions import Value
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.places import HOME_PLANETS, planet
from rules.cosmic.model.state import NOBODY, Declaration, Galaxy, PowerUse


def powers_work(g: Galaxy, seat: int, primary: bool) -> bool:
    """A public fact, even about a power that is still a secret."""
    verdicts = []
    for effect in g.acting(Effect.permits_powers):
        if (verdict := effect.permits_powers(g, seat, primary)) is not None:
            verdicts.append((effect.rank, not verdict))
    if verdicts:
        return not max(verdicts)[1]  # at equal rank, "cannot" wins
    return has_enough_home_bases(g, seat)


def has_enough_home_bases(g: Galaxy, seat: int) -> bool:
    return len(HOME_PLANETS[seat].intersection(g.pawns[seat])) >= (2 if len(g.seats) == 2 else 3)


def possible_powers(g: Galaxy, seat: int, hook: Callable[..., Any]) -> list[Effect]:
    """The powers with `hook` that, for all that the table knows, this seat secretly has on."""
    if all(power.revealed or not power.is_active(g) for power in g.powers_of(seat)):
        return []
    known = {*g.gone_powers, *[power.name for power in g.powers if power.revealed]}
    kinds = [g.inventory.effects[f"power:{name}"] for name in g.inventory.powers]
    return [kind(seat) for kind in kinds if hook in kind.hooks and kind.name not in known]


class Power(Effect):
    kind = "power"
    rank = 0
    needs: ClassVar[tuple[str, ...]] = ("powers",)
    optional: ClassVar[bool] = False
    counter: int | None = None

    def __init__(self, seat: int, primary: bool = True, revealed: bool = False) -> None:
        super().__init__(seat)
        self.primary = primary
        self.revealed = revealed
        # Its former owners.
        self.seen_by: frozenset[int] = frozenset()

    def is_active(self, g: Galaxy) -> bool:
        return powers_work(g, self.seat, self.primary)

    @property
    def is_public(self) -> bool:
        return self.revealed

    def allow_undo(self, g: Galaxy, detail: Value = None) -> None:
        """It has acted outside a window, and a Zap in the next one will call `undo`."""
        g.undoable.append(PowerUse(self, self.seat, detail))

    async def undo(self, g: Galaxy, detail: Value) -> None:
        raise NotImplementedError

    def reveal(self, g: Galaxy) -> None:
        if not self.revealed:
            self.revealed = True
            g.duel.unmasked += ((self.seat, self.name),)
            g.tell("power_revealed", seat=self.seat, power=self.name)

    def boost(self, g: Galaxy) -> Effect | None:
        """Its own Flare, if that has been played with it in this duel."""
        own = f"sauvage:{self.name}", self.seat
        return next(
            (each for each in g.duel.cards_in_force if (each.source, each.seat) == own), None
        )


class Card(Effect):
    """One use of an Edict or a Flare. Once declared, it is in force for the rest of the duel."""

    answer: Value = None

    @property
    def card(self) -> str:
        return self.source

    def declaration(self, g: Galaxy, answer: Value) -> Declaration:
        self.answer = answer
        return Declaration(self, self.seat, answer, self.card)


class Edict(Card):
    kind = "edict"
    rank = 2
    is_edict = True
    repeats = True


class Flare(Card):
    rank = 1

    @property
    def card(self) -> str:
        return f"flare:{self.name}"


class Parasite(Flare):
    """What a Flare does for a seat that does not have its power."""

    kind = "parasite"


class Sauvage(Flare):
    """What a Flare does for the owner of its power, while that power works."""

    kind = "sauvage"

    def power(self, g: Galaxy) -> Power | None:
        return next((each for each in g.powers_of(self.seat) if each.name == self.name), None)

    def is_active(self, g: Galaxy) -> bool:
        return (power := self.power(g)) is not None and power.is_active(g)

    def reveal(self, g: Galaxy) -> None:
        if power := self.power(g):
            power.reveal(g)


class Moon(Effect):
    """A moon in play: where it is, who is on it, and its effect. `seat` is its first occupant."""

    kind = "moon"
    rank = 3
    needs: ClassVar[tuple[str, ...]] = ("moons",)
    # Revealed or Secret, Instant or Permanent, Facultative or Obligatory.
    flags: ClassVar[str]
    # Several seats can stay on it, and it is never fought over.
    is_haven: ClassVar[bool] = False
    # It does not turn face down when it is left.
    stays_up = False
    # Not even a Flare frees its pawns.
    is_prison: ClassVar[bool] = False
    # It is passive and optional, so that its user can turn it off.
    has_switch: ClassVar[bool] = False

    def __init__(self, place: str, system: int, orbit: int) -> None:
        super().__init__(NOBODY)
        self.place = place
        self.system = system
        self.orbit = orbit
        self.next_orbit: int | None = None
        self.up = False
        self.switched_off = False
        self.holders: tuple[int, ...] = ()
        self.seen_by: frozenset[int] = frozenset()

    @property
    def planet(self) -> str:
        return planet(self.system, self.orbit)

    @property
    def is_secret(self) -> bool:
        return self.flags[0] == "S"

    @property
    def is_public(self) -> bool:
        return self.up

    @property
    def user(self) -> int:
        """The seat that it works for."""
        return self.seat

    def hold(self, holders: Sequence[int]) -> None:
        self.holders = tuple(holders)
        self.seat = holders[0] if holders else NOBODY

    def is_active(self, g: Galaxy) -> bool:
        return self.seat != NOBODY and (self.up or self.is_secret) and not self.switched_off

    def reveal(self, g: Galaxy) -> None:
        if not self.up:
            self.up, self.next_orbit = True, None
            self.seen_by |= {seat for seat in g.seats if not g.is_absent(seat)}
            g.tell("moon_up", place=self.place, moon=self.name)

    def turn_down(self, g: Galaxy) -> None:
        """It is empty."""
        self.switched_off = False
        if self.up and not self.stays_up:
            self.up = False
            g.tell("moon_down", place=self.place, moon=self.name)

    def fire(self, g: Galaxy, seat: int | None = None) -> None:
        super().fire(g, self.user if seat is None else seat)

    def show_to(self, g: Galaxy, seat: int) -> None:
        self.seen_by |= {seat}
        g.confide([seat], "moon_seen", {"moon": self.name}, seat=seat, place=self.place)

    def locks(self, seat: int) -> bool:
        """Whether this seat's pawns can leave only by defeat or with the moon."""
        return False

    async def on_turned_up(self, g: Galaxy, seat: int) -> None:
        """A landing has just turned it face up. `on_landing` follows."""

    async def on_landing(self, g: Galaxy, seat: int, count: int) -> None:
        """Pawns have landed, whether or not that seat was here already."""

    def on_left(self, g: Galaxy, seat: int) -> None:
        """This seat's last pawn has left."""

    async def punish(self, g: Galaxy, seat: int) -> None:
        """What breaking its rule costs, beyond the penalty of any fault."""


class SystemMoon(Moon):
    """It works for the owner of its system, whoever is on it."""

    @property
    def user(self) -> int:
        return self.system
