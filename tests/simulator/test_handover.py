"""A handover, with either side failing at every step. The simulator asserts the rest."""

from functools import partial

import pytest

from tests.simulator import faults
from tests.simulator.handover import Handover
from tests.simulator.plan import Plan
from tests.simulator.search import ScriptedDirector, search


def heir_loses_power(world):
    heir = world.handover.heir
    if heir.local:
        faults.host_power_cut(world)
    else:
        faults.lose_unsynced(world, heir.disk)
        faults.kill(world, heir)


FAILURES = {
    "the old host loses power": faults.host_power_cut,
    "the old host tears its save": lambda world: setattr(world.disk, "tear", 0.5),
    "the old host dies just after writing": lambda world: setattr(world.disk, "tear", 1),
    "the heir loses power": heir_loses_power,
    "the heir tears its copy": lambda world: setattr(world.handover.disk, "tear", 0.5),
    "the heir dies just after copying": lambda world: setattr(world.handover.disk, "tear", 1),
}


class HandoverDirector(ScriptedDirector):
    """Offers the table after the first move, and again until it is taken."""

    def __init__(self, script, departures, plays_on):
        super().__init__(script, departures)
        self._plays_on, self._is_over = plays_on, False

    def disturbance(self, world, chores):
        table, heir = world.table, world.players[1]
        is_settled = (
            table and not world.repairs and all(act.__name__ == "move" for act, _ in chores)
        )
        if is_settled and len(table.ledger) > 2 and not (heir.local or table.stuck):
            return "handover", partial(self._offer, world), heir
        return super().disturbance(world, chores)

    def _offer(self, world, heir):
        world.handover = Handover(world, heir, self._plays_on)
        world.handover.offer()

    def is_point(self, world, chore):
        """Every step, from the offer until the guests have come to the new host."""
        self._is_over |= bool(chore and chore[0].__name__ == "move" and world.players[1].local)
        return world.table and world.handover and not self._is_over


@pytest.mark.parametrize("failure", FAILURES)
@pytest.mark.parametrize("plays_on", [True, False], ids=["staying", "leaving"])
def test_one_host_is_left_and_no_move_is_lost(failure, plays_on, tmp_path):
    def departures(world):
        return [(failure, partial(FAILURES[failure], world))]

    plan = Plan(0, "tiny", 3, options=(("scene", "rolls"),), inputs=31, verifies_all=True)
    director = partial(HandoverDirector, plays_on=plays_on)
    runs = list(search(plan, departures, 1, tmp_path, director))
    assert len(runs) > 20
    for world, verdict in runs:
        assert (verdict, world.tally["handover_done"]) == ("fair", 1), world.trace
        assert len(world.table.ledger.hosts) == 2
