"""Markov solutions: how wounds add up, and the duels that follow from that."""
