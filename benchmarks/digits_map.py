"""Correct digits of L(k, a) over its domain, for haarlab and for each library's closed forms.

Prints the shares of points that are right. Given a file name, it draws the map there too.
"""

import signal
import sys
import warnings

import mpmath
import numpy as np
import pebble
from flint import arb, ctx
from scipy import special

import haarlab_numerics as hn
from haarlab_numerics.generated import closed_forms_arb, closed_forms_mpmath

KS = np.geomspace(0.5, 1e9, 15)
POWERS = np.arange(-5, 7)
AS = np.concatenate([-(10.0 ** POWERS[::-1]), 10.0**POWERS])
SECONDS = 0.2  # Of CPU time, for one value.


def cancels(k, a):
    """Each peer gets Tricomi's form where the two terms of Kummer's cancel."""
    return a * k**0.5 < -2


def with_scipy(k, a):
    z, upper = a * a / 2, (k + 1) / 2
    if cancels(k, a):
        return np.log(special.hyperu(k / 2, 0.5, z) / np.sqrt(np.pi)) + special.gammaln(upper)
    odd = a * np.sqrt(2) * special.poch(k / 2, 0.5)
    return np.log(special.hyp1f1(k / 2, 0.5, z) + odd * special.hyp1f1(upper, 1.5, z))


def with_mpmath(k, a):
    with mpmath.workdps(60):
        form = closed_forms_mpmath.chi_mgf_u if cancels(k, a) else closed_forms_mpmath.chi_mgf_1f1
        return mpmath.log(form(k, a))


def with_arb(k, a):
    """Arb knows when it has failed, so it may double its precision."""
    form = closed_forms_arb.chi_mgf_u if cancels(k, a) else closed_forms_arb.chi_mgf_1f1
    ctx.prec = 200
    while (value := form(arb(k), arb(a)).log()).rel_accuracy_bits() < 167:
        ctx.prec *= 2
    return value


# Each with the digits that it can give, and the digits that count as right.
EVALUATORS = {
    "haarlab, float64": (hn.log_chi_mgf, 16, 12),
    "SciPy": (with_scipy, 16, 12),
    "haarlab, mp and ball": (hn.mp.log_chi_mgf, 50, 50),
    "mpmath": (with_mpmath, 50, 50),
    "Arb": (with_arb, 50, 50),
}


def correct_digits(name, k, a):
    """Runs in a worker, which the timer ends if the library takes too long."""
    evaluate, most, _ = EVALUATORS[name]
    reference = hn.mp.log_chi_mgf(k, a, digits=70)
    hn.log_chi_mgf(k, a)  # Loading tables is not part of a value's time.
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
    try:
        with warnings.catch_warnings(action="ignore"):
            value = evaluate(k, a)
    except ValueError, ArithmeticError, mpmath.libmp.NoConvergence:
        return 0.0
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    with mpmath.workdps(70):
        error = abs(mpmath.mpmathify(value) / reference - 1)
        return min(most, float(-mpmath.log10(error))) if error < 1 else 0.0


def digit_maps():
    """For each evaluator, digits over (k, a); NaN where time ran out."""
    maps = {name: np.full((len(KS), len(AS)), np.nan) for name in EVALUATORS}
    with pebble.ProcessPool(2) as pool:
        jobs = {
            (name, i, j): pool.schedule(correct_digits, (name, float(KS[i]), float(AS[j])))
            for name, grid in maps.items()
            for i, j in np.ndindex(grid.shape)
        }
        for (name, i, j), job in jobs.items():
            if not isinstance(job.exception(), pebble.ProcessExpired):
                maps[name][i, j] = job.result()
    return maps


def draw(maps, path):
    import matplotlib.pyplot as plt

    rows = [[*list(maps)[:2], "."], list(maps)[2:]]
    figure, axes = plt.subplot_mosaic(rows, figsize=(11, 6), layout="constrained")
    colours = plt.get_cmap("viridis").with_extremes(bad="lightgrey")
    for name, grid in maps.items():
        panel, most = axes[name], EVALUATORS[name][1]
        image = panel.imshow(grid, colours, vmin=0, vmax=most, origin="lower", aspect="auto")
        panel.set(title=name, xlabel="a", ylabel="k")
        ticks = [0, 4, 8, 15, 19, 23]
        panel.set_xticks(ticks, [f"{AS[j]:g}".replace("e+0", "e") for j in ticks])
        panel.set_yticks(range(0, 15, 2), [f"{k:.1g}".replace("e+0", "e") for k in KS[::2]])
        if name in (rows[0][1], rows[1][2]):
            figure.colorbar(image, label="correct digits")
    figure.text(0.84, 0.75, f"grey: no answer\nin {SECONDS} s", ha="center")
    figure.savefig(path, dpi=90)


if __name__ == "__main__":
    found = digit_maps()
    print(f"| L at {KS.size * AS.size} points | digits | right | not right | over {SECONDS} s |")
    print("|---|---|---|---|---|")
    for label, digits in found.items():
        goal = EVALUATORS[label][2]
        shares = (np.mean(test) for test in (digits >= goal, digits < goal, np.isnan(digits)))
        print(f"| {label} | {goal} |", *(f"{share:.0%} |" for share in shares))
    if sys.argv[1:]:
        draw(found, sys.argv[1])
