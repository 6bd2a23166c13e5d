"""Keys for situations, and finding what is remembered under one."""

import numpy as np

from mmstats.combat.state.custom_rules import Memory
from mmstats.combat.state.hints import inlined, seldom

_SCATTER = np.uint64(0x9E3779B97F4A7C15)


@inlined
def keyed(key: int, number: int) -> int:
    """A key for both, never 0. It has 60 bits, so a few can be added, and two never meet in practice."""
    mixed = (np.uint64(key) * _SCATTER + np.uint64(number + 1)) * _SCATTER
    return int(np.int64(mixed >> np.uint64(4))) | 1


@seldom
def _enter(memory: Memory, key: int) -> int:
    keys, last = memory.keys, len(memory.keys) - 1
    at = key >> 40 & last
    while keys[at] and keys[at] != key:
        at = at + 1 & last
    if keys[at]:
        return at
    if 2 * memory.count > last:  # Half full, so it starts afresh.
        for each in range(len(keys)):
            keys[each] = 0
        at, memory.count = key >> 40 & last, 0
    keys[at], memory.count, memory.is_new = key, memory.count + 1, 1
    return at


@inlined
def place_of(memory: Memory, key: int) -> int:
    """Whoever finds `is_new` set fills the place, and clears that."""
    at = key >> 40 & len(memory.keys) - 1
    return at if memory.keys[at] == key else _enter(memory, key)
