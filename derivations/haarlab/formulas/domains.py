"""Whether arguments lie in a function's domain. NaN never does."""

from collections.abc import Iterator

import sympy as sp

from haarlab.codegen import NUMPY, Formula


def formulas() -> Iterator[Formula]:
    k, a, t, df, n_eff, delta, delta0, scale, nc, t2, n, d, gamma = sp.symbols(
        "k a t df n_eff delta delta0 scale nc t2 n d gamma"
    )

    def lt(x, y):
        return sp.Lt(x, y, evaluate=False)

    def fin(x):
        return lt(sp.Abs(x), sp.oo)

    tt = [df >= 0, lt(df, sp.oo), sp.Abs(t) + df > 0]
    ne = [n_eff > 0, lt(n_eff, sp.oo)]
    pr = ((t, df, n_eff, scale), [*tt, *ne, scale > 0, lt(scale, sp.oo)])
    for name, (args, cond) in dict(
        log_chi_mgf=((k, a), [k > 0, lt(k, sp.oo), fin(a)]),
        log_e_t=((t, df, n_eff, delta, delta0), [*tt, *ne, fin(delta), fin(delta0)]),
        log_e_t_two_sided=((t, df, n_eff, delta), [*tt, *ne, fin(delta)]),
        log_e_t_gaussian=pr,
        log_e_t_moment=pr,
        log_e_t_cauchy=pr,
        nct_logpdf=((t, df, nc), [*tt, df > 0, fin(nc)]),
        log_e_hotelling=(
            (t2, n, d, gamma),
            [t2 >= 0, d >= 1, n > d, lt(n, sp.oo), gamma >= 0, lt(gamma, sp.oo)],
        ),
    ).items():
        yield Formula(name, args, sp.And(*cond, evaluate=False), "pending", name, targets=(NUMPY,))
