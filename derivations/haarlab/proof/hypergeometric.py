"""Identities of the hypergeometric functions, with their numbers in the DLMF.

Each result is defined wherever the call is: nothing is divided by that may be zero.
"""

from collections.abc import Callable, Iterator, Sequence

import sympy as sp

from haarlab.proof.facts import Facts
from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu, incomplete_beta
from haarlab.proof.terms import distribute

LONGEST_SHIFT = 16
HALF = sp.S.Half
Same = Callable[[sp.Expr, sp.Expr], bool]


def shift(low: sp.Expr, high: sp.Expr) -> int | None:
    """high - low, if that is a small whole number."""
    gap = distribute(high - low)
    return int(gap) if gap.is_Integer and abs(gap) <= LONGEST_SHIFT else None


def _at_most(low: sp.Expr, high: sp.Expr | int) -> bool:
    gap = shift(low, sp.sympify(high))
    return gap is not None and gap >= 0


def _polynomial(upper: Sequence[sp.Expr], lower: sp.Expr, z: sp.Expr) -> sp.Expr:
    total = term = sp.S.One
    for k in range(-upper[0]):
        term *= sp.Mul(*(a + k for a in upper)) * z / ((lower + k) * (k + 1))
        total += term
    return total


def special_value(call: sp.Expr, facts: Facts) -> sp.Expr | None:
    """The call in simpler functions, where its parameters allow that."""
    match call:
        case hyp1f1() | hyp2f1() if call.args[-1] == 0:
            return sp.S.One
        case hyp1f1(args=(a, b, z)):
            return _special_kummer(a, b, z, facts)
        case hyperu(args=(a, b, z)) if facts.positive(z):
            return _special_tricomi(a, b, z)
        case hyp2f1(args=(a, b, c, z)):
            values = (_special_gauss(p, q, c, z, facts) for p, q in ((a, b), (b, a)))
            return next((value for value in values if value is not None), None)
    return None


def with_special_values(expression: sp.Expr, facts: Facts) -> sp.Expr:
    """The expression, which has no binder, after every special value has been put in."""
    values = {f: special_value(f, facts) for f in expression.atoms(hyp1f1, hyperu, hyp2f1)}
    found = {f: with_special_values(v, facts) for f, v in values.items() if v is not None}
    return expression.xreplace(found)


def _special_kummer(a: sp.Expr, b: sp.Expr, z: sp.Expr, facts: Facts) -> sp.Expr | None:
    if _at_most(a, 0):
        return _polynomial([distribute(a)], b, z)
    if _at_most(b, a):  # 13.2.39
        return sp.exp(z) * _polynomial([distribute(b - a)], b, -z)
    if a.is_Integer and a > 0 and _at_most(a, b) and b <= LONGEST_SHIFT and facts.nonzero(z):
        return (b - 1) / z * (hyp1f1(a, b - 1, z) - hyp1f1(a - 1, b - 1, z))  # 13.3.4
    return None


def _special_tricomi(a: sp.Expr, b: sp.Expr, z: sp.Expr) -> sp.Expr | None:
    if shift(a, sp.S.Zero) == 0:
        return sp.S.One
    if _at_most(a + 1, b):  # 13.2.8
        n = distribute(b - a - 1)
        return z**-a * sp.Add(*(sp.binomial(n, k) * sp.rf(a, k) / z**k for k in range(n + 1)))
    if a == 1:  # 13.6.6
        return z ** (1 - b) * sp.exp(z) * sp.uppergamma(b - 1, z)
    if shift(a, b) == 0:
        return sp.exp(z) * sp.uppergamma(1 - a, z)
    return None


def _special_gauss(a: sp.Expr, b: sp.Expr, c: sp.Expr, z: sp.Expr, facts: Facts) -> sp.Expr | None:
    if _at_most(a, 0):
        return _polynomial([distribute(a), b], c, z)
    if z == 1:  # 15.4.20
        if not (facts.positive(c - a) and facts.positive(c - b)):
            return None
        return sp.gamma(c) * sp.gamma(c - a - b) / (sp.gamma(c - a) * sp.gamma(c - b))
    if _at_most(c, a):  # 15.8.1
        return (1 - z) ** -b * _polynomial([distribute(c - a), b], c, z / (z - 1))
    if shift(a + HALF, b) == 0 and shift(c, 2 * a + 1) == 0:  # 15.4.17
        return ((1 + sp.sqrt(1 - z)) / 2) ** (-2 * a)
    if shift(a + HALF, b) == 0 and shift(c, 2 * a) == 0:  # 15.4.18
        return ((1 + sp.sqrt(1 - z)) / 2) ** (1 - 2 * a) / sp.sqrt(1 - z)
    if not facts.nonzero(z):
        return None
    if (a, c) == (1, 2) and (b == 1 or facts.nonzero(b - 1)):  # 15.4.1, and the binomial series
        return -sp.log(1 - z) / z if b == 1 else ((1 - z) ** (1 - b) - 1) / ((b - 1) * z)
    if (a, c) == (HALF, 3 * HALF) and b in (HALF, 1):  # 15.4.2 to 15.4.5
        inverses = {1: (sp.asin, sp.atanh), -1: (sp.asinh, sp.atan)}
        for sign, functions in inverses.items():
            if facts.positive(sign * z):
                return functions[b == 1](sp.sqrt(sign * z)) / sp.sqrt(sign * z)
    if a.is_Integer and a > 0 and _at_most(a, c) and c <= LONGEST_SHIFT:
        if facts.nonzero(c - 1 - b):  # 15.5.16
            lower = hyp2f1(a - 1, b, c - 1, z) - (1 - z) * hyp2f1(a, b, c - 1, z)
            return (c - 1) * lower / ((c - 1 - b) * z)
        if b == c - 1 and b > 1:
            return (
                b / ((b - a) * z) * (hyp2f1(a, b - 1, b, z) - (1 - z) ** (1 - a)) if b > a else None
            )
    return None


