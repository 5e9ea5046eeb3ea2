"""Spreads numbered jobs over the machine's cores, and gives their results in order."""

import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, suppress
from time import perf_counter
from typing import TYPE_CHECKING, Any, Final, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")

# Starting a process takes about this long, so shorter work stays in this one.
SECONDS_ALONE: Final = 0.2
# A worker sends its results about this often.
BATCH_SECONDS: Final = 0.05


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def results_of(job: Callable[[int], T], count: int, workers: int) -> Generator[T, None, None]:
    """`job(0)`, `job(1)` and so on. `job` must pickle, and give the same result in any process.

    What a worker fails to do is done again here, so an error is raised as it would be on one core.
    """
    began, done = perf_counter(), 0
    while done < count:
        yield job(done)
        done += 1
        spent, left = perf_counter() - began, count - done
        if min(workers, left) > 1 and min(spent, spent / done * left / 2) > SECONDS_ALONE:
            size = max(1, round(BATCH_SECONDS * done / spent))
            batches = [range(start, min(start + size, count)) for start in range(done, count, size)]
            yield from _from_workers(job, batches, min(workers, len(batches)))
            return


def _from_workers(job: Callable[[int], T], batches: list[range], workers: int) -> Iterator[T]:
    from multiprocessing import get_context

    context, readers = get_context("spawn"), []
    with ExitStack() as stack:
        for worker in range(workers):
            reader, writer = context.Pipe(duplex=False)
            process = context.Process(target=_work, args=(job, batches[worker::workers], writer))
            readers.append(stack.enter_context(reader))
            with writer:
                process.start()
            stack.callback(process.join)
            stack.callback(process.terminate)
        for number, batch in enumerate(batches):
            try:
                results = readers[number % workers].recv()
            except (EOFError, OSError):
                results = map(job, batch)
            yield from results


def _work(job: Callable[[int], Any], batches: list[range], writer: "Connection") -> None:
    # Ctrl-C is the parent's to handle. Its SIGTERM must unwind, to leave no half-written file.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with writer, suppress(Exception):
        for batch in batches:
            writer.send([job(number) for number in batch])
