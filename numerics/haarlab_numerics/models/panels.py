"""Adaptive Clenshaw-Curtis quadrature of many positive functions at once, on the log scale.

A panel's nodes include its ends. So the highest node always borders on the peak, and refinement
climbs to a peak however narrow or distant it is.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev

Array = np.ndarray
EPSILON = float(np.finfo(float).eps)
SMOOTH_NODES = 17
_MOST_ROUNDS = 400
_MOST_PANELS = 40_000  # of one integral
_NEGLIGIBLE = 50.0  # on the log scale
_SHARE = 1 / 8  # of the tolerance, for any one panel


class Panels(NamedTuple):
    """Intervals, one an entry."""

    owner: Array  # the integral that it belongs to
    anchor: Array  # the integrand's own label, such as the origin of its coordinate
    low: Array
    high: Array
    outward: Array  # -1 or 1 if the range goes on for ever past that end, and otherwise 0

    def only(self, chosen: Array | slice) -> Panels:
        return Panels(*(column[chosen] for column in self))


class Integrals(NamedTuple):
    log: Array
    error: Array  # of the logarithm, estimated; infinite if the quadrature gave out
    diverges: Array  # the integrand had not begun to fall where the numbers ran out


Height = Callable[[Panels, Array], Array]  # the log integrand, at a row of nodes for each panel
Kinks = Callable[[Panels, Array], Array]  # the kink nearest to each of a column of places


def joined(*parts: Panels) -> Panels:
    return Panels(*map(np.concatenate, zip(*parts, strict=True)))


def evenly(low: Array, high: Array, count: int) -> Panels:
    """The whole line for each owner, starting from `count` panels between two places."""
    edges = np.linspace(low, high, count + 1, axis=1)
    owner = np.repeat(np.arange(len(low)), count)
    outward = np.tile([-1, *[0] * (count - 2), 1], len(low))
    return Panels(owner, np.zeros_like(owner), edges[:, :-1].ravel(), edges[:, 1:].ravel(), outward)


def integrate(
    height: Height,
    panels: Panels,
    tolerance: Array,
    *,
    reach: float,
    noise: float = 0.0,
    kinks: Kinks | None = None,
    crowded: bool = False,
) -> tuple[Integrals, Panels]:
    """One integral for each entry of `tolerance`, and the panels that hold its mass.

    Endless ranges are followed as far as ±`reach`. `noise` is the rounding error of a height.
    If the kinks are `crowded`, many short panels serve better than a high order.
    """
    count, order = len(tolerance), 8 if tolerance.min() > 1e-6 else 10 if crowded else 24
    measures = _measure(height, panels, order)
    for _ in range(_MOST_ROUNDS):
        value, error, beyond = measures
        total = _log_sums(value, panels.owner, count)
        rounding = noise + 2 * EPSILON * np.abs(np.nan_to_num(total, neginf=0))
        allowed = (total + np.log(_SHARE * tolerance + rounding / 2) + 2 * rounding)[panels.owner]
        has_room = (np.bincount(panels.owner, minlength=count) < _MOST_PANELS)[panels.owner]
        can_split = panels.high - panels.low > 8 * EPSILON * np.abs(panels.low)
        edge = np.where(panels.outward < 0, -panels.low, panels.high)
        extend = (beyond > allowed) & (edge < reach)
        split = (error > allowed) & has_room & can_split & ~extend
        if not (split.any() or extend.any()):
            break
        new = _halves(panels.only(split), kinks)
        for _ in range(3 if crowded else 0):
            new = _halves(new, kinks, at_kinks_only=True)
        new = joined(new, _next(panels.only(extend), reach))
        panels = panels._replace(outward=np.where(extend, 0, panels.outward))
        beyond[extend] = -np.inf
        panels = joined(panels.only(~split), new)
        measures = np.hstack([measures[:, ~split], _measure(height, new, order)])
    is_rising = (measures[2] == np.inf) & (np.maximum(-panels.low, panels.high) >= reach)
    diverges = np.bincount(panels.owner, is_rising, count) > 0
    total, error, beyond = (_log_sums(row, panels.owner, count) for row in measures)
    # Where rounding exceeds 1, the highest node is as good as the integral.
    doubt = np.exp(np.logaddexp(error, beyond) - total - 4 * rounding)
    doubt = np.where(np.isfinite(total) & (doubt < 1e3), doubt + rounding, np.inf)
    found = Integrals(total, np.where(rounding > 1e-2, 4 * doubt, doubt), diverges)
    floor = total - _NEGLIGIBLE - 16 * rounding
    return found, panels.only(~(measures.max(axis=0) < floor[panels.owner]))


def interpolated(
    heights: Callable[[Array], tuple[Array, Array]], low: float, high: float
) -> tuple[Height, float] | None:
    """A polynomial through heights that come with errors, and its error. None if it fits badly."""
    nodes = low + (high - low) * (chebyshev.chebpts2(SMOOTH_NODES) + 1) / 2
    values, errors = heights(nodes)
    if not np.isfinite(values + errors).all():
        return None
    top = values.max()
    fit = chebyshev.Chebyshev.fit(nodes, values - top, SMOOTH_NODES - 1)
    rest = np.abs(fit.coef[-3:]).max()
    if not rest < errors.max() < 4 * errors[values.argmax()]:
        return None
    return (lambda _, places: top + fit(places)), float(2 * errors.max() + rest)


@cache
def _rule(order: int) -> tuple[Array, Array, Array]:
    """Nodes on (0, 1), their weights, and the map from values to the last three coefficients."""
    nodes = chebyshev.chebpts2(order + 1)
    to_coefficients = np.linalg.inv(chebyshev.chebvander(nodes, order))
    means = np.array([0 if k % 2 else 1 / (1 - k * k) for k in range(order + 1)])
    inset = 2.0 ** (-48 if order > 8 else -18)  # keeps the end nodes off a jump or a pole
    return (
        np.clip((nodes + 1) / 2, inset, 1 - inset),
        means @ to_coefficients,
        to_coefficients[-3:],
    )


def _measure(height: Height, panels: Panels, order: int) -> Array:
    """Logarithms of each panel's integral, of its error, and of what lies beyond an open end."""
    nodes, weights, to_last = _rule(order)
    width, rows = panels.high - panels.low, np.arange(len(panels.low))
    heights = height(panels, panels.low[:, None] + width[:, None] * nodes)
    heights = np.where(np.isnan(heights), -np.inf, heights)
    best = heights.argmax(axis=1)
    top = heights[rows, best]
    values = np.exp(heights - np.where(np.isfinite(top), top, 0)[:, None])
    scale = top + np.log(width)
    error = np.log(np.abs(values @ to_last.T).max(axis=1) / 4)
    # Beside a steep drop a higher peak may hide between the nodes.
    beside = heights[rows[:, None], np.clip(best[:, None] + (-1, 1), 0, order)]
    drop = np.nan_to_num(top[:, None] - beside, posinf=0).max(axis=1)
    error = np.where(drop > 2, 2 * drop - 4, error)
    # Densities are positive, so a fall to -∞ is an underflow, which may cut off any amount.
    is_brink = np.diff(heights == -np.inf, axis=1)
    brink = np.where(is_brink, np.maximum(heights[:, 1:], heights[:, :-1]), -np.inf).max(axis=1)
    edge, inner = (
        np.where(panels.outward < 0, heights[:, k], heights[:, -1 - k]) for k in (0, order // 4)
    )
    slope = (inner - edge) / (width * nodes[order // 4])
    # The tail may go on as a power of the variable, which holds more than an exponential does.
    rate = np.clip(
        (slope - 1 / np.maximum(np.abs(panels.high + panels.low) / 2, 100)) / 2, 1e-20, 1
    )
    beyond = np.where(slope > 1e-9, edge - np.log(rate), np.inf)
    beyond = np.where((panels.outward == 0) | (edge == -np.inf), -np.inf, beyond)
    return np.array([scale + np.log(values @ weights), np.maximum(scale + error, brink), beyond])


def _log_sums(logs: Array, owner: Array, count: int) -> Array:
    top = np.full(count, -np.inf)
    np.maximum.at(top, owner, logs)
    shift = np.where(np.isfinite(top), top, 0)
    return shift + np.log(np.bincount(owner, np.exp(logs - shift[owner]), count))


def _halves(panels: Panels, kinks: Kinks | None, at_kinks_only: bool = False) -> Panels:
    """Cut each panel at its most central kink, or else in the middle."""
    cut, is_inside = (panels.low + panels.high) / 2, np.zeros(len(panels.low), bool)
    if kinks and len(cut):
        nearest = kinks(panels, cut[:, None])[:, 0]
        is_inside = np.abs(nearest - cut) < (panels.high - cut) * (1 - 1e-9)
        cut = np.where(is_inside, nearest, cut)
    is_cut = is_inside | (not at_kinks_only)
    return joined(
        panels.only(~is_cut),
        panels._replace(high=cut, outward=np.minimum(panels.outward, 0)).only(is_cut),
        panels._replace(low=cut, outward=np.maximum(panels.outward, 0)).only(is_cut),
    )


def _next(panels: Panels, reach: float) -> Panels:
    """The panels that follow open ends, twice as wide."""
    step, is_left = np.maximum(2 * (panels.high - panels.low), 1), panels.outward < 0
    return panels._replace(
        low=np.where(is_left, np.maximum(panels.low - step, -reach), panels.high),
        high=np.where(is_left, panels.low, np.minimum(panels.high + step, reach)),
    )
