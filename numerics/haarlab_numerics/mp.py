"""mpmath numbers whose digits are all right.

Each is the midpoint of a proven ball, so narrow that the number and the true value round to the
same decimal of `digits` digits. It is a plain `mpmath.mpf` that keeps all its bits, whatever
`mp.dps` is: print it with `mpmath.nstr(value, digits)`. Arguments are read as in `hn.ball`.

The closed forms as they are stated, in plain mpmath, are in `generated.closed_forms_mpmath`.
"""

import mpmath

from haarlab_numerics.ball import problems
from haarlab_numerics.ball.precision import Problem, evaluator
from haarlab_numerics.ball.rounding import settle


def _to_mpf(problem: Problem, digits: int) -> mpmath.mpf:
    ball, bits, _ = settle(problem, digits)
    if not ball.is_finite():
        return mpmath.mpf(float(ball))
    mantissa, exponent = ball.mid().man_exp()
    return mpmath.mpf((int(mantissa), int(exponent)), prec=bits, rounding="n")


log_chi_mgf = evaluator(problems.log_chi_mgf, _to_mpf, __name__)
log_e_t = evaluator(problems.log_e_t, _to_mpf, __name__)
log_e_t_two_sided = evaluator(problems.log_e_t_two_sided, _to_mpf, __name__)
log_e_t_gaussian = evaluator(problems.log_e_t_gaussian, _to_mpf, __name__)
log_e_t_cauchy = evaluator(problems.log_e_t_cauchy, _to_mpf, __name__)
log_e_t_moment = evaluator(problems.log_e_t_moment, _to_mpf, __name__)
log_e_lower_triangular = evaluator(problems.log_e_lower_triangular, _to_mpf, __name__)
log_e_regression = evaluator(problems.log_e_regression, _to_mpf, __name__)
log_e_hotelling = evaluator(problems.log_e_hotelling, _to_mpf, __name__)
nct_logpdf = evaluator(problems.nct_logpdf, _to_mpf, __name__)
