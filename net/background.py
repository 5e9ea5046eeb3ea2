"""Work that goes on for as long as a `with` block does."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any


@asynccontextmanager
async def running(*jobs: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """On leaving, cancels the jobs and lets them tidy up.

    Unlike a task group, it neither ends the block when a job fails nor wraps the block's own
    error. A job's failure is raised on leaving.
    """
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        endings = await asyncio.gather(*tasks, return_exceptions=True)
    for ending in endings:
        if isinstance(ending, Exception):
            raise ending


@asynccontextmanager
async def interruptible() -> AsyncIterator[Callable[[Exception], None]]:
    """Gives a function with which other tasks and callbacks end the block, with their error."""
    task = asyncio.current_task()
    assert task
    errors: list[Exception | None] = []

    def interrupt(error: Exception) -> None:
        if not errors:
            errors.append(error)
            task.cancel()

    try:
        yield interrupt
    except asyncio.CancelledError:
        if errors and errors[0] and not task.uncancel():
            raise errors[0] from errors[0].__cause__
        raise
    finally:
        errors.append(None)


async def or_fail(job: Callable[[], Awaitable[None]], fail: Callable[[Exception], None]) -> None:
    """Runs a job, and gives its error to `fail`."""
    try:
        await job()
    except Exception as error:
        fail(error)
