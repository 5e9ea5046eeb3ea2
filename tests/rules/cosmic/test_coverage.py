"""Each effect has a scenario, and talkative games conserve their components.

`PARAVENT_GAMES=2000 pytest tests/rules/cosmic -k talkative` plays that many. That every effect
fires in play is shown by `test_digests.py`.
"""

import os
from collections import Counter
from pathlib import Path

from rules.core.match import Aside, Said
from rules.cosmic.content import EFFECTS
from rules.cosmic.game import GAME
from tests.rules.cosmic import test_suite
from tests.rules.suite import Run

GAMES = int(os.environ.get("PARAVENT_GAMES", 21))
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


def test_talkative_games_end_and_conserve_their_components():
    suite = test_suite.TestCosmic()
    game = suite.watched(lambda state: suite.check_conserved(state, None))
    for seed in range(GAMES):
        *_, run = ChattyRun(game, 2 + seed % 7, seed)
        assert run.match.outcome.winners


def test_every_effect_has_a_scenario():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.rglob("test_*.py"))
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
