"""How good a position is for the team, as the next Dalek phase begins. The unit is about a life.

The weights are estimates, not fitted. `benchmarks.coop_study` measures a change.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import exp
from typing import Final

from rules.dalek.components import DAVROS, Components, card_of, letters
from rules.dalek.dice import BITS, mask, odds
from rules.dalek.sector import EDGE, LINES, STEPS, TILES, TOUCHED
from rules.dalek.state import Dalek, DalekState

WON: Final = 150.0
LOST: Final = -500.0
# The terms of a score, as a hint names them.
PARTS: Final = ("daleks", "zones", "lives", "supplies", "davros")

DALEK: Final = 6.0
# On top of that, for one that dice alone never beat.
TOUGHNESS: Final = 4.0
EXTRA_DAMAGE: Final = 2.5
WEAPON_TRICKS: Final[Mapping[str | None, float]] = {"prison": 3.0, "engine": 1.0}
HELD_PIECE: Final = 3.0
# By the number of Daleks in play.
CROWD: Final = (0, 0, 0, 0.5, 1.5, 3.5, 6.5, 11, 18, 29, 47, 82)
# A Dalek within reach is a chance to fight.
REACH: Final = 2.0

PAWN_STEP: Final = 0.8
# By how many more zones it takes to lose.
RUINS: Final = (200.0, 24.0, 8.0, 0.0, -4.0)
MISSED_ALLIES: Final = {"oods": 10.0, "gallifrey": 14.0, "torchwood": 10.0}

LIFE: Final = 0.7
ALIVE: Final = 4.0
# The share of a next incarnation's life that counts while its Time Lord waits for it. A team whose
# lives all run low together can't recover, so dying early is worth something.
REGENERATION: Final = 0.3
# The fear of all dying, which falls by a factor of e with each `COMFORT` lives in the team.
EXTINCTION: Final = 110.0
COMFORT: Final = 9.0
LAST_STANDING: Final = 14.0

TOKEN: Final = 1.5
SECOND_TOKEN: Final = 0.5
NEUTRALISER: Final = 5.5
TRAP: Final = 7.5
# The SSS's marker helps against every Dalek to come, whatever its colour.
WAIVER: Final = 9.0

# What each Time Lord's chance to beat Davros is worth: once he is here, and on the eve.
DAVROS_HERE, DAVROS_DUE = 45.0, 14.0
# The share of that which counts from more than a step away.
FAR_FROM_DAVROS: Final = 0.4
# The team starts to prepare this many draws before he comes.
PREPARATION: Final = 10

# By how many turns away a Time Lord's own is: how much of what is foreseen for it will hold, and
# how many more volleys they must expect where they stand, after the first.
FORESIGHT: Final = (1.0, 0.65, 0.45, 0.35)
VOLLEYS: Final = (0.0, 0.55, 0.9, 1.1)

# The log-odds of a win: a constant, then for each point of score, and for each draw to Davros.
CALIBRATION: Final = (3.17, 0.0348, -0.0568)


def win_chance(score: float, g: DalekState) -> float:
    if score >= WON:
        return 1.0
    base, per_point, per_draw = CALIBRATION
    return 1 / (1 + exp(-base - per_point * score - per_draw * max(g.until_davros, 0)))


class Evaluator:
    """Scores positions.

    `emphasis` names one of `PARTS` to weigh a little more, to see what a choice owes to it.
    """

    def __init__(self, components: Components, emphasis: str | None = None) -> None:
        self.die = components.die
        self._emphasis = None if emphasis is None else PARTS.index(emphasis)
        self._davros = Dalek.of(card_of(DAVROS, components.davros.colours))
        self._cards = tuple(
            mask(letters(card)) for cards in components.daleks.values() for card in cards
        )
        self._weapons = components.weapons
        self._threat = lru_cache(1024)(self._threat_of)
        self._off_colour = lru_cache(64)(self._chance_off_colour)

    def score(self, g: DalekState) -> float:
        order = g.living()
        if order[0] == g.active:
            order.append(order.pop(0))
        parts = (
            self._daleks(g, order),
            _zones(g, order),
            _lives(g, order),
            _supplies(g),
            self._against_davros(g, order),
        )
        return sum(parts) if self._emphasis is None else sum(parts) + parts[self._emphasis] / 10

    def token(self, g: DalekState) -> float:
        """One more token for the active Time Lord, of a colour that they lack."""
        if not (due := _davros_weight(g)):
            return TOKEN
        held = g.lord.tokens
        more = held + next((c for c in g.in_supply() if c not in held and c != g.waived), "")
        now, then = (_odds_against(self.die, self._davros, g.waived, t) for t in (held, more))
        return TOKEN + due * FORESIGHT[2] * (then - now)

    def arrival(self, g: DalekState) -> float:
        """The cost of one more Dalek, yet unknown."""
        count = len(g.daleks)
        if count + 1 == len(CROWD) or g.until_bomb == 1:
            return -LOST
        return DALEK + TOUGHNESS * 0.6 + CROWD[count + 1] - CROWD[count]

    def _daleks(self, g: DalekState, order: list[int]) -> float:
        score = -CROWD[len(g.daleks)]
        targets = [0.0] * (len(TILES) + 1)
        for slot, dalek in g.daleks.items():
            cost, chance = self._threat(dalek, g.waived)
            score -= cost
            targets[LINES[slot][0]] += chance
        for seat, foresight in zip(order, FORESIGHT, strict=False):
            score += REACH * foresight * max(map(targets.__getitem__, STEPS[g.lords[seat].tile]))
        free = {BITS[colour] for slot, colour in g.slot_colours.items() if slot not in g.daleks}
        return score - 2 * DALEK * self._off_colour(sum(free))

    def _threat_of(self, dalek: Dalek, waived: str | None) -> tuple[float, float]:
        """What a Dalek costs, and the chance to beat it on dice alone."""
        chance = _odds_against(self.die, dalek, waived)
        cost = DALEK + TOUGHNESS * (1 - chance) + HELD_PIECE * len(dalek.holds)
        if dalek.weapon:
            cost += EXTRA_DAMAGE * (self._weapons[dalek.weapon].damage - 1)
        return cost + WEAPON_TRICKS.get(dalek.weapon, 0), chance

    def _chance_off_colour(self, free: int) -> float:
        """The chance that a card has none of the free slots' colours."""
        return sum([not card & free for card in self._cards]) / len(self._cards)

    def _against_davros(self, g: DalekState, order: list[int]) -> float:
        if not (weight := _davros_weight(g)):
            return 0
        slot, score = g.davros_slot(), 0.0
        for seat, foresight in zip(order[: g.until_bomb - 1], FORESIGHT, strict=False):
            tokens, share = g.lords[seat].tokens, FORESIGHT[1]
            if slot:
                front = LINES[slot][0]
                tokens += g.tokens_on(front)
                share = foresight if _can_reach(g, seat, front) else foresight * FAR_FROM_DAVROS
            score += share * _odds_against(self.die, self._davros, g.waived, tokens)
        return weight * score


