"""Each seat's chances of winning between two duels, from its pawns, its hand and the turn."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import exp
from typing import Final, NamedTuple, TypeAlias

from rules.cosmic.bots.strong.hands import HandValue, hand_features, style_of
from rules.cosmic.bots.strong.weights import POSITION, Features, weigh
from rules.cosmic.bots.values import SOON_OPEN, moon_worth
from rules.cosmic.model.places import ATTACK, DEFENCE, HOLE, OUT, PLANETS, SYSTEM_OF, TRANSIT
from rules.cosmic.model.state import Galaxy
from rules.cosmic.phases.victory import bases_needed

# How many pawns a seat has at each place.
Pawns: TypeAlias = Mapping[str, int]

SHARED_WIN: Final = 0.95
# A rival's win is not always a loss, since wins can be shared.
_NOT_SHARED: Final = exp(-POSITION["shared"])
# A seat with fewer free pawns than this feels each loss more.
FEW_PAWNS: Final = 11
# Garrisons larger than this are no safer.
FULL_GARRISON: Final = 4
# What one base adds to the log of a seat's odds, from the first to the fourth on average.
BASE: Final = (POSITION["short.1"] - POSITION["short.5"]) / 4
# The wait of the attacker in its second duel. In its first, it is 0.
AGAIN: Final = -1


class Standing(NamedTuple):
    """One seat's pawns, summed up."""

    score: float
    # The landings that it still needs.
    short: int
    foreign: frozenset[str]
    # Its home planets that it has left, where anyone may land unopposed.
    vacant: frozenset[str]


def _brought_home(pawns: Pawns) -> dict[str, int]:
    """With those that are in flight put on the thinnest bases."""
    placed = dict(pawns)
    flying = placed.pop(ATTACK, 0) + placed.pop(DEFENCE, 0) + placed.pop(TRANSIT, 0)
    if flying:
        bases = [place for place in placed if place in SYSTEM_OF] or [HOLE]
        placed.setdefault(bases[0], 0)
        for _ in range(flying):
            placed[min(bases, key=placed.__getitem__)] += 1
    return placed


def pawn_features(g: Galaxy, seat: int, pawns: Pawns) -> tuple[Features, Standing]:
    """The standing's score is left at 0."""
    features: dict[str, float] = {"lucre": g.lucre[seat], "moons": 0}
    foreign, homes, free, needed = [], 0, 0, bases_needed(g, seat)
    for place, count in _brought_home(pawns).items():
        system = SYSTEM_OF.get(place)
        if system is not None:
            if system == seat:
                homes += 1
            else:
                foreign.append(place)
            for name in _garrison(system == seat, count):
                features[name] = features.get(name, 0) + 1
        elif place in (HOLE, OUT):
            features[place] = count
            continue
        elif moon := g.moons.get(place):
            features["moons"] += moon_worth(moon, seat, len(g.seats))
            needed -= moon.name in ("basis", "quarta")
            if moon.locks(seat) and moon.name not in SOON_OPEN:
                continue
        free += count
    short = max(needed - len(foreign), 0)
    if any(moon.name == "sine_qua_non" and at not in pawns for at, moon in g.moons.items()):
        features["lacks_sine_qua_non"] = 1
        short += 1
    features[f"short.{min(short, 5)}"] = 1
    features["free"], features["few_free"] = free, max(FEW_PAWNS - free, 0)
    spare_homes = homes - (2 if len(g.seats) == 2 else 3)
    if spare_homes >= 0 and "powers" in g.inventory.features:
        features |= _power_features(g, seat, spare_homes)
    vacant = [at for at in PLANETS[seat] if at not in pawns and at in g.planets]
    return features, Standing(0, short, frozenset(foreign), frozenset(vacant))


@cache
def _garrison(is_home: bool, count: int) -> tuple[str, ...]:
    """One feature for each pawn on a base, but for the first abroad, which `short` counts."""
    ranks = range(1 if is_home else 2, min(count, FULL_GARRISON) + 1)
    return tuple(f"{'home' if is_home else 'abroad'}.{rank}" for rank in ranks)


def _power_features(g: Galaxy, seat: int, spare_homes: int) -> dict[str, float]:
    features: dict[str, float] = {"power": 1, "power_at_risk": spare_homes == 0}
    for power in g.powers_of(seat):
        features[power.source] = 1
        if power.counter:
            features["experience"] = power.counter
    return features


