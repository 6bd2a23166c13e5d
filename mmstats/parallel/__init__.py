"""Threads, executors, progress and checkpoints."""
