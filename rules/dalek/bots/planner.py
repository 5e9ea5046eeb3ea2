"""What each choice of a turn is worth, found by trying it on a copy of the position."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from functools import cached_property, lru_cache
from typing import Any, Final

from rules.core.flow import GameOver
from rules.core.questions import Choice, Menu, Value
from rules.dalek.allies import ALLIES, Request, offers
from rules.dalek.dice import all_rolls, leftovers, needs_of, odds, ways_to_win
from rules.dalek.fight import Targets, targets_from
from rules.dalek.judge import DALEK, LIFE, LOST, NEUTRALISER, TRAP, WON, Judge
from rules.dalek.sector import STEPS, TILES
from rules.dalek.specials import (
    PAPERS,
    SONIC_TOKENS,
    Bundle,
    bundles,
    moment,
    paper_tiles,
)
from rules.dalek.state import Dalek, Lord, Siege
from rules.dalek.turn import trap_slots
from rules.dalek.verbs import destroy, move

# What the weapon drawn after a win costs, for each Dalek that might take it.
WEAPON_RISK: Final = 0.35
# Rough gains, for what would take too long to try out.
REGROUP: Final = 3.5
WALK: Final = 1.0
# Each further token of one colour, as a share of the first.
SAME_COLOUR: Final = 0.4
# An ally asked twice in a turn has less left to give.
AGAIN: Final = 0.6

Change = Callable[..., object]


def imagine(g: Siege) -> Siege:
    """A copy that rules may be tried on, as long as they draw nothing."""
    twin = copy(g)
    twin.happenings, twin.discards, twin.spent_weapons = [], [], []
    twin.daleks = dict(g.daleks)
    twin.lords = [
        Lord(x.life, x.full_life, x.tile, x.tokens, x.neutralisers, x.fresh, x.stalled)
        for x in g.lords
    ]
    return twin


def wishes(request: Request) -> list[Value]:
    """Every whole answer to a branch's question."""
    if isinstance(request, Menu):
        return [(name, wish) for name, then in request.branches.items() for wish in wishes(then)]
    return list(request.options) if isinstance(request, Choice) else [None]


