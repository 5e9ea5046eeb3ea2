"""What a position is worth, in HP. Cards are priced by their symbols, so any pack will do."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import exp
from operator import mul, sub
from typing import Final, NamedTuple

from rules.arena.cells import ANY_DIE, DOUBLE, POWER, SUM, cells_of
from rules.arena.components import Components
from rules.arena.effects import ATTACK_DAMAGE, through_shields
from rules.arena.state import JUDGES, ArenaState, Fighter

# Beyond this many, more Gnaks decide nothing.
PLENTY: Final = 13
PRICES: Final = {
    "shield": 3.0, "reinforce": 2.5, "heal": 3.0, "attack": 5.0, "star": 2.0, "draw": 2.0,
    "peek": 2.2, "dark": 1.5, "light": 1.0, "wizz": 1.5, "judge": 5.0, "green": 0.3,
    "purple": 0.5, "black": 5.0, "red": 0.0,
}  # fmt: skip
UNSEEN_PRICE: Final = 5.0


class Features(NamedTuple):
    """One side's standing, or the weight given to each part of it."""

    hp: float
    # HP again, up to the first few: the last ones count for most.
    last_hp: float
    shields: float
    gnaks: float
    first_level: float
    second_level: float
    third_level: float
    one_judge: float
    two_judges: float
    # What the next roll will buy, on average; and how much of that a Wizz spoils.
    roll: float
    jammed: float
    # What a roll would buy with any other die locked, which is the board's lasting worth.
    board: float
    red_zone: float
    black: float
    best_dark: float
    other_darks: float
    dark_out_of_reach: float
    lights: float
    # The chance that the next roll wins outright, and that it would with one more attack.
    finishes: float
    nearly_finishes: float


# Halfway between estimates and a regression on self-play.
WEIGHTS: Final = Features(
    hp=0.78, last_hp=0.45, shields=3.1, gnaks=1.4, first_level=6, second_level=3.7, third_level=1.7,
    one_judge=5.5, two_judges=7.5, roll=0.8, jammed=-1.2, board=1.3, red_zone=4, black=-6,
    best_dark=0.5, other_darks=0.4, dark_out_of_reach=0.4, lights=0.45, finishes=6,
    nearly_finishes=5,
)  # fmt: skip
# The rival rolls first, so their chances to finish weigh this much more.
URGENCY: Final = 11.0
# The log-odds of a win at the end of a turn: a constant, then for each HP of lead.
CALIBRATION: Final = (-0.489, 0.0714)

# The features, grouped by how a hint names them: the player's that rise, the rival's that fall.
OWN_GAINS: Final = {
    "health": ("hp", "last_hp"),
    "shields": ("shields",),
    "gnaks": ("gnaks",),
    "level": ("first_level", "second_level", "third_level"),
    "judges": ("one_judge", "two_judges"),
    "rolls": ("roll", "jammed", "board", "red_zone", "black"),
    "cards": ("best_dark", "other_darks", "dark_out_of_reach", "lights"),
    "threat": ("finishes", "nearly_finishes"),
}
RIVALS_LOSSES: Final = {
    "damage": ("hp", "last_hp", "shields"),
    "judges": OWN_GAINS["judges"],
    "hindrance": OWN_GAINS["rolls"],
    "safety": OWN_GAINS["threat"],
}
NOTICEABLE: Final = 0.5


def win_chance(lead: float) -> float:
    base, per_hp = CALIBRATION
    return 1 / (1 + exp(-base - per_hp * lead))


class DiceOptions(NamedTuple):
    """The parts of a fighter that decide what its next roll can buy."""

    alien: str
    slots: tuple[str | None, ...]
    covered: tuple[str, ...]
    level: int
    # The face that will be locked on the next turn.
    locked: int | None


