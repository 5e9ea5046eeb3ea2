"""A seeded game between bots, to be looked at between inputs."""

import hashlib
import random
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final

import msgpack
import msgspec

from rules.core.bots import RandomBot
from rules.core.chance import Luck
from rules.core.flow import Expired, Gather, Seal
from rules.core.game import Game
from rules.core.library import load_game
from rules.core.match import Aside, Input, Lapsed, Match
from rules.core.observation import Observation, observe
from rules.core.playout import Playout
from rules.core.questions import Choice, Form, Menu, Pick, Question, Several, Value
from rules.core.state import Viewer

MOST_INPUTS: Final = 50_000


def packed(value: Any) -> bytes:
    return msgpack.packb(msgspec.to_builtins(value))


def as_received(seen: Observation) -> Observation:
    """An observation after a trip over the network."""
    return msgspec.convert(msgpack.unpackb(packed(seen), use_list=False), Observation)


def nested(question: Question[Any]) -> Iterator[Question[Any]]:
    """A question, and all of its follow-ups."""
    yield question
    inner = getattr(question, "branches", None) or getattr(question, "fields", None) or {}
    for then in filter(None, inner.values()):
        yield from nested(then)


def options_of(question: Question[Any]) -> Iterable[Value]:
    if isinstance(question, Choice | Pick):
        return question.options
    if isinstance(question, Menu | Several):
        return question.branches
    return question.fields if isinstance(question, Form) else ()


class Run:
    """One seeded game between bots, which a test steps through.

    Chance is supplied as a table supplies it: afresh, for each input that needs some.
    """

    def __init__(
        self,
        game: Game[Any, Any],
        seats: int,
        options: Mapping[str, str],
        seed: int,
        level: str = "random",
        state: Any = None,
        rewindable: bool = False,
    ) -> None:
        self.game, self.seats = game, seats
        self.setup = game.setup(seats, options, bots=range(seats) if level != "random" else ())
        self.rng = random.Random(f"play {seed}")
        self.seed, self.inputs = seed, 0
        self.match = Match(game, state or game.start(self.setup), rewindable=rewindable)
        bots = [game.bot(level, seat, self.setup, self.rng) for seat in range(seats)]
        self.playout = Playout(self.match, bots, self.rng)
        self._settle()

    def __iter__(self) -> Iterator["Run"]:
        """Pauses before each input, and once more at the end."""
        while not self.match.outcome:
            yield self
            self.apply(self.next_input())
        yield self

    def apply(self, move: Input) -> None:
        self.match.apply(move)
        self.inputs += 1
        assert self.inputs < MOST_INPUTS, f"seed {self.seed} does not end"
        self._settle()

    def take_back(self, seat: int) -> None:
        self.match.take_back(seat)
        self._settle()

    def next_input(self) -> Input:
        """Mostly the bots' moves; now and then a timer, a lapse or an aside."""
        is_random = isinstance(self.playout.bots[0], RandomBot)
        if is_random and self.rng.random() < 0.02 and (rare := self._rare_inputs()):
            return self.rng.choice(rare)
        return self.playout.next_input()

    def observe(self, viewer: Viewer) -> Observation:
        return observe(self.match, self.happenings, viewer)

    def sent(self, viewer: Viewer) -> tuple[Observation, bool, type]:
        """All that reaches a viewer, with what the ledger's shape gives away."""
        return as_received(self.observe(viewer)), self.used_chance, type(self.match.request)

    def _rare_inputs(self) -> list[Input]:
        match, request = self.match, self.match.request
        closing = request.timers if isinstance(request, Gather) else ()
        inputs: list[Input] = [Expired(each.name) for each in match.timers() if each not in closing]
        if not isinstance(request, Gather | Seal):
            inputs += [Lapsed(seat) for seat in match.awaited()]
        for seat in range(self.seats):
            if aside := match.aside(seat):
                inputs.append(Aside(seat, aside.question.sample(self.rng)))
        return inputs

    def _settle(self) -> None:
        self.used_chance = self.match.needs_chance
        if self.used_chance:
            self.match.supply(Luck(random.Random(f"{self.seed} {self.inputs}")))
        self.happenings = self.match.take_happenings()
        self.playout.show(self.happenings)


def fingerprint(game_id: str, edition: int, seats: int, options: Mapping[str, str]) -> str:
    digest = hashlib.sha256()
    for run in Run(load_game(game_id, edition), seats, options, seed=5):
        digest.update(packed(run.observe(run.inputs % seats)))
    return digest.hexdigest()
