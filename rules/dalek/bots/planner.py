"""What each choice of a turn is worth, found by trying it on a copy of the position."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any, Final

from rules.core.flow import GameOver
from rules.core.questions import Choice, Menu, Value
from rules.dalek.allies import ALLIES, Request, offers
from rules.dalek.bots.evaluation import DALEK, LIFE, LOST, NEUTRALISER, TOKEN, TRAP, WON, Evaluator
from rules.dalek.bots.specials import Gains, expected_purchase
from rules.dalek.dice import odds
from rules.dalek.fight import Targets, targets_from
from rules.dalek.sector import STEPS, TILES
from rules.dalek.specials import PAPERS, SONIC_TOKENS, SPECIALS, moment, paper_tiles
from rules.dalek.state import DalekState, Lord
from rules.dalek.turn import fight_branch, trap_slots
from rules.dalek.verbs import destroy, move

# What the weapon drawn after a win costs, for each Dalek that might take it.
WEAPON_RISK: Final = 0.35
# Rough gains, for what would take too long to try out.
REGROUP: Final = 3.5
WALK: Final = 1.0
# Each further token of one colour, as a share of the first.
SAME_COLOUR: Final = 0.4

Change = Callable[..., object]


def copy_position(g: DalekState) -> DalekState:
    """A copy that rules may be tried on, as long as they draw nothing."""
    twin = object.__new__(DalekState)
    twin.__dict__.update(g.__dict__)
    twin.happenings, twin.discards, twin.spent_weapons = [], [], []
    twin.daleks = g.daleks.copy()
    twin.lords = [
        Lord(x.life, x.full_life, x.tile, x.tokens, x.neutralisers, x.fresh, x.stalled)
        for x in g.lords
    ]
    return twin


def answers_to(request: Request) -> list[Value]:
    """Every whole answer to a question, or to a branch that may have none."""
    if isinstance(request, Menu):
        branches = request.branches.items()
        return [(name, answer) for name, then in branches for answer in answers_to(then)]
    return list(request.options) if isinstance(request, Choice) else [None]


class Planner:
    """Plans from one position, `g`. Methods that take another position look a little ahead.

    It counts on the tokens of `people` against Davros only.
    """

    def __init__(
        self, evaluator: Evaluator, g: DalekState, people: Collection[int], uses_specials: bool
    ) -> None:
        self.evaluator = evaluator
        self.g = g
        self.people = people
        self._uses_specials = uses_specials

    def after(
        self,
        g: DalekState,
        change: Change,
        *args: Any,
        then: Callable[[DalekState], float] | None = None,
    ) -> float:
        """The score of `g` once `change(g, *args)` is made, by `then` or as it stands."""
        twin = copy_position(g)
        try:
            change(twin, *args)
        except GameOver as over:
            return WON if over.outcome.winners else LOST
        return (then or self.evaluator.score)(twin)

    @cached_property
    def now(self) -> float:
        return self.evaluator.score(self.g)

    def turn(self, g: DalekState) -> float:
        """With the active Time Lord's move and action still to come."""
        if not g.lord.life or g.lord.stalled:
            return self.evaluator.score(g)
        tiles = (g.lord.tile,) if g.is_held(g.active) else STEPS[g.lord.tile]
        estimate = self._estimate_action
        return max([self.after(g, move, g.active, tile, "", then=estimate) for tile in tiles])

    def action(self, g: DalekState) -> float:
        """With the action still to come."""
        return max(self.actions(g).values()) + _trap_bonus(g)

    def actions(self, g: DalekState) -> dict[str, float]:
        """The score of each branch of the action menu, on the active Time Lord's tile."""
        idle, tile = self.evaluator.score(g), g.lord.tile
        scores = {"pass": idle}
        for ally, request in offers(g, [tile]).items():
            scores[ally] = max([self.call(g, ally, wish) for wish in answers_to(request)])
        for targets in targets_from(g, tile):
            scores[fight_branch(targets)] = self.fight(g, targets, idle)
        return scores

    def _estimate_action(self, g: DalekState) -> float:
        """Like `action`, but quick: allies are taken to be worth what they are now."""
        idle, tile = self.evaluator.score(g), g.lord.tile
        fights = [self.fight(g, targets, idle) for targets in targets_from(g, tile)[:1]]
        return max([idle + self._ally_gains[tile], *fights]) + _trap_bonus(g)

    def call(self, g: DalekState, ally: str, wish: Value) -> float:
        score = self.after(g, ALLIES[ally].grant, wish)
        if ally in ("judoons", "oods"):
            return score - self.evaluator.arrival(g)
        if ally == "victoria":
            return score + self.evaluator.token(g) * (2 - len(set(g.lord.tokens)) / 4)
        return score + WALK if ally == "isolus" else score

    def usable_tokens(self, g: DalekState, targets: Targets) -> str:
        if not self.people or g.davros_slot() in targets:
            return g.tokens_on(g.lord.tile)
        lenders = [seat for seat in g.on(g.lord.tile) if seat not in self.people]
        return "".join([g.lords[seat].tokens for seat in lenders])

    def fight(self, g: DalekState, targets: Targets, idle: float) -> float:
        """The expected score of a fight, where `idle` is that of doing nothing."""
        die, tokens = self.evaluator.die, self.usable_tokens(g, targets)
        daleks = [g.daleks[slot] for slot in targets]
        both = odds(die, daleks, g.waived, tokens)
        score = idle + both.every * (self.kill(g, targets) - idle)
        if len(targets) > 1:
            alone = [odds(die, [dalek], g.waived, tokens).every - both.every for dalek in daleks]
            gains = [self.kill(g, (slot,)) - idle for slot in targets]
            either = sum(alone) - (both.some - both.every)
            score += alone[0] * gains[0] + alone[1] * gains[1] - either * min(gains)
        if tokens:
            score -= 1.3 * TOKEN * (both.every - odds(die, daleks, g.waived).every)
        if engines := sum([dalek.weapon == "engine" for dalek in daleks]):
            score += LOST / 5 if g.lord.life <= engines else -LIFE * engines
        if self._uses_specials:
            colours = min([dalek.colours for dalek in daleks], key=len)
            score += expected_purchase(die, colours, self.special_gains(g))
        return score

    def kill(self, g: DalekState, slots: Targets) -> float:
        risk = 0 if g.initiation else WEAPON_RISK * (len(g.daleks) - len(slots))
        return self.after(g, _destroy_all, slots) + len(slots) * (0.8 * TOKEN - risk)

    def special_gains(self, g: DalekState) -> Gains:
        """Rounded, so that what they are worth after a fight is seldom worked out again."""
        token = self.evaluator.token(g) * (1 if len(set(g.lord.tokens)) < 5 else SAME_COLOUR)
        gains = {name: token + TOKEN * SAME_COLOUR * (n - 1) for name, n in SONIC_TOKENS.items()}
        for paper in PAPERS:
            gains[paper] = max(map(self._ally_gains.__getitem__, paper_tiles(g, paper)), default=0)
        gains |= {"regroup": REGROUP, "moment": self._moment_gain}
        return tuple([round(2 * gains[special]) / 2 for special in SPECIALS])

    @cached_property
    def _ally_gains(self) -> dict[int, float]:
        g, gains = self.g, dict.fromkeys(TILES, 0.0)
        for ally, request in offers(g, list(TILES)).items():
            if ally == "isolus":  # too many wishes to try for an ally that may not be asked
                gain = 2 * WALK + DALEK * bool(g.traps and g.daleks) / 3
            else:
                gain = max([self.call(g, ally, wish) for wish in answers_to(request)]) - self.now
            gains[g.tile_of(ally)] = max(gain, 0)
        return gains

    @cached_property
    def _moment_gain(self) -> float:
        return self.after(self.g, moment) - self.now


def _destroy_all(g: DalekState, slots: Targets) -> None:
    for slot in slots:
        destroy(g, slot, "")


def _trap_bonus(g: DalekState) -> float:
    can_place = g.lord.neutralisers > g.lord.fresh and trap_slots(g, g.lord.tile)
    return TRAP - NEUTRALISER if can_place else 0
