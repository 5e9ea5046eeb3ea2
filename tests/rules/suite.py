"""What we ask of our own games, beyond the suite that every game inherits."""

from rules.core import testing
from rules.core.bots import LEVELS
from rules.core.testing.run import Run, as_received, nested, options_of  # noqa: F401


class GameSuite(testing.GameSuite):
    def test_it_has_a_bot_of_each_level_and_a_lesson(self):
        assert set(LEVELS[1:]) <= self.game.bot_types().keys()
        assert self.game.lesson()
