"""P1: Pérez-Ortiz, Lardy, de Heide and Grünwald, on e-statistics and group invariance."""
