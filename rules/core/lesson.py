"""A lesson: a short game on the real engine, with rigged chance and a script."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Generic, NamedTuple, TypeVar

from rules.core.chance import Rigged
from rules.core.errors import Refused
from rules.core.flow import Answered, Gather, Seal
from rules.core.game import Game
from rules.core.match import Closed, Match
from rules.core.questions import Value
from rules.core.state import State

S = TypeVar("S", bound=State)
LEARNER: Final = 0


class Beat(NamedTuple):
    """One scripted answer. The learner's beats have a `tip`: the key of a text that teaches it."""

    answer: Value
    tip: str = ""
    seat: int = LEARNER


@dataclass(frozen=True)
class Lesson(Generic[S]):
    """A guided game: an arranged start, and a script of moves and tips.

    The script runs to the game's end. Its texts include `lesson.intro` and `lesson.outro`.

    A prompt with only one legal answer needs no beat. In a `gather` or a `seal`, the consecutive
    beats of different seats answer together, and a seat with none gives its fallback. The
    learner's beat comes last of those.
    """

    seats: int
    beats: Sequence[Beat]
    options: Mapping[str, str] = field(default_factory=dict)
    # Arranges the starting state, so that the lesson can begin in mid-game.
    prepare: Callable[[S], None] = lambda state: None
    dice: Sequence[int] = ()
    cards: Sequence[Any] = ()


class Tutor(Generic[S]):
    """Plays a lesson's other seats, and holds the learner to the script."""

    def __init__(self, game: Game[S, Any], lesson: Lesson[S]) -> None:
        self.setup = game.setup(lesson.seats, lesson.options, bots=range(1, lesson.seats))
        state = game.start(self.setup)
        lesson.prepare(state)
        self.match = Match(game, state, Rigged(lesson.dice, lesson.cards))
        self._beats = list(reversed(lesson.beats))
        self._together: dict[int, Value] = {}

    @property
    def beat(self) -> Beat:
        return self._beats[-1]

    def play_other(self) -> bool:
        """Play one input that is not the learner's to choose. False if there is none."""
        match = self.match
        if match.outcome:
            return False
        prompts = {seat: prompt for seat in match.prompted() if (prompt := match.prompt(seat))}
        if isinstance(match.request, Gather | Seal):
            while self._beats and self.beat.seat != LEARNER and self._is_due(self.beat):
                beat = self._beats.pop()
                self._together[beat.seat] = beat.answer
            if self._beats and self.beat.seat == LEARNER and self._is_due(self.beat):
                return False
            self._close()
        elif self._beats and self._is_due(self.beat):
            if self.beat.seat == LEARNER:
                return False
            beat = self._beats.pop()
            match.apply(Answered(beat.seat, beat.answer))
        else:
            forced = [seat for seat, prompt in prompts.items() if prompt.question.is_forced()]
            assert forced, f"the script has no answer to {prompts}"
            match.apply(Answered(forced[0], prompts[forced[0]].question.simplest()))
        return True

    def answer(self, answer: Value) -> None:
        """The learner's move, or `Refused` if it is not the one being taught."""
        match = self.match
        if match.check(LEARNER, answer) != match.check(LEARNER, self.beat.answer):
            raise Refused("refused.lesson")
        self._beats.pop()
        if isinstance(match.request, Gather | Seal):
            self._together[LEARNER] = answer
            self._close()
        else:
            match.apply(Answered(LEARNER, answer))

    def _is_due(self, beat: Beat) -> bool:
        try:
            self.match.check(beat.seat, beat.answer)
        except Refused:
            return False
        return beat.seat not in self._together

    def _close(self) -> None:
        match, given = self.match, self._together
        prompts = {seat: prompt for seat in match.prompted() if (prompt := match.prompt(seat))}
        self._together = {}
        match.apply(Closed({seat: given.get(seat, p.fallback()) for seat, p in prompts.items()}))
