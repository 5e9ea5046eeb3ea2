"""A session in words: the log, the half-made move, and what can be chosen.

The full screen and line mode both show this, so they offer the same things.
"""

import asyncio
import math
import time
from collections.abc import Sequence
from functools import partial
from typing import Final

from client.i18n.answers import spell
from client.model import GameEvent, Session, Suggestion
from client.presenter.answer_builder import AnswerBuilder
from client.presenter.answer_steps import DONE, key_of
from client.presenter.chat import ChatSender
from client.presenter.commands import TableCommands
from client.presenter.context import FrontEnd, TableContext
from client.presenter.hint import Hints
from client.presenter.key_guard import UNASKED
from client.presenter.log import LogLine, LogText, worded
from client.presenter.moves import Move, Moves
from client.presenter.rows import Row
from client.presenter.status import URGENT_SECONDS, is_window_running, status, terms
from rules.core.questions import Menu, Several

# The key of the row that holds a reaction window open.
HOLD: Final = "hold"


class TablePresenter(TableContext):
    def __init__(self, session: Session, lang: str, front_end: FrontEnd) -> None:
        super().__init__(session, lang, front_end)
        self.log = LogText([])
        self.moves = Moves(self)
        self.hints = Hints(self, self.moves)
        self.chat = ChatSender(self)
        self.commands = TableCommands(self)
        # The log of the seat that was shown before the curtain came down.
        self._log_before_curtain: LogText | None = None
        self._phase = ""
        self._suggestion: Suggestion | None = None
        self._missed_shown: tuple[LogText, int] | None = None
        self._clock_warning: asyncio.Handle | None = None
        self._warned_of = 0.0

    @property
    def builder(self) -> AnswerBuilder | None:
        """The half-made answer that the menu shows."""
        return move.builder if (move := self.moves.current) else None

    @property
    def is_awaited(self) -> bool:
        return self.moves.is_awaited

    @property
    def is_in_window(self) -> bool:
        return self.moves.window is not None or is_window_running(self.snapshot)

    @property
    def is_answering(self) -> bool:
        """Whether the player's answer is on its way to the host."""
        snapshot = self.snapshot
        return bool(self.moves.sent) and snapshot.me in snapshot.awaited and not self.moves.main

    @property
    def teammates(self) -> Sequence[int]:
        """The seats to which a move can be suggested now."""
        return () if self.snapshot.held_up else self.snapshot.teammates

    @property
    def has_stand_in(self) -> bool:
        snapshot = self.snapshot
        is_seated = snapshot.phase == "playing" and snapshot.me is not None
        return is_seated and snapshot.players[snapshot.me or 0].bot

    @property
    def is_catching_up(self) -> bool:
        held_up = self.snapshot.held_up
        return held_up is not None and held_up.key == "held.catching_up"

    @property
    def news_from(self) -> int:
        """Where the log stood at this player's last move. What follows is news."""
        return self.moves.sent_at

    def sync(self) -> list[LogLine]:
        """Follow the session, and return the new lines of the log."""
        snapshot = self.snapshot
        self.update_words()
        first_new = self._switch_log() if snapshot.log is not self.log.log else 0
        self._phase = snapshot.phase
        if snapshot.view is not self.view and snapshot.view != self.view:
            self.previous_view, self.view = self.view or None, snapshot.view
        self.moves.sync()
        self.hints.sync()
        self._watch_clock()
        self._watch_suggestion()
        stops = snapshot.curtain, bool(snapshot.held_up), snapshot.me in snapshot.unready
        self.guard.watch((self.moves.changes, snapshot.phase, stops))
        new = [line for line in self.log.catch_up(self.words) if line.place >= first_new]
        if any(line.kind == "refusal" for line in new) or (new and self._has_moved_on()):
            self.moves.sent = ""
        return new

    def take_missed(self) -> list[LogLine] | None:
        """What happened while the player was away. It is given once."""
        first = self.snapshot.missed_from
        if first is None or self._missed_shown == (self.log, first):
            return None
        self._missed_shown, self.moves.sent_at = (self.log, first), first
        return [line for line in self.log.lines if line.place >= first]

    def close(self) -> None:
        self.hints.cancel()
        self.moves.windows.cancel_pass()
        if self._clock_warning:
            self._clock_warning.cancel()

    def status(self) -> str:
        moves = self.moves
        if moves.main and moves.windows.is_held(moves.main.asked):
            return self.texts.text("status.holding")
        return status(self.snapshot, self.lang, self.is_awaited, self.is_in_window)

    def title(self) -> str:
        snapshot, teammate, builder = self.snapshot, self.moves.teammate, self.builder
        if snapshot.outcome:
            return self.words.ending(snapshot.outcome)
        if snapshot.held_up:
            return worded(snapshot.held_up, self.lang)
        if teammate is not None:
            question = builder.title() if builder else "…"
            return self.texts.text("suggest.title", name=snapshot.names[teammate], title=question)
        if builder:
            return builder.title()
        state = self.status()
        if self.is_in_window and state == self.texts.text("status.playing"):
            state = self.texts.text("status.reacting")
        return self.sealed() or state

    def sealed(self) -> str:
        """What the player has sealed, or has chosen to seal next."""
        sealed, prepared = self.snapshot.sealed, self.moves.prepared
        if sealed:
            move = spell(self.words, self.view, sealed.prompt.prompt.question, sealed.answer)
            return self.texts.text("play.sealed", move=move)
        if prepared:
            move = spell(self.words, self.view, prepared.question, prepared.answer)
            return self.texts.text("play.prepared", move=move)
        return ""

    def briefing(self) -> str:
        """The player's role or power, until they are ready."""
        snapshot = self.snapshot
        is_due = snapshot.me in snapshot.unready and snapshot.view
        return self.board.briefing(self.board_state()) if is_due else ""

    def terms(self) -> str:
        """The table's unusual rules, until the player is ready."""
        snapshot = self.snapshot
        is_due = snapshot.me in snapshot.unready
        return " ".join(terms(snapshot, self.lang)) if is_due else ""

    def open_votes(self) -> list[str]:
        return [worded(phrase, self.lang) for phrase in self.snapshot.open_votes]

    def reactions(self) -> list[str]:
        """What the player could play in the window that is passing."""
        window = self.moves.window
        if window is None or window.question.is_forced():
            return []
        default = window.asked.prompt.fallback()
        passes = (DONE, key_of(default[0])) if isinstance(window.question, Menu) else (DONE,)
        return [row.label for row in window.builder.rows() if row.act and row.key not in passes]

    def default_reaction(self) -> str:
        """What happens when the beat ends, if that is more than a pass."""
        window = self.moves.window
        if window is None or window.question.is_forced():
            return ""
        fallback = window.asked.prompt.fallback()
        if isinstance(window.question, Several) and not fallback:
            return ""
        return self.texts.text("play.by_default", move=self.moves.spell(window, fallback))

    def rows(self) -> list[Row]:
        """The move, whatever else the table is waiting on, and last what is greyed out."""
        return sorted(self._rows(), key=lambda row: not row.act and row.key != DONE)

    def shortcuts(self) -> list[Row]:
        return builder.shortcuts() if (builder := self.builder) else []

    def note(self, row: Row) -> str:
        """What a row does, or why it can't be taken."""
        return builder.detail(row) if (builder := self.builder) else row.note

    def can_go_back(self) -> bool:
        builder = self.builder
        return self.moves.is_aside or (builder is not None and builder.can_go_back())

    def back(self) -> None:
        if (builder := self.builder) and builder.can_go_back():
            builder.back()
        else:
            self.moves.leave_aside()

    def write(self, typed: str) -> None:
        if builder := self.builder:
            self.attempt(builder.write, typed)

    @property
    def can_take_back(self) -> bool:
        return bool(self.moves.prepared or self.command("take_back"))

    def take_back(self) -> None:
        if self.moves.prepared:
            self.moves.prepared = None
        elif command := self.command("take_back"):
            self.moves.sent = ""
            self.run(command)
        elif why := self.snapshot.take_back_refusal:
            self.refuse(worded(why, self.lang))
        else:
            self.refuse(self.texts.text("play.no_take_back"))

    def suggestion(self) -> Suggestion | None:
        """The latest that can still be played."""
        main = self.moves.main
        for each in reversed(self.snapshot.suggestions):
            if main and each.prompt_id == main.asked.id and main.allows(each.answer):
                return each
        return None

    def suggestion_text(self) -> str:
        suggestion, main = self.suggestion(), self.moves.main
        if not (suggestion and main):
            return ""
        move = self.moves.spell(main, suggestion.answer)
        return self.texts.text("suggest.received", name=suggestion.name, move=move)

    def play_suggestion(self) -> None:
        suggestion, main = self.suggestion(), self.moves.main
        if suggestion and main:
            self.moves.play(main, main.question.check(suggestion.answer))
        else:
            self.refuse(self.texts.text("suggest.none"))

    def teammate_rows(self) -> list[Row]:
        text, names = self.texts.text, self.snapshot.names
        return [
            Row(
                ("suggest", seat),
                text("suggest.to", name=names[seat]),
                partial(self.moves.follow, seat),
            )
            for seat in self.teammates
        ]

    def _rows(self) -> list[Row]:
        moves, move = self.moves, self.moves.current
        rows = [*self._move_rows(move), *self.hints.rows()] if move else []
        if moves.is_aside or (move and not move.builder.at_start):
            return rows
        text, windows = self.texts.text, moves.windows
        if windows.is_pausing:
            rows.append(Row("go_on", text("play.go_on"), windows.pass_now))
        if windows.passing is not None and not move and self.snapshot.phase == "playing":
            rows.append(Row("wake", text("play.wake"), partial(moves.keep_passing, None)))
        if (sideline := moves.open.get("sideline")) and not self.snapshot.held_up:
            title = self.words.title(sideline.question, self.view)
            rows.append(Row("sideline", title, moves.open_sideline, opens=True))
        return rows + self.commands.rows(self.commands.at_hand())

    def _move_rows(self, move: Move) -> list[Row]:
        rows, text = list(move.builder.rows()), self.texts.text
        if move is self.moves.window:
            note = self.default_reaction() or text("play.hold_note")
            hold = Row(HOLD, text("play.hold"), self.moves.hold, note)
            return [hold, *(row for row in rows if row.act and row.key != DONE)]
        window = move.asked.prompt.window
        is_untouched = move.builder.at_start and not move.builder.step.given
        if window is not None and self.is_alone and is_untouched and not self.snapshot.tip:
            act = partial(self.moves.keep_passing, window)
            row = Row("keep_passing", text("play.keep_passing"), act, text("play.passing_note"))
            rows.insert(1 if rows and rows[0].key == DONE else len(rows), row)
        return rows

    def _has_moved_on(self) -> bool:
        """Whether more has happened than what came of the player's last answer."""
        since = self.snapshot.log[self.moves.sent_at :] if self.moves.sent else ()
        return len({line.entry for line in since if isinstance(line, GameEvent)}) > 1

    def _switch_log(self) -> int:
        """For another seat, or another game. Returns where the news begins in the new log."""
        snapshot, read = self.snapshot, self._log_before_curtain or self.log
        is_same_game = self._phase == "playing" and snapshot.phase != "lobby"
        self._log_before_curtain = read if snapshot.curtain else None
        self.log, self.view = LogText(snapshot.log), {}
        self.previous_view = None
        self.moves.forget()
        self.hints.cancel()
        self.moves.sent_at = read.place_in(snapshot.log) if is_same_game else 0
        return self.moves.sent_at

    def _watch_suggestion(self) -> None:
        """The key meant for one suggestion must not play another that has just replaced it."""
        was, self._suggestion = self._suggestion, self.suggestion()
        if was and self._suggestion and was != self._suggestion:
            self.guard.close(UNASKED)

    def _watch_clock(self) -> None:
        if self._clock_warning:
            self._clock_warning.cancel()
        deadline = self.snapshot.deadlines.get("clock")
        # The host's word on one deadline varies a little with the network's delay.
        if deadline and self.is_awaited and abs(deadline - self._warned_of) > 1:
            wait = deadline - URGENT_SECONDS - time.time()
            self._clock_warning = asyncio.get_running_loop().call_later(wait, self._warn, deadline)

    def _warn(self, deadline: float) -> None:
        self._warned_of = deadline
        left = max(math.ceil(deadline - time.time()), 0)
        self.front_end.alert(self.texts.text("play.hurry", seconds=left))
