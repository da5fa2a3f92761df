"""Haar integrals by quadrature in float64, from the densities alone, for many data sets at once."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from haarlab_numerics.errors import PrecisionError
from haarlab_numerics.models.law import LOG_REACH, Law, log_cosh
from haarlab_numerics.models.panels import (
    SMOOTH_NODES,
    Array,
    Integrals,
    Panels,
    evenly,
    integrate,
    interpolated,
    joined,
)

_BLOCK = 1 << 15  # numbers at a time, so that they stay in the cache
_ROUGH = 0.1  # the tolerance that tells which scales matter
_ROUGH_ANCHORS = 8
_LARGE = 100  # observations
_MOST_SCALES = 4000  # panels in log σ to start from


class Sample(NamedTuple):
    """One row a data set. Each observation is high + low, which keeps differences accurate."""

    law: Law
    high: Array
    low: Array


def over_scale(samples: Sequence[Sample], tolerance: float) -> Integrals:
    """The integral against dσ/σ. The variable is log σ."""
    size = sum(sample.high.shape[1] for sample in samples)

    def height(panels: Panels, log_scale: Array) -> Array:
        shrink = np.exp(-log_scale)[..., None]
        logs = (s.law.log_density(s.high[panels.owner, None] * shrink) for s in samples)
        return sum(log.sum(axis=-1) for log in logs) - size * log_scale

    def kinks(panels: Panels, log_scale: Array) -> Array:
        scales = np.hstack([s.high[panels.owner] / k for s in samples for k in s.law.kinks])
        return _nearest(np.log(np.where(scales > 0, scales, 0)), log_scale)

    logs = np.hstack([np.log(np.abs(s.high)) for s in samples])
    typical = np.array([hump.centre for s in samples for hump in s.law.log_humps])
    several = (s.law for s in samples if not s.law.is_simple or len(s.law.log_humps) > 2)
    step = min((hump.width for law in several for hump in law.log_humps), default=np.inf)
    return integrate(
        _in_blocks(height, size),
        _scales(logs, typical, 2 * step, tolerance),
        np.full(len(logs), tolerance),
        reach=_reach(logs),
        noise=_noise(samples),
        kinks=_in_blocks(kinks, size) if any(s.law.kinks.any() for s in samples) else None,
    )[0]


def over_location(samples: Sequence[Sample], tolerance: float) -> Integrals:
    """The integral against dμ."""
    rows = np.arange(len(samples[0].high))
    return _Shifts(samples).integrals(rows, np.ones(len(rows)), np.full(len(rows), tolerance))


def over_location_scale(blocks: Sequence[Sequence[Sample]], tolerance: float) -> Integrals:
    """The integral against dσ/σ, and dμ for each block of samples that share a location."""
    samples = [sample for block in blocks for sample in block]
    shifts = [_Shifts(block) for block in blocks]
    power = sum(each.size - 1 for each in shifts)
    count = len(samples[0].high)
    best, worst_error = np.full(count, -np.inf), np.full(count, -np.inf)

    def inner(rows: Array, log_scale: Array, tolerances: Array) -> tuple[Array, Array]:
        found = [each.integrals(rows, np.exp(-log_scale), tolerances) for each in shifts]
        heights = sum(each.log for each in found) - power * log_scale
        return heights, np.sum([each.error for each in found], axis=0)

    def height(tolerance: float, panels: Panels, nodes: Array) -> Array:
        rows, log_scale = np.repeat(panels.owner, nodes.shape[1]), nodes.ravel()
        heights, errors = inner(rows, log_scale, np.full(len(rows), _ROUGH))
        np.fmax.at(best, rows, heights)
        # The further a node lies below the best, the fewer digits it needs.
        needed = tolerance / 2 * np.exp((best[rows] - heights) * 0.9)
        if (again := needed < _ROUGH).any():
            heights[again], errors[again] = inner(rows[again], log_scale[again], needed[again])
        np.fmax.at(worst_error, rows, heights + np.log(errors))
        return heights.reshape(nodes.shape)

    logs = np.log(np.hstack([each.spacings() for each in shifts]))
    # The integrand may peak wherever a distance in the data matches one in a law.
    laws = [sample.law for sample in samples]
    typical = [*(w for law in laws for w in law.widths), *(np.ptp(s.centres) for s in shifts)]
    several = (law for law in laws if not law.is_simple)
    step = min((min(1, law.widths.min() / np.ptp(law.centres)) for law in several), default=np.inf)
    start = _scales(
        logs, np.log(np.maximum(typical, min(s.width for s in shifts))), 2 * step, tolerance
    )
    run = partial(integrate, reach=_reach(logs), noise=2 * _noise(samples))
    if power > _LARGE:  # Find the narrow peak cheaply first.
        _, start = run(partial(height, 2 * _ROUGH), start, np.full(count, _ROUGH))
        worst_error[:] = -np.inf
        if count == 1 and not start.outward.any():
            # About a narrow peak, the logarithm needs far fewer nodes than the integrand does.
            fine = partial(
                inner, np.zeros(SMOOTH_NODES, int), tolerances=np.full(SMOOTH_NODES, tolerance)
            )
            if smooth := interpolated(fine, start.low.min(), start.high.max()):
                found, _ = integrate(smooth[0], start, np.full(1, tolerance), reach=0)
                return found._replace(error=found.error + smooth[1])
    # For a simulation's two digits, one rough pass at each scale is enough.
    found, _ = run(
        partial(height, tolerance if tolerance < 1e-3 else 2 * _ROUGH),
        start,
        np.full(count, tolerance),
    )
    return found._replace(error=found.error + np.exp(worst_error - best))


class _Shifts:
    """Integrals over a shared location, at given scales.

    Some observations serve as anchors. Each has the locations that put it nearest to a peak of its
    law, in a coordinate u that is linear close by and logarithmic far away.
    """

    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples = samples
        self.high, self.low = (np.hstack(part) for part in list(zip(*samples, strict=True))[1:])
        sizes = [sample.high.shape[1] for sample in samples]
        self.size = sum(sizes)
        self.columns = [slice(end - n, end) for n, end in zip(sizes, np.cumsum(sizes), strict=True)]
        # For each possible anchor: the observation, and the peak.
        anchors = [
            (column, centre)
            for sample, columns in zip(samples, self.columns, strict=True)
            for centre in sample.law.centres
            for column in range(self.size)[columns]
        ]
        self.observed, self.centres = map(np.array, zip(*anchors, strict=True))
        self.width = min(sample.law.widths.min() for sample in samples)
        self.has_kinks = any(sample.law.kinks.size for sample in samples)

    def spacings(self) -> Array:
        """Distances in each data set: the range, and those over half and a quarter of the data."""
        ordered = np.sort(self.high, axis=1)
        steps = {self.size - 1, max(self.size // 2, 1), max(self.size // 4, 1)} - {0}
        return np.hstack([ordered[:, :0], *(ordered[:, k:] - ordered[:, :-k] for k in steps)])

    def integrals(self, rows: Array, shrink: Array, tolerance: Array) -> Integrals:
        """Over μ/σ, for data set rows[k] at σ = 1 / shrink[k]."""

        def at_anchor(panels: Panels) -> Array:
            row, anchor = rows[panels.owner, None], panels.anchor[:, None]
            gaps = self._difference(row, np.arange(self.size), self.observed[anchor])
            return gaps * shrink[panels.owner, None] + self.centres[anchor]

        def height(panels: Panels, u: Array) -> Array:
            start, shift = at_anchor(panels)[:, None], self.width * np.sinh(u)[..., None]
            total = log_cosh(u) + np.log(self.width)
            for sample, columns in zip(self.samples, self.columns, strict=True):
                total += sample.law.log_density(start[..., columns] - shift).sum(axis=-1)
            return total

        def kinks(panels: Panels, u: Array) -> Array:
            start, pairs = at_anchor(panels), zip(self.samples, self.columns, strict=True)
            shifts = [start[:, columns] - k for sample, columns in pairs for k in sample.law.kinks]
            return np.arcsinh(_nearest(np.hstack(shifts), self.width * np.sinh(u)) / self.width)

        is_rough, is_large = tolerance.min() >= _ROUGH, self.size > _LARGE
        blocked, panels = _in_blocks(height, self.size), self._start(rows, shrink, is_rough)
        run = partial(integrate, blocked, reach=LOG_REACH, noise=_noise(self.samples))
        if is_large and not is_rough:  # Find the narrow peak cheaply first.
            _, panels = run(panels, np.full(len(rows), _ROUGH))
        if not self.has_kinks or (is_large and is_rough):
            return run(panels, tolerance)[0]
        return run(panels, tolerance, kinks=_in_blocks(kinks, self.size), crowded=is_large)[0]

    def _difference(self, row: Array, first: Array, second: Array) -> Array:
        high, low = (part[row, first] - part[row, second] for part in (self.high, self.low))
        return high + low

    def _start(self, rows: Array, shrink: Array, is_rough: bool) -> Panels:
        def gap(owner: Array, first: Array, second: Array) -> Array:
            apart = self._difference(rows[owner], self.observed[second], self.observed[first])
            apart *= shrink[owner]
            return (apart - (self.centres[second] - self.centres[first])) / self.width

        places = self.high[rows][:, self.observed] * shrink[:, None] - self.centres
        order = np.argsort(places, axis=1, kind="stable")
        if is_rough and self.size > _LARGE:
            count = _ROUGH_ANCHORS * len(self.centres) // self.size + 1
            order = order[:, np.linspace(0, len(self.centres) - 1, count).round().astype(int)]
        gaps = gap(np.arange(len(rows))[:, None], order[:, :-1], order[:, 1:])
        # One anchor for every two widths. In a small sample each kink gets one: it may be a pole.
        steps = gaps > 0 if self.has_kinks and self.size <= 30 else np.clip(gaps / 2, 0, 1)
        stretch = np.floor(np.pad(steps, ((0, 0), (1, 0))).cumsum(axis=1))
        owner, place = np.nonzero(np.diff(stretch, axis=1, prepend=-1))
        anchor = order[owner, place]
        is_last = np.append(owner[1:] != owner[:-1], True)
        right = np.where(is_last, 3, np.arcsinh(gap(owner, anchor, np.roll(anchor, -1)) / 2))
        zero = np.zeros(len(owner))
        return joined(
            Panels(owner, anchor, -np.roll(right, 1), zero, -np.roll(is_last, 1).astype(int)),
            Panels(owner, anchor, zero, right, is_last.astype(int)),
        )


def _scales(logs: Array, typical: Array, step: float, tolerance: float) -> Panels:
    """Panels in log σ, at most `step` wide, that match each magnitude with each typical one."""
    logs = np.where(np.isfinite(logs), logs, np.nan)
    low = np.nanmin(logs, axis=1) - typical.max() - 2
    high = np.nanmax(logs, axis=1) - typical.min() + 3
    span = (high - low).max()
    if span > _MOST_SCALES * step:
        raise PrecisionError("A density's peaks are too narrow for quadrature over the scale.")
    count = 3 if tolerance > 1e-6 else np.clip(span / 6, 2, 16)
    return evenly(low, high, int(max(count, span / step)))


def _nearest(candidates: Array, places: Array) -> Array:
    return np.take_along_axis(candidates, np.abs(candidates - places).argmin(axis=1)[:, None], 1)


def _reach(logs: Array) -> float:
    return LOG_REACH - 10 - float(np.abs(logs[np.isfinite(logs)]).max())


def _noise(samples: Sequence[Sample]) -> float:
    return sum(2 * sample.high.shape[1] * sample.law.noise for sample in samples)


def _in_blocks(
    height: Callable[[Panels, Array], Array], size: int
) -> Callable[[Panels, Array], Array]:
    def blocked(panels: Panels, nodes: Array) -> Array:
        step = max(1, _BLOCK // (size * nodes.shape[1]))
        blocks = (slice(start, start + step) for start in range(0, len(nodes), step))
        return np.concatenate([height(panels.only(block), nodes[block]) for block in blocks])

    return blocked
