"""Arb balls that provably contain the value.

A ball's relative radius is below 10^-digits. Where the value cannot be separated from 0, its
absolute radius is. Every argument means exactly the number given: 0.1 is the float, and "0.1"
is one tenth. docs/methods.md has the methods and their error bounds.
"""

from collections.abc import Mapping

from haarlab_numerics.ball import problems
from haarlab_numerics.ball.precision import MAX_DIGITS, TIME_LIMIT, enclose, evaluator
from haarlab_numerics.ball.rounding import round_to_decimal, to_decimal

__all__ = [
    "MAX_DIGITS",
    "TIME_LIMIT",
    "decimal",
    "log_chi_mgf",
    "log_e_hotelling",
    "log_e_lower_triangular",
    "log_e_regression",
    "log_e_t",
    "log_e_t_cauchy",
    "log_e_t_gaussian",
    "log_e_t_moment",
    "log_e_t_two_sided",
    "nct_logpdf",
    "to_decimal",
]

log_chi_mgf = evaluator(problems.log_chi_mgf, enclose, __name__)
log_e_t = evaluator(problems.log_e_t, enclose, __name__)
log_e_t_two_sided = evaluator(problems.log_e_t_two_sided, enclose, __name__)
log_e_t_gaussian = evaluator(problems.log_e_t_gaussian, enclose, __name__)
log_e_t_cauchy = evaluator(problems.log_e_t_cauchy, enclose, __name__)
log_e_t_moment = evaluator(problems.log_e_t_moment, enclose, __name__)
log_e_lower_triangular = evaluator(problems.log_e_lower_triangular, enclose, __name__)
log_e_regression = evaluator(problems.log_e_regression, enclose, __name__)
log_e_hotelling = evaluator(problems.log_e_hotelling, enclose, __name__)
nct_logpdf = evaluator(problems.nct_logpdf, enclose, __name__)


def decimal(function: str, arguments: Mapping[str, object], digits: int = 50) -> str:
    """The value of the named function, correctly rounded to `digits` significant digits.

    >>> decimal("log_chi_mgf", {"k": 1000, "a": -10}, digits=20)
    '-292.46793862439226652'
    """
    return round_to_decimal(getattr(problems, function)(**arguments), digits)
