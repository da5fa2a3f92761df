"""P2: Bloem-Reddy and Teh, Neural network models of exchangeable sequences."""
