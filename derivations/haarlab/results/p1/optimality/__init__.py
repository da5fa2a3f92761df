"""Growth optimality: P1 Theorems 1, 2 and 4, their corollaries, and the lemmas behind them."""
