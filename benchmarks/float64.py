"""The float64 evaluators beside what one would write with SciPy.

Times are process CPU time, the best of several interleaved runs. Errors are against hn.ball.
"""

import math
import subprocess
import sys
import warnings
from functools import partial

import numpy as np
from _measure import best_of, peak_megabytes
from scipy import integrate, linalg, special, stats

import haarlab_numerics as hn

RUNS = 7
SIZE = 200_000
ACCURACY_POINTS = {
    "log_chi_mgf": 10_000,
    "log_e_t": 3000,
    "log_e_t_two_sided": 3000,
    "log_e_t_gaussian": 3000,
    "log_e_t_moment": 3000,
    "log_e_t_cauchy": 300,
    "log_e_hotelling": 3000,
    "nct_logpdf": 3000,
}
rng = np.random.default_rng(0)


def scipy_chi(k, a):
    z = a * a / 2
    mean = math.sqrt(2) * np.exp(special.gammaln((k + 1) / 2) - special.gammaln(k / 2))
    return np.log(special.hyp1f1(k / 2, 0.5, z) + a * mean * special.hyp1f1((k + 1) / 2, 1.5, z))


def scipy_t(t, df, n, delta):
    return scipy_chi(df + 1, np.sqrt(n) * delta * t / np.sqrt(df + t * t)) - n * delta**2 / 2


def scipy_two_sided(t, df, n, delta):
    z = n * delta**2 * t * t / (df + t * t) / 2
    return np.log(special.hyp1f1((df + 1) / 2, 0.5, z)) - n * delta**2 / 2


def numpy_gaussian(t, df, n, scale):
    rho = 1 / (1 + n * scale**2)
    return np.log(rho) / 2 - (df + 1) / 2 * np.log1p(-(1 - rho) * t * t / (df + t * t))


def scipy_gaussian_greater(t, df, n, scale):
    s = np.sqrt(1 - 1 / (1 + n * scale**2)) * t / np.sqrt(df + t * t)
    tail = special.stdtr(df + 1, s * np.sqrt((df + 1) / (1 - s * s)))
    return numpy_gaussian(t, df, n, scale) + np.log(2 * tail)


def rouder(t, df, n, scale):
    """Rouder, Speckman, Sun, Morey and Iverson's integral, one quad for each t."""

    def integrand(g, t2):
        spread = 1 + n * g * scale**2
        ratio = (1 + t2 / (spread * df)) / (1 + t2 / df)
        return spread**-0.5 * ratio ** (-(df + 1) / 2) * g**-1.5 * math.exp(-1 / (2 * g))

    areas = [integrate.quad(integrand, 0, np.inf, args=(x * x,))[0] for x in np.ravel(t).tolist()]
    return np.log(np.array(areas) / math.sqrt(2 * math.pi))


def scipy_hotelling(t2, n, d, gamma):
    return np.log(special.hyp1f1(n / 2, d / 2, gamma * n * t2 / (n - 1 + t2) / 2)) - n * gamma / 2


def scipy_lower_triangular(x, delta):
    n, d = x.shape
    y = linalg.solve_triangular(np.linalg.cholesky(x.T @ x), x.sum(axis=0), lower=True)
    left = n - np.cumsum(y * y) + y * y
    return np.sum(scipy_chi(n - np.arange(d), delta * y) - delta**2 * left / 2)


def scipy_regression(y, x, z, delta):
    both = np.column_stack([x, y])
    rx, ry = (both - z @ np.linalg.lstsq(z, both)[0]).T
    a = delta * (rx @ ry) / np.linalg.norm(ry)
    return scipy_chi(len(z) - z.shape[1], a) - delta**2 * (rx @ rx) / 2


