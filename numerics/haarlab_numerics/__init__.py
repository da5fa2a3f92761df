"""Evaluators for e-statistics under group invariance."""
