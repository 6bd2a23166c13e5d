"""Threads, executors and checkpoints."""
