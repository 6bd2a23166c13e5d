"""Simulated and exact odds for Mutants & Masterminds, third edition.

Every public value is immutable. Names load on first use, so that a small question starts quickly.
"""

import lazy_loader

__version__ = "0.1.0"

__getattr__, _, __all__ = lazy_loader.attach_stub(__name__, __file__)
__all__.remove("vers")


def __dir__() -> list[str]:
    return [*__all__, "vers", "__version__"]
