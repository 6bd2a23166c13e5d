"""Random fighters. A seed gives the same concept at every power level, so that a side can be scaled."""

from functools import lru_cache
from random import Random

import mmstats as mm
from tuning.drafts import Draft
from tuning.traits import TRAITS

ARCHETYPES = (
    *("beast", "blaster", "brick", "controller", "healer", "marksman", "martial artist", "mastermind"),
    *("mystic", "paragon", "psychic", "speedster"),
)
HIGHEST_PL = 20
_MINION_SHARE = 0.3
"""How often a minion has a trait, beside anyone else."""


@lru_cache(maxsize=256)
def _traits_of(seed: str, share: float) -> tuple[str, ...]:
    return tuple(
        name for name, trait in TRAITS.items() if Random(f"{seed}/{name}?").random() < trait.frequency * share
    )


def _with_traits(seed: str, pl: int, traits: tuple[str, ...], built: bool, name: str) -> mm.Character:
    random = Random(f"{seed}/shape")
    draft = Draft.plain(pl, random)
    for trait in traits:
        TRAITS[trait].apply(draft, Random(f"{seed}/{trait}"))
    return draft.by_abilities(random, name=name) if built else draft.by_totals(name=name)


def fighter(seed: str, pl: int, name: str, *, legal: bool = False) -> mm.Character:
    """An archetype, or a character built from abilities or given by totals.

    A `legal` one gives up traits until it keeps to its budget of points as well as to its limits.
    """
    random = Random(seed)
    style = random.choices(("archetype", "abilities", "totals"), (2, 5, 3))[0]
    if style == "archetype":
        return mm.lineup(f"{random.choice(ARCHETYPES)} pl{pl}")[0].replace(name=name)
    traits = _traits_of(seed, 1)
    character = _with_traits(seed, pl, traits, style == "abilities", name)
    while legal and traits and character.breaches:
        dropped = random.choice(traits)
        traits = tuple(trait for trait in traits if trait != dropped)
        character = _with_traits(seed, pl, traits, style == "abilities", name)
    return character


def minion(seed: str, pl: int, name: str) -> mm.Character:
    return _with_traits(seed, pl, _traits_of(seed, _MINION_SHARE), False, name).replace(minion=True)
