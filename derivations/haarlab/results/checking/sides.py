"""The plainest cross-check of an identity whose left side is one integral over a line."""

from haarlab.proof import CrossCheck, Trial, agreement
from haarlab.proof.explicit import value
from haarlab.results.checking.points import label


def left_side_by_quadrature(trial: Trial) -> CrossCheck:
    """In float64, so the domain's spans must keep the right side from cancelling."""
    left, right = trial.identity.left, trial.identity.written_out
    rows = [(label(point), value(right, point), value(left, point)) for point in trial.points(4)]
    return agreement("quadrature", "the integral on the left", rows, 10)
