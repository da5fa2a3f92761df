"""Each function's arguments, read exactly and checked, as a problem that Arb can work on.

A value that is 0, or another fraction, is recognised here, because no precision would show it.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from flint import arb, fmpq

from haarlab_numerics.ball import cauchy, special
from haarlab_numerics.ball.chi import log_mgf
from haarlab_numerics.ball.exact import (
    MAX_EXPONENT,
    Exact,
    is_infinite,
    is_unit_product,
    outside,
    read,
)
from haarlab_numerics.ball.precision import Problem, Rational
from haarlab_numerics.errors import PrecisionError
from haarlab_numerics.generated import closed_forms_arb as closed
from haarlab_numerics.generated import enclosures_arb as parts
from haarlab_numerics.generated import enclosures_math

Number = Any  # Whatever `exact.exact` reads.
Array = Any  # A sequence or NumPy array of those.

_PLAIN = (float, int)
_ZERO: Problem = arb
_CAUCHY_DF_DIGITS = 50  # Each one adds to the precision of every node of the quadrature.


def log_chi_mgf(k: Number, a: Number) -> Problem:
    """log E exp(a R), where R is chi with k > 0 degrees of freedom."""
    # Arb takes floats as they are, and reading them would cost as much as an easy point.
    if not (type(k) in _PLAIN and type(a) in _PLAIN and 0 < k < 1e300 and abs(a) < 1e300):
        k, a = read("log_chi_mgf", k=k, a=a)
    return lambda: log_mgf(arb(k), arb(a))


def log_e_t(t: Number, df: Number, n_eff: Number, delta: Number, delta0: Number = 0) -> Problem:
    """The t-test's log e-statistic, for the effect `delta` against `delta0`."""
    t, df, n_eff, delta, delta0 = _read_t("log_e_t", t, df, n_eff, delta=delta, delta0=delta0)
    if delta == delta0:
        return _ZERO
    if t == 0:
        return _untilted(n_eff, delta, delta0)
    if df == 0 and _both_along(t, delta, delta0):
        return _by_sign(n_eff, delta, delta0)

    def problem() -> arb:
        at = partial(closed.log_e_t, _direction(t, df), arb(df), arb(n_eff))
        return at(arb(delta), log_mgf) - at(arb(delta0), log_mgf)

    return problem


def log_e_t_two_sided(t: Number, df: Number, n_eff: Number, delta: Number) -> Problem:
    """The t-test's log e-statistic, with half the prior mass on each of delta and -delta."""
    t, df, n_eff, delta = _read_t("log_e_t_two_sided", t, df, n_eff, delta=delta)
    if delta == 0 or df == 0:
        return _ZERO
    if t == 0:
        return _untilted(n_eff, delta)

    def problem() -> arb:
        at = partial(closed.log_e_t, _direction(abs(t), df), arb(df), arb(n_eff))
        along, against = at(arb(abs(delta)), log_mgf), at(arb(-abs(delta)), log_mgf)
        return parts.log_mean(along, against)

    return problem


def log_e_t_gaussian(
    t: Number, df: Number, n_eff: Number, scale: Number, alternative: str = "two-sided"
) -> Problem:
    """The t-test's log e-statistic, for a normal prior with standard deviation `scale`."""
    powers = enclosures_math.log_e_t_gaussian_powers
    forms = (closed.log_e_t_gaussian, parts.log_e_t_gaussian_along, parts.log_e_t_gaussian_against)
    return _normal_prior("log_e_t_gaussian", powers, *forms, t, df, n_eff, scale, alternative)


def log_e_t_moment(
    t: Number, df: Number, n_eff: Number, scale: Number, alternative: str = "two-sided"
) -> Problem:
    """The t-test's log e-statistic, for that normal density times delta^2 / scale^2."""
    powers = enclosures_math.log_e_t_moment_powers
    forms = (closed.log_e_t_moment, parts.log_e_t_moment_along, parts.log_e_t_moment_against)
    return _normal_prior("log_e_t_moment", powers, *forms, t, df, n_eff, scale, alternative)


