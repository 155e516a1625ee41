"""Exact answers for small machines: sums over every state, the transition table, annealing and likelihood."""
