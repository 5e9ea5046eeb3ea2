"""The score of each answer to each of the game's questions."""

from collections.abc import Callable
from typing import Any, Final

from rules.core.questions import Branch, Choice, Menu, Value
from rules.dalek.allies import ALLIES, walker_seat
from rules.dalek.bots.evaluation import DALEK, TOKEN, WON
from rules.dalek.bots.planner import Planner, answers_to
from rules.dalek.bots.specials import best_purchase
from rules.dalek.dalek_phase import fire
from rules.dalek.fight import GIVE_UP, Strike, lenders, spare_after
from rules.dalek.sector import TILES
from rules.dalek.specials import PAPERS, SONIC_TOKENS, after_paying, moment, movable
from rules.dalek.state import Dalek, DalekState
from rules.dalek.turn import branch_targets
from rules.dalek.verbs import gain, move, put, set_trap, spend
from rules.dalek.weapons import arm

# Between tokens that are otherwise alike, take the colour of the Daleks in play.
WANTED_COLOUR: Final = 0.1
# The cost of spending a person's token: more than a kill is worth, unless the game is at stake.
BORROWING: Final = 4 * DALEK


class Scorer:
    """Scores the answers to one question: `score` is the method that suits its key."""

    def __init__(self, planner: Planner, seat: int, question: Choice[Any] | Menu) -> None:
        self.planner = planner
        self.g = planner.g
        self.seat = seat
        self.question = question
        self.about = question.about or {}
        scorers: dict[str, Callable[[Value], float]] = {
            "equip": self._equip,
            "land": self._land,
            "ride": self._ride,
            "pilot": self._pilot,
            "move": self._move,
            "act": self._act,
            "strike": self._strike,
            "lender": self._lender,
            "arm": self._arm,
            "special": self._special,
            "regroup": self._regroup,
            "walker": self._walker,
            "trap": self._trap,
            "reward": self._token,
            "gift": self._token,
        }
        self.score = scorers[question.key]

    def scores(self) -> dict[Value, float]:
        return {answer: self.score(answer) for answer in answers_to(self.question)}

    def _after(self, change: Callable[..., object], *args: Any) -> float:
        return self.planner.after(self.g, change, *args)

    def _spare_gain(self, *spare: str) -> float:
        return best_purchase(spare, self.planner.special_gains(self.g))

    def _token(self, colour: str, count: int = 1) -> float:
        wanted = sum([colour in dalek.colours for dalek in self.g.daleks.values()])
        return self._after(gain, self.seat, colour, count) + WANTED_COLOUR * wanted

    def _equip(self, colour: str) -> float:
        return self.planner.now + WANTED_COLOUR * self.g.supply(colour)

    def _land(self, slot: str) -> float:
        dalek = Dalek.of(self.about["card"])
        if self.g.phase != "daleks":
            return self._after(put, slot, dalek)

        def land_and_fire(g: DalekState) -> None:
            put(g, slot, dalek)
            fire(g)

        return self.planner.after(self.g, land_and_fire, then=self.planner.turn)

    def _travel(self, tile: int, tardis: int | None) -> float:
        def travel(g: DalekState) -> None:
            g.tardis = tardis
            move(g, self.seat, tile, "")

        then = self.planner.turn if self.seat == self.g.active else None
        return self.planner.after(self.g, travel, then=then)

    def _ride(self, rides: bool) -> float:
        tile = self.about["tile"] if rides else self.g.lords[self.seat].tile
        return self._travel(tile, self.g.tardis)

    def _pilot(self, tile: int) -> float:
        return self._travel(tile, tile)

    def _move(self, tile: int) -> float:
        return self.planner.after(self.g, move, self.seat, tile, "", then=self.planner.action)

    def _act(self, answer: Branch) -> float:
        branch, wish = answer
        if targets := branch_targets(branch):
            return self.planner.fight(self.g, targets, self.planner.now)
        return self.planner.call(self.g, branch, wish) if branch in ALLIES else self.planner.now

    def _strike(self, strike: Strike) -> float:
        g, planner = self.g, self.planner
        slots, tokens = strike
        if g.davros_slot() in slots:
            return WON
        specials = self._spare_gain(spare_after(g, strike))
        if strike == GIVE_UP:
            return planner.now + specials
        paid = 0.0
        for colour in tokens:
            paid += max([self._spending(seat, colour) for seat in lenders(g, colour)]) - planner.now
        return planner.kill(g, slots) + min(paid, -TOKEN * len(tokens) / 2) + specials

    def _lender(self, seat: int) -> float:
        return self._spending(seat, self.about["colour"])

    def _spending(self, seat: int, colour: str) -> float:
        return self._after(spend, seat, colour) - BORROWING * (seat in self.planner.people)

    def _arm(self, slot: str) -> float:
        return self._after(arm, slot, self.about["weapon"])

    def _special(self, answer: Branch) -> float:
        planner, g = self.planner, self.g
        special, wish = answer
        if special == "done":
            return planner.now
        if special in SONIC_TOKENS:
            score = self._token(wish, SONIC_TOKENS[special])
        elif special in PAPERS:
            score = planner.call(g, *wish)
        elif special == "regroup":
            best = [max([self._after(move, s, tile, "") for tile in TILES]) for s in movable(g)]
            score = planner.now + sum([each - planner.now for each in best])
        else:
            score = self._after(moment)
        if planner.now < score < WON:
            score += 0.9 * self._spare_gain(*after_paying(self.about["spare"], special))
        return score

    def _regroup(self, tile: int) -> float:
        return self._after(move, self.about["seat"], tile, "")

    def _walker(self, answer: Branch) -> float:
        branch, tile = answer
        return self._after(move, walker_seat(branch), tile, "") if tile else self.planner.now

    def _trap(self, slot: str) -> float:
        return self.planner.now if slot == "keep" else self._after(set_trap, self.seat, slot)
