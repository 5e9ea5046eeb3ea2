"""A table as lines of JSON, so that a program in any language can take a seat."""

import asyncio
import json
import sys
from contextlib import suppress
from threading import Thread
from typing import Any, Final

from msgspec import to_builtins

from client.i18n.messages import client_texts, explain
from client.model import Chat, GameEvent, Line, Notice, Phrase, Refusal, TableSnapshot
from client.seat.seat import Seat
from client.session.live import LiveSession
from net.codec import Malformed, tidy
from net.problem import Problem
from rules.core.errors import RuleError
from rules.core.observation import SeatPrompt
from rules.core.questions import freeze

# How long a host waits, after the end, for a guest that is away.
_LINGER_SECONDS: Final = 10
_LONGEST_LINE: Final = 65_536


async def play_json(session: LiveSession, lang: str) -> None:
    """Until the game ends. Raises a `Problem` if it can't go on."""
    await _JsonTable(session, lang).run()


def write(kind: str, /, **fields: Any) -> None:
    print(json.dumps({"type": kind, **to_builtins(fields)}), flush=True)


class _JsonTable:
    def __init__(self, session: LiveSession, lang: str) -> None:
        self._session, self._lang = session, lang
        self._changed = asyncio.Event()
        self._input_ended = False
        self._lines_written: dict[Seat, int] = {}
        self._last: dict[str, object] = {}
        # The prompts that were written and still stand, by seat and id.
        self._posed: dict[tuple[int | None, int], SeatPrompt] = {}

    async def run(self) -> None:
        session = self._session
        if session.online:
            await session.online.settled()
        first = session.party.links[0].seat
        session.watch(self._changed.set)
        session.watch(self._write_play)
        self._read_input()
        while True:
            self._changed.clear()
            if (signs := self._signs_of_change()) != self._last.get("signs"):
                self._last["signs"] = signs
                self._write_table(session.snapshot)
            self._write_play()
            if first is not session.party.links[0].seat and not first.is_over:
                first = session.party.links[0].seat
            if first.alarm:
                raise Problem("alarm", why=self._word(session.snapshot.held_up))
            if first.table in session.verdicts:
                break
            due = any(not posed.prompt.optional for posed in self._posed.values())
            if due and self._input_ended and not session.bot_plays:
                raise Problem("input_ended", farewell=self._word(session.farewell()))
            await self._changed.wait()
        snapshot, outcome = session.snapshot, first.observation.outcome
        write(
            "end",
            winners=[snapshot.names[seat] for seat in outcome.winners] if outcome else [],
            record=str(session.party.record.path.resolve()),
            reason=outcome.reason if outcome else "abandoned",
            verdict=session.verdicts[first.table],
        )
        if session.host:
            await session.host.linger(_LINGER_SECONDS)

    def _word(self, phrase: Phrase | None) -> str:
        return client_texts(self._lang).text(phrase.key, **phrase.fields) if phrase else ""

    def _write_if_new(self, kind: str, **fields: Any) -> None:
        if self._last.get(kind) != fields:
            self._last[kind] = fields
            write(kind, **fields)

    def _signs_of_change(self) -> object:
        """What the `invite` and `table` lines depend on, which most moves leave alone."""
        online, link = self._session.online, self._session.link
        seat, ledger = link.seat, link.seat.ledger
        return (
            online and (online.invites, online.lines),
            (seat, seat.seat, seat.status, seat.observation.timers, seat.alarm, seat.host_behind),
            (seat.live, not link.transmit, seat.is_written),
            (not len(ledger), ledger.is_closed, len(ledger.carried)),
        )

    def _write_table(self, snapshot: TableSnapshot) -> None:
        host = self._session.host
        if host and host.settings.network and snapshot.invite:
            invites = {"invite": snapshot.invite, "watch": snapshot.watch_invite}
            reach = [self._word(line) for line in snapshot.reach]
            where = {"port": host.settings.network.port, "save": str(host.save.path.resolve())}
            self._write_if_new("invite", **invites, **where, reach=reach)
        self._write_if_new(
            "table",
            game=snapshot.game.info.id,
            options=snapshot.setup.options,
            phase=snapshot.phase,
            seats=[link.seat.seat for link in self._session.party.links if not link.seat.watching],
            players=[player._asdict() for player in snapshot.players],
            held_up=self._word(snapshot.held_up) or None,
            commands=[each.id for each in self._session.commands()],
        )

    def _write_play(self) -> None:
        """Called on every change, so that a prompt is written before a bot can answer it."""
        if "table" not in self._last:
            return
        links = self._session.party.links
        standing = {}
        for seat in (link.seat for link in links):
            for line in seat.log[self._lines_written.get(seat, 0) :]:
                # The other seats that this program holds have been told much the same.
                if seat is links[0].seat or isinstance(line, Refusal):
                    self._write_line(line)
            self._lines_written[seat] = len(seat.log)
            for posed in seat.prompts if seat.live and not seat.ledger.paused else ():
                standing[seat.seat, posed.id] = posed
                if self._posed.get((seat.seat, posed.id)) != posed:
                    asked = to_builtins(posed.prompt)
                    asked |= {"optional": posed.prompt.optional, "sealed": posed.sealed}
                    write(
                        "prompt", id=posed.id, seat=seat.seat, view=seat.observation.view, **asked
                    )
        self._posed = standing

    def _write_line(self, line: Line) -> None:
        if isinstance(line, GameEvent):
            write("event", entry=line.entry, event=line.event)
        elif isinstance(line, Chat):
            write("chat", **{"from": line.name}, text=line.text)
        elif isinstance(line, Notice):
            write("notice", key=line.phrase.key, text=self._word(line.phrase))
        elif isinstance(line, Refusal):
            self._error(line.error)

    def _error(self, error: Problem | RuleError) -> None:
        write("error", message=explain(error, self._lang, self._session.snapshot.game.info.id))

    def _read_input(self) -> None:
        """In a daemon thread, unbuffered, so that neither a read nor its lock holds up the exit."""
        loop = asyncio.get_running_loop()

        def read() -> None:
            with suppress(RuntimeError):  # the loop has closed
                with (
                    suppress(OSError, AttributeError),
                    open(sys.stdin.fileno(), "rb", 0, closefd=False) as stdin,
                ):
                    while line := stdin.readline(_LONGEST_LINE):
                        loop.call_soon_threadsafe(self._take, line)
                loop.call_soon_threadsafe(self._take, None)

        Thread(target=read, daemon=True).start()

    def _take(self, line: bytes | None) -> None:
        self._changed.set()
        if line is None:
            self._input_ended = True
        elif line.strip():
            try:
                self._obey(freeze(tidy(json.loads(line))))
            except (ValueError, RecursionError, Malformed):
                self._error(Problem("json_syntax"))
            except (Problem, RuleError) as error:
                self._error(error)

    def _obey(self, order: Any) -> None:
        session = self._session
        match order:
            case {"answer": answer} if order.get("type", "answer") == "answer":
                self._answer(order.get("seat"), order.get("id"), answer)
            case {"type": "chat", "text": str(text)}:
                session.say(text)
            case {"type": "command", "command": str(command)}:
                known = [each.id for each in session.commands()]
                if command not in known:
                    raise Problem("json_command", command=command, known=known)
                session.run(command)
            case _:
                raise Problem("json_shape")

    def _answer(self, seat: Any, prompt_id: Any, answer: Any) -> None:
        if type(prompt_id) is not int:
            raise Problem("json_shape")
        links = self._session.party.links
        asked = [
            link
            for link in links
            if seat in (None, link.seat.seat) and any(p.id == prompt_id for p in link.seat.prompts)
        ]
        if len(asked) > 1:
            raise Problem("json_seat")
        if not asked:
            raise Problem("json_prompt", id=prompt_id)
        asked[0].send(asked[0].seat.answer(prompt_id, answer))
