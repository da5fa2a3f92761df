"""Groups: each with its action, Haar measures and maximal invariant."""
