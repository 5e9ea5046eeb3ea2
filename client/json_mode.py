"""A table as lines of JSON, so that a program in any language can take a seat."""

import asyncio
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from threading import Thread
from typing import Any, Final

from msgspec import to_builtins

from client.i18n.messages import client_texts, explain
from client.model import (
    BotPlan,
    Chat,
    GameEvent,
    GameResult,
    Line,
    Notice,
    Phrase,
    Refusal,
    TableSession,
    TableSnapshot,
)
from net.codec import Malformed, tidy
from net.problem import Problem
from net.text import name_key
from rules.core.errors import RuleError
from rules.core.observation import SeatPrompt
from rules.core.questions import freeze

# After the end: how long it waits for a guest that is away, or that has an absence to accept.
_LINGER_SECONDS: Final = 10
_LONGEST_LINE: Final = 65_536


async def play_json(session: TableSession, lang: str) -> None:
    """Until the game ends. Raises a `Problem` if it can't go on."""
    await _JsonTable(session, lang).run()


def write(kind: str, /, **fields: Any) -> None:
    print(json.dumps({"type": kind, **to_builtins(fields)}), flush=True)


class _JsonTable:
    def __init__(self, session: TableSession, lang: str) -> None:
        self._session, self._lang = session, lang
        self._changed = asyncio.Event()
        self._input_ended = False
        # How much of each seat's log has been written. A handover brings new logs.
        self._lines_written: dict[int | None, tuple[list[Line], int]] = {}
        self._last: dict[str, object] = {}
        # The prompts that were written and still stand, by seat and id.
        self._prompts: dict[tuple[int | None, int], SeatPrompt] = {}
        self._signals: set[object] = set()

    async def run(self) -> None:
        session = self._session
        await session.attach_program()
        session.watch(self._changed.set)
        session.watch(self._write_changes)
        self._read_input()
        self._write_changes()
        while not (session.result or session.has_handed_over):
            self._changed.clear()
            if self._last.get("alarm"):
                raise Problem("alarm", why=self._word(session.snapshot.held_up))
            is_due = any(not each.prompt.optional for each in self._prompts.values())
            if is_due and self._input_ended and not session.bot_plays:
                raise Problem("input_ended", farewell=self._word(session.farewell()))
            await self._changed.wait()
        can_accept = any(each.id == "accept_absence" for each in session.commands())
        if not (can_accept and self._input_ended):
            await session.await_acceptances(_LINGER_SECONDS)
        if session.result:
            _write_end(session.result)
            await session.linger(_LINGER_SECONDS)

    def _word(self, phrase: Phrase | None) -> str:
        return client_texts(self._lang).text(phrase.key, **phrase.fields) if phrase else ""

    def _write_if_new(self, kind: str, **fields: Any) -> None:
        if self._last.get(kind) != fields:
            self._last[kind] = fields
            write(kind, **fields)

    def _write_changes(self) -> None:
        """Called on every change, so that a prompt is written before a bot can answer it."""
        if (state := self._session.table_state) != self._last.get("state"):
            self._last["state"] = state
            self._write_table(self._session.snapshot)
        self._write_play()

    def _write_table(self, snapshot: TableSnapshot) -> None:
        session = self._session
        self._last["alarm"] = snapshot.held_up and snapshot.held_up.key.startswith("fault.")
        if snapshot.invite and snapshot.save:
            invites = {"invite": snapshot.invite, "watch": snapshot.watch_invite}
            where = {"port": snapshot.port, "save": str(snapshot.save.resolve())}
            reach = [self._word(line) for line in snapshot.reach]
            self._write_if_new("invite", **invites, **where, reach=reach)
        self._write_if_new(
            "table",
            game=snapshot.game.info.id,
            options=snapshot.setup.options,
            phase=snapshot.phase,
            seats=[held.seat for held in session.held_seats() if held.seat is not None],
            players=[player._asdict() for player in snapshot.players],
            held_up=self._word(snapshot.held_up) or None,
            commands=[each.id for each in session.commands()],
        )
        self._write_signals(snapshot)

    def _write_signals(self, snapshot: TableSnapshot) -> None:
        signals = list(_signals(snapshot))
        for kind, fields in signals:
            if repr((kind, fields)) not in self._signals:
                write(kind, **{name: value for name, value in fields.items() if name != "until"})
        self._signals = {repr(each) for each in signals}

    def _write_play(self) -> None:
        standing = {}
        for place, held in enumerate(self._session.held_seats()):
            for line in self._new_lines(held.seat, held.log):
                # The other seats that this program holds have been told much the same.
                if not place or isinstance(line, Refusal):
                    self._write_line(line)
            for prompt in () if held.is_on_hold else held.prompts:
                standing[held.seat, prompt.id] = prompt
                if self._prompts.get((held.seat, prompt.id)) != prompt:
                    write("prompt", id=prompt.id, seat=held.seat, view=held.view, **_asked(prompt))
        self._prompts = standing

    def _new_lines(self, seat: int | None, log: list[Line]) -> list[Line]:
        last_log, written = self._lines_written.get(seat, (log, 0))
        self._lines_written[seat] = log, len(log)
        if last_log is log:
            return log[written:]
        if self._session.result:
            return log
        # The same game, read again from the record after a handover.
        told = max((line.entry for line in last_log if isinstance(line, GameEvent)), default=-1)
        return [line for line in log if isinstance(line, GameEvent) and line.entry > told]

    def _write_line(self, line: Line) -> None:
        if isinstance(line, GameEvent):
            write("event", entry=line.entry, event=line.event)
        elif isinstance(line, Chat) and line.text:
            whisper = {"to": line.to} if line.to else {}
            write("chat", **{"from": line.name}, text=line.text, time=line.time, **whisper)
        elif isinstance(line, Chat):
            self._notice(Phrase("news.whispered", {"name": line.name, "to": line.to}))
        elif isinstance(line, Notice):
            self._notice(line.phrase)
        elif isinstance(line, BotPlan):
            snapshot = self._session.snapshot
            words = snapshot.game.words(self._lang, snapshot.setup, snapshot.names)
            with suppress(LookupError, ValueError, TypeError):  # they are the host's word
                text = words.text(line.reason.key, **line.reason.fields)
                write("plan", **{"from": line.name}, text=text)
        else:
            self._error(line.error)

    def _notice(self, phrase: Phrase) -> None:
        write("notice", key=phrase.key, text=self._word(phrase))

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
            case {"type": "chat", "text": str(text)} if isinstance(order.get("to"), str | None):
                session.say(text, order.get("to"))
            case {"type": "command", "command": str(command)}:
                self._run(command)
            case {"type": "point", "spot": str(spot)}:
                self._point(spot)
            case {"type": "follow", "name": str() | None as name}:
                session.follow(None if name is None else self._seat_named(name))
            case {"type": "suggest", "to": str(name), "id": int(prompt_id), "answer": answer}:
                if not 0 < prompt_id < 2**31:
                    raise Problem("json_prompt", id=prompt_id)
                session.suggest(self._seat_named(name), prompt_id, answer)
            case _:
                raise Problem("json_shape")

    def _run(self, command: str) -> None:
        known = [each.id for each in self._session.commands()]
        if command in known:
            self._session.run(command)
        elif command == "take_back" and (why := self._session.snapshot.take_back_refusal):
            raise Problem("refused", why=self._word(why))
        else:
            raise Problem("json_command", command=command, known=known)

    def _point(self, spot: str) -> None:
        from client.boards import BoardState, board_for

        snapshot = self._session.snapshot
        board = board_for(snapshot.game.words(self._lang, snapshot.setup, snapshot.names))
        spots = board.pointable(BoardState(snapshot.view, snapshot.me)) if snapshot.view else {}
        if spot not in spots:
            raise Problem("json_spot", spot=spot, known=list(spots))
        self._session.point(spot)

    def _seat_named(self, name: str) -> int:
        names = self._session.snapshot.names
        if name_key(name) not in (keys := [name_key(each) for each in names]):
            raise Problem("json_name", name=name, known=names)
        return keys.index(name_key(name))

    def _answer(self, seat: Any, prompt_id: Any, answer: Any) -> None:
        if type(prompt_id) is not int:
            raise Problem("json_shape")
        asked = [
            held.seat
            for held in self._session.held_seats()
            if seat in (None, held.seat) and any(each.id == prompt_id for each in held.prompts)
        ]
        if len(asked) > 1:
            raise Problem("json_seat")
        if not asked or asked[0] is None:
            raise Problem("json_prompt", id=prompt_id)
        self._session.answer_as(asked[0], prompt_id, answer)


def _asked(prompt: SeatPrompt) -> dict[str, Any]:
    fields: dict[str, Any] = to_builtins(prompt.prompt)
    return fields | {"optional": prompt.prompt.optional, "sealed": prompt.sealed}


def _signals(snapshot: TableSnapshot) -> Iterator[tuple[str, dict[str, Any]]]:
    """What the other players are showing this seat now."""
    for mark in snapshot.marks:
        yield "point", {"from": mark.name, "spot": mark.spot, "until": mark.until}
    for each in snapshot.suggestions:
        yield "suggestion", {"from": each.name, "id": each.prompt_id, "answer": each.answer}
    if snapshot.teammate_prompt:
        seat, prompt = snapshot.teammate_prompt
        yield "teammate", {"name": snapshot.names[seat], "id": prompt.id, **_asked(prompt)}


def _write_end(result: GameResult) -> None:
    record = str(result.record.resolve())
    write(
        "end", winners=result.winners, record=record, reason=result.reason, verdict=result.verdict
    )
