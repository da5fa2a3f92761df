"""The names that an expression may use."""

import unicodedata
from typing import Any

import sympy as sp

from haarlab.proof.functions import hyp1f1, hyp2f1, hyperu

CONSTANTS: dict[str, sp.Expr] = {
    "pi": sp.pi,
    "Pi": sp.pi,
    "E": sp.E,
    "I": sp.I,
    "EulerGamma": sp.EulerGamma,
    "Catalan": sp.Catalan,
    "GoldenRatio": sp.GoldenRatio,
    **dict.fromkeys(("oo", "inf", "Inf", "infinity", "Infinity", "∞"), sp.oo),
}

_BY_ARGUMENT_COUNT = {
    (1,): """exp sin cos tan cot sec csc asin acos atan acot sinh cosh tanh coth sech csch asinh
        acosh atanh Abs sign floor ceiling frac re im conjugate sinc Heaviside gamma loggamma
        digamma trigamma factorial factorial2 erf erfc erfi erfinv erfcinv Ei Si Ci Shi Chi li
        fresnels fresnelc LambertW airyai airybi elliptic_k elliptic_e fibonacci catalan""",
    (1, 2): "log zeta harmonic",
    (2,): """atan2 beta binomial RisingFactorial FallingFactorial polygamma lowergamma uppergamma
        expint polylog besseli besselj besselk bessely legendre hermite laguerre chebyshevt
        chebyshevu""",
    (3,): "assoc_laguerre gegenbauer",
    (4,): "betainc betainc_regularized",
    tuple(range(2, 9)): "Max Min",
}

#: Each function's SymPy class, and how many arguments it may have.
FUNCTIONS: dict[str, tuple[Any, tuple[int, ...]]] = {
    **{
        name: (getattr(sp, name), counts)
        for counts, names in _BY_ARGUMENT_COUNT.items()
        for name in names.split()
    },
    "sqrt": (sp.sqrt, (1,)),
    "cbrt": (sp.cbrt, (1,)),
    "root": (sp.root, (2,)),
    "Pow": (sp.Pow, (2,)),
    "hyp1f1": (hyp1f1, (3,)),
    "hyp2f1": (hyp2f1, (4,)),
    "hyperu": (hyperu, (3,)),
}

#: Calls whose arguments are not all plain expressions.
FORMS = ("Integral", "Sum", "Product", "Derivative", "Limit", "Piecewise", "Rational", "S", "hyper")

ALIASES = {
    "ln": "log",
    "pow": "Pow",
    "abs": "Abs",
    "max": "Max",
    "min": "Min",
    "ceil": "ceiling",
    "sgn": "sign",
    "√": "sqrt",
    "Gamma": "gamma",
    "Beta": "beta",
    "lgamma": "loggamma",
    "gammaln": "loggamma",
    "choose": "binomial",
    "comb": "binomial",
    "psi": "digamma",
    "rf": "RisingFactorial",
    "ff": "FallingFactorial",
    "integrate": "Integral",
    "integral": "Integral",
    "summation": "Sum",
    "sum": "Sum",
    "product": "Product",
    "diff": "Derivative",
    "limit": "Limit",
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
}

#: Familiar functions that SymPy lacks. Each names x once, so that nesting cannot multiply the text.
DEFINED = {
    "log2": "log(x, 2)",
    "log10": "log(x, 10)",
    "log1p": "log(1 + x)",
    "expm1": "exp(x) - 1",
    "logit": "-log(1/x - 1)",
    **dict.fromkeys(("expit", "sigmoid"), "1/(1 + exp(-x))"),
    **dict.fromkeys(("Phi", "normcdf", "pnorm"), "erfc(-x/sqrt(2))/2"),
    **dict.fromkeys(("phi", "normpdf", "dnorm"), "exp(-x^2/2)/sqrt(2*pi)"),
}


def spelt_out(name: str) -> str:
    """One spelling for each name: λ, lamda and lambda are the same, and so are σ₁ and sigma1."""
    letters = map(_letter_spelt_out, unicodedata.normalize("NFKC", name))
    return "".join(letters).replace("lamda", "lambda").replace("Lamda", "Lambda")


def _letter_spelt_out(letter: str) -> str:
    match unicodedata.name(letter, "").split():
        case ["GREEK", "SMALL", "LETTER", name]:
            return name.lower()
        case ["GREEK", "CAPITAL", "LETTER", name]:
            return name.title()
    return letter
