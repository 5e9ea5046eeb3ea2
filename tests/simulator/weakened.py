"""Ways of taking one rule out of the product, for hosts and guests alike."""

import sys

from client.seat.seat import Seat
from net.ledger import errors
from net.ledger.actions import AcceptAbsence, Answer, read_action
from net.ledger.ledger import Ledger
from net.ledger.roster import Roster
from tests.simulator.person import Person
from tests.world import Disk


def allow(*reasons):
    """The ledger no longer refuses an entry for these reasons."""

    def weaken(monkeypatch):
        require = errors.require

        def lenient(condition, reason):
            require(condition or reason in reasons, reason)

        for name, module in list(sys.modules.items()):
            if name.startswith("net.ledger.") and hasattr(module, "require"):
                monkeypatch.setattr(module, "require", lenient)

    return weaken


def overlook(*causes):
    """These no longer make a game disputed."""

    class Disputes(list):
        def append(self, dispute):
            if dispute.cause not in causes:
                super().append(dispute)

    def store(roster, disputes):
        roster.kept = Disputes(each for each in disputes if each.cause not in causes)

    def weaken(monkeypatch):
        disputes = property(lambda roster: roster.kept, store)
        monkeypatch.setattr(Roster, "disputes", disputes, raising=False)

    return weaken


def trust_moves(monkeypatch):
    monkeypatch.setattr(Ledger, "action", lambda ledger, signed: read_action(signed))


def accept_unasked(monkeypatch):
    owed = Seat._owed

    def owed_and_waiver(seat):
        yield from owed(seat)
        if seat.absences:
            yield ("waive", len(seat.ledger)), AcceptAbsence()

    monkeypatch.setattr(Seat, "_owed", owed_and_waiver)


def never_warn(monkeypatch):
    monkeypatch.setattr(Seat, "may_have_opened", lambda seat, entry: False)


def open_early(monkeypatch):
    owed = Seat._owed

    def owed_and_opening(seat):
        yield from owed(seat)
        for opening in seat.openings.values():
            yield ("early", opening.prompt), opening

    monkeypatch.setattr(Seat, "_owed", owed_and_opening)


def forget_history(monkeypatch):
    """A guest takes the host's word for the history, each time that it links."""
    link = Person.link

    def link_afresh(person):
        person.disk, person.seat = Disk(), None
        link(person)

    monkeypatch.setattr(Person, "link", link_afresh)


def drop_refused_answers(monkeypatch):
    """A seat gives up its answer to a window when the host refuses it, and says nothing."""

    def take_refusal(seat, refused):
        seat._pending.pop(refused.prompt, None)

    monkeypatch.setattr(Seat, "_take_refusal", take_refusal)
    monkeypatch.setattr(Person, "due", _unless_answered(Person.due))


def _unless_answered(due):
    def due_once(person):
        sent = (each.body for each in person.world.facts.sent if each.key == person.key.public)
        return None if any(isinstance(body, Answer) for body in sent) else due(person)

    return due_once


def keep_leaves(monkeypatch):
    """A guest that comes back does nothing about a leave that the ledger does not hold."""
    forgotten = property(lambda seat: False, lambda seat, value: None)
    monkeypatch.setattr(Seat, "_may_have_left", forgotten, raising=False)
