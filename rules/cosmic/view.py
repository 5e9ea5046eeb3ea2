"""What a viewer may see. Wherever a tuple of numbers is "by seat", its index is the seat."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from rules.core.questions import Value
from rules.core.state import REFEREE, Viewer
from rules.cosmic.model.cards import in_order
from rules.cosmic.model.effect_kinds import Moon, Power, powers_work
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.places import ATTACK, DEFENCE, HOLE, OUT, PLANETS, TRANSIT, number_of
from rules.cosmic.model.state import Duel, Galaxy, Offer
from rules.cosmic.phases.victory import Claim, bases_needed
from rules.cosmic.verbs.scoring import ScoreView

PILES = 4


class PlanetView(TypedDict):
    id: str
    system: int
    number: int
    destroyed: bool
    # By seat, Ex pawns included.
    pawns: Sequence[int]


class MoonView(TypedDict):
    id: str
    system: int
    # The number of the planet that it orbits, and for its owner the one it will move to.
    orbit: int
    next_orbit: int | None
    up: bool
    # None unless it is face up or the viewer has seen it.
    name: str | None
    pawns: Sequence[int]
    # The seats whose pawns the viewer knows to be locked here.
    locked: Sequence[int]
    switched_off: bool


class PowerView(TypedDict):
    # None while it is a secret from the viewer.
    name: str | None
    primary: bool
    revealed: bool
    on: bool
    # The Warrior's experience.
    counter: int | None


class SeatView(TypedDict):
    lucre: int
    cards: int
    hole: int
    out: int
    transit: int
    home_bases: int
    foreign_bases: int
    # Foreign planets needed to win, moons aside.
    needed: int
    # The same two counts, with Basis and Quarta if the viewer knows that the seat is on them.
    stars: int
    stars_needed: int
    powers: Sequence[PowerView]
    # Faults to be paid for at clean-up.
    faults: int
    away: bool
    blind: bool


class PlayView(TypedDict):
    seat: int
    cards: Sequence[str]
    way: str


class DuelView(TypedDict):
    number: int
    # Its rank in the attacker's turn, from 1.
    nth: int
    attacker: int
    system: int | None
    target: str | None
    defender: int | None
    attack_invited: Sequence[int]
    defence_invited: Sequence[int]
    # Pawns on each side of the ship, by seat. The defender's own are on the target.
    attack: Sequence[int]
    defence: Sequence[int]
    plays: Sequence[PlayView]
    result: str | None
    # (seat, source) of each effect that has acted, and (seat, name) of each power just revealed.
    acted: Sequence[tuple[int, str]]
    unmasked: Sequence[tuple[int, str]]


class LastDuelView(TypedDict):
    # With the ship as it was before anyone landed or returned.
    duel: DuelView
    reckoning: ScoreView | None
    # The pawns that the defeat or the failed deal cost, by seat.
    lost: Sequence[int]


class DeclarationView(TypedDict):
    seat: int
    source: str
    card: str | None
    answer: Value
    # pending, done, cancelled, fizzled or lapsed
    status: str


class OfferView(TypedDict):
    id: int
    seat: int
    give_base: str | None
    give_lucre: int
    give_count: int
    ask_base: str | None
    ask_lucre: int
    ask_count: int
    # None for all but the two mains.
    give_cards: Sequence[str] | None
    ask_cards: Sequence[str] | None


class CosmicView(TypedDict, total=False):
    """A seat that is away gets only `me` and `senses`. A blindfolded one gets `backs` too."""

    me: Viewer
    senses: Literal["table", "away", "blind"]
    # The number of cards in a blindfolded seat's hand.
    backs: int
    # See `state.Phase`.
    phase: str
    window: str | None
    planets: Sequence[PlanetView]
    moons: Sequence[MoonView]
    # (place, name) of each moon that has left the game.
    gone: Sequence[tuple[str, str]]
    # (place, source): crowned by "moon:x_doz", covered by "moon:cometa", "sauvage:dictator"'s bar.
    marks: Sequence[tuple[str, str]]
    # (seat, place, count) of the Ex pawns.
    extras: Sequence[tuple[int, str, int]]
    seats: Sequence[SeatView]
    hand: Sequence[str]
    # Every hand, for the referee alone.
    hands: Sequence[Sequence[str]]
    age: int | None
    piles: Sequence[int]
    # Oldest first.
    discard: Sequence[str]
    # The discs left to draw, by seat.
    discs: Sequence[int]
    duel: DuelView
    # From a duel's outcome until the next launch.
    last_duel: LastDuelView | None
    declared: Sequence[DeclarationView]
    reckoning: ScoreView | None
    offer: OfferView | None
    gave_up: Sequence[int]


def view(g: Galaxy, viewer: Viewer) -> CosmicView:
    if viewer is not None and g.is_absent(viewer):
        return {"me": viewer, "senses": "away"}
    if viewer is not None and viewer == g.blind:
        return {"me": viewer, "senses": "blind", "backs": len(g.hands[viewer])}
    duel = g.duel
    pawns = _pawns_by_place(g)
    nobody = (0,) * len(g.seats)
    share, spare = divmod(len(g.deck), PILES)
    seen: CosmicView = {
        "me": viewer,
        "senses": "table",
        "phase": g.phase,
        "window": duel.window,
        "planets": [
            {
                "id": place,
                "system": system,
                "number": number_of(place),
                "destroyed": place not in pawns and place not in g.planets,
                "pawns": pawns.get(place, nobody),
            }
            for system in g.seats
            for place in PLANETS[system]
        ],
        "moons": [_moon(g, m, viewer, pawns.get(m.place, nobody)) for m in g.moons.values()],
        "gone": [(moon.place, moon.name) for moon in g.gone_moons],
        "marks": [(at, e.source) for e in g.acting(Effect.mark) if (at := e.mark(g))],
        "extras": [(seat, *item) for seat in g.seats for item in sorted(g.extras[seat].items())],
        "seats": [_seat(g, seat, viewer) for seat in g.seats],
        "hand": [],
        "age": None,
        "piles": [share + (pile < spare) for pile in range(PILES)],
        "discard": tuple(g.discard),
        "discs": [g.discs.count(seat) for seat in g.seats],
        "duel": _duel(duel, pawns.get(ATTACK, nobody), pawns.get(DEFENCE, nobody)),
        "last_duel": _last_duel(g, viewer),
        "declared": [
            {
                "seat": each.seat,
                "source": each.effect.source,
                "card": each.card,
                "answer": each.answer,
                "status": each.status,
            }
            for each in duel.declared
        ],
        "reckoning": duel.score.shown() if duel.score else None,
        "offer": _offer(duel, duel.offer, viewer) if duel.offer else None,
        "gave_up": sorted(duel.gave_up),
    }
    if viewer == REFEREE:
        seen["hands"] = [in_order(hand) for hand in g.hands]
    elif viewer is not None:
        seen["hand"], seen["age"] = in_order(g.hands[viewer]), g.ages.get(viewer)
    return seen


def _pawns_by_place(g: Galaxy) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for seat, pawns in enumerate(g.pawns):
        for place, count in pawns.items():
            if place not in found:
                found[place] = [0] * len(g.seats)
            found[place][seat] = count
    return found


def _knows(viewer: Viewer, moon: Moon) -> bool:
    return moon.up or viewer == REFEREE or viewer in moon.seen_by


def _moon(g: Galaxy, moon: Moon, viewer: Viewer, pawns: Sequence[int]) -> MoonView:
    is_known = _knows(viewer, moon)
    return {
        "id": moon.place,
        "system": moon.system,
        "orbit": moon.orbit,
        "next_orbit": moon.next_orbit if viewer in (moon.system, REFEREE) else None,
        "up": moon.up,
        "name": moon.name if is_known else None,
        "pawns": pawns,
        "locked": [seat for seat in moon.holders if is_known and moon.locks(seat)],
        "switched_off": moon.switched_off,
    }


def _seat(g: Galaxy, seat: int, viewer: Viewer) -> SeatView:
    foreign, needed = len(g.foreign_bases(seat)), bases_needed(g, seat)
    claim = Claim(seat, foreign, needed)
    for moon in g.moons_of(seat):
        if _knows(viewer, moon):
            moon.support(g, claim)
    return {
        "lucre": g.lucre[seat],
        "cards": len(g.hands[seat]),
        "hole": g.count(seat, HOLE),
        "out": g.count(seat, OUT),
        "transit": g.count(seat, TRANSIT),
        "home_bases": len(g.home_bases(seat)),
        "foreign_bases": foreign,
        "needed": needed,
        "stars": claim.bases,
        "stars_needed": claim.needed,
        "powers": [_power(g, power, viewer) for power in g.powers_of(seat)],
        "faults": sum(fault.seat == seat for fault in g.faults),
        "away": seat == g.away,
        "blind": seat == g.blind,
    }


def _power(g: Galaxy, power: Power, viewer: Viewer) -> PowerView:
    is_open = power.revealed or viewer in (REFEREE, power.seat)
    return {
        "name": power.name if is_open or viewer in power.seen_by else None,
        "primary": power.primary,
        "revealed": power.revealed,
        "on": powers_work(g, power.seat, power.primary),
        "counter": power.counter if is_open else None,
    }


def _duel(duel: Duel, attack: Sequence[int], defence: Sequence[int]) -> DuelView:
    return {
        "number": duel.number,
        "nth": duel.nth,
        "attacker": duel.attacker,
        "system": duel.system,
        "target": duel.target,
        "defender": duel.defender,
        "attack_invited": duel.invited.get(ATTACK, ()),
        "defence_invited": duel.invited.get(DEFENCE, ()),
        "attack": attack,
        "defence": defence,
        "plays": [
            {"seat": seat, "cards": play.cards, "way": play.way}
            for seat, play in duel.plays.items()
        ],
        "result": duel.result,
        "acted": tuple(duel.announced),
        "unmasked": duel.unmasked,
    }


def _last_duel(g: Galaxy, viewer: Viewer) -> LastDuelView | None:
    duel = g.last_duel
    # A seat that is called back from a walk gets the present, never what it missed.
    if duel is None or (viewer is not None and viewer == g.away and duel is not g.duel):
        return None
    return {
        "duel": _duel(duel, duel.ship[ATTACK], duel.ship[DEFENCE]),
        "reckoning": duel.score.shown() if duel.score else None,
        "lost": [duel.lost.get(seat, 0) for seat in g.seats],
    }


def _offer(duel: Duel, offer: Offer, viewer: Viewer) -> OfferView:
    is_party = viewer is not None and (viewer == REFEREE or duel.is_main(viewer))
    return {
        "id": offer.id,
        "seat": offer.seat,
        "give_base": offer.give_base,
        "give_lucre": offer.give_lucre,
        "give_count": len(offer.give_cards),
        "ask_base": offer.ask_base,
        "ask_lucre": offer.ask_lucre,
        "ask_count": len(offer.ask_cards),
        "give_cards": offer.give_cards if is_party else None,
        "ask_cards": offer.ask_cards if is_party else None,
    }
