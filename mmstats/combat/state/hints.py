"""Hints for the compiler. They change no result, and plain Python ignores them."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
HINTS: dict[Any, tuple[str, ...]] = {}
"""The LLVM attributes of each function that has any."""


def inlined(function: Function) -> Function:
    """For a step on a hot path, where a call would cost more than the step."""
    HINTS[function] = ("alwaysinline",)
    return function


def apart(function: Function) -> Function:
    """For a loop or a long step, which would crowd its caller's values out of the processor's registers."""
    HINTS[function] = ("noinline",)
    return function


def seldom(function: Function) -> Function:
    """For a step that is rare, and is kept out of the way of its callers."""
    HINTS[function] = ("noinline", "cold")
    return function