def standing_of(g: Galaxy, seat: int, pawns: Pawns) -> Standing:
    features, standing = pawn_features(g, seat, pawns)
    return standing._replace(score=weigh(POSITION, features))


def turn_features(wait: int, short: int) -> tuple[Features, ...]:
    """The features of a seat's place in the turn, alone and then to be multiplied by its best
    play, by its second best, and by its openings."""
    when = "again" if wait == AGAIN else str(wait)
    need = ("last", "two", "more")[min(short, 3) - 1]
    is_attacking = wait <= 0
    return (
        {f"wait.{when}": 1, f"wait.{when}.{need}": 1},
        {"best": 1, f"best.{need}": 1, "best.now": is_attacking, f"best.now.{need}": is_attacking},
        {"second": 1, f"second.{need}": 1, "second.now": wait == 0},
        {"opening": 1, f"opening.{need}": 1, "opening.now": is_attacking},
    )


@cache
def _turn_weights(wait: int, short: int) -> tuple[float, ...]:
    return tuple(weigh(POSITION, features) for features in turn_features(wait, short))


@cache
def waits(seats: int, attacker: int, again: bool) -> tuple[int, ...]:
    """By seat, how far off its turn is, in quarters of a round."""
    ranks = [(seat - attacker) % seats for seat in range(seats)]
    return tuple(min(max(rank * 4 // seats, 1), 3) if rank else AGAIN * again for rank in ranks)


def openings(standings: Sequence[Standing], seat: int) -> float:
    """Of every four discs, how many would give this seat a new base with no fight."""
    held, systems = standings[seat].foreign, 0
    for owner, other in enumerate(standings):
        if other.vacant and owner != seat and not other.vacant <= held:
            systems += 1
    return systems * 4 / len(standings)


def seat_features(g: Galaxy) -> Iterator[Features]:
    """For the fit: all that `Position` weighs, spelt out for each seat."""
    parts = [pawn_features(g, seat, g.pawns[seat]) for seat in g.seats]
    standings = [standing for _, standing in parts]
    wait_of = waits(len(g.seats), g.turn, g.duels_this_turn > 1)
    for seat, (of_pawns, standing) in enumerate(parts):
        best, second, of_hand = hand_features(g.hands[seat], style_of(g, seat))
        features = {**of_pawns, **of_hand}
        factors = 1, best, second, openings(standings, seat)
        groups = turn_features(wait_of[seat], max(standing.short, 1))
        for factor, group in zip(factors, groups, strict=True):
            features |= {name: factor * value for name, value in group.items()}
        yield features


class Position:
    """Every seat's chances of winning the game, between two duels.

    `attacker` leads the next duel, its second if `again`. `extra` is in bases, by seat.
    """

    def __init__(
        self,
        standings: Sequence[Standing],
        hands: Sequence[HandValue],
        attacker: int,
        again: bool,
        extra: Mapping[int, float],
    ) -> None:
        self.standings = standings
        self.winners = [seat for seat, each in enumerate(standings) if not each.short]
        # By seat: the log of its odds but for its hand, and the weights of its two best plays.
        self._terms: list[tuple[float, float, float]] = []
        self._odds: list[float] = []
        if self.winners:
            return
        is_open = any(each.vacant for each in standings)
        for seat, wait in enumerate(waits(len(standings), attacker, again)):
            own, hand = standings[seat], hands[seat]
            turn, best, second, opening = _turn_weights(wait, own.short)
            score = own.score + turn + BASE * extra.get(seat, 0)
            if is_open:
                score += opening * openings(standings, seat)
            self._terms.append((score, best, second))
            self._odds.append(exp(score + best * hand.best + second * hand.second + hand.rest))
        self._total = sum(self._odds)

    def chance(self, seat: int, hand: HandValue | None = None) -> float:
        """That this seat wins the game, if need be with another hand."""
        if self.winners:
            return 0 if seat not in self.winners else 1 if len(self.winners) == 1 else SHARED_WIN
        odds = self._odds[seat]
        against = (self._total - odds) * _NOT_SHARED
        if hand:
            score, best, second = self._terms[seat]
            odds = exp(score + best * hand.best + second * hand.second + hand.rest)
        return odds / (odds + against)
