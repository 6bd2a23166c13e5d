"""Keys for situations, and finding what is remembered under one."""

import numpy as np

from mmstats.combat.state.custom_rules import Memory
from mmstats.combat.state.hints import inlined, seldom

_SCATTER = np.uint64(0x9E3779B97F4A7C15)
_PLACE_BITS = 16
_PLACES = 1 << _PLACE_BITS


@inlined
def keyed(key: int, number: int) -> int:
    """A key for both, never 0. It has 60 bits, so a few can be added, and two never meet in practice."""
    mixed = (np.uint64(key) * _SCATTER + np.uint64(number + 1)) * _SCATTER
    return int(np.int64(mixed >> np.uint64(4))) | 1


@inlined
def _tag(key: int) -> int:
    """What a word of the table keeps of a key, above its place. Where the word lies tells the rest."""
    return (key ^ key >> 47 << 1) & (1 << 47) - 1


@seldom
def _enter(memory: Memory, key: int) -> int:
    keys, last, tag = memory.keys, len(memory.keys) - 1, _tag(key)
    at = key >> 44 & last
    while keys[at] and keys[at] >> _PLACE_BITS != tag:
        at = at + 1 & last
    if keys[at]:
        return keys[at] & _PLACES - 1
    if 2 * memory.count > last:  # Half full, so it starts afresh.
        for each in range(len(keys)):
            keys[each] = 0
        at, memory.count = key >> 44 & last, 0
    keys[at], memory.count, memory.is_new = tag << _PLACE_BITS | memory.count, memory.count + 1, 1
    return memory.count - 1


@inlined
def place_of(memory: Memory, key: int) -> int:
    """Whoever finds `is_new` set fills the place, and clears that. There are half as many places as keys.

    They are given out in order, so what is asked for most lies together, in the processor's cache.
    """
    word = memory.keys[key >> 44 & len(memory.keys) - 1]
    return word & _PLACES - 1 if word >> _PLACE_BITS == _tag(key) else _enter(memory, key)
