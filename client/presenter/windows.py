"""Reaction windows. Among people they pass on a beat; a lone player is passed for at once."""

import asyncio

from client.presenter.context import TableContext
from rules.core.observation import SeatPrompt
from rules.core.questions import Value


class Windows:
    def __init__(self, table: TableContext) -> None:
        self._table = table
        # While a lone player keeps passing, the `Prompt.window` that they passed.
        self.passing: Value = None
        # The id of the prompt that this player is holding open.
        self._held: int | None = None
        self._next_pass: tuple[int, asyncio.Handle] | None = None

    def is_on_beat(self, asked: SeatPrompt) -> bool:
        """Whether the prompt will pass by itself in a moment, unless the player holds it."""
        is_timed = any(timer != "clock" for timer in self._table.snapshot.deadlines)
        # Among people the beat's timer may come a moment after its prompt.
        has_beat = is_timed or not self._table.is_alone
        return asked.prompt.window is not None and has_beat and asked.id != self._held

    def is_held(self, asked: SeatPrompt) -> bool:
        return asked.id == self._held

    def hold(self, asked: SeatPrompt) -> None:
        self._held = asked.id
        if stretch := self._table.command("stretch"):
            self._table.run(stretch)

    def passes_unasked(self, asked: SeatPrompt) -> bool:
        """Never among people, where a pass that left before the beat would show an empty hand."""
        table, prompt = self._table, asked.prompt
        if prompt.window is None or table.snapshot.tip or not table.is_alone:
            return False
        return prompt.window == self.passing or prompt.question.is_forced()

    def pass_soon(self, asked: SeatPrompt) -> None:
        """Never from inside the session's own call."""
        if self._next_pass and self._next_pass[0] == asked.id:
            return
        self.cancel_pass()
        table = self._table
        seconds = table.front_end.climax_seconds * table.board.is_climax(table.board_state())
        later = asyncio.get_running_loop().call_later(seconds, self.pass_now)
        self._next_pass = asked.id, later

    @property
    def is_pausing(self) -> bool:
        """Whether a pass is waiting for the player to have seen a climax."""
        table = self._table
        has_pause = table.front_end.climax_seconds > 0
        return (
            has_pause and self._next_pass is not None and table.board.is_climax(table.board_state())
        )

    def pass_now(self) -> None:
        table, due = self._table, self._next_pass
        self.cancel_pass()
        for asked in table.snapshot.prompts:
            if due and asked.id == due[0]:
                table.attempt(table.session.answer, asked.id, asked.prompt.fallback())

    def cancel_pass(self) -> None:
        if self._next_pass:
            self._next_pass[1].cancel()
            self._next_pass = None
