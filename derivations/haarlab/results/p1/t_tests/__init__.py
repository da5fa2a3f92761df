"""The t-tests: eq. 6 of P1, its mixtures over a prior, two samples, and the noncentral t law."""
