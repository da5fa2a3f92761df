"""Constants as balls. SymPy finds a constant's sign by approximation, which is no proof."""

from collections.abc import Callable
from functools import lru_cache
from math import prod

import sympy as sp
from flint import arb, ctx

_BITS = 512
_NAMED: dict[sp.Basic, Callable[[], arb]] = {
    sp.pi: arb.pi,
    sp.E: arb.const_e,
    sp.EulerGamma: arb.const_euler,
    sp.Catalan: arb.const_catalan,
}
_NAMESAKES = "exp log sin cos tan asin acos atan sinh cosh tanh erf erfc erfi gamma digamma"
_OF_ONE_ARGUMENT: dict[type, Callable[[arb], arb]] = {
    **{getattr(sp, name): getattr(arb, name) for name in _NAMESAKES.split()},
    sp.Abs: abs,
    sp.Ei: arb.ei,
    sp.loggamma: arb.lgamma,
    sp.zeta: arb.zeta,
}


@lru_cache(maxsize=1 << 12)
def enclosure(constant: sp.Expr) -> arb:
    """A ball around a real constant. It is NaN, and so has no sign, for one of another kind."""
    with ctx.workprec(_BITS):
        if constant.is_Rational:
            return arb(constant.p) / constant.q
        if constant in _NAMED:
            return _NAMED[constant]()
        match constant:
            case sp.Add(args=parts):
                return sum(map(enclosure, parts), arb(0))
            case sp.Mul(args=parts):
                return prod(map(enclosure, parts), start=arb(1))
            case sp.Pow(base=base, exp=power):
                return enclosure(base) ** enclosure(power)
            case sp.Function(args=(argument,)) if constant.func in _OF_ONE_ARGUMENT:
                return _OF_ONE_ARGUMENT[constant.func](enclosure(argument))
    return arb.nan()


def has_doubtful_constant(expression: sp.Expr) -> bool:
    """Whether it holds a constant whose sign SymPy would guess, and no ball confirms."""
    parts = expression.atoms(sp.Function, sp.Integral, sp.Sum, sp.Product)
    return any(part.is_number and enclosure(part).contains(0) for part in parts)
