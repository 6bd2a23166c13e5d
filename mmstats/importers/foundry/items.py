"""A Foundry actor's items: its advantages, powers and equipment."""

import re

from mmstats.importers.common.exports import is_attack, named_powers, usable_when_off
from mmstats.importers.common.powers import DEFENSIVE, Power
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.foundry.fields import Field, rank_of

# Users paste the rulebook into a power's notes, and its sentences name every modifier.
_PROSE = re.compile(r"(?i)\b(?:you|your|the|is|are)\b|\bcost:")


def read_items(items: dict[str, Field], draft: Draft) -> dict[str, list[Power]]:
    """Put the items in the draft, and return the powers of each by its id."""
    groups, powers = {item["system.link"].text() for item in items.values()}, dict[str, list[Power]]()
    for key, item in items.items():
        kind, name = item["type"].text().lower(), item["name"].name()
        if kind == "talent":
            rank = item["system.rang"].number()
            ranked = rank > 1 and not re.match(r"[^(:]*\d", name)
            draft.advantages.append(_with_rank(name, rank) if ranked else name)
        elif kind == "pouvoir":
            powers[key] = _powers_of(item, draft)
            if not powers[key] and (key not in groups or rank_of(item) > 1):
                effect = item["system.effetsprincipaux"].name()
                draft.not_modelled.append(name + f": {effect}" * (effect not in name))
        else:
            draft.not_modelled.append(f"{name} (equipment)" if kind == "equipement" else name)
    _find_arrays(items, powers)
    for key, found in powers.items():
        for power in found:
            if power.array and power.name == "enhanced":
                draft.not_modelled.append(f"{power} (in an array; the actor's totals are used)")
            elif items[key]["system.activate"].flag(True) or usable_when_off(power):
                draft.powers.append(power)
            else:
                draft.not_modelled.append(f"{power} (switched off in Foundry)")
    return powers


def _with_rank(name: str, rank: int) -> str:
    return " ".join(re.sub(r"(?=[(:]|$)", f" {rank} ", name, count=1).split())


def _find_arrays(items: dict[str, Field], powers: dict[str, list[Power]]) -> None:
    """A link also groups powers that work together, so it takes more than that to make an array."""
    numbers: dict[str, int] = {}
    for key, found in powers.items():
        if (link := items[key]["system.link"].text()) not in powers:
            continue
        told = f"{items[link]['name'].text()} {items[link]['system.effets'].paragraph()[:40]}"
        alternate = items[key]["system.special"].text() in ("alternatif", "dynamique")
        if alternate or "array" in told.lower() or any(map(is_attack, powers[link])):
            for power in (*found, *powers[link]):
                power.array = numbers.setdefault(link, len(numbers) + 1)


def _words(system: Field) -> list[str]:
    modifiers = [each["name"].name() for key in ("extras", "defauts") for each in system[key].entries()]
    remarks = [text for key in ("notes", "effets") if not _PROSE.search(text := system[key].paragraph())]
    reach = {"distance": "Ranged", "perception": "Perception range"}.get(system["portee"].text(), "")
    words = [*remarks, ", ".join(filter(None, modifiers)), reach]
    words += ["Sustained"] * (system["duree"].text() == "prolonge")
    return words + [each.name() for each in system["descripteurs"].entries()]


def _ranked(effect: str, stored: int) -> str:
    """The stored rank is the one that the system uses, whatever was typed after the effect."""
    typed = list(re.finditer(r"(?<= )\d+\b", effect))
    if not typed:
        return _with_rank(effect, stored or 1)
    if len(typed) > 1 or not stored:
        return effect
    return f"{effect[: typed[0].start()]}{stored}{effect[typed[0].end() :]}"


def _powers_of(item: Field, draft: Draft) -> list[Power]:
    """The effect is free text: in the field for it, or failing that in the power's name."""
    system, name, main = item["system"], item["name"].name(), item["system.effetsprincipaux"].name()
    label, words = re.sub(r" \d+$", "", name), _words(system)
    if name.lower().startswith("enhanced"):
        words += [f"{trait} +{rank} ()" for trait, rank in re.findall(r"\b([A-Z][a-z]+) \+?(\d+)", main)]
    # Importers file Impervious under Protection.
    for effect in [name] if name.lower().startswith("impervious") else [main, name]:
        if not (powers := named_powers(label, _ranked(effect, system["cout.rang"].number()), words)):
            continue
        first = powers[0]
        if (
            effect != main
            and not label.lower().startswith(first.name)
            and (is_attack(first) or first.name in DEFENSIVE)
        ):
            draft.notes.append(f"{label} is taken to be {first.name.title()} from its name alone.")
        if linked := re.search(r"(?i)\blinked to [a-z ]{3,30}\d*", "; ".join(words)):
            draft.not_modelled.append(f"{label}: linked{linked[0][len('linked') :]}")
        return powers
    return []
