"""Pasted stat blocks."""
