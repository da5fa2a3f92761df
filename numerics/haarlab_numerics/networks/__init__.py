"""The stochastic permutation-invariant network of P2 §2.1, on any array API library.

`next_element` is a task with a known answer. `training` fits it, and alone needs JAX.
"""

from haarlab_numerics.networks.layers import EquivariantLayer, InvariantLayer, Network, Noise
from haarlab_numerics.networks.sets import Sets

__all__ = ["EquivariantLayer", "InvariantLayer", "Network", "Noise", "Sets"]
