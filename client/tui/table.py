"""The table, full screen: the board, the question with its menu, the log and the chat."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial

from client.i18n.games import title
from client.model import Session
from client.presenter import pointing
from client.presenter.key_guard import INTERRUPTED
from client.presenter.status import next_tick
from client.presenter.table import TablePresenter
from client.term.canvas import Canvas, Rich, Span, Spot, joined
from client.tui import reference_pages
from client.tui.board_cursor import BoardCursor
from client.tui.board_pane import BoardPane
from client.tui.chat_box import ChatBox
from client.tui.curtain import curtain_keys, draw_curtain
from client.tui.lobby import draw_lobby
from client.tui.log_pane import speaker_style
from client.tui.move_pane import MovePane
from client.tui.table_frame import draw_status, table_layout
from client.tui.table_menu import TableMenu
from client.tui.table_panel import Panel
from client.tui.toolkit.overlays import confirm
from client.tui.toolkit.window import Key, Layer, Window

# A player who has just pressed a key is looking, and needs no bell.
ATTENTIVE_SECONDS = 3.0
# A remark this old goes at the table's next change. Any key clears it too.
REMARK_SECONDS = 8.0
# This much of what was missed shows in the log's pane. More gets a page.
FEW_LINES = 3


async def show_table(session: Session, lang: str) -> None:
    """Until the player leaves. The terminal is then as it was."""
    await TableScreen(Window(lang), session).run()


class TableScreen(Layer):
    climax_seconds = 3.0

    def __init__(self, window: Window, session: Session) -> None:
        self.window = window
        self.presenter = presenter = TablePresenter(session, window.texts.lang, self)
        self._text = window.texts.text
        self._chat = ChatBox(presenter)
        self._menu = TableMenu(window, presenter, self._chat)
        self._move = MovePane(presenter, self._menu.beside_board)
        self._panel = Panel(presenter, self._move, self._chat)
        self._pane = BoardPane()
        self._cursor = BoardCursor(window, presenter, self._pane, self._move)
        self._is_closed = False
        # All that the player has already been called for.
        self._calls: set[str] = set()
        self._curtain: str | None = None
        self._remark: Span = ("", "")
        self._remarked_at = 0.0
        self._tick: asyncio.TimerHandle | None = None
        self._board_size = (0, 0)

    async def run(self) -> None:
        window, presenter = self.window, self.presenter
        open_facts = partial(reference_pages.open_facts, window, presenter)
        window.header = lambda line: draw_status(line, presenter, open_facts)
        window.on_touch = partial(self.notify, "")
        window.on_interrupt = self._menu.quit
        presenter.session.watch(self.update)
        self._sync()
        try:
            await window.run(self)
        finally:
            self._is_closed = True
            presenter.close()
            if self._tick:
                self._tick.cancel()

    def confirm(self, question: str, act: Callable[[], object]) -> None:
        confirm(self.window, question, act)

    def notify(self, text: str, is_refusal: bool = False) -> None:
        self._remark = (text, "bad" if is_refusal else "good")
        self._remarked_at = time.monotonic()

    def alert(self, text: str) -> None:
        self.notify(text, True)
        self.window.terminal.bell()
        self.window.refresh()

    def update(self) -> None:
        if not self._is_closed:
            self.window.terminal.guarded(self._sync)

    def resume(self) -> None:
        self.presenter.guard.close()

    def _sync(self) -> None:
        presenter = self.presenter
        if presenter.has_handed_over:
            self.window.leave()
            return
        if time.monotonic() - self._remarked_at > REMARK_SECONDS:
            self.notify("")
        for line in presenter.sync():
            if line.kind == "refusal":
                self.notify(line.text, True)
        self._follow_curtain()
        missed = presenter.take_missed()
        if missed and (len(missed) > FEW_LINES or presenter.command("accept_absence")):
            reference_pages.open_missed(self.window, presenter)
        self._call_player()
        self._count_down()

    def _follow_curtain(self) -> None:
        """Nothing of the last person's is left for the next: no page, remark or unsent line."""
        was, self._curtain = self._curtain, self.presenter.snapshot.curtain
        if self._curtain and self._curtain != was:
            del self.window.layers[1:]
            self._chat.discard()
            self._cursor.is_active, self._remark = False, ("", "")
            self.presenter.guard.close(INTERRUPTED)

    def _call_player(self) -> None:
        """By the window's title, and by the bell if there is something new to attend to."""
        presenter, snapshot, terminal = (
            self.presenter,
            self.presenter.snapshot,
            self.window.terminal,
        )
        calls = presenter.commands.calls()
        calls |= {"move"} if presenter.is_awaited else set()
        calls |= {"ready"} if snapshot.me in snapshot.unready else set()
        if calls - self._calls and time.monotonic() - terminal.last_touched >= ATTENTIVE_SECONDS:
            terminal.bell()
        self._calls = calls
        name = title(snapshot.game.info.id, presenter.lang)
        terminal.set_title(f"{'● ' if calls else ''}{presenter.status()} · {name}")

    def _count_down(self) -> None:
        """Redraw, and again when a countdown next changes. With none, nothing wakes the screen."""
        if self._tick:
            self._tick.cancel()
        if (wait := next_tick(self.presenter.snapshot, time.time())) is not None:
            self._tick = asyncio.get_running_loop().call_later(wait, self._count_down)
        self.window.refresh()

    def draw(self, canvas: Canvas) -> None:
        presenter, snapshot, panel = self.presenter, self.presenter.snapshot, self._panel
        if snapshot.curtain:
            draw_curtain(canvas, presenter)
            return
        self._move.settle()
        width, board_height, panel_height = table_layout(canvas.width, canvas.height)
        room = max(canvas.height - max(panel_height, panel.least_height(width)), 0)
        area = canvas.part(0, 0, width, room)
        if snapshot.phase == "lobby":
            height = min(draw_lobby(area, snapshot, presenter.texts), room)
        else:
            height = self._draw_board(area, board_height)
        self._board_size = (width, height)
        under = canvas.part(0, height, width, canvas.height)
        panel.draw(under, self._note(), width == canvas.width, self._cursor.is_active)
        if width < canvas.width:
            canvas.vline(width, 0, canvas.height)
            panel.log.draw(canvas.part(width + 1, 0, canvas.width, canvas.height))

    def _draw_board(self, area: Canvas, board_height: int) -> int:
        """Returns the rows that it took."""
        presenter, pane = self.presenter, self._pane
        board_state = presenter.board_state()._replace(menu_state=self._move.menu_state())
        pane.prepare(presenter.board, board_state, area.width, board_height)
        shown = area.part(0, 0, area.width, pane.height)
        pane.draw(shown, self._cursor.lit(), self._click)
        for mark in pointing.marks(presenter):
            style = speaker_style(mark.name, presenter.snapshot.names)
            pane.draw_mark(shown, mark.spot, mark.name, style)
        return shown.height

    def keys(self) -> Sequence[Key]:
        text, presenter, move = self._text, self.presenter, self._move
        if presenter.snapshot.curtain:
            return curtain_keys(presenter)
        move.settle()
        log = Key("pageup", self._menu.open_log, text("key.log"), is_minor=True)
        hold_text = text("key.hold") if presenter.moves.window else ""
        if self._chat.is_open:
            return [*self._chat.keys(), Key("c-space", self._hold, hold_text), log]
        builder = presenter.builder
        is_steered = builder and builder.step.question.key in presenter.board.steered
        spots = self._pane.spots if is_steered else ()
        keys = self._cursor.keys() if self._cursor.is_active else move.keys(spots)
        if hold_text and all(key.name != " " for key in keys) and not move.listing.filter:
            keys.insert(0, Key(" ", self._hold, hold_text, text("cap.space")))
        else:
            keys.append(Key("c-space", self._hold, hold_text))
        if all(key.name != "escape" for key in keys):
            keys.append(Key("escape", self._menu.open, text("key.menu")))
        if presenter.snapshot.phase != "lobby":
            look = "" if self._cursor.is_active else text("key.look")
            keys.append(Key("tab", self._cursor.switch, look, is_minor=True))
        if move.is_typing_text and not self._cursor.is_active:
            return [*keys, log, Key("f1", self._open_help, text("key.help"), "F1")]
        help_keys = Key("?", self._open_help, text("key.help")), Key("f1", self._open_help)
        return [*keys, *self._character_keys(), log, *help_keys]

    def _character_keys(self) -> list[Key]:
        """They all work at any time, if only to say why not. The footer has those of use now."""
        presenter, move = self.presenter, self._move
        is_reading = self._cursor.is_active
        can_filter = move.height() > 5 and not move.listing.filter and not is_reading

        def key(name: str, act: Callable[[], object], text: str, is_shown: object) -> Key:
            return Key(name, act, self._text(f"key.{text}") if is_shown else "")

        return [
            key("<", presenter.take_back, "take_back", presenter.can_take_back),
            key("=", partial(move.guarded, presenter.play_suggestion), "play_it", False),
            key("/", self._open_chat, "chat", not presenter.is_alone),
            key("*", self._point, "point", is_reading and pointing.can_point(presenter)),
            key("!", presenter.hints.ask, "hint", presenter.hints.is_available),
            key(">", self._menu.open_teammates, "suggest", presenter.teammates),
            key("@", self._menu.open_players, "players", not presenter.is_alone)._replace(
                is_minor=True
            ),
            key("letters", self.window.refresh, "filter", can_filter)._replace(is_minor=True),
        ]

    def type(self, text: str) -> None:
        if self._chat.is_open:
            self._chat.type(text)
        elif not self.presenter.snapshot.curtain:
            self._cursor.is_active = False
            self._move.type(text)

    def wheel(self, x: int, y: int, step: int) -> None:
        width, height = self._board_size
        if x < width and y < height:
            self._pane.scroll(step)
        elif x >= self._panel.split:
            self._panel.log.scroll.move(step)
        elif self._chat.is_open:
            self._panel.talk.move(step)
        else:
            self._move.guarded(partial(self._move.listing.scroll, step))

    def _note(self) -> list[Span]:
        presenter = self.presenter
        if self._remark[0] or self._chat.is_open:
            return [self._remark] if self._remark[0] else []
        if self._cursor.is_active:
            if article := self._cursor.article():
                return joined(reference_pages.article_text(article), "\n")
            label = pointing.pointable(presenter).get(self._cursor.name())
            return [(label or self._text("table.nothing_to_read"), "dim")]
        text, style = self._move.note()
        if text:
            return [(text, style or "italic")]
        if presenter.builder or presenter.snapshot.phase != "playing":
            return []
        if presenter.sealed():
            return [(self._text("play.change_seal"), "italic")] * presenter.can_take_back
        return [(f"✓ {presenter.moves.sent}", "good")] if presenter.moves.sent else []

    def _hold(self) -> None:
        if self.presenter.moves.window:
            self._chat.close()
            self._cursor.is_active = False
            self._move.hold()

    def _click(self, clicked: Spot) -> None:
        if self._chat.is_open:
            self._chat.close()
        else:
            self._cursor.click(clicked)

    def _open_chat(self) -> None:
        self._cursor.is_active = False
        self._chat.open()

    def _point(self) -> None:
        """At what the board's own cursor is on. A move being weighed is never given away."""
        if not pointing.can_point(self.presenter):
            self.presenter.refuse(self._text("point.nobody"))
        elif self._cursor.is_active and (name := self._cursor.name()):
            pointing.point(self.presenter, name)
        else:
            self._menu.open_pointing()

    def _open_help(self) -> None:
        presenter, row, article = (
            self.presenter,
            self._move.listing.selected,
            self._cursor.article(),
        )
        row = None if self._cursor.is_active else row
        note = presenter.note(row) if row else ""
        selected: list[Rich] = []
        if row and presenter.builder:
            selected += [[(presenter.title(), "dim")], [(row.label, "title")]]
            selected += [note] if note else []
        if article and article.body not in note:
            selected += [""] if selected else []
            selected += reference_pages.article_text(article)
        self.window.open(reference_pages.HelpPage(self.window, presenter.words, selected))
