"""The home screen, drawn: a menu with a note on what is selected, a text field, or a page."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from client.home.navigator import Menu, Navigator, Step, TextField, TextPage
from client.term.canvas import Canvas, Rich, wrap
from client.tui.toolkit.line_edit import LineEdit
from client.tui.toolkit.list_view import ListView
from client.tui.toolkit.overlays import Page, from_markdown, rule
from client.tui.toolkit.window import Key, Layer, Window

# On a wide terminal, the menu stays this wide and is centred.
WIDEST = 100
NOTE_LINES = 3
LONGEST_LINE = 1000


async def browse(navigator: Navigator) -> None:
    """Until the player quits, or picks something that takes the terminal over."""
    window = Window(navigator.lang)
    home = Home(navigator, window)
    window.header = home.draw_header
    window.terminal.set_title("Paravent")
    navigator.on_change = window.refresh
    try:
        await window.run(home)
    finally:
        home.stop_background()


class Home(Layer):
    """Shows the navigator's last step, and follows the navigator after each key."""

    def __init__(self, navigator: Navigator, window: Window) -> None:
        self._navigator = navigator
        self._window = window
        self._background: asyncio.Future[None] | None = None
        self._show(navigator.steps[-1])

    def draw_header(self, line: Canvas) -> None:
        line = _centred(line)
        end = line.right(0, f"{self._navigator.name} ", "dim")
        title: Rich = [("PARAVENT", "key"), "  ", (self._navigator.text("motto"), "dim")]
        line.text(1, 0, title, width=end - 2)

    def draw(self, canvas: Canvas) -> None:
        self._layer.draw(_centred(canvas))
        canvas.spots[:] = [
            spot._replace(option=partial(self._handle, spot.option)) for spot in canvas.spots
        ]

    def keys(self) -> Sequence[Key]:
        keys = self._layer.keys()
        return [key._replace(act=partial(self._handle, key.act)) for key in keys]

    def type(self, text: str) -> None:
        self._handle(partial(self._layer.type, text))

    def stop_background(self) -> None:
        if self._background:
            self._background.cancel()

    def _handle(self, act: Callable[[], object]) -> None:
        navigator = self._navigator
        navigator.attempt(act)
        if navigator.action or not navigator.steps:
            self._window.leave()
        elif navigator.steps[-1] is not self._shown:
            self._show(navigator.steps[-1])

    def _show(self, step: Step) -> None:
        self.stop_background()
        self._shown = step
        self._window.texts = self._navigator.texts
        self._layer: Layer
        if isinstance(step, Menu):
            self._layer = _MenuLayer(self._navigator, step)
            self._background = step.background and asyncio.ensure_future(step.background())
        elif isinstance(step, TextField):
            self._layer = _TextFieldLayer(self._navigator, step)
        else:
            self._layer = _TextPageLayer(self._navigator, self._window, step)


class _MenuLayer(Layer):
    def __init__(self, navigator: Navigator, menu: Menu) -> None:
        self._navigator = navigator
        self._menu = menu
        self._listing = ListView(navigator.texts, menu.rows)
        self._listing.cursor = menu.cursor

    def draw(self, canvas: Canvas) -> None:
        navigator, row = self._navigator, self._listing.selected
        self._menu.cursor = row.key if row else None
        top = _heading(canvas, self._menu.title, self._menu.intro)
        note = wrap(_notice(navigator) or (row.note if row else ""), canvas.width - 2)
        # Room is kept for a short note, so that the menu holds still. A long one takes what it can.
        needed = top + len(self._menu.rows()) + 1
        most = (
            canvas.height // 2 if navigator.notice else max(canvas.height - needed - 1, NOTE_LINES)
        )
        lowest = canvas.height - 1 - max(min(len(note), most), NOTE_LINES)
        bottom = min(lowest, max(needed, canvas.height // 2))
        self._listing.draw(canvas.part(0, top, canvas.width, bottom - top))
        rule(canvas, bottom)
        for y, line in enumerate(note, bottom + 1):
            canvas.text(1, y, line)

    def keys(self) -> Sequence[Key]:
        navigator, listing = self._navigator, self._listing
        keys = listing.keys()
        second, row = self._menu.second_action, listing.selected
        if second and row and second.applies(row):
            keys = listing.keys(navigator.text(f"key.{second.first}"))
            tab = Key("tab", partial(second.act, row), navigator.text(f"key.{second.name}"), "Tab")
            keys.insert(1, tab)
        if not listing.filter:
            if len(navigator.steps) > 1:
                keys.append(Key("escape", navigator.back, navigator.texts.text("key.back")))
                keys += [Key(name, navigator.back) for name in ("left", "backspace")]
            keys.append(Key("letters", lambda: None, navigator.text("key.find")))
        pages = (("pagedown", 10), ("pageup", -10))
        return [
            *keys,
            *(Key(name, partial(listing.move, rows)) for name, rows in pages),
            Key("?", self._help, navigator.text("key.help")),
            Key("f1", self._help),
            Key("c-c", navigator.quit, navigator.text("key.quit"), "Ctrl-C"),
        ]

    def type(self, text: str) -> None:
        if len(text) == 1 or not self._menu.pasted(text):
            self._listing.type(text)

    def _help(self) -> None:
        self._navigator.open(
            TextPage(self._navigator.text("help_title"), self._navigator.text("help"))
        )


class _TextFieldLayer(Layer):
    def __init__(self, navigator: Navigator, field: TextField) -> None:
        self._navigator = navigator
        self._field = field
        self._entry = LineEdit(LONGEST_LINE, field.text)

    def draw(self, canvas: Canvas) -> None:
        top = _heading(canvas, self._field.title, self._field.intro)
        inside = canvas.box(1, top, canvas.width - 2, 3, frame="round")
        self._entry.draw(inside.part(1, 0, inside.width - 2, 1))
        canvas.part(0, 0, canvas.width - 1, canvas.height).paragraph(
            1, top + 4, _notice(self._navigator)
        )

    def keys(self) -> Sequence[Key]:
        navigator = self._navigator
        return [
            Key("enter", self._accept, navigator.text("key.accept")),
            Key("escape", navigator.back, navigator.texts.text("key.back")),
            Key("c-u", self._entry.clear, navigator.text("key.clear"), "Ctrl-U"),
            *self._entry.keys(),
        ]

    def type(self, text: str) -> None:
        self._entry.type(text)

    def _accept(self) -> None:
        self._field.text = self._entry.text
        self._field.accept(self._entry.text)


class _TextPageLayer(Page):
    def __init__(self, navigator: Navigator, window: Window, page: TextPage) -> None:
        super().__init__(window, page.title, partial(from_markdown, page.markdown))
        self._navigator = navigator

    def keys(self) -> Sequence[Key]:
        keys = super().keys()
        close = next(key.act for key in keys if key.name == "escape")
        return [key._replace(act=self._navigator.back) if key.act is close else key for key in keys]


def _centred(canvas: Canvas) -> Canvas:
    return canvas.part((canvas.width - WIDEST) // 2, 0, WIDEST, canvas.height)


def _heading(canvas: Canvas, title: str, intro: str) -> int:
    """Returns the first free row."""
    rule(canvas, 0, title)
    if not intro:
        return 2 if canvas.height > 18 else 1
    return canvas.part(0, 0, canvas.width - 1, canvas.height).paragraph(1, 1, intro) + 1


def _notice(navigator: Navigator) -> list[tuple[str, str]]:
    if not navigator.notice:
        return []
    return [(f"! {navigator.notice}", "bad") if navigator.failed else (navigator.notice, "good")]
