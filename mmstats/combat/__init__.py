"""Whole fights. The kernel is `state`, `queries`, `policy` and `mechanics`: Python that ships compiled."""
