"""The words that a sheet may use without our asking what they mean, and the slips for them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from mmstats.characters.registry import ADVANTAGES, EFFECTS, MINOR_OPTIONS, MODIFIERS
from mmstats.rules.conditions import CONDITIONS
from mmstats.rules.traits import ABILITIES, DEFENSES, MODELLED_ADVANTAGES, SKILLS

HEADINGS = ("powers", "equipment", "advantages", "skills", "offense", "defense", "defenses", "complications")
_GRAMMAR = """
    area burst cone cloud cylinder line shapeable ranged close range perception melee touch thrown strength
    based mighty multiattack critical crit resisted overcome alternate resistance increased reduced linked
    limited degree array initiative intelligence visual auditory vision hearing sight immune absent unarmed
    effects immobilized blinded unconscious minion minions partial total half
"""
_FILLER = """
    a ae agi agl all also alt an and any are as at attack attacks attempt attempts awa awe base bonus both
    bought bounce bounces by can check checks condition conditions cost custom dae dc default degrees
    descriptor descriptors device dex each effect extra extras failure feat feats feet fgt first flaw flaws
    foot for fort from ft full grab has hit hour if in init int is it its long m max mile miles mph n nd no
    none normal not of on one only or other others per point points pp pre pt pts quirk radius rank ranks
    rd resist round s save saves second sense source spec special speed sphere square st sta str th the
    third to tou tough trait traits two type up use varies various vary versus vs w wide with without x
    advantages fatigue def mental physical energy radio impact cube cubic lbs tons ton yards
    reflect redirect horde active heroic multiple movable visibility
"""


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _words(names: Iterable[str]) -> frozenset[str]:
    return frozenset(words_in(" ".join(names)))


GAME_WORDS = _words(
    [
        *(*EFFECTS, *CONDITIONS, *ABILITIES, *DEFENSES, *SKILLS, *MODELLED_ADVANTAGES, *HEADINGS, _GRAMMAR),
        *(re.sub(r"\(\?:|\)\?|s\?", "", each.words) for each in MODIFIERS),
    ]
)
"""A slip in one of these can change the character."""
KNOWN = GAME_WORDS | _words([*ADVANTAGES, *MINOR_OPTIONS, _FILLER])
_SHORTEST = 4


def _shortened(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


def _index(words: Iterable[str]) -> dict[str, list[str]]:
    found = defaultdict[str, list[str]](list)
    for word in sorted(words):
        for part in _shortened(word) if len(word) >= _SHORTEST else ():
            found[part].append(word)
    return dict(found)


_BY_PART = _index(GAME_WORDS)


def is_known(word: str) -> bool:
    return word in KNOWN or word.removesuffix("s") in KNOWN


def _close(one: str, other: str) -> bool:
    """Of two words that agree but for a letter of each: whether it is the same place, or two were swapped."""
    differ = [at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]]
    return len(one) != len(other) or len(differ) == 1 or (sorted(one) == sorted(other) and len(differ) == 2)


@lru_cache(maxsize=4096)
def slip_for(word: str) -> str:
    """The game's word that this unknown one is a letter away from; "" if there is none."""
    if is_known(word) or not _SHORTEST - 1 <= len(word) < 20:
        return ""
    near = (
        each for part in sorted(_shortened(word)) for each in _BY_PART.get(part, ()) if _close(each, word)
    )
    return min(near, key=lambda each: (each[0] != word[0], abs(len(each) - len(word))), default="")
