"""Chat and whispers in line mode."""

from collections.abc import Callable
from functools import partial

from client.line.menu import LineDialog, MoveMenu
from client.presenter.chat import Message, NotSent, UnknownName
from client.presenter.rows import Row
from client.presenter.table import TablePresenter
from client.term.stdio import say


class LineChat:
    def __init__(self, presenter: TablePresenter, menu: MoveMenu, is_interactive: bool) -> None:
        # While it is open, every line that is no command is chat.
        self.is_open = False
        self._presenter = presenter
        self._menu = menu
        self._text = presenter.texts.text
        self._to: str | None = None
        self._is_interactive = is_interactive
        self._knows_host_reads = False

    def say(self, text: str) -> None:
        if text:
            self._send(text, partial(self._presenter.chat.read, f"/say {text}"))
        else:
            self._open(None)

    def whisper(self, typed: str) -> None:
        if typed or not self._presenter.snapshot.whisper_to:
            self._send(typed, partial(self._presenter.chat.read_whisper, typed))
        else:
            self._ask_whom(self._text("plain.whisper_whom"), "")

    def take_line(self, line: str) -> None:
        """An empty one closes the chat."""
        if line:
            self._send(line, partial(self._presenter.chat.read, line, self._to))
        else:
            self.is_open = False
            say(self._text("plain.chat_closed"))
            self._menu.forget()

    def _open(self, to: str | None) -> None:
        self.is_open, self._to = True, to
        say(self._text("plain.whisper_open", name=to) if to else self._text("plain.chat_open"))
        if to:
            self._knows_host_reads = True
            say(self._text("chat.host_reads"))

    def _send(self, typed: str, read: Callable[[], Message]) -> None:
        try:
            message = read()
        except NotSent as why:
            say(str(why))
            text = typed.partition(" ")[2].strip()
            if isinstance(why, UnknownName) and text and self._is_interactive:
                self._ask_whom(self._text("plain.send_whom", text=text), text)
            elif typed:
                say(self._text("plain.unsent", line=typed))
        else:
            self._deliver(message)

    def _deliver(self, message: Message) -> None:
        if not message.text:
            self._open(message.to)
        elif message.to and not self._knows_host_reads:
            self._knows_host_reads = True
            if self._is_interactive:
                question = f"{self._text('chat.host_reads')} {self._text('plain.send_anyway')}"
                self._presenter.front_end.confirm(question, partial(self._deliver, message))
            else:
                say(self._text("chat.host_reads"))
                self._deliver(message)
        else:
            self._presenter.chat.send(message)

    def _ask_whom(self, title: str, text: str) -> None:
        rows = [
            Row(name, name, partial(self._deliver, Message(text, name)))
            for name in self._presenter.snapshot.whisper_to
        ]
        nobody = Row(None, self._text("plain.nobody"), self._menu.forget)
        self._menu.dialog = LineDialog(title, [*rows, nobody])
