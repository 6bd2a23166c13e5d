"""An attack as the kernel's records."""

from mmstats.characters import targeting
from mmstats.characters.attack_traits import can_drop, empty_degrees, is_unarmed, parts_of
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.subjects import hazard_words
from mmstats.characters.targeting import Mark
from mmstats.combat.state import profiles
from mmstats.combat.state.codes import CLOSE, NOBODY, RANGED, TRAITS, UNAIMED
from mmstats.combat.state.records import fill
from mmstats.errors import fold
from mmstats.rules.conditions import condition_bits
from mmstats.rules.effects import EFFECTS, THIRD_DEGREE, degree_imposed

_OF_ATTACK = ("rank", "area", "targets", "improved_critical", "multiattack")
_OF_EFFECT = (
    "rank",
    "area",
    "cumulative",
    "progressive",
    "instant_recovery",
    "one_sense",
    "affects_insubstantial",
)


def marks_of(effect: Attack) -> set[Mark]:
    return targeting.marks(effect) | {("hazard", fold(word)) for word in hazard_words(effect)}


def fill_attack(record: profiles.Attack, character: Character, attack: Attack) -> None:
    parts = parts_of(attack)
    fill(
        record,
        **{name: getattr(attack, name) for name in _OF_ATTACK},
        bonus=attack.bonus or 0,
        dodge_negates=attack.dodge_negates or attack.sense_dependent,
        arrives=UNAIMED
        if attack.reaction or not attack.rolled
        else CLOSE
        if attack.range == "close"
        else RANGED,
        aimed_at=TRAITS.index(attack.target_defense),
        close=attack.range == "close",
        perception=attack.range == "perception",
        unarmed=is_unarmed(attack),
        grabs=(is_unarmed(attack) and targeting.has_strength(character)) or attack.effect == "move object",
        ignores_cover=targeting.is_precise(character, attack, "cover"),
        precise=targeting.is_precise(character, attack, "concealment"),
        affects_corporeal=attack.affects_corporeal,
        parts=len(parts),
        affliction=next((at for at, part in enumerate(parts) if part.effect == "affliction"), NOBODY),
        weakening=next((at for at, part in enumerate(parts) if part.weakens in TRAITS), NOBODY),
        secondary=any(part.secondary_effect for part in parts),
    )
    for effect, part in zip(record.effects, parts, strict=False):
        _fill_effect(effect, part)


def _fill_effect(record: profiles.Effect, effect: Attack) -> None:
    fill(
        record,
        **{name: getattr(effect, name) for name in _OF_EFFECT},
        kind=(*EFFECTS, "nullify").index(effect._resisted_as),
        resisted_by=TRAITS.index(effect.resisted_by),
        overcome_by=TRAITS.index(effect.overcome_by or effect.resisted_by),
        penetrating=min(effect.penetrating, max(effect.rank, 0)),
        strength_based=effect.added_to_strength is not None or is_unarmed(effect),
        secondary=effect.secondary_effect,
        weakens=TRAITS.index(effect.weakens) if effect.weakens in TRAITS else NOBODY,
        worst=len(effect.conditions) or THIRD_DEGREE,
        empty=empty_degrees(effect),
        skipped=0 if effect.cumulative or effect.progressive else empty_degrees(effect),
        drops=can_drop(effect),
        sleeps=can_drop(effect) and effect.conditions[-1:] == ("asleep",),
        reaches_the_mind=targeting.reaches_the_mind(effect),
        physical_damage="physical damage" in targeting.tags(effect),
        affects_corporeal=effect.affects_corporeal,
    )
    for degree in range(1, len(effect.conditions) + 1):
        imposed = degree_imposed(degree, empty_degrees(effect))
        names = effect.conditions[imposed - 1].split(" and ") if imposed else []
        record.conditions[degree] = condition_bits(names)
        record.stuns[degree] = "stunned" in names and not (degree == THIRD_DEGREE and can_drop(effect))
