"""Hypotheses and e-values in words."""

import decimal
import math
from decimal import Decimal

from haarlab_numerics.process import Hypotheses

PRIOR_NAMES = {"gaussian": "normal", "cauchy": "Cauchy", "moment": "normal-moment"}
SIDES = {"two-sided": "is not 0", "greater": "is positive", "less": "is negative"}


def null_in_words(hypotheses: Hypotheses) -> str:
    """What the null says of the effect."""
    return f"the effect is {hypotheses.delta0}"


def alternative_in_words(hypotheses: Hypotheses) -> str:
    """What the alternative says of the effect."""
    name, arguments = hypotheses.evaluator
    if hypotheses.prior:
        side, prior = SIDES[arguments["alternative"]], PRIOR_NAMES[hypotheses.prior]
        return f"the effect {side}, with a {prior} prior of scale {hypotheses.scale}"
    if name == "log_e_t":
        return f"the effect is {arguments['delta']}"
    return f"the effect is {arguments['delta']} or -{arguments['delta']}, with equal weights"


def e_in_digits(log_e: float) -> str:
    """exp(log_e), also where no float can hold it, to the digits that a float's log supports."""
    if abs(log_e) < 700:
        return f"{math.exp(log_e):.7g}"
    if abs(log_e) > 1e11:
        return f"exp({log_e:.10g})"
    digits = min(7, 12 - math.ceil(math.log10(abs(log_e))))
    context = decimal.Context(digits, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)
    return f"{context.exp(Decimal(log_e)):e}"
