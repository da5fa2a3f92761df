"""The claims about groups hold, and fail when a group is stated wrongly."""

import pytest
import sympy as sp

from haarlab import ledger
from haarlab.groups import finite as finite_groups
from haarlab.proof import Status
from haarlab.proof.verdict import examine
from haarlab.results.p1.groups import continuous, finite, left_haar
from haarlab.results.p1.groups.continuous import (
    location,
    location_scale,
    lower_triangular,
    regression,
    scale,
)


@pytest.mark.parametrize("claim", continuous.CLAIMS, ids=lambda claim: claim.id)
def test_every_property_is_symbolic(claim):
    assert ledger.claims()[claim.id] is claim
    assert examine(claim).own_status is Status.SYMBOLIC


@pytest.mark.parametrize(
    ("example", "method", "wrong", "claim"),
    [
        (location_scale, "right_haar", lambda self, g: 1 / g[0] ** 2, "haar"),
        (regression, "left_haar", lambda self, g: 1 / g[0] ** 2, "haar"),
        (lower_triangular, "right_haar", lambda self, g: self.left_haar(g), "haar"),
        (scale, "left_haar", lambda self, g: sp.S.One, "haar"),
        (location_scale, "modular", lambda self, g: g[0], "modular"),
        (lower_triangular, "modular", lambda self, g: sp.S.One, "modular"),
        (scale, "multiplier", lambda self, g, n: g[0] ** (n - 1), "model"),
        (location_scale, "compose", lambda self, g, h: (g[0] * h[0], g[1] + h[1]), "action"),
        (lower_triangular, "compose", lambda self, g, h: (h[0] * g[0],), "action"),
        (location, "inverse", lambda self, g: g, "action"),
        # Not invariant; and invariant, but not maximal.
        (scale, "maximal_invariant", lambda self, sample: sample, "maximal_invariant"),
        (
            location,
            "maximal_invariant",
            lambda self, s: sp.OneMatrix(*s.shape),
            "maximal_invariant",
        ),
    ],
)
def test_a_planted_error_fails_the_proof_and_the_check(monkeypatch, example, method, wrong, claim):
    monkeypatch.setattr(type(example().group), method, wrong)
    verdict = examine(ledger.claims()[f"group.{example.__name__}.{claim}".replace("_", "-")])
    assert any(item.status is Status.OPEN for item in verdict.evidence)
    assert [(check.method, check.passed) for check in verdict.checks] == [("brute force", False)]


@pytest.mark.parametrize(
    ("method", "wrong", "claim"),
    [
        ("product", lambda self, g, h: tuple(h[i] for i in g), finite.action),
        ("inverse", lambda self, g: g, finite.model),
        ("maximal_invariant", lambda self, x: (sum(x),), finite.maximal_invariant),
    ],
)
def test_a_wrong_finite_group_is_refuted(monkeypatch, method, wrong, claim):
    assert examine(claim).own_status is Status.INSTANCES
    monkeypatch.setattr(finite_groups.Permutations, method, wrong)
    assert examine(claim).own_status is Status.REFUTED


def test_the_left_haar_measure_breaks_validity():
    assert examine(left_haar.breaks_validity).own_status is Status.NUMERIC
    means = [left_haar.null_expectation(left_haar.ratio.identity, (0, 1), n) for n in (24, 48)]
    assert means[0] == pytest.approx(means[1], rel=1e-12)
    assert round(means[0], 3) == 1.438


def test_claims_about_tests_inherit_cited():
    ids = [id for id in ledger.claims() if ".e-statistic" in id]
    assert all(set(ledger.claims()[id].uses) <= ledger.claims().keys() for id in ids)
    verdict = ledger.verify("t-test.e-statistic.two-sample", checks=False, workers=1).popitem()[1]
    assert (verdict.status, verdict.reason) == (Status.CITED, "uses wijsman, which is cited")