def as_hypergeometric(call: sp.Expr, facts: Facts) -> sp.Expr | None:
    """A named special function as a hypergeometric one."""
    match call:
        case sp.erf(args=(x,)):  # 13.6.7
            return 2 * x / sp.sqrt(sp.pi) * hyp1f1(HALF, 3 * HALF, -(x**2))
        case sp.erfi(args=(x,)):
            return 2 * x / sp.sqrt(sp.pi) * hyp1f1(HALF, 3 * HALF, x**2)
        case sp.lowergamma(args=(a, z)):  # 13.6.5
            return z**a / a * hyp1f1(a, a + 1, -z)
        case sp.besseli(args=(v, z)) if facts.positive(2 * v + 1):  # 10.39.5
            return (z / 2) ** v * sp.exp(-z) / sp.gamma(v + 1) * hyp1f1(v + HALF, 2 * v + 1, 2 * z)
        case sp.besselk(args=(v, z)):  # 10.39.6
            return sp.sqrt(sp.pi) * (2 * z) ** v * sp.exp(-z) * hyperu(v + HALF, 2 * v + 1, 2 * z)
        case incomplete_beta(args=(a, b, x)) if facts.positive(1 - x):  # 8.17.7
            return x**a / (a * sp.beta(a, b)) * hyp2f1(a, 1 - b, a + 1, x)
        case sp.betainc(args=(a, b, low, high)):
            return sp.beta(a, b) * sp.betainc_regularized(a, b, low, high)
        case sp.betainc_regularized(args=(a, b, low, high)):
            ends = (x if x in (0, 1) else incomplete_beta(a, b, x) for x in (high, low))
            return next(ends) - next(ends)
    return None


def _transforms(call: sp.Expr, facts: Facts) -> Iterator[tuple[sp.Expr, sp.Expr]]:
    """(factor, another call of the same function), whose product is the call."""
    yield sp.S.One, call
    match call:
        case hyp1f1(args=(a, b, z)):  # 13.2.39
            yield sp.exp(z), hyp1f1(b - a, b, -z)
        case hyperu(args=(a, b, z)) if facts.positive(z):  # 13.2.40
            yield z ** (1 - b), hyperu(a - b + 1, 2 - b, z)
        case hyp2f1(args=(a, b, c, z)) if z != 1:  # 15.8.1
            yield sp.S.One, hyp2f1(b, a, c, z)
            for p, q in ((a, b), (b, a)):
                yield (1 - z) ** (c - a - b), hyp2f1(c - p, c - q, c, z)
                yield (1 - z) ** -p, hyp2f1(p, c - q, c, z / (z - 1))
                yield (1 - z) ** -p, hyp2f1(c - q, p, c, z / (z - 1))


def _shifts(one: sp.Expr, other: sp.Expr, same: Same) -> list[int] | None:
    if one.func != other.func:
        return None
    gaps = [shift(a, b) for a, b in zip(one.args[:-1], other.args[:-1], strict=True)]
    whole = [gap for gap in gaps if gap is not None]
    return whole if whole == gaps and same(one.args[-1], other.args[-1]) else None


def towards(one: sp.Expr, other: sp.Expr, facts: Facts, same: Same) -> sp.Expr | None:
    """`one` transformed so that its parameters differ from those of `other` by whole numbers."""
    for factor, call in _transforms(one, facts):
        if _shifts(call, other, same) is not None:
            return None if call == one else factor * call
    return None


def raised(one: sp.Expr, other: sp.Expr, same: Same) -> sp.Expr | None:
    """`one` by a contiguous relation. Repeated, this leaves two calls of each family."""
    gaps = _shifts(one, other, same)
    if gaps is None:
        return None
    match one:
        case hyp1f1(args=(a, b, z)) if gaps[0] > 0:  # 13.3.4
            return hyp1f1(a + 1, b, z) - z / b * hyp1f1(a + 1, b + 1, z)
        case hyp1f1(args=(a, b, z)) if gaps[0] == 0 and gaps[1] > 1:  # 13.3.2
            far = z * (b + 1 - a) / (b * (b + 1)) * hyp1f1(a, b + 2, z)
            return (b + z) / b * hyp1f1(a, b + 1, z) - far
        case hyperu(args=(a, b, z)) if gaps[1] > 0:  # 13.3.9
            return hyperu(a, b + 1, z) - a * hyperu(a + 1, b + 1, z)
        case hyperu(args=(a, b, z)) if gaps[1] == 0 and gaps[0] > 1:  # 13.3.7
            far = (a + 1) * (a - b + 2) * hyperu(a + 2, b, z)
            return (2 * a + 2 + z - b) * hyperu(a + 1, b, z) - far
        case hyp2f1(args=(a, b, c, z)) if z != 1:
            if gaps[0] > 0:  # 15.5.16
                far = (c - b) * z / c * hyp2f1(a + 1, b, c + 1, z)
                return (1 - z) * hyp2f1(a + 1, b, c, z) + far
            if gaps[1] > 0:
                far = (c - a) * z / c * hyp2f1(a, b + 1, c + 1, z)
                return (1 - z) * hyp2f1(a, b + 1, c, z) + far
            if gaps[:2] == [0, 0] and gaps[2] > 1:  # 15.5.18
                near = (c + 1) * (c - (2 * c - a - b + 1) * z) * hyp2f1(a, b, c + 1, z)
                far = (c + 1 - a) * (c + 1 - b) * z * hyp2f1(a, b, c + 2, z)
                return (near + far) / (c * (c + 1) * (1 - z))
    return None
