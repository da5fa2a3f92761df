"""The lower-triangular test: P1 Proposition 14, Remark 3 and Lemma 1, for every dimension."""
