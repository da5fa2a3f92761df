"""Checked derivations of e-statistics under group invariance."""
