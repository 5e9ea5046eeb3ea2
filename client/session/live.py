"""A session at a real table, through the links of the seats that one keyboard plays."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from client.bots.runner import setup_of
from client.model import (
    Command,
    GameResult,
    HeldSeat,
    Phrase,
    Refusal,
    TableSession,
    TableSnapshot,
)
from client.seat.link import Link, Waitable
from client.seat.seat import Seat
from client.seat.state import NO_STATUS
from client.session import commands, refusals, seat_facts, situation
from client.session.commands import Offer, offer
from client.session.keyboard import Keyboard
from client.storage.verdicts import Verdict
from net import limits
from net.files.journal import Journal
from net.problem import Problem
from net.protocol.frames import LONGEST_SPOT, Follow, Point, Suggest, Whisper
from net.text import clean, name_key
from rules.core.game import Game, Setup
from rules.core.library import load_game
from rules.core.questions import Value
from rules.core.words import Words

if TYPE_CHECKING:
    from client.hosting.local_host import Host
    from client.hosting.online import OnlineTable


class Party(Protocol):
    """The host's own seats, or a guest's. A rematch changes the links and the record."""

    verdict: Verdict | None

    @property
    def links(self) -> Sequence[Link]: ...
    @property
    def record(self) -> Journal: ...


class LiveSession(TableSession, Waitable):
    """What a front end sees of a live table, and does to it.

    Its snapshot can be had once `is_ready`. A handover gives it another party.
    """

    party: Party

    def __init__(self, lang: str, bot_plays: bool, companions: Sequence[str] = ()) -> None:
        super().__init__()
        self.bot_plays = bot_plays
        self.host: Host | None = None
        self.online: OnlineTable | None = None
        # Set by whoever runs the party: commands of its own, and lines on how it is linked.
        self.more_offers: Callable[[], Iterator[Offer]] = lambda: iter(())
        self.reach: Callable[[], Sequence[Phrase]] = tuple
        # The latest audit of each game that has ended, by table.
        self.results: dict[bytes, GameResult] = {}
        self.left_to: str | None = None
        self._lang, self._is_program = lang, False
        self._keyboard = Keyboard(companions, self.refresh)
        self._watched: Sequence[Link] = ()
        self._seats: Sequence[Seat] = ()
        self._snapshot: TableSnapshot | None = None
        self._setup: tuple[object, Game[Any, Any], Setup[Any]] | None = None
        self._is_stale = True

    def attach(self, party: Party, host: "Host | None" = None) -> None:
        self.party, self.host, self.is_remote = party, host, host is None
        self._keyboard.shown = 0
        self.refresh()

    @property
    def link(self) -> Link:
        return self.party.links[self._keyboard.shown]

    @property
    def seat(self) -> Seat:
        return self.link.seat

    @property
    def _last_mover(self) -> Seat:
        return self._keyboard.last_mover(self.party.links).seat

    @property
    def verdicts(self) -> dict[bytes, str]:
        return {table: result.verdict for table, result in self.results.items()}

    @property
    def is_ready(self) -> bool:
        seat = self.seat
        return bool(seat.alarm or (seat.terms and seat.live and seat.status is not NO_STATUS))

    @property
    def snapshot(self) -> TableSnapshot:
        # A new seat, after a rematch or a handover, has nothing to show until it is welcomed.
        if self._snapshot is None or (self._is_stale and self.seat.terms):
            self._snapshot, self._is_stale = self._draw(), False
        return self._snapshot

    @property
    def table_state(self) -> object:
        link, seat, ledger = self.link, self.seat, self.seat.ledger
        began = bool(len(ledger))
        return (
            self.online and (self.online.invites, self.online.lines),
            self.host and self.host.table.lobby.is_held,
            (seat, seat.seat, seat.status, seat.alarm, seat.host_behind, seat.is_written),
            (seat.live, link.away, not link.transmit, seat.acts, seat.stretchable, self.left_to),
            (began, ledger.is_closed, ledger.motions.passed, len(seat.absences)),
            began and commands.take_back_refusal(self._last_mover) is None,
            (len(ledger.roster.changes), seat.awaited if seat.status.missing else None),
            seat.conversation.changes,
        )

    @property
    def result(self) -> GameResult | None:
        return next(iter(self.results.values()), None)

    @property
    def has_handed_over(self) -> bool:
        return self.left_to is not None

    async def attach_program(self) -> None:
        self._is_program = True
        self._agree()
        for link in self.party.links:
            self._get_ready(link)
        if self.online:
            await self.online.settled()

    def held_seats(self) -> Sequence[HeldSeat]:
        seats = (link.seat for link in self.party.links)
        return [
            HeldSeat(seat.seat, seat.log, seat.observation.view, seat.prompts, _is_on_hold(seat))
            for seat in seats
        ]

    def answer(self, prompt_id: int, answer: Value) -> None:
        if self.seat.ledger.motions.paused:
            self._refuse(Problem("paused"))
        else:
            self._answer(self.link, prompt_id, answer)

    def answer_as(self, seat: int, prompt_id: int, answer: Value) -> None:
        link = next(link for link in self.party.links if link.seat.seat == seat)
        self._answer(link, prompt_id, answer)

    def say(self, text: str, to: str | None = None) -> None:
        text = clean(text).strip()
        readers = {name_key(name): name for name in seat_facts.whisper_to(self.seat)} if to else {}
        if len(text) > limits.CHAT:
            self._refuse(Problem("chat_length", most=limits.CHAT, text=text))
        elif text and not self.seat.live:
            self._refuse(Problem("chat_unlinked", text=text))
        elif text and to is None:
            self.link.send(self.seat.say(text))
        elif text and to is not None and name_key(to) in readers:
            self.link.send([Whisper(readers[name_key(to)], text)])
        elif text and self.seat.terms and not self.seat.terms.whispers:
            self._refuse(Problem("whispers_off", text=text))
        elif text:
            self._refuse(Problem("whisper_unsent", name=clean(to or ""), text=text))

    def point(self, spot: Value) -> None:
        if not (isinstance(spot, str) and 0 < len(spot) <= LONGEST_SPOT):
            raise Problem("spot", most=LONGEST_SPOT)
        self.link.send([Point(spot)])

    def follow(self, teammate: int | None) -> None:
        self.seat.conversation.teammate_prompt = None
        self.link.send([Follow(teammate)])

    def suggest(self, teammate: int, prompt_id: int, answer: Value) -> None:
        self.link.send([Suggest(teammate, prompt_id, answer)])

    def commands(self) -> Sequence[Command]:
        return [each.command for each in self._offers()]

    def run(self, command_id: str) -> None:
        """One that is no longer on offer does nothing."""
        for each in list(self._offers()):
            if each.command.id == command_id:
                each.run()

    def run_as_shown(self, command: Command) -> None:
        questions = {each.id: each.confirm for each in self.commands()}
        if questions.get(command.id, command.confirm) == command.confirm:
            self.run(command.id)
        else:
            self._refuse(Problem("question_changed"))

    async def await_acceptances(self, seconds: float) -> None:
        def is_settled() -> bool:
            seat = self.party.links[0].seat
            present = {player.key for player in seat.status.players if player.present}
            is_awaited = any(each.key in present for each in seat.ledger.roster.disputes)
            return not (seat.live and is_awaited) and self.is_audited

        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.until(is_settled)

    @property
    def is_audited(self) -> bool:
        """The first seat's record has no entry that `results` does not take into account."""
        seat = self.party.links[0].seat
        result = self.results.get(seat.table)
        return not seat.is_over or (result is not None and result.entries == len(seat.ledger))

    async def linger(self, seconds: float) -> None:
        if self.host:
            await self.host.linger(seconds)

    def farewell(self) -> Phrase | None:
        seat, host = self.party.links[0].seat, self.host
        if self.left_to:
            return Phrase("bye.handed_over", {"name": self.left_to})
        if not len(seat.ledger):
            return None
        if host and seat.is_over and not host.is_delivered():
            return Phrase("bye.missed", {"names": host.unserved(), "path": _typed(host.save.path)})
        if seat.is_over or seat.alarm or (seat.watching and not host):
            return Phrase("bye.record", {"path": _typed(self.party.record.path)})
        if host:
            return Phrase("bye.resume", {"path": _typed(host.save.path)})
        return Phrase("bye.rejoin")

    def refresh(self) -> None:
        links = self.party.links
        for link in links:
            if link not in self._watched:
                link.watch(self.refresh)
            if link.seat not in self._seats:
                link.seat.is_ready = self._is_program or self.bot_plays
            while link.seat.refusals and not (self.bot_plays and link.seat.refusals[0][0]):
                why = refusals.explain(link.seat, self._words, *link.seat.refusals.pop(0))
                link.seat.log.append(Refusal(why))
        self._watched, self._seats = tuple(links), [link.seat for link in links]
        if len(links) > 1 and self.seat.terms and not self.bot_plays:
            self._keyboard.uses_curtain = self.game()[0].has_secrets and not self._is_program
            self._keyboard.follow_play(links)
        self._is_stale = True
        self.changed()

    def _answer(self, link: Link, prompt_id: int, answer: Value) -> None:
        link.seat.is_ready = True
        link.send(link.seat.answer(prompt_id, answer))

    def _agree(self) -> None:
        for link in self.party.links:
            link.send(link.seat.agree())

    def _get_ready(self, link: Link) -> None:
        link.seat.is_ready = True
        link.send(link.seat.duties())

    def _refuse(self, problem: Problem) -> None:
        self.seat.log.append(Refusal(problem))
        self.refresh()

    def _words(self) -> Words[Any]:
        game, setup = self.game()
        return game.words(self._lang, setup, self.seat.ledger.names)

    def _offers(self) -> Iterator[Offer]:
        links, link, keyboard = self.party.links, self.link, self._keyboard
        if self.left_to:
            return
        if keyboard.curtain(links):
            yield offer("lift_curtain", partial(keyboard.lift_curtain, links), pressing=True)
            return
        yield from self.more_offers()
        if not len(link.seat.ledger):
            if link.seat.must_agree:
                yield offer("agree", self._agree, pressing=True)
            yield from commands.lobby_offers(self.host) if self.host else ()
            return
        if link.seat.must_get_ready:
            label = "ready_as" if len(links) > 1 else "ready"
            get_ready = partial(self._get_ready, link)
            yield offer("ready", get_ready, pressing=True, label=label, who=link.seat.name)
        for index, other in enumerate(links):
            if other is not link:
                yield offer("switch", partial(keyboard.choose, links, index), name=other.seat.name)
        yield from commands.GameOffers(links, link, keyboard.last_mover(links))
        yield from commands.handover_offers(self.host) if self.host and self.online else ()

    def game(self) -> tuple[Game[Any, Any], Setup[Any]]:
        """Raises `BadSetup` if this release lacks the table's game, or its edition."""
        seat = self.seat
        header = seat.ledger.header if len(seat.ledger) else None
        terms = header.terms if header else seat.terms
        assert terms
        basis = header or (terms, seat.seats)
        if self._setup is None or not (self._setup[0] is basis or self._setup[0] == basis):
            game = load_game(terms.game, terms.edition)
            agreed = seat.seats, terms.options, terms.components, terms.edition
            self._setup = basis, game, setup_of(header) if header else game.setup(*agreed)
        return self._setup[1:]

    def _draw(self) -> TableSnapshot:
        seat, ledger = self.seat, self.seat.ledger
        snapshot = TableSnapshot(*self.game(), seat_facts.players(seat), seat.seat)
        snapshot.phase = "over" if seat.is_over else "playing" if len(ledger) else "lobby"
        snapshot.spectators, snapshot.terms = seat.status.spectators, seat_facts.terms(seat)
        snapshot.held_up = situation.held_up(self.link)
        if self.left_to:
            snapshot.held_up = Phrase("held.left_to", {"name": self.left_to})
        snapshot.reach = self.reach()
        if self.online and self.host:
            snapshot.invite, snapshot.watch_invite = self.online.invites
            snapshot.reach, snapshot.port = self.online.lines, self.online.port
            snapshot.save = self.host.save.path
        snapshot.curtain = self._keyboard.curtain(self.party.links)
        if not snapshot.curtain:
            snapshot.log, snapshot.missed_from = seat.log, seat.missed_from
            snapshot.whisper_to = seat_facts.whisper_to(seat)
        if len(ledger):
            self._draw_checks(snapshot)
        if len(ledger) and not snapshot.curtain:
            self._draw_play(snapshot)
        return snapshot

    def _draw_checks(self, snapshot: TableSnapshot) -> None:
        seat = self.seat
        result = self.results.get(seat.table) if self.is_audited else None
        verdict = result.verdict if result else None
        snapshot.record = self.party.record.path
        snapshot.alarmed = bool(seat.alarm) or seat.host_behind or verdict == "invalid"
        snapshot.fairness = situation.fairness(seat, verdict)
        snapshot.fairness_details = list(situation.fairness_details(seat))

    def _draw_play(self, snapshot: TableSnapshot) -> None:
        seat, ledger, conversation = self.seat, self.seat.ledger, self.seat.conversation
        snapshot.view, snapshot.outcome = seat.observation.view, seat.observation.outcome
        snapshot.awaited = () if seat.is_over else seat.awaited
        snapshot.prompts = () if self.bot_plays or seat.must_get_ready else seat.prompts
        snapshot.deadlines, snapshot.unready = seat.deadlines, seat.status.unready
        snapshot.sealed, snapshot.open_votes = seat.sealed, list(situation.open_votes(seat))
        snapshot.take_back_refusal = refusals.take_back(self._last_mover, self._lang)
        snapshot.marks = list(conversation.marks.values())
        is_cooperative = snapshot.game.is_cooperative(snapshot.setup)
        own = self.seats_of(self._keyboard.shown)
        rivals = [n for n, holder in ledger.roster if not (holder.bot or n in own)]
        snapshot.hints_allowed = ledger.header.terms.hints or is_cooperative or not rivals
        if is_cooperative and seat.holder:
            snapshot.teammates = [number for number in snapshot.awaited if number not in own]
            snapshot.teammate_prompt = conversation.teammate_prompt
            snapshot.suggestions = list(seat_facts.suggestions(seat))

    def seats_of(self, index: int) -> list[int | None]:
        """Those of the person who plays the party's link of that number."""
        links, keyboard = self.party.links, self._keyboard
        person = keyboard.person(links, index)
        return [
            link.seat.seat for n, link in enumerate(links) if keyboard.person(links, n) == person
        ]


def _is_on_hold(seat: Seat) -> bool:
    return not seat.live or seat.host_behind or seat.ledger.motions.paused


def _typed(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
