"""The claims behind the float64 series, and that they can fail."""

from haarlab.proof import Status, Trial
from haarlab.proof.status import weakest
from haarlab.results import chi_expansion


def status(claim):
    """Of its own evidence, without the claims that it uses."""
    return weakest(evidence.status for evidence in claim.gather(Trial(claim)))


def test_statuses():
    assert status(chi_expansion.riccati_equation) == Status.SYMBOLIC
    assert status(chi_expansion.uniform_expansion) == Status.NUMERIC


def test_a_wrong_equation_is_not_proved(monkeypatch):
    right = chi_expansion.riccati
    monkeypatch.setattr(chi_expansion, "riccati", lambda y: right(y) + 1)
    assert status(chi_expansion.riccati_equation) == Status.OPEN


def test_a_wrong_coefficient_is_refuted(monkeypatch):
    right = chi_expansion.slope_polynomials

    def wrong(last):
        *others, final = right(last)
        return [*others, final + 1]

    monkeypatch.setattr(chi_expansion, "slope_polynomials", wrong)
    assert status(chi_expansion.uniform_expansion) == Status.REFUTED
