"""What a rewindable match keeps, so that it can play again up to an earlier moment.

Play itself only appends to two lists. States are copied while rewinding, so a game with no
take-back copies one, and each rewind starts where an earlier one left off.
"""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, Final, Generic, NamedTuple, TypeVar

from rules.core.chance import Chance
from rules.core.state import State

S = TypeVar("S", bound=State)

# Among moves that can be taken back, a state is kept every so many steps.
_STEPS_APART: Final = 16


class Checkpoint(NamedTuple, Generic[S]):
    """The state as a step begins, and how many steps, inputs and chance results came before."""

    state: S
    steps: int
    inputs: int
    results: int


class History(Generic[S]):
    def __init__(self, state: S) -> None:
        self.inputs: list[Any] = []
        # For each input, the bots' seats that it was given with.
        self.bots: list[frozenset[int] | None] = []
        # Each die's face and each draw's position.
        self.results: list[int] = []
        self.checkpoints = [Checkpoint(deepcopy(state), 0, 0, 0)]

    def cut(self, inputs: int, step: int) -> Checkpoint[S]:
        """Forget all but the first `inputs`, which led into `step`. Returns where to play from.

        No chance is forgotten, since no move is taken back past any.
        """
        del self.inputs[inputs:], self.bots[inputs:]
        while self.checkpoints[-1].steps >= step:
            self.checkpoints.pop()
        return self.checkpoints[-1]

    def keep(self, checkpoint: Checkpoint[S], first_open_step: int) -> None:
        """Copy a state met while playing again, if a later rewind may start from it."""
        since_last = checkpoint.steps - self.checkpoints[-1].steps
        step = checkpoint.steps + 1
        if step == first_open_step and since_last:
            self.checkpoints.clear()
        elif step < first_open_step or since_last < _STEPS_APART:
            return
        checkpoint.state.happenings.clear()
        self.checkpoints.append(checkpoint._replace(state=deepcopy(checkpoint.state)))


class RecordedChance:
    """Passes on the results of `source`, and appends each to `results`."""

    def __init__(self, source: Chance, results: list[int]) -> None:
        self._source, self._results = source, results

    def die(self, sides: int) -> int:
        self._results.append(face := self._source.die(sides))
        return face

    def pick(self, cards: Sequence[Any]) -> int:
        self._results.append(position := self._source.pick(cards))
        return position


class ReplayedChance:
    """Gives recorded results again, after the first `used`."""

    def __init__(self, results: Sequence[int], used: int) -> None:
        self._results, self.used = results, used

    def die(self, sides: int) -> int:
        self.used += 1
        return self._results[self.used - 1]

    def pick(self, cards: Sequence[Any]) -> int:
        return self.die(len(cards))
