"""Identities between atoms that only look unrelated, such as Γ(z) and Γ(z + 1).

Each replaces one atom by an expression that is defined and equal wherever the atoms are defined.
The numbers are the DLMF's.
"""

from collections.abc import Iterator
from itertools import permutations

import sympy as sp

from haarlab.proof.binders import binder, is_improper, replace
from haarlab.proof.facts import Facts
from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu, incomplete_beta
from haarlab.proof.hypergeometric import (
    HALF,
    LONGEST_SHIFT,
    Same,
    as_hypergeometric,
    raised,
    shift,
    special_value,
    towards,
)
from haarlab.proof.terms import distribute, terms

_HYPERGEOMETRIC = (hyp1f1, hyp2f1, hyperu)


def visible(node: sp.Basic) -> Iterator[sp.Basic]:
    """The parts of an expression that stand under no binder."""
    yield node
    if isinstance(node, sp.Add | sp.Mul | sp.Pow | sp.Function):
        for part in node.args:
            yield from visible(part)


def alignments(expression: sp.Expr, facts: Facts, same: Same) -> Iterator[tuple[sp.Expr, sp.Expr]]:
    """(atom, an equal expression in other atoms), the plainest first."""
    atoms = sorted(filter(_is_atom, set(visible(expression))), key=sp.default_sort_key)
    pairs = [(one, other) for one, other in permutations(atoms, 2) if one.func == other.func]
    stages = (
        ((one, other if _agree(one, other, same) else None) for one, other in pairs),
        ((one, _alone(one, facts)) for one in atoms),
        ((one, towards(one, other, facts, same)) for one, other in pairs if _is_later(one, other)),
        ((one, _shifted(one, other, facts, same)) for one, other in pairs),
        ((one, _doubled(one, other)) for one, other in pairs),
        ((one, _reflected(one, other, facts, same)) for one, other in pairs),
        ((one, _in_common_terms(one, atoms, facts, same)) for one in atoms),
    )
    return ((one, new) for stage in stages for one, new in stage if new is not None)


def _is_atom(node: sp.Basic) -> bool:
    if isinstance(node, sp.log):
        return any(not power.exp.is_Integer for power in node.atoms(sp.Pow))
    if isinstance(node, sp.Pow):
        return not node.exp.is_number
    is_call = node.is_Function and not isinstance(node, sp.exp | sp.Piecewise)
    return is_call or isinstance(node, sp.Sum)


def _is_later(one: sp.Expr, other: sp.Expr) -> bool:
    # A transform is its own inverse, so only one of two calls may move: the one with the later z.
    if not isinstance(one, _HYPERGEOMETRIC):
        return False
    keys = [sp.default_sort_key(sp.Tuple(*call.args[::-1])) for call in (one, other)]
    return bool(keys[0] > keys[1])


def _agree(one: sp.Expr, other: sp.Expr, same: Same) -> bool:
    if isinstance(one, sp.Sum) or len(one.args) != len(other.args):
        return False
    if isinstance(one, sp.gamma):  # Its arguments are in normal form, and there are many pairs.
        return shift(*one.args, *other.args) == 0
    return all(map(same, one.args, other.args, strict=True))


def _alone(call: sp.Expr, facts: Facts) -> sp.Expr | None:
    match call:
        case sp.Pow(base=sp.S.NegativeOne, exp=power):
            parts = [term.as_coeff_Mul() for term in terms(power)]
            if all(c.is_Integer and part.is_integer for c, part in parts):
                reduced = (-1) ** sp.Add(*(c % 2 * part for c, part in parts if part != 1))
                reduced *= (-1) ** sp.Add(*(c for c, part in parts if part == 1))
                return None if reduced == call else reduced
        case sp.erfc(args=(x,)):
            return 1 - sp.erf(x)
        case sp.uppergamma(args=(a, z)) if facts.positive(a):
            return sp.gamma(a) - sp.lowergamma(a, z)
        case sp.expint(args=(order, z)) if order.is_Integer and 1 < order <= LONGEST_SHIFT:
            return (sp.exp(-z) - z * sp.expint(order - 1, z)) / (order - 1)  # 8.19.12
        case sp.expint(args=(sp.S.One, z)):
            return -sp.Ei(-z)
        case sp.besselk(args=(sp.S.Half, z)):  # 10.39.2
            return sp.sqrt(sp.pi / (2 * z)) * sp.exp(-z)
        case sp.besselk(args=(v, z)) if v.is_number and v.is_negative:
            return sp.besselk(-v, z)
        case sp.besseli(args=(v, z)) | sp.besselj(args=(v, z)) if v in (HALF, -HALF):
            waves = (sp.cosh, sp.sinh) if call.func is sp.besseli else (sp.cos, sp.sin)
            return sp.sqrt(2 / (sp.pi * z)) * waves[v == HALF](z) if facts.positive(z) else None
        case sp.besselk(args=(v, z)) | sp.besseli(args=(v, z)) | sp.besselj(args=(v, z)):
            if (steps := shift(HALF, v)) and facts.positive(z):
                return _bessel_step(call, -1 if steps > 0 else 1)
        case sp.zeta(args=(s, a)) if s.is_Integer:  # 25.11.12
            return (-1) ** s * sp.polygamma(s - 1, a) / sp.gamma(s)
        case sp.zeta(args=(s, a)) if (steps := shift(HALF, a)) == 0:  # 25.11.11
            return (2**s - 1) * sp.zeta(s)
        case sp.zeta(args=(s, a)) if a.is_Rational and 1 <= a <= LONGEST_SHIFT:
            return sp.zeta(s) if a == 1 else sp.zeta(s, a - 1) - (a - 1) ** -s
        case sp.binomial(args=(n, k)) if k.is_Integer and 0 <= k <= LONGEST_SHIFT:
            return sp.Mul(*((n - step) / (step + 1) for step in range(k)))
    return special_value(call, facts)


