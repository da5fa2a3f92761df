"""A likelihood ratio e has E₀[e / (1 + e)] = E₁[1 / (1 + e)]. Both sides are simulated.

This is E₀[e] = 1 in a bounded form, whose variance is finite for every model. Each side measures
how much the hypotheses overlap.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import haarlab_numerics as hn
from haarlab.codegen import NUMPY, compiled
from haarlab.models.cases import Case, Data
from haarlab.models.modules import closed_form_formulas, sample_of
from haarlab.models.reduction import Reduction
from haarlab.models.setting import Setting
from haarlab.proof import CrossCheck
from haarlab.proof.crosscheck import VISIBLE_ERROR, Z_LIMIT, Comparison
from haarlab_numerics.errors import PrecisionError
from haarlab_numerics.models.generated import supplied
from haarlab_numerics.models.quadrature import as_floats
from haarlab_numerics.models.special import IN_FLOATS

_PILOT = 200
_BIAS = 1e-3  # of drawing from a tabulated law, and of a quick quadrature
_WANTED = VISIBLE_ERROR / Z_LIMIT  # the largest standard error that passes
_FREEDOM = 3  # of the t law that importance sampling draws from
_MOST_MOVES = 60

LogE = Callable[[Case, Data], np.ndarray]
# So many draws with the mean 1, scaled so that a wrong factor c in e adds about log c to it.
Sampler = Callable[[int], np.ndarray]


def closed_form_in_floats(setting: Setting, reduction: Reduction) -> LogE:
    formulas = closed_form_formulas(setting, reduction)
    library = IN_FLOATS | {"log_chi_mgf": hn.log_chi_mgf}
    *terms, log_ratio = (supplied(compiled(formula, NUMPY), library) for formula in formulas)
    owners = [sample_of(setting, total) for total in reduction.identity.names.values()]

    def log_e(case: Case, data: Data) -> np.ndarray:
        numbers = as_floats(case.values)
        sums = [f(data[k], *numbers).sum(axis=1) for f, k in zip(terms, owners, strict=True)]
        sizes = [np.float64(sample.shape[1]) for sample in data]
        return log_ratio(*sizes, *sums, *numbers) + np.zeros(len(data[0]))

    return log_e


def quadrature_in_floats(case: Case, data: Data) -> np.ndarray:
    parts = [(np.sort(sample, axis=1), np.zeros_like(sample)) for sample in data]
    null, alternative = (case.quadrature.integrals(laws, parts, 1e-2) for laws in case.laws)
    return alternative.log - null.log


@np.errstate(all="ignore")
def by_simulation(
    log_e: LogE, every: Sequence[Case], spares: Sequence[int], most: int
) -> CrossCheck:
    """With at most `most` data sets from each hypothesis, for each number of spare observations."""
    rng = np.random.default_rng(1)
    rows = [row for k in spares for row in _compare(_plain, log_e, every, k, most, rng)]
    if not any(row.error and row.error <= _WANTED for row in rows):
        weighted = _compare(_by_importance, log_e, every[:2], spares[0], most, rng)
        rows += [replace(row, label=f"{row.label}, by importance sampling") for row in weighted]
    what = "E[e / (1 + e)] under the null equals E[1 / (1 + e)] under the alternative"
    if not rows or not all(math.isfinite(row.found) for row in rows):
        return CrossCheck("simulation", what, False, "no usable draws")
    z = max((row.z or 0.0 for row in rows), key=abs)
    visible = Z_LIMIT * min(row.error or math.inf for row in rows)
    detail = f"at {'; '.join(row.label for row in rows)}: worst z = {z:.2f}, "
    detail += f"{'would see' if visible <= VISIBLE_ERROR else 'too weak: would only see'} "
    detail += f"an error of {visible:.1%} in e"
    passed = abs(z) <= Z_LIMIT and visible <= VISIBLE_ERROR
    return CrossCheck("simulation", what, passed, detail, tuple(rows), z=z)


def _compare(
    method: Callable[..., Sampler],
    log_e: LogE,
    every: Sequence[Case],
    spare: int,
    most: int,
    rng: np.random.Generator,
) -> list[Comparison]:
    """One comparison, at the first case whose pilot promises enough power, or at the best."""
    pilots = []
    for case in every:
        with suppress(PrecisionError, np.linalg.LinAlgError):
            sampler = method(partial(log_e, case), case, spare, rng)
            needed = 1.5 * (np.std(sampler(max(_PILOT, most // 200))) / _WANTED) ** 2
            pilots += [(needed, case, sampler)] if math.isfinite(needed) else []
            if needed < most:
                break
    if not pilots:
        return []
    needed, case, sampler = min(pilots, key=lambda pilot: pilot[0])
    draws = sampler(int(np.clip(needed, most / 50, most)))
    if draws.std() / math.sqrt(draws.size) * 1.01 > _WANTED and draws.size < most:
        draws = sampler(min(most, int(1.5 * (draws.std() / _WANTED) ** 2)))  # the pilot was lucky
    error = math.hypot(draws.std(ddof=1) / math.sqrt(draws.size), _BIAS)
    return [Comparison(case.label(spare), 1.0, float(draws.mean()), error=error)]


def _balance(log_weights: Sequence[Any], logs: Sequence[np.ndarray]) -> np.ndarray:
    """From weighted data sets of each hypothesis, and log e on them."""
    sides = [
        w + _log_share(h, log) for h, (w, log) in enumerate(zip(log_weights, logs, strict=True))
    ]
    top = max(side.max() for side in sides)
    null, alternative = (np.exp(side - top) for side in sides)
    slope = sum(np.mean(np.exp(sides[h] - top + _log_share(1 - h, logs[h]))) for h in (0, 1))
    return 1 + (null - alternative) / slope


def _log_share(hypothesis: int, log_e: np.ndarray) -> np.ndarray:
    """Of e / (1 + e) for the null, and of 1 / (1 + e) for the alternative."""
    return -np.logaddexp(0, log_e if hypothesis else -log_e)


def _plain(
    log_e: Callable[[Data], np.ndarray], case: Case, spare: int, rng: np.random.Generator
) -> Sampler:
    def sampler(count: int) -> np.ndarray:
        logs = [log_e(case.draw(hypothesis, spare, count, rng)) for hypothesis in (0, 1)]
        # Where few draws fall in the overlap, their spread is no guide to the error.
        overlap = sum(np.mean(np.exp(_log_share(0, log) + _log_share(1, log))) for log in logs)
        return _balance([0, 0], logs) * (1 if overlap > 0.01 else np.nan)

    return sampler


def _by_importance(
    log_e: Callable[[Data], np.ndarray], case: Case, spare: int, rng: np.random.Generator
) -> Sampler:
    proposals = [_Proposal(log_e, case, hypothesis, spare, rng) for hypothesis in (0, 1)]

    def sampler(count: int) -> np.ndarray:
        _, log_weights, logs = zip(*(each.draw(count) for each in proposals), strict=True)
        return _balance(log_weights, logs)

    return sampler


class _Proposal:
    """A multivariate t law of a data set, or of its logs, moved in steps to the overlap."""

    def __init__(
        self,
        log_e: Callable[[Data], np.ndarray],
        case: Case,
        hypothesis: int,
        spare: int,
        rng: np.random.Generator,
    ) -> None:
        self._log_e, self._rng = log_e, rng
        self._laws, self._sizes = case.laws[hypothesis], case.sizes(spare)
        self._in_logs = case.quadrature.design.support == "positive"
        quartiles = np.array([law.quantile(np.array([0.25, 0.5, 0.75])) for law in self._laws])
        low, self._mean, high = np.repeat(
            np.log(quartiles) if self._in_logs else quartiles, self._sizes, axis=0
        ).T
        self._root, power, arrivals = np.diag(high - low), 0.0, 0
        for _ in range(_MOST_MOVES):
            points, log_weights, logs = self.draw(5 * _PILOT)
            shares = _log_share(hypothesis, logs)
            # The target is the law times a power of its share, which rises as the draws allow.
            least = _effective(log_weights + power * shares) / 2
            rises = power + (1 - power) * 0.5 ** np.arange(50)
            power = next((p for p in rises if _effective(log_weights + p * shares) > least), power)
            self._fit(points, log_weights + power * shares)
            if (arrivals := arrivals + (power > 0.999)) == 4:
                return
        raise PrecisionError("The draws did not reach the overlap.")

    def draw(self, count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Points, their log weights for the hypothesis, and log e."""
        from scipy import stats  # slow to import, and few models need it

        standard = stats.multivariate_t(np.zeros(len(self._mean)), df=_FREEDOM, seed=self._rng)
        steps = standard.rvs(count)
        points = self._mean + steps @ self._root.T
        data = np.split(np.exp(points) if self._in_logs else points, self._sizes[:-1], axis=1)
        log_weights = np.log(np.diag(self._root)).sum() - standard.logpdf(steps)
        log_weights += points.sum(axis=1) * self._in_logs
        for law, sample in zip(self._laws, data, strict=True):
            log_weights += law.log_density(sample).sum(axis=1)
        # Draws far out in the t law's tails have no weight, and may be beyond the floats.
        counts = log_weights > np.nanmax(log_weights) - 1000
        logs = np.zeros(count)
        logs[counts] = self._log_e([sample[counts] for sample in data])
        counts &= ~np.isnan(logs) | (log_weights > np.nanmax(log_weights) - 30)
        return points, np.where(counts, log_weights, -np.inf), np.where(counts, logs, 0)

    def _fit(self, points: np.ndarray, log_weights: np.ndarray) -> None:
        weights = np.exp(log_weights - log_weights.max())
        self._mean = np.average(points, axis=0, weights=weights)
        self._root = np.linalg.cholesky(np.cov(points.T, aweights=weights, ddof=0))


def _effective(log_weights: np.ndarray) -> float:
    """The number of unweighted draws that these are worth."""
    weights = np.exp(log_weights - log_weights.max())
    return float(weights.sum() ** 2 / (weights**2).sum())
