"""What the parts of a table's presenter share: the session, its words, and the front end."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from client.boards import BoardState, board_for
from client.i18n.messages import client_texts, explain
from client.model import Command, Session, TableSession, TableSnapshot
from client.presenter.key_guard import KeyGuard
from client.presenter.log import worded
from net.problem import Problem
from rules.core.errors import RuleError


class FrontEnd(Protocol):
    # For how long a lone player is left to look at a climax before the game goes on.
    climax_seconds: float

    def confirm(self, question: str, act: Callable[[], object]) -> None: ...

    def notify(self, text: str, is_refusal: bool = False) -> None:
        """A passing remark for this player alone."""

    def alert(self, text: str) -> None:
        """A remark that rings the bell."""

    def update(self) -> None:
        """Something changed that the player did not do."""


class TableContext:
    def __init__(self, session: Session, lang: str, front_end: FrontEnd) -> None:
        self.session = session
        self.lang = lang
        self.texts = client_texts(lang)
        self.front_end = front_end
        self.guard = KeyGuard()
        # The view is replaced only when it differs, so it can be compared by identity.
        self.view: Mapping[str, Any] = {}
        self.previous_view: Mapping[str, Any] | None = None
        self._words_made_for: tuple[Any, ...] = ()
        self.update_words()

    @property
    def snapshot(self) -> TableSnapshot:
        return self.session.snapshot

    @property
    def is_alone(self) -> bool:
        """Whether every other seat is a bot's."""
        snapshot = self.snapshot
        return snapshot.me is not None and sum(not player.bot for player in snapshot.players) <= 1

    @property
    def has_handed_over(self) -> bool:
        """The table has another host, and this player has no seat at it."""
        return isinstance(self.session, TableSession) and self.session.has_handed_over

    @property
    def own_name(self) -> str | None:
        snapshot = self.snapshot
        return None if snapshot.me is None else snapshot.names[snapshot.me]

    def board_state(self) -> BoardState:
        snapshot = self.snapshot
        return BoardState(snapshot.view, snapshot.me, self.previous_view, awaited=snapshot.awaited)

    def update_words(self) -> None:
        snapshot = self.snapshot
        if (snapshot.setup, snapshot.names) != self._words_made_for:
            self._words_made_for = (snapshot.setup, snapshot.names)
            free = [str(seat + 1) for seat in range(len(snapshot.players), snapshot.setup.seats)]
            self.words = snapshot.game.words(self.lang, snapshot.setup, [*snapshot.names, *free])
            self.board = board_for(self.words)

    def command(self, command_id: str) -> Command | None:
        return next((each for each in self.session.commands() if each.id == command_id), None)

    def run(self, command: Command, then: Callable[[], object] = lambda: None) -> None:
        """After asking, if the command wants that. `then` is called once it has run."""

        def run_now() -> None:
            self.guard.note_move()
            # The table may have moved on while the player was making up their mind.
            if not self.command(command.id):
                self.refuse(self.texts.text("play.gone"))
            elif self.attempt(self.session.run_as_shown, command):
                then()

        if command.confirm:
            self.front_end.confirm(worded(command.confirm, self.lang), run_now)
        else:
            run_now()

    def attempt(self, act: Callable[..., object], *args: Any) -> bool:
        """False if it is refused. The player is then told why."""
        try:
            act(*args)
        except (Problem, RuleError) as error:
            self.refuse(explain(error, self.lang, self.words.game_id))
            return False
        return True

    def call_soon(self, act: Callable[..., object], *args: Any) -> None:
        """For what must not be done from inside the session's own call."""
        asyncio.get_running_loop().call_soon(act, *args)

    def refuse(self, why: str) -> None:
        self.front_end.notify(why, True)
