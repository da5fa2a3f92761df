"""The continuous groups of P1's examples, each with the same five claims."""
