"""`haarlab derive` beside SymPy's `integrate` and SciPy's `quad`. Times are CPU seconds."""

import os
import signal
import statistics
import time
import tomllib
import warnings
from decimal import Decimal
from functools import cache, partial
from pathlib import Path

import numpy as np
import sympy as sp
from scipy import integrate

from haarlab.models import derive
from haarlab.models.model import read_model
from haarlab.models.modules import quadrature_source
from haarlab.models.reduction import reduce
from haarlab.models.setting import Setting
from haarlab.workers import run_limited
from haarlab_numerics.oracles import exact_haar

ROOT = Path(__file__).parents[1]
LOG_DENSITIES = {
    exact_haar.NORMAL: lambda z: -z * z / 2 - np.log(2 * np.pi) / 2,
    exact_haar.LAPLACE: lambda z: -np.abs(z) - np.log(2),
    exact_haar.CAUCHY: lambda z: -np.log1p(z * z) - np.log(np.pi),
}


def timed(work, *arguments):
    def clock():
        return time.process_time() + sum(os.times()[2:4])

    began = clock()
    return work(*arguments), clock() - began


def by_haarlab(table):
    return timed(lambda: reduce(Setting(read_model(table))) is not None)


def by_sympy(table):
    """The same two integrals, for two observations only."""
    signal.setitimer(signal.ITIMER_PROF, 2)  # ends the worker after 2 s of CPU time
    model = read_model(table)
    setting, data = Setting(model), sp.symbols("x1 x2", **{model.support: True})
    variable = setting.scale or setting.locations[0]

    def haar_integral(texts):
        likelihood = 1 / variable**3 if setting.scale else 1
        for text, x in zip(texts * 2, data, strict=False):
            moved = x / variable if setting.scale else x - variable
            likelihood *= model.density(text).xreplace({model.x: moved})
        return sp.integrate(likelihood, (variable, 0 if setting.scale else -sp.oo, sp.oo))

    return timed(
        lambda: not any(haar_integral(t).has(sp.Integral) for t in (model.null, model.alternative))
    )


def closed_forms():
    corpus = tomllib.loads((ROOT / "tests/data/models/corpus.toml").read_text(encoding="utf-8"))
    tables = [table for table in corpus.values() if table.pop("closed")]
    print("| closed forms | found | median time of those found |\n|---|---|---|")
    for name, work in (("haarlab, every n", by_haarlab), ("SymPy, n = 2, 2 s each", by_sympy)):
        outcomes = [outcome for _, outcome in run_limited(work, tables, seconds=30)]
        times = [each[1] for each in outcomes if isinstance(each, tuple) and each[0]]
        print(f"| {name} | {len(times)} of {len(tables)} | {statistics.median(times):.2f} s |")


def whole_runs():
    print("\n| whole run, with premises and cross-checks | status | time |\n|---|---|---|")
    for path in sorted((ROOT / "examples/models").glob("*.toml")):
        result, seconds = timed(derive, path)
        print(f"| {path.stem} | {result.status} | {seconds:.1f} s |")


def timed_job(job):
    signal.setitimer(signal.ITIMER_PROF, 8)
    return timed(*job)


@cache
def evaluator(pair):
    return quadrature_source(read_model(exact_haar.model_of(pair))).load()


def by_quadrature(pair, data):
    return evaluator(pair)([data], {}).text


def by_scipy(pair, data):
    """QUADPACK, centred at the median and scaled by the likelihood there."""
    group, null, _, alternative, _ = exact_haar.PAIRS[pair]
    data = data - np.median(data)

    def log_integral(density):
        def height(mu, log_scale=0.0):
            return density((data - mu) / np.exp(log_scale)).sum() - len(data) * log_scale

        top, ranges = height(0), [(-np.inf, np.inf), (-10, 10)][: 1 + ("scale" in group)]
        options = {"epsabs": 0, "epsrel": 1e-8 if "scale" in group else 1e-11}
        found = integrate.nquad(lambda *g: np.exp(height(*g) - top), ranges, opts=options)[0]
        return top + np.log(found)

    with warnings.catch_warnings(action="ignore"):
        return log_integral(LOG_DENSITIES[alternative]) - log_integral(LOG_DENSITIES[null])


def digits(found, exact):
    if not np.isfinite(float(found)):
        return 0
    error = abs(Decimal(found) - Decimal(exact)) / max(1, abs(Decimal(exact)))
    return max(0, min(16, -error.adjusted() - 1))


def quadratures():
    print("\n| quadrature | n | spread | haarlab | digits | SciPy | digits |\n" + "|---" * 7 + "|")
    cauchy, laplace, both, _ = exact_haar.PAIRS
    sizes = [(cauchy, 10, 1), (cauchy, 10, 1e6), (laplace, 3000, 1), (both, 10, 1), (both, 1000, 1)]
    for pair, n, spread in sizes:
        data = np.random.default_rng(n).normal(size=n) * spread
        evaluator(pair)  # built before the clock starts
        exact, cells = exact_haar.exact_log_e(pair, list(data)), []
        for work in (partial(by_quadrature, pair), partial(by_scipy, pair)):
            jobs = [(work, data)] * (1 if pair == both else 5)
            runs = [run for _, run in run_limited(timed_job, jobs, seconds=60, workers=1)]
            if not isinstance(runs[0], tuple):
                cells.append("over 8 s | none")
                continue
            found, seconds = min(runs, key=lambda run: run[1])
            cells.append(f"{seconds:.3f} s | {digits(found, exact)}")
        print(f"| {pair} | {n} | {spread:g} | {' | '.join(cells)} |")


if __name__ == "__main__":
    closed_forms()
    whole_runs()
    quadratures()
