"""Functions that are only another way to write simpler ones. The normal form spells them out."""

from collections.abc import Callable
from functools import reduce

import sympy as sp

from haarlab.proof.facts import Facts


def _larger(a: sp.Expr, b: sp.Expr) -> sp.Expr:
    return (a + b + sp.Abs(a - b)) / 2


def _harmonic(n: sp.Expr, order: sp.Expr = sp.S.One) -> sp.Expr:
    difference = sp.polygamma(order - 1, n + 1) - sp.polygamma(order - 1, 1)
    return (-1) ** (order - 1) * difference / sp.gamma(order)


_ALWAYS: dict[type, Callable[..., sp.Expr]] = {
    sp.factorial: lambda n: sp.gamma(n + 1),
    sp.FallingFactorial: lambda x, n: sp.RisingFactorial(x - n + 1, n),
    sp.catalan: lambda n: sp.gamma(2 * n + 1) / (sp.gamma(n + 1) * sp.gamma(n + 2)),
    sp.harmonic: _harmonic,
    sp.tan: lambda x: sp.sin(x) / sp.cos(x),
    sp.cot: lambda x: sp.cos(x) / sp.sin(x),
    sp.sec: lambda x: 1 / sp.cos(x),
    sp.csc: lambda x: 1 / sp.sin(x),
    sp.acos: lambda x: sp.pi / 2 - sp.asin(x),
    sp.sinh: lambda x: (sp.exp(x) - sp.exp(-x)) / 2,
    sp.cosh: lambda x: (sp.exp(x) + sp.exp(-x)) / 2,
    sp.tanh: lambda x: (sp.exp(2 * x) - 1) / (sp.exp(2 * x) + 1),
    sp.coth: lambda x: (sp.exp(2 * x) + 1) / (sp.exp(2 * x) - 1),
    sp.sech: lambda x: 2 * sp.exp(x) / (sp.exp(2 * x) + 1),
    sp.csch: lambda x: 2 * sp.exp(x) / (sp.exp(2 * x) - 1),
    sp.asinh: lambda x: sp.log(x + sp.sqrt(x**2 + 1)),
    sp.acosh: lambda x: sp.log(x + sp.sqrt(x**2 - 1)),
    sp.atanh: lambda x: (sp.log(1 + x) - sp.log(1 - x)) / 2,
    sp.sign: lambda x: x / sp.Abs(x),
    sp.Max: lambda *values: reduce(_larger, values),
    sp.Min: lambda *values: -reduce(_larger, (-value for value in values)),
}


def spelt_out(call: sp.Expr, facts: Facts) -> sp.Expr | None:
    """An equal expression in more basic functions, defined wherever the call is."""
    if type(call) in _ALWAYS:
        return _ALWAYS[type(call)](*call.args)
    match call:
        case sp.binomial(args=(n, k)) if all(map(facts.positive, (n + 1, k + 1, n - k + 1))):
            return sp.gamma(n + 1) / (sp.gamma(k + 1) * sp.gamma(n - k + 1))
        case sp.RisingFactorial(args=(x, n)) if facts.positive(x) and facts.positive(x + n):
            return sp.gamma(x + n) / sp.gamma(x)
        case sp.RisingFactorial(args=(x, n)) if n.is_integer and facts.positive(1 - x - n):
            if not facts.nonnegative(n):
                return None
            return (-1) ** n * sp.gamma(1 - x) / sp.gamma(1 - x - n)
        case sp.factorial2(args=(n,)) if n.is_even:
            return 2 ** (n / 2) * sp.gamma(n / 2 + 1)
        case sp.factorial2(args=(n,)) if n.is_odd:
            return 2 ** ((n + 1) / 2) * sp.gamma(n / 2 + 1) / sp.sqrt(sp.pi)
        case sp.asin(args=(sp.sin(args=(x,)),)) if _is_principal(x, facts):
            return x
        case sp.atan(args=(sp.tan(args=(x,)),)) if _is_principal(x, facts):
            return x
        case sp.sin(args=(x,)) | sp.cos(args=(x,)) if x.has(sp.atan, sp.asin):
            times, angle = x.as_coeff_Mul()
            if times.is_Integer and 1 < times <= 8:
                half = (sp.sin(angle), sp.cos(angle), sp.sin(x - angle), sp.cos(x - angle))
                s, c, rest_s, rest_c = half
                return s * rest_c + c * rest_s if call.func is sp.sin else c * rest_c - s * rest_s
    return None


def _is_principal(angle: sp.Expr, facts: Facts) -> bool:
    return facts.nonnegative(sp.pi / 2 - angle) and facts.nonnegative(sp.pi / 2 + angle)
