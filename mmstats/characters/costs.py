"""What a character costs in points."""

import math
from collections import defaultdict
from itertools import count
from typing import NamedTuple

from mmstats.characters.attacks import Attack
from mmstats.characters.names import base_skill
from mmstats.characters.registry import EFFECTS, EXTRA_COSTS, FIELD_COSTS, USE_COSTS
from mmstats.characters.summons import SIDEKICK_POINTS, Summon
from mmstats.characters.traits import Traits
from mmstats.rules.field import REACH, elongated_reach
from mmstats.rules.traits import (
    ABILITIES,
    ABILITY_COST,
    ABSENT_COST,
    DEFENSES,
    IMPROVED_INITIATIVE,
    POINTS_PER_LEVEL,
    SKILLS,
)

SKILL_COST = 0.5
_RANGE_STEPS = {"close": 0, "ranged": 1, "perception": 2}
_CONCEALMENT = {"none": 0, "partial": 2, "total": 4}
_IMMUNE_DEFENSE = {"fortitude": 30, "will": 30, "toughness": 80}
_CRITICAL_IMMUNITY = 2
_VISIBILITY = {"none": 0, "partial": 1, "total": 2}
_ACTIVATION = {None: 0, "move": 1, "standard": 2}
_EASILY_REMOVABLE = 2
"""What it takes off every five points."""


class Costs(NamedTuple):
    """Points by section. `left_out` names the traits that have no price here."""

    abilities: int
    defenses: int
    skills: int
    advantages: int
    powers: int
    left_out: tuple[str, ...]

    @property
    def total(self) -> int:
        return self.abilities + self.defenses + self.skills + self.advantages + self.powers

    def __str__(self) -> str:
        sections = " + ".join(
            f"{name} {points}" for name, points in zip(self._fields, self[:5], strict=False)
        )
        return f"{self.total} points: {sections}" + (
            f". This leaves out {', '.join(self.left_out)}." if self.left_out else "."
        )


def costs(character: Traits) -> Costs:
    """A total beyond its parts is priced as ranks of a defense, Protection, a skill or an advantage."""
    character = character.replace(nullified=False) if character.nullified else character
    natural = [getattr(character, name) or 0 for name in ABILITIES]
    unexplained = {
        name: total - character._built(name)
        for name in DEFENSES
        if isinstance(total := getattr(character, name), int)
    }
    protection = max(unexplained.pop("toughness", 0), 0)
    aim = sum(
        max(attack.bonus - character._attack_parts(attack)[0], 0)
        for attack in character.attacks
        if attack.bonus is not None and not attack.reaction
    )
    keen = sum(attack.improved_critical for attack in character.attacks) - character.advantage(
        "Improved Critical"
    )
    quick = math.ceil((character.initiative - character._built("initiative")) / IMPROVED_INITIATIVE)
    return Costs(
        abilities=sum(ABSENT_COST if rank == "absent" else ABILITY_COST * int(rank) for rank in natural),
        defenses=sum(character.bought.values()) + sum(max(ranks, 0) for ranks in unexplained.values()),
        skills=math.ceil((sum(character.skills.values()) + aim) * SKILL_COST),
        advantages=sum(each.rank for each in character._advantages)
        + max(keen, 0)
        + max(quick, 0)
        + _followers(character),
        powers=protection + _powers(character) + _attacks(character),
        left_out=_left_out(character),
    )


def _powers(character: Traits) -> int:
    enhanced = sum(
        ranks * (ABILITY_COST if name in ABILITIES else SKILL_COST if base_skill(name) in SKILLS else 1)
        for name, ranks in character.enhanced.items()
        if name != "initiative"
    )
    elongation = next(rank for rank in count() if elongated_reach(rank) >= character.reach)
    return (
        math.ceil(enhanced)
        + elongation * (EFFECTS["elongation"].cost or 0)
        + sum(_ranks_of(character, name) for name in FIELD_COSTS if name not in character.arrayed)
        + sum(_summon(each) for each in character.summons if not each.present)
        + _VISIBILITY[character.obscures]
        + sum(price for name, price in _IMMUNE_DEFENSE.items() if getattr(character, name) == "immune")
        + _CONCEALMENT[character.concealment]
        + _CRITICAL_IMMUNITY * ("critical hits" in character.immunities)
    )


def _ranks_of(character: Traits, name: str) -> int:
    price = FIELD_COSTS[name] + (name == "deflect" and character.reflect)
    return price * max(int(getattr(character, name)), 0)