def _davros_weight(g: DalekState) -> float:
    draws = g.until_davros
    return DAVROS_HERE if draws <= 0 else DAVROS_DUE * max(0, 1 - draws / PREPARATION)


def _can_reach(g: DalekState, seat: int, tile: int) -> bool:
    here = g.lords[seat].tile
    return tile == here or (tile in STEPS[here] and not g.is_held(seat))


def _supplies(g: DalekState) -> float:
    score = TRAP * len(g.traps) + (WAIVER if g.waived else 0)
    for lord in g.lords:
        colours = len(set(lord.tokens))
        score += TOKEN * colours + SECOND_TOKEN * (len(lord.tokens) - colours)
        score += NEUTRALISER * lord.neutralisers
    return score


def _zones(g: DalekState, order: list[int]) -> float:
    """Plays out one round of advances, with everyone staying where they are."""
    left = g.fatal_ruins - len(g.ruins)
    cost = RUINS[left] + sum([MISSED_ALLIES.get(g.allies[tile], 0) for tile in g.ruins])
    steps = {slot: dalek.step for slot, dalek in g.daleks.items()}
    step_cost = PAWN_STEP * (1 + len(g.ruins) / 2)
    cost += step_cost * sum(steps.values())
    for seat, foresight in zip(order, FORESIGHT, strict=False):
        for slot in TOUCHED[g.lords[seat].tile]:
            if slot not in steps:
                continue
            if steps[slot] < EDGE:
                steps[slot] += 1
                cost += foresight * step_cost
            elif left and (tile := g.next_ruin(slot)):
                steps[slot], left = 0, left - 1
                loss = RUINS[left] - RUINS[left + 1] + MISSED_ALLIES.get(g.allies[tile], 0)
                cost += foresight * loss
    return -cost


def _lives(g: DalekState, order: list[int]) -> float:
    """The next volley is certain. The TARDIS will have left before the others."""
    first, later = _damage_by_tile(g, order)
    score = total = 0.0
    survivors, waiting = 0, sum([lord.full_life - 1 for lord in g.lords])
    for seat, volleys in zip(order, VOLLEYS, strict=False):
        lord = g.lords[seat]
        if lord.life <= first[lord.tile]:
            score -= TOKEN * len(lord.tokens) + NEUTRALISER * lord.neutralisers
            continue
        life = lord.life - first[lord.tile] - volleys * later[lord.tile]
        score += ALIVE + LIFE * max(life, -1)
        total += max(life, 0)
        survivors += 1
        waiting -= lord.full_life - 1
    if not survivors:
        return LOST / 2
    # It takes a survivor with some life left to bring the others back.
    reserve = min(REGENERATION * waiting, total / 2)
    score += LIFE * reserve - EXTINCTION * exp(-(total + reserve) / COMFORT)
    return score - LAST_STANDING * (survivors == 1 < len(g.lords))


def _damage_by_tile(g: DalekState, order: list[int]) -> tuple[dict[int, int], dict[int, int]]:
    """For each tile with a Time Lord: the next volley, and one without the TARDIS's shelter."""
    first = {g.lords[seat].tile: 0 for seat in order}
    later = first.copy()
    for slot, dalek in g.daleks.items():
        sheltered = False
        for tile in LINES[slot]:
            if tile in first:
                damage = g.damage(dalek) if dalek.weapon else 1
                later[tile] += damage
                first[tile] += 0 if sheltered else damage
                break
            sheltered = sheltered or tile == g.tardis
    return first, later


@lru_cache(maxsize=8192)
def _odds_against(die: str, dalek: Dalek, waived: str | None, tokens: str = "") -> float:
    return odds(die, [dalek], waived, tokens).every
