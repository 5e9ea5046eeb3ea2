"""No effect is inert: each has a scenario, and each fires in play.

`PARAVENT_GAMES=2000 pytest tests/rules/cosmic -k fires -s` plays the full run.
"""

import os
import statistics
from collections import Counter
from pathlib import Path

from rules.core.match import Aside, Said
from rules.cosmic.content import EFFECTS
from rules.cosmic.game import GAME
from tests.rules.cosmic import test_suite
from tests.rules.suite import Run

GAMES = int(os.environ.get("PARAVENT_GAMES", 42))
FULL_RUN = 2000
LINES = "no", "👍", "~laaa~", "*quixotic*", "so static / so erratic", "one / two", "ok", "smoke"


class ChattyRun(Run):
    """People talk, call out and denounce, and every third seat is a bot."""

    def __init__(self, game, seats, seed):
        state = game.start(game.setup(seats, bots=range(2, seats, 3)))
        super().__init__(game, seats, {}, seed, state=state)

    def next_input(self):
        seat = self.rng.randrange(self.seats)
        if self.match.listens(seat) and self.rng.random() < 0.05:
            return Said(seat, self.rng.choice(LINES))
        if self.match.state.lines and (aside := self.match.aside(seat)) and self.rng.random() < 0.2:
            return Aside(seat, aside.question.sample(self.rng))
        return super().next_input()


def sources_at_work(happenings):
    for public, private in happenings:
        event = public or next(iter(private.values()))
        if event["kind"] == "effect":
            yield event["source"]
        elif event["kind"] == "fault":
            yield f"moon:{event['moon']}"


def test_every_effect_fires_in_seeded_games_that_conserve_their_components():
    suite, fired, duels = test_suite.TestCosmic(), Counter(), []
    game = suite.watched(lambda state: suite.check_conserved(state, None))
    for seed in range(GAMES):
        for run in ChattyRun(game, 2 + seed % 7, seed):
            fired.update(sources_at_work(run.happenings))
        duels.append(run.match.state.duel.number)
    idle = EFFECTS.keys() - fired.keys()
    print(f"\n{GAMES} games, median {statistics.median(duels)} duels, longest {max(duels)}")
    print(f"{len(fired)} of {len(EFFECTS)} effects fired; rarest: {fired.most_common()[-3:]}")
    # The slice is too short to meet the rarest.
    assert len(idle) <= (0 if GAMES >= FULL_RUN else 24), sorted(idle)


def test_every_effect_has_a_scenario():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    for effect in EFFECTS.values():
        side = f"_{effect.kind}" if effect.kind in ("parasite", "sauvage") else ""
        assert f"def test_{effect.name}{side}_" in tests, effect.source


def test_the_pack_lists_every_effect():
    pack = GAME.setup(4).components
    kinds = Counter(effect.kind for effect in EFFECTS.values())
    assert kinds == {"moon": 60, "power": 24, "parasite": 24, "sauvage": 24, "edict": 12}
    assert (len(pack.powers), len(pack.deck.edicts)) == (24, 12)
    assert sorted(pack.moons.values()) == list(range(1, 61))
    assert all(
        EFFECTS[f"moon:{name}"].flags[2] == "O" for name, n in pack.moons.items() if n % 2 == 0
    )
