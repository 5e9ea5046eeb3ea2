"""A player's place at a sitting: the log in words, the half-made move, and what can be chosen.

The full screen and the line mode are two faces of it, so they offer the same things.
"""

import asyncio
import math
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Final, Protocol

from client.i18n.answers import spell
from client.i18n.messages import client_texts, explain
from client.model import Command, Session, TableSnapshot
from client.presenter.answer_builder import DONE, AnswerBuilder
from client.presenter.hint import suggest
from client.presenter.log import LogLine, LogText, worded
from client.presenter.rows import Row
from client.presenter.status import URGENT_SECONDS, status
from net.problem import Problem
from rules.core.bots import WAIT
from rules.core.errors import Refused, RuleError
from rules.core.observation import SeatPrompt
from rules.core.questions import Value

HINT: Final = "hint"


class FrontEnd(Protocol):
    def confirm(self, question: str, act: Callable[[], object]) -> None: ...

    def notify(self, text: str, is_refusal: bool = False) -> None:
        """A passing remark for this player alone."""

    def alert(self, text: str) -> None:
        """A remark that rings the bell."""

    def update(self) -> None:
        """Something changed that the player did not do."""


class TablePresenter:
    def __init__(self, session: Session, lang: str, front_end: FrontEnd) -> None:
        self.session = session
        self.lang = lang
        self.texts = client_texts(lang)
        self.story = LogText([])
        # The view before the present one.
        self.previous: Mapping[str, Any] | None = None
        # Where the log stood at this player's last move: what follows is news.
        self.news_from = 0
        self._front_end = front_end
        self._view: Mapping[str, Any] = {}
        self._cast: tuple[Any, ...] = ()
        # By whether the prompt is the sideline's.
        self._moves: dict[bool, tuple[SeatPrompt, AnswerBuilder]] = {}
        self._is_aside = False
        self._phase = ""
        self._digested: tuple[LogText, int] | None = None
        # A prompt's id, and the answer advised for it.
        self._hint: tuple[int, Value] | None = None
        self._thinking: asyncio.Task[None] | None = None
        # The reaction window that the player passes in advance.
        self._passing: Value = None
        self._next_pass: asyncio.Handle | None = None
        self._warning: asyncio.Handle | None = None
        self._warned_of = 0.0
        self._recast()

    @property
    def snapshot(self) -> TableSnapshot:
        return self.session.snapshot

    @property
    def posed(self) -> SeatPrompt | None:
        """The prompt that the menu is answering."""
        return move[0] if (move := self._move()) else None

    @property
    def draft(self) -> AnswerBuilder | None:
        return move[1] if (move := self._move()) else None

    @property
    def is_awaited(self) -> bool:
        move = self._moves.get(False)
        return move is not None and not move[0].prompt.optional and not self.snapshot.held_up

    @property
    def can_hint(self) -> bool:
        return self.draft is not None and not self._is_aside and not self.snapshot.tip

    @property
    def is_thinking(self) -> bool:
        return self._thinking is not None

    def sync(self) -> list[LogLine]:
        """Follow the sitting, and return the new lines of the log."""
        snapshot, first_new = self.snapshot, 0
        self._recast()
        if snapshot.log is not self.story.log:
            is_same_game = self._phase == "playing" and snapshot.phase != "lobby"
            self.news_from = first_new = self.story.place_in(snapshot.log) if is_same_game else 0
            self.story = LogText(snapshot.log)
            self._view, self._moves, self._passing, self._hint = {}, {}, None, None
        self._phase = snapshot.phase
        if snapshot.view is not self._view and snapshot.view != self._view:
            self.previous, self._view = self._view or None, snapshot.view
        self._follow_prompts()
        self._watch_clock()
        new = self.story.catch_up(self.words)
        return [line for line in new if line.place >= first_new]

    def take_missed(self) -> list[LogLine]:
        """What happened while the player was away. It is given once."""
        first = self.snapshot.missed_from
        if first is None or self._digested == (self.story, first):
            return []
        self._digested, self.news_from = (self.story, first), first
        return [line for line in self.story.lines if line.place >= first]

    def close(self) -> None:
        for pending in (self._thinking, self._next_pass, self._warning):
            if pending:
                pending.cancel()

    def status(self) -> str:
        return status(self.snapshot, self.lang, self.is_awaited)

    def title(self) -> str:
        snapshot = self.snapshot
        if snapshot.outcome:
            return self.words.ending(snapshot.outcome)
        if snapshot.held_up:
            return worded(snapshot.held_up, self.lang)
        return draft.title() if (draft := self.draft) else self.status()

    def rows(self) -> list[Row]:
        """The move, whatever else the table is waiting on, and last what is greyed out."""
        return sorted(self._rows(), key=lambda row: not row.act and row.key != DONE)

    def shortcuts(self) -> list[Row]:
        return draft.shortcuts() if (draft := self.draft) else []

    def command_rows(self, commands: Sequence[Command]) -> list[Row]:
        return [
            Row(("command", each.id), worded(each.label, self.lang), partial(self._command, each))
            for each in commands
        ]

    def note(self, row: Row) -> str:
        """What a row does, or why it can't be taken."""
        return draft.detail(row) if (draft := self.draft) else row.note

    def can_go_back(self) -> bool:
        return (draft := self.draft) is not None and (self._is_aside or draft.can_go_back())

    def back(self) -> None:
        if (draft := self.draft) and draft.can_go_back():
            draft.back()
        else:
            self._is_aside = False

    def write(self, typed: str) -> None:
        if draft := self.draft:
            self._attempt(draft.write, typed)

    def say(self, text: str) -> bool:
        return self._attempt(self.session.say, text.strip())

    def ask_hint(self) -> None:
        if not (self.posed and self.can_hint):
            self._front_end.notify(self.texts.text("desk.no_hint"))
            return
        self._front_end.notify(self.texts.text("desk.thinking"))
        self._thinking = self._thinking or asyncio.create_task(self._think(self.posed))

    async def _think(self, posed: SeatPrompt) -> None:
        try:
            answer = await suggest(self.snapshot, posed)
        except Exception:  # whatever goes wrong in a bot, the player's game goes on
            self._front_end.notify(self.texts.text("desk.no_hint"))
        else:
            if answer is WAIT:
                self._front_end.notify(self.texts.text("desk.hint_wait"))
            elif self.draft and self.posed and _still_fits(self.posed, posed.id, answer):
                self._hint, self.draft.step.cursor = (posed.id, answer), HINT
                self._front_end.notify("")
            else:
                self._front_end.notify(self.texts.text("desk.late_hint"))
        self._thinking = None
        self._front_end.update()

    def _rows(self) -> list[Row]:
        draft, text = self.draft, self.texts.text
        rows = list(draft.rows()) if draft else []
        if self._hint and (posed := self.posed) and _still_fits(posed, *self._hint):
            answer = self._hint[1]
            move = spell(self.words, self._view, posed.prompt.question, answer)
            play = partial(self._finish, False, answer)
            label, note = text("desk.hint", move=move), text("desk.hint_note", move=move)
            rows.append(Row(HINT, label, play, note, style="good"))
        if draft and (self._is_aside or not draft.at_start):
            return rows
        if self.posed and (window := self.posed.prompt.window) is not None:
            act = partial(self._pass_ahead, window)
            prepass = Row("prepass", text("desk.prepass"), act, text("desk.prepass_note"))
            if draft and not draft.step.given:
                rows.insert(1 if rows and rows[0].key == DONE else len(rows), prepass)
        elif self._passing is not None and not draft and self.snapshot.phase == "playing":
            rows.append(Row("wake", text("desk.wake"), partial(self._pass_ahead, None)))
        if True in self._moves and not self.snapshot.held_up:
            title = self.words.title(self._moves[True][0].prompt.question, self._view)
            rows.append(Row("aside", title, self._step_aside, opens=True))
        return rows + self.command_rows(list(filter(self._is_at_hand, self.session.commands())))

    def _is_at_hand(self, command: Command) -> bool:
        """The others are in the table's own menu, which is too far while a window runs out."""
        is_urgent = command.id == "stretch" and self.draft is not None
        return command.pressing or is_urgent or self.snapshot.phase != "playing"

    def _move(self) -> tuple[SeatPrompt, AnswerBuilder] | None:
        return None if self.snapshot.held_up else self._moves.get(self._is_aside)

    def _recast(self) -> None:
        snapshot = self.snapshot
        cast = (snapshot.setup, snapshot.names)
        if cast != self._cast:
            self._cast = cast
            free = [str(seat + 1) for seat in range(len(snapshot.players), snapshot.setup.seats)]
            self.words = snapshot.game.words(self.lang, snapshot.setup, [*snapshot.names, *free])

    def _watch_clock(self) -> None:
        if self._warning:
            self._warning.cancel()
        deadline = self.snapshot.deadlines.get("clock")
        # The host's word on one deadline varies a little with the network's delay.
        if deadline and self.is_awaited and abs(deadline - self._warned_of) > 1:
            wait = deadline - URGENT_SECONDS - time.time()
            self._warning = asyncio.get_running_loop().call_later(wait, self._warn, deadline)

    def _warn(self, deadline: float) -> None:
        self._warned_of = deadline
        left = max(math.ceil(deadline - time.time()), 0)
        self._front_end.alert(self.texts.text("desk.hurry", seconds=left))

    def _follow_prompts(self) -> None:
        if self.snapshot.held_up:
            return  # a half-made move waits out a pause or a lost link
        earlier, self._moves = self._moves, {}
        for posed in self.snapshot.prompts if self.snapshot.phase == "playing" else ():
            aside, question = posed.id < 0, posed.prompt.question
            if self._passes_by_itself(posed):
                # Not from inside the sitting's own call.
                self._next_pass = asyncio.get_running_loop().call_soon(self._pass, posed)
                continue
            if posed.prompt.window is not None:
                self._passing = None
            was, draft = earlier.get(aside, (posed, None))
            if draft is None or was.prompt.question.key != question.key:
                draft = AnswerBuilder(
                    question, self.words, self._view, partial(self._finish, aside)
                )
            elif was != posed or draft.view is not self._view or draft.words is not self.words:
                self._revise(draft, posed, is_shown=aside == self._is_aside)
            self._moves[aside] = (posed, draft)
        # A prompt that play waits on comes before a sideline that was only opened.
        is_called = self.is_awaited and False not in earlier
        if True not in self._moves or (is_called and not self._moves[True][1].can_go_back()):
            self._is_aside = False

    def _revise(self, draft: AnswerBuilder, posed: SeatPrompt, is_shown: bool) -> None:
        """Say so if another seat's move takes away what the player was about to choose."""
        step = draft.step
        aimed = [row for row in draft.rows() if row.key == step.cursor]
        draft.revise(posed.prompt.question, self.words, self._view)
        is_lost = aimed and all(row.key != step.cursor for row in draft.rows())
        is_stale = step.cursor == HINT and self._hint and not _still_fits(posed, *self._hint)
        if is_shown and (draft.step is not step or is_lost or is_stale):
            self._front_end.notify(self.texts.text("desk.overtaken"), True)

    def _passes_by_itself(self, posed: SeatPrompt) -> bool:
        """Among people, an instant pass would show an empty hand, so only a pre-pass gives one."""
        snapshot, prompt = self.snapshot, posed.prompt
        if prompt.window is None or snapshot.tip:
            return False
        is_alone = sum(not player.bot for player in snapshot.players) == 1
        return prompt.window == self._passing or (is_alone and prompt.question.is_forced())

    def _pass(self, posed: SeatPrompt) -> None:
        if posed in self.snapshot.prompts:
            self._attempt(self.session.answer, posed.id, posed.prompt.fallback())

    def _pass_ahead(self, window: Value) -> None:
        self._passing = window
        self._follow_prompts()

    def _step_aside(self) -> None:
        self._is_aside = True

    def _finish(self, aside: bool, answer: Value) -> None:
        posed, _ = self._moves[aside]
        send = partial(self._send, posed.id, answer)
        if warning := self.words.warning(posed.prompt.question, answer, self._view):
            self._front_end.confirm(warning, send)
        else:
            send()

    def _send(self, prompt_id: int, answer: Value) -> None:
        aside = prompt_id < 0
        move, news_from = self._moves.get(aside), len(self.snapshot.log)
        if move is None or move[0].id != prompt_id:
            self._refuse(Refused("refused.stale"))
            return
        # The next prompt may come before `answer` returns, and must start from a fresh menu.
        del self._moves[aside]
        was_aside, self._is_aside = self._is_aside, False
        if self._attempt(self.session.answer, prompt_id, answer):
            self.news_from, self._hint = news_from, None
        else:
            self._moves[aside], self._is_aside = move, was_aside

    def _command(self, command: Command) -> None:
        def run() -> None:
            # The table may have moved on while the player was making up their mind.
            if any(each.id == command.id for each in self.session.commands()):
                self._attempt(self.session.run, command.id)
            else:
                self._front_end.notify(self.texts.text("desk.gone"), True)

        if command.confirm:
            self._front_end.confirm(worded(command.confirm, self.lang), run)
        else:
            run()

    def _attempt(self, act: Callable[..., object], *args: Any) -> bool:
        try:
            act(*args)
        except (Problem, RuleError) as error:
            self._refuse(error)
            return False
        return True

    def _refuse(self, error: Problem | RuleError) -> None:
        self._front_end.notify(explain(error, self.lang, self.words.game_id), True)


def _still_fits(posed: SeatPrompt, prompt_id: int, answer: Value) -> bool:
    try:
        posed.prompt.question.check(answer)
    except Refused:
        return False
    return posed.id == prompt_id
