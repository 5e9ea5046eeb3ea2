"""The prompts that a player can answer now, each with its half-made answer."""

from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from client.i18n.answers import below, spell
from client.presenter.answer_builder import AnswerBuilder
from client.presenter.context import TableContext
from client.presenter.status import is_window_running
from client.presenter.windows import Windows
from rules.core.errors import Refused
from rules.core.observation import SeatPrompt
from rules.core.questions import Prompt, Question, Value

# The seat's own prompt; the one that will follow it if everyone passes; the sideline's; and a
# teammate's, to suggest an answer to.
Slot: TypeAlias = Literal["main", "next", "sideline", "teammate"]


@dataclass(eq=False)
class Move:
    slot: Slot
    asked: SeatPrompt
    builder: AnswerBuilder

    @property
    def question(self) -> Question[Value]:
        return self.asked.prompt.question

    def allows(self, answer: Value) -> bool:
        try:
            self.question.check(answer)
        except Refused:
            return False
        return True


class Prepared(NamedTuple):
    """An answer to the next prompt, given during a window. It holds only if nobody reacts."""

    question: Question[Value]
    window: Value
    answer: Value


class Moves:
    def __init__(self, table: TableContext) -> None:
        self.windows = Windows(table)
        self.open: dict[Slot, Move] = {}
        # Rises whenever the menu changes under the player's fingers.
        self.changes = 0
        # The player's last answer, in words.
        self.sent = ""
        # Where the log stood at that answer.
        self.sent_at = 0
        self.prepared: Prepared | None = None
        # The teammate to whom a move is being suggested.
        self.teammate: int | None = None
        # The last input may have been meant for something else, so ask before playing it.
        self.is_doubtful = False
        self._table = table
        self._is_on_sideline = False

    @property
    def main(self) -> Move | None:
        move, snapshot = self.open.get("main"), self._table.snapshot
        if move is None or self._is_stopped():
            return None
        # A window's beat begins only once everyone is ready.
        is_early = snapshot.unready and not is_window_running(snapshot)
        return None if is_early and move.asked.prompt.window is not None else move

    @property
    def window(self) -> Move | None:
        """The reaction window that is passing on its beat."""
        main = self.main
        return main if main and self.windows.is_on_beat(main.asked) else None

    @property
    def current(self) -> Move | None:
        """The one that the menu shows."""
        if self._is_stopped():
            return None
        if self.teammate is not None:
            return self.open.get("teammate")
        if self._is_on_sideline:
            return self.open.get("sideline")
        if "next" in self.open and (self.window or not self.main):
            return None if self.prepared else self.open["next"]
        if self.window and self.window.question.is_forced():
            return None
        return self.main

    @property
    def is_aside(self) -> bool:
        """Whether the player has left their own prompt for the sideline's or a teammate's."""
        return self._is_on_sideline or self.teammate is not None

    @property
    def is_awaited(self) -> bool:
        main = self.main
        return main is not None and not main.asked.prompt.optional and not self.window

    def forget(self) -> None:
        """For another seat, or another game."""
        self.windows.cancel_pass()
        self.windows = Windows(self._table)
        self.open, self.sent, self.prepared = {}, "", None
        self.teammate, self._is_on_sideline = None, False
        self.changes += 1

    def sync(self) -> None:
        snapshot = self._table.snapshot
        if snapshot.held_up:
            self.windows.cancel_pass()
            return  # a half-made move waits out a pause or a lost link
        earlier, shown, self.open = self.open, self.current, {}
        for asked in snapshot.prompts if snapshot.phase == "playing" else ():
            if asked.is_aside:
                self._keep("sideline", asked, earlier.get("sideline"), shown)
            else:
                self._keep_main(asked, earlier, shown)
        if "main" not in self.open and "next" in earlier:
            # It waits here between the window's end and its own prompt.
            self.open["next"] = earlier["next"]
        self._keep_teammate(earlier.get("teammate"), shown)
        self._come_back_if_called(earlier)
        if self.current is not shown and (self.current or shown):
            self.changes += 1

    def hold(self) -> None:
        """Keep the window open, and show its reactions."""
        if window := self.window:
            self._is_on_sideline = False
            self.windows.hold(window.asked)

    def keep_passing(self, window: Value) -> None:
        self.windows.passing = window
        self._table.guard.note_move()
        self.sync()

    def open_sideline(self) -> None:
        self._is_on_sideline = True

    def follow(self, teammate: int | None) -> None:
        """Start suggesting a move to a teammate or, with None, stop."""
        was, self.teammate = self.teammate, teammate
        self._table.guard.note_move()
        if was != teammate and not self._table.attempt(self._table.session.follow, teammate):
            self.teammate = None
        self.sync()

    def leave_aside(self) -> None:
        self._is_on_sideline = False
        self.follow(None)

    def spell(self, move: Move, answer: Value) -> str:
        return spell(self._table.words, self._table.view, move.question, answer)

    def play(self, move: Move, answer: Value, is_advised: bool = False) -> None:
        """After asking, if the game warns against a move that it did not advise itself."""
        table, send = self._table, partial(self._send, move, answer)
        question = None
        if move.slot != "teammate" and not is_advised:
            question = table.words.warning(move.question, answer, table.view)
            if not self._has_take_back():
                question = question or table.words.caution(move.question, answer, table.view)
        if self.is_doubtful and not question:
            question = table.texts.text("play.doubt", move=self.spell(move, answer))
        self.is_doubtful = False
        table.front_end.confirm(question, send) if question else send()

    def _is_stopped(self) -> bool:
        snapshot = self._table.snapshot
        return bool(snapshot.held_up) or snapshot.me in snapshot.unready

    def _has_take_back(self) -> bool:
        table = self._table
        return bool(table.snapshot.take_back_refusal or table.command("take_back"))

    def _keep_main(self, asked: SeatPrompt, earlier: dict[Slot, Move], shown: Move | None) -> None:
        prompt, was, upcoming = asked.prompt, earlier.get("main"), earlier.get("next")
        if self.windows.passes_unasked(asked):
            self.windows.pass_soon(asked)
            return
        self.windows.cancel_pass()
        if prompt.window is not None:
            self.windows.passing = None
        elif not was or was.asked.id != asked.id:
            self.sent = ""
        if upcoming and upcoming.question.key == prompt.question.key:
            # The prompt that the player was already working on has come: it is the same menu.
            upcoming.slot, upcoming.asked.id, was = "main", asked.id, upcoming
        move = self._keep("main", asked, was, shown)
        if prompt.then:
            self._keep("next", SeatPrompt(asked.id, Prompt(prompt.then)), upcoming, shown)
        if self.prepared:
            self._use_prepared(move, self.prepared)

    def _use_prepared(self, main: Move, prepared: Prepared) -> None:
        prompt = main.asked.prompt
        if (prompt.then, prompt.window) == (prepared.question, prepared.window):
            return
        self.prepared = None
        if prompt.question == prepared.question:
            self._table.call_soon(self._send, main, prepared.answer)
        else:
            self._table.refuse(self._table.texts.text("play.unprepared"))

    def _keep_teammate(self, was: Move | None, shown: Move | None) -> None:
        snapshot = self._table.snapshot
        if self.teammate is not None and self.teammate not in snapshot.teammates:
            name, self.teammate = snapshot.names[self.teammate], None
            self._table.refuse(self._table.texts.text("suggest.too_late", name=name))
        if snapshot.teammate_prompt and snapshot.teammate_prompt[0] == self.teammate:
            self._keep("teammate", snapshot.teammate_prompt[1], was, shown)

    def _keep(self, slot: Slot, asked: SeatPrompt, was: Move | None, shown: Move | None) -> Move:
        """Keep all that is still legal of the half-made answer to the same question."""
        table, question = self._table, asked.prompt.question
        is_same_prompt = was is not None and was.asked.id == asked.id
        is_new_window = asked.prompt.window is not None and not is_same_prompt
        if was is None or was.question.key != question.key or is_new_window:
            move = Move(slot, asked, AnswerBuilder(question, table.words, table.view, self._finish))
        else:
            self._revise(was, question, is_shown=was is shown)
            move = was if is_same_prompt else Move(slot, asked, was.builder)
            move.asked = asked
        self.open[slot] = move
        return move

    def _revise(self, move: Move, question: Question[Value], is_shown: bool) -> None:
        """Say so if another seat's move takes away or alters what the player had selected."""
        table, builder, step = self._table, move.builder, move.builder.step
        if (move.question, builder.words) == (question, table.words) and builder.view is table.view:
            return
        selected = next((row for row in builder.rows() if row.key == step.cursor), None)
        before = _implied(step.question, selected and selected.option)
        builder.revise(question, table.words, table.view)
        is_lost = selected and all(row.key != step.cursor for row in builder.rows())
        is_altered = _implied(step.question, selected and selected.option) != before
        if is_shown and (builder.step is not step or is_lost or is_altered):
            self.changes += 1
            table.refuse(table.texts.text("play.overtaken"))

    def _come_back_if_called(self, earlier: dict[Slot, Move]) -> None:
        """A prompt that play waits on comes before a menu that was only opened."""
        aside = self.current if self.is_aside else None
        is_new = self.is_awaited and self.open["main"] is not earlier.get("main")
        is_called = is_new and not (aside and aside.builder.can_go_back())
        if is_called or "sideline" not in self.open:
            self._is_on_sideline = False
        if is_called and self.teammate is not None:
            self.teammate = None
            self._table.call_soon(self._table.session.follow, None)

    def _finish(self, answer: Value) -> None:
        if move := self.current:
            self.play(move, answer)

    def _send(self, move: Move, answer: Value) -> None:
        table = self._table
        if self.open.get(move.slot) is not move:
            table.refuse(table.texts.text("refused.stale"))
            return
        table.guard.note_move()
        if move.slot == "teammate":
            self._suggest(move, answer)
        elif move.slot == "next":
            main = self.open.get("main")
            self.prepared = Prepared(move.question, main and main.asked.prompt.window, answer)
        else:
            self._answer(move, answer)

    def _answer(self, move: Move, answer: Value) -> None:
        table = self._table
        caution = table.words.caution(move.question, answer, table.view)
        before = self.sent, self.sent_at, self._is_on_sideline
        # The next prompt may come before `answer` returns, and must start from a fresh menu.
        del self.open[move.slot]
        self.changes += 1
        self.sent_at, self._is_on_sideline = len(table.snapshot.log), False
        self.sent = self.spell(move, answer)
        if not table.attempt(table.session.answer, move.asked.id, answer):
            self.open[move.slot] = move
            self.sent, self.sent_at, self._is_on_sideline = before
        elif caution and self._has_take_back():
            table.front_end.notify(table.texts.text("play.caution", caution=caution), True)

    def _suggest(self, move: Move, answer: Value) -> None:
        table, teammate = self._table, self.teammate
        assert teammate is not None
        name, spelled = table.snapshot.names[teammate], self.spell(move, answer)
        if table.attempt(table.session.suggest, teammate, move.asked.id, answer):
            self.follow(None)
            table.front_end.notify(table.texts.text("suggest.sent", name=name, move=spelled))


def _implied(question: Question[Value], branch: Value) -> Value:
    """What a branch commits to without asking, such as which offer is being accepted."""
    then = below(question).get(branch) if isinstance(branch, str) else None
    return then.simplest() if then and then.is_forced() else None
