"""The line of chat being typed. It stays open, in the menu's place, until it is left."""

from client.presenter.chat import WHISPER_WORDS, Message, NotSent
from client.presenter.table import TablePresenter
from client.term.canvas import Canvas
from client.tui.toolkit.line_edit import LineEdit
from client.tui.toolkit.window import Key
from net import limits
from rules.core.catalog import fold

# For "/whisper NAME: " before a message of the greatest length.
COMMAND_ROOM = 40


class ChatBox:
    def __init__(self, presenter: TablePresenter) -> None:
        self.is_open = False
        self._presenter = presenter
        self._text = presenter.texts.text
        self._line = LineEdit(limits.CHAT + COMMAND_ROOM)
        # Who a line with no command goes to. After a whisper, the next one goes the same way.
        self._to: str | None = None
        # The line that the player has been warned may be a mistyped whisper.
        self._doubted = ""

    def open(self, to: str | None = None) -> None:
        """A line that was left unsent comes back, for the reader that it had."""
        self.is_open = True
        if to or not self._line.text:
            self._to = to

    def close(self) -> None:
        self.is_open = False

    def discard(self) -> None:
        self.close()
        self._line.clear()

    def type(self, text: str) -> None:
        self._line.type(text)
        # The "/" of "/w" may have been taken as the key that opens the chat.
        word, space, _ = self._line.text.partition(" ")
        if space and fold(word) in WHISPER_WORDS:
            self._line.replace(f"/{self._line.text}")

    def keys(self) -> list[Key]:
        text, can_whisper = self._text, self._presenter.snapshot.whisper_to or self._to
        leave = text("key.to_move" if self._presenter.is_awaited else "key.leave_chat")
        return [
            Key("enter", self._send, text("key.send")),
            Key("escape", self.close, leave),
            Key("tab", self._next_reader, text("key.reader") if can_whisper else ""),
            *self._line.keys(),
        ]

    def notice(self) -> str:
        """What must be known before a whisper is typed."""
        word = self._line.text.partition(" ")[0]
        is_whisper = self._reader() or (word[:1] == "/" and fold(word[1:]) in WHISPER_WORDS)
        return self._text("chat.host_reads") if is_whisper else ""

    def draw(self, line: Canvas) -> None:
        reader = self._reader()
        label = self._text("chat.to_one", name=reader) if reader else self._text("chat.to_all")
        x = line.text(1, 0, label, "warn" if reader else "key") + 1
        self._line.draw(line.part(x, 0, line.width, 1))

    def _reader(self) -> str | None:
        try:
            return self._presenter.chat.read(self._line.text, self._to).to
        except NotSent:
            return self._to

    def _next_reader(self) -> None:
        readers = [None, *self._presenter.snapshot.whisper_to]
        place = readers.index(self._to) + 1 if self._to in readers else 0
        self._to = readers[place % len(readers)]

    def _send(self) -> None:
        """A line that is not sent stays, to be mended."""
        try:
            message = self._message()
        except NotSent as why:
            self._presenter.refuse(str(why))
            return
        if not message.text or self._presenter.chat.send(message):
            self._to = message.to
            self._line.clear()

    def _message(self) -> Message:
        chat, typed = self._presenter.chat, self._line.text
        message = chat.read(typed, self._to)
        if message.to is None and typed != self._doubted and chat.looks_like_whisper(typed):
            self._doubted = typed
            raise NotSent(self._text("chat.meant_whisper"))
        return message
