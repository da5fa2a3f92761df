"""CPU time and peak memory, as the benchmarks of the numerics measure them."""

import time
import tracemalloc

import numpy as np


def best_of(rounds, *calls, repeats=1):
    """The least CPU seconds of each call. They take turns, so that load affects them alike."""
    times = np.empty((rounds, len(calls)))
    for row in times:
        for place, call in enumerate(calls):
            start = time.process_time()
            for _ in range(repeats):
                call()
            row[place] = time.process_time() - start
    return times.min(axis=0) / repeats


def peak_megabytes(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
