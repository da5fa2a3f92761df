"""The last resort for a slow series whose terms exist only at the integers: Levin's transform."""

import math
from collections.abc import Callable

import sympy as sp
from flint import acb, arb

from haarlab.numeric.balls import sign, size, widened
from haarlab.numeric.failures import Divergent, Undecided
from haarlab.numeric.functions import ZERO
from haarlab.numeric.nodes import Scope
from haarlab.reading.literal import evaluated

_PERIODS = {
    **dict.fromkeys((sp.sin, sp.cos, sp.sec, sp.csc), 2 * sp.pi),
    **dict.fromkeys((sp.tan, sp.cot), sp.pi),
    **dict.fromkeys((sp.floor, sp.ceiling, sp.frac), sp.S.One),
}


def period_of(expression: sp.Expr, x: sp.Symbol) -> sp.Expr | None:
    """The longest period of the periodic parts, if it is a multiple of all the others."""
    parts = [part for part in expression.atoms(*_PERIODS) if part.has(x)]
    slopes = [evaluated(part.args[0]).diff(x) for part in parts]
    if any(slope.has(x) or slope == 0 for slope in slopes):
        return None
    periods = [_PERIODS[part.func] / slope for part, slope in zip(parts, slopes, strict=True)]
    return next((p for p in periods if all((p / other).is_Integer for other in periods)), None)


def extrapolated_sum(term: Callable[[int], acb], first: int, scope: Scope, scale_bits: int) -> acb:
    """The sum from `first` > 0 up, of terms known to about twice the digits of `scope`."""

    def lasts() -> bool:
        """The first terms of a slow geometric series look divergent too, but far ones do not."""
        far, farther = (term(n).real * n for n in (2**40, 2 ** (100 + scale_bits)))
        return farther / far > 0.25

    terms, sums, estimates = [], [ZERO], []
    for n in range(first, first + 3 * scope.digits):
        scope.check_time()
        terms.append(term(n))
        sums.append(sums[-1] + terms[-1])
        tolerance = max(map(size, sums)) * scope.tolerance
        if len(terms) > 3 and all(abs(value) * n < tolerance for value in terms[-3:]):
            return widened(sums[-1], tolerance)
        if len(terms) % 3 == 0:
            estimates.append(_levin(terms, sums[1:], first))
        if len(estimates) >= 3 and all(abs(estimates[-1] - e) < tolerance for e in estimates[-3:]):
            _require_convergence(terms, first, lasts)
            return widened(estimates[-1], tolerance)
    _require_convergence(terms, first, lasts)
    raise Undecided("its tail does not settle")


def _levin(terms: list[acb], sums: list[acb], first: int) -> acb:
    order = len(terms) - 1
    weights = [
        (-1) ** j * math.comb(order, j) * arb(first + j) ** (order - 2) / term
        for j, term in enumerate(terms)
    ]
    return sum((w * s for w, s in zip(weights, sums, strict=True)), ZERO) / sum(weights, ZERO)


def _require_convergence(terms: list[acb], first: int, lasts: Callable[[], bool]) -> None:
    """The transform gives a finite value to many a divergent series, so Raabe's test comes too."""
    count = min(len(terms) - 1, 20)
    indices = range(len(terms) - 1 - count, len(terms) - 1)
    rates = [(first + i) * (abs(terms[i] / terms[i + 1]) - 1) for i in indices]
    places = [1 / arb(first + i) for i in indices]

    def at_infinity(skipped: int) -> arb:
        known = list(zip(places, rates, strict=True))[skipped:]
        shares = (r * math.prod(q / (q - p) for q, _ in known if q is not p) for p, r in known)
        return sum(shares, arb(0))

    rate = at_infinity(0)
    doubt = 10 * abs(rate - at_infinity(2))
    one_sign = all((a / b).real > 0 for a, b in zip(terms[-9:], terms[-8:], strict=False))
    geometric = rates[-1] > 2 and rates[-1] * places[-1] > 0.7 * rates[0] * places[0] > 0
    if (geometric and rates[-1] > rates[0]) or rate - doubt > (1 if one_sign else 0) + 1e-9:
        return
    if one_sign and rate + doubt < 1 + 1e-12 and lasts():
        raise Divergent("diverges at infinity", sign(terms[-1].real))
    raise Undecided("its tail may not converge")
