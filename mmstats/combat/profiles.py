"""One character as the kernel's records."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from mmstats.characters import targeting
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.tactics import CHOICES, Tactics
from mmstats.combat import records as kinds
from mmstats.combat.layout import fill, records
from mmstats.combat.odds import condition_bits
from mmstats.combat.records import CLOSE, NOBODY, RANGED, TRAITS, UNAIMED
from mmstats.errors import LIMIT, fold
from mmstats.rules import conditions, effects
from mmstats.rules.attacks import FREE_TRADE, MAX_TRADE, OBSTRUCTION
from mmstats.rules.checks import TEAMWORK
from mmstats.rules.options import Rules
from mmstats.rules.traits import ABILITIES, DEFENSES

TAKEDOWN_REACH = 3
"""How many more minions each rank of Takedown reaches."""
TRADES = ("Power Attack", "Accurate Attack", "All-out Attack", "Defensive Attack")
_COUNTED = (
    "Defensive Roll",
    "Evasion",
    "Luck",
    "Inspire",
    "Set-up",
    "Uncanny Dodge",
    "Prone Fighting",
    "Fast Grab",
    "Improved Grab",
    "Improved Hold",
    "Improved Trip",
    "Improved Defense",
    "Extraordinary Effort",
)
_HINDRANCE = {
    conditions.LOSES_TURN: 1.0,
    conditions.DEFENSELESS: 0.8,
    conditions.DISABLED: 0.7,
    conditions.UNAWARE: 0.45,
    conditions.VULNERABLE: 0.3,
    conditions.IMPAIRED: 0.3,
    conditions.PRONE: 0.3,
}
"""Roughly what a condition costs in a turn, in lost turns."""
_WEAKNESS = {"toughness": 0.03, "stamina": 0.016, "dodge": 0.012, "parry": 0.012, "fighting": 0.012}
"""Roughly what one point of Weaken is worth; other traits are worth little."""


class Profile(NamedTuple):
    """`attacks` are the usable ones on the sheet, then bare hands if those are needed for grabs."""

    fighter: Any
    attacks: Sequence[Attack]
    attack_records: Any


def field_name(advantage: str) -> str:
    return advantage.lower().replace(" ", "_").replace("-", "_")


def parts_of(attack: Attack) -> tuple[Attack, ...]:
    return () if attack.effect == "move object" and not attack.damaging else (attack, *attack.linked)


def is_unarmed(attack: Attack) -> bool:
    named = attack.added_to_strength is None and fold(attack.name).startswith("unarmed")
    bare = attack.added_to_strength == 0 or named
    return bare and attack.effect == "damage" and attack.range == "close" and attack.rolled


def can_drop(effect: Attack) -> bool:
    if effect.effect == "affliction":
        return not (effect.limited_degree or effect.one_sense or effect.instant_recovery)
    return effect.effect != "weaken" or effect.weakens == "stamina"


@lru_cache(maxsize=2048)
def profile(character: Character, tactics: Tactics, rules: Rules) -> Profile:
    attacks = [attack for attack in character.attacks if not targeting.unusable(character, attack)]
    listed = len(attacks)
    if character.is_built and not any(map(is_unarmed, attacks)):
        attacks += [each for each in [character._unarmed()] if not targeting.unusable(character, each)]
    attack_records = records(kinds.Attack, len(attacks))
    for record, attack in zip(attack_records, attacks, strict=True):
        _fill_attack(record, character, attack, rules)

    def best(key: Any) -> int:
        return max((slot for slot in range(len(attacks)) if key(slot) is not None), key=key, default=NOBODY)

    fighter = records(kinds.Fighter, 1)[0]
    fill(
        fighter,
        **{field_name(name): character.advantage(name) for name in _COUNTED},
        **{field_name(name): _trade_limit(character, tactics, name) for name in TRADES},
        **{name: getattr(character, name) for name in ("minion", "initiative", "regeneration", "healing")},
        targeting=CHOICES["target"].index(tactics.target),
        attacking=CHOICES["attack"].index(tactics.attack),
        against_minions=CHOICES["minions"].index(tactics.minions),
        spending=CHOICES["hero_points"].index(tactics.hero_points),
        actions=CHOICES["actions"].index(tactics.actions),
        attacks=listed,
        widest_area=max((attack.targets for attack in attacks), default=1),
        grab_slot=best(lambda at: attacks[at].rank if attack_records[at]["grabs"] else None),
        aid_slot=best(lambda at: attacks[at].bonus if attack_records[at]["arrives"] == CLOSE else None),
        # An ability that was never given cannot be known to be debilitated.
        traits=[character.bonus(name) or 0 for name in DEFENSES]
        + [character.rank_of(name) if character.is_built else 2 * LIMIT for name in ABILITIES],
        brawn=character.rank_of("strength") if targeting.has_strength(character) else -LIMIT,
        innate_conditions=condition_bits(character.conditions),
        construct=character.stamina == "absent",
        mindless="absent" in (character.intellect, character.presence),
        accurate_sense=character.accurate_sense,
        sustained=character.sustained_protection,
        seizes_initiative=character.advantage("Seize Initiative"),
        takedown=TAKEDOWN_REACH * character.advantage("Takedown"),
        teamwork=TEAMWORK * character.advantage("Teamwork"),
        ultimate_effort=[_has_for(character, "Ultimate Effort", {name}) for name in DEFENSES],
        skills=_skills(character),
    )
    return Profile(fighter, attacks, attack_records)


def _trade_limit(character: Character, tactics: Tactics, maneuver: str) -> int:
    if character.advantage(maneuver) and tactics.trades != "none":
        return MAX_TRADE
    return FREE_TRADE if tactics.trades == "any" else 0


def subject_names(subject: str, words: set[str]) -> bool:
    """Whether an advantage's subject, such as "Will checks", names one of these."""
    folded = fold(subject)
    # The whole subject is tried too, since an attack's name may have such an ending.
    bare = re.sub(r"(?:(?:check|save|roll|resistance|defen[sc]e|effect|skill)s?)+$", "", folded)
    return not {folded, bare}.isdisjoint(map(fold, words))


