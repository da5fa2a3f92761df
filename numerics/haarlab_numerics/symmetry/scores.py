"""Scores that learn to tell, from a sampler's output, which order its input was in.

They decide the test's power, never its level, provided that they are fitted on earlier rounds
and treat the true order and its rivals alike.

A score adds up products of an element's *context* in an order (its position, its neighbours) and
its *response* (how far the output lies from the usual one). Under the symmetry each product has
mean 0, so it is weighted by how far its running sum has strayed from 0.
"""

import numpy as np

from haarlab_numerics.errors import DomainError

# A product counts once its running sum is this many standard errors from 0. The low threshold
# suits a fault that is spread over many products, the high one a fault in a few.
THRESHOLDS = np.array([0.0, 1.5, 3.0])
# The standard deviation of a log score over the orders: from timid bets to bold ones.
STAKES = np.array([0.05, 0.15, 0.4, 1.0, 2.5])
# An output that cancels to 0, such as the sum of a centred set, carries the input's rounding.
SUM_ROUNDING = 4 * np.finfo(float).eps
MAX_DIRECTIONS = 3
MAX_NAMED_POSITIONS = 32


class Scores:
    """The scores for one input set. Products are weighted element by element, or pooled."""

    COUNT = 2 * len(THRESHOLDS) * len(STAKES)

    def __init__(self, x: np.ndarray, tolerance: float) -> None:
        x = x.reshape(len(x), -1).astype(float)
        self._directions = _principal_directions(x)
        self._pooling = np.column_stack([np.ones(len(x)), self._directions, self._directions**2])
        self._positions = _position_features(len(x))
        self._responses = _Responses(tolerance, floor=SUM_ROUNDING * abs(x).sum())
        self._apart, self._pooled = _RunningSums(), _RunningSums()

    @property
    def ignored(self) -> float:
        """The largest variation put down to rounding, in outputs that mostly vary no more."""
        return self._responses.ignored()

    def score_then_learn(self, orders: np.ndarray, output: np.ndarray) -> np.ndarray:
        """Log scores of shape (COUNT, orders). Only afterwards is orders[0] used as the truth."""
        response = self._responses.measure_then_learn(output)
        context = self._context(orders, response)
        response = np.broadcast_to(response, (orders.shape[1], response.shape[1]))
        products = context[0][:, :, None] * response[:, None, :]
        pooled_products = np.tensordot(self._pooling, products, (0, 0))

        apart = np.einsum("tecr,er->tec", self._apart.weights(products.shape), response)
        pooled = self._pooled.weights(pooled_products.shape)
        pooled = np.einsum("ew,twce->tec", self._pooling, pooled @ response.T)
        weights = np.concatenate([apart, pooled])
        scores = weights.reshape(len(weights), -1) @ context.reshape(len(orders), -1).T
        spread = np.sqrt((scores**2).mean(axis=1, keepdims=True))
        scores /= np.maximum(spread, 1e-9)

        self._apart.add(products)
        self._pooled.add(pooled_products)
        return (STAKES[:, None, None] * scores).reshape(self.COUNT, -1)

    def _context(self, orders: np.ndarray, response: np.ndarray) -> np.ndarray:
        """Shape (orders, elements, features), centred over the orders."""
        n = orders.shape[1]
        traits = self._directions
        if len(response) == n:  # a neighbour's output shows noise that neighbours share
            traits = np.column_stack([traits, response[:, :MAX_DIRECTIONS]])
        rows, position = np.arange(len(orders))[:, None], np.argsort(orders, axis=1)
        before, after = (traits[orders[rows, (position + step) % n]] for step in (-1, 1))
        context = np.concatenate([self._positions[position], before, after], axis=2)
        return context - context.mean(axis=0)


class _RunningSums:
    def __init__(self) -> None:
        self._sum: np.ndarray | float = 0.0
        self._squares: np.ndarray | float = 1e-6  # so that a product that is only rounding stays 0

    def add(self, products: np.ndarray) -> None:
        self._sum += products
        self._squares += products**2

    def weights(self, shape: tuple[int, ...]) -> np.ndarray:
        """For each threshold, the soft-thresholded z-scores, in the units of the products."""
        error = np.sqrt(self._squares)
        z = np.broadcast_to(self._sum / error, shape)
        return np.maximum(abs(z) - THRESHOLDS[:, None, None, None], 0) * (np.sign(z) / error)


class _Responses:
    """Bounded measures of an output's side and distance from the earlier outputs' mean."""

    def __init__(self, tolerance: float, floor: float) -> None:
        self._tolerance, self._floor = tolerance, floor
        self._rounds = 0

    def measure_then_learn(self, output: np.ndarray) -> np.ndarray:
        if self._rounds == 0:
            self._mean, self._deviation = output.copy(), np.zeros_like(output)
            self._hidden, self._largest_hidden = np.zeros_like(output), np.zeros_like(output)
            self._usual = np.zeros((len(output), 2 * output.shape[1]))
        if output.shape != self._mean.shape:
            raise DomainError("The sampler's output changed its shape between two calls.")
        self._rounds += 1
        residual = output - self._mean
        rounding = max(self._tolerance * abs(self._mean).max(), self._floor)
        visible = np.where(abs(residual) > rounding, residual, 0)
        self._hidden += visible != residual
        self._largest_hidden = np.maximum(self._largest_hidden, abs(residual - visible))
        scale = 2 * self._deviation + abs(visible)
        side = np.divide(visible, scale, out=np.zeros_like(scale), where=scale > 0)
        response = np.concatenate([side, abs(side)], axis=1) - self._usual

        self._mean += residual / self._rounds
        self._deviation += (abs(visible) - self._deviation) / self._rounds
        self._usual += response / self._rounds
        return response

    def ignored(self) -> float:
        if self._rounds == 0:
            return 0.0
        mostly_hidden = 2 * self._hidden > self._rounds
        # The floor is in the input's unit, which need not be the output's, so what it hid counts.
        beyond_doubles = self._largest_hidden > 1e-12 * abs(self._mean).max()
        return float(self._largest_hidden[mostly_hidden & beyond_doubles].max(initial=0))


def _principal_directions(x: np.ndarray) -> np.ndarray:
    """A few numbers that tell the elements apart, each with mean 0 and variance 1."""
    left, singular, _ = np.linalg.svd(x - x.mean(axis=0), full_matrices=False)
    return left[:, singular > 1e-9 * singular[0]][:, :MAX_DIRECTIONS] * np.sqrt(len(x))


def _position_features(n: int) -> np.ndarray:
    """A trend, a bend and the parity; then each position by itself, or in a long set its ends."""
    index = np.arange(n)
    line = np.linspace(-1, 1, n)
    named = index if n <= MAX_NAMED_POSITIONS else np.array([0, n - 1])
    return np.column_stack([line, line**2, index % 2, index[:, None] == named])
