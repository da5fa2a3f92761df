"""Proven enclosures, beside Arb's own closed forms."""

import random
from functools import partial

import numpy as np
from _measure import best_of
from flint import arb, ctx

from haarlab_numerics import ball

PEER_BITS = 192  # The least whole number of words that gives 50 digits.
EASY = (10, 1.1)


def arb_closed_form(k, a):
    """Remark 3 as one would write it for Arb: Tricomi's form for a < 0, else Kummer's."""
    k, a = arb(k), arb(a)
    z, upper = a * a / 2, (k + 1) / 2
    if a < 0:
        return (z.hypgeom_u(k / 2, 0.5) * upper.gamma() / arb.pi().sqrt()).log()
    odd = a * arb(2).sqrt() * upper.gamma() / (k / 2).gamma()
    return (z.hypgeom_1f1(k / 2, 0.5) + odd * z.hypgeom_1f1(upper, 1.5)).log()


def random_points(count):
    """Log-uniform in k and |a|: half on the whole domain, half where the methods meet.

    Half the k are whole, which ends some of Arb's series early.
    """
    draw = random.Random(1)
    for _ in range(count // 2):
        for top_k, low_a, top_a in ((9, -6, 6), (3, 0, 2)):
            a = draw.choice([-1, 1]) * 10 ** draw.uniform(low_a, top_a)
            k = 10 ** draw.uniform(-0.3, top_k)
            yield draw.choice([k, float(round(k))]), a


def against_arb():
    (easy,) = best_of(200, partial(arb_closed_form, *EASY))
    ratios, ours = [], {}
    for k, a in random_points(2000):
        calls = [partial(ball.log_chi_mgf, k, a), partial(arb_closed_form, k, a)]
        # Arb can take minutes for large k, unless one of its two series is short.
        if k < 3000 or k * a * a < 1e3 or k < abs(a):
            ours[k, a], peer = best_of(5, *calls)
            if peer < 5 * easy and calls[1]().rel_accuracy_bits() >= 167:
                ratios.append(ours[k, a] / peer)
        else:
            (ours[k, a],) = best_of(3, calls[0])
    median, most = np.percentile(ratios, [50, 99])
    print("| L to 50 digits, at 2000 random points | haarlab's time | target |\n|---|---|---|")
    print(
        f"| at the {len(ratios)} where Arb is quick and right, over Arb's time there | median "
        f"{median:.2f}, 99th percentile {most:.2f}, largest {max(ratios):.2f} | 1.5 |"
    )
    print(
        f"| at the slowest, over Arb's {easy * 1e6:.0f} µs at the easy point k = {EASY[0]}, "
        f"a = {EASY[1]} | {max(ours.values()) / easy:.0f} | 100 |"
    )
    table = np.mean([*ours.values()]) * 1e5
    print(f"| 100,000 values on one core, from the mean | {table:.1f} s | 30 s |")


def by_function():
    data = np.random.default_rng(1).normal(size=(10**6, 3))
    calls = {
        "log_chi_mgf(1000, -10)": (1000, -10),
        "log_chi_mgf(1e9, 1e6)": (1e9, 1e6),
        "log_e_t(-10, 299, 300, 0.5)": (-10, 299, 300, 0.5),
        "log_e_t_gaussian(10, 1e9, 1e9, 1, 'less')": (10, 1e9, 1e9, 1, "less"),
        "log_e_t_cauchy(2, 9, 10, 1)": (2, 9, 10, 1),
        "log_e_t_cauchy(2, 9, 10, 1, 'less')": (2, 9, 10, 1, "less"),
        "log_e_hotelling(1e9, 1e9, 2, 1)": (1e9, 1e9, 2, 1),
        "log_e_lower_triangular(x_1e6_by_3, 0.01)": (data, 0.01),
    }
    print("\n| call | 50 digits | 1000 digits |\n|---|---|---|")
    for label, arguments in calls.items():
        call = partial(getattr(ball, label.partition("(")[0]), *arguments)
        times = [*best_of(3, call), *best_of(1, partial(call, digits=1000))]
        print(f"| `{label}` |", *(f"{float(f'{each * 1e3:.2g}'):g} ms |" for each in times))


if __name__ == "__main__":
    ctx.prec = PEER_BITS
    against_arb()
    by_function()
