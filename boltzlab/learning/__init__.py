"""Learning: the rules, the one training loop, and the encoder of 1985."""
