"""How each numerical library spells numbers and functions."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Target:
    """A library to print for. `spelling` maps SymPy's names to templates of their arguments."""

    name: str
    number_type: str
    literal: str  # Makes a Python number one of this library, so that 1 / 3 is no float.
    spelling: Mapping[str, str]
    imports: Mapping[str, str]  # A name in the source, and the line that provides it.
    is_float64: bool = False


def _alike(template: str, names: str) -> dict[str, str]:
    return {name: template.replace("NAME", name) for name in names.split()}


_ELEMENTARY = "exp expm1 log log1p sqrt sin cos tan sinh cosh tanh"
_INVERSES = "asin acos atan asinh acosh atanh"

MPMATH = Target(
    name="mpmath",
    number_type="mpmath.mpf",
    literal="mp.mpf({0})",
    spelling={
        **_alike("mp.NAME({0})", f"{_ELEMENTARY} {_INVERSES} gamma loggamma erf erfc sign"),
        **_alike("mp.NAME({0})", "factorial digamma"),
        **_alike("mp.NAME({0}, {1})", "beta besseli besselk binomial atan2 hypot expint"),
        **_alike("mp.NAME({0}, {1}, {2})", "hyp1f1 hyperu"),
        "hyp2f1": "mp.hyp2f1({0}, {1}, {2}, {3})",
        "incomplete_beta": "mp.betainc({0}, {1}, 0, {2}, regularized=True)",
        "lowergamma": "mp.gammainc({0}, 0, {1})",
        "uppergamma": "mp.gammainc({0}, {1})",
        "Abs": "abs({0})",
        "Max": "max({0}, {1})",
        "Min": "min({0}, {1})",
        "Pi": "mp.pi",
        "Exp1": "mp.e",
        "EulerGamma": "mp.euler",
    },
    imports={"mpmath": "import mpmath"},
)

ARB = Target(
    name="arb",
    number_type="arb",
    literal="arb({0})",
    spelling={
        **_alike("{0}.NAME()", f"{_ELEMENTARY} {_INVERSES} gamma erf erfc"),
        "loggamma": "{0}.lgamma()",
        "sign": "{0}.sgn()",
        "hyp1f1": "{2}.hypgeom_1f1({0}, {1})",
        "hyp2f1": "{3}.hypgeom_2f1({0}, {1}, {2})",
        "hyperu": "{2}.hypgeom_u({0}, {1})",
        "incomplete_beta": "{2}.beta_lower({0}, {1}, regularized=True)",
        "Abs": "abs({0})",
        "Max": "{0}.max({1})",
        "Min": "{0}.min({1})",
        "Pi": "arb.pi()",
        "Exp1": "arb.const_e()",
    },
    imports={"arb": "from flint import arb"},
)

NUMPY = Target(
    name="numpy",
    number_type="Floats",
    literal="{0}",
    spelling={
        **_alike("np.NAME({0})", f"{_ELEMENTARY} sign"),
        **{name: f"np.arc{name[1:]}({{0}})" for name in _INVERSES.split()},
        **_alike("special.NAME({0})", "gamma erf erfc"),
        "loggamma": "special.gammaln({0})",
        "hyp1f1": "special.hyp1f1({0}, {1}, {2})",
        "incomplete_beta": "special.betainc({0}, {1}, {2})",
        "hypot": "np.hypot({0}, {1})",
        "Abs": "abs({0})",
        "Max": "np.maximum({0}, {1})",
        "Min": "np.minimum({0}, {1})",
        "Infinity": "np.inf",
        "Pi": "np.pi",
        "Exp1": "np.e",
    },
    imports={"np": "import numpy as np", "special": "from scipy import special"},
    is_float64=True,
)

MATH = Target(
    name="math",
    number_type="float",
    literal="{0}",
    spelling={
        **_alike("math.NAME({0})", f"{_ELEMENTARY} {_INVERSES} gamma erf erfc"),
        "loggamma": "math.lgamma({0})",
        "hypot": "math.hypot({0}, {1})",
        "Abs": "abs({0})",
        "Max": "max({0}, {1})",
        "Min": "min({0}, {1})",
        "Pi": "math.pi",
        "Exp1": "math.e",
    },
    imports={"math": "import math"},
    is_float64=True,
)
