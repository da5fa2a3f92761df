"""Simulation against the drawing of its normals, and single paths against SciPy."""

import warnings
from functools import partial

import numpy as np
from _measure import best_of, peak_megabytes
from scipy import stats

from haarlab_numerics import process


def draw(paths, length):
    """The quickest way to draw them: into one buffer that stays in the cache."""
    rng, buffer = np.random.default_rng(0), np.empty(10_000)
    for _ in range(paths * length // len(buffer)):
        rng.standard_normal(out=buffer)


def simulation():
    print("| paths × length | alternative | simulation, s | normals, s | ratio | peak MB |")
    print("|---|---|--:|--:|--:|--:|")
    for paths, length, choice in [
        (10_000, 1000, {"delta": 0.3}),
        (10_000, 1000, {"delta": 1.5, "effect": 1}),
        (10_000, 1000, {"delta": 0.3, "alternative": "two-sided"}),
        (10_000, 1000, {"prior": "gaussian", "scale": 0.7}),
        (10_000, 1000, {"prior": "moment", "scale": 0.7, "alternative": "greater"}),
        (10_000, 1000, {"prior": "cauchy", "scale": 0.7}),
        (10_000, 1000, {"prior": "cauchy", "scale": 0.7, "alternative": "greater"}),
        (100, 100_000, {"delta": 0.3}),
        (500_000, 20, {"delta": 0.3}),
    ]:
        simulate = partial(process.simulate_t, paths, length, **choice)
        ours, normals = best_of(3, simulate, partial(draw, paths, length))
        peak = peak_megabytes(simulate)
        words = ", ".join(f"{name}={value}" for name, value in choice.items())
        print(
            f"| {paths:,} × {length:,} | {words} | {ours:.2f} | {normals:.2f} "
            f"| {ours / normals:.1f} | {peak:.0f} |"
        )


def scipy_path(x, delta):
    """Running sums and a ratio of densities. It is not right on the whole domain."""
    n = np.arange(2, len(x) + 1)
    total, squares = np.cumsum(x)[1:], np.cumsum(x * x)[1:]
    t = total * np.sqrt((n - 1) / (n * squares - total * total))
    with warnings.catch_warnings(action="ignore"):
        return stats.nct.logpdf(t, n - 1, np.sqrt(n) * delta) - stats.t.logpdf(t, n - 1)


def single_paths():
    print("\n| one path | rows | haarlab, ms | cumsum and `scipy.stats.nct`, ms |")
    print("|---|--:|--:|--:|")
    rng = np.random.default_rng(1)
    for n in (100, 10_000):
        x = 0.1 + rng.standard_normal(n)
        calls = partial(process.t_test, x, delta=0.1), partial(scipy_path, x, 0.1)
        ours, peer = 1000 * best_of(10, *calls)
        print(f"| t-test | {n:,} | {ours:.2f} | {peer:.2f} |")
    for n in (100_000, 1_000_000):
        y, x, *z = data = rng.standard_normal((6, n))
        calls = {
            "t-test": partial(process.t_test, y, delta=0.1),
            "regression, 4 covariates": partial(process.regression, y, x, np.transpose(z), delta=1),
            "lower-triangular, d = 6": partial(process.lower_triangular, data.T, 0.1),
        }
        for name, seconds in zip(calls, best_of(2, *calls.values()), strict=True):
            print(f"| {name} | {n:,} | {1000 * seconds:.0f} | |")
    for gap in (3, 8):
        close = rng.standard_normal((10_000, 6)) * 10.0**-gap + rng.standard_normal((10_000, 1))
        (seconds,) = best_of(2, partial(process.lower_triangular, close, 0.1))
        print(f"| the same, columns equal to {gap} digits | 10,000 | {1000 * seconds:.0f} | |")


if __name__ == "__main__":
    simulation()
    single_paths()
