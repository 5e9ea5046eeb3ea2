"""The home screen, drawn: a menu with a note on what is selected, a blank, or a page."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from client.home.navigator import Blank, Menu, Navigator, Place, Reading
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
    """Until the player quits, or sets off on an errand."""
    window = Window(navigator.lang)
    home = Home(navigator, window)
    window.header = home.draw_header
    window.terminal.set_title("Paravent")
    navigator.on_change = window.refresh
    try:
        await window.run(home)
    finally:
        home.stop_meanwhile()


class Home(Layer):
    """Shows the hall's last place, and makes each key a step in the hall."""

    def __init__(self, navigator: Navigator, window: Window) -> None:
        self._navigator = navigator
        self._window = window
        self._meanwhile: asyncio.Future[None] | None = None
        self._show(navigator.places[-1])

    def draw_header(self, line: Canvas) -> None:
        line = _centred(line)
        end = line.right(0, f"{self._navigator.name} ", "dim")
        title: Rich = [("PARAVENT", "key"), "  ", (self._navigator.text("motto"), "dim")]
        line.text(1, 0, title, width=end - 2)

    def draw(self, canvas: Canvas) -> None:
        self._layer.draw(_centred(canvas))
        canvas.spots[:] = [
            spot._replace(option=partial(self._step, spot.option)) for spot in canvas.spots
        ]

    def keys(self) -> Sequence[Key]:
        keys = self._layer.keys()
        return [key._replace(act=partial(self._step, key.act)) for key in keys]

    def type(self, text: str) -> None:
        self._step(partial(self._layer.type, text))

    def stop_meanwhile(self) -> None:
        if self._meanwhile:
            self._meanwhile.cancel()

    def _step(self, act: Callable[[], object]) -> None:
        navigator = self._navigator
        navigator.attempt(act)
        if navigator.errand or not navigator.places:
            self._window.leave()
        elif navigator.places[-1] is not self._place:
            self._show(navigator.places[-1])

    def _show(self, place: Place) -> None:
        self.stop_meanwhile()
        self._place = place
        self._window.texts = self._navigator.texts
        self._layer: Layer
        if isinstance(place, Menu):
            self._layer = _MenuLayer(self._navigator, place)
            self._meanwhile = place.meanwhile and asyncio.ensure_future(place.meanwhile())
        elif isinstance(place, Blank):
            self._layer = _BlankLayer(self._navigator, place)
        else:
            self._layer = _ReadingLayer(self._navigator, self._window, place)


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
        if not listing.filter:
            if len(navigator.places) > 1:
                keys.append(Key("escape", navigator.back, navigator.texts.text("key.back")))
                keys += [Key(name, navigator.back) for name in ("left", "backspace")]
            keys.append(Key("letters", lambda: None, navigator.text("key.find")))
        pages = (("pagedown", 10), ("pageup", -10))
        return [
            *keys,
            *(Key(name, partial(listing.move, step)) for name, step in pages),
            Key("?", self._help, navigator.text("key.help")),
            Key("f1", self._help),
            Key("c-c", navigator.quit, navigator.text("key.quit"), "Ctrl-C"),
        ]

    def type(self, text: str) -> None:
        if len(text) == 1 or not self._menu.pasted(text):
            self._listing.type(text)

    def _help(self) -> None:
        self._navigator.open(
            Reading(self._navigator.text("help_title"), self._navigator.text("help"))
        )


class _BlankLayer(Layer):
    def __init__(self, navigator: Navigator, blank: Blank) -> None:
        self._navigator = navigator
        self._blank = blank
        self._entry = LineEdit(LONGEST_LINE, blank.text)

    def draw(self, canvas: Canvas) -> None:
        top = _heading(canvas, self._blank.title, self._blank.intro)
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
        self._blank.text = self._entry.text
        self._blank.accept(self._entry.text)


class _ReadingLayer(Page):
    def __init__(self, navigator: Navigator, window: Window, reading: Reading) -> None:
        super().__init__(window, reading.title, partial(from_markdown, reading.markdown))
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
