"""Making a character from what a reader found on a sheet."""

from collections import Counter, defaultdict
from typing import Any

from mmstats.characters import limits
from mmstats.characters.character import Character
from mmstats.characters.notes import UNREAD, short
from mmstats.characters.registry import EFFECTS, Bearing
from mmstats.characters.summons import MOST_KINDS
from mmstats.characters.traits import ARRAYED, NEEDED_ABILITIES
from mmstats.characters.values import MAX_TEXT
from mmstats.errors import InputError
from mmstats.importers.common import creatures, distances, switches
from mmstats.importers.common.advantages import read_advantages
from mmstats.importers.common.attack_assembly import MOST_ATTACKS, Armament
from mmstats.importers.common.effects import ALIASES
from mmstats.importers.common.immunities import is_unusual
from mmstats.importers.common.limits import NOT_FOR_ONESELF, PERMANENT, limit_of
from mmstats.importers.common.phrases import one_line, words_of
from mmstats.importers.common.power_traits import described, traits_of
from mmstats.importers.common.powers import Power
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.rules.traits import ABILITIES, DEFENSES, LOWEST_ABILITY

_IN_THE_TOTALS = ("protection", "sustained_protection", "armor", "enhanced")
"""A sheet's totals hold these whatever their limits, so they cannot be switched off afterwards."""
_AIMS_CREATE = "Ranged Combat: Create"
"""Any other combat skill is in the bonus of an attack."""
_MOST_LISTED = 150


def assembled(draft: Draft) -> Character:
    if len(draft.lines) > 2 * MOST_ATTACKS or len(draft.powers) > 10 * MOST_ATTACKS:
        raise InputError(
            f"it lists {len(draft.lines):,} attacks and {len(draft.powers):,} powers, "
            "too many for one character."
        )
    if missing := [name.title() for name in DEFENSES if name not in draft.totals]:
        raise InputError(f"it gives no {', '.join(missing)}.")
    draft.totals |= {name: state for name, state in draft.stated.items() if name in DEFENSES}
    _check_abilities(draft)
    armament = Armament(draft)
    _refuse_fused_numbers(draft, armament.in_use)
    fields = _powers(draft, armament)
    for each in armament.limited[:MOST_ATTACKS]:
        switches.switch(fields, each.name, each.on).setdefault("attacks", []).append(each.attack)
    _split_enhanced(draft, fields)
    for power in filter(_is_size, draft.powers):
        switches.add_size(draft, fields, power)
    fields["summons"] = creatures.within_limit(
        fields.get("summons", []) + creatures.of_advantages(draft), draft
    )
    for present, words in (
        (draft.pl is not None, "No PL is given, so the one that the numbers imply is used."),
        ("initiative" in draft.totals, "No initiative is given, so it is worked out from Agility."),
    ):
        draft.notes += [words] * (not present)
    armed = "attacks" in draft.stated or any(not each.get("reaction") for each in armament.in_use)
    unarmed = not armed and draft.strength is not None
    if not armed:
        draft.notes.append("No attack was found" + (", so it fights unarmed." if unarmed else "."))
    if unarmed and armament.attacks:
        armament.attacks.insert(0, {"name": "Unarmed", "added_to_strength": 0})
        unarmed = False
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
        if ranks and (skill not in draft.combat_skills or skill == _AIMS_CREATE)
    }
    switches.add_favorites(draft, fields)
    _add_forms(draft, fields)
    draft.notes += [f"Taken to hold, so switched on: {name}." for name in fields["switched_on"]]
    fields |= draft.stated
    given = {name: value for name, value in fields.items() if value not in ({}, []) or name == "attacks"}
    character = Character(**given)
    draft.notes += creatures.notes_on(character)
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
    if not draft.has_abilities:
        draft.abilities = {}
    elif draft.abilities.keys() != set(ABILITIES):
        draft.abilities = {}
        draft.notes.append("The abilities could not be read, so grabs and untrained skills count them as 0.")
    for defense, abilities in NEEDED_ABILITIES.items():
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
    fields: dict[str, Any] = {"conditional": {}, "switched_on": []}
    owners = defaultdict[str, list[Power]](list)
    sourced = set(draft.sources)
    armed = {power.array for power in draft.powers if power.array and power.name in ALIASES}
    for power in draft.powers:
        if power.name in ALIASES and power.text:
            if power.linked and not any(power in each.partners for each in armament.matcher.powers):
                draft.not_modelled.append(str(power))
            continue
        if _is_size(power):
            continue
        traits, unread = traits_of(power, draft.totals) if power.text else (None, [])
        if power.name == "summon" and power.text:
            traits = {"summons": [creatures.of_power(power, draft)]}
        draft.not_modelled += unread
        draft.notes += [
            f"Immunity to {word} counts only against an attack that has that descriptor."
            for name in ("immunities", "half_immunities")
            for word in filter(is_unusual, (traits or {}).get(name, ()))
        ]
        moving = distances.of_power(power, draft.notes) if power.text else {}
        played = moving or (any((traits or {}).values()) and power.name != "healing")
        if played and "affects others" in power.text.lower():
            draft.notes.append(f"{power} Affects Others, but only its owner has it here.")
        if moving:
            # A move action comes between attacks, so sharing an array with one is no limit.
            _merge(fields, moving)
            for name in moving:
                draft.sources[name] = "; ".join(filter(None, [draft.sources.get(name), power.source]))
            continue
        if traits is None:
            peaceful = power.equipment and power.text and EFFECTS[power.name].bearing is Bearing.MINOR
            draft.not_modelled += [] if peaceful else [described(power)]
            continue
        for name in (name for name in traits if traits[name] and name not in sourced):
            draft.sources[name] = "; ".join(filter(None, [draft.sources.get(name), power.source]))
        counted = {name: traits.pop(name) for name in _IN_THE_TOTALS if name in traits}
        shared, limit = power.array in armed, limit_of(power) or _drawback(draft, power, armament)
        arrayed = [name for name in (*counted, *traits) if name in ARRAYED]
        for name in arrayed * (bool(counted) or not limit):
            owners[name].append(power)
        # Smoke hangs in the air whatever is thrown next.
        apart = arrayed or power.name == "senses" or (power.equipment and "obscures" in traits)
        if shared and (counted or any(traits.values())) and not apart:
            draft.notes.append(f"{power} shares an array with an attack, so both cannot be up at once.")
            limit = limit or ("" if counted else "in an array with an attack")
        if counted and limit:
            draft.notes.append(f"{power} is {limit}; the printed totals are used as they stand.")
        _merge(fields, counted if not limit or "enhanced" not in counted else {})
        if any(traits.values()):
            on = switches.usually_holds(limit) and (bool(apart) or not shared)
            _merge(switches.switch(fields, f"{power}, {limit}", on) if limit else fields, traits)
    for name, value in draft.traits.items():
        fields[name] = max(value, fields.get(name, 0)) if isinstance(value, int) else value
    fields["arrayed"] = _arrayed(draft, owners, armed)
    return fields


