"""Each closed form as its claim states it, with no care for cancellation."""

from collections.abc import Iterator, Sequence
from functools import cache

import sympy as sp

from haarlab.codegen import ARB, MPMATH, Formula
from haarlab.proof import INDICES, Claim
from haarlab.proof.functions import log_chi_mgf
from haarlab.proof.matrices import Entry, norm2
from haarlab.report.text import domain_text
from haarlab.results.p1 import chi, hotelling, regression
from haarlab.results.p1.lower_triangular import likelihood_ratio
from haarlab.results.p1.t_tests import cauchy_prior, noncentral_t, t_priors, t_test


@cache
def formulas() -> tuple[Formula, ...]:
    return (*_chi(), *_t_test(), *_priors(), *_raw_data(), *_hotelling())


def _formula(
    name: str, arguments: Sequence[sp.Symbol], value: sp.Expr, claim: Claim, description: str
) -> Formula:
    """The claim's own names serve for whatever is not an argument."""
    names = {s: meaning for s, meaning in claim.identity.names.items() if s not in arguments}
    domain = domain_text(claim.identity.domain)
    return Formula(name, arguments, value, claim.id, description, domain, names, (MPMATH, ARB))


def _log(claim: Claim) -> sp.Expr:
    """The log of a closed form, factor by factor, so that nothing overflows."""
    right = claim.identity.right
    total = sp.S.Zero
    for factor in sp.Mul.make_args(right):
        base, power = factor.as_base_exp()
        total += power * (sp.loggamma(*base.args) if base.func is sp.gamma else sp.log(base))
    return total


def _chi() -> Iterator[Formula]:
    for name, claim, how in (
        ("chi_mgf_1f1", chi.mgf_1f1, "Kummer"),
        ("chi_mgf_u", chi.mgf_u, "Tricomi"),
    ):
        description = f"E exp(a R) for a chi variable R, by {how}'s function. Its log is L(k, a)."
        yield _formula(name, (chi.k, chi.a), claim.identity.right, claim, description)


def _t_test() -> Iterator[Formula]:
    t, df, n_eff, delta, u = t_test.t, t_test.df, t_test.n_eff, t_test.delta, t_priors.u
    claim = t_priors.two_sided
    direction = claim.identity.names[u].subs(t_priors.df, df)
    yield _formula("t_direction", (t, df), direction, claim, "u, which is ±1 where t is infinite.")
    arguments = (u, t_priors.df, n_eff, delta)
    yield _formula(
        "log_e_t_two_sided", arguments, _log(claim), claim, "Half the mass on each of ±delta."
    )

    claim = t_test.haar_integral
    value = _log(claim).subs(t_test.delta0, 0)
    value = value.replace(log_chi_mgf, lambda k, a: log_chi_mgf(k, a * u / direction))
    yield _formula("log_e_t", (u, df, n_eff, delta), value, claim, "The t-test, delta against 0.")

    claim, nc = noncentral_t.density, noncentral_t.nc
    yield _formula("nct_logpdf", (t, df, nc), _log(claim), claim, "The noncentral t log density.")


def _priors() -> Iterator[Formula]:
    arguments = (t_priors.u, t_priors.df, t_priors.n_eff, t_priors.variance)
    for prior in ("gaussian", "moment"):
        for suffix, part in (
            ("", "the {} prior"),
            ("_against", "the positive half of the {} prior, for u <= 0"),
            ("_along", "the positive half of the {} prior, for u >= 0"),
        ):
            claim = getattr(t_priors, prior + suffix)
            description = f"The t-test under {part.format(prior)}."
            yield _formula(f"log_e_t_{prior}{suffix}", arguments, _log(claim), claim, description)

    claim, scale = cauchy_prior.scale_mixture, cauchy_prior.scale
    yield _formula(
        "cauchy_density", (t_test.delta, scale), claim.identity.right, claim, "The Cauchy prior."
    )
    yield _formula(
        "cauchy_mixing_density",
        (t_priors.variance, scale),
        claim.identity.left.function / t_priors.normal_prior(),
        claim,
        "The law of the variance under which the normal prior becomes the Cauchy prior.",
    )


def _raw_data() -> Iterator[Formula]:
    claim, delta = regression.likelihood_ratio, regression.delta
    yield _formula(
        "log_e_regression",
        (regression.k, regression.norm, regression.inner, delta),
        _log(claim).subs(regression.delta0, 0),
        claim,
        "Regression, delta against 0. With r for a residual on z, k = n - d, norm = |r_x|^2 and "
        "inner = <r_x, r_y> / |r_y|.",
    )

    # The exponent is a sum over the coordinates, and so is the squared length in it.
    claim, i, n = likelihood_ratio.product, INDICES[0], likelihood_ratio.n
    (exponent,) = claim.identity.right.args
    rows, length = exponent.as_independent(likelihood_ratio.delta0)[0].as_independent(sp.Sum)[::-1]
    (inner_sum,) = rows.function.atoms(sp.Sum)
    k, (y, earlier) = regression.k, sp.symbols("y earlier", real=True)
    one_coordinate = {
        norm2(likelihood_ratio.delta): delta**2,
        Entry(likelihood_ratio.delta, i): delta,
        Entry(likelihood_ratio.y, i): y,
        inner_sum: earlier,
        n - i + 1: k,
    }
    yield _formula(
        "lower_triangular_term",
        (k, n, delta, y, earlier),
        length.xreplace(one_coordinate) + rows.function.xreplace(one_coordinate),
        claim,
        "Term i of the log e-statistic against 0. Here k = n - i + 1, delta and y are entries i, "
        "and earlier is the sum of the squares of y before entry i.",
    )


def _hotelling() -> Iterator[Formula]:
    claim, y2, n = hotelling.likelihood_ratio, hotelling.y2, hotelling.n
    length = claim.identity.names[y2]
    yield _formula(
        "hotelling_y2", (hotelling.t2, n), length, claim, "y2, which is n at infinite t2."
    )
    arguments = (y2, n, hotelling.d, hotelling.gamma)
    yield _formula("log_e_hotelling", arguments, _log(claim), claim, "The log ratio of T^2.")
