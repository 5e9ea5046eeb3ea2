"""Moving pawns, bringing them home, and losing them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final

from rules.core.questions import Choice, Pick
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.places import ATTACK, EX, HOLE, OUT, TRANSIT
from rules.cosmic.model.ruleset import replaceable
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.asking import ask_seat, ask_unless_forced

SHIP_LOAD: Final = 4
# Nothing takes a seat below this many pawns in the game.
FEWEST_PAWNS: Final = 6
DEFEAT: Final = "defeat"


@dataclass
class Loss:
    """Ordinary pawns on their way to the Hole. Effects may doom some, then spare some."""

    seat: int
    place: str
    count: int
    source: str
    doomed: int = 0
    spared: int = 0

    @property
    def sinking(self) -> int:
        return self.count - self.doomed - self.spared


def shift(g: Galaxy, seat: int, origin: str, to: str, count: int, extras: int = 0) -> None:
    """Move `count` pawns, `extras` of them Ex pawns, and say nothing of it."""
    if not count:
        return
    _transfer(g.pawns[seat], origin, to, count)
    if extras:
        _transfer(g.extras[seat], origin, to, extras)
    if (moon := g.moons.get(to)) and seat not in moon.holders:
        moon.hold((*moon.holders, seat))
    if (moon := g.moons.get(origin)) and origin not in g.pawns[seat]:
        moon.hold([holder for holder in moon.holders if holder != seat])
        moon.on_left(g, seat)
        if moon.is_covert or not moon.up:
            g.left_hideout[seat] = g.launches
        if not moon.holders:
            moon.turn_down(g)


def _transfer(counts: dict[str, int], origin: str, to: str, count: int) -> None:
    counts[origin] -= count
    if not counts[origin]:
        del counts[origin]
    counts[to] = counts.get(to, 0) + count


def shift_all(g: Galaxy, seat: int, origin: str, to: str) -> int:
    count = g.count(seat, origin)
    shift(g, seat, origin, to, count, g.extras[seat].get(origin, 0))
    return count


def move(g: Galaxy, seat: int, pawns: Iterable[str], to: str) -> None:
    # Moons sort last: leaving one can make Ex pawns vanish, and those must have moved by then.
    for pawn in sorted(pawns, key=g.moons.__contains__):
        place = pawn.removesuffix(EX)
        shift(g, seat, place, to, 1, place != pawn)


def vanish(g: Galaxy, seat: int, places: Iterable[str]) -> None:
    """Take this seat's Ex pawns at `places` out of the game."""
    total = 0
    for place in places:
        if count := g.extras[seat].pop(place, 0):
            total += count
            g.pawns[seat][place] -= count
            if not g.pawns[seat][place]:
                del g.pawns[seat][place]
    if total:
        g.tell("extras_vanished", seat=seat, count=total)


def ordinary(g: Galaxy, seat: int, place: str) -> int:
    return g.pawns[seat].get(place, 0) - g.extras[seat].get(place, 0)


def pawns_at(g: Galaxy, seat: int, places: Iterable[str], extras: bool = True) -> list[str]:
    """Each pawn there, by name."""
    counts, ex = g.pawns[seat], g.extras[seat]
    found: list[str] = []
    for place in places:
        if place not in ex:
            found += [place] * counts.get(place, 0)
        else:
            found += [place] * (counts[place] - ex[place])
            found += [place + EX] * ex[place] if extras else ()
    return found


def free_pawns(g: Galaxy, seat: int, extras: bool = True) -> list[str]:
    """The pawns that a seat can pick up: those on its bases, and those unlocked on moons."""
    places = g.bases(seat)
    for moon in g.moons.values():
        if seat in moon.holders and not moon.locks(seat):
            places.append(moon.place)
    return pawns_at(g, seat, places, extras)


def exposed_pawns(g: Galaxy, seat: int) -> list[str]:
    """The pawns that a rival may pick as a loss. It can't tell that a face-down moon is locked."""
    moons = [moon.place for moon in g.moons_of(seat) if not (moon.up and moon.locks(seat))]
    return pawns_at(g, seat, g.bases(seat) + moons, extras=False)


def reveal_if_locked(g: Galaxy, seat: int, pawns: Sequence[str]) -> bool:
    """Whether a rival picked a pawn that proves to be locked. Its moon then turns up."""
    locked = [moon for moon in g.moons_of(seat) if moon.place in pawns and moon.locks(seat)]
    for moon in locked:
        moon.fire(g)
    return bool(locked)


@replaceable
def reveal_locks(g: Galaxy, seat: int) -> None:
    """This seat is short of pawns for all to see, so a face-down moon that holds some turns up."""
    for moon in g.moons_of(seat):
        if moon.locks(seat) and not moon.up:
            moon.fire(g)


def pawn_limit(g: Galaxy, seat: int, reason: str, limit: int = SHIP_LOAD) -> int:
    for effect in g.acting(Effect.pawn_limit):
        limit = effect.pawn_limit(g, seat, limit, reason)
    return limit


def other_bases(g: Galaxy, seat: int, place: str) -> list[str]:
    return [base for base in g.bases(seat) if base != place]


def spread(key: str, bases: Sequence[str], least: int, most: int, count: int) -> Pick[str]:
    options = [base for base in bases for _ in range(most)]
    return Pick(key, options, least, most, about={"count": count})


