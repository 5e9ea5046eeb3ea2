"""Who wins Cosmic among strong bots: by power, and by place in the order of play.

python scripts/cosmic_balance.py [GAMES [SEATS [FIRST_SEED [POWER]]]]

With POWER, the first seat has it in every game, which measures that one power more closely.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import median
from time import process_time
from typing import Any

from rules.core.chance import Luck
from rules.core.match import Match
from rules.core.playout import Playout
from rules.core.questions import Prompt, Value
from rules.core.state import Event
from rules.cosmic.bots import StrongBot
from rules.cosmic.game import GAME


class Watched(StrongBot):
    """Notes what it is told, how long it thinks, and how often it has a real choice."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.events: list[Event] = []
        self.slowest = 0.0
        self.choices = 0

    def observe(self, events: Sequence[Event]) -> None:
        self.events += events
        super().observe(events)

    def answer(self, view: Any, prompt: Prompt) -> Value:
        start = process_time()
        answer = super().answer(view, prompt)
        self.slowest = max(self.slowest, process_time() - start)
        self.choices += prompt.window is None or not prompt.question.is_forced()
        return answer

    def told(self, kind: str) -> list[Event]:
        return [event for event in self.events if event["kind"] == kind]


class Favouring(Luck):
    """Fair, except that the first draw of a game, the first seat's power, is `power`."""

    def __init__(self, rng: Random, power: str) -> None:
        super().__init__(rng)
        self._power = power

    def pick(self, cards: Sequence[Any]) -> int:
        power, self._power = self._power, ""
        return cards.index(power) if power else super().pick(cards)


def main(games: int = 100, seats: int = 4, first_seed: int = 0, power: str = "") -> None:
    setup, start = GAME.setup(seats, bots=range(seats)), process_time()
    played, won, results = Counter[str](), Counter[str](), Counter[str]()
    lengths, slowest, choices, shared = [], 0.0, 0, 0
    for seed in range(first_seed, first_seed + games):
        luck, minds = Random(seed), Random(f"bots {seed}")
        bots = [Watched(seat, setup, minds) for seat in range(seats)]
        winners = (
            Playout(Match(GAME, GAME.start(setup), Favouring(luck, power)), bots, luck)
            .run()
            .winners
        )
        for bot in bots:
            place = (bot.seat - bot.told("begin")[0]["first"]) % seats + 1
            for group in (bot.told("dealt")[0]["power"], f"to play no. {place}", "anyone"):
                played[group] += 1
                won[group] += bot.seat in winners
        fullest = max(bots, key=lambda bot: len(bot.told("duel")))
        lengths.append(len(fullest.told("duel")))
        results.update(event["result"] for event in fullest.told("result"))
        slowest = max(slowest, *(bot.slowest for bot in bots))
        choices += sum(bot.choices for bot in bots)
        shared += len(winners) > 1
    for group in sorted(played, key=lambda g: (" " in g, g if " " in g else -won[g] / played[g])):
        share = won[group] / played[group]
        error = 1.96 * sqrt(share * (1 - share) / played[group])
        print(f"{group:16} {share:6.1%} ± {error:4.1%} of {played[group]}")
    print(
        f"Shared wins: {shared / games:.0%}. Duels: median {median(lengths)}, most {max(lengths)}."
    )
    print(", ".join(f"{result} {n / results.total():.0%}" for result, n in results.most_common()))
    print(f"Prompts that stop a lone player: {choices / seats / sum(lengths):.1f} a duel.")
    print(f"CPU: {(process_time() - start) / games:.2f} s a game, slowest move {slowest:.2f} s.")


if __name__ == "__main__":
    main(*[int(word) if word.isdigit() else word for word in sys.argv[1:]])  # type: ignore[arg-type]
