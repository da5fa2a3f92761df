"""SymPy's functions in Arb's complex balls, on SymPy's branches. NaN means "no value found"."""

import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import sympy as sp
from flint import acb, arb

from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu, incomplete_beta

NAN = acb(arb.nan())
ZERO, ONE = acb(0), acb(1)

CONSTANTS: dict[sp.Basic, Callable[[], acb]] = {
    sp.pi: acb.pi,
    sp.E: lambda: acb(arb.const_e()),
    sp.I: lambda: acb(0, 1),
    sp.EulerGamma: lambda: acb(arb.const_euler()),
    sp.Catalan: lambda: acb(arb.const_catalan()),
    sp.GoldenRatio: lambda: (1 + acb(5).sqrt()) / 2,
    sp.oo: lambda: acb(arb.pos_inf()),
    -sp.oo: lambda: acb(arb.neg_inf()),
    sp.zoo: lambda: NAN,
    sp.nan: lambda: NAN,
    sp.true: lambda: ONE,
    sp.false: lambda: ZERO,
}


def _on_reals(function: Callable[..., arb]) -> Callable[..., acb]:
    def extended(*values: acb) -> acb:
        if all(value.imag.contains(0) for value in values):
            return acb(function(*(value.real for value in values)))
        return NAN

    return extended


def _relation(holds: Callable[[arb, arb], bool], fails: Callable[[arb, arb], bool]) -> Any:
    """1 if it certainly holds, 0 if it certainly fails."""
    return _on_reals(lambda a, b: arb(1) if holds(a, b) else arb(0) if fails(a, b) else arb.nan())


