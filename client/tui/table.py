"""The table, full screen: the board, the question with its menu, the log and the chat."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial

from client.boards import Showing, board_for
from client.i18n.games import title
from client.model import Session
from client.presenter.status import next_tick
from client.presenter.table import TablePresenter
from client.term.canvas import Canvas, Rich, Span, Spot, joined
from client.tui import reference_pages
from client.tui.board_pane import DIRECTIONS, BoardPane, nearest_spot
from client.tui.lobby import draw_lobby
from client.tui.move_pane import MovePane
from client.tui.table_frame import draw_status, table_layout
from client.tui.table_menu import TableMenu
from client.tui.table_panel import Panel
from client.tui.toolkit.overlays import WHEEL_LINES, confirm
from client.tui.toolkit.window import Key, Layer, Window
from rules.core.words import Article

# A player who has just pressed a key is looking, and needs no bell.
ATTENTIVE_SECONDS = 3.0
# This much of what was missed shows in the log's pane. More gets a page.
FEW_LINES = 3


async def show_table(session: Session, lang: str) -> None:
    """Until the player leaves. The terminal is then as it was."""
    await TableScreen(Window(lang), session).run()


class TableScreen(Layer):
    def __init__(self, window: Window, session: Session) -> None:
        self.window = window
        self.presenter = presenter = TablePresenter(session, window.texts.lang, self)
        self._text = window.texts.text
        self._menu = TableMenu(window, presenter, self.notify)
        self._move = MovePane(presenter, self._menu.beside_board)
        self._panel = Panel(presenter, self._move)
        self._pane = BoardPane()
        self._cast()
        self._was_awaited = self._is_closed = False
        # Whether the arrows move over the board to read it, and where they are.
        self._is_looking = False
        self._looked_at: Spot | None = None
        self._remark: Span = ("", "")
        self._tick: asyncio.TimerHandle | None = None
        self._board_size = (0, 0)

    async def run(self) -> None:
        window, presenter = self.window, self.presenter
        open_facts = partial(reference_pages.open_facts, window, presenter)
        window.header = lambda line: draw_status(line, presenter, open_facts)
        window.on_touch = partial(self.notify, "")
        presenter.session.watch(self.update)
        self._follow()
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

    def alert(self, text: str) -> None:
        self.notify(text, True)
        self.window.terminal.bell()
        self.window.refresh()

    def update(self) -> None:
        if not self._is_closed:
            self.window.terminal.guarded(self._follow)

    def _cast(self) -> None:
        self._board = board_for(self.presenter.words)
        self._articles = {article.id: article for article in self.presenter.words.glossary()}

    def _follow(self) -> None:
        presenter, terminal = self.presenter, self.window.terminal
        for line in presenter.sync():
            if line.kind == "refusal":
                self.notify(line.text, True)
        if self._board.words is not presenter.words:
            self._cast()
        if len(missed := presenter.take_missed()) > FEW_LINES:
            reference_pages.open_missed(self.window, presenter, missed[0].place)
        is_away = time.monotonic() - terminal.last_touched >= ATTENTIVE_SECONDS
        if presenter.is_awaited and not self._was_awaited and is_away:
            terminal.bell()
        self._was_awaited = presenter.is_awaited
        name, mark = (
            title(presenter.snapshot.game.info.id, presenter.lang),
            "● " if presenter.is_awaited else "",
        )
        terminal.set_title(f"{mark}{presenter.status()} · {name}")
        self._count_down()

    def _count_down(self) -> None:
        """Redraw, and again when a countdown next changes. With none, nothing wakes the screen."""
        if self._tick:
            self._tick.cancel()
        if (wait := next_tick(self.presenter.snapshot, time.time())) is not None:
            self._tick = asyncio.get_running_loop().call_later(wait, self._count_down)
        self.window.refresh()

    def draw(self, canvas: Canvas) -> None:
        presenter, snapshot, panel = self.presenter, self.presenter.snapshot, self._panel
        self._move.settle()
        width, board_height, panel_height = table_layout(canvas.width, canvas.height)
        room = max(canvas.height - max(panel_height, panel.least_height(width)), 0)
        if snapshot.phase == "lobby":
            height = min(
                draw_lobby(canvas.part(0, 0, width, room), snapshot, presenter.texts), room
            )
        else:
            asking = self._move.asking()
            showing = Showing(
                snapshot.view, snapshot.me, presenter.previous, asking, snapshot.awaited
            )
            self._pane.prepare(self._board, showing, width, board_height)
            height = min(self._pane.height, room)
            self._pane.draw(canvas.part(0, 0, width, height), self._lit(), self._click)
        self._board_size = (width, height)
        under = canvas.part(0, height, width, canvas.height)
        panel.draw(under, self._note(), width == canvas.width, self._is_looking)
        if width < canvas.width:
            canvas.vline(width, 0, canvas.height)
            panel.draw_log(canvas.part(width + 1, 0, canvas.width, canvas.height))

    def keys(self) -> Sequence[Key]:
        self._move.settle()
        text, presenter, move = self._text, self.presenter, self._move
        log = Key(
            "pageup", partial(reference_pages.open_log, self.window, presenter), text("key.log")
        )
        if self._panel.is_chatting:
            send = Key("enter", self._send_chat, text("key.send"))
            back = Key("escape", self._switch_chat, text("key.back"))
            return [send, back, log, *self._panel.chat.keys()]
        is_steered = presenter.draft and presenter.draft.step.question.key in self._board.steered
        spots = self._pane.spots if is_steered else ()
        keys = self._looking_keys() if self._is_looking else move.keys(spots)
        if all(key.name != "escape" for key in keys):
            keys.append(Key("escape", self._menu.open, text("key.menu")))
        if presenter.snapshot.phase != "lobby":
            keys.append(Key("tab", self._switch_look, "" if self._is_looking else text("key.look")))
        if move.is_typing_text and not self._is_looking:
            return [*keys, log, Key("f1", self._open_help, text("key.help"), "F1")]
        if presenter.can_hint:
            keys.append(Key("!", presenter.ask_hint, text("key.hint")))
        is_alone = sum(not player.bot for player in presenter.snapshot.players) <= 1
        keys.append(log._replace(is_minor=True))
        if move.height() > 5 and not move.listing.filter and not self._is_looking:
            keys.append(Key("letters", self.window.refresh, text("key.filter"), is_minor=True))
        keys.append(Key("/", self._switch_chat, text("key.chat"), is_minor=is_alone))
        return [*keys, Key("?", self._open_help, text("key.help")), Key("f1", self._open_help)]

    def type(self, text: str) -> None:
        if self._panel.is_chatting:
            self._panel.chat.type(text)
        else:
            self._is_looking = False
            self._move.type(text)

    def wheel(self, x: int, y: int, step: int) -> None:
        width, height = self._board_size
        if x < width and y < height:
            self._pane.scroll(step)
        elif x < self._panel.split:
            self._move.listing.scroll(step)
        else:
            self._panel.log.move(step)

    def _note(self) -> list[Span]:
        if self._remark[0]:
            return [self._remark]
        if self._is_looking:
            article = self._article()
            empty = [(self._text("table.nothing_to_read"), "dim")]
            return joined(reference_pages.article_text(article), "\n") if article else empty
        text, style = self._move.note()
        return [(text, style or "italic")] if text else []

    def _lit(self) -> list[Spot]:
        """The spots to show as selected."""
        if not self._is_looking:
            return self._move.lit(self._pane.spots)
        spots, was = self._visitable(), self._looked_at
        if spots and was not in spots:
            same = (spot for spot in spots if was and spot.article == was.article)
            self._looked_at = next(same, spots[0])
        return [self._looked_at] if spots and self._looked_at else []

    def _visitable(self) -> list[Spot]:
        offered, articles = self._move.offered(), self._articles
        return [s for s in self._pane.spots if s.article in articles or s.option in offered]

    def _article(self) -> Article | None:
        """Of the selected spot, or of one that it lies in."""
        spots = [spot for lit in self._lit()[:1] for spot in (lit, *self._pane.around(lit))]
        return next(filter(None, (self._articles.get(spot.article) for spot in spots)), None)

    def _looking_keys(self) -> list[Key]:
        text, article, offered = self._text, self._article(), self._move.offered()
        here = [spot for lit in self._lit() for spot in self._pane.around(lit)]
        if any(spot.option in offered for spot in here):
            enter = Key("enter", partial(self._select, here), text("key.select"))
        elif article:
            enter = Key(
                "enter",
                partial(reference_pages.open_article, self.window, article),
                text("key.read"),
            )
        else:
            enter = Key("enter", self._switch_look)
        return [
            Key("down", partial(self._look, "down"), text("key.steer"), "←↑↓→"),
            *(Key(way, partial(self._look, way)) for way in DIRECTIONS),
            enter,
            Key("escape", self._switch_look, text("key.back")),
        ]

    def _select(self, spots: Sequence[Spot]) -> None:
        self._move.point(spots, may_take=False)
        self._is_looking = False

    def _click(self, clicked: Spot) -> None:
        spots = self._pane.around(clicked)
        self._panel.is_chatting = False
        if self._move.point(spots, may_take=not self._is_looking):
            self._is_looking = False
        elif spot := next((spot for spot in spots if spot.article in self._articles), None):
            self._is_looking = not (self._is_looking and spot == self._looked_at)
            self._looked_at = spot

    def _look(self, direction: str) -> None:
        lit = self._lit()
        if lit and (spot := nearest_spot(self._visitable(), lit[0], direction)):
            self._looked_at = spot
        else:
            self._pane.scroll(DIRECTIONS[direction][1] * WHEEL_LINES)

    def _switch_look(self) -> None:
        self._looked_at = next(iter(self._lit()), self._looked_at)
        self._is_looking = not self._is_looking

    def _switch_chat(self) -> None:
        self._panel.is_chatting, self._is_looking = not self._panel.is_chatting, False

    def _send_chat(self) -> None:
        chat = self._panel.chat
        if not chat.text.strip() or self.presenter.say(chat.text):
            chat.clear()
            self._panel.is_chatting = False

    def _open_help(self) -> None:
        row, article = self._move.listing.selected, self._article()
        note = self.presenter.note(row) if row and not self._is_looking else ""
        selected: list[Rich] = []
        if row and self.presenter.draft and not self._is_looking:
            selected += [[(self.presenter.title(), "dim")], [(row.label, "title")]]
            selected += [note] if note else []
        if article and article.body not in note:
            selected += [""] if selected else []
            selected += reference_pages.article_text(article)
        self.window.open(reference_pages.HelpPage(self.window, self.presenter.words, selected))
