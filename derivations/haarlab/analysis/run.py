"""Follow a design's path through a sample, and refuse data on which the test means nothing."""

from dataclasses import dataclass

import numpy as np

from haarlab.analysis.result import Analysis
from haarlab.analysis.sample import Sample, Variable
from haarlab.errors import InputError
from haarlab_numerics.errors import PrecisionError
from haarlab_numerics.process import Hypotheses
from haarlab_numerics.process.factor import running_factors
from haarlab_numerics.process.paths import log_threshold
from haarlab_numerics.process.statistics import follow

SORTED_BY_CHANCE = 9  # Up to this many rows, a random order is sorted more than once in a million.


@dataclass(frozen=True)
class Design:
    """A test in words and in columns: covariates, then outcomes, then the effect's column."""

    title: str
    effect: str
    null: str
    alternative: str
    variables: list[Variable]
    hypotheses: list[Hypotheses]
    """One for each outcome."""

    @property
    def outcomes(self) -> list[Variable]:
        """The columns that are taken to be normal."""
        return self.variables[-1 - len(self.hypotheses) : -1]


def run(design: Design, sample: Sample, alpha: float, digits: int | None) -> Analysis:
    """Run the test."""
    log_threshold(alpha)
    if all(h.delta == h.delta0 for h in design.hypotheses):
        raise InputError("delta equals the null's effect, so there is nothing to test.")
    variables, n = design.variables, len(sample.lines)
    if n < len(variables):
        raise InputError(
            f"Too few rows: this test of {', '.join(v.label for v in design.outcomes)} needs "
            f"{len(variables)} complete ones, and {sample.source} has {n}."
        )
    trace = follow(
        [v.values for v in variables], design.hypotheses, [v.magnitude for v in variables]
    )
    if not all(trace.independent):
        raise InputError(_dependence(design))
    if not np.isfinite(trace.log_e).all():
        raise PrecisionError("Log e is beyond the range of a float. Is the effect size right?")
    certified = None
    if digits is not None:
        from haarlab.analysis.certify import certify

        certified = certify(variables, design.hypotheses, digits)
    return Analysis(
        test=design.title,
        effect=design.effect,
        null=design.null,
        alternative=design.alternative,
        alpha=alpha,
        path=trace.log_e,
        lines=sample.lines,
        unit=sample.unit,
        left_out=sample.left_out,
        missing=sample.missing,
        notes=sample.notes + _order_notes(design),
        certified=certified,
    )


def _dependence(design: Design) -> str:
    """Name the first column that adds nothing, and the columns that determine it."""
    outcomes = design.outcomes
    ordered = [*design.variables[: -1 - len(outcomes)], design.variables[-1], *outcomes]
    culprit = next((i for i, free in enumerate(_independent(ordered)) if not free), -1)
    variable, causes = ordered[culprit], ordered[:culprit]
    ones = np.broadcast_to(1.0, variable.values.shape)
    if not _independent([Variable("", ones, ones), variable])[-1]:
        return f"Column {variable.label} is constant, and the test needs it to vary."
    for cause in list(causes):
        fewer = [other for other in causes if other is not cause]
        if not _independent([*fewer, variable])[-1]:
            causes = fewer
    names = " and ".join(cause.label for cause in causes)
    if any(variable is outcome for outcome in outcomes) and len(outcomes) == 1:
        return f"Column {variable.label} is fitted exactly by {names}, so no spread is left."
    return f"Column {variable.label} is collinear with {names}. Leave one of them out."


def _independent(variables: list[Variable]) -> list[bool]:
    for factors in running_factors([v.values for v in variables], [v.magnitude for v in variables]):
        pivots = factors.pivots
    return [bool(pivot[-1] > 0) for pivot in pivots]


def _order_notes(design: Design) -> list[str]:
    notes = []
    for outcome in design.outcomes:
        steps = np.diff(outcome.values)
        monotone = (steps >= 0).all() or (steps <= 0).all()
        if monotone and np.count_nonzero(steps) >= SORTED_BY_CHANCE:
            notes.append(
                f"The values of {outcome.label} are in sorted order. If the rows were sorted by "
                "them, the final e-value stands, but the path and its crossing mean nothing."
            )
    return notes
