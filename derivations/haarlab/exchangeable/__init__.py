"""Exact laws of finite sequences, and the functions that P2's theorems promise for them."""

from haarlab.exchangeable.conditional import Asymmetry, ConditionalLaw, Dependence
from haarlab.exchangeable.laws import empirical_measure, urn_law
from haarlab.exchangeable.representations import (
    EquivariantRepresentation,
    InvariantRepresentation,
    equivariant_representation,
    invariant_representation,
)

__all__ = [
    "Asymmetry",
    "ConditionalLaw",
    "Dependence",
    "EquivariantRepresentation",
    "InvariantRepresentation",
    "empirical_measure",
    "equivariant_representation",
    "invariant_representation",
    "urn_law",
]
