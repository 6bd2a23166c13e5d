"""Enumeration, rolling, seeds and intervals. Nothing here knows a game rule."""