def _add_forms(draft: Draft, fields: dict[str, Any]) -> None:
    for name, form in draft.forms.items():
        then, steps = switches.switch(fields, name), Counter[str]()
        for trait, step in form.changes:
            steps[trait] += step
        for power in form.powers:
            traits, unread = traits_of(power, draft.totals)
            draft.not_modelled += unread
            _merge(
                then,
                {key: value for key, value in (traits or {}).items() if value and key not in _IN_THE_TOTALS},
            )
            if power.name in ("protection", "force field") and "toughness" not in dict(form.changes):
                steps["toughness"] += power.rank or 0
        then |= switches.moved_by(steps, draft, fields)
        further = {(each.name, each.subject) for each in form.advantages}
        had = [each for each in draft.parsed_advantages if (each.name, each.subject) in further]
        if summed := read_advantages(map(str, [*had, *form.advantages])):
            then["advantages"] = list(map(str, summed))
    switches.keep_the_better(fields)
    fields["conditional"] = {name: then for name, then in fields["conditional"].items() if then}


def _is_size(power: Power) -> bool:
    """Growth or Shrinking that comes and goes."""
    own = power.text and not (PERMANENT.search(power.text) or NOT_FOR_ONESELF.search(power.text))
    return power.name in ("growth", "shrinking") and bool(own)


def _arrayed(draft: Draft, owners: dict[str, list[Power]], armed: set[int]) -> dict[str, str]:
    """A field is off as a whole, so all the powers that give it must be in the one array."""
    found = {}
    for name, powers in owners.items():
        sharing = [each for each in powers if each.array in armed]
        if sharing and all(each.array == sharing[0].array and not each.equipment for each in powers):
            found[name] = f"Array {sharing[0].array}"
        else:
            draft.notes += [
                f"{each} shares an array with an attack, but is always up here." for each in sharing
            ]
    return found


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
        for each in armament.in_use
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
        if name == "summons":
            fields[name] = [*(had or []), *value][: MOST_KINDS if "conditional" not in fields else None]
        elif name == "obscures":
            fields[name] = "total" if "total" in (had, value) else value
        elif isinstance(value, list):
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
