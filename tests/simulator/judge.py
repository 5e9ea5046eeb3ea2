"""Plays a plan to its end, verifies the records, and holds the verdict against what happened."""

from contextlib import suppress

from host.audit import compare, record_items
from net.files.journal import Damaged
from net.files.record import Received
from tests.simulator.cheating import CheatingSimulation
from tests.simulator.oracle import wrongs
from tests.simulator.shortcuts import games_ending_after
from tests.simulator.simulation import Simulation


class Cheated(AssertionError):
    """A game verified `fair`, and the oracle found that it was not."""

    def __init__(self, found):
        super().__init__(f"the game verifies fair, and yet: {found}")
        self.kinds = {wrong.kind for wrong in found}


def simulation_of(plan, director):
    return (CheatingSimulation if plan.cheats else Simulation)(plan, director)


def play_and_judge(world, folder):
    """The verdict, or "broken_off" if a cheating host's game was never finished."""
    with games_ending_after(world.plan.inputs):
        world.run()
        if world.plan.cheats and world.is_broken_off:
            return "broken_off"
        reports = _verify(world, folder)
    try:
        return _judge(world, reports)
    finally:
        for report in reports:
            report.path.unlink()


def _verify(world, folder):
    """A guest's record comes first."""
    people = world.rng.sample(world.people, len(world.people))
    people.sort(key=lambda person: not (person.is_honest and person.is_guest))
    reports = [each.audit(folder) for each in people[: None if world.plan.verifies_all else 1]]
    compare(reports)
    return reports


def _judge(world, reports):
    report = next((each for each in reports if each.verdict == "invalid"), reports[0])
    if not world.plan.cheats:
        _check_honest(world, reports)
    elif report.verdict == "invalid" or _has_forked(world, report.ledger.digests):
        return "invalid"
    if report.verdict == "fair":
        is_slow = ("tempo", "slow") in world.plan.options
        if found := wrongs(_history(report.path), world.facts, is_slow):
            raise Cheated(found)
    return report.verdict


def _has_forked(world, digests):
    """Which `verify` finds when it is given the guests' records together."""
    chains = [each.seat.ledger.digests for each in world.players if each.is_honest and each.seat]
    return any(chain != digests[: len(chain)] for chain in chains)


def _check_honest(world, reports):
    digests = world.table.ledger.digests
    assert digests == [digest for _, digest in sorted(world.acknowledged.items())], "a move is lost"
    assert all(each.seat.ledger.digests == digests for each in world.people), "a record is behind"
    unwilling = {each.key.public for each in world.players if each.is_gone or each.has_declined}
    for report in reports:
        assert report.verdict in ("fair", "disputed"), (report.verdict, report.reason, report.entry)
        for dispute in report.ledger.roster.disputes:
            is_explained = dispute.key in unwilling if dispute.key else world.went_on_alone
            assert is_explained, f"nobody was asked about {dispute}"


def _history(path):
    entries = []
    with suppress(Damaged):
        entries.extend(note.told.entry for note in record_items(path) if isinstance(note, Received))
    return entries
