"""A search for derivations. It is not trusted: the kernel checks every step that it proposes."""

from haarlab.prover.search import closed_form, prove

__all__ = ["closed_form", "prove"]
