"""The table, full screen: the board, the question with its menu, the log and the chat."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from client.blurbs import title
from client.boards import Showing, board_for
from client.canvas import Canvas, Rich, Span, Spot, joined, wrap
from client.desk import LONGEST_CHAT, Desk
from client.rows import Row
from client.screens import reading
from client.screens.board_pane import DIRECTIONS, BoardPane, neighbour
from client.screens.entry import Entry
from client.screens.lobby import draw_lobby
from client.screens.log_pane import LogLines
from client.screens.move_pane import MovePane
from client.screens.pages import WHEEL_LINES, Dialog, Scroll, confirm, rule
from client.screens.table_frame import draw_status, share
from client.screens.window import Key, Layer, Window
from client.sitting import Sitting
from client.status import join_command, next_tick, status
from rules.core.words import Article

# A player who has just pressed a key is looking, and needs no bell.
ATTENTIVE_SECONDS = 3


async def show_table(sitting: Sitting, lang: str) -> None:
    """Until the player leaves. The terminal is then as it was."""
    await TableScreen(Window(lang), sitting).run()


class TableScreen(Layer):
    def __init__(self, window: Window, sitting: Sitting) -> None:
        self.window = window
        self.desk = desk = Desk(sitting, window.texts.lang, self)
        self.move = MovePane(desk, self._rows)
        self._text = window.texts.text
        self._pane = BoardPane()
        self._log = Scroll(LogLines(desk), follows=True, margin=0)
        self._cast()
        self._chat = Entry(LONGEST_CHAT)
        self._is_chatting = self._is_looking = self._was_awaited = self._is_closed = False
        # The spot being read, while the player looks over the board.
        self._looked_at: Spot | None = None
        self._remark: Span = ("", "")
        self._digested: tuple[Any, ...] = ()
        self._tick: asyncio.TimerHandle | None = None
        self._board_rows = self._menu_columns = 0

    async def run(self) -> None:
        self.window.header = lambda line: draw_status(line, self.desk, self._open_facts)
        self.window.on_touch = partial(self.notify, "")
        self.desk.sitting.watch(self.update)
        self._follow()
        try:
            await self.window.run(self)
        finally:
            self._is_closed = True
            self.desk.close()
            if self._tick:
                self._tick.cancel()

    def confirm(self, question: str, act: Callable[[], object]) -> None:
        confirm(self.window, question, act)

    def notify(self, text: str, is_refusal: bool = False) -> None:
        self._remark = (text, "bad" if is_refusal else "good")

    def update(self) -> None:
        if not self._is_closed:
            self.window.terminal.guarded(self._follow)

    def _cast(self) -> None:
        self._board = board_for(self.desk.words)
        self._articles = {article.id: article for article in self.desk.words.glossary()}

    def _follow(self) -> None:
        desk, terminal = self.desk, self.window.terminal
        for told in desk.sync():
            if told.kind == "refusal":
                self.notify(told.text, True)
        picture = desk.picture
        if self._board.words is not desk.words:
            self._cast()
        is_away = time.monotonic() - terminal.last_touched > ATTENTIVE_SECONDS
        if desk.is_awaited and not self._was_awaited and is_away:
            terminal.bell()
        self._was_awaited = desk.is_awaited
        name, mark = title(picture.game.info.id, desk.lang), "● " * desk.is_awaited
        terminal.set_title(f"{mark}{status(picture, desk.lang)} · {name}")
        first = picture.missed_from
        if first is not None and self._digested != (desk.story, first):
            self._digested = (desk.story, first)
            if any(told.place >= first and told.kind == "event" for told in desk.story.lines):
                reading.open_missed(self.window, desk, first)
        self._count_down()

    def _count_down(self) -> None:
        """Redraw, and again when a countdown next changes. With none, nothing wakes the screen."""
        if self._tick:
            self._tick.cancel()
        if (wait := next_tick(self.desk.picture, time.time())) is not None:
            self._tick = asyncio.get_running_loop().call_later(wait, self._count_down)
        self.window.refresh()

    def draw(self, canvas: Canvas) -> None:
        desk, picture = self.desk, self.desk.picture
        self.move.settle()
        shares = share(canvas.width, canvas.height)
        main = canvas.part(0, 0, shares.board_width, canvas.height)
        heading = wrap(self._heading(), main.width - 4)[:3]
        tip = wrap(picture.tip, main.width - 2) if picture.tip else []
        # A lesson's tip takes what the menu can spare, and then rows of the board.
        needed = len(heading) + len(tip) + min(max(self.move.height(), 2), 3)
        room = max(main.height - max(shares.panel_height, needed), 0)
        if picture.phase == "lobby":
            y = min(draw_lobby(main.part(0, 0, main.width, room), picture, desk.texts), room)
        else:
            asking = self.move.asking()
            showing = Showing(picture.view, picture.me, desk.previous, asking, picture.awaited)
            self._pane.prepare(self._board, showing, shares.board_width, shares.board_height)
            y = min(self._pane.height, room)
            self._pane.draw(main.part(0, 0, main.width, y), self._lit(), self._click)
        self._board_rows = y
        rule(main, y, heading[0], "warn" if picture.held_up else "title")
        for row, line in enumerate(heading[1:], y + 1):
            main.text(2, row, line, "title")
        y += len(heading)
        for row, line in enumerate(tip, y):
            main.text(1, row, line, "yellow")
        has_column = main.width < canvas.width
        self._draw_panel(main.part(0, y + len(tip), main.width, main.height), not has_column)
        if has_column:
            canvas.vline(main.width, 0, canvas.height)
            self._draw_log(canvas.part(main.width + 1, 0, canvas.width, canvas.height))

    def _heading(self) -> Rich:
        draft = self.desk.draft
        trail: list[Rich] = [[(each, "dim")] for each in draft.trail()[-2:]] if draft else []
        return joined([*trail, self.desk.title()], [(" › ", "dim")])

    def _draw_panel(self, panel: Canvas, with_log: bool) -> None:
        """The menu on the left. The note goes under it if there is room, or else over the log."""
        rows = self.move.height()
        widest = panel.width * 3 // 5 if with_log else panel.width // 2
        split = min(max(self.move.listing.width(), panel.width * 2 // 5), widest)
        split = self._menu_columns = split if rows or self._is_looking else 0
        menu = panel.part(0, 0, split, panel.height)
        side = panel.part(split + bool(split), 0, panel.width, panel.height)
        note = self._note()
        if self._is_looking:
            menu = panel.part(0, 0, panel.width - 1, panel.height)
            _write(menu, wrap(note, menu.width - 1))
            return
        self.move.draw(menu)
        if split:
            panel.vline(split, 0, panel.height)
        lines = wrap(note, split - 2) if note else []
        if split and with_log and rows + len(lines) <= panel.height:
            _write(
                menu.part(0, rows + (rows + len(lines) < panel.height), split, len(lines)), lines
            )
        elif note:
            lines = wrap(note, side.width - 2)
            kept = max(panel.height // 2, 1) * with_log
            used = min(len(lines), panel.height - kept + (panel.height < 6 and with_log) - 1)
            _write(side.part(0, 0, side.width, used), lines)
            side.hline(0, used, side.width * with_log, char="┄")
            side = side.part(0, used + 1, side.width, side.height)
        if with_log:
            self._draw_log(side)

    def _draw_log(self, canvas: Canvas) -> None:
        if self._is_chatting:
            x = canvas.text(1, canvas.height - 1, self._text("table.say"), "key") + 1
            self._chat.draw(canvas.part(x, canvas.height - 1, canvas.width, 1))
        self._log.draw(canvas.part(0, 0, canvas.width, canvas.height - self._is_chatting))

    def _note(self) -> list[Span]:
        if self._remark[0]:
            return [self._remark]
        if self._is_looking:
            article = self._article(self._lit())
            empty = [(self._text("table.nothing_to_read"), "dim")]
            return joined(reading.article_text(article), "\n") if article else empty
        text, style = self.move.note()
        return [(text, style or "italic")] if text else []

    def _lit(self) -> list[Spot]:
        if not self._is_looking:
            return self.move.lit(self._pane.spots)
        spots, was = self._readable(), self._looked_at
        if spots and was not in spots:
            same = (spot for spot in spots if was and spot.article == was.article)
            self._looked_at = next(same, spots[0])
        return [self._looked_at] if spots and self._looked_at else []

    def _readable(self) -> list[Spot]:
        return [spot for spot in self._pane.spots if spot.article in self._articles]

    def _article(self, spots: Sequence[Spot]) -> Article | None:
        """Of one of these spots, or of another that is declared on the same region."""
        regions = [spot[:4] for spot in spots]
        found = [spot for spot in (*spots, *self._readable()) if spot[:4] in regions]
        return next(filter(None, (self._articles.get(spot.article) for spot in found)), None)

    def _rows(self) -> list[Row]:
        picture, text = self.desk.picture, self._text
        rows = self.desk.rows()
        if picture.phase == "over":
            # First, so that one Enter too many neither leaves nor starts another game.
            rows.insert(0, Row("log", text("table.look_back"), self._open_log))
            rows.append(Row("leave", text("table.leave"), self.window.leave))
        elif picture.phase == "lobby":
            copy = [Row("copy", text("table.copy"), self._copy)] if picture.invite else []
            rules = partial(reading.open_rules, self.window, self.desk.words)
            rows = [*copy, *rows, Row("rules", text("table.rules"), rules)]
        return rows

    def keys(self) -> Sequence[Key]:
        self.move.settle()
        text, desk = self._text, self.desk
        if self._is_chatting:
            return [
                Key("enter", self._send_chat, text("key.send")),
                Key("escape", self._switch_chat, text("key.back")),
                *self._chat.keys(),
                Key("pageup", self._open_log, text("key.log")),
            ]
        keys = self._looking_keys() if self._is_looking else self._moving_keys()
        menu = Key("escape", self._open_menu, text("key.menu"))
        keys += [menu] * all(key.name != "escape" for key in keys)
        keys += [Key("f1", self._open_help)]
        if self.move.is_typing and not self._is_looking:
            return [*keys, Key("pageup", self._open_log, text("key.log"))]
        has_company = sum(not player.bot for player in desk.picture.players) > 1
        chat = Key("/", self._switch_chat, text("key.chat"))
        look = Key("tab", self._switch_look, "" if self._is_looking else text("key.look"))
        is_long = len(self.move.listing.shown()) > 5 and not self.move.listing.filter
        return [
            *keys,
            *[Key("!", desk.ask_hint, text("key.hint"))] * desk.can_hint,
            *[chat] * has_company,
            *[look] * (desk.picture.phase != "lobby"),
            *[Key("letters", lambda: None, text("key.filter"))] * is_long,
            Key("pageup", self._open_log, text("key.log")),
            *[chat] * (not has_company),
            Key("?", self._open_help, text("key.help")),
        ]

    def _moving_keys(self) -> list[Key]:
        draft = self.desk.draft
        is_steered = draft and draft.step.question.key in self._board.steered
        return self.move.keys(self._pane.spots if is_steered else ())

    def _looking_keys(self) -> list[Key]:
        text, article = self._text, self._article(self._lit())
        read = partial(reading.open_article, self.window, article) if article else None
        return [
            Key("down", partial(self._look, "down"), text("key.steer"), "←↑↓→"),
            *(Key(way, partial(self._look, way)) for way in DIRECTIONS),
            Key("enter", read or self._switch_look, text("key.read") if read else ""),
            Key("escape", self._switch_look, text("key.back")),
        ]

    def type(self, text: str) -> None:
        if self._is_chatting:
            self._chat.type(text)
        else:
            self._is_looking = False
            self.move.type(text)

    def wheel(self, x: int, y: int, step: int) -> None:
        if x >= share(self.window.size[0], 0).board_width:
            self._log.move(step * WHEEL_LINES)
        elif y < self._board_rows:
            self._pane.scroll(step)
        elif x < self._menu_columns:
            self.move.listing.move(step)
        else:
            self._log.move(step)

    def _click(self, x: int, y: int) -> None:
        spots = self._pane.at(x, y)
        self._is_chatting = False
        if self.move.point(spots):
            self._is_looking = False
        elif spot := next((spot for spot in spots if spot.article in self._articles), None):
            self._is_looking = not (self._is_looking and spot == self._looked_at)
            self._looked_at = spot

    def _look(self, direction: str) -> None:
        lit = self._lit()
        if lit and (spot := neighbour(self._readable(), lit[0], direction)):
            self._looked_at = spot
        else:
            self._pane.scroll(DIRECTIONS[direction][1] * WHEEL_LINES)

    def _switch_look(self) -> None:
        self._looked_at = next(iter(self._lit()), self._looked_at)
        self._is_looking = not self._is_looking

    def _switch_chat(self) -> None:
        self._is_chatting, self._is_looking = not self._is_chatting, False

    def _send_chat(self) -> None:
        if not self._chat.text.strip() or self.desk.say(self._chat.text):
            self._chat.clear()
            self._is_chatting = False

    def _copy(self) -> None:
        self.window.terminal.copy(join_command(self.desk.picture.invite))
        self.notify(self._text("table.copied"))

    def _open_log(self) -> None:
        self.window.open(reading.LogPage(self.window, self.desk))

    def _open_facts(self) -> None:
        reading.open_facts(self.window, self.desk)

    def _open_help(self) -> None:
        row, article = self.move.listing.selected, self._article(self._lit())
        selected: list[Rich] = []
        note = self.desk.note(row) if row else ""
        if row and not self._is_looking:
            selected = [[(self.desk.title(), "dim")], [(row.label, "title")], *[note] * bool(note)]
        if article and (self._is_looking or article.body not in note):
            selected += [*[""] * bool(selected), *reading.article_text(article)]
        self.window.open(reading.HelpPage(self.window, self.desk.words, selected))

    def _open_menu(self) -> None:
        window, desk, text = self.window, self.desk, self._text

        def rows() -> list[Row]:
            terminal = window.terminal
            mouse = "table.free_mouse" if terminal.takes_mouse else "table.take_mouse"
            return [
                Row("resume", text("table.resume"), lambda: None),
                *desk.command_rows(desk.sitting.commands()),
                Row("rules", text("table.rules"), partial(reading.open_rules, window, desk.words)),
                Row("index", text("table.index"), partial(reading.open_index, window, desk.words)),
                Row("log", text("table.log"), self._open_log),
                Row("facts", text("table.facts"), self._open_facts),
                *[Row("copy", text("table.copy"), self._copy)] * bool(desk.picture.invite),
                Row("mouse", text(mouse), terminal.switch_mouse),
                Row("leave", text("table.leave"), window.leave),
            ]

        window.open(Dialog(window, text("table.menu"), rows))


def _write(canvas: Canvas, lines: Sequence[Rich]) -> None:
    """Text that does not fit ends in a pointer to the help, which has all of it."""
    for y, line in enumerate(lines):
        canvas.text(1, y, line)
    if len(lines) > canvas.height:
        canvas.right(canvas.height - 1, ["… ", ("?", "key")])
