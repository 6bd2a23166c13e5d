"""What an export says twice. Where the two disagree, something was missed, and the user is told."""

from mmstats.importers.common.phrases import pattern
from mmstats.importers.common.power_traits import traits_of
from mmstats.importers.common.powers import Power
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.hero_lab.nodes import Node, figures
from mmstats.rules.traits import IMPROVED_INITIATIVE

_BOUGHT = {
    "Abilities": "attributes/attribute",
    "Powers": "powers/power",
    "Advantages": "advantages/advantage",
    "Skills": "skills/skill",
    "Defenses": "defenses/defense",
}
_ONLY_AGAINST = pattern(r"limited to (\w+)")


def compare_points(draft: Draft, character: Node) -> None:
    for resource in character.all("resources/resource"):
        name, spent = resource["name"], sum(figures(resource["spent"])[:1])
        if name in _BOUGHT:
            listed = sum(each.cost or 0 for each in character.all(_BOUGHT[name]))
            # Half a point of skills is rounded up. More may be listed than spent, where a power pays.
            if spent - listed >= 1:
                draft.disagreements.append(
                    f"{spent} points are spent on {name.lower()}, but those found cost {listed:g}"
                )


def compare_initiative(draft: Draft, changes: list[tuple[str, int]]) -> None:
    total, agility = draft.totals.get("initiative"), draft.abilities.get("agility")
    if total is not None and isinstance(agility, int):
        parts = agility + IMPROVED_INITIATIVE * draft.advantage("Improved Initiative")
        _compare(draft, "Initiative", total, parts + _changed("initiative", changes))


def compare_toughness(draft: Draft, changes: list[tuple[str, int]], armor: list[Power]) -> None:
    """Standard armor is taken to be worn if the total has room for it."""
    total, stamina = draft.totals.get("toughness"), draft.abilities.get("stamina")
    if not isinstance(total, int) or stamina is None:
        return
    parts = (stamina if isinstance(stamina, int) else 0) + draft.advantage("Defensive Roll")
    parts += _changed("toughness", changes)
    for power in draft.powers:
        traits = traits_of(power, draft.totals)[0] or {}
        parts += sum(traits.get(name, 0) for name in ("protection", "sustained_protection", "armor"))
        if power.name == "enhanced" and power.subject.lower() == "toughness":
            parts += power.rank or 0
    for power in sorted(armor, key=lambda each: -(each.rank or 0)):
        rank, against = power.rank or 0, _ONLY_AGAINST.search(power.text)
        if parts + rank <= total:
            parts += rank
            draft.powers.append(power)
            draft.sources["armor"] = f'item name="{power.label}"'
        elif against:
            draft.traits.setdefault("protection_against", {}).setdefault(against[1].lower(), rank)
            draft.sources.setdefault("protection_against", f'item name="{power.label}"')
        else:
            draft.notes.append(f"{power.label} is not in the total of Toughness, so it is taken as not worn.")
    _compare(draft, "Toughness", total, parts)


def compare_skills(draft: Draft, character: Node, changes: list[tuple[str, int]]) -> None:
    resized = any(power.name in ("growth", "shrinking") for power in draft.powers)
    for skill in character.all("skills/skill"):
        name, (total, *parts) = skill["name"], (figures(skill[key]) for key in ("value", "attrbonus", "base"))
        changed = any(name.lower().startswith(trait.lower()) for trait, _ in changes)
        changed |= any(power.subject and power.subject in name for power in draft.powers)
        if total and all(parts) and not changed and not (resized and name in ("Stealth", "Intimidation")):
            _compare(draft, name[:80], total[0], sum(each[0] for each in parts))


def _changed(trait: str, changes: list[tuple[str, int]]) -> int:
    return sum(amount for name, amount in changes if name == trait)


def _compare(draft: Draft, name: str, total: int | str, parts: int) -> None:
    if total != parts:
        draft.disagreements.append(
            f"{name} is {total}, which is used, but the parts that were read make {parts}"
        )
