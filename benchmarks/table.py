"""`haarlab table` on 100,000 values of L at 50 digits, beside mpmath on a sample of them."""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import mpmath

GRIDS = ["k=1:1000:1000 a=-10:10:100", "k=0.5:1e6:250:log a=-100:-0.01:200:log,0.01:100:200:log"]
SAMPLE_STEP = 2503


def by_mpmath(k, a):
    """The parabolic cylinder function is mpmath's best form: it has no cancellation."""
    k, a = mpmath.mpf(k), mpmath.mpf(a)
    factor = mpmath.gamma(k) / mpmath.gamma(k / 2) / 2 ** (k / 2 - 1)
    return a * a / 4 + mpmath.log(factor * mpmath.pcfd(-k, -a, maxprec=4000, maxterms=4000))


def peer(rows):
    """CPU milliseconds a value, and how many of the values are right to 45 digits."""
    right, start = 0, time.process_time()
    with mpmath.workdps(55):
        for row in rows:
            try:
                right += abs(by_mpmath(row["k"], row["a"]) / mpmath.mpf(row["value"]) - 1) < 1e-45
            except ValueError, mpmath.libmp.NoConvergence:
                continue
    return 1000 * (time.process_time() - start) / len(rows), right


def main():
    print("| grid | wall, s | CPU, s | CPU ms a value | mpmath: CPU ms a value | mpmath: right |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "table.csv"
        for grid in GRIDS:
            command = [sys.executable, "-m", "haarlab", "table", "log_chi_mgf", *grid.split()]
            before, start = os.times(), time.perf_counter()
            subprocess.run([*command, "-o", output], capture_output=True, check=True)
            wall, cpu = time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])
            with output.open() as file:
                rows = list(csv.DictReader(file))
            sample = rows[::SAMPLE_STEP]
            each, right = peer(sample)
            print(
                f"| `{grid}` | {wall:.1f} | {cpu:.1f} | {1000 * cpu / len(rows):.2f} "
                f"| {each:.1f} | {right} of {len(sample)} |"
            )


if __name__ == "__main__":
    main()
