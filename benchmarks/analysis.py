"""`haarlab test` on large files, from start to exit, beside a script with pandas and SciPy."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl

# The path of the paired test as a user would write it. It loses digits under a large mean, and
# SciPy's density underflows or raises on much of the domain.
PEER = """
import sys, numpy as np, pandas as pd
from scipy import stats
data = pd.read_csv(sys.argv[1])
x = (data.a - data.b).to_numpy()
n = np.arange(2, len(x) + 1)
total, squares = np.cumsum(x)[1:], np.cumsum(x * x)[1:]
t = total * np.sqrt((n - 1) / (n * squares - total * total))
path = stats.nct.logpdf(t, n - 1, np.sqrt(n) * 0.01) - stats.t.logpdf(t, n - 1)
print(path[-1], np.argmax(path > np.log(20)))
"""
PAIRED = "t --column a --paired b --delta 0.01"


def write(path, rows, **dialect):
    rng = np.random.default_rng(0)
    a, b = rng.standard_normal((2, rows)).round(6)
    groups = pl.Series(["control", "treated"]).gather(rng.integers(0, 2, rows))
    pl.DataFrame({"a": a + 0.015625, "b": b, "g": groups}).write_csv(
        path, float_precision=6, **dialect
    )


def measure(*words):
    """Wall and CPU seconds of a Python command, as table cells."""
    before, start = os.times(), time.perf_counter()
    status = subprocess.run([sys.executable, *words], capture_output=True).returncode
    wall, after = time.perf_counter() - start, os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    return "failed | " if status else f"{wall:.2f} | {cpu:.2f}"


def report(path, rows, options, note="", peer=False):
    kind, *rest = options.split()
    ours = measure("-m", "haarlab", "test", kind, path, *rest)
    theirs = measure("-c", PEER, path) if peer else " | "
    print(f"| {rows:,} | `{options}`{note} | {ours} | {theirs} |", flush=True)


def main():
    print("| rows | test | wall, s | CPU, s | pandas and SciPy: wall, s | CPU, s |")
    print("|--:|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "data.csv"
        write(path, 100)
        report(path, 100, PAIRED, peer=True)
        write(path, 10**6)
        report(path, 10**6, PAIRED, peer=True)
        for options in (
            "t --column a --group g --delta 0.01",
            "t --column a --prior gaussian --scale 0.7",
            "t --column a --prior moment --scale 0.7",
            "t --column a --prior cauchy --scale 0.7",
            "t --column a --prior cauchy --scale 0.7 --alternative greater",
            "t --column a --delta 0.01 --digits 50",
            "regression -y a -x b --delta 0.01",
            "lower-triangular --columns a,b --delta 0.01",
        ):
            report(path, 10**6, options)
        write(path, 10**6, separator=";", decimal_comma=True)
        report(path, 10**6, PAIRED, ", decimal commas")
        write(path, 10**7)
        report(path, 10**7, PAIRED)


if __name__ == "__main__":
    main()
