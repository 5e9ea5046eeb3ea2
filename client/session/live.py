"""A sitting at a real table, through the links of the seats that one person holds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, Protocol

from client.bots.runner import setup_of
from client.model import Command, Phrase, Player, Refusal, Session, TableSnapshot
from client.seat import guarantees
from client.seat.link import Link
from client.seat.seat import NO_STATUS, PendingAnswer, Seat
from client.session.commands import Offer, game_offers, lobby_offers, offer
from net import limits
from net.files.journal import Journal
from net.identity import fingerprint
from net.problem import Problem
from net.protocol.frames import ActionRefused
from net.text import clean
from rules.core.game import Game, Setup
from rules.core.library import load_game
from rules.core.questions import Value

if TYPE_CHECKING:
    from client.hosting.local_host import Host
    from client.hosting.online import OnlineTable

_OWN_REBUFFS: Final = ("paused", "chat_rate")


class Party(Protocol):
    """A host or a guest. A rematch changes both of these."""

    @property
    def links(self) -> Sequence[Link]: ...
    @property
    def record(self) -> Journal: ...


class LiveSession(Session):
    """Its picture can be had once `is_ready`. A `bot_plays` player's prompts go to a bot."""

    def __init__(
        self, party: Party, lang: str, bot_plays: bool, host: "Host | None" = None
    ) -> None:
        super().__init__()
        self.is_remote = host is None
        self.party, self.host, self.bot_plays = party, host, bot_plays
        self.online: OnlineTable | None = None
        # What the audit found of each game that has ended, by table.
        self.verdicts: dict[bytes, str] = {}
        self._lang = lang
        self._watched: Sequence[Link] = ()
        self._turn = 0
        # How long the ledger was when the player last chose a seat to look at.
        self._chosen_at = -1
        self._snapshot: TableSnapshot | None = None
        self._setup: tuple[object, Game[Any, Any], Setup[Any]] | None = None
        self._missed: tuple[Seat, int] | None = None
        self._heard, self._was_live = len(self.seat.log), False
        self._stale = True
        self.refresh()

    @property
    def link(self) -> Link:
        return self.party.links[self._turn]

    @property
    def seat(self) -> Seat:
        return self.link.seat

    @property
    def is_ready(self) -> bool:
        seat = self.seat
        return bool(seat.alarm or (seat.terms and seat.live and seat.status is not NO_STATUS))

    @property
    def snapshot(self) -> TableSnapshot:
        # A rematch's seat has nothing to show until it is welcomed.
        if self._snapshot is None or (self._stale and self.seat.terms):
            self._snapshot, self._stale = self._draw(), False
        return self._snapshot

    def check_playable(self) -> None:
        """Raises `BadSetup` if this release lacks the table's game, or its edition."""
        self._game()

    def answer(self, prompt_id: int, answer: Value) -> None:
        self.link.send(self.seat.answer(prompt_id, answer))

    def say(self, text: str, to: str | None = None) -> None:
        text = clean(text).strip()
        if len(text) > limits.CHAT:
            self._refuse(Problem("chat_length", most=limits.CHAT, text=text))
        elif text and not self.seat.live:
            self._refuse(Problem("chat_unlinked", text=text))
        elif text:
            self.link.send(self.seat.say(text))

    def commands(self) -> Sequence[Command]:
        return [each.command for each in self._offers()]

    def run(self, command_id: str) -> None:
        """One that is no longer on offer does nothing."""
        for each in list(self._offers()):
            if each.command.id == command_id:
                each.run()

    def farewell(self) -> Phrase | None:
        seat = self.seat
        if not len(seat.ledger):
            return None
        if self.host and seat.is_over and not self.host.is_delivered():
            return Phrase(
                "bye.missed", {"names": self.host.unserved(), "path": _typed(self.host.save.path)}
            )
        if seat.is_over or seat.alarm or (seat.watching and not self.host):
            return Phrase("bye.record", {"path": _typed(self.party.record.path)})
        if self.host:
            return Phrase("bye.resume", {"path": _typed(self.host.save.path)})
        return Phrase("bye.rejoin")

    def refresh(self) -> None:
        links = self.party.links
        for link in links:
            if link not in self._watched:
                link.watch(self.refresh)
            while link.seat.refusals and not self.bot_plays:
                link.seat.log.append(Refusal(self._explain(*link.seat.refusals.pop(0))))
        self._watched = tuple(links)
        if len(links) > 1 and not self.bot_plays:
            self._show_who_is_awaited()
        self._mark_what_was_missed()
        self._stale = True
        self.changed()

    def _refuse(self, problem: Problem) -> None:
        self.seat.log.append(Refusal(problem))
        self.refresh()

    def _show_who_is_awaited(self) -> None:
        """Only when the seat shown has nothing that play waits for, and no answer on its way."""
        seats = [link.seat for link in self.party.links]
        due = [
            n for n, seat in enumerate(seats) if any(not p.prompt.optional for p in seat.prompts)
        ]
        in_step = len({len(seat.ledger) for seat in seats}) == 1
        moved_on = self._chosen_at != len(self.seat.ledger)
        if due and self._turn not in due and in_step and moved_on and not self.seat.is_answering:
            self._turn = due[0]

    def _switch(self, turn: int) -> None:
        self._turn, self._chosen_at = turn, len(self.seat.ledger)
        self.refresh()

    def _mark_what_was_missed(self) -> None:
        seat = self.party.links[0].seat
        if seat.live and not self._was_live and 0 < self._heard < len(seat.log):
            self._missed = seat, self._heard
        if seat.live:
            self._heard = len(seat.log)
        self._was_live = seat.live

    def _explain(self, sent: PendingAnswer | None, refused: ActionRefused) -> Problem:
        if refused.key in _OWN_REBUFFS:
            return Problem(refused.key)
        snapshot = self._draw()
        words = snapshot.game.words(self._lang, snapshot.setup, snapshot.names)
        why = words.text("refused.stale")
        # The key and its fields are the host's, and may be anything.
        with suppress(LookupError, ValueError, TypeError):
            if refused.key not in ("refused.option", "refused.turn"):
                why = words.text(refused.key, **refused.fields)
            if sent and (posed := next(iter(self.seat.observation.prompts), None)):
                closed = words.closed(posed.prompt.question, snapshot.view)
                branch = sent.answer[0] if isinstance(sent.answer, tuple) else sent.answer
                why = f"{why} {closed[branch]}"
        return Problem("refused", why=why)

    def _offers(self) -> Iterator[Offer]:
        if not len(self.seat.ledger):
            yield from lobby_offers(self.host) if self.host else ()
            return
        for turn, link in enumerate(self.party.links):
            if turn != self._turn:
                yield offer("switch", partial(self._switch, turn), name=link.seat.name)
        yield from game_offers(self.party.links, self.link)

    def _game(self) -> tuple[Game[Any, Any], Setup[Any]]:
        seat = self.seat
        header = seat.ledger.header if len(seat.ledger) else None
        terms = header.terms if header else seat.terms
        assert terms
        basis = header or (terms, seat.seats)
        if self._setup is None or self._setup[0] is not basis:
            game = load_game(terms.game, terms.edition)
            agreed = seat.seats, terms.options, terms.components, terms.edition
            self._setup = basis, game, setup_of(header) if header else game.setup(*agreed)
        return self._setup[1:]

    def _draw(self) -> TableSnapshot:
        seat, ledger = self.seat, self.seat.ledger
        snapshot = TableSnapshot(*self._game(), self._players(), seat.seat, log=seat.log)
        snapshot.phase = "over" if seat.is_over else "playing" if len(ledger) else "lobby"
        snapshot.view, snapshot.awaited = (
            seat.observation.view,
            () if seat.is_over else seat.awaited,
        )
        snapshot.prompts = () if self.bot_plays else seat.prompts
        snapshot.deadlines, snapshot.outcome = seat.deadlines, seat.observation.outcome
        snapshot.spectators = seat.status.spectators
        snapshot.held_up = self._held_up(snapshot)
        invalid = self.verdicts.get(seat.table) == "invalid"
        snapshot.alarmed = bool(seat.alarm) or seat.host_behind or invalid
        if self._missed and self._missed[0] is seat:
            snapshot.missed_from = self._missed[1]
        if len(ledger):
            snapshot.record = self.party.record.path
            snapshot.fairness = self._fairness()
            snapshot.fairness_details = self._fairness_details()
        if self.online:
            snapshot.invite, snapshot.watch_invite = self.online.invites
            snapshot.reach = self.online.lines
        return snapshot

    def _players(self) -> list[Player]:
        seat = self.seat
        shown = [Player(p.name, p.bot, p.present, fingerprint(p.key)) for p in seat.status.players]
        if not len(seat.ledger):
            return shown
        # Names and keys come from the ledger. Only who is present is the host's word.
        present = dict(enumerate(player.present for player in shown))
        return [
            Player(m.name, m.bot or bool(c.stand_in), present.get(n, False), fingerprint(c.key))
            for n, (m, c) in enumerate(
                zip(seat.ledger.header.members, seat.ledger.holders, strict=True)
            )
        ]

    def _held_up(self, snapshot: TableSnapshot) -> Phrase | None:
        seat, status = self.seat, self.seat.status
        if seat.alarm:
            return Phrase(f"fault.{seat.alarm[0]}", {"entry": seat.alarm[1]})
        if seat.is_over:
            return None
        if not seat.live:
            return Phrase("held.catching_up" if self.link.transmit else "held.link")
        if seat.host_behind:
            return Phrase("held.host_behind")
        if status.stuck in ("disk", "outdated"):
            return Phrase(f"held.{status.stuck}")
        if not (seat.is_written or seat.local):
            return Phrase("held.own_disk")
        if any(ballot.motion.key == seat.key.public for ballot in status.ballots):
            return Phrase("held.claim", {"key": fingerprint(seat.key.public)})
        if seat.ledger.paused:
            return Phrase("held.paused")
        if names := [name for n, name in enumerate(snapshot.names) if n in status.owing]:
            return Phrase("held.owing", {"names": names})
        return None

    def _fairness(self) -> Phrase:
        seat, ledger = self.seat, self.seat.ledger
        if seat.alarm or seat.host_behind:
            return Phrase("fair.short.alarm")
        if seat.is_over:
            return Phrase(f"fair.short.{self.verdicts.get(seat.table, 'auditing')}")
        if ledger.disputes:
            return Phrase("fair.short.disputed")
        if not any(holder.shares for holder in ledger.holders):
            return Phrase("fair.short.local")
        return Phrase("fair.short.sound", {"entries": len(ledger)})

    def _fairness_details(self) -> list[Phrase]:
        seat = self.seat
        lines = list(guarantees.guarantees(seat.ledger))
        if seat.dice_checked:
            lines.append(Phrase("fair.dice", {"dice": seat.dice_checked}))
        if not seat.is_over:
            lines.append(Phrase("fair.pending"))
        return [*lines, Phrase("fair.host_sees"), *guarantees.keys(seat.ledger)]


def _typed(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
