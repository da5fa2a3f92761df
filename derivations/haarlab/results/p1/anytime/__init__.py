"""Anytime validity: P1 Propositions 6 and 13, and the counterexample of Appendix C.1."""
