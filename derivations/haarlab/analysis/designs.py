"""The three tests. Each lays out its columns, with the effect's column last, and runs them."""

from collections.abc import Sequence
from decimal import Decimal, InvalidOperation

import numpy as np

from haarlab.analysis.result import Analysis
from haarlab.analysis.run import Design, run
from haarlab.analysis.sample import load
from haarlab.analysis.wording import alternative_in_words, null_in_words
from haarlab.datafiles import Data
from haarlab.errors import InputError
from haarlab_numerics.process import Hypotheses

# A float means the decimal that it prints as, like a number in the file.
Number = int | float | str | Decimal


def t_test(
    data: Data,
    column: str,
    *,
    paired: str | None = None,
    group: str | None = None,
    levels: Sequence[str] | None = None,
    mu: Number = 0,
    delta: Number | None = None,
    delta0: Number = 0,
    prior: str | None = None,
    scale: Number | None = None,
    alternative: str | None = None,
    alpha: float = 0.05,
    digits: int | None = None,
    decimal: str | None = None,
) -> Analysis:
    """The anytime-valid t-test on a CSV file, a data frame or a dict of columns.

    One sample tests the mean of `column` against `mu`; `paired` does so for `column - paired`.
    `group` compares two groups: the first of `levels`, or in sorted order, less the second.
    Give the effect size `delta`, or a `prior` on it with its `scale`, as in
    `haarlab_numerics.process.Hypotheses`. `digits` certifies the final value.
    """
    hypotheses, origin = _hypotheses(delta, delta0, prior, scale, alternative), _number("mu", mu)
    if group is None and levels is not None:
        raise InputError("levels goes with a group column.")
    if group is not None and (paired is not None or origin):
        raise InputError("A two-sample test takes neither a paired column nor mu.")
    sample = load(data, [column] if paired is None else [column, paired], group, decimal)
    if group is None:
        outcome = sample.variable(column, paired, origin)
        variables = [outcome, sample.constant()]
        title = f"{'One-sample' if paired is None else 'Paired'} t-test of {outcome.label}"
        effect = f"(mean - {origin})" if origin else "mean"
    else:
        chosen = None if levels is None else [str(level) for level in levels]
        sample, (first, second) = sample.two_groups(group, chosen)
        outcome = sample.variable(column, origin=None)
        variables = [sample.constant(), outcome, sample.indicator(group, first)]
        title = f"Two-sample t-test of {column!r} by {group!r}, with equal variances"
        effect = f"(mean in {first!r} - mean in {second!r})"
    words = null_in_words(hypotheses), alternative_in_words(hypotheses)
    design = Design(title, f"{effect} / standard deviation", *words, variables, [hypotheses])
    return run(design, sample, alpha, digits)


def regression_test(
    data: Data,
    response: str,
    predictor: str,
    covariates: Sequence[str] = (),
    *,
    intercept: bool = True,
    delta: Number | None = None,
    delta0: Number = 0,
    prior: str | None = None,
    scale: Number | None = None,
    alternative: str | None = None,
    alpha: float = 0.05,
    digits: int | None = None,
    decimal: str | None = None,
) -> Analysis:
    """The anytime-valid test of one coefficient in a linear model. Keywords are as in `t_test`.

    The effect is the predictor's coefficient over the errors' standard deviation, so it
    depends on the predictor's unit.
    """
    hypotheses = _hypotheses(delta, delta0, prior, scale, alternative)
    names = [*_names(covariates), response, predictor]
    sample = load(data, names, None, decimal)
    origin = None if intercept else Decimal(0)
    variables = [sample.constant()] * intercept + [sample.variable(n, None, origin) for n in names]
    given = ", ".join(variable.label for variable in variables[:-2]) or "nothing else"
    design = Design(
        f"Regression of {response!r} on {predictor!r}, given {given}",
        f"coefficient of {predictor!r} / standard deviation of the errors",
        null_in_words(hypotheses),
        alternative_in_words(hypotheses),
        variables,
        [hypotheses],
    )
    return run(design, sample, alpha, digits)


def lower_triangular_test(
    data: Data,
    columns: Sequence[str],
    *,
    delta: Number | Sequence[Number],
    delta0: Number | Sequence[Number] = 0,
    mu: Number | Sequence[Number] = 0,
    alpha: float = 0.05,
    digits: int | None = None,
    decimal: str | None = None,
) -> Analysis:
    """The anytime-valid test of a mean vector against `mu`. The order of `columns` matters.

    The effect is the inverse of the covariance's Cholesky factor times (mean - mu). Each of
    `delta`, `delta0` and `mu` is one number for each column, or one for all.
    """
    names = _names(columns)
    if not names:
        raise InputError("Name at least one column.")
    effects, nulls, origins = (
        _vector(name, value, len(names))
        for name, value in (("delta", delta), ("delta0", delta0), ("mu", mu))
    )
    sample = load(data, names, None, decimal)
    variables = [sample.variable(n, None, origin) for n, origin in zip(names, origins, strict=True)]
    mean = f"(mean - {_tuple(origins)})" if any(origins) else "mean"
    design = Design(
        f"Lower-triangular test of {', '.join(map(repr, names))}, in that order",
        f"inverse Cholesky factor of the covariance, times {mean}",
        f"the effect is {_tuple(nulls)}",
        f"the effect is {_tuple(effects)}",
        [*variables, sample.constant()],
        [Hypotheses(*pair) for pair in zip(effects, nulls, strict=True)],
    )
    return run(design, sample, alpha, digits)


def _hypotheses(
    delta: Number | None,
    delta0: Number,
    prior: str | None,
    scale: Number | None,
    alternative: str | None,
) -> Hypotheses:
    return Hypotheses(
        None if delta is None else _number("delta", delta),
        _number("delta0", delta0),
        prior,
        None if scale is None else _number("scale", scale),
        alternative,
    )


def _number(name: str, value: Number) -> Decimal:
    try:
        number = Decimal(str(value))
    except InvalidOperation:
        raise InputError(f"{name} must be a decimal number, not {value!r}.") from None
    if not number.is_finite() or abs(number.adjusted()) > 100:
        raise InputError(f"{name} is out of range: sizes run from 1e-100 to 1e100.")
    return number


def _vector(name: str, value: Number | Sequence[Number], size: int) -> list[Decimal]:
    numbers = [_number(name, entry) for entry in np.array(value, dtype=object).ravel()]
    if len(numbers) not in (1, size):
        raise InputError(f"{name} has {len(numbers)} numbers, but there are {size} columns.")
    return numbers * (size // len(numbers))


def _names(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _tuple(numbers: list[Decimal]) -> str:
    return f"({', '.join(map(str, numbers))})"
