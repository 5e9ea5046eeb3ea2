"""All that touches prompt_toolkit: canvases out, keys and clicks in."""

import sys
import time
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from prompt_toolkit import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from client.term.ascii import ascii_cell, ascii_text, is_narrow
from client.term.canvas import Canvas
from client.tui.toolkit.theme import appearance, background, wants_colour
from net.text import clean

_KEYS = (
    "up", "down", "left", "right", "enter", "escape", "backspace", "delete", "tab", "s-tab",
    "pageup", "pagedown", "home", "end", "f1", "c-a", "c-e", "c-n", "c-p", "c-u", "c-w",
)  # fmt: skip
_WHEEL = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}


class Content(Protocol):
    """What a terminal shows, and gives its input to."""

    def draw(self, width: int, height: int) -> Canvas: ...
    def before_input(self) -> None: ...
    def press(self, name: str) -> None: ...
    def paste(self, text: str) -> None: ...
    def click(self, x: int, y: int) -> None: ...
    def wheel(self, x: int, y: int, step: int) -> None: ...
    def interrupt(self) -> None: ...


class Terminal:
    def __init__(self, content: Content) -> None:
        # While the mouse is ours, the terminal can't select text with it.
        self.takes_mouse = True
        self.last_touched = time.monotonic()
        self._content = content
        self._app: Application[None] | None = None
        self._title = self._wanted_title = ""

    async def run(self) -> None:
        app = self._app = Application(
            Layout(_DirectWindow(self._paint)),
            key_bindings=self._bindings(),
            full_screen=True,
            mouse_support=Condition(lambda: self.takes_mouse),
            include_default_pygments_style=False,
            color_depth=None if wants_colour() else ColorDepth.DEPTH_1_BIT,
            # Only Windows gives no signal on a resize.
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
        )
        app.ttimeoutlen = 0.05
        self._cells = _CharCache(is_narrow(app.output.encoding()))
        try:
            with suppress(EOFError):
                await app.run_async(set_exception_handler=False)
        finally:
            self._app = None
            if self._title:
                self._title = ""
                app.output.clear_title()
                app.output.flush()

    def stop(self, error: Exception | None = None) -> None:
        app = self._app
        if app and app.future and not app.future.done():
            app.exit(exception=error) if error else app.exit()

    def refresh(self) -> None:
        if self._app:
            self._app.invalidate()

    def switch_mouse(self) -> None:
        self.takes_mouse = not self.takes_mouse

    def bell(self) -> None:
        if self._app:
            self._app.output.bell()

    def set_title(self, title: str) -> None:
        self._wanted_title = clean(title)

    def copy(self, text: str) -> None:
        """Ask the terminal to put `text` on the clipboard. It does not say whether it did."""
        if self._app:
            self._app.output.write_raw(f"\x1b]52;c;{b64encode(text.encode()).decode()}\x07")

    def guarded(self, act: Callable[..., object], *args: Any) -> None:
        """A bug ends the screen, so that its traceback lands on a restored terminal."""
        try:
            act(*args)
        except Exception as error:
            self.stop(error)

    def _touch(self, act: Callable[..., object], *args: Any) -> None:
        self.last_touched = time.monotonic()
        self._content.before_input()
        self.guarded(act, *args)

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()

        def bind(key: str, name: str) -> None:
            bindings.add(key, eager=True)(lambda _: self._touch(self._content.press, name))

        for name in _KEYS:
            bind(name, name)
        bind("c-j", "enter")
        bind("c-@", "c-space")
        bindings.add("c-c")(lambda _: self._touch(self._content.interrupt))
        bindings.add(Keys.SIGINT)(lambda _: self.stop())
        # It does nothing on Windows, which has no job control.
        bindings.add("c-z")(lambda event: event.app.suspend_to_background())
        bindings.add("c-l")(lambda event: event.app.renderer.clear())

        @bindings.add(Keys.Any)
        def typed(event: KeyPressEvent) -> None:
            if len(event.data) == 1 and clean(event.data) == event.data:
                self._touch(self._content.press, event.data)

        @bindings.add(Keys.BracketedPaste)
        def pasted(event: KeyPressEvent) -> None:
            self._touch(self._content.paste, clean(event.data))

        return bindings

    def _mouse(self, event: MouseEvent) -> Any:
        x, y = event.position
        if event.event_type in _WHEEL:
            self._touch(self._content.wheel, x, y, _WHEEL[event.event_type])
        elif event.event_type == MouseEventType.MOUSE_DOWN and event.button == MouseButton.LEFT:
            self._touch(self._content.click, x, y)
        else:
            return NotImplemented
        return None

    def _paint(self, screen: Screen, mouse: MouseHandlers, width: int, height: int) -> None:
        self.guarded(self._fill, screen, width, height)
        everywhere = defaultdict[int, Any](lambda: self._mouse)
        mouse.mouse_handlers = defaultdict(lambda: everywhere)

    def _fill(self, screen: Screen, width: int, height: int) -> None:
        canvas = self._content.draw(width, height)
        cell = self._cells.__getitem__
        for y, (chars, styles) in enumerate(zip(canvas.chars, canvas.styles, strict=True)):
            # The renderer walks every cell that it is given, so leave out the blank ends.
            used = width if styles[-1] else _used(chars, styles)
            row = screen.data_buffer[y]
            row.update(enumerate(map(cell, zip(chars[:used], styles, strict=False))))
        screen.height = height
        if self._app and self._title != self._wanted_title:
            title = self._title = self._wanted_title
            self._app.output.set_title(ascii_text(title) if self._cells.narrow else title)


def _used(chars: list[str], styles: list[str]) -> int:
    text = "".join(chars)
    used = len(chars) - (len(text) - len(text.rstrip(" ")))
    return len(chars) if any(styles[used:]) else used


class _CharCache(dict[tuple[str, str], Char]):
    """prompt_toolkit's form of each (cell, style), made once."""

    def __init__(self, narrow: bool) -> None:
        self.narrow = narrow
        self._background = background()

    def __missing__(self, key: tuple[str, str]) -> Char:
        cell, style = key
        colour, *weights = shown = appearance(style, self._background)
        names = [name for name, on in zip(shown._fields[1:], weights, strict=True) if on]
        if self.narrow:
            cell = ascii_cell(cell or "?")
        style = " ".join([f"fg:#{colour}", *names] if colour else names)
        char = self[key] = Char(cell.replace("\xa0", " "), style)
        return char


class _DirectWindow(Window):
    """Writes straight to the screen, which costs a fraction of laying out formatted text."""

    def __init__(self, paint: Callable[[Screen, MouseHandlers, int, int], None]) -> None:
        super().__init__()
        self._paint = paint

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        self._paint(screen, mouse_handlers, write_position.width, write_position.height)
