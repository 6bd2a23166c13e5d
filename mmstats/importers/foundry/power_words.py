"""The words of a Foundry power: its modifiers, notes and settings, and which of them we understood."""

import re
from itertools import takewhile

from mmstats.characters.registry import FURTHER_POWERS, MODIFIERS, Bearing, modifiers_that_are
from mmstats.importers.common import effects
from mmstats.importers.common.limits import HALF, PERMANENT, limit_of
from mmstats.importers.common.other_programs import is_attack
from mmstats.importers.common.phrases import pattern
from mmstats.importers.common.power_traits import obscures, traits_of
from mmstats.importers.common.powers import Power
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.foundry.fields import Field
from mmstats.importers.foundry.vocabulary import ACTIONS, DURATIONS, RANGES

# Users paste the rulebook into a power's notes, and its sentences name every modifier.
_PROSE = re.compile(r"(?i)\b(?:you|your|the|is|are)\b|\bcost:")
LINKED = "Linked effect: "
"""Opens a paragraph that gives a further effect with its own modifiers."""
_LONGEST_REMARK = 100
_RANKED_BY_COST = pattern(
    "|".join(["impervious", *(each.words for each in MODIFIERS if each.flat and each.field)])
)
_HARMLESS = pattern(
    rf"(?:{'|'.join(each.words for each in modifiers_that_are(Bearing.HARMLESS))}"
    r"|alternate effect|alt-effect|feature|platform|wings|gliding|aquatic)\b"
)


def remarks(field: Field) -> list[str]:
    return list(takewhile(lambda text: not _PROSE.search(text), field.paragraphs()))


def _modifiers(system: Field) -> list[tuple[Field, str]]:
    """A flat modifier's rank is often only in its cost."""
    found = []
    for each in (*system["extras"].entries(), *system["defauts"].entries()):
        name, cost = each["name"].name(), each["data.cout"]
        if _RANKED_BY_COST.fullmatch(name) and cost["fixe"].flag() and cost["value"].number():
            name += f" {abs(cost['value'].number())}"
        each.skip("_id id data.type data.description data.edit data.cout.rang data.cout.fixe data.cout.value")
        found += [(each, name)] * bool(name)
    return found


def words_of_power(system: Field) -> list[str]:
    reach = {"ranged": "Ranged", "perception": "Perception range"}.get(system["portee"].choice(RANGES), "")
    duration = system["duree"].choice(DURATIONS)
    return [
        *remarks(system["notes"]),
        *(each for each in remarks(system["effets"]) if not each.startswith(LINKED)),
        ", ".join(name for _, name in _modifiers(system)),
        reach,
        duration * (duration != "Permanent"),
        "Reaction" * (system["action"].choice(ACTIONS) == "reaction"),
        *(each.name() for each in system["descripteurs"].entries()),
    ]


def is_modelled(power: Power) -> bool:
    return is_attack(power) or traits_of(power, {})[0] is not None


def _is_understood(modifier: str, power: Power) -> bool:
    """Whether it is applied, harmless, or listed as not modelled by the shared reader."""
    if _HARMLESS.match(modifier) or (obscures(power) and modifier.lower() == "attack"):
        return True
    if is_attack(power):
        known = (effects.CATCH, effects.USES, effects.STRENGTH_BASED)
        said = effects.stated(modifier, effects.ALIASES[power.name][0])
        return bool(said) or any(each.search(modifier) for each in known)
    if power.name == "environment" or (obscures(power) and effects.stated(modifier, "damage")):
        return True
    if power.name in ("immunity", "senses", "enhanced"):
        return True  # Their lists of what they cover are kept as modifiers.
    bare, alone = (Power(power.name, power.rank, f"{power.name} {text}") for text in ("", modifier))
    return bool(limit_of(alone) or any(each.fullmatch(modifier) for each in (HALF, PERMANENT))) or (
        traits_of(alone, {}) != traits_of(bare, {})
    )


def report_words(system: Field, powers: list[Power], draft: Draft) -> None:
    """What the powers' words say and the character does not get."""
    for field in (system["notes"], system["effets"]):
        # Importers put the parts of a power under headings.
        parts = [each for each in field.headings() if re.search(r"[a-z] \d{1,2}$", each)]
        parts += [each for each in remarks(field) if each.startswith("Advantages:")]
        if parts:
            field.refuse(f'holds "{"; ".join(parts)[:120]}"')
    if not (modelled := list(filter(is_modelled, powers))):
        return
    for field, name in _modifiers(system):
        if any(_is_understood(name, each) for each in modelled):
            continue
        if effects.CATCH.search(name) or modelled[0].name in FURTHER_POWERS:
            draft.not_modelled.append(f"{modelled[0].title}: {name}")
        else:
            field.refuse(f'is the modifier "{name}"')
    for field in (system["notes"], system["effets"]):
        for text in field.paragraphs()[len(remarks(field)) :][:1]:
            if len(text) <= _LONGEST_REMARK and (effects.CATCH.search(text) or effects.stated(text, "")):
                field.refuse(f'says "{text}"')
    if is_attack(modelled[0]) and (action := system["action"].choice(ACTIONS)) in ("move", "free"):
        draft.not_modelled.append(f"{modelled[0].title}: attacking as a {action} action")