def cases():
    """The work, what one time stands for, our function, the peer, their arguments, the target."""
    a = rng.normal(size=SIZE)
    for low, high, target in ((1, 20, 4), (20, 100, 3), (100, 1000, 8), (1000, 10_000, 25)):
        k = rng.integers(low, high, SIZE).astype(float)
        yield f"L, whole k in [{low}, {high})", SIZE, hn.log_chi_mgf, scipy_chi, (k, a), target
    yield (
        "L, real k in [0.5, 100)",
        SIZE,
        hn.log_chi_mgf,
        scipy_chi,
        (rng.uniform(0.5, 100, SIZE), a),
        2,
    )
    for k in (5.0, 5.5, 150.0, 5000.0):
        yield f"L, one call, k = {k:g}", 1, hn.log_chi_mgf, scipy_chi, (k, 0.7), 0.5
    t, n = 2 * a, rng.integers(5, 300, SIZE).astype(float)
    few = slice(20_000)
    yield "nct_logpdf", 20_000, hn.nct_logpdf, stats.nct.logpdf, (t[few], n[few], a[::10]), 2
    yield "Cauchy prior", 500, hn.log_e_t_cauchy, rouder, (t[:500], 49.0, 50.0, 0.707), 10
    yield "Cauchy prior, one call", 1, hn.log_e_t_cauchy, rouder, (2.1, 49.0, 50.0, 0.707), 0.5
    yield "L, 100 values", 100, hn.log_chi_mgf, scipy_chi, (n[:100], a[:100]), 2
    sample = (t, n - 1, n, 0.3)
    yield "log_e_t", SIZE, hn.log_e_t, scipy_t, sample, 2
    yield "log_e_t, one call", 1, hn.log_e_t, scipy_t, (2.1, 29, 30, 0.3), 0.5
    yield "two-sided", SIZE, hn.log_e_t_two_sided, scipy_two_sided, sample, 2
    yield "normal prior", SIZE, hn.log_e_t_gaussian, numpy_gaussian, sample, 2
    greater = partial(hn.log_e_t_gaussian, alternative="greater")
    yield "normal prior, greater", SIZE, greater, scipy_gaussian_greater, sample, 2
    yield "Hotelling", SIZE, hn.log_e_hotelling, scipy_hotelling, (t * t + 2, n, 3, 0.1), 2
    for rows in (100, 100_000):
        x, effect = rng.normal(size=(rows, 5)), rows**-0.5
        ours, peer = hn.log_e_lower_triangular, scipy_lower_triangular
        yield f"lower triangular, {rows} by 5", 1, ours, peer, (x, np.full(5, effect)), 2
        data = (x[:, 0], x[:, 1], x[:, 2:], effect)
        yield f"regression, {rows} by 5", 1, hn.log_e_regression, scipy_regression, data, 2
    x = rng.normal(size=(1000, 300))
    yield "lower triangular, 1000 by 300", 1, ours, peer, (x, np.full(300, 0.03)), 2
    yield "the same, with mean 1000", 1, ours, peer, (x + 1000, np.full(300, 0.03)), 2


def speed():
    warnings.simplefilter("ignore")  # The peers overflow.
    print("| work | haarlab, ns | peer, ns | speed-up | target | peer agrees to 1e-9 |")
    print("|---|--:|--:|--:|--:|--:|")
    for work, count, ours, peer, arguments, target in cases():
        agree = np.mean(np.isclose(peer(*arguments), ours(*arguments), rtol=1e-9, atol=1e-9))
        calls = partial(ours, *arguments), partial(peer, *arguments)
        repeats = math.ceil(0.005 / best_of(1, calls[0])[0])
        mine, theirs = best_of(RUNS, *calls, repeats=repeats) / count * 1e9
        times = f"{mine:,.0f} | {theirs:,.0f} | {theirs / mine:.2f}"
        print(f"| {work} | {times} | {target} | {agree:.0%} |")


def footprint():
    t = rng.normal(size=10**7)
    ratio = peak_megabytes(partial(hn.log_e_t, t, 29, 30, 0.3)) * 1e6 / t.nbytes
    program = (
        "from time import process_time as now; start = now();"
        "from haarlab_numerics import log_e_t; print(now() - start)"
    )
    best = min(float(subprocess.check_output([sys.executable, "-c", program])) for _ in range(3))
    print(f"\nPeak memory for 1e7 values: {ratio:.2f} times the output.", end=" ")
    print(f"Import, NumPy included: {best:.2f} s.\n")


def size(low, high):
    return 10 ** rng.uniform(low, high)


def random_point(name):
    """Half the points are of everyday size. Effects are often where large terms cancel."""
    wide = rng.random() < 0.5
    sign, df = rng.choice([-1, 1]), size(-0.3, 9 if wide else 3)
    t, n = sign * (size(-6, 6) if wide else size(-1, 1.3)), df + 1
    nc = rng.choice([t + rng.normal(), 2 * t, rng.normal() * size(-2, 3)])
    if name == "log_chi_mgf":
        return df, t
    if name == "nct_logpdf":
        return t, df, nc
    if name == "log_e_hotelling":
        d = round(size(0, 3))
        return t * t, n + d, d, nc * nc / (n + d)
    if name in ("log_e_t", "log_e_t_two_sided"):
        null = [rng.choice([0, nc + rng.normal()]) / n**0.5] if name == "log_e_t" else []
        return t, df, n, nc / n**0.5, *null
    return t, df, n, size(-4, 3), str(rng.choice(["two-sided", "greater", "less"]))


def accuracy():
    print("| function | points | worst error |\n|---|--:|--:|")
    for name, count in ACCURACY_POINTS.items():
        worst = 0.0
        for _ in range(count):
            point = random_point(name)
            wanted = getattr(hn.ball, name)(*point, digits=20)
            error = float(abs(wanted - getattr(hn, name)(*point)))
            least = 0 if name == "log_chi_mgf" else 1
            worst = np.maximum(worst, error / max(least, abs(float(wanted))))
        print(f"| `{name}` | {count} | {worst:.1e} |")


if __name__ == "__main__":
    speed()
    footprint()
    accuracy()
