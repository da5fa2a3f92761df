"""Run open-ended work in processes that have a time limit and a memory limit."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, as_completed
from dataclasses import dataclass

from pebble import ProcessExpired, ProcessPool

MEMORY_BYTES = 2 << 30


@dataclass(frozen=True)
class Unfinished:
    """Stands in for the result of work that timed out, ran out of memory or crashed."""

    reason: str


def run_limited[Item, Result](
    work: Callable[[Item], Result],
    items: Sequence[Item],
    *,
    seconds: float,
    workers: int | None = None,
    memory: int = MEMORY_BYTES,
) -> Iterator[tuple[int, Result | Unfinished]]:
    """Yield (index, result) for each item as it ends. One item's fate never touches another's."""
    # A forked worker has SymPy loaded already, and needs no `__main__` guard in users' scripts.
    context = multiprocessing.get_context("fork" if os.name == "posix" else "spawn")
    count = max(1, min(workers or os.process_cpu_count() or 1, len(items)))
    pool = ProcessPool(count, initializer=_limit_memory, initargs=(memory,), context=context)
    try:
        jobs: dict[Future[Result | Unfinished], int] = {
            pool.schedule(_guarded, (work, item), timeout=seconds): i
            for i, item in enumerate(items)
        }
        for job in as_completed(jobs):
            try:
                result = job.result()
            except TimeoutError:
                result = Unfinished(f"stopped at the time limit of {seconds:g} s")
            except MemoryError:
                result = Unfinished(f"stopped at the memory limit of {memory >> 20} MiB")
            except ProcessExpired as error:
                result = Unfinished(f"its worker died with exit code {error.exitcode}")
            except Exception as error:  # the work or its result cannot be pickled
                result = _crash(error)
            yield jobs[job], result
    finally:
        pool.stop()
        pool.join()


def _guarded[Item, Result](work: Callable[[Item], Result], item: Item) -> Result | Unfinished:
    # Caught in the worker, because some exceptions cannot be pickled.
    try:
        return work(item)
    except MemoryError:
        raise
    except Exception as error:
        return _crash(error)


def _crash(error: Exception) -> Unfinished:
    return Unfinished(f"crashed with {type(error).__name__}: {error}")


def _limit_memory(extra_bytes: int) -> None:
    # Only Linux enforces the limit. It counts address space, which a fork inherits.
    if sys.platform == "linux":
        import resource

        with open("/proc/self/statm") as statm:
            limit = int(statm.read().split()[0]) * resource.getpagesize() + extra_bytes
        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        if hard == resource.RLIM_INFINITY or limit < hard:
            resource.setrlimit(resource.RLIMIT_AS, (limit, hard))
