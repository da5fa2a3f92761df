"""Each evaluator's claim and closed form, as text."""

from collections.abc import Iterator

import sympy as sp

from haarlab.codegen import Table
from haarlab.proof import Claim
from haarlab.report.text import formula_text
from haarlab.results.p1 import chi, hotelling, regression
from haarlab.results.p1.lower_triangular import likelihood_ratio
from haarlab.results.p1.t_tests import cauchy_prior, noncentral_t, t_priors, t_test
from haarlab_numerics.catalog import FUNCTIONS

# A prior has a claim for the whole of it, and one for each half.
CLAIMS: dict[str, tuple[Claim, ...]] = {
    "log_chi_mgf": (chi.mgf_1f1,),
    "log_e_t": (t_test.haar_integral,),
    "log_e_t_two_sided": (t_priors.two_sided,),
    "log_e_t_gaussian": (t_priors.gaussian, t_priors.gaussian_along, t_priors.gaussian_against),
    "log_e_t_cauchy": (cauchy_prior.cauchy, cauchy_prior.cauchy_along, cauchy_prior.cauchy_against),
    "log_e_t_moment": (t_priors.moment, t_priors.moment_along, t_priors.moment_against),
    "log_e_lower_triangular": (likelihood_ratio.product,),
    "log_e_regression": (regression.likelihood_ratio,),
    "log_e_hotelling": (hotelling.likelihood_ratio,),
    "nct_logpdf": (noncentral_t.density,),
}
_CASES = ("two-sided", "greater, t >= 0", "greater, t <= 0")


def formulas() -> Iterator[Table]:
    for name, function in FUNCTIONS.items():
        claims = CLAIMS[name]
        arguments = {argument.name for argument in function.arguments}
        yield Table(
            name.upper(),
            (claims[0].id, _text(claims, arguments)),
            claims[0].id,
            f"The claim and the formula of {name}.",
        )


def _text(claims: tuple[Claim, ...], arguments: set[str]) -> str:
    values = [claim.identity.right for claim in claims]
    logs = [v.args[0] if v.func is sp.exp else sp.log(v, evaluate=False) for v in values]
    parts = list(map(formula_text, logs))
    if len(claims) > 1:
        parts = [f"{part} ({case})" for part, case in zip(parts, _CASES, strict=True)]
        parts.append("less is greater at -t")

    names = {name: meaning for claim in claims for name, meaning in claim.identity.names.items()}
    if not any(value.has(sp.Integral) for value in values):
        names = {t_priors.variance: cauchy_prior.scale**2} | names
    used, meanings = sp.Tuple(*values), []
    for name, meaning in reversed(names.items()):
        if used.has(name) and name.name not in arguments:
            used += (meaning,)
            meanings.append(f"{formula_text(name)} = {formula_text(meaning)}")
    return "; ".join([*parts, *meanings])
