"""Statements of the preprint P1 that fail as printed. Each names its corrected claim."""
