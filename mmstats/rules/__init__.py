"""The game. Each rule is a pure function of die results and numbers, written once.

Functions of `Ints` use integer arithmetic, `np.minimum` and `np.maximum` only, so that they take
scalars and arrays alike and can be compiled. One that a house rule changes takes the `Rules`.
"""

from typing import Any, TypeAlias

Ints: TypeAlias = Any
"""A whole number or an array of them; a truth value counts as 0 or 1."""