def log_e_t_cauchy(
    t: Number, df: Number, n_eff: Number, scale: Number, alternative: str = "two-sided"
) -> Problem:
    """The t-test's log e-statistic, for a Cauchy prior. It is infinite at t = inf if df >= 1."""
    t, df, n_eff, scale, side = _read_prior("log_e_t_cauchy", t, df, n_eff, scale, alternative)
    if df == 0 and side == 0:
        return _ZERO
    if is_infinite(t) and df >= 1 and side >= 0:
        return arb.pos_inf
    if df > 10**_CAUCHY_DF_DIGITS or n_eff * scale * scale * 10**MAX_EXPONENT < 1:
        raise PrecisionError(
            f"The Cauchy prior takes df up to 1e{_CAUCHY_DF_DIGITS}, "
            f"and n_eff scale^2 down to 1e-{MAX_EXPONENT}."
        )
    rest = 0 if is_infinite(t) else parts.direction_rest(t, df)

    def problem() -> arb:
        k, u, s = arb(df + 1), _direction(abs(t), df), arb(n_eff * scale * scale).sqrt()
        if side == 0:
            return cauchy.two_sided(k, u, arb(rest), s).log()
        against = cauchy.against(k, -u, s)
        return (against if side < 0 else 2 * cauchy.two_sided(k, u, arb(rest), s) - against).log()

    return problem


def log_e_lower_triangular(x: Array, delta: Array, delta0: Array = 0) -> Problem:
    """The log e-statistic of n by d normal data under the lower-triangular group."""
    import numpy as np

    from haarlab_numerics.ball import gram

    name = "log_e_lower_triangular"
    x = gram.columns(x, "x")
    n, d = x.shape
    if not n >= d > 0:
        raise outside(name, f"x is {n} by {d}, so it is rank-deficient")
    effects = []
    for label, given in (("delta", delta), ("delta0", delta0)):
        vector = gram.columns(given, label)
        if vector.shape not in ((1, 1), (d, 1)):
            raise outside(name, f"{label} does not have one entry for each of {d} columns")
        effects.append(gram.rationals(np.broadcast_to(vector, (d, 1))))
    rows = gram.residual_products([x, np.ones((n, 1))])[:d]
    if len(rows) < d:
        raise outside(name, f"x is rank-deficient: column {len(rows) + 1} adds nothing new")

    terms, earlier = [], fmpq(0)
    for i, (row, effect, null) in enumerate(zip(rows, *effects, strict=True)):
        if effect != null:
            terms.append((n - i, effect, null, row[-1], row[0], earlier))
        earlier += row[-1] ** 2 / row[0]

    def total(number: Callable[[Any], Any], root: Callable[[Any], Any], mgf: Any) -> Any:
        value = number(0)
        for k, effect, null, inner, norm, earlier in terms:
            at = partial(closed.lower_triangular_term, number(k), number(n))
            rest = (number(inner) / root(number(norm)), number(earlier), mgf)
            value += at(number(effect), *rest) - at(number(null), *rest)
        return value

    if len(terms) == 1:
        k, effect, null, inner, norm, _ = terms[0]
        if k == 1 and _both_along(inner, effect, null):
            return _by_sign(inner**2 / norm, effect, null)
    if all(term[3] == 0 for term in terms):  # Then L drops out, and the value is rational.
        return Rational(total(fmpq, fmpq, lambda k, a: 0))
    return partial(total, arb, arb.sqrt, log_mgf)


def log_e_regression(y: Array, x: Array, z: Array, delta: Number, delta0: Number = 0) -> Problem:
    """The log e-statistic for the coefficient of x. z is n by d and holds any intercept."""
    from haarlab_numerics.ball import gram

    name = "log_e_regression"
    delta, delta0 = read(name, delta=delta, delta0=delta0)
    y, x, z = gram.columns(y, "y"), gram.columns(x, "x"), gram.columns(z, "z")
    n, d = len(y), z.shape[1] if z.size else 0
    if y.shape != (n, 1) or x.shape != (n, 1) or (d and len(z) != n):
        shapes = ", ".join("{} by {}".format(*array.shape) for array in (y, x, z))
        raise outside(name, f"y, x and z do not fit together: they are {shapes}")
    if n <= d:
        raise outside(name, f"{n} rows are too few: y and z together are rank-deficient")
    rows = gram.residual_products([z, y, x] if d else [y, x])
    if len(rows) < d:
        raise outside(name, f"z is rank-deficient: column {len(rows) + 1} adds nothing new")
    if len(rows) == d:
        raise outside(name, "z fits y exactly: together they are rank-deficient")
    y_norm, inner = rows[d]
    x_norm = inner**2 / y_norm + (rows[d + 1][0] if len(rows) > d + 1 else 0)
    if delta == delta0:
        return _ZERO
    if inner == 0:
        return _untilted(x_norm, delta, delta0)
    if n - d == 1 and _both_along(inner, delta, delta0):
        return _by_sign(x_norm, delta, delta0)

    def problem() -> arb:
        at = partial(closed.log_e_regression, arb(n - d), arb(x_norm), inner / arb(y_norm).sqrt())
        return at(arb(delta), log_mgf) - at(arb(delta0), log_mgf)

    return problem


