"""Anytime-valid e-tests of whether a sampler is permutation invariant, or equivariant, in law."""

from haarlab_numerics.symmetry.sequential import SymmetryTest, equivariance_test, invariance_test

__all__ = ["SymmetryTest", "equivariance_test", "invariance_test"]
