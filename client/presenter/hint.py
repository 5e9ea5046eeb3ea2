"""What the strong bot would play and why, knowing only what this seat knows."""

import asyncio
from functools import partial
from random import Random
from typing import Final, NamedTuple

from client.model import GameEvent, TableSnapshot
from client.presenter.context import TableContext
from client.presenter.moves import Move, Moves
from client.presenter.rows import Row
from rules.core.bots import WAIT, Reason
from rules.core.questions import Prompt, Value

# The key of the hint's row.
HINT: Final = "hint"


class Hint(NamedTuple):
    move: Move
    answer: Value
    why: str


class Hints:
    def __init__(self, table: TableContext, moves: Moves) -> None:
        self._table = table
        self._moves = moves
        self._hint: Hint | None = None
        self._thinking: asyncio.Task[None] | None = None

    @property
    def is_available(self) -> bool:
        snapshot, moves = self._table.snapshot, self._moves
        is_own_move = moves.current is not None and not moves.is_aside
        return is_own_move and snapshot.hints_allowed and not snapshot.tip

    @property
    def is_thinking(self) -> bool:
        return self._thinking is not None

    def ask(self) -> None:
        table, move = self._table, self._moves.current
        if not table.snapshot.hints_allowed:
            table.refuse(table.texts.text("play.hints_off"))
        elif move is None or not self.is_available:
            table.front_end.notify(table.texts.text("play.no_hint"))
        else:
            if move is self._moves.window:
                self._moves.hold()
            table.front_end.notify(table.texts.text("play.thinking"))
            self._thinking = self._thinking or asyncio.create_task(self._think(move))

    def rows(self) -> list[Row]:
        """The hint's row, while the hint is legal."""
        hint, moves = self._hint, self._moves
        if hint is None or hint.move is not moves.current or not hint.move.allows(hint.answer):
            return []
        spelled, text = moves.spell(hint.move, hint.answer), self._table.texts.text
        play = partial(moves.play, hint.move, hint.answer, is_advised=True)
        note = hint.why or text("play.hint_note")
        return [Row(HINT, text("play.hint", move=spelled), play, note, style="good")]

    def sync(self) -> None:
        """Say so if another seat's move takes away the hint that was selected."""
        hint = self._hint
        if hint and hint.move is self._moves.current and not hint.move.allows(hint.answer):
            self._hint = None
            if hint.move.builder.step.cursor == HINT:
                self._moves.changes += 1
                self._table.refuse(self._table.texts.text("play.overtaken"))

    def cancel(self) -> None:
        if self._thinking:
            self._thinking.cancel()
        self._hint = self._thinking = None

    async def _think(self, move: Move) -> None:
        table = self._table
        try:
            answer, reason = await _advise(table.snapshot, move.asked.prompt)
            why = table.words.text(reason.key, **reason.fields) if reason else ""
        except Exception:  # whatever goes wrong in a bot, the player's game goes on
            table.front_end.notify(table.texts.text("play.no_hint"))
        else:
            self._offer(Hint(move, answer, why))
        self._thinking = None
        table.front_end.update()

    def _offer(self, hint: Hint) -> None:
        text, notify = self._table.texts.text, self._table.front_end.notify
        if hint.answer is WAIT:
            notify(text("play.hint_wait"))
        elif hint.move is self._moves.current and hint.move.allows(hint.answer):
            self._hint, hint.move.builder.step.cursor = hint, HINT
            self._table.guard.close()
            notify("")
        else:
            notify(text("play.late_hint"))


async def _advise(snapshot: TableSnapshot, prompt: Prompt) -> tuple[Value, Reason | None]:
    """A legal answer, or `WAIT`. It thinks in a thread, so the screen and the table go on."""
    game, setup, seat, view = snapshot.game, snapshot.setup, snapshot.me, snapshot.view
    events = [line.event for line in snapshot.log if isinstance(line, GameEvent)]

    def think() -> tuple[Value, Reason | None]:
        assert seat is not None
        # Asking twice gives the same advice.
        bot = game.bot("strong", seat, setup, Random(len(events)))
        bot.observe(events)
        advice = bot.explain(view, prompt)
        answer = advice.answer if advice else bot.answer(view, prompt)
        checked = answer if answer is WAIT else prompt.question.check(answer)
        return checked, advice.reason if advice else None

    return await asyncio.to_thread(think)