def log_e_hotelling(t2: Number, n: Number, d: Number, gamma: Number) -> Problem:
    """The log likelihood ratio of Hotelling's T-squared, for a squared effect `gamma` against 0."""
    t2, n, d, gamma = read("log_e_hotelling", t2=t2, n=n, d=d, gamma=gamma)
    if not n > d:
        raise outside("log_e_hotelling", "n must be above d")
    if t2 == 0:
        return _untilted(n * gamma, 1)
    y2 = n if is_infinite(t2) else closed.hotelling_y2(t2, n)
    return lambda: parts.log_e_hotelling(arb(y2), arb(n), arb(d), arb(gamma), special.hyp1f1)


def nct_logpdf(t: Number, df: Number, nc: Number) -> Problem:
    """The log density of the noncentral t distribution."""
    t, df, nc = read("nct_logpdf", t=t, df=df, nc=nc)
    if is_infinite(t):
        return arb.neg_inf
    return lambda: closed.nct_logpdf(arb(t), arb(df), arb(nc), log_mgf)


def _read_t(function: str, t: Number, df: Number, n_eff: Number, **others: Any) -> list[Exact]:
    values = read(function, t=t, df=df, n_eff=n_eff, **others)
    if values[0] == 0 and values[1] == 0:
        raise outside(function, "t and df cannot both be 0")
    return values


def _read_prior(
    function: str, t: Number, df: Number, n_eff: Number, scale: Number, alternative: str
) -> list[Exact]:
    """The last is 1 if t points along the prior, -1 if against it, and 0 if sides do not count."""
    t, df, n_eff, scale, _ = _read_t(function, t, df, n_eff, scale=scale, alternative=alternative)
    if alternative == "two-sided" or t == 0:
        return [t, df, n_eff, scale, 0]
    return [t, df, n_eff, scale, 1 if (t > 0) == (alternative == "greater") else -1]


def _direction(t: Exact, df: Exact) -> arb:
    if is_infinite(t) or df == 0:
        return arb(1 if t > 0 else -1)
    return closed.t_direction(arb(t), arb(df))


def _untilted(n_eff: Exact, delta: Exact, delta0: Exact = 0) -> Problem:
    """The data are at right angles to the effect, so L drops out and the value is rational."""
    form: Callable[..., Exact] = closed.log_e_regression  # Printed arithmetic takes fractions too.
    at = partial(form, 0, n_eff, 0)
    return Rational(fmpq(at(delta, lambda k, a: 0) - at(delta0, lambda k, a: 0)))


def _both_along(t: Exact, delta: Exact, delta0: Exact) -> bool:
    return min(delta, delta0) > 0 if t > 0 else t < 0 and max(delta, delta0) < 0


def _by_sign(n_eff: Exact, delta: Exact, delta0: Exact) -> Problem:
    """Only a sign is seen. If both effects make it nearly certain, the value can be 1e-20000."""

    def problem() -> arb:
        at = partial(parts.log_sign_probability, arb(n_eff))
        return at(arb(abs(delta))) - at(arb(abs(delta0)))

    return problem


def _normal_prior(
    function: str,
    powers: Callable[..., tuple[Exact, ...]],
    two_sided: Callable[..., arb],
    along: Callable[..., arb],
    against: Callable[..., arb],
    *arguments: Any,
) -> Problem:
    t, df, n_eff, scale, side = _read_prior(function, *arguments)
    if df == 0 and side == 0:
        return _ZERO

    def problem() -> arb:
        u, rest = _direction(abs(t), df), (arb(df), arb(n_eff), arb(scale * scale))
        if side != 0:
            return (along if side > 0 else against)(side * u, *rest, special.incomplete_beta)
        value = two_sided(u, *rest)
        if value.contains(0):
            square = 1 if is_infinite(t) else 1 - parts.direction_rest(t, df)
            if is_unit_product(powers(square, df, n_eff, scale * scale)):
                return arb(0)
        return value

    return problem