def _bessel_step(call: sp.Expr, step: int) -> sp.Expr:
    """The function of order v by those of orders v + step and v + 2 step (10.6.1, 10.29.1)."""
    v, z = call.args
    near, far = 2 * (v + step) / z * call.func(v + step, z), call.func(v + 2 * step, z)
    if isinstance(call, sp.besselj):
        return near - far
    return far + (step if isinstance(call, sp.besseli) else -step) * near


def _shifted(one: sp.Expr, other: sp.Expr, facts: Facts, same: Same) -> sp.Expr | None:
    """Recurrences, for two calls of one function whose parameters differ by whole numbers."""
    if isinstance(one, sp.Sum):
        return _longer_sum(one, other)
    if isinstance(one, _HYPERGEOMETRIC):
        return raised(one, other, same)
    if len(one.args) != len(other.args):
        return None
    gaps = [shift(a, b) for a, b in zip(one.args, other.args, strict=True)]
    match one, gaps:
        case sp.gamma(args=(z,)), [int(gap)] if gap > 0:
            return other / sp.Mul(*(z + step for step in range(gap)))
        case sp.polygamma(args=(m, z)), [0, int(gap)] if gap > 0:  # 5.15.5
            steps = sp.Add(*((z + step) ** (-m - 1) for step in range(gap)))
            return other - (-1) ** m * sp.gamma(m + 1) * steps
        case sp.Pow(base=base), [0, int(gap)] if gap < 0:
            return other * base**-gap
        case sp.uppergamma(args=(a, z)), [int(gap), 0] if gap < 0 and facts.positive(z):  # 8.8.2
            return (a - 1) * sp.uppergamma(a - 1, z) + z ** (a - 1) * sp.exp(-z)
        case sp.binomial(args=(n, k)), [int(gap), int()] if gap < 0 and k.is_integer:
            if facts.nonnegative(k - 1) or facts.nonnegative(n - 1):  # Pascal's rule
                return sp.binomial(n - 1, k) + sp.binomial(n - 1, k - 1)
        case sp.binomial(args=(n, k)), [0, int(gap)] if gap < 0 and k.is_integer:
            if facts.positive(k):
                return sp.binomial(n, k - 1) * (n - k + 1) / k
        case sp.besseli() | sp.besselj() | sp.besselk(), [int(gap), _] if gap > 1:
            z = one.args[1]
            return _bessel_step(one, 1) if facts.nonzero(z) and same(z, other.args[1]) else None
    return None


def _longer_sum(one: sp.Sum, other: sp.Sum) -> sp.Expr | None:
    longer, shorter = binder(one), binder(other)
    if not longer or not shorter or is_improper(one) or is_improper(other):
        return None
    (low, high), extra = longer.limits, shift(shorter.limits[1], longer.limits[1])
    same_terms = (shorter.variable, shorter.body) == (longer.variable, longer.body)
    if not same_terms or low != shorter.limits[0] or not extra or extra < 0:
        return None
    last = (replace(longer.body, {longer.variable: high - k}) for k in range(extra))
    return other + sp.Add(*last)


