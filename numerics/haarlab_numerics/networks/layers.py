"""Stochastic equivariant and invariant layers (P2 Theorems 3 and 4), and their composition.

A layer is a named tuple of weights, so JAX differentiates it as it stands. It draws nothing:
noise is an argument. The symmetry holds in law when the rows of the noise are independent and
identically distributed, and independent of the input.
"""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from haarlab_numerics.errors import DomainError
from haarlab_numerics.networks.sets import Array, Sets, as_array


class Dense(NamedTuple):
    weight: Array
    bias: Array

    @classmethod
    def random(cls, rng: np.random.Generator, inputs: int, outputs: int) -> Dense:
        return cls(_random_weight(rng, inputs, outputs), 0.1 * rng.standard_normal(outputs))

    def __call__(self, x: Array) -> Array:
        return _add_into(_times(x, self.weight), _like(x, self.bias))


class Pool(NamedTuple):
    """A learned, deterministic summary of the empirical measure: the mean of Φ, and the size."""

    embed: Dense
    mix: Dense
    size_weight: Array

    @classmethod
    def random(cls, rng: np.random.Generator, inputs: int, width: int) -> Pool:
        embed, mix = Dense.random(rng, inputs, width), Dense.random(rng, width, width)
        return cls(embed, mix, _random_weight(rng, 1, width))

    def __call__(self, sets: Sets) -> Array:
        _require_sets(sets)
        expected, found = self.embed.weight.shape[0], sets.values.shape[-1]
        if found != expected:
            raise DomainError(f"The layer takes {expected} features an element, not {found}.")
        mean = sets.with_values(_relu(self.embed(sets.values))).mean()
        # 1/√n stays bounded, and is the scale on which a sample's mean is uncertain.
        size = _like(mean, sets.sizes[:, None] ** -0.5)
        return self.mix(mean) + _times(size, self.size_weight)


class EquivariantLayer(NamedTuple):
    """y_i = g(η_i, x_i, M): each element has its own noise, and all share the pooled input."""

    pool: Pool
    element_weight: Array
    noise_weight: Array

    @classmethod
    def random(
        cls, rng: np.random.Generator, inputs: int, outputs: int, noise: int = 1
    ) -> EquivariantLayer:
        return cls(
            Pool.random(rng, inputs, outputs),
            _random_weight(rng, inputs, outputs),
            _random_weight(rng, noise, outputs),
        )

    def __call__(self, sets: Sets, noise: Array) -> Sets:
        """`noise` has shape (..., elements, noise features)."""
        pooled = self.pool(sets)
        total = _add_into(_times(sets.values, self.element_weight), sets.spread(pooled))
        total = _add_into(total, _noise_term(noise, self.noise_weight, sets.values, "element"))
        return sets.with_values(_relu(total))


class InvariantLayer(NamedTuple):
    """y = f(η, M): each set has its own noise."""

    pool: Pool
    noise_weight: Array
    hidden: Dense
    output: Dense

    @classmethod
    def random(
        cls, rng: np.random.Generator, inputs: int, outputs: int, noise: int = 1, width: int = 32
    ) -> InvariantLayer:
        return cls(
            Pool.random(rng, inputs, width),
            _random_weight(rng, noise, width),
            Dense.random(rng, width, width),
            Dense.random(rng, width, outputs),
        )

    def __call__(self, sets: Sets, noise: Array) -> Array:
        """`noise` has shape (..., sets, noise features), and the result (..., sets, outputs)."""
        pooled = self.pool(sets)
        shift = _noise_term(noise, self.noise_weight, pooled, "set")
        return self.output(_relu(self.hidden(_relu(pooled + shift))))


class Noise(NamedTuple):
    """The noise of one pass: an array for each equivariant layer, and one for the last layer."""

    elements: tuple[Array, ...]
    sets: Array


