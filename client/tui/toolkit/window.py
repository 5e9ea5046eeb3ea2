"""A full screen: a stack of layers drawn on a canvas, and a footer of the top one's keys."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from client.i18n.messages import client_texts
from client.term.canvas import Canvas, width_of
from client.tui.toolkit.terminal import Terminal

LEAST_COLUMNS, LEAST_ROWS = 40, 12


class Key(NamedTuple):
    """A key binding. The footer lists it, and a click there presses it."""

    # A character, or up, down, left, right, enter, escape, backspace, tab, pageup, f1, c-u...
    name: str
    act: Callable[[], object]
    # For the footer, which leaves out a key that has none.
    text: str = ""
    # How the footer shows the key, if not by its name.
    cap: str = ""
    # A narrow footer drops it before the others.
    is_minor: bool = False


class Layer(ABC):
    """A screen, page or dialog. `canvas.spot(..., option=a_function)` makes a region clickable."""

    # Whether it hides the layers under it.
    opaque = True

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def keys(self) -> Sequence[Key]:
        """The most useful first: a narrow footer drops the last, though never `?`."""

    def type(self, text: str) -> None:  # noqa: B027
        """Characters that are not among `keys`, or a paste."""

    def resume(self) -> None:  # noqa: B027
        """The layers above it have closed."""

    def wheel(self, x: int, y: int, step: int) -> None:
        name = "up" if step < 0 else "down"
        next((key.act for key in self.keys() if key.name == name), lambda: None)()


class Window:
    def __init__(self, lang: str) -> None:
        self.texts = client_texts(lang)
        self.layers: list[Layer] = []
        # Draws the top line, above every layer.
        self.header: Callable[[Canvas], None] | None = None
        # Called before each key or click is acted on.
        self.on_touch: Callable[[], None] = lambda: None
        # What Ctrl-C does.
        self.on_interrupt: Callable[[], None] = self.leave
        self.terminal = Terminal(self)
        self._drawn = Canvas(0, 0)

    @property
    def size(self) -> tuple[int, int]:
        """Columns and rows, as last drawn."""
        return self._drawn.width, self._drawn.height

    async def run(self, first: Layer) -> None:
        """Until `leave` or Ctrl-C. The terminal is then as it was."""
        self.layers.insert(0, first)
        await self.terminal.run()

    def open(self, layer: Layer) -> None:
        self.layers.append(layer)
        self.refresh()

    def close(self, layer: Layer) -> None:
        """Closing the last layer leaves."""
        if self.layers == [layer]:
            self.leave()
        elif layer in self.layers:
            self.layers.remove(layer)
            self.layers[-1].resume()
            self.refresh()

    def leave(self) -> None:
        self.terminal.stop()

    def refresh(self) -> None:
        """Draw again soon. A key or a click does so by itself."""
        self.terminal.refresh()

    def draw(self, width: int, height: int) -> Canvas:
        canvas = self._drawn = Canvas(width, height)
        if width < LEAST_COLUMNS or height < LEAST_ROWS:
            canvas.paragraph(0, 0, self.texts.text("screen.too_small"))
            return canvas
        top = 1 if self.header else 0
        lowest = max((at for at, layer in enumerate(self.layers) if layer.opaque), default=0)
        for layer in self.layers[lowest:]:
            canvas.spots.clear()
            layer.draw(canvas.part(0, top, width, height - top - 1))
        if self.header:
            self.header(canvas.part(0, 0, width, 1))
        self._footer(canvas.part(0, height - 1, width, 1))
        return canvas

    def before_input(self) -> None:
        self.on_touch()

    def interrupt(self) -> None:
        self.on_interrupt()

    def press(self, name: str) -> None:
        if key := next((key for key in self._keys() if key.name == name), None):
            key.act()
        elif len(name) == 1:
            self.layers[-1].type(name)

    def paste(self, text: str) -> None:
        self.layers[-1].type(text)

    def click(self, x: int, y: int) -> None:
        if spot := next((spot for spot in reversed(self._drawn.spots) if spot.holds(x, y)), None):
            spot.option()

    def wheel(self, x: int, y: int, step: int) -> None:
        self.layers[-1].wheel(x, y - bool(self.header), step)

    def _keys(self) -> Sequence[Key]:
        return self.layers[-1].keys()

    def _footer(self, canvas: Canvas) -> None:
        entries = [(self._cap(key), key) for key in self._keys() if key.text]
        while sum(width_of(cap + key.text) + 3 for cap, key in entries) - 1 > canvas.width:
            spare = [each for each in reversed(entries) if each[1].name != "?"]
            entries.remove(max(spare, key=lambda each: each[1].is_minor))
        x = 1
        for cap, key in entries:
            end = canvas.text(x, 0, [(cap, "key"), " ", key.text])
            canvas.spot(x, 0, end - x, option=key.act)
            x = end + 2

    def _cap(self, key: Key) -> str:
        named = f"cap.{key.name}"
        return key.cap or (self.texts.text(named) if self.texts.has(named) else key.name)
