"""Making a character from what a reader found on a sheet."""

from typing import Any

from mmstats.characters import limits
from mmstats.characters.character import Character
from mmstats.characters.notes import UNREAD, short
from mmstats.characters.registry import EFFECTS, Bearing
from mmstats.characters.values import MAX_TEXT
from mmstats.errors import InputError
from mmstats.importers.common import distances
from mmstats.importers.common.attack_assembly import MOST_ATTACKS, Armament
from mmstats.importers.common.effects import ALIASES
from mmstats.importers.common.phrases import one_line, words_of
from mmstats.importers.common.powers import Power
from mmstats.importers.common.protections import PERMANENT, limit_of, traits_of
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.rules.traits import ABILITIES, DEFENSES, LOWEST_ABILITY

_IN_THE_TOTALS = ("protection", "sustained_protection", "armor", "enhanced")
"""A sheet's totals hold these whatever their limits, so they cannot be switched off afterwards."""
_MOST_LISTED = 150
_NEEDS = {"fortitude": ("stamina",), "will": ("intellect", "awareness", "presence")}


def assembled(draft: Draft) -> Character:
    if len(draft.lines) > 2 * MOST_ATTACKS or len(draft.powers) > 10 * MOST_ATTACKS:
        raise InputError(
            f"it lists {len(draft.lines):,} attacks and {len(draft.powers):,} powers, "
            "too many for one character."
        )
    if missing := [name.title() for name in DEFENSES if name not in draft.totals]:
        raise InputError(f"it gives no {', '.join(missing)}.")
    _check_abilities(draft)
    armament = Armament(draft)
    _refuse_fused_numbers(draft, armament.attacks)
    fields = _powers(draft, armament)
    fields["conditional"] |= {when: {"attacks": [attack]} for when, attack in armament.limited.items()}
    _split_enhanced(draft, fields)
    for present, words in (
        (draft.pl is not None, "No PL is given, so the one that the numbers imply is used."),
        ("initiative" in draft.totals, "No initiative is given, so it is worked out from Agility."),
    ):
        draft.notes += [words] * (not present)
    unarmed = not armament.attacks and draft.strength is not None
    if not armament.attacks:
        draft.notes.append("No attack was found" + (", so it fights unarmed." if unarmed else "."))
    draft.not_modelled += [each["name"] for each in armament.attacks[MOST_ATTACKS:]]
    # Improved Critical is on its attacks now; any that is left names none of them.
    advantages = [str(each) for each in draft.parsed_advantages if each not in draft.keen_used]
    fields |= draft.totals | {"name": draft.name or None, "pl": draft.pl, "minion": draft.minion or None}
    fields |= {
        "attacks": None if unarmed else armament.attacks[:MOST_ATTACKS],
        "advantages": advantages[:_MOST_LISTED],
    }
    fields["skills"] = {
        skill: ranks
        for skill, ranks in draft.skill_ranks.items()
        if ranks and skill not in draft.combat_skills
    }
    given = {name: value for name, value in fields.items() if value not in ({}, []) or name == "attacks"}
    character = Character(**given)
    if breaches := list(limits.rank_breaches(character)):
        draft.notes.append(f"Over its PL, so check the sheet: {'; '.join(breaches)}.")
    draft.notes += _in_few_notes("The sheet disagrees with what was read", draft.disagreements)
    notes = [*(f"{UNREAD}{each}" for each in draft.unread), *draft.notes]
    character = character.replace(notes=_listed(notes), not_modelled=_listed(draft.not_modelled))
    return character._sourced({name: short(one_line(words)) for name, words in draft.sources.items()})


def _in_few_notes(opening: str, clauses: list[str]) -> list[str]:
    """A note has a longest length, and no clause may be cut off."""
    notes: list[str] = []
    for clause in dict.fromkeys(clauses):
        if notes and len(joined := f"{notes[-1][:-1]}; {clause}.") <= MAX_TEXT:
            notes[-1] = joined
        else:
            notes.append(f"{opening}: {clause}.")
    return notes


def _check_abilities(draft: Draft) -> None:
    if draft.abilities.keys() != set(ABILITIES):
        draft.abilities = {}
        draft.notes.append("The abilities could not be read, so grabs and untrained skills count them as 0.")
    for defense, abilities in _NEEDS.items():
        for ability in abilities:
            if draft.abilities.get(ability) == "absent" and isinstance(draft.totals[defense], int):
                draft.abilities[ability] = 0
                draft.notes.append(
                    f"{ability.title()} is absent but {defense.title()} has a rank, so it counts as 0."
                )
    if draft.abilities.get("agility") == "absent" and draft.totals["dodge"] not in (0, "absent"):
        draft.abilities["agility"] = 0
    draft.abilities = {
        name: max(rank, LOWEST_ABILITY) if isinstance(rank, int) else rank
        for name, rank in draft.abilities.items()
    }


