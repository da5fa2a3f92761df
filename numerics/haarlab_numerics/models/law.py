"""One observation's law in float64: where its mass and its kinks lie, and draws from it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from haarlab_numerics.errors import PrecisionError
from haarlab_numerics.models.panels import EPSILON, Array, Integrals, Panels, integrate

Parts = Callable[[Array], Sequence[Array]]
LOG_REACH = 700.0  # exp of it is still a float
_CELLS = 128  # to a panel, in the table of the distribution function
_TENTHS = np.linspace(0.05, 0.95, 10)
_MOST_HUMPS = 40


class Hump(NamedTuple):
    """A stretch of mass between two valleys."""

    centre: float
    width: float  # about 2.5 standard deviations


class Law:
    """`terms` add up to the log density. It has a kink where one of `switches` changes sign.

    A mixture gives the logs of its `components`, since one of them may be too narrow or too light
    to show in the sum.
    """

    def __init__(
        self,
        terms: Parts,
        positive: bool,
        switches: Parts | None = None,
        components: Parts | None = None,
    ) -> None:
        self.terms, self._stretch = terms, np.exp if positive else np.sinh
        self._log_slope = (lambda u: u) if positive else log_cosh
        start = np.linspace(-8.0, 8.0, 17)
        tables: list[tuple[Callable[[Array], Array], Array]] = []
        for k in range(len(components(start)) if components else 0):
            component = partial(lambda f, k, x: f(x)[k], components, k)
            tables.append((component, self._mass(component, start)[1]))
        _, ends = self._mass(self.log_density, np.concatenate([start, *(t[1] for t in tables)]))
        self._edges, _, masses = self._cells(self.log_density, ends)
        self._shares = _cumulative(masses)
        deciles = self.deciles = self.quantile(_TENTHS)
        # The rounding error of a log density: that of its terms, and that of its argument.
        slopes = np.diff(self.log_density(deciles)) / np.diff(deciles)
        sizes = np.mean(sum(map(np.abs, terms(deciles)))), np.abs(slopes * deciles[1:])
        self.noise = EPSILON * float(sizes[0] + np.median(sizes[1]))
        mass, _ = self._mass(self.log_density, ends, 1e-12, self.noise)
        if not abs(mass.log[0]) < min(1e-2, 1e-11 + 10 * mass.error[0]):
            raise PrecisionError("Quadrature in float64 does not find the whole mass of a density.")
        self.kinks = self._sign_changes(switches) if switches else np.empty(0)

        tables = tables or [(self.log_density, ends)]
        humps = [_hump(each) for table in tables for each in self._between_valleys(*table, 0)]
        if len(humps) > _MOST_HUMPS:
            raise PrecisionError("A density has too many peaks for quadrature.")
        self.centres = np.array([self._at_kink(hump) for hump in humps])
        self.widths = np.array([hump.width for hump in humps])
        self.is_simple = len(humps) == 1
        if not self.is_simple:  # The deciles may miss a narrow hump, where rounding costs more.
            self.noise += 4 * EPSILON * float(np.max(np.abs(self.centres) / self.widths))
        # Scaling shifts log |x|, whose law has humps of its own on each side of 0.
        scaled = (each for table in tables for each in self._between_valleys(*table, 1))
        self.log_humps = [_hump(np.sort(np.log(np.abs(each)))) for each in scaled]

    def log_density(self, x: Array) -> Array:
        first, *others = self.terms(x)
        return sum(others, first)

    def distance(self, terms: Parts) -> float:
        """How far another log density is from this one, against max(1, |value|), tails included."""
        far = np.outer([-1, 1], np.geomspace(1e-30, 1e30, 200)).ravel()
        x = np.append(self.deciles, far)
        own = self.log_density(x)
        gaps = np.abs(sum(terms(x)) - own) / np.maximum(1, np.abs(own))
        return float(gaps[np.isfinite(gaps)].max())

    def quantile(self, share: Array) -> Array:
        return self._stretch(np.interp(share, self._shares, self._edges))

    def _mass(
        self, log: Callable[[Array], Array], ends: Array, tolerance: float = 1e-7, noise: float = 0
    ) -> tuple[Integrals, Array]:
        """The integral of exp(log), starting from these ends of panels, and the ends it needed."""
        ends = np.unique(ends)
        zero = np.zeros(len(ends) - 1, int)
        mass, panels = integrate(
            lambda _, u: log(self._stretch(u)) + self._log_slope(u),
            Panels(zero, zero, ends[:-1], ends[1:], np.r_[-1, zero[2:], 1]),
            np.array([tolerance]),
            reach=LOG_REACH,
            noise=noise,
        )
        return mass, np.unique([panels.low, panels.high])

    def _cells(self, log: Callable[[Array], Array], ends: Array) -> tuple[Array, Array, Array]:
        """The edges of small cells, the log density in each, and its log mass."""
        cells = np.linspace(ends[:-1], ends[1:], _CELLS, endpoint=False, axis=1)
        edges = np.append(cells, ends[-1])
        middles = (edges[1:] + edges[:-1]) / 2
        heights = np.nan_to_num(log(self._stretch(middles)), nan=-np.inf, posinf=-np.inf)
        return edges, heights, heights + self._log_slope(middles) + np.log(np.diff(edges))

    def _between_valleys(
        self, log: Callable[[Array], Array], ends: Array, power: int
    ) -> Iterator[Array]:
        """The deciles of each stretch between two local minima of |x|^power exp(log)."""
        edges, heights, masses = self._cells(log, ends)
        heights += np.log(np.abs(self._stretch((edges[1:] + edges[:-1]) / 2)) ** power)
        # Coarse levels, so that rounding makes no valley.
        steps = np.diff(np.floor(100 * np.maximum(heights, -1e4) + 1 / np.pi))
        (moves,) = np.nonzero(steps)
        valleys = moves[1:][(steps[moves[:-1]] < 0) & (steps[moves[1:]] > 0)] + 1
        for low, high in pairwise([0, *valleys, len(masses)] if moves.size else []):
            shares = _cumulative(masses[low:high])
            yield self._stretch(np.interp(_TENTHS, shares, edges[low : high + 1]))

    def _at_kink(self, hump: Hump) -> float:
        """A kink among the mass may be a pole, so it stands for the peak."""
        near = self.kinks[np.abs(self.kinks - hump.centre) < hump.width]
        return float(near[np.abs(near - hump.centre).argmin()] if near.size else hump.centre)

    def _sign_changes(self, switches: Parts) -> Array:
        grid, found = self._stretch(self._edges), []
        for which, values in enumerate(switches(grid)):
            signs = np.sign(values)
            crossing = signs[:-1] * signs[1:] < 0
            low, high = grid[:-1][crossing], grid[1:][crossing]
            for _ in range(60):
                middle = (low + high) / 2
                is_before = np.sign(switches(middle)[which]) == signs[:-1][crossing]
                low, high = np.where(is_before, middle, low), np.where(is_before, high, middle)
            found += [*high, *grid[signs == 0][:2]]
        return np.unique(found)


def _cumulative(log_masses: Array) -> Array:
    totals = np.append(0, np.exp(log_masses - log_masses.max()).cumsum())
    return totals / totals[-1]


def _hump(deciles: Array) -> Hump:
    """The narrowest tenth of the mass stands for the peak."""
    gaps = np.diff(deciles)
    centre = deciles[gaps.argmin()] + gaps.min() / 2
    return Hump(float(centre), 4 * float(np.median(gaps) + gaps.min()))


def log_cosh(u: Array) -> Array:
    return np.log(np.cosh(u))