class Network(NamedTuple):
    """Equivariant layers feeding an invariant one. Invariant in law, by P2 Proposition 5."""

    equivariant: tuple[EquivariantLayer, ...]
    invariant: InvariantLayer

    @classmethod
    def random(
        cls,
        rng: np.random.Generator,
        inputs: int,
        outputs: int,
        widths: Sequence[int] = (16, 16),
        noise: int = 1,
    ) -> Network:
        """Untrained weights. `widths` has one entry for each equivariant layer."""
        features = [inputs, *widths]
        layers = [EquivariantLayer.random(rng, *io, noise) for io in itertools.pairwise(features)]
        return cls(tuple(layers), InvariantLayer.random(rng, features[-1], outputs, noise))

    def draw_noise(
        self, rng: np.random.Generator, sets: Sets, draws: int | Sequence[int] = ()
    ) -> Noise:
        """Independent standard normal noise, with leading axes of shape `draws`."""
        _require_sets(sets)
        leading = np.broadcast_shapes(draws)

        def draw(layer: EquivariantLayer | InvariantLayer, rows: int) -> np.ndarray:
            return rng.standard_normal((*leading, rows, layer.noise_weight.shape[0]))

        elements = tuple(draw(layer, int(sets.sizes.sum())) for layer in self.equivariant)
        return Noise(elements, draw(self.invariant, len(sets)))

    def __call__(self, sets: Sets, noise: Noise) -> Array:
        if not isinstance(noise, Noise) or len(noise.elements) != len(self.equivariant):
            raise DomainError(
                f"The network needs a Noise for {len(self.equivariant)} equivariant layers, "
                "such as network.draw_noise(rng, sets)."
            )
        for layer, element_noise in zip(self.equivariant, noise.elements, strict=True):
            sets = layer(sets, element_noise)
        return self.invariant(sets, noise.sets)


def _require_sets(sets: object) -> None:
    if not isinstance(sets, Sets):
        raise DomainError("A layer takes Sets. Build them with Sets.of([first, second, ...]).")


def _noise_term(noise: Array, weight: Array, target: Array, row_name: str) -> Array:
    """Refuses to broadcast a row: shared noise would make the outputs dependent."""
    noise = _like(target, as_array(noise, "The noise"))
    expected = (target.shape[-2], weight.shape[0])
    if tuple(noise.shape[-2:]) != expected:
        raise DomainError(
            f"The noise needs one row for each {row_name}: shape {expected}, not {noise.shape}."
        )
    try:
        if noise.shape[:-2] != target.shape[:-2]:
            np.broadcast_shapes(noise.shape[:-2], target.shape[:-2])
    except ValueError:
        raise DomainError(
            f"The noise has draws of shape {noise.shape[:-2]}, the input {target.shape[:-2]}."
        ) from None
    return _times(noise, weight)


def _like(x: Array, other: Array) -> Array:
    """NumPy weights and noise take the input's library and precision. Others may be traced."""
    if not isinstance(other, np.ndarray) or (type(x) is np.ndarray and x.dtype is other.dtype):
        return other
    return x.__array_namespace__().asarray(other, dtype=x.dtype)


def _times(x: Array, weight: Array) -> Array:
    weight = _like(x, weight)
    # With one feature the product is an outer one, where matmul is slow.
    return x * weight if weight.shape[0] == 1 else x @ weight


def _add_into(temporary: Array, other: Array) -> Array:
    """The sum, in the memory of a temporary where it fits: large sets are bound by memory."""
    if other.ndim > 2 and other.shape[:-2] != temporary.shape[:-2]:
        return temporary + other
    temporary += other
    return temporary


def _relu(x: Array) -> Array:
    return x.__array_namespace__().maximum(x, 0.0)


def _random_weight(rng: np.random.Generator, inputs: int, outputs: int) -> np.ndarray:
    if not all(isinstance(size, int | np.integer) and size > 0 for size in (inputs, outputs)):
        raise DomainError(f"Widths must be positive whole numbers, not {inputs} and {outputs}.")
    return rng.standard_normal((inputs, outputs)) / np.sqrt(inputs)
