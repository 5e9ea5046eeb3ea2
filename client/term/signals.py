"""Makes `kill` and a closed terminal a clean stop, as Ctrl-C is: tasks unwind on a running loop."""

import asyncio
import errno
import os
import signal
import sys
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import (
    AbstractAsyncContextManager,
    ExitStack,
    asynccontextmanager,
    contextmanager,
    redirect_stderr,
    redirect_stdout,
)
from contextvars import ContextVar
from io import BufferedWriter, FileIO, TextIOWrapper
from typing import TYPE_CHECKING, Any, TypeVar

from net.debug_log import debug

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

T = TypeVar("T")


class _Stop:
    def __init__(self) -> None:
        self.task: asyncio.Task[Any] | None = None
        self.asked = False
        self.deferred = False

    def ask(self, cause: int) -> None:
        """Only the first time counts: a closed terminal sends several signals."""
        debug("told to stop", signal=int(cause), again=self.asked, deferred=self.deferred)
        if self.task and not self.asked and not self.deferred:
            self.task.cancel()
        self.asked = True


_stop: ContextVar[_Stop] = ContextVar("stop")


def run(main: Coroutine[Any, Any, T]) -> T:
    """As `asyncio.run`. Told to stop, it cancels `main` and then raises `KeyboardInterrupt`."""
    stop = _Stop()

    async def stoppable() -> T:
        stop.task = asyncio.current_task()
        _stop.set(stop)
        with _handling(stop.ask):
            return await main

    try:
        with _outliving_the_terminal(stop):
            return asyncio.run(stoppable())
    except asyncio.CancelledError:
        if stop.asked:
            raise KeyboardInterrupt from None
        raise


@asynccontextmanager
async def left_undisturbed(context: AbstractAsyncContextManager[T]) -> AsyncIterator[T]:
    """A signal that comes while `context` is being left takes effect afterwards.

    A closed terminal may end the input first, and signal only once the leaving has begun.
    """
    stop = _stop.get(_Stop())
    try:
        async with context as value:
            try:
                yield value
            finally:
                stop.deferred = True
    finally:
        stop.deferred = False
    if stop.asked:
        raise asyncio.CancelledError


if sys.platform == "win32":

    @contextmanager
    def _handling(ask: Callable[[int], None]) -> Iterator[None]:
        import ctypes
        from contextlib import suppress
        from ctypes.wintypes import BOOL, DWORD
        from threading import Event

        loop, tidied = asyncio.get_running_loop(), Event()

        def handle(event: int) -> bool:
            """Runs in its own thread. If the console is closing, returning ends the process."""
            if event == signal.CTRL_C_EVENT:
                return False
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(ask, event)
                tidied.wait()
            return True

        handler = ctypes.WINFUNCTYPE(BOOL, DWORD)(handle)
        _windows_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            tidied.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)

    # Kept alive for a thread that may still be inside one.
    _windows_handlers: list[object] = []

else:

    @contextmanager
    def _handling(ask: Callable[[int], None]) -> Iterator[None]:
        """The loop drops its handlers when it closes. `nohup` asks that SIGHUP stay ignored."""
        loop = asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN:
                loop.add_signal_handler(number, ask, number)
        yield


@contextmanager
def _outliving_the_terminal(stop: _Stop) -> Iterator[None]:
    with ExitStack() as stack:
        for stream, own, redirect in (
            (sys.stdout, sys.__stdout__, redirect_stdout),
            (sys.stderr, sys.__stderr__, redirect_stderr),
        ):
            # A Windows console lasts for as long as the process does.
            if os.name == "posix" and own and stream is own:
                own.flush()
                buffer = BufferedWriter(_Output(own.fileno(), stop))
                text = TextIOWrapper(buffer, own.encoding, own.errors, line_buffering=True)
                stack.enter_context(redirect(stack.enter_context(text)))
        yield


class _Output(FileIO):
    """Drops what is written to a terminal that has closed, or to a reader that stopped with us."""

    def __init__(self, descriptor: int, stop: _Stop) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._stop = stop
        self._is_terminal = self.isatty()

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if self._stop.asked or (self._is_terminal and error.errno == errno.EIO):
                return memoryview(data).nbytes
            raise
