"""Chooses at random what happens next in a run, from its seed."""

from random import Random

from net.ledger.actions import (
    AcceptAbsence,
    Answer,
    Commit,
    Lapse,
    Leave,
    Open,
    Return,
    Timeout,
    Vote,
)
from net.protocol.frames import Share
from tests.simulator import faults, tricks
from tests.world import body_of

_WITHHELD = (AcceptAbsence, Answer, Commit, Lapse, Leave, Open, Return, Share, Timeout, Vote)
# Against 1 for the others. What ends a run or spoils its verdict at once is kept rare.
_WEIGHTS = {
    "cut_and_go_on": 3,
    "staged_vote": 4,
    "handover": 2,
    "take_back": 4,
    "quit": 2,
    "think": 2,
    "latecomer": 2,
    "false_prompt": 3,
    "pause": 0.5,
    "lost_key": 0.4,
    "gone_for_good": 0.4,
    "old_save": 0.4,
    "empty_welcome": 0.5,
}
_FORGERY_WEIGHT = 0.25
# Roughly, for each input and seat.
_STEPS = 4


class RandomDirector:
    def __init__(self, plan):
        self._rng = rng = Random(f"director {plan.seed}")
        self._cheats = plan.cheats
        steps = (plan.inputs + 2) * (plan.people + plan.bots) * _STEPS
        self._left = rng.randint(2, 6) + plan.inputs // 20
        self._odds = self._left / steps
        # Trouble comes in clusters, which is where the bugs are.
        self._cluster_ends = 0
        # A cheating host's strategy: the kinds of frame that it keeps from its table.
        self._withheld = tuple(rng.sample(_WITHHELD, rng.randint(0, 3)))
        self._withholdings_left = rng.randint(1, 6)

    def disturbance(self, world, chores):
        rng, handover = self._rng, world.handover
        is_clustered = world.steps < self._cluster_ends or (handover and handover.is_under_way)
        if not self._left or rng.random() > (0.06 if is_clustered else self._odds):
            return None
        sources = [(faults.whims, 1)]
        if self._cheats:
            sources += [(tricks.lies, 1), (tricks.forgeries, _FORGERY_WEIGHT)]
        else:
            sources.append((faults.mishaps, 1))
        options, weights = {}, {}
        for source, weight in sources:
            for option in source(world):
                options.setdefault(option[0], []).append(option)
                weights[option[0]] = _WEIGHTS.get(option[0], weight)
        if not options or (not world.table.running and rng.random() < 0.8):
            return None
        self._left -= 1
        self._cluster_ends = world.steps + rng.choice((0, 20))
        return rng.choice(options[rng.choices([*weights], [*weights.values()])[0]])

    def withholds(self, frame):
        if not (self._withholdings_left and isinstance(body_of(frame), self._withheld)):
            return False
        is_withheld = self._rng.random() < 0.5
        self._withholdings_left -= is_withheld
        return is_withheld

    def pick(self, chores):
        return self._rng.choice(chores)

    def burst(self):
        """How many frames a seat reads before anything else happens."""
        return self._rng.choice((1, 8, 8))

    def delay(self):
        """How many steps a fault lasts, unless nothing else is left to happen."""
        return self._rng.randint(1, self._rng.choice((8, 40, 100)))

    def lets_time_pass(self):
        return self._rng.random() < 0.4
