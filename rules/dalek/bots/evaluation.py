"""How good a position is for the team, as the next Dalek phase begins. The unit is about a life."""

from functools import lru_cache
from math import exp
from typing import Final

from rules.dalek.components import Components, letters
from rules.dalek.dice import BITS, mask, odds
from rules.dalek.sector import EDGE, LINES, STEPS, TILES, TOUCHED
from rules.dalek.state import Dalek, Siege

WON: Final = 150.0
LOST: Final = -500.0

DALEK: Final = 6.0
# On top of that, for one that dice alone never beat.
TOUGHNESS: Final = 4.0
EXTRA_DAMAGE: Final = 2.5
WEAPON_TRICKS: Final[dict[str | None, float]] = {"prison": 3.0, "engine": 1.0}
HELD_PIECE: Final = 3.0
# By the number of Daleks in play.
CROWD: Final = (0, 0, 0, 0, 0.5, 1.5, 3.5, 7, 13, 23, 40, 75)
PAWN_STEP: Final = 0.8
# By how many more zones it takes to lose.
RUINS: Final = (200.0, 24.0, 8.0, 0.0, -4.0)
MISSED_ALLIES: Final = {"oods": 10.0, "gallifrey": 5.0, "torchwood": 4.0}

LIFE: Final = 0.7
ALIVE: Final = 5.0
# The share of a next incarnation's life that counts while its Time Lord waits for it.
REGENERATION: Final = 0.25
# The fear of all dying, which falls by a factor of e with each `COMFORT` lives in the team.
EXTINCTION: Final = 90.0
COMFORT: Final = 8.0
LAST_STANDING: Final = 12.0

TOKEN: Final = 1.3
SECOND_TOKEN: Final = 0.5
NEUTRALISER: Final = 4.5
TRAP: Final = 6.5
# A Dalek within reach is a chance to fight; Davros within reach is a chance to win.
REACH: Final = 2.0
DAVROS_REACH: Final = 25.0
# Tokens gain in worth over this many draws before Davros.
PREPARATION: Final = 10

# By how many turns away a Time Lord's own is: how much of what is foreseen for it will hold, and
# how many more volleys they must expect where they stand, after the first.
FORESIGHT: Final = (1.0, 0.65, 0.45, 0.35)
VOLLEYS: Final = (0.0, 0.55, 0.9, 1.1)


class Judge:
    def __init__(self, components: Components) -> None:
        self.die = components.die
        self._cards = tuple(
            mask(letters(card)) for cards in components.daleks.values() for card in cards
        )

    def worth(self, g: Siege) -> float:
        order = g.living()
        if order[0] == g.active:
            order.append(order.pop(0))
        return (
            self._horde(g, order)
            + _zones(g, order)
            + _lives(g, order)
            + self._supplies(g)
            + self._davros(g, order)
        )

    def token(self, g: Siege) -> float:
        return TOKEN * (1 + max(0, 1 - max(g.until_davros, 0) / PREPARATION))

    def arrival(self, g: Siege) -> float:
        """The cost of one more Dalek, yet unknown."""
        count = len(g.daleks)
        if count + 1 == len(CROWD) or g.until_bomb == 1:
            return -LOST
        return DALEK + TOUGHNESS * 0.6 + CROWD[count + 1] - CROWD[count]

    def _horde(self, g: Siege, order: list[int]) -> float:
        worth = -CROWD[len(g.daleks)]
        targets = dict.fromkeys(TILES, 0.0)
        for slot, dalek in g.daleks.items():
            chance = _odds_against(self.die, dalek, g.waived)
            targets[LINES[slot][0]] += chance
            worth -= DALEK + TOUGHNESS * (1 - chance)
            if dalek.weapon:
                worth -= EXTRA_DAMAGE * (g.damage(dalek) - 1) + HELD_PIECE * len(dalek.holds)
                worth -= WEAPON_TRICKS.get(dalek.weapon, 0)
        for seat, foresight in zip(order, FORESIGHT, strict=False):
            worth += REACH * foresight * max([targets[to] for to in STEPS[g.lords[seat].tile]])
        free = {BITS[colour] for slot, colour in g.slot_colours.items() if slot not in g.daleks}
        return worth - 2 * DALEK * _off_colour(self._cards, sum(free))

    def _supplies(self, g: Siege) -> float:
        worth, token = TRAP * len(g.traps), self.token(g)
        for lord in g.lords:
            colours = len(set(lord.tokens))
            worth += token * colours + SECOND_TOKEN * (len(lord.tokens) - colours)
            worth += NEUTRALISER * lord.neutralisers
        return worth

    def _davros(self, g: Siege, order: list[int]) -> float:
        if g.until_davros > 0 or (slot := g.davros_slot()) is None:
            return 0
        front, worth = LINES[slot][0], 0.0
        for seat, foresight in zip(order[: g.until_bomb - 1], FORESIGHT, strict=False):
            lord = g.lords[seat]
            tokens = lord.tokens + g.tokens_on(front)
            near = 1 if lord.tile == front or _can_step(g, seat, front) else 0.3
            worth += near * foresight * _odds_against(self.die, g.daleks[slot], g.waived, tokens)
        return DAVROS_REACH * worth


def _can_step(g: Siege, seat: int, tile: int) -> bool:
    return tile in STEPS[g.lords[seat].tile] and not g.is_held(seat)


def _zones(g: Siege, order: list[int]) -> float:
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


def _lives(g: Siege, order: list[int]) -> float:
    """The next volley is certain. The TARDIS will have left before the others."""
    standing = {g.lords[seat].tile for seat in order}
    first, later = dict.fromkeys(standing, 0), dict.fromkeys(standing, 0)
    for slot, dalek in g.daleks.items():
        sheltered = False
        for tile in LINES[slot]:
            if tile in standing:
                damage = g.damage(dalek)
                later[tile] += damage
                first[tile] += 0 if sheltered else damage
                break
            sheltered = sheltered or tile == g.tardis
    worth = total = 0.0
    survivors = 0
    for seat, volleys in zip(order, VOLLEYS, strict=False):
        lord = g.lords[seat]
        if lord.life > first[lord.tile]:
            life = lord.life - first[lord.tile] - volleys * later[lord.tile]
            worth += ALIVE + LIFE * life
            total += max(life, 0)
            survivors += 1
        else:
            worth -= TOKEN * len(lord.tokens)
    if not survivors:
        return LOST / 2
    worth += REGENERATION * LIFE * sum([lord.full_life for lord in g.lords if not lord.life])
    return worth - EXTINCTION * exp(-total / COMFORT) - LAST_STANDING * (survivors == 1)


@lru_cache(maxsize=8192)
def _odds_against(die: str, dalek: Dalek, waived: str | None, tokens: str = "") -> float:
    return odds(die, [dalek], waived, tokens).every


@lru_cache(maxsize=256)
def _off_colour(cards: tuple[int, ...], free: int) -> float:
    """The chance that a card has none of the free slots' colours."""
    return sum([not card & free for card in cards]) / len(cards)
