"""Plans the rest of a turn by playing it out, under the real rules, in an imagined duel."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Any, Final, NamedTuple

from msgspec.structs import astuple

from rules.arena import turn
from rules.arena.bots.evaluation import Evaluator
from rules.arena.cells import POWER
from rules.arena.components import DECLINE
from rules.arena.effects import ALL, STOP
from rules.arena.state import SLOTS, ArenaState
from rules.core.flow import Ask, GameOver
from rules.core.piles import Pile
from rules.core.questions import Choice, Menu, Question, Value

WON: Final = 1000.0
# Our cards hardly ever reach these bounds, but a pack can chain cards almost without end.
DEEPEST, MOST_NESTED = 14, 3
# These make what follows them stronger, so they resolve first, in this order.
PREPARING: Final = ("star", "reinforce", "draw", "peek", "light", "dark")
# These can do harm, so they resolve last, if at all.
DOUBTFUL: Final = ("judge", "green", "purple")
WORTH_JAMMING: Final = frozenset((*SLOTS, POWER, "attack", "gnak_attack", "heal", "judge"))
# What an unspent die or free action is expected to bring, in HP.
UNSPENT_DIE, UNSPENT_ACTION = 5.0, 2.0


class Continuation(NamedTuple):
    """A partly played turn: its first answer, the state reached and the next question, if any."""

    first: Value
    duel: ArenaState
    question: Question[Any] | None
    # The lead in HP. Until a search is over, only a game that has ended has one.
    result: float = 0


class Planner:
    """A beam search: `width` half-played turns are kept after each answer.

    `noise` is added to each evaluation, for a bot that should misjudge.
    """

    def __init__(self, evaluator: Evaluator, width: int, noise: Callable[[], float]) -> None:
        self.evaluator, self.width, self.noise = evaluator, width, noise

    def choose(self, g: ArenaState, question: Question[Any]) -> Value:
        answers = self.worth_trying(g, question)
        return answers[0] if len(answers) == 1 else self.search(g, answers).first

    def search(self, g: ArenaState, answers: Sequence[Value]) -> Continuation:
        """The best turn that begins with one of `answers`, with its `result` filled in."""
        seat, seen = g.turn, set()
        lines = [self._follow(answer, g, answer) for answer in answers]
        best, most = lines[0], -2 * WON
        for depth in range(1, DEEPEST + 1):
            going = []
            for line in lines:
                if (position := _position(line.duel)) in seen:
                    continue
                seen.add(position)
                worth = line.result or self.evaluator.lead(line.duel, seat) + self.noise()
                if line.question and depth < DEEPEST:
                    going.append((worth + self._still_to_come(line.duel), line))
                elif worth > most:
                    best, most = line, worth
            if most >= WON or not going:
                break
            going.sort(key=lambda scored: -scored[0])
            lines = [after for _, line in going[: self.width] for after in self._branches(line)]
        return best._replace(result=most)

    def _branches(self, line: Continuation) -> Iterator[Continuation]:
        assert line.question
        for answer in self.worth_trying(line.duel, line.question):
            yield self._follow(line.first, line.duel, answer)

    def _follow(self, first: Value, before: ArenaState, answer: Value) -> Continuation:
        """Give `answer`, and go on to the next question that is worth thinking about."""
        g, seat, answers = _copy(before), before.turn, [answer]
        while g.phase == "act":
            step = turn.step(g).__await__()
            try:
                request = step.send(None)
                while True:
                    if type(request) is not Ask:
                        request = step.send(0)  # one unseen card is as good as another
                        continue
                    question = request.prompt.question
                    answers = answers or list(self.worth_trying(g, question))
                    if len(answers) > 1:
                        return Continuation(first, g, question)
                    request = step.send(answers.pop())
            except StopIteration:
                g.discard = ()  # so that an imagined river is never replaced
            except GameOver as over:
                return Continuation(first, g, None, WON if seat in over.outcome.winners else -WON)
        return Continuation(first, g, None)

    def _still_to_come(self, g: ArenaState) -> float:
        symbols = [symbol for source in g.resolving for symbol in source.symbols]
        free = sum([action not in g.used for action in (turn.LOCKED_DRAW, turn.LOCKED_DARK)])
        return (
            self.evaluator.price([*symbols, g.effect] if g.effect else symbols, g.player.gnaks)
            + UNSPENT_DIE * len(g.ready)
            + UNSPENT_ACTION * free * g.player.in_red_zone
        )

    def worth_trying(self, g: ArenaState, question: Question[Any]) -> Sequence[Value]:
        if isinstance(question, Menu):
            return [
                (branch, answer)
                for branch, then in question.branches.items()
                for answer in (self.worth_trying(g, then) if then else (None,))
            ]
        assert isinstance(question, Choice)
        if question.key == "symbol":
            return _orders(g)
        if question.key == "dark" and len(g.resolving) >= MOST_NESTED:
            return (DECLINE,)
        if question.key == "slot":
            player = g.player
            clear = [s for s in SLOTS if not (player.card_in(s) or s in g.used + player.covered)]
            return clear[:1] or SLOTS
        if question.key == "wizz":
            return [cell for cell in question.options if cell in WORTH_JAMMING]
        return question.options


def _orders(g: ArenaState) -> Sequence[str]:
    symbols = g.resolving[-1].symbols
    preparing = [symbol for symbol in PREPARING if symbol in symbols]
    sure = [symbol for symbol in symbols if symbol not in DOUBTFUL]
    if not sure:
        return (*dict.fromkeys(symbols), STOP)
    # A weak attack may break the shield that would have stopped a strong one.
    if not preparing and g.rival.shields and {"attack", "gnak_attack"} <= set(symbols):
        return "attack", "gnak_attack"
    in_order = len(sure) == len(symbols) > 1 and list(symbols[: len(preparing)]) == preparing
    return (ALL if in_order else (preparing or sure)[0],)


def _copy(g: ArenaState) -> ArenaState:
    twin = object.__new__(ArenaState)
    twin.__dict__.update(g.__dict__)
    twin.fighters, twin.happenings, twin.deck = list(map(copy, g.fighters)), [], Pile()
    twin.deck.layers = [layer.copy() for layer in g.deck.layers]
    return twin


def _position(g: ArenaState) -> tuple[object, ...]:
    fighters = tuple(map(astuple, g.fighters))
    used = frozenset(g.used)
    return fighters, g.phase, g.ready, g.double, used, g.resolving, g.effect, g.peeked, g.river