def _sum_of_logarithms(total: sp.Sum, facts: Facts) -> sp.Expr | None:
    """A product of terms in arithmetic progression is a ratio of gamma functions."""
    bound = binder(total)
    if not bound or is_improper(total) or not isinstance(bound.body, sp.log):
        return None
    term, (low, high) = bound.body.args[0], bound.limits
    slope = sp.diff(term, bound.variable)
    if not slope.is_Rational or slope == 0:
        return None
    count, least = high - low + 1, replace(term, {bound.variable: low if slope > 0 else high})
    if not facts.positive(least):
        return None
    z = least / abs(slope)
    return count * sp.log(abs(slope)) + sp.loggamma(z + count) - sp.loggamma(z)


def _doubled(one: sp.Expr, other: sp.Expr) -> sp.Expr | None:
    """Legendre's duplication formula (5.5.5), and its logarithmic derivatives."""
    if not isinstance(one, sp.gamma | sp.polygamma):
        return None
    z = one.args[-1] / 2
    if z.is_number or not distribute(2 * (other.args[-1] - z)).is_Integer:
        return None
    if isinstance(one, sp.gamma):
        return 2 ** (2 * z - 1) * sp.gamma(z) * sp.gamma(z + HALF) / sp.sqrt(sp.pi)
    m = one.args[0]
    halves = (sp.polygamma(m, z) + sp.polygamma(m, z + HALF)) / 2 ** (m + 1)
    return halves + (sp.log(2) if m == 0 else 0) if m.is_Integer else None


def _reflected(one: sp.Expr, other: sp.Expr, facts: Facts, same: Same) -> sp.Expr | None:
    match one, other:
        case sp.gamma(args=(z,)), sp.gamma(args=(w,)) if total := shift(-z, w):  # 5.5.3
            steps = [z - k for k in range(1, total)]
            if all(map(facts.nonzero, steps)):
                return sp.Mul(*steps) * sp.pi / (sp.sin(sp.pi * w) * other)
        case sp.polygamma(args=(m, z)), sp.polygamma(args=(n, w)) if m == n and shift(-z, w) == 1:
            if m in (0, 1):  # 5.15.6
                angle = sp.pi * z
                return (sp.pi / sp.sin(angle)) ** 2 - other if m else other - sp.pi * sp.cot(angle)
        case sp.besselk(args=(v, z)), sp.besselk(args=(w, _)) if not v.is_number:
            return sp.besselk(-v, z) if shift(-v, w) is not None else None
        case incomplete_beta(args=(a, b, x)), incomplete_beta(args=(_, _, y)) if same(x + y, 1):
            return 1 - incomplete_beta(b, a, y)
        case sp.log(args=(x,)), sp.log(args=(y,)) if same(x * y, 1):
            return -other
        case ((sp.erf(args=(x,)) | sp.atan(args=(x,)) | sp.asin(args=(x,))), _):
            y = other.args[0]
            if same(x, -y):
                return -other
            for sign in (1, -1) if isinstance(one, sp.atan) else ():
                if same(x * y, sign) and facts.nonzero(x):
                    return sp.sign(x) * sp.pi / 2 - sign * other
    return None


def _in_common_terms(
    one: sp.Expr, atoms: list[sp.Expr], facts: Facts, same: Same
) -> sp.Expr | None:
    """The last resort: one function in terms of another that the expression may hold."""
    angles = [atom for atom in atoms if isinstance(atom, sp.atan) and atom != one]
    match one:
        case sp.Sum():
            return _sum_of_logarithms(one, facts)
        case sp.asin(args=(x,)) if facts.positive(1 - x**2):
            return sp.atan(x / sp.sqrt(1 - x**2))
        case sp.atan(args=(x,)):
            for other, sign in ((other, sign) for other in angles for sign in (1, -1)):
                y = sign * other.args[0]
                if facts.positive(1 - x * y):  # 4.24.15
                    total = (x + y) / (1 - x * y)
                    if total in (1, -1) or any(same(total**2, a.args[0] ** 2) for a in angles):
                        return sp.atan(total) - sign * other
        case sp.besseli(args=(v, z)) if {sp.besselk(v, z), sp.besseli(v - 1, z)} <= set(atoms):
            wronskian = 1 / z - sp.besseli(v - 1, z) * sp.besselk(v, z)  # 10.28.2
            return wronskian / sp.besselk(v - 1, z)
    is_basic = isinstance(one, sp.erf | sp.besseli | sp.besselk)
    if is_basic and not any(isinstance(a, (*_HYPERGEOMETRIC, sp.lowergamma)) for a in atoms):
        return None
    return as_hypergeometric(one, facts)