class Evaluator:
    def __init__(self, pack: Components) -> None:
        self.pack = pack
        self._uses = lru_cache(256)(self._uses_of_each_roll)
        self._roll = lru_cache(8192)(self._worth_of_a_roll)
        self._threat = lru_cache(8192)(self._chances_to_finish)
        self._hand = lru_cache(4096)(self._worth_of_a_hand)

    def lead(self, g: ArenaState, seat: int) -> float:
        """How far `seat` is ahead, were its turn to end now."""
        mine, theirs = g.fighters[seat], g.fighters[1 - seat]
        ahead, behind = self.features(mine, theirs), self.features(theirs, mine)
        lead: float = sum(map(mul, WEIGHTS, map(sub, ahead, behind)))
        return lead - URGENCY * (behind.finishes + behind.nearly_finishes)

    def gains(self, before: ArenaState, after: ArenaState, seat: int) -> list[str]:
        """What raises the lead of `seat` from one position to the other, the largest first."""
        totals: defaultdict[str, float] = defaultdict(float)
        for side, names, sign in ((seat, OWN_GAINS, 1), (1 - seat, RIVALS_LOSSES, -1)):
            old, new = (
                self.features(g.fighters[side], g.fighters[1 - side]) for g in (before, after)
            )
            for name, fields in names.items():
                for field in fields:
                    change = getattr(new, field) - getattr(old, field)
                    totals[name] += sign * getattr(WEIGHTS, field) * change
        noticeable = [name for name, gain in totals.items() if gain >= NOTICEABLE]
        return sorted(noticeable, key=totals.__getitem__, reverse=True)

    def features(self, fighter: Fighter, rival: Fighter) -> Features:
        die = fighter.locked if fighter.marked is None else fighter.marked
        locked = None if die is None else fighter.dice[die]
        level, gnaks = fighter.level, min(fighter.gnaks, PLENTY)
        board = DiceOptions(fighter.alien, fighter.slots, fighter.covered, level, locked)
        clear = board._replace(covered=()) if board.covered else board
        roll = self._roll(clear, gnaks)
        judge_wins = fighter.judges > 0 and fighter.judges + rival.judges == JUDGES - 1
        return Features(
            fighter.hp,
            min(fighter.hp, 8),
            fighter.shields,
            gnaks,
            level >= 1,
            level >= 2,
            level >= 3,
            fighter.judges >= 1,
            fighter.judges >= 2,
            roll,
            roll - self._roll(board, gnaks),
            self._roll(DiceOptions(fighter.alien, fighter.slots, (), level, 0), gnaks),
            locked is not None and not fighter.black,
            fighter.black,
            *self._hand(fighter.hand, level, gnaks, None in fighter.slots),
            *self._threat(board, gnaks, rival.hp, rival.shields, judge_wins),
        )

    def price(self, symbols: Iterable[str], gnaks: int) -> float:
        by_gnaks = {"gnak_attack": 0.6 + 0.9 * gnaks, "gnak_heal": 0.5 * gnaks}
        return sum([by_gnaks.get(symbol) or PRICES[symbol] for symbol in symbols])

    def _uses_of_each_roll(self, board: DiceOptions) -> list[list[tuple[str, ...]]]:
        """For each equally likely roll, the symbols of each way to spend it."""
        fighter = Fighter(board.alien, slots=board.slots)
        symbols: dict[str, tuple[str, ...]] = {}
        cells = cells_of(fighter, self.pack)
        for cell in cells.keys() - board.covered:
            card = fighter.card_in(cell)
            own = self.pack.alien[board.alien].power if cell == POWER else (cell,)
            symbols[cell] = self.pack.cards[card].symbols if card else own

        def opened(faces: tuple[int, ...], double: bool, way: int | str) -> list[str]:
            ways = (
                (cell, need.payments(faces, double, board.level)) for cell, need in cells.items()
            )
            return [cell for cell, payments in ways if way in payments and cell in symbols]

        by_face = {face: opened((face,), False, face) for face in ANY_DIE}
        by_double = opened((0,), True, DOUBLE)
        if board.locked is not None:
            return [
                [symbols[cell] for cell in by_face[face] + by_double * (face == board.locked)]
                for face in ANY_DIE
            ]
        rolls = []
        for one in ANY_DIE:
            for other in range(one, 7):
                uses = [symbols[cell] for cell in opened((one, other), False, SUM)]
                for first in by_face[one] + by_double * (one == other):
                    uses += [symbols[first] + symbols[c] for c in by_face[other] if c != first]
                rolls += [uses] * (1 if one == other else 2)
        return rolls

    def _worth_of_a_roll(self, board: DiceOptions, gnaks: int) -> float:
        rolls = self._uses(board)
        return sum(
            [max([self.price(use, gnaks) for use in uses], default=0) for uses in rolls]
        ) / len(rolls)

    def _chances_to_finish(
        self, board: DiceOptions, gnaks: int, hp: int, shields: int, judge_wins: bool
    ) -> tuple[float, float]:
        damage = {"attack": ATTACK_DAMAGE, "gnak_attack": gnaks}

        def left_after(symbols: tuple[str, ...]) -> int:
            if judge_wins and "judge" in symbols:
                return 0
            health, guard = hp, shields
            for symbol in symbols:
                if symbol in damage:
                    broken, lost = through_shields(damage[symbol], guard)
                    health, guard = health - lost, guard - broken
            return health + guard * ATTACK_DAMAGE if health > 0 else 0

        lefts = [min(map(left_after, uses), default=hp) for uses in self._uses(board)]
        return lefts.count(0) / len(lefts), sum([left <= ATTACK_DAMAGE for left in lefts]) / len(
            lefts
        )

    def _worth_of_a_hand(
        self, hand: tuple[str, ...], level: int, gnaks: int, has_room: bool
    ) -> tuple[float, float, float, float]:
        darks, later, lights = [], [], []
        for card in hand:
            if light := self.pack.light_cards.get(card):
                odds = (len(light.faces) + light.double + len(light.sums) / 2) / 6
                lights.append(max(self.price(light.symbols, gnaks + 2) - 2.5, 0) * odds * 2)
            elif dark := self.pack.dark_cards.get(card):
                price = self.price(dark.symbols, gnaks)
                if dark.level <= level:
                    darks.append(price)
                else:
                    later.append(price / (dark.level - level))
            else:
                darks.append(UNSEEN_PRICE)
        darks.sort(reverse=True)
        return (
            sum(darks[:1]),
            _discounted_sum(darks[1:]),
            _discounted_sum(later),
            _discounted_sum(lights) * has_room,
        )


evaluator_for = lru_cache(2)(Evaluator)


def _discounted_sum(prices: list[float]) -> float:
    """Cards are played one or two a turn, so each further one is worth less."""
    return sum([price * 0.6**rank for rank, price in enumerate(sorted(prices, reverse=True))])
