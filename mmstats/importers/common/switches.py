"""Conditions that only the table can settle, as named entries of `Character.conditional`."""

from collections.abc import Mapping
from typing import Any

from mmstats.characters.registry import RANKED_POWERS
from mmstats.importers.common.phrases import pattern
from mmstats.importers.common.powers import Power
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.rules.traits import ABILITIES, DEFENSES, LOWEST_ABILITY

_LONGEST_NAME, FAVORED_FOE = 200, 2
FAVORED_FOE_SKILLS = ("Deception", "Insight", "Intimidation", "Perception")
_USUAL = pattern(
    r"\b(?:not|except|unless|no effect|cannot|ground(?:ed)?|living|organic|breath(?:e|ing)|sentient"
    r"|conscious|can (?:hear|see))\b"
)
_RARE = pattern(
    r"\b(?:objects?|machines?|electronics?|technolog[a-z]{1,4}|robots?|constructs?|undead|non-?living|demons?"
    r"|spirits?|ghosts?|plants?|animals?|metal(?:lic)?|underwater|in water|night|darkness|sleeping|asleep)\b"
)
_DENIAL = pattern(r"\b(?:not(?! living)|except|unless|no effect|cannot)\b")


def usually_holds(limit: str, otherwise: bool = False) -> bool:
    """What a game master would assume of a limit in an ordinary fight."""
    if _DENIAL.search(limit):
        return True
    return not _RARE.search(limit) and (otherwise or bool(_USUAL.search(limit)))


def switch(fields: dict[str, Any], name: str, on: bool = False) -> dict[str, Any]:
    """The changes of the switch of this name, which is made if it is new."""
    name = name[:_LONGEST_NAME].strip()
    if on and name not in fields["switched_on"]:
        fields["switched_on"].append(name)
    changes: dict[str, Any] = fields["conditional"].setdefault(name, {})
    return changes


def keep_the_better(fields: dict[str, Any]) -> None:
    """A switch replaces a rank, so it must not hold less than the character has anyway."""
    for changes in fields["conditional"].values():
        for name in changes.keys() & RANKED_POWERS.keys():
            had = fields.get(name, 0)
            changes[name] = changes[name] + had if name.startswith("impervious") else max(changes[name], had)


def add_favorites(draft: Draft, fields: dict[str, Any]) -> None:
    for each in draft.parsed_advantages:
        if each.name == "Favored Environment":
            switch(fields, str(each))["in_favored_environment"] = True
        elif each.name == "Favored Foe":
            switch(fields, str(each))["skills"] = {
                skill: fields["skills"].get(skill, 0) + FAVORED_FOE for skill in FAVORED_FOE_SKILLS
            }


def _size_changes(power: Power) -> dict[str, int]:
    rank = power.rank or 0
    if power.name == "growth":
        return {"strength": rank, "stamina": rank} | dict.fromkeys(("dodge", "parry"), -rank // 2)
    return {"strength": -(rank // 4)} | dict.fromkeys(("dodge", "parry"), rank // 2)


def add_size(draft: Draft, fields: dict[str, Any], power: Power) -> None:
    """Growth or Shrinking is in the printed totals, unless the sheet shows that it is not."""
    rank = power.rank or 0
    grown = [total for name in ("strength", "stamina") if isinstance(total := draft.abilities.get(name), int)]
    if not power.off and (power.name == "shrinking" or min(grown, default=rank) >= rank):
        draft.notes.append(f"{power} is taken to be in the printed totals.")
        return
    draft.notes.append(f"{power} is not in the printed totals, so it is a switch.")
    switch(fields, str(power)).update(moved_by(_size_changes(power), draft, fields))


def moved_by(steps: Mapping[str, int], draft: Draft, fields: dict[str, Any]) -> dict[str, Any]:
    """The changes that move each of these traits by its step, with all that it feeds."""
    then: dict[str, Any] = {}
    for name, step in steps.items():
        total = draft.totals.get(name, fields.get(name))
        fixed = isinstance(total, str) or (name == "dodge" and fields.get("agility") == "absent")
        if fixed or not step or (name in ABILITIES and total is None):
            continue
        if step > 0:
            then.setdefault("enhanced", {})[name] = fields.get("enhanced", {}).get(name, 0) + step
        elif name in ABILITIES:
            then[name] = max(int(total or 0) + step, LOWEST_ABILITY)
        elif total is not None:
            then[name] = int(total) + step + steps.get(DEFENSES.get(name, "agility"), 0)
        else:
            then.setdefault("skills", {})[name] = draft.skill_ranks.get(name, 0) + step
    return then
