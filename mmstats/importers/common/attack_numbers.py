"""An attack's rank, bonus and Improved Critical, from whatever its sheet gives of them."""

from typing import Any

from mmstats.importers.common import effects
from mmstats.importers.common.effects import STRENGTH_BASED, Mention
from mmstats.importers.common.phrases import likeness
from mmstats.importers.common.powers import Power
from mmstats.importers.common.sheet_drafts import Draft, Line
from mmstats.rules.attacks import MAX_IMPROVED_CRITICAL
from mmstats.rules.effects import base_dc
from mmstats.rules.options import Rules
from mmstats.rules.traits import ACCURATE


def line_rank(draft: Draft, line: Line, mention: Mention, dc: int | None, power: Power | None) -> int | None:
    by_dc = None if dc is None else dc - base_dc("damage" if mention.effect == "damage" else "", Rules())
    based = STRENGTH_BASED.search(line.text)
    if (
        by_dc is not None
        and mention.effect != "move object"
        and (mention.rank is None or based or line.rank_from_dc)
    ):
        return by_dc
    if mention.rank is None:
        return power_rank(draft, power) if power else None
    if based and (strength := draft.strength) and "rank" not in line.known:
        # Some print the ranks that are added to Strength, and some the sum.
        added = power.rank == mention.rank if power else mention.rank <= strength
        rank = mention.rank + strength * added
        draft.notes.append(f"{line.name} is Strength-based; its whole rank is taken as {rank}.")
        return rank
    if (
        by_dc not in (None, mention.rank)
        and mention.effect != "move object"
        and not _is_dodge_dc(line, mention, dc)
    ):
        draft.disagreements.append(f"{line.name} has rank {mention.rank}, which is used, but DC {dc}")
    return mention.rank


def _is_dodge_dc(line: Line, mention: Mention, dc: int | None) -> bool:
    return (
        "area" in line.text.lower()
        and dc == base_dc("", Rules()) + (mention.rank or 0)
        and "dodge" in line.text.lower()
    )


def power_rank(draft: Draft, power: Power) -> int | None:
    if not STRENGTH_BASED.search(power.text):
        return power.rank
    return None if draft.strength is None else draft.strength + (power.rank or 0)


def assumed_bonus(
    draft: Draft,
    fields: dict[str, Any],
    power: Power | None,
    varying: list[Line],
    attacks: list[dict[str, Any]],
) -> int:
    """`varying` are the lines that name no effect, and `attacks` those that are read already."""
    usual = "ranged" if fields["effect"] == "move object" else "close"
    close = fields.get("range", usual) == "close"
    listed = [line.bonus for line in varying if line.bonus is not None]
    if listed and not close:
        return listed[0]
    accurate = ACCURATE * (_ranks(fields, "accurate") - _ranks(fields, "inaccurate"))
    kind, ability = ("Close", "fighting") if close else ("Ranged", "dexterity")
    if not isinstance(base := draft.abilities.get(ability), int):
        alike = [each["bonus"] for each in attacks if (each.get("range", "close") == "close") == close]
        return max((each for each in alike if each is not None), default=draft.pl or 0)
    trained = [
        ranks
        for skill, ranks in draft.combat_skills.items()
        if skill.startswith(kind)
        and (likeness(skill.partition(":")[2], fields["name"]) or (not close and power))
    ]
    return base + max(trained, default=0) + draft.advantage(f"{kind} Attack") + accurate


def improved_critical(
    draft: Draft, fields: dict[str, Any], text: str, power: Power | None, known: dict[str, Any]
) -> int:
    """A printed range is the whole. Otherwise the advantage adds to a weapon's own ranks."""
    own, keen = (
        _ranks(fields, "improved_critical"),
        sum(each.rank for each in draft.keen_on(fields["name"])),
    )
    own = own if fields.get("improved_critical") != 0 else 0
    if own and ("improved_critical" in known or effects.CRITICAL.search(text)):
        return own
    # Sheets list a power's advantages among the character's too, but not a weapon's.
    return min(own + keen if power and power.equipment else max(own, keen), MAX_IMPROVED_CRITICAL)


def _ranks(fields: dict[str, Any], name: str) -> int:
    return (fields[name] or 1) if name in fields else 0