def _binomial(n: acb, k: acb) -> acb:
    if k.is_exact() and k.imag.is_zero() and k.real.is_integer():
        if k.real < 0:
            return ZERO
        if not n.real > -1:
            return (-k).exp_pi_i() * (-n).rising(k) * (k + 1).rgamma()
    return (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma()


def _double_factorial(n: acb) -> acb:
    odd = (1 - n.cos_pi()) / 4
    return 2 ** (n / 2) * (n / 2 + 1).gamma() * (2 / acb.pi()) ** odd


def _harmonic(n: acb, order: acb = ONE) -> acb:
    if order == 1:
        return (n + 1).digamma() + arb.const_euler()
    return order.zeta() - order.zeta(n + 1)


def _heaviside(x: acb, at_zero: acb | None = None) -> acb:
    return at_zero if at_zero is not None and x.is_zero() else (1 + x.sgn()) / 2


def _fibonacci(n: acb) -> acb:
    golden = CONSTANTS[sp.GoldenRatio]()
    return (golden**n - n.cos_pi() * golden**-n) / acb(5).sqrt()


def _polygamma(order: acb, z: acb) -> acb:
    # Only for these orders do the libraries agree on what the function is.
    return z.polygamma(order) if order.real.is_integer() and order.real >= 0 else NAN


def _polylog(order: acb, z: acb) -> acb:
    return z.polylog(order) if order.is_finite() else NAN  # Arb would abort the process.


def _betainc(a: acb, b: acb, lower: acb, upper: acb, regularized: int = 0) -> acb:
    return upper.beta_lower(a, b, regularized) - lower.beta_lower(a, b, regularized)


def _argument_last(method: Callable[..., acb]) -> Callable[..., acb]:
    return lambda *values: method(values[-1], *values[:-1])


_SAME_NAME = """exp log sin cos tan cot sec csc asin acos atan sinh cosh tanh coth sech csch asinh
    acosh atanh sinc gamma digamma erf erfc erfi"""

#: Quick at any size of argument, so a search may probe them as far out as it likes.
QUICK: dict[Any, Callable[..., acb]] = {
    **{getattr(sp, name): getattr(acb, name) for name in _SAME_NAME.split()},
    sp.Add: lambda *terms: reduce(operator.add, terms),
    sp.Mul: lambda *factors: reduce(operator.mul, factors),
    sp.Pow: operator.pow,
    sp.acot: lambda x: acb.pi() / 2 if x.is_zero() else (1 / x).atan(),
    sp.atan2: _on_reals(arb.atan2),
    sp.Abs: lambda x: acb(abs(x)),
    sp.sign: acb.sgn,
    sp.re: lambda x: acb(x.real),
    sp.im: lambda x: acb(x.imag),
    sp.conjugate: acb.conjugate,
    sp.floor: _on_reals(arb.floor),
    sp.ceiling: _on_reals(arb.ceil),
    sp.frac: operator.sub,  # The compiler passes x and floor(x).
    sp.Heaviside: _heaviside,
    sp.Max: _on_reals(lambda *values: reduce(arb.max, values)),
    sp.Min: _on_reals(lambda *values: reduce(arb.min, values)),
    sp.loggamma: acb.lgamma,
    sp.factorial: lambda n: (n + 1).gamma(),
    sp.factorial2: _double_factorial,
    sp.beta: lambda a, b: a.gamma() * b.gamma() * (a + b).rgamma(),
    sp.binomial: _binomial,
    sp.RisingFactorial: acb.rising,
    sp.FallingFactorial: lambda x, n: (x - n + 1).rising(n),
    sp.catalan: lambda n: _binomial(2 * n, n) / (n + 1),
    sp.fibonacci: _fibonacci,
    sp.harmonic: _harmonic,
    sp.Lt: _relation(operator.lt, operator.ge),
    sp.Le: _relation(operator.le, operator.gt),
    sp.Gt: _relation(operator.gt, operator.le),
    sp.Ge: _relation(operator.ge, operator.lt),
    sp.Eq: _relation(operator.eq, operator.ne),
    sp.Ne: _relation(operator.ne, operator.eq),
    sp.And: lambda *truths: ZERO if ZERO in truths else reduce(operator.mul, truths),
    sp.Or: lambda *truths: ONE if ONE in truths else reduce(operator.add, truths),
}

#: 1/gamma is entire: at a pole of gamma it is 0, not undefined.
RECIPROCALS: dict[Any, Callable[..., acb]] = {
    sp.gamma: acb.rgamma,
    sp.factorial: lambda n: (n + 1).rgamma(),
}

FUNCTIONS: dict[Any, Callable[..., acb]] = {
    **QUICK,
    sp.trigamma: lambda z: z.polygamma(1),
    sp.polygamma: _polygamma,
    sp.zeta: acb.zeta,
    sp.erfinv: _on_reals(arb.erfinv),
    sp.erfcinv: _on_reals(arb.erfcinv),
    sp.Ei: acb.ei,
    sp.Si: acb.si,
    sp.Ci: acb.ci,
    sp.Shi: acb.shi,
    sp.Chi: acb.chi,
    sp.li: acb.li,
    sp.fresnels: acb.fresnel_s,
    sp.fresnelc: acb.fresnel_c,
    sp.LambertW: lambda z, branch=ZERO: z.lambertw(int(branch.real.unique_fmpz())),
    sp.airyai: acb.airy_ai,
    sp.airybi: acb.airy_bi,
    sp.airyaiprime: lambda z: z.airy_ai(derivative=1),
    sp.airybiprime: lambda z: z.airy_bi(derivative=1),
    sp.elliptic_k: acb.elliptic_k,
    sp.elliptic_e: lambda *m: m[0].elliptic_e() if len(m) == 1 else acb.elliptic_e_inc(*m),
    sp.betainc: _betainc,
    sp.betainc_regularized: partial(_betainc, regularized=1),
    incomplete_beta: lambda a, b, x: x.beta_lower(a, b, 1),
    sp.lowergamma: _argument_last(acb.gamma_lower),
    sp.uppergamma: _argument_last(acb.gamma_upper),
    sp.expint: _argument_last(acb.expint),
    sp.polylog: _polylog,
    sp.besseli: _argument_last(acb.bessel_i),
    sp.besselj: _argument_last(acb.bessel_j),
    sp.besselk: _argument_last(acb.bessel_k),
    sp.bessely: _argument_last(acb.bessel_y),
    sp.legendre: _argument_last(acb.legendre_p),
    sp.hermite: _argument_last(acb.hermite_h),
    sp.laguerre: _argument_last(acb.laguerre_l),
    sp.assoc_laguerre: _argument_last(acb.laguerre_l),
    sp.chebyshevt: _argument_last(acb.chebyshev_t),
    sp.chebyshevu: _argument_last(acb.chebyshev_u),
    sp.gegenbauer: _argument_last(acb.gegenbauer_c),
    hyp1f1: _argument_last(acb.hypgeom_1f1),
    hyp2f1: _argument_last(acb.hypgeom_2f1),
    hyperu: _argument_last(acb.hypgeom_u),
}


def hypergeometric(upper_count: int) -> Callable[..., acb]:
    """SymPy's `hyper`, with its parameters in one flat list."""
    return lambda *values: values[-1].hypgeom(values[:upper_count], values[upper_count:-1])
