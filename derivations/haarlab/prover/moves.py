"""For one integral or sum, the rules that are worth trying, the most promising first."""

from collections.abc import Iterator, Sequence

import sympy as sp

from haarlab.proof.binders import Binder, free, replace
from haarlab.proof.facts import Facts
from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu, log_chi_mgf
from haarlab.proof.limits import limit
from haarlab.proof.normal import normal
from haarlab.proof.rule import Rule
from haarlab.proof.rules import (
    antiderivative,
    differential_equation,
    known_integral,
    known_sum,
    split_range,
    swap_limits,
    telescope,
    termwise,
    unfold,
)
from haarlab.proof.shapes import HALF_LINE, LINE, is_established
from haarlab.proof.table import look_up
from haarlab.proof.terms import collect, factored, separate, terms
from haarlab.proof.tidy import tidy
from haarlab.prover.primitives import as_waves, library_primitive, partial_sum, primitive
from haarlab.prover.substitutions import centres, substitutions

_HIGHER = (hyp1f1, hyp2f1, hyperu, log_chi_mgf)
_SIMPLER_WHEN_DIFFERENTIATED = (
    *(sp.log, sp.erf, sp.erfc, sp.atan, sp.asin, sp.lowergamma, sp.uppergamma),
)


def integral_moves(
    bound: Binder, facts: Facts, hints: Sequence[sp.Expr], is_first: bool
) -> Iterator[Rule]:
    """`hints` are values that the claim gives to its integrals."""
    x, inside = bound.variable, facts.inside(bound)
    if not facts.ordered(*bound.limits) and facts.ordered(*bound.limits[::-1]):
        yield swap_limits()
        return
    body = normal(bound.body, inside)
    known = look_up(bound.around(bound.body), facts)
    value = known.value if known and is_established(known, facts) else None
    is_wanted = any(hint.has(*_HIGHER) for hint in hints)
    if value is not None and value.has(log_chi_mgf) and is_wanted:
        yield from _by_equation(body, x, hints)
    if value is not None and (is_wanted or not value.has(*_HIGHER)):
        yield known_integral()
    kinks = [c for f in body.atoms(sp.Abs) if f.has(x) for c in centres(f, x)]
    if cuts := [point for point in kinks if _is_inside(point, bound, facts)]:
        yield split_range(min(cuts, key=sp.default_sort_key))
        return
    if (guess := primitive(bound.body, x, inside)) is not None:
        yield antiderivative(guess)
    yield from map(antiderivative, _from_hints(bound, hints))
    if value is not None:
        yield known_integral()
    if bound.limits == HALF_LINE and body.has(sp.exp) and is_first:
        yield unfold()
    yield from _halves(body, bound, 2 * sp.pi)
    yield from substitutions(bound, facts)
    yield from _halves(body, bound, sp.pi)
    yield from _termwise(as_waves(body) if body.has(sp.sin, sp.cos) else body, x)
    yield from map(antiderivative, _by_parts(body, bound, facts))
    if _is_inside(sp.S.Zero, bound, facts) and bound.limits[0] == -bound.limits[1]:
        yield split_range(0)
    if is_first and (guess := library_primitive(tidy(body), x)) is not None:
        yield antiderivative(guess)


def _is_inside(point: sp.Expr, bound: Binder, facts: Facts) -> bool:
    low, high = bound.limits
    return point not in bound.limits and facts.ordered(low, point) and facts.ordered(point, high)


def _by_equation(body: sp.Expr, x: sp.Symbol, hints: Sequence[sp.Expr]) -> Iterator[Rule]:
    slopes = (e.args[0] / x for e in body.atoms(sp.exp))
    for a in (slope for slope in slopes if slope.is_Symbol):
        for hint in hints:
            yield differential_equation(a, list(collect(hint, a)))


def _from_hints(bound: Binder, hints: Sequence[sp.Expr]) -> Iterator[sp.Expr]:
    """The claimed value as a function of a limit, if only that limit holds its symbol."""
    low, high = bound.limits
    for end, other, sign in ((high, low, 1), (low, high, -1)):
        for z in sorted(free(end) - free(sp.Tuple(bound.body, other)), key=str):
            slope = end.diff(z)
            if slope.is_number:
                moved = (bound.variable - (end - slope * z)) / slope
                yield from (sign * replace(h, {z: moved}) for h in hints if z in free(h))


def _halves(body: sp.Expr, bound: Binder, length: sp.Expr) -> Iterator[Rule]:
    """Cut a range of angles of the given length in two."""
    low, high = bound.limits
    is_wave = any(f.has(bound.variable) for f in body.atoms(sp.sin, sp.cos))
    if is_wave and (2 * low / sp.pi).is_Integer and high - low == length:
        yield split_range((low + high) / 2)


def _termwise(body: sp.Expr, x: sp.Symbol) -> Iterator[Rule]:
    # The outermost sum is opened first, since its terms may be known only as they stand.
    sums = [factor for factor in sp.Mul.make_args(body) if factor.is_Add and factor.has(x)]
    coarse = [body / sums[0] * term for term in sums[0].args] if sums else []
    fine = [coefficient * part for part, coefficient in collect(body, x).items()]
    for parts in (coarse, fine) if len(fine) != len(coarse) else (fine,):
        if len(parts) > 1 or (parts and body.has(sp.sin, sp.cos)):
            yield termwise([tidy(part) for part in parts])


def _by_parts(body: sp.Expr, bound: Binder, facts: Facts) -> Iterator[sp.Expr]:
    x, inside = bound.variable, facts.inside(bound)
    if body.is_Add and bound.limits == HALF_LINE:  # the mean of a law, from its tail
        yield x * tidy(body)
    for factor in sp.Mul.make_args(factored(body)):
        base, power = factor.as_base_exp()
        if power.is_negative and base.has(x) and not base.diff(x).has(x):
            yield tidy(factored(body) / factor) * primitive(factor, x, inside)
        elif base.has(x) and power.is_Integer and power > 0:
            calls = [separate(term, x)[1] for term in terms(base)]
            if not all(f == 1 or isinstance(f, _SIMPLER_WHEN_DIFFERENTIATED) for f in calls):
                continue
            if (rest := primitive(factored(body / factor), x, inside)) is None:
                continue
            ends = (limit(rest, x, e, s, facts) for e, s in zip(bound.limits, (1, -1), strict=True))
            starts = [end for end in ends if end is not None and not end.is_infinite]
            yield from (factor * (rest - start) for start in dict.fromkeys([0, *starts]))


def _telescope(total: sp.Expr, j: sp.Symbol) -> Rule:
    return telescope(lambda last: replace(total, {j: last}))


def sum_moves(
    bound: Binder, facts: Facts, hints: Sequence[sp.Expr], is_first: bool
) -> Iterator[Rule]:
    j, (low, high), inside = bound.variable, bound.limits, facts.inside(bound)
    if bound.kind is sp.Product:
        return
    if is_first and low.is_Integer and low > 0 and bound.body.has(sp.binomial, sp.factorial):
        yield split_range(0)
    yield known_sum()
    if high != sp.oo and low != -sp.oo:
        yield from (_telescope(total, j) for total in _from_hints(bound, hints))
        if (guess := partial_sum(bound.body, j, inside)) is not None:
            yield _telescope(guess, j)
    yield from _termwise(normal(bound.body, inside), j)
    if is_first and bound.limits != LINE:
        yield split_range(low + 1)
