"""E-processes: the whole path of log e, and simulation of many paths."""

from haarlab_numerics.process.hypotheses import Hypotheses
from haarlab_numerics.process.paths import (
    first_crossing,
    lower_triangular,
    paired,
    regression,
    t_test,
    two_sample,
)
from haarlab_numerics.process.simulation import Simulation, simulate_t, simulate_t_blocks

__all__ = [
    "Hypotheses",
    "Simulation",
    "first_crossing",
    "lower_triangular",
    "paired",
    "regression",
    "simulate_t",
    "simulate_t_blocks",
    "t_test",
    "two_sample",
]