class Planner:
    """Plans from one position, `g`. Methods that take another position look a little ahead."""

    def __init__(self, judge: Judge, g: Siege, uses_specials: bool = True) -> None:
        self.judge = judge
        self.g = g
        self._uses_specials = uses_specials

    def after(
        self, g: Siege, change: Change, *args: Any, then: Callable[[Siege], float] | None = None
    ) -> float:
        """The worth of `g` once `change(g, *args)` is made, by `then` or as it stands."""
        twin = imagine(g)
        try:
            change(twin, *args)
        except GameOver as over:
            return WON if over.outcome.winners else LOST
        return (then or self.judge.worth)(twin)

    @cached_property
    def now(self) -> float:
        return self.judge.worth(self.g)

    def turn(self, g: Siege) -> float:
        """With the active Time Lord's move and action still to come."""
        if not g.lord.life or g.lord.stalled:
            return self.judge.worth(g)
        tiles = (g.lord.tile,) if g.is_held(g.active) else STEPS[g.lord.tile]
        return max([self.after(g, move, g.active, tile, "", then=self._sketch) for tile in tiles])

    def action(self, g: Siege) -> float:
        """With the action still to come."""
        idle = self.judge.worth(g)
        allies = [self.best_help(g, *offer)[0] for offer in offers(g, [g.lord.tile]).items()]
        fights = [self.fight(g, targets, idle) for targets in targets_from(g, g.lord.tile)]
        return max([idle, *allies, *fights]) + self._trap_bonus(g)

    def _sketch(self, g: Siege) -> float:
        """Like `action`, but quick: allies are taken to be worth what they are now."""
        idle, tile = self.judge.worth(g), g.lord.tile
        fights = [self.fight(g, targets, idle) for targets in targets_from(g, tile)[:1]]
        return max([idle + self._ally_gains[tile], *fights]) + self._trap_bonus(g)

    def _trap_bonus(self, g: Siege) -> float:
        ready = g.lord.neutralisers - g.lord.fresh
        return ready and bool(trap_slots(g, g.lord.tile)) * (TRAP - NEUTRALISER)

    def best_help(self, g: Siege, ally: str, request: Request) -> tuple[float, Value]:
        """The most that an ally can do, and what to ask for."""
        tried = [(self.after(g, ALLIES[ally].grant, wish), wish) for wish in wishes(request)]
        worth, wish = max(tried, key=lambda each: each[0])
        if ally in ("judoons", "oods"):
            worth -= self.judge.arrival(g)
        elif ally == "victoria":
            worth += self.judge.token(g) * (2 - len(set(g.lord.tokens)) / 4)
        elif ally == "isolus":
            worth += WALK
        return worth, wish

    def fight(self, g: Siege, targets: Targets, idle: float) -> float:
        """The expected worth of a fight, where `idle` is that of doing nothing."""
        die, token, tokens = self.judge.die, self.judge.token(g), g.tokens_on(g.lord.tile)
        daleks = [g.daleks[slot] for slot in targets]
        both = odds(die, daleks, g.waived, tokens)
        worth = idle + both.every * (self.kill(g, targets) - idle)
        if len(targets) > 1:
            alone = [odds(die, [dalek], g.waived, tokens).every - both.every for dalek in daleks]
            gains = [self.kill(g, (slot,)) - idle for slot in targets]
            either = sum(alone) - (both.some - both.every)
            worth += alone[0] * gains[0] + alone[1] * gains[1] - either * min(gains)
        if tokens:
            worth -= 1.3 * token * (both.every - odds(die, daleks, g.waived).every)
        engines = sum([dalek.weapon == "engine" for dalek in daleks])
        if engines:
            worth += LOST / 5 if g.lord.life <= engines else -LIFE * engines
        if self._uses_specials:
            gain = self.special_gains(g)
            colours = min([dalek.colours for dalek in daleks], key=len)
            worth += sum([p * _best(bundles, gain) for bundles, p in _spare_odds(die, colours)])
        return worth

    def kill(self, g: Siege, slots: Targets) -> float:
        def win(twin: Siege) -> None:
            for slot in slots:
                destroy(twin, slot, "")

        risk = 0 if g.initiation else WEAPON_RISK * (len(g.daleks) - len(slots))
        return self.after(g, win) + len(slots) * (0.8 * self.judge.token(g) - risk)

    def special_gains(self, g: Siege) -> dict[str, float]:
        token = self.judge.token(g) * (1 if len(set(g.lord.tokens)) < 5 else SAME_COLOUR)
        gains = {name: token * (1 + SAME_COLOUR * (n - 1)) for name, n in SONIC_TOKENS.items()}
        for paper in PAPERS:
            gains[paper] = max([self._ally_gains[t] for t in paper_tiles(g, paper)], default=0)
        return gains | {"regroup": REGROUP, "moment": self._moment_gain}

    def spare_gain(self, spare: Iterable[str]) -> float:
        """The most that these leftover dice can still buy."""
        gains = self.special_gains(self.g)
        return max([_best(bundles(dice), gains) for dice in spare])

    @cached_property
    def _ally_gains(self) -> dict[int, float]:
        g, gains = self.g, dict.fromkeys(TILES, 0.0)
        for ally, request in offers(g, list(TILES)).items():
            if ally == "isolus":  # too many wishes to try for an ally that may not be asked
                gain = 2 * WALK + DALEK * bool(g.traps and g.daleks) / 3
            else:
                gain = self.best_help(g, ally, request)[0] - self.now
            gains[g.tile_of(ally)] = max(gain, 0)
        return gains

    @cached_property
    def _moment_gain(self) -> float:
        return self.after(self.g, moment) - self.now


def _best(bundles: Iterable[Bundle], gains: Mapping[str, float]) -> float:
    best = 0.0
    for bundle in bundles:
        total, last = 0.0, ""
        for special in bundle:
            total += gains[special] * (AGAIN if special == last else 1)
            last = special
        best = max(best, total)
    return best


@lru_cache(maxsize=256)
def _spare_odds(die: str, colours: str) -> list[tuple[frozenset[Bundle], float]]:
    """What a fight with a plain Dalek of these colours leaves to buy, and how often."""
    daleks = [Dalek("", colours)]
    needs = needs_of(daleks, None)
    chances: dict[frozenset[Bundle], float] = {}
    for dice, chance in all_rolls(die).items():
        ways = ways_to_win(needs, dice, "")
        left = bundles(leftovers(dice, daleks, ways[0]) if ways else dice)
        chances[left] = chances.get(left, 0) + chance
    return list(chances.items())