async def come_home(g: Galaxy, seat: int, bases: Sequence[str] | None = None) -> None:
    """Place this seat's pawns that are in transit. With no base to go to, they are lost."""
    if TRANSIT not in g.pawns[seat]:
        return
    bases = g.bases(seat) if bases is None else bases
    count, extras = ordinary(g, seat, TRANSIT), g.extras[seat].get(TRANSIT, 0)
    if not bases:
        vanish(g, seat, [TRANSIT])
        _sink(g, seat, TRANSIT, count)
        return
    for key, number, are_extras in (("return", count, False), ("return.extra", extras, True)):
        if number:
            places = await ask_unless_forced(g, seat, spread(key, bases, number, number, number))
            for place in places:
                shift(g, seat, TRANSIT, place, 1, are_extras)
            g.tell("returned", seat=seat, places=places)


async def send_home(g: Galaxy, seat: int, *places: str) -> None:
    own = g.pawns[seat]
    for place in places:
        if place in own:
            shift_all(g, seat, place, TRANSIT)
    if TRANSIT in own:
        await come_home(g, seat)


async def send_all_home(g: Galaxy, *sides: str) -> None:
    for seat in g.in_turn():
        if not g.pawns[seat].keys().isdisjoint(sides):
            await send_home(g, seat, *sides)


def free_from_hole(g: Galaxy, seat: int, places: Sequence[str]) -> None:
    for place in places:
        shift(g, seat, HOLE, place, 1)
    if places:
        g.tell("recovered", seat=seat, places=tuple(places))


async def recover_one(g: Galaxy, seat: int) -> None:
    """The attacker may take a pawn out of the Hole, onto the ship if it has no base."""
    if HOLE in g.pawns[seat]:
        places = g.bases(seat) or [ATTACK]
        place = await ask_seat(g, seat, Choice("recover", [*places, "none"]), places[0])
        if place != "none":
            free_from_hole(g, seat, [place])


async def recover_all(g: Galaxy, seat: int) -> None:
    count, bases = g.count(seat, HOLE), g.bases(seat)
    if count and bases:
        free_from_hole(
            g, seat, await ask_unless_forced(g, seat, spread("return", bases, count, count, count))
        )


async def lose(g: Galaxy, loss: Loss, extras: int = 0) -> int:
    """Carry out a loss, and return `extras` Ex pawns. Returns how many pawns are really gone."""
    seat, place = loss.seat, loss.place
    if loss.count:
        for effect in g.acting(Effect.doom):
            effect.doom(g, loss)
        loss.doomed = min(loss.doomed, loss.count, max(0, pawns_in_game(g, seat) - FEWEST_PAWNS))
    for effect in g.acting(Effect.spare):
        if loss.sinking:
            effect.spare(g, loss)
    shift(g, seat, place, TRANSIT, loss.spared + extras, extras)
    if loss.doomed:
        g.tell("removed", seat=seat, place=place, count=loss.doomed)
        shift(g, seat, place, OUT, loss.doomed)
    _sink(g, seat, place, loss.sinking)
    if TRANSIT in g.pawns[seat]:
        await come_home(g, seat, other_bases(g, seat, place))
    return loss.count - loss.spared


def _sink(g: Galaxy, seat: int, place: str, count: int) -> None:
    if count:
        g.tell("lost", seat=seat, place=place, count=count)
        shift(g, seat, place, HOLE, count)


async def lose_all(g: Galaxy, seat: int, place: str, source: str, for_good: bool = False) -> int:
    count = ordinary(g, seat, place)
    loss = Loss(seat, place, count, source, doomed=count if for_good else 0)
    return await lose(g, loss, g.extras[seat].get(place, 0))


async def lose_these(
    g: Galaxy, seat: int, pawns: Sequence[str], source: str, for_good: bool = False
) -> int:
    gone = 0
    for place, count in Counter(pawns).items():
        gone += await lose(g, Loss(seat, place, count, source, doomed=count if for_good else 0))
    return gone


async def sacrifice(g: Galaxy, seat: int, count: int, source: str, ship: bool = False) -> int:
    """A seat loses pawns of its own choice, as far as it has them."""
    options = pawns_at(g, seat, [ATTACK] if ship else [], False) + free_pawns(g, seat, False)
    if len(options) < count:
        reveal_locks(g, seat)
        count = len(options)
    about = {"source": source, "count": count, "victim": seat}
    question = Pick("lose", options, count, count, about=about)
    # On a face-down moon, even having no choice would say that the moon is locked.
    ask = ask_seat if count and g.on_hidden_moon(seat) else ask_unless_forced
    pawns = await ask(g, seat, question)
    return await lose_these(g, seat, pawns, source)


async def pick_rivals_pawns(
    g: Galaxy, seat: int, victim: int, count: int, source: str, optional: bool = False
) -> Sequence[str]:
    while True:
        options = exposed_pawns(g, victim)
        most = min(count, len(options))
        about = {"source": source, "count": most, "victim": victim}
        question = Pick("lose.theirs", options, 0 if optional else most, most, about=about)
        pawns = await ask_unless_forced(g, seat, question)
        if not reveal_if_locked(g, victim, pawns):
            return pawns


async def lose_by_rivals_pick(
    g: Galaxy, seat: int, victim: int, count: int, source: str, optional: bool = False
) -> None:
    """A seat picks pawns for a rival to lose."""
    pawns = await pick_rivals_pawns(g, seat, victim, count, source, optional)
    await lose_these(g, victim, pawns, source)


def pawns_in_game(g: Galaxy, seat: int) -> int:
    return sum(g.pawns[seat].values()) - sum(g.extras[seat].values()) - g.count(seat, OUT)


def can_settle(g: Galaxy, seat: int, place: str) -> bool:
    """Whether this seat may put pawns on a planet without a duel."""
    return place in g.pawns[seat] or not is_covered(g, place)


def is_covered(g: Galaxy, planet: str) -> bool:
    covering = g.acting(Effect.covers)
    return bool(covering) and any(effect.covers(g, planet) for effect in covering)