def _has_for(character: Character, advantage: str, words: set[str]) -> bool:
    return any(
        each.name == advantage and subject_names(each.subject, words) for each in character._advantages
    )


def hazard_words(effect: Attack) -> set[str]:
    """Every word by which Second Chance may name an effect."""
    return targeting.tags(effect) | {effect.name}


def _skills(character: Character) -> list[tuple[int, ...]]:
    def options(*names: str) -> list[tuple[int, ...]]:
        known = [(name, character.bonus(name)) for name in names]
        return [
            (
                bonus,
                1,
                _has_for(character, "Skill Mastery", {name}),
                _has_for(character, "Second Chance", {name}),
            )
            for name, bonus in known
            if bonus is not None
        ]

    def having(**skills: str) -> list[str]:
        return [skill for name, skill in skills.items() if character.advantage(name.replace("_", " "))]

    feints = options("Deception", *having(Agile_Feint="Acrobatics", Startle="Intimidation"))
    if character.flight and character.advantage("Agile Feint"):
        feints.append((character.flight, 1, 0, 0))
    balance, helpless = options("Acrobatics", "Athletics"), (0, 0, 0, 0)
    better = [
        feints,
        options("Deception", "Insight"),
        options("Intimidation", *having(Taunt="Deception")),
        options("Insight", "will"),
        balance,
    ]
    return [*(max(each, default=helpless) for each in better), min(balance, default=helpless)]


def _fill_attack(record: Any, character: Character, attack: Attack, rules: Rules) -> None:
    parts = parts_of(attack)
    fill(
        record,
        **{name: getattr(attack, name) for name in ("rank", "area", "targets", "dodge_negates")},
        **{name: getattr(attack, name) for name in ("improved_critical", "multiattack")},
        bonus=attack.bonus or 0,
        arrives=UNAIMED if not attack.rolled else CLOSE if attack.range == "close" else RANGED,
        aimed_at=TRAITS.index(attack.target_defense),
        perception=attack.range == "perception",
        unarmed=is_unarmed(attack),
        grabs=(is_unarmed(attack) and targeting.has_strength(character)) or attack.effect == "move object",
        precise=targeting.is_precise(character, attack, "concealment"),
        parts=len(parts),
        secondary=any(part.secondary_effect for part in parts),
    )
    for effect, part in zip(record["effects"], parts, strict=False):
        _fill_effect(effect, part, rules)


def _fill_effect(record: Any, effect: Attack, rules: Rules) -> None:
    kind = effect._resisted_as
    fill(
        record,
        **{name: getattr(effect, name) for name in ("rank", "cumulative", "progressive")},
        **{name: getattr(effect, name) for name in ("instant_recovery", "one_sense")},
        kind=effects.EFFECTS.index(kind),
        base_dc=effects.base_dc(kind, rules),
        bruises_count=effects.bruises_count(kind, rules),
        resisted_by=TRAITS.index(effect.resisted_by),
        overcome_by=TRAITS.index(effect.overcome_by or effect.resisted_by),
        penetrating=min(effect.penetrating, max(effect.rank, 0)),
        strength_based=effect.added_to_strength is not None or is_unarmed(effect),
        secondary=effect.secondary_effect,
        worst=effects.worst_affliction(effect.limited_degree),
        drops=can_drop(effect),
    )
    if effect.weakens in TRAITS:
        record["weakens"] = TRAITS.index(effect.weakens)
        record["hindrance"][0] = _WEAKNESS.get(effect.weakens, 0.003)
    for degree, words in enumerate(effect.conditions, 1):
        names = words.split(" and ")
        bits = record["conditions"][degree] = condition_bits(names)
        out = degree == effects.THIRD_DEGREE and can_drop(effect)
        record["stuns"][degree] = "stunned" in names and not out
        felt = sum(cost for bit, cost in _HINDRANCE.items() if bits & bit)
        record["hindrance"][degree] = felt * (0.6 if effect.one_sense else 1) + 0.01 * degree


def fill_matchup(record: Any, attacker: Character, attack: Attack, target: Character) -> None:
    possible = not targeting.out_of_reach(attacker, attack, target)
    solid = not target.insubstantial and (attacker.insubstantial < 4 or attack.affects_corporeal)
    fill(
        record,
        possible=possible,
        cover=OBSTRUCTION[targeting.cover(attacker, attack, target)],
        concealment=OBSTRUCTION[targeting.concealment(attacker, attack, target)],
        may_critical=(target.minion or not attacker.minion) and not targeting.ignores_criticals(target),
        grabbable=possible and bool(solid) and {"grab", "grabs", "entrapment"}.isdisjoint(target.immunities),
    )
    for index, part in enumerate(parts_of(attack)):
        met = targeting.resisting(attacker, part, target)
        record["exposures"][index] = (
            bool(met.immune) or (part.effect == "weaken" and part.weakens not in TRAITS),
            met.halved,
            part.rank - met.rank,
            met.resistance - (target.bonus(part.resisted_by) or 0),
            met.impervious,
            _has_for(target, "Second Chance", hazard_words(part)),
        )
