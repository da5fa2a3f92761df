"""Layers as samplers for `haarlab_numerics.symmetry`, sound or with a planted fault."""

from collections.abc import Callable

import numpy as np

from haarlab_numerics.networks.layers import EquivariantLayer, Network, Noise
from haarlab_numerics.networks.sets import Sets


def as_sampler(
    model: EquivariantLayer | Network, position_shift: float = 0.0, noise_growth: float = 0.0
) -> Callable[[np.ndarray, np.random.Generator], np.ndarray]:
    """sampler(x, rng): the model's output for the one set x, with fresh standard normal noise.

    Each fault grows evenly from nothing at the first position. At the last, `position_shift` is
    added to the element, and its noise is 1 + `noise_growth` times as large.
    """

    def sampler(x: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        ramp = np.arange(len(x))[:, None] / max(len(x) - 1, 1)
        sets = Sets(np.reshape(x, (len(x), -1)) + position_shift * ramp, [len(x)])
        gain = 1 + noise_growth * ramp
        if isinstance(model, Network):
            noise = model.draw_noise(rng, sets)
            return model(sets, Noise(tuple(gain * eta for eta in noise.elements), noise.sets))[0]
        return model(sets, gain * rng.standard_normal((len(x), len(model.noise_weight)))).values

    return sampler
