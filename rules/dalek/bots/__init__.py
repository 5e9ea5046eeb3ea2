"""The bots. They keep nothing between answers: each is worked out from the view alone."""

from collections.abc import Callable
from typing import Any, ClassVar, Final

from rules.core.bots import Bot
from rules.core.chance import Rng
from rules.core.game import Setup
from rules.core.questions import Choice, Menu, Prompt, Value
from rules.dalek.allies import ALLIES, Request
from rules.dalek.components import Components
from rules.dalek.dalek_phase import fire
from rules.dalek.fight import GIVE_UP, Strike, spare_after
from rules.dalek.judge import Judge
from rules.dalek.planner import Planner, wishes
from rules.dalek.sector import TILES
from rules.dalek.specials import PAPERS, SONIC_TOKENS, after_paying, moment, movable
from rules.dalek.state import Dalek, Siege
from rules.dalek.turn import branch_targets
from rules.dalek.verbs import gain, move, put, set_trap, spend
from rules.dalek.view import siege_seen
from rules.dalek.weapons import arm

# Between tokens that are otherwise alike, take the colour of the Daleks in play.
WANTED_COLOUR: Final = 0.1

Scored = tuple[float, Value]


class StrongBot(Bot[Components]):
    """Tries every answer, with the exact odds of each fight and of the specials that follow."""

    uses_specials: ClassVar[bool] = True

    def __init__(self, seat: int, setup: Setup[Components], rng: Rng) -> None:
        super().__init__(seat, setup, rng)
        self._judge = Judge(setup.components)

    def answer(self, view: Any, prompt: Prompt) -> Value:
        question = prompt.question
        assert isinstance(question, Choice | Menu)
        planner = Planner(self._judge, siege_seen(view, self.setup), self.uses_specials)
        scored = _Weighing(planner, self.seat, question).scored()
        passive = prompt.fallback()
        return max(scored, key=lambda each: (each[0] + self.whim(), each[1] == passive))[1]

    def whim(self) -> float:
        return 0


class CasualBot(StrongBot):
    """Never counts on specials, and takes any answer that looks nearly as good as the best."""

    uses_specials = False

    def whim(self) -> float:
        return 2.5 * self.rng.random()


class _Weighing:
    """Scores the answers to one question. The method `_<key>` weighs an option of that question."""

    def __init__(self, planner: Planner, seat: int, question: Choice[Any] | Menu) -> None:
        self.planner = planner
        self.g = planner.g
        self.seat = seat
        self.question = question
        self.about = question.about or {}

    def scored(self) -> list[Scored]:
        question, weigh = self.question, getattr(self, f"_{self.question.key}")
        if isinstance(question, Choice):
            return [(weigh(option), option) for option in question.options]
        return [
            (worth, (branch, wish))
            for branch, request in question.branches.items()
            for worth, wish in [weigh(branch, request)]
        ]

    def _after(self, change: Callable[..., object], *args: Any) -> float:
        return self.planner.after(self.g, change, *args)

    def _token(self, colour: str, count: int = 1) -> float:
        wanted = sum([colour in dalek.colours for dalek in self.g.daleks.values()])
        return self._after(gain, self.seat, colour, count) + WANTED_COLOUR * wanted

    def _equip(self, colour: str) -> float:
        return self.g.supply(colour)

    _reward = _gift = _token

    def _land(self, slot: str) -> float:
        dalek = Dalek.of(self.about["card"])
        if self.g.phase != "daleks":
            return self._after(put, slot, dalek)

        def land_and_fire(g: Siege) -> None:
            put(g, slot, dalek)
            fire(g)

        return self.planner.after(self.g, land_and_fire, then=self.planner.turn)

    def _travel(self, tile: int, tardis: int | None) -> float:
        def travel(g: Siege) -> None:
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

    def _act(self, branch: str, request: Request) -> Scored:
        if targets := branch_targets(branch):
            return self.planner.fight(self.g, targets, self.planner.now), None
        if branch in ALLIES:
            return self.planner.best_help(self.g, branch, request)
        return self.planner.now, None

    def _strike(self, strike: Strike) -> float:
        g, planner = self.g, self.planner
        specials = planner.spare_gain([spare_after(g, strike)])
        if strike == GIVE_UP:
            return planner.now + specials
        slots, tokens = strike
        return planner.kill(g, slots) - planner.judge.token(g) * len(tokens) + specials

    def _lender(self, seat: int) -> float:
        return self._after(spend, seat, self.about["colour"])

    def _arm(self, slot: str) -> float:
        return self._after(arm, slot, self.about["weapon"])

    def _special(self, special: str, request: Request) -> Scored:
        planner, g = self.planner, self.g
        if special == "done":
            return planner.now, None
        if special in SONIC_TOKENS:
            tried = [(self._token(c, SONIC_TOKENS[special]), c) for c in wishes(request)]
        elif special in PAPERS:
            assert isinstance(request, Menu)
            helps = {
                ally: planner.best_help(g, ally, ask) for ally, ask in request.branches.items()
            }
            tried = [(worth, (ally, wish)) for ally, (worth, wish) in helps.items()]
        elif special == "regroup":
            best = [max([self._after(move, s, tile, "") for tile in TILES]) for s in movable(g)]
            tried = [(planner.now + sum([worth - planner.now for worth in best]), None)]
        else:
            tried = [(self._after(moment), None)]
        worth, wish = max(tried, key=lambda each: each[0])
        if worth > planner.now:
            worth += 0.9 * planner.spare_gain(after_paying(self.about["spare"], special))
        return worth, wish

    def _regroup(self, tile: int) -> float:
        return self._after(move, self.about["seat"], tile, "")

    def _walker(self, branch: str, request: Request) -> Scored:
        if not isinstance(request, Choice):
            return self.planner.now, None
        assert request.about
        seat = request.about["seat"]
        return max([(self._after(move, seat, tile, ""), tile) for tile in request.options])

    def _trap(self, slot: str) -> float:
        return self.planner.now if slot == "keep" else self._after(set_trap, self.seat, slot)
