"""A terminal in memory: real key bytes in, real escape codes out, read back through pyte.

async with terminal(show_table(session, "en"), 80, 24) as screen:
    await screen.press("down", "enter")
    await screen.type("krug")
    await screen.wait_for("Your move")
    assert "Krug" in screen.text
"""

import asyncio
import os
from contextlib import asynccontextmanager, suppress
from io import StringIO
from pathlib import Path
from unittest.mock import patch

import pyte
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

# Only a failing test waits this long.
PATIENCE = 30
KEYS = {
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "enter": "\r",
    "escape": "\x1b", "backspace": "\x7f", "delete": "\x1b[3~", "tab": "\t", "s-tab": "\x1b[Z",
    "pageup": "\x1b[5~", "pagedown": "\x1b[6~", "home": "\x1b[H", "end": "\x1b[F", "f1": "\x1bOP",
    "c-space": "\x00",
    **{f"c-{letter}": chr(ord(letter) - 96) for letter in "acelnpuw"},
}  # fmt: skip
PICTURES = Path(__file__).parent / "screens"


@asynccontextmanager
async def terminal(program, columns=80, rows=24, encoding="utf-8"):
    """Runs the coroutine `program` until the block ends. What it raises fails the test."""
    with (
        create_pipe_input() as keyboard,
        patch.dict(os.environ, LC_ALL="C.UTF-8"),
        patch("client.presenter.key_guard.monotonic", lambda: screen.clock),
    ):
        screen = Screen(keyboard, columns, rows, encoding)
        with create_app_session(keyboard, screen.output) as screen.session:
            screen.task = asyncio.ensure_future(program)
            try:
                await screen.until(lambda: screen.written or screen.task.done())
                await screen.settle()
                yield screen
            finally:
                screen.task.cancel()
                with suppress(asyncio.CancelledError):
                    await screen.task


class Screen:
    def __init__(self, keyboard, columns, rows, encoding):
        self.task = self.session = None
        self.keyboard = keyboard
        # The time as the screen's key guard reads it, and how long the player takes to act.
        self.clock, self.reaction_time = 0.0, 10.0
        self._stream = type("Stream", (StringIO,), {"encoding": encoding})()
        self._glass = pyte.Screen(columns, rows)
        self._parser = pyte.Stream(self._glass)
        self._parsed = 0
        self.output = Vt100_Output(self._stream, self._size, "xterm-256color", enable_cpr=False)

    @property
    def written(self):
        """Every byte sent to the terminal so far."""
        return self._stream.getvalue()

    @property
    def lines(self):
        glass = self._read()
        rows = (glass.buffer[y] for y in range(glass.lines))
        return ["".join([row[x].data for x in range(glass.columns)]).rstrip() for row in rows]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def title(self):
        return self._read().title

    @property
    def selected(self):
        """The menu's row under the cursor, the topmost if several menus show."""
        line = next((line for line in self.lines if "▸ " in line), "")
        return line.partition("▸ ")[2].split("│")[0].split("┃")[0].strip()

    def cell(self, x, y):
        """pyte's `Char`, with `data`, `fg`, `bold`, `underscore` and `reverse`."""
        return self._read().buffer[y][x]

    def find(self, text):
        """The column and the row where `text` first shows."""
        for y, line in enumerate(self.lines):
            if text in line:
                before = line.partition(text)[0]
                cells = [self.cell(x, y).data for x in range(self._glass.columns)]
                return next(x for x, c in enumerate(cells) if c and "".join(cells[:x]) == before), y
        raise AssertionError(f"{text!r} is not on the screen:\n{self.text}")

    def matches(self, name):
        """Compare with screens/NAME.txt. PARAVENT_NEW_SCREENS=1 writes that file instead."""
        path = PICTURES / f"{name}.txt"
        if os.environ.get("PARAVENT_NEW_SCREENS"):
            path.parent.mkdir(exist_ok=True)
            path.write_text(self.text + "\n", encoding="utf-8")
        assert self.text + "\n" == path.read_text(encoding="utf-8")

    async def press(self, *keys):
        """Each is a character or a name in `KEYS`."""
        for key in keys:
            await self.send(KEYS[key] if len(key) > 1 else key)

    async def type(self, text):
        await self.send(text)

    async def paste(self, text):
        await self.send(f"\x1b[200~{text}\x1b[201~")

    async def click(self, where):
        """On a text, or at (column, row)."""
        x, y = self.find(where) if isinstance(where, str) else where
        await self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    async def wheel(self, where, step):
        x, y = self.find(where) if isinstance(where, str) else where
        await self.send(f"\x1b[<{64 if step < 0 else 65};{x + 1};{y + 1}M" * abs(step))

    async def resize(self, columns, rows):
        self._read().resize(rows, columns)
        self.session.app._on_resize()  # what SIGWINCH calls
        await self.settle()

    async def repaint(self):
        """After a long game, this is much quicker than reading every frame so far."""
        self._parsed = len(self.written)
        await self.press("c-l")

    async def send(self, data):
        """Returns once the keys are handled and the screen is drawn again."""
        await self.until(lambda: self.session.app or self.task.done())
        assert not self.task.done(), "the program has ended"
        app, handled = self.session.app, []
        app.ttimeoutlen = 0.001  # no need to wait for the rest of a lone Escape

        def note(_):
            handled.append(True)

        app.key_processor.after_key_press += note
        self.clock += self.reaction_time
        self.keyboard.send_text(data)
        await self.until(lambda: handled or self.task.done())
        app.key_processor.after_key_press -= note
        await self.settle()

    async def settle(self):
        """Until no redraw is due."""
        await asyncio.sleep(0)
        await self.until(lambda: not (self.session.app and self.session.app.invalidated))

    async def wait_for(self, text):
        await self.until(lambda: text in self.text, pause=0.005)

    async def ended(self):
        """What the program returned."""
        return await asyncio.wait_for(asyncio.shield(self.task), PATIENCE)

    async def until(self, condition, pause=0.0005):
        clock = asyncio.get_running_loop().time
        deadline = clock() + PATIENCE
        while True:
            if self.task.done():
                self.task.result()
            if condition():
                return
            assert not self.task.done(), f"the program ended first:\n{self.text}"
            assert clock() < deadline, f"still waiting:\n{self.text}"
            await asyncio.sleep(pause)

    def _size(self):
        return Size(self._glass.lines, self._glass.columns)

    def _read(self):
        self._stream.seek(self._parsed)
        self._parser.feed(self._stream.read())
        self._parsed = self._stream.tell()
        return self._glass