def _refuse_fused_numbers(draft: Draft, attacks: list[dict[str, Any]]) -> None:
    numbers = {name.title(): total for name, total in draft.totals.items() if name in DEFENSES}
    numbers |= {f"{each['name']}'s {key}": each[key] for each in attacks for key in ("bonus", "rank")}
    for name, number in numbers.items():
        if isinstance(number, int) and abs(number) > 2 * (20 if draft.pl is None else draft.pl) + 20:
            raise InputError(
                f"{name} reads as {number}, far beyond its PL. "
                "A footnote mark or the next cell may have run into the number. Correct it in the file."
            )


def _powers(draft: Draft, armament: Armament) -> dict[str, Any]:
    fields: dict[str, Any] = {"conditional": {}}
    sourced = set(draft.sources)
    armed = {power.array for power in draft.powers if power.array and power.name in ALIASES}
    for power in draft.powers:
        if power.name in ALIASES and power.text:
            if power.linked and not any(power in each.partners for each in armament.powers):
                draft.not_modelled.append(str(power))
            continue
        traits, unread = traits_of(power, draft.totals) if power.text else (None, [])
        draft.not_modelled += unread
        if power.text and (moving := distances.of_power(power, draft.notes)):
            # A move action comes between attacks, so sharing an array with one is no limit.
            _merge(fields, moving)
            for name in moving:
                draft.sources[name] = "; ".join(filter(None, [draft.sources.get(name), power.source]))
            continue
        if traits is None:
            peaceful = power.equipment and power.text and EFFECTS[power.name].bearing is Bearing.MINOR
            draft.not_modelled += [] if peaceful else [str(power)]
            continue
        for name in (name for name in traits if traits[name] and name not in sourced):
            draft.sources[name] = "; ".join(filter(None, [draft.sources.get(name), power.source]))
        counted = {name: traits.pop(name) for name in _IN_THE_TOTALS if name in traits}
        shared, limit = power.array in armed, limit_of(power) or _drawback(draft, power, armament)
        if shared and (counted or any(traits.values())) and power.name not in ("flight", "healing", "senses"):
            draft.notes.append(f"{power} shares an array with an attack, so both cannot be up at once.")
            limit = limit or ("" if counted else "in an array with an attack")
        if counted and limit:
            draft.notes.append(f"{power} is {limit}; the printed totals are used as they stand.")
        _merge(fields, counted if not limit or "enhanced" not in counted else {})
        if any(traits.values()):
            _merge(
                fields["conditional"].setdefault(f"{power}, {limit}"[:200], {}) if limit else fields,
                traits,
            )
    for name, value in draft.traits.items():
        fields[name] = max(value, fields.get(name, 0)) if isinstance(value, int) else value
    return fields


def _drawback(draft: Draft, power: Power, armament: Armament) -> str:
    """Being insubstantial is left off where that would leave the character with no attack."""
    if power.name != "insubstantial" or (power.rank or 1) < 2 or PERMANENT.search(power.text):
        return ""
    works = (
        each.get("affects_corporeal")
        or (
            (power.rank or 1) < 4
            and "added_to_strength" not in each
            and words_of(each["name"]) != {"unarmed"}
        )
        for each in armament.attacks
    )
    return "" if any(works) else "which stops its own attacks"


def _split_enhanced(draft: Draft, fields: dict[str, Any]) -> None:
    """`Character` keeps natural ranks apart from those that powers add."""
    enhanced = fields.get("enhanced", {})
    for name in ABILITIES:
        total = draft.abilities.get(name)
        if not isinstance(total, int) or total - enhanced.get(name, 0) < LOWEST_ABILITY:
            enhanced.pop(name, None)
        if total is not None:
            fields[name] = total - enhanced.get(name, 0) if isinstance(total, int) else total
    if isinstance(toughness := draft.totals["toughness"], int) and "sustained_protection" in fields:
        stamina = draft.abilities.get("stamina")
        room = toughness - draft.advantage("Defensive Roll") - (stamina if isinstance(stamina, int) else 0)
        fields["sustained_protection"] = max(min(fields["sustained_protection"], room), 0)


def _merge(fields: dict[str, Any], traits: dict[str, Any]) -> None:
    """Toughness and Impervious from several powers add up. Of other ranks the best counts."""
    for name, value in traits.items():
        had = fields.get(name)
        if isinstance(value, list):
            fields[name] = list(dict.fromkeys([*(had or []), *value]))
        elif isinstance(value, dict):
            fields[name] = {
                key: (had or {}).get(key, 0) + value.get(key, 0) for key in {**(had or {}), **value}
            }
        elif had is not None and not isinstance(value, bool | str):
            fields[name] = (
                had + value if name.startswith(("impervious", *_IN_THE_TOTALS)) else max(had, value)
            )
        else:
            fields[name] = value


def _listed(lines: list[str]) -> list[str] | None:
    kept = [short(line) for line in dict.fromkeys(lines) if line.strip()]
    return [
        *kept[:_MOST_LISTED],
        *[f"and {len(kept) - _MOST_LISTED} more"] * (len(kept) > _MOST_LISTED),
    ] or None
