"""The events of modifiers and further powers."""

from collections.abc import Sequence

from mmstats.characters.attacks import Attack
from mmstats.combat.state import events as codes
from mmstats.combat.state import powers
from mmstats.combat.state.codes import TRAITS
from mmstats.combat.state.events import DAZE, DISARM_CHECK, NULLIFY_CHECK
from mmstats.display import in_words
from mmstats.fights.events import HERO_POINT, Entry, Fields

SIDE_EFFECT = "the side effect"
_BARE = {
    codes.DISTRACTED: "distracted",
    codes.POWERS_BACK: "powers back",
    codes.SUMMONS: "summon",
    codes.VANISHES: "vanish",
}
_AIMED = {
    codes.DEFLECTS: "deflect",
    codes.COVERS: "cover",
    codes.DISARM: "disarm",
    codes.LENDS_LUCK: "lend luck",
    codes.JINX: "force reroll",
}
_WITH_ATTACK = {codes.HOMES: "homing", codes.REFLECTS: "reflect"}
_NAMING_ATTACKS = (
    *(codes.USE, codes.RELIABILITY, codes.REQUIRED_CHECK, codes.ACTIVATES),
    *(codes.SIDE_EFFECT, codes.AURA, codes.NULLIFIED),
)
CHECKS = {NULLIFY_CHECK: "nullify", DAZE: "daze", DISARM_CHECK: "disarm check"}
"""Opposed checks, which are read as a feint is."""
_OFF = {powers.OFF_FLIGHT: "Flight", powers.OFF_REGENERATION: "Regeneration", powers.OFF_SUMMONS: "Summon"}


def _turned_off(armor: int, off: int, attacks: int = 0) -> str:
    names = [f"{armor} ranks of Toughness"] * bool(armor) + [name for bit, name in _OFF.items() if off & bit]
    return in_words(names + ["an attack"] * attacks)


def _of_attack(entry: Entry, attack: Attack) -> Fields:
    match entry.kind:
        case codes.USE:
            return {"event": "use", "amount": entry.result, "bonus": entry.bonus or None}
        case codes.RELIABILITY:
            return entry.check | {"event": "unreliable", "result": "success" if entry.result else "failure"}
        case codes.REQUIRED_CHECK:
            checked = {"trait": str(attack.check_skill).title(), "amount": entry.result}
            return entry.check | checked | {"event": "required check"}
        case codes.ACTIVATES:
            return {"event": "activate", "detail": "move" if entry.result else "standard"}
        case codes.SIDE_EFFECT:
            return {"event": "side effect", "amount": entry.result}
        case codes.AURA:
            return {"event": "grab-based" if entry.result else "aura", "target": entry.other}
        case codes.NULLIFIED:
            lost = None if entry.result < 0 else _turned_off(entry.bonus, entry.result, entry.face)
            why = "no extra effort" if entry.result == powers.NO_EFFORT else None
            return {"event": "nullified", "other": entry.other, "result": lost, "detail": why}
    return {"event": _WITH_ATTACK[entry.kind], "target": entry.other}


def power_fields(entry: Entry, attacks: Sequence[Attack]) -> Fields | None:
    match entry.kind:
        case kind if kind in _BARE:
            return {"event": _BARE[kind]}
        case kind if kind in _AIMED:
            return {"event": _AIMED[kind], "target": entry.other}
        case kind if kind in _WITH_ATTACK or kind in _NAMING_ATTACKS:
            return {"attack": attacks[entry.detail].name} | _of_attack(entry, attacks[entry.detail])
        case codes.ARRAY:
            return {"event": "array", "result": _turned_off(entry.detail, entry.result)}
        case codes.SPLITS:
            return {"event": "split", "amount": entry.detail, "total": entry.result}
        case codes.FURTHER_CHECK:
            checked = {
                "trait": TRAITS[entry.detail].title(),
                "result": "better" if entry.result else "no better",
            }
            return entry.roll | checked | {"event": "further check"}
        case codes.SUMMONED:
            return {"event": "summoned", "other": entry.other}
        case codes.DEFLECT_ROLL:
            return entry.roll | {"event": "deflect roll", "other": entry.other}
        case codes.BREAKS_OUT:
            result = "broken" if entry.detail else "cracked" if entry.result else "holds"
            return entry.check | {"event": "break out", "result": result}
        case codes.OBSCURES:
            return {"event": "obscure", "amount": entry.result}
        case codes.LEADS:
            lifted = "stunned" if entry.detail else "dazed"
            return {"event": "leadership", "target": entry.other, "result": lifted, "detail": HERO_POINT}
        case codes.OBEYS:
            return {"event": "obey", "other": entry.other}
        case codes.FAVORS:
            return {"event": "favored environment", "detail": "defense" if entry.detail else "attack"}
    return None
