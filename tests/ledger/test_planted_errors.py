"""An error planted in a closed form must fail its derivation, and its cross-checks."""

from dataclasses import replace

import pytest
import sympy as sp

from haarlab import ledger
from haarlab.proof import Status
from haarlab.proof import replace as put
from haarlab.proof.matrices import MatrixIntegral
from haarlab.proof.verdict import examine
from haarlab.results.p1 import chi
from haarlab.results.p1.lower_triangular import bartlett, likelihood_ratio, marginal
from haarlab.results.p1.t_tests import t_test


def negated(symbol):
    return lambda form: put(form, {symbol: -symbol})


def one_more(symbol):
    return lambda form: put(form, {symbol: symbol + 1})


def wrong_constant(form):
    return form * sp.Rational(11, 10) if form != 0 else sp.Rational(1, 10)


def one_more_degree(form):
    """In the Wishart density alone, since n is the number of rows too."""
    (integral,) = form.atoms(MatrixIntegral)
    density = [likelihood_ratio.wishart_mean(1, bartlett.W, likelihood_ratio.n + k) for k in (0, 1)]
    body = integral.args[0] / density[0].args[0] * density[1].args[0]
    return form.xreplace({integral: MatrixIntegral(body, bartlett.W)})


SIGN_AND_INDEX = {
    "chi.mgf-1f1": (negated(chi.a), one_more(chi.k)),
    "chi.mgf-u": (lambda form: form * 4 ** (chi.k - 1), one_more(chi.k)),
    "t-test.haar-integral": (negated(t_test.t), one_more(t_test.df)),
    "lower-triangular.marginal": (negated(marginal.gamma), one_more(marginal.m)),
    "lower-triangular.bartlett": (negated(bartlett.x), one_more(bartlett.nu)),
    "lower-triangular.likelihood-ratio": (negated(likelihood_ratio.delta), one_more_degree),
}


def examine_with(id, error):
    claim = ledger.claims()[id]
    identity = replace(claim.identity, right=error(claim.identity.right))
    verdict = examine(replace(claim, state=lambda: identity))
    assert {item.status for item in verdict.evidence} == {Status.OPEN}
    assert not [check for check in verdict.checks if check.method == "error"]
    return verdict


@pytest.mark.parametrize("kind", ["sign", "index", "constant"])
@pytest.mark.parametrize("id", SIGN_AND_INDEX)
def test_the_derivation_quadrature_and_simulation_each_fail(id, kind):
    errors = dict(zip(("sign", "index"), SIGN_AND_INDEX[id], strict=True), constant=wrong_constant)
    verdict = examine_with(id, errors[kind])
    assert {"quadrature", "simulation"} <= {c.method for c in verdict.checks if not c.passed}
    assert verdict.failed


@pytest.mark.parametrize(
    "id", [id for id, claim in ledger.claims().items() if claim.state and id not in SIGN_AND_INDEX]
)
def test_a_wrong_constant_fails_every_other_identity(id):
    verdict = examine_with(id, wrong_constant)
    assert verdict.failed or not ledger.claims()[id].checks
