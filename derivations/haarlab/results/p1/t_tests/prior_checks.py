"""The cross-checks that the priors of the t-test share. Each prior is stated anew, in numbers."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import sympy as sp
from scipy import stats

import haarlab_numerics as hn
from haarlab.proof import Claim, CrossCheck, Identity, Trial, log_agreement, simulation
from haarlab.proof.explicit import value
from haarlab.results.checking.frequencies import Row, interval_rows, t_statistics
from haarlab.results.checking.points import label, precise_log
from haarlab_numerics.oracles import linear_models


@dataclass(frozen=True)
class Prior:
    """An even law of scale 1: its evaluator, log(√(2π) · its density), and draws of |δ|."""

    evaluator: str
    log_density: Callable[[np.ndarray], np.ndarray]
    draw: Callable[[np.random.Generator, int], np.ndarray]

    def log_half_ratio(self, t: float, df: float, n_eff: float, scale: float) -> float:
        """The log likelihood ratio of t under the positive half of the prior, by quadrature."""

        def log_prior(effect: np.ndarray) -> np.ndarray:
            return self.log_density(effect / scale) - np.log(scale * np.sqrt(np.pi / 2))

        return linear_models.log_t_ratio_mixed(t, df, n_eff, log_prior)


NORMAL = Prior(
    "log_e_t_gaussian", lambda z: -(z**2) / 2, lambda rng, count: abs(rng.standard_normal(count))
)
MOMENT = Prior(
    "log_e_t_moment",
    lambda z: 2 * np.log(z) - z**2 / 2,
    lambda rng, count: np.sqrt(rng.chisquare(3, count)),
)
CAUCHY = Prior(
    "log_e_t_cauchy",
    lambda z: np.log(2 / np.pi) / 2 - np.log1p(z**2),
    lambda rng, count: abs(rng.standard_cauchy(count)),
)


def add_checks(prior: Prior, whole: Claim, against: Claim, along: Claim) -> None:
    """Give each of a prior's three claims a quadrature and a simulation."""
    for claim, side in ((whole, 0), (against, -1), (along, 1)):
        checks = _Checks(prior, side)
        claim.check(checks.by_quadrature)
        claim.check(checks.by_simulation)


@dataclass(frozen=True)
class _Checks:
    prior: Prior
    side: int  # the sign of t under the positive half of the prior; 0 for the whole prior

    def by_quadrature(self, trial: Trial) -> CrossCheck:
        rows = []
        for point in trial.points(4):
            t, df, n_eff, spread = map(float, point.values())
            scale = spread ** (1 / _power_of_scale(trial.identity))
            found = self._log_ratio(t, df, n_eff, scale)
            form = trial.identity.written_out
            is_closed = not form.has(sp.Integral)
            claimed = precise_log(form, point, 15) if is_closed else np.log(value(form, point))
            rows.append((label(point), claimed, found))
            calls = [(t, "greater"), (-t, "less")] if self.side else [(t, "two-sided")]
            for at, alternative in calls:
                arguments, name = (at, df, n_eff, scale, alternative), self.prior.evaluator
                where = f"{alternative}, {label(point)}"
                rows.append((f"float64, {where}", getattr(hn, name)(*arguments), found))
                rows.append((f"mp, {where}", getattr(hn.mp, name)(*arguments, digits=15), found))
        return log_agreement("quadrature", "the law of t, integrated over the prior", rows, 10)

    def _log_ratio(self, t: float, df: float, n_eff: float, scale: float) -> float:
        signs = (1,) if self.side else (1, -1)
        halves = [self.prior.log_half_ratio(sign * t, df, n_eff, scale) for sign in signs]
        return float(np.logaddexp.reduce(halves) - np.log(len(halves)))

    def by_simulation(self, trial: Trial) -> CrossCheck:
        rows: list[Row] = []
        count, identity = trial.count(300_000 if self.side < 0 else 200_000), trial.identity
        t, df, n_eff, spread = identity.domain.symbols
        # A wide prior or a large sample would leave too few that point against the effect.
        scale, sizes = (0.4, (2, 3)) if self.side < 0 else (0.6, (2, 5))
        # A wrong df raises the ratio on one side of |t| = 1 and lowers it on the other.
        intervals = {-1: [(-8, -1), (-1, 0)], 1: [(0, 1), (1, 8)], 0: [(-1, 1), (1, 8)]}
        for size in sizes:
            effects = scale * self.prior.draw(trial.rng, count)
            effects *= 1 if self.side else trial.rng.choice([-1, 1], count)
            draws = t_statistics(7 * (effects[:, None] + trial.rng.standard_normal((count, size))))
            point = {df: size - 1, n_eff: size, spread: scale ** _power_of_scale(identity)}
            null, where = stats.t(size - 1), intervals[self.side]
            rows += interval_rows(identity.written_out, t, point, draws, *where, against=null)
        return simulation("how often t falls in an interval, with δ drawn from the prior", rows)


def _power_of_scale(identity: Identity) -> int:
    """The domain's symbols are t, df, n_eff, and last the prior's scale or its variance."""
    return 2 if identity.domain.symbols[-1].name == "variance" else 1
