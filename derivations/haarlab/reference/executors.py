"""Hand work to a `concurrent.futures` executor: local processes, a Dask cluster, or any other."""

import itertools
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from haarlab.errors import InputError, import_extra

MAX_WORKERS = 1024
QUEUED_PER_WORKER = 3
RESTARTS = 3  # In a row, without a result between them.
CONNECT_SECONDS = 15


def run_all[Item, Result](
    work: Callable[[Item], Result],
    items: Mapping[int, Item],
    executor: Executor | None = None,
    workers: int | None = None,
) -> Generator[tuple[int, Result]]:
    """Yield each item's key with its result, as it ends. Only a few results are held at a time.

    Without an executor the work runs in local processes, which are replaced if one dies.
    """
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"workers must be from 1 to {MAX_WORKERS}.")
    workers, left = workers or os.process_cpu_count() or 1, dict(items)
    if executor is not None:
        yield from _drain(work, left, executor, workers)
        return
    failures = 0
    while left:
        context = multiprocessing.get_context("fork" if os.name == "posix" else "spawn")
        pool = ProcessPoolExecutor(min(workers, len(left)), context, _follow_parent)
        try:
            for result in _drain(work, left, pool, workers):
                failures = 0
                yield result
        except BrokenProcessPool:
            failures += 1
            if failures > RESTARTS:
                raise ChildProcessError("The workers keep dying. Is memory short?") from None
        finally:
            pool.shutdown(wait=not left, cancel_futures=True)


def _drain[Item, Result](
    work: Callable[[Item], Result], left: dict[int, Item], executor: Executor, workers: int
) -> Iterator[tuple[int, Result]]:
    waiting = iter(list(left))
    running: dict[Future[Result], int] = {}
    try:
        while left:
            for key in itertools.islice(waiting, QUEUED_PER_WORKER * workers - len(running)):
                running[executor.submit(work, left[key])] = key
            done = wait(running, return_when=FIRST_COMPLETED).done
            # Results come before failures, so that none is lost.
            for future in sorted(done, key=lambda f: (f.exception() is not None, running[f])):
                key, result = running.pop(future), future.result()
                del left[key]
                yield key, result
    finally:
        if not isinstance(executor, ProcessPoolExecutor):  # A broken pool fails its own futures.
            for future in running:
                future.cancel()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def dask_cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor of the Dask scheduler at `address`, and the number of its workers' threads."""
    distributed = import_extra("distributed", "dask")
    try:
        distributed.comm.get_address_host(address)  # On a malformed address, the client hangs.
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with _quiet(), client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError as error:
            raise InputError(f"The Dask scheduler at {address} has no workers.") from error
        try:
            yield client.get_executor(pure=False), min(MAX_WORKERS, sum(client.nthreads().values()))
        except (CancelledError, distributed.KilledWorker) as error:
            raise ConnectionError(
                f"The Dask cluster at {address} dropped the work. Run the same command to go on."
            ) from error


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs pages of tracebacks about a lost connection, which one line here reports."""
    disabled = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(disabled)
