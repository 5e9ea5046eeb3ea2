"""A person at a seat. They act only through the commands that their screen offers."""

from types import SimpleNamespace

from client.session.commands import GameOffers, latecomer_offers
from client.session.live import LiveSession
from net.ledger.actions import read_action
from net.protocol.frames import Act, Share, Sync
from tests.simulator.oracle import Consent, Sent
from tests.world import Player

# The commands that answer a vote which someone else has raised, by the vote's kind.
_SECONDS = {
    "go_on": ("go_on", "stand_in"),
    "skip": ("skip",),
    "rekey": ("rekey",),
    "undo": ("allow_take_back",),
    "abandon": ("abandon",),
}


class Person(Player):
    def __init__(self, world, name, **kinds):
        super().__init__(world, name, **kinds)
        # False for the cheating host, and for the seats that it passes off as guests.
        self.is_honest = True
        # While there is a reason, it does not link.
        self.reasons_away = set()
        self.is_gone = False
        self.has_declined = False
        self.last_sync = None
        self._process = 0
        self._considered = None
        # The question about an absence that is on its screen.
        self._question = None

    def __repr__(self):
        return self.name

    @property
    def is_guest(self):
        return not (self.local or self.watching)

    @property
    def is_playing(self):
        return bool(self.wire and self.seat.live and self.seat.holder)

    def wake(self):
        self._process += 1
        self._question = None
        super().wake()

    def send(self, frames):
        if frames and self.wire and self.is_honest and self.is_guest:
            for frame in frames:
                self._note_sent(frame)
        super().send(frames)

    def pull(self):
        super().pull()
        refusals = self.seat.refusals
        self.world.facts.refused |= {(self.key.public, each.prompt) for _, each in refusals}
        refusals.clear()

    def commands(self):
        link = self.as_link
        if self.seat.is_late:
            return list(latecomer_offers(link, self._watch))
        return list(GameOffers([link], link)) if len(self.seat.ledger) else []

    def press(self, offer):
        self.world.note(f"{self} presses {offer.command.id}")
        if _confirmation(offer) == "sure.go_on_alone":
            self.world.went_on_alone = True
        offer.run()

    def has_news(self):
        seat = self.seat
        if not seat.live or self.watching:
            return False
        ledger = seat.ledger
        is_asked = seat.status.ballots or ledger.roster.disputes or ledger.motions.paused
        is_displaced = seat.is_late or (seat.holder and seat.holder.stand_in)
        if not (is_asked or is_displaced or self.world.is_impatient):
            return False
        return bool(self._question) or self._considered != self._situation()

    def look_again(self):
        self._considered = None

    def react(self):
        """Runs one command at most."""
        if self._question:
            return self._accept()
        self._considered = self._situation()
        if self.seat.is_late:
            return self._find_place()
        offers = self.commands()
        wanted = [each for each in offers if self._wants(each)]
        if wanted and _kind(wanted[0]) == "accept_absence":
            self._read_question(wanted[0])
        elif wanted:
            self.press(wanted[0])
        return None

    def _situation(self):
        return len(self.seat.ledger), self.seat.status, self.wire, self.world.is_impatient

    def _wants(self, offer):
        kind, seat, world = _kind(offer), self.seat, self.world
        if kind == "accept_absence":
            return not self.has_declined
        if offer.command.label.key == "do.reclaim":
            return offer.command.pressing and world.rng.random() < 0.5
        if offer.command.label.key == "do.bot_for_me":
            return False
        if kind in ("go_on", "stand_in", "rekey") and not world.may_go_on:
            return False
        raised = [each for ballot in seat.status.ballots for each in _seconds(ballot.motion)]
        if kind in raised:
            return offer.command.pressing or kind == "rekey"
        is_going_on = kind in ("go_on", "stand_in") and offer.command.pressing
        return kind == "unpause" or (is_going_on and world.is_impatient)

    def _read_question(self, offer):
        """Reading takes time, in which the game goes on."""
        if self.is_honest and not self.world.accepts(_is_warning(offer)):
            self.world.note(f"{self} declines to accept an absence")
            self.has_declined = True
        else:
            self._question = offer

    def _accept(self):
        """The session's own method decides whether the answer still holds."""
        shown, self._question = self._question, None
        offers = {offer.command.id: offer for offer in self.commands()}

        def run(command):
            if command in offers:
                consent = Consent(self.key.public, len(self.seat.ledger), _is_warning(shown))
                self.world.facts.consents.append(consent)
                self.world.tally["acceptance"] += 1
                self.press(offers[command])

        session = SimpleNamespace(
            commands=lambda: [offer.command for offer in offers.values()],
            run=run,
            _refuse=lambda problem: self.look_again(),
        )
        LiveSession.run_as_shown(session, shown.command)

    def _find_place(self):
        """It does not claim to be someone who is away."""
        offers = [each for each in self.commands() if each.command.label.key != "do.own_seat"]
        if self.seat.status.players and offers:
            self.press(offers[0])

    def _watch(self):
        self.kill()
        self.watching = True

    def _note_sent(self, frame):
        if isinstance(frame, Sync):
            self.last_sync = frame
        if not isinstance(frame, Act | Share):
            return
        signed = frame.action if isinstance(frame, Act) else None
        body = read_action(signed).body if signed else frame
        seat = self.seat
        sent = Sent(self.key.public, self._process, len(seat.ledger), seat.head, body, signed)
        self.world.facts.sent.append(sent)


def _kind(offer):
    return offer.command.id.partition(":")[0]


def _confirmation(offer):
    return offer.command.confirm and offer.command.confirm.key


def _is_warning(offer):
    return _confirmation(offer) == "sure.accept_sent"


def _seconds(motion):
    return _SECONDS.get(motion.kind, ())
