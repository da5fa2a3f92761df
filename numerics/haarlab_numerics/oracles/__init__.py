"""Quadrature and simulation from the definitions. Nothing here uses a closed form."""