def _points(creature: Traits) -> int:
    """One that is given by its totals is taken to have spent all that its PL allows."""
    return max(costs(creature).total if creature.is_built else POINTS_PER_LEVEL * creature.pl, 1)


def summon_rank(summon: Summon) -> int:
    """The ranks of Summon, Minion or Sidekick that buy one such creature."""
    sidekick = summon.present and not summon.creature.minion
    return math.ceil(_points(summon.creature) / (SIDEKICK_POINTS if sidekick else POINTS_PER_LEVEL))


def _summon(summon: Summon) -> int:
    doublings = (summon.count - 1).bit_length()
    extras = 2 * doublings + summon.horde + (2 if summon.heroic else summon.active)
    return ((EFFECTS["summon"].cost or 0) + extras) * summon_rank(summon)


def _followers(character: Traits) -> int:
    """The ranks of Minion and Sidekick, unless the advantages list them."""
    if character.advantage("Minion") or character.advantage("Sidekick"):
        return 0
    return sum(each.count * summon_rank(each) for each in character.summons if each.present)


def _attacks(character: Traits) -> int:
    """An array costs its dearest power, and a point for each other one. Strength in an array is paid for."""
    arrays, paid = defaultdict[object, list[int]](list), dict[object, int]()
    for name, array in character.arrayed.items():
        if price := _ranks_of(character, name):
            arrays[array].append(price)
    for place, attack in enumerate(character.attacks):
        if attack.power:
            price = sum(_effect(part, attack) for part in (attack, *attack.linked))
            discount = attack.disarmable * _EASILY_REMOVABLE * math.ceil(price / 5)
            arrays[attack.array or place].append(max(price - discount, min(price, 1)))
        elif attack.array and attack.added_to_strength == 0 and attack.array not in paid:
            paid[attack.array] = max(character.rank_of("strength"), 0)
            arrays[attack.array].append(paid[attack.array])
    return sum(max(prices) + len(prices) - 1 for prices in arrays.values()) - sum(paid.values())


def rank_cost(attack: Attack) -> float:
    """What one more rank of an attack and its linked effects costs."""
    prices = [_per_rank(effect, attack) for effect in (attack, *attack.linked)]
    return sum(price if price >= 1 else 1 / (2 - price) for price in prices)


def _per_rank(effect: Attack, attack: Attack) -> int:
    # Move Object costs 2 and is ranged to begin with, which comes to the same.
    per_rank = (
        1
        + _RANGE_STEPS[attack.range]
        + sum(price * int(getattr(effect, name)) for name, price in EXTRA_COSTS.items())
    )
    per_rank += (effect is not attack) * (attack.multiattack + EXTRA_COSTS["selective"] * attack.selective)
    per_rank += sum(price for name, price in USE_COSTS.items() if getattr(attack, name))
    per_rank += USE_COSTS["unreliable"] * (attack.uses is not None)
    if effect.effect == "nullify":
        # It is ranged to begin with, and Broad if it names no descriptor.
        per_rank += (effect.nullifies is None) - _RANGE_STEPS["ranged"]
    per_rank += EXTRA_COSTS["area"] * attack.area_size
    return per_rank + max((degree.count(" and ") for degree in effect.conditions), default=0)


def _effect(effect: Attack, attack: Attack) -> int:
    per_rank = _per_rank(effect, attack)
    own = effect.rank if effect.added_to_strength is None else effect.added_to_strength
    # Extras are paid for on Strength's ranks too. Below a point a rank, each flaw buys one more rank.
    ranked = own + (per_rank - 1) * effect.rank if per_rank >= 1 else math.ceil(own / (2 - per_rank))
    flat = effect.penetrating + effect.accurate + effect.affects_insubstantial + effect.affects_corporeal
    flat += effect.extended_range + math.ceil(effect.reach / REACH)
    flat += effect.homing + effect.split - effect.check_required - _ACTIVATION[effect.activation]
    return max(ranked + flat, 1 if effect.rank > 0 else 0)


def _left_out(character: Traits) -> tuple[str, ...]:
    immunities = (*character.immunities, *character.half_immunities)
    equipment = [
        attack.name for attack in character.attacks if not attack.power and attack.added_to_strength != 0
    ]
    return (
        *character.not_modelled,
        *(f"Immunity to {name}" for name in immunities if name != "critical hits"),
        *(f"Protection against {name}" for name in character.protection_against),
        *(name for name in character.conditional if name not in character.switched_on),
        *["an accurate sense"] * character.accurate_sense,
        *["enhanced initiative"] * ("initiative" in character.enhanced),
        *["equipment"] * (bool(equipment or character.armor) and not character.advantage("Equipment")),
    )
