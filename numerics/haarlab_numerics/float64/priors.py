"""The t-test under a prior on the effect, or under one half of it.

A half that the data point against has a small e-statistic, and gets a method of its own. The half
that they point along is then twice the whole less that, which cancels nothing.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from numpy.typing import ArrayLike

from haarlab_numerics.errors import DomainError
from haarlab_numerics.float64 import cauchy, normal
from haarlab_numerics.float64.backends import Backend, Floats, Kernel, amend
from haarlab_numerics.float64.elementwise import FEW, HUGE, Evaluator
from haarlab_numerics.generated import domains_numpy as domains

_SIDES = {"greater": 1, "less": -1}


def log_e_t_gaussian(
    t: ArrayLike, df: ArrayLike, n_eff: ArrayLike, scale: ArrayLike, alternative: str = "two-sided"
) -> Any:
    """The log e-statistic of the t-test under a normal prior with standard deviation `scale`.

    The alternatives "greater" and "less" keep one half of the prior.
    """
    return _choose(_GAUSSIAN, alternative)(t, df, n_eff, scale)


def log_e_t_moment(
    t: ArrayLike, df: ArrayLike, n_eff: ArrayLike, scale: ArrayLike, alternative: str = "two-sided"
) -> Any:
    """As `log_e_t_gaussian`, with that normal density times delta² / scale²."""
    return _choose(_MOMENT, alternative)(t, df, n_eff, scale)


def log_e_t_cauchy(
    t: ArrayLike, df: ArrayLike, n_eff: ArrayLike, scale: ArrayLike, alternative: str = "two-sided"
) -> Any:
    """As `log_e_t_gaussian`, with the Cauchy prior of that scale."""
    return _choose(_CAUCHY, alternative)(t, df, n_eff, scale)


def _choose(evaluators: dict[str, Evaluator], alternative: str) -> Evaluator:
    if not isinstance(alternative, str) or alternative not in evaluators:
        raise DomainError(
            f"alternative must be 'two-sided', 'greater' or 'less', not {alternative!r}."
        )
    return evaluators[alternative]


def _one_sided(whole: Kernel, against: Kernel, side: int, on: Backend, *values: Floats) -> Floats:
    def along(on: Backend, small: Floats, *values: Floats) -> Floats:
        return on.t_test.other_side(whole(on, *values), small)

    small = against(on, *values)
    return amend(on, small, side * values[0] > 0, along, small, *values)


def _normal_in_range(t: Floats, df: Floats, n_eff: Floats, scale: Floats) -> Any:
    return df <= HUGE, n_eff <= HUGE, scale <= HUGE**3


def _cauchy_in_range(t: Floats, df: Floats, n_eff: Floats, scale: Floats) -> Any:
    return (df <= HUGE,)


def _evaluators(
    name: str,
    whole: Kernel,
    against: Kernel,
    in_range: Callable[..., Any] = _normal_in_range,
    few: int = FEW,
) -> dict[str, Evaluator]:
    kernels = {"two-sided": whole} | {
        alternative: partial(_one_sided, whole, against, side)
        for alternative, side in _SIDES.items()
    }
    return {
        alternative: Evaluator(name, kernel, domains.prior, in_range, (alternative,), few=few)
        for alternative, kernel in kernels.items()
    }


_GAUSSIAN = _evaluators("log_e_t_gaussian", partial(normal.whole, 0), partial(normal.against, 0))
_MOMENT = _evaluators("log_e_t_moment", partial(normal.whole, 2), partial(normal.against, 2))
# A quadrature takes arrays even for one value.
_CAUCHY = _evaluators("log_e_t_cauchy", cauchy.whole, cauchy.against, _cauchy_in_range, few=0)
