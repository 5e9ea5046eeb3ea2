"""The driver that steps a game's rules, one checked input at a time."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, Generic, TypeVar

from rules.core.chance import Chance
from rules.core.errors import Refused
from rules.core.flow import (
    Answered,
    Ask,
    Draw,
    Expired,
    GameOver,
    Gather,
    Outcome,
    Race,
    Request,
    Roll,
    Seal,
    Timer,
)
from rules.core.game import Game
from rules.core.history import Checkpoint, History, RecordedChance, ReplayedChance
from rules.core.inputs import Aside, Closed, Input, Lapsed, Said
from rules.core.questions import Prompt, Value
from rules.core.state import Happening, State
from rules.core.take_back import (
    CHOICE_CHANGED,
    Applied,
    OpenMove,
    OpenMoves,
    TakeBackOffer,
    taken_back,
    why_final,
)

__all__ = ["Aside", "Closed", "Input", "Lapsed", "Match", "Said", "is_aside_id"]

S = TypeVar("S", bound=State)


def is_aside_id(prompt_id: int) -> bool:
    """Whether a prompt with this id is the sideline's.

    The sign says so because a signed answer names its prompt by id alone, in every stored record.
    """
    return prompt_id < 0


class Match(Generic[S]):
    """One game in play, from `state`: a fresh one, or any state between two steps.

    Given `chance`, it rolls and draws by itself. Without, it stops with `needs_chance` until
    `supply` brings a source, which lasts until the next prompt. A `rewindable` one lets seats
    take moves back, which replaces `state` by another object.
    """

    def __init__(
        self, game: Game[S, Any], state: S, chance: Chance | None = None, rewindable: bool = False
    ) -> None:
        self.game = game
        self.state = state
        self.request: Request | None = None
        self.outcome: Outcome | None = None
        # How many steps have begun. Between two steps, the state is the whole game.
        self.steps = 0
        # Counts inputs and take-backs. It never repeats.
        self.position = 0
        # None after a take-back.
        self.last_input: Input | None = None
        self._history = History(state) if rewindable else None
        self._open_moves = OpenMoves()
        self._applied: Applied | None = None
        self._take_backs = 0
        self._bots: frozenset[int] | None = None
        self._before_step: Callable[[], None] | None = None
        self._chance = None if chance is None else self._recording(chance)
        self._ids: dict[int, int] = {}
        self._premises: dict[int, Value] = {}
        self._offers: dict[int, Prompt | None] = {}
        self._asides_answered: dict[int, int] = {}
        self._send = self._play().send
        self._advance(None, self._chance)

    async def _play(self) -> None:
        step, state = self.game.step, self.state
        while True:
            if self._before_step:
                self._before_step()
            if self._bots is not None:
                self.game.set_bots(state, self._bots)
            self.steps += 1
            await step(state)

    @property
    def is_rewindable(self) -> bool:
        return self._history is not None

    @property
    def needs_chance(self) -> bool:
        return isinstance(self.request, Roll | Draw)

    def supply(self, chance: Chance) -> None:
        assert isinstance(self.request, Roll | Draw)
        chance, told = self._recording(chance), len(self.state.happenings)
        self._advance(self._resolve(self.request, chance), chance)
        if self._applied:
            self._classify(self._applied, self.state.happenings[told:])

    def prompted(self) -> Sequence[int]:
        """The seats that the flow may have a prompt for."""
        request = self.request
        if type(request) is Ask:
            return (request.seat,)
        if type(request) is Race:
            return tuple(request.premises)
        return tuple(request.prompts) if isinstance(request, Gather | Seal) else ()

    def awaited(self) -> list[int]:
        """The seats that play is waiting for."""
        return [seat for seat in self.prompted() if (p := self.prompt(seat)) and not p.optional]

    def prompt(self, seat: int) -> Prompt | None:
        request = self.request
        if type(request) is Ask:
            return request.prompt if seat == request.seat else None
        if type(request) is Race:
            if seat not in self._offers:
                self._offers[seat] = request.offer(seat) if seat in request.premises else None
            return self._offers[seat]
        return request.prompts.get(seat) if isinstance(request, Gather | Seal) else None

    def prompt_id(self, seat: int) -> int:
        """Counts from 1 for each seat, so that it says nothing of the others."""
        return self._ids.get(seat, 0)

    def aside(self, seat: int) -> Prompt | None:
        sideline = self.game.sideline
        return sideline.prompts(self.state).get(seat) if sideline and self._is_open() else None

    def aside_id(self, seat: int) -> int:
        """Counts down from -1, apart from the flow's prompts."""
        return -1 - self._asides_answered.get(seat, 0) - self._take_backs

    def listens(self, seat: int) -> bool:
        sideline = self.game.sideline
        return sideline is not None and self._is_open() and sideline.listens(self.state, seat)

    def timers(self) -> Sequence[Timer]:
        timers = self.request.timers if isinstance(self.request, Race | Gather) else ()
        sideline = self.game.sideline
        return (*timers, *sideline.timers(self.state)) if sideline and self._is_open() else timers

    def take_happenings(self) -> list[Happening]:
        """What the rules have told since the last call."""
        happenings, self.state.happenings = self.state.happenings, []
        return happenings

    def check(self, seat: int, answer: Value) -> Value:
        """The canonical form of a seat's answer to the flow, or `Refused`."""
        prompt = self.prompt(seat)
        if prompt is None:
            raise Refused("refused.turn")
        answer = prompt.question.check(answer)
        if type(self.request) is Race and self.request.vet:
            self.request.vet(seat, answer)
        return answer

    def apply(self, move: Input, bots: frozenset[int] | None = None) -> None:
        """Play one input, or raise `Refused` and change nothing.

        Where seats can change hands, `bots` are those that bots hold as it is made.
        """
        earlier, self._bots = self._bots, bots
        try:
            if self._history:
                self._apply_and_log(move, self._history)
            else:
                self._apply(move)
        except Refused:
            self._bots = earlier
            raise
        self.position += 1
        self.last_input = move

    def resume(self, result: Any) -> None:
        """Give the waiting rule its result, unchecked: for answers made by `Question.sample`."""
        assert self._history is None
        if type(result) is Answered:
            del self._premises[result.seat]
        self._advance(result, self._chance)

    def take_back_offer(self, seat: int) -> TakeBackOffer:
        """Whether this seat may take back its last move, and who must agree."""
        if self._history is None:
            return TakeBackOffer("take_back.never")
        if self.needs_chance:
            return TakeBackOffer("take_back.chance")
        return self._open_moves.offer(seat)

    def take_back(self, seat: int) -> None:
        """Go back to just before this seat's last move, or raise `Refused` and change nothing."""
        if refusal := self.take_back_offer(seat).refusal:
            raise Refused(refusal)
        first_open_step = self._open_moves.moves[0].step
        removed = self._open_moves.remove_last_of(seat)
        untold = self.take_happenings()
        self._rewind(removed[0], first_open_step)
        self.state.happenings = [*untold, taken_back(removed)]
        self.position += 1
        self._take_backs += 1
        self.last_input = self._applied = None
        for prompted in self.prompted():
            self._ids[prompted] += 1

    def renew_prompt(self, seat: int) -> None:
        """Ask a seat for its sealed choice again, under a new id, or raise `Refused`."""
        if not isinstance(self.request, Seal) or seat not in self.request.prompts:
            raise Refused("refused.turn")
        self._ids[seat] += 1
        self.state.happenings.append(({"kind": CHOICE_CHANGED, "seat": seat}, None))

    def _apply_and_log(self, move: Input, history: History[S]) -> None:
        applied = Applied(move, self.request, self.steps, len(history.results))
        told = len(self.state.happenings)
        self.state.take_back_bar = None
        self._apply(move)
        history.inputs.append(move)
        history.bots.append(self._bots)
        self._applied = applied
        if not self.needs_chance:
            self._classify(applied, self.state.happenings[told:])

    def _recording(self, chance: Chance) -> Chance:
        return RecordedChance(chance, self._history.results) if self._history else chance

    def _classify(self, applied: Applied, happenings: Sequence[Happening]) -> None:
        """Note the latest input as a move that can be taken back, or as a bar to all moves."""
        assert self._history
        used_chance = len(self._history.results) > applied.results
        reason = "take_back.over" if self.outcome else None
        reason = reason or why_final(self.game, self.state, applied, happenings, used_chance)
        if reason:
            self._open_moves.bar(reason, applied.movers)
        else:
            (seat,), number = applied.movers, len(self._history.inputs) - 1
            self._open_moves.add(OpenMove(seat, number, applied.step, happenings))

    def _rewind(self, undone: OpenMove, first_open_step: int) -> None:
        """Play again from a checkpoint up to `undone`. Prompt ids go on from where they are."""
        history = self._history
        assert history
        start = history.cut(undone.number, undone.step)
        kept = self._chance, dict(self._ids), dict(self._asides_answered)
        replayed, inputs = ReplayedChance(history.results, start.results), start.inputs

        def keep_checkpoint() -> None:
            history.keep(Checkpoint(self.state, self.steps, inputs, replayed.used), first_open_step)

        self.state, self.steps, self._premises = deepcopy(start.state), start.steps, {}
        self._chance, self._before_step = replayed, keep_checkpoint
        self._bots = history.bots[inputs - 1] if inputs else None
        self._send = self._play().send
        self._advance(None, replayed)
        for move in history.inputs[inputs:]:
            self._bots = history.bots[inputs]
            inputs += 1
            self._apply(move)
        self._before_step = None
        self._chance, self._ids, self._asides_answered = kept

    def _apply(self, move: Input) -> None:
        if type(move) is Answered:
            self._answer(move.seat, self.check(move.seat, move.answer))
        elif type(move) is Closed:
            self._advance(self._close(move.answers), self._chance)
        elif type(move) is Lapsed:
            if (prompt := self.prompt(move.seat)) is None or prompt.optional:
                raise Refused("refused.turn")
            self._answer(move.seat, prompt.fallback())
        elif type(move) is Expired:
            self._expire(move)
        else:
            assert isinstance(move, Aside | Said)
            self._beside(move)

    def _is_open(self) -> bool:
        return self.outcome is None and not self.needs_chance

    def _answer(self, seat: int, answer: Value) -> None:
        if type(self.request) is Ask:
            self._advance(answer, self._chance)
        elif type(self.request) is Race:
            del self._premises[seat]
            self._advance(Answered(seat, answer), self._chance)
        else:
            raise Refused("refused.turn")

    def _close(self, answers: Mapping[int, Value]) -> dict[int, Value]:
        request = self.request
        if not isinstance(request, Gather | Seal) or not answers.keys() <= request.prompts.keys():
            raise Refused("refused.turn")
        if isinstance(request, Gather):
            return {
                seat: prompt.question.check(answers[seat]) if seat in answers else prompt.fallback()
                for seat, prompt in request.prompts.items()
            }
        opened = {}
        for seat, prompt in request.prompts.items():
            if seat in answers:
                with suppress(Refused):  # an illegal opening forfeits; it never buys a new choice
                    opened[seat] = prompt.question.check(answers[seat])
        return opened

    def _expire(self, move: Expired) -> None:
        request, sideline = self.request, self.game.sideline
        if all(timer.name != move.timer for timer in self.timers()):
            raise Refused("refused.timer")
        if sideline and any(timer.name == move.timer for timer in sideline.timers(self.state)):
            sideline.expire(self.state, move.timer)
        elif isinstance(request, Race):
            self._advance(move, self._chance)
        else:  # a gather's timer ends it through Closed, with the answers that came in time
            raise Refused("refused.timer")

    def _beside(self, move: Aside | Said) -> None:
        sideline = self.game.sideline
        if sideline and isinstance(move, Said) and self.listens(move.seat):
            sideline.hear(self.state, move.seat, move.text)
        elif sideline and isinstance(move, Aside) and (prompt := self.aside(move.seat)):
            sideline.answer(self.state, move.seat, prompt.question.check(move.answer))
            self._asides_answered[move.seat] = self._asides_answered.get(move.seat, 0) + 1
        else:
            raise Refused("refused.turn")

    def _advance(self, value: Any, chance: Chance | None) -> None:
        try:
            request = self._send(value)
            while type(request) is Draw or type(request) is Roll:
                if chance is None:
                    self.request = request
                    return
                if type(request) is Draw:
                    request = self._send(chance.pick(request.cards))
                else:
                    request = self._send(self._resolve(request, chance))
        except GameOver as over:
            self.request, self.outcome = None, over.outcome
            return
        self.request = request
        ids = self._ids
        if type(request) is Race:
            standing = self._premises
            for seat, premise in request.premises.items():
                if seat not in standing or standing[seat] != premise:
                    ids[seat] = ids.get(seat, 0) + 1
            self._premises = dict(request.premises)
            self._offers = {}
            return
        if self._premises:
            self._premises = {}
        for seat in (request.seat,) if type(request) is Ask else request.prompts:
            ids[seat] = ids.get(seat, 0) + 1

    def _resolve(self, request: Roll | Draw, chance: Chance) -> Any:
        if type(request) is Draw:
            return chance.pick(request.cards)
        assert type(request) is Roll
        sides = request.sides
        values = tuple([chance.die(sides) for _ in range(request.count)])
        dice = {"kind": "dice", "seat": request.seat, "sides": sides, "values": values}
        self.state.happenings.append((dice, None))
        return values
