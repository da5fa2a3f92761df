"""One observation's law in float64: where its mass and its kinks lie, and draws from it."""

from collections.abc import Callable, Sequence

import numpy as np

from haarlab_numerics.errors import PrecisionError
from haarlab_numerics.models.panels import EPSILON, Array, Panels, evenly, integrate

Parts = Callable[[Array], Sequence[Array]]
LOG_REACH = 700.0  # exp of it is still a float
_CELLS = 128  # to a panel, in the table of the distribution function


class Law:
    """`terms` add up to the log density. It has a kink where one of `switches` changes sign."""

    def __init__(self, terms: Parts, switches: Parts | None, positive: bool) -> None:
        self.terms, self._stretch = terms, np.exp if positive else np.sinh
        self._log_slope = (lambda u: u) if positive else log_cosh
        self._tabulate()
        self.deciles = self.quantile(np.linspace(0.05, 0.95, 10))
        self.kinks = self._sign_changes(switches) if switches else np.empty(0)
        # The narrowest tenth of the mass stands for the peak, unless a kink lies among the mass.
        narrowest = np.diff(self.deciles).argmin()
        self.width = 8 * float(np.median(np.diff(self.deciles)) + np.diff(self.deciles).min()) / 2
        centre = self.deciles[narrowest : narrowest + 2].mean()
        near = self.kinks[np.abs(self.kinks - centre) < self.width]
        self.centre = float(near[np.abs(near - centre).argmin()] if near.size else centre)
        # The rounding error of a log density: that of its terms, and that of its argument.
        slopes = np.diff(self.log_density(self.deciles)) / np.diff(self.deciles)
        sizes = np.mean(sum(map(np.abs, terms(self.deciles)))), np.abs(slopes * self.deciles[1:])
        self.noise = EPSILON * float(sizes[0] + np.median(sizes[1]))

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

    def _height(self, _: Panels | None, u: Array) -> Array:
        return self.log_density(self._stretch(u)) + self._log_slope(u)

    def _tabulate(self) -> None:
        start = evenly(np.array([-8.0]), np.array([8.0]), 16)
        mass, panels = integrate(self._height, start, np.array([1e-7]), reach=LOG_REACH)
        if not abs(mass.log[0]) < 1e-2:
            raise PrecisionError("float64 does not find the whole mass of a density")
        ends = np.unique([panels.low, panels.high])
        cells = np.linspace(ends[:-1], ends[1:], _CELLS, endpoint=False, axis=1)
        self._edges = np.append(cells, ends[-1])
        middles = (self._edges[1:] + self._edges[:-1]) / 2
        masses = np.nan_to_num(np.exp(self._height(None, middles))) * np.diff(self._edges)
        self._shares = np.append(0, masses.cumsum()) / masses.sum()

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


def log_cosh(u: Array) -> Array:
    return np.log(np.cosh(u))
