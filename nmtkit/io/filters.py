"""A function applied to every line of an input, or to every name, in one process or in several."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from nmtkit.errors import LineError, NmtkitError, Stopped
from nmtkit.io.reader import Reader
from nmtkit.io.writer import open_writer
from nmtkit.report import log

T = TypeVar("T")
LineFunction = Callable[[str], str | None]
_worker_function: LineFunction


def run_filter(
    reader: Reader, output: str | Path | None, function: LineFunction, workers: int = 1
) -> None:
    """Write `function(line)` for each input line, in order. A result of None drops the line."""
    with open_writer(output) as writer:
        if workers > 1:
            for lines in _filter_in_parallel(reader, function, workers):
                writer.write_lines(lines)
        else:
            for first, block in _number_blocks(reader):
                writer.write_lines(_filter_block(function, block, reader.name, first))


def _number_blocks(reader: Reader) -> Iterator[tuple[int, list[str]]]:
    """Yield each block of lines together with the line number of its first line."""
    first = 1
    for block in reader.read_blocks():
        yield first, block
        first += len(block)


def _filter_block(function: LineFunction, block: list[str], name: str, first: int) -> list[str]:
    """Apply `function` to a block of lines that starts at line `first` of the input `name`."""
    results = []
    for number, line in enumerate(block, first):
        try:
            result = function(line)
        except LineError as error:
            raise error.at(name, number) from None
        if result is not None:
            results.append(result)
    return results


def _filter_in_parallel(
    reader: Reader, function: LineFunction, workers: int
) -> Iterator[list[str]]:
    """Yield the filtered blocks of lines in order, from a pool of worker processes."""
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import get_context

    # Forked workers inherit the function with its caches; only the lines are sent.
    with ProcessPoolExecutor(workers, get_context("fork"), _start_worker, (function,)) as pool:
        pending: deque[Future[list[str]]] = deque()
        try:
            for first, block in _number_blocks(reader):
                pending.append(pool.submit(_filter_block_in_worker, block, reader.name, first))
                while pending and (len(pending) > 2 * workers or reader.is_paused()):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor:
            raise NmtkitError("a worker process was killed; try fewer --threads") from None


def _start_worker(function: LineFunction) -> None:
    """Set up a worker process: keep its line function, and leave interrupts to the parent."""
    global _worker_function
    _worker_function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, args=(os.getppid(),), daemon=True).start()


def _exit_with_parent(parent: int) -> None:
    """End this worker once its parent has died, since an orphan would hold the pipeline open."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _filter_block_in_worker(block: list[str], name: str, first: int) -> list[str]:
    return _filter_block(_worker_function, block, name, first)


def map_in_processes(
    function: Callable[[str], T], names: Sequence[str], workers: int
) -> list[T | None]:
    """Call a function for each name, in up to `workers` processes. A killed one gives None."""
    if workers == 1:
        return list(map(function, names))
    from multiprocessing import get_context
    from multiprocessing.connection import Connection, wait

    def work(name: str, pipe: Connection) -> None:
        threading.Thread(target=_exit_with_parent, args=(os.getppid(),), daemon=True).start()
        with suppress(Stopped):
            pipe.send(function(name))

    context, waiting = get_context("fork"), deque(names)
    results: dict[str, T] = {}
    running: dict[Any, Any] = {}  # each process, by the pipe from it
    try:
        while waiting or running:
            while waiting and len(running) < workers:
                name, (reader, writer) = waiting.popleft(), context.Pipe(duplex=False)
                running[reader] = context.Process(target=work, name=name, args=(name, writer))
                running[reader].start()
                writer.close()
            for ready in wait(running):
                process = running.pop(ready)
                try:
                    results[process.name] = cast(Connection, ready).recv()
                except EOFError:
                    log.error("%s: its process was killed; try fewer --jobs", process.name)
                process.join()
    finally:
        for process in running.values():
            process.terminate()
            process.join()
    return list(map(results.get, names))


@contextmanager
def pause_garbage_collection() -> Iterator[None]:
    """Turn off the garbage collector, which only slows work that makes millions of objects."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
