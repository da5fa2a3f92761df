"""The expansion of L(k, a) in 1/k that holds uniformly in a."""

import sympy as sp

w = sp.Symbol("w", real=True)


def slope_polynomials(last: int) -> list[sp.Poly]:
    """p_0 to p_last, where dL/da ~ Σ s^(1 - 2j) p_j(w), s = √(a² + 4k) and w = a/s.

    They come from the Riccati equation, order by order, with ds/da = w and dw/da = (1 - w²)/s.
    """
    x = sp.Poly(w, w, domain="QQ")
    p = [(1 + x).quo_ground(2)]
    for j in range(1, last + 1):
        derivative = (3 - 2 * j) * x * p[-1] + (1 - x**2) * p[-1].diff()
        p.append(-derivative - sum((p[i] * p[j - i] for i in range(1, j)), 0 * x))
    return p


def corrections(last: int) -> dict[int, sp.Poly]:
    """G_2 to G_last: the integral from 0 of the j-th term of the slope is k^(1 - j) G_j(w)."""
    p = slope_polynomials(last)
    return {
        j: ((1 - w**2) ** (j - 2) * p[j]).integrate().quo_ground(4 ** (j - 1))
        for j in range(2, last + 1)
    }
