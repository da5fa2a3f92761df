import dataclasses
import itertools
import re

import numpy as np
import pytest

from haarlab import ledger
from haarlab.exchangeable import generic
from haarlab.exchangeable.laws import independent, sequences
from haarlab.exchangeable.representations import StepFunction
from haarlab.groups.finite import Permutations
from haarlab.proof import Status
from haarlab.proof.verdict import examine, inherit
from haarlab.results.p2 import deep_sets, e_test, equivariant, invariant, predictive, urn
from haarlab_numerics.networks import Sets
from haarlab_numerics.networks.next_element import PRIOR
from haarlab_numerics.oracles.normal_gamma import log_predictive
from haarlab_numerics.symmetry.scores import Scores

NUMBERED_STATEMENTS = [
    "Definition 1",
    "Definition 2",
    "Theorem 3",
    "Theorem 4",
    "Proposition 5(i)",
    "Proposition 5(ii)",
    "Proposition 6",
    "Proposition 7",
    "Proposition 8",
    "eq. 8",
]


@pytest.fixture(scope="module")
def verdicts():
    ids = ledger.select(["exchangeable", "erratum.transitivity"])
    return inherit({id: examine(ledger.claims()[id]) for id in ids})


@pytest.mark.parametrize("place", NUMBERED_STATEMENTS)
def test_every_numbered_statement_has_a_checked_claim(verdicts, place):
    claims = [v for v in verdicts.values() if str(v.source) == f"P2 {place}"]
    assert any(v.status is Status.INSTANCES and ".needs." not in v.id for v in claims)


def test_statuses(verdicts):
    kinds = {
        "erratum": Status.REFUTED,
        "general|anytime": Status.CITED,
        "predictive|gamma-constant|orbit": Status.SYMBOLIC,
        "": Status.INSTANCES,
    }
    for id, verdict in verdicts.items():
        expected = next(status for pattern, status in kinds.items() if re.search(pattern, id))
        assert (id, verdict.status, verdict.failed) == (id, expected, False)


def test_the_erratum_stands_beside_its_correction(verdicts):
    erratum = verdicts["erratum.transitivity"]
    assert (erratum.witness["left"], erratum.witness["right"]) == ("0", "1/2")
    assert verdicts[erratum.corrected_by].status is Status.INSTANCES


def test_the_general_exchangeable_law_has_one_unknown_for_each_multiset():
    (law,) = generic.weights(Permutations(4).orbits(sequences(3, 4)))
    assert len(law) == 81 and len(set(map(str, law.values()))) == 15


def singletons(_group, outcomes):
    return [[outcome] for outcome in outcomes]


def shifted_steps(law):
    cuts = itertools.accumulate(law.values(), initial=0)
    return StepFunction(tuple(cuts), (*list(law)[1:], next(iter(law))))


PLANTED = [
    # Laws without the symmetry, in place of the general symmetric one.
    *(
        (f"exchangeable.{id}", generic, "orbits", singletons)
        for id in (
            "invariant-law",
            "equivariant-law",
            "equivariant",
            "transitivity.equivariant",
            "transitivity.invariant",
            "sufficiency",
            "finite-group",
            "e-test.one-round",
        )
    ),
    ("exchangeable.invariant", invariant, "empirical_measure", lambda x: x[0]),
    ("exchangeable.equivariant", equivariant, "arguments_of_g", lambda pair: pair[1]),
    ("exchangeable.outsourcing", StepFunction, "with_law", shifted_steps),
    ("exchangeable.finite-group", StepFunction, "with_law", shifted_steps),
    ("exchangeable.urn", urn, "empirical_measure", frozenset),
    ("exchangeable.urn", urn, "urn_law", lambda x: independent([dict.fromkeys(x, 1)] * len(x))),
    ("exchangeable.deep-sets.invariant", deep_sets, "pooled", sum),
]


@pytest.mark.parametrize(("id", "owner", "name", "wrong"), PLANTED)
def test_a_planted_error_refutes_the_claim(monkeypatch, id, owner, name, wrong):
    monkeypatch.setattr(owner, name, wrong)
    assert examine(ledger.claims()[id], checks=False).own_status is Status.REFUTED


def test_the_simulation_sees_a_score_fitted_on_the_current_round(monkeypatch):
    honest = Scores.score_then_learn

    def peeking(scores, orders, output):
        honest(scores, orders, output)
        return honest(scores, orders, output)

    monkeypatch.setattr(Scores, "score_then_learn", peeking)
    assert not examine(e_test.one_round).checks[0].passed


@pytest.mark.parametrize(
    ("name", "change"), [("nu", lambda nu: nu + 1), ("m_n", lambda m: -m), ("v", lambda v: 2 * v)]
)
def test_a_planted_error_fails_the_predictive_derivation_and_each_check(name, change):
    true = predictive.predictive.identity
    names = {s: change(form) if s.name == name else form for s, form in true.names.items()}
    wrong = dataclasses.replace(
        predictive.predictive, state=lambda: dataclasses.replace(true, names=names)
    )
    verdict = examine(wrong)
    assert verdict.evidence[0].status is Status.OPEN
    assert [check.passed for check in verdict.checks] == [False, False]


def test_the_density_for_sets_is_the_predictive_law_of_each():
    samples = [np.array([0.3]), np.array([2.0, -1.0, 0.5]), np.linspace(-3, 4, 400)]
    found = predictive.density_given(Sets.of(samples))(np.full(3, 1.5))
    expected = [log_predictive(1.5, sample, *PRIOR) for sample in samples]
    np.testing.assert_allclose(np.log(found), expected, rtol=1e-9)
