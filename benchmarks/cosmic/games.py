"""Games among bots, with notes of what the studies and the fit need to know about them."""

import gzip
import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from time import process_time
from typing import Any, Final, NamedTuple

from rules.core.bots import Bot
from rules.core.chance import Luck, Rng
from rules.core.game import Setup
from rules.core.match import Match
from rules.core.playout import Playout
from rules.core.questions import Prompt, Value
from rules.core.state import REFEREE, Event
from rules.cosmic.bots.strong.memory import StrongMemory
from rules.cosmic.game import GAME
from rules.cosmic.model.components import Components

NOTED_CHOICES: Final = ("play", "invite", "ally")


class NotedChoice(NamedTuple):
    view: Any
    prompt: Prompt
    answer: Value
    # About how many plays the seat had made from its hand, as the strong bot counts them.
    plays_made: int


@dataclass
class Notes:
    """Of one game. `levels` and `powers` are by seat."""

    seed: int
    edition: int
    levels: Sequence[str]
    powers: Sequence[str] = ()
    first: int = 0
    winners: Sequence[int] = ()
    results: Counter[str] = field(default_factory=Counter)
    # The longest that a strong bot thought, in CPU seconds.
    slowest: float = 0
    # The referee's view as each duel starts.
    positions: list[Any] = field(default_factory=list)
    # Each card, invitation and alliance.
    choices: list[NotedChoice] = field(default_factory=list)


class Noting(Bot[Components]):
    """Stands between a bot and the game, and takes notes."""

    def __init__(self, bot: Bot[Components], notes: Notes) -> None:
        super().__init__(bot.seat, bot.setup, bot.rng)
        self._bot, self._notes = bot, notes
        self._memory = StrongMemory(bot.seat, bot.setup.seats)

    def observe(self, events: Sequence[Event]) -> None:
        self._bot.observe(events)
        for event in events:
            self._memory.observe(event)

    def answer(self, view: Any, prompt: Prompt) -> Value:
        notes, start = self._notes, process_time()
        answer = self._bot.answer(view, prompt)
        if notes.levels[self.seat] == "strong":
            notes.slowest = max(notes.slowest, process_time() - start)
        if prompt.question.key in NOTED_CHOICES and not prompt.question.is_forced():
            plays_made = self._memory.plays_made(self.seat)
            notes.choices.append(NotedChoice(view, prompt, answer, plays_made))
        return answer

    def interject(self) -> Value:
        return self._bot.interject()

    def remark(self, view: Any) -> str | None:
        return self._bot.remark(view)


class Dealing(Luck):
    """Fair, except that the first draws of a game, the seats' powers, are those given."""

    def __init__(self, rng: Rng, powers: Sequence[str]) -> None:
        super().__init__(rng)
        self._powers = list(powers)

    def pick(self, cards: Sequence[Any]) -> int:
        return cards.index(self._powers.pop(0)) if self._powers else super().pick(cards)


def play(
    setup: Setup[Components], levels: Sequence[str], seed: int, powers: Sequence[str] = ()
) -> Notes:
    """A seed fixes the deal and the first player, whatever the bots then do."""
    notes, luck = Notes(seed, setup.edition, levels), Random(seed)
    bots = [
        Noting(GAME.bot(level, seat, setup, Random(f"bot {seat} {seed}")), notes)
        for seat, level in enumerate(levels)
    ]
    match = Match(GAME, GAME.start(setup), Dealing(luck, powers))
    g, playout = match.state, Playout(match, bots, luck)
    notes.powers, notes.first = [power.name for power in g.powers], g.turn
    while match.outcome is None:
        if g.duel.number > len(notes.positions):
            notes.positions.append(GAME.view(g, REFEREE))
        happenings = match.take_happenings()
        notes.results.update(e["result"] for e, _ in happenings if e and e["kind"] == "result")
        playout.show(happenings)
        match.apply(playout.next_input())
    notes.winners = match.outcome.winners
    return notes


def play_once(
    setup: Setup[Components],
    levels: Sequence[str],
    seed: int,
    powers: Sequence[str],
    folder: Path | None,
) -> Notes:
    """Plays a game unless the folder has it already, so that a study can stop and go on."""
    if folder is None:
        return replace(play(setup, levels, seed, powers), choices=[])
    path = folder / f"{'-'.join(levels)}-{seed}.pickle.gz"
    if not path.exists():
        notes = play(setup, levels, seed, powers)
        folder.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(gzip.compress(pickle.dumps(notes), compresslevel=1))
        unfinished.replace(path)
    return replace(_read(path), choices=[])


def _read(path: Path) -> Notes:
    notes: Notes = pickle.loads(gzip.decompress(path.read_bytes()))
    return notes


def kept_in(folders: Sequence[Path], with_choices: int = 0) -> Iterator[Notes]:
    """Only from folders that you filled yourself: a pickle can run any code.

    The choices are bulky, and are left in only that many games of each folder.
    """
    for folder in folders:
        for number, path in enumerate(sorted(folder.glob("*.pickle.gz"))):
            notes = _read(path)
            yield notes if number < with_choices else replace(notes, choices=[])


def share(wins: int, games: int) -> str:
    """With its 95% margin."""
    rate = wins / games
    return f"{rate:6.1%} ± {1.96 * (rate * (1 - rate) / games) ** 0.5:4.1%} of {games}"
