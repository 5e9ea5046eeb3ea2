"""A table as lines of JSON, so that a program in any language can take a seat."""

import asyncio
import json
import sys
from contextlib import suppress
from threading import Thread
from typing import Any, Final

from msgspec import to_builtins

from client.live import LiveSitting
from client.seat import Seat
from client.sitting import Chat, Happened, Line, Notice, Phrase, Picture, Refusal
from client.wording import client_texts, explain
from net.codec import Malformed, tidy
from net.problem import Problem
from rules.core.errors import RuleError
from rules.core.questions import freeze
from rules.core.sight import Posed

# How long a host waits, after the end, for a guest that is away.
_LINGER_SECONDS: Final = 10
_LONGEST_LINE: Final = 65_536


async def play_json(sitting: LiveSitting, lang: str) -> None:
    """Until the game ends. Raises a `Problem` if it can't go on."""
    await _JsonTable(sitting, lang).run()


def write(kind: str, /, **fields: Any) -> None:
    print(json.dumps({"type": kind, **to_builtins(fields)}), flush=True)


class _JsonTable:
    def __init__(self, sitting: LiveSitting, lang: str) -> None:
        self._sitting, self._lang = sitting, lang
        self._changed = asyncio.Event()
        self._input_ended = False
        self._lines_written: dict[Seat, int] = {}
        self._last: dict[str, object] = {}
        # The prompts that were written and still stand, by seat and id.
        self._posed: dict[tuple[int | None, int], Posed] = {}

    async def run(self) -> None:
        sitting = self._sitting
        if sitting.ways:
            await sitting.ways.settled()
        first = sitting.party.links[0].seat
        sitting.watch(self._changed.set)
        sitting.watch(self._write_play)
        self._read_input()
        while True:
            self._changed.clear()
            if (signs := self._signs_of_change()) != self._last.get("signs"):
                self._last["signs"] = signs
                self._write_table(sitting.picture)
            self._write_play()
            if first is not sitting.party.links[0].seat and not first.is_over:
                first = sitting.party.links[0].seat
            if first.alarm:
                raise Problem("alarm", why=self._word(sitting.picture.held_up))
            if first.table in sitting.verdicts:
                break
            due = any(not posed.prompt.optional for posed in self._posed.values())
            if due and self._input_ended and not sitting.piloted:
                raise Problem("input_ended", farewell=self._word(sitting.farewell()))
            await self._changed.wait()
        picture, outcome = sitting.picture, first.sight.outcome
        write(
            "end",
            winners=[picture.names[seat] for seat in outcome.winners] if outcome else [],
            record=str(sitting.party.record.path.resolve()),
            reason=outcome.reason if outcome else "abandoned",
            verdict=sitting.verdicts[first.table],
        )
        if sitting.host:
            await sitting.host.linger(_LINGER_SECONDS)

    def _word(self, phrase: Phrase | None) -> str:
        return client_texts(self._lang).text(phrase.key, **phrase.fields) if phrase else ""

    def _write_if_new(self, kind: str, **fields: Any) -> None:
        if self._last.get(kind) != fields:
            self._last[kind] = fields
            write(kind, **fields)

    def _signs_of_change(self) -> object:
        """What the `invite` and `table` lines depend on, which most moves leave alone."""
        ways, link = self._sitting.ways, self._sitting.link
        seat, ledger = link.seat, link.seat.ledger
        return (
            ways and (ways.address, ways.lines),
            (seat, seat.seat, seat.status, seat.sight.timers, seat.alarm, seat.host_behind),
            (seat.live, not link.transmit, seat.is_written),
            (not len(ledger), ledger.is_closed, len(ledger.carried)),
        )

    def _write_table(self, picture: Picture) -> None:
        host = self._sitting.host
        if host and host.settings.network and picture.invite:
            invites = {"invite": picture.invite, "watch": picture.watch_invite}
            reach = [self._word(line) for line in picture.reach]
            where = {"port": host.settings.network.port, "save": str(host.save.path.resolve())}
            self._write_if_new("invite", **invites, **where, reach=reach)
        self._write_if_new(
            "table",
            game=picture.game.info.id,
            options=picture.setup.options,
            phase=picture.phase,
            seats=[link.seat.seat for link in self._sitting.party.links if not link.seat.watching],
            players=[player._asdict() for player in picture.players],
            held_up=self._word(picture.held_up) or None,
            commands=[each.id for each in self._sitting.commands()],
        )

    def _write_play(self) -> None:
        """Called on every change, so that a prompt is written before a bot can answer it."""
        if "table" not in self._last:
            return
        links = self._sitting.party.links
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
                    write("prompt", id=posed.id, seat=seat.seat, view=seat.sight.view, **asked)
        self._posed = standing

    def _write_line(self, line: Line) -> None:
        if isinstance(line, Happened):
            write("event", entry=line.entry, event=line.event)
        elif isinstance(line, Chat):
            write("chat", **{"from": line.name}, text=line.text)
        elif isinstance(line, Notice):
            write("notice", key=line.phrase.key, text=self._word(line.phrase))
        else:
            self._error(line.error)

    def _error(self, error: Problem | RuleError) -> None:
        write("error", message=explain(error, self._lang, self._sitting.picture.game.info.id))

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
        sitting = self._sitting
        match order:
            case {"answer": answer} if order.get("type", "answer") == "answer":
                self._answer(order.get("seat"), order.get("id"), answer)
            case {"type": "chat", "text": str(text)}:
                sitting.say(text)
            case {"type": "command", "command": str(command)}:
                known = [each.id for each in sitting.commands()]
                if command not in known:
                    raise Problem("json_command", command=command, known=known)
                sitting.run(command)
            case _:
                raise Problem("json_shape")

    def _answer(self, seat: Any, prompt_id: Any, answer: Any) -> None:
        if type(prompt_id) is not int:
            raise Problem("json_shape")
        links = self._sitting.party.links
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
