"""A stat block says many things twice. Where the two disagree, one was misprinted or we misread it."""

import math
import re
from collections.abc import Iterator

from mmstats.characters.costs import SKILL_COST
from mmstats.characters.registry import EFFECTS, MODIFIERS
from mmstats.display import plural
from mmstats.importers.common import effects
from mmstats.importers.common.phrases import likeness, pattern
from mmstats.importers.common.powers import split_powers
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.common.vocabulary import words_in
from mmstats.rules.traits import ABILITIES, ABILITY_COST, ABSENT_COST, DEFENSES, IMPROVED_INITIATIVE

_TOTAL = pattern(r"\b(abilities|powers|advantages|skills|defenses):? ?\(?(-?\d{1,3})(?![\d.])")
_PRICED = re.compile(
    r"(?im)^(?![-•*]|(?:dynamic )?D?AE\b|alt)([^\n•\[\]]{3,120}?) ?(?:• ?(\d{1,3}) points?\.?|\[(\d{1,3})\])$"
    r"(?!\n{1,2}(?:[-•*]|(?:dynamic )?D?AE\b|alt))"
)
_RESHAPING = ("enhanced", "growth", "shrinking", "variable", "shapeshift", "alternate form", "mimic")
"""With one of these a total holds parts that we do not add up."""


def disagreements(draft: Draft, totals: str, powers: str) -> list[str]:
    """`totals` and `powers` are the text of the sheet's point totals and of its powers."""
    printed = {name.lower(): int(points) for name, points in reversed(_TOTAL.findall(totals))}
    plain = len(draft.abilities) == len(ABILITIES) and not any(p.name in _RESHAPING for p in draft.powers)
    return [
        *_ranks(draft),
        *_prices(powers),
        *(_derived(draft) if plain else ()),
        *(_bought(draft, printed) if plain else ()),
        *_lists(draft, printed),
    ]


def _rank(draft: Draft, ability: str) -> int:
    return rank if isinstance(rank := draft.abilities[ability], int) else 0


def _ranks(draft: Draft) -> Iterator[str]:
    for line in draft.lines:
        named = [
            power
            for power in draft.powers
            if power.name in effects.ALIASES and likeness(line.name, power.label) == 1 and not power.linked
        ]
        found = effects.mentions(line.text)[:1]
        if len(named) == 1 and found and found[0].rank not in (None, named[0].rank):
            based = effects.STRENGTH_BASED.search(named[0].text)
            whole = (named[0].rank or 0) + (draft.strength or 0) * bool(based)
            if found[0].rank != whole and not (based and draft.strength is None):
                yield f"{line.name} has rank {found[0].rank} as an attack, but {whole} as a power"


def _prices(text: str) -> Iterator[str]:
    """Only a power that stands alone on its line, with no modifier whose price varies."""
    for words, *points in _PRICED.findall(text):
        found = split_powers(words)
        if len(found) != 1 or not found[0].text or not (rank := found[0].rank):
            continue
        per_rank, flat = EFFECTS[found[0].name].cost, 0
        rest = re.sub(rf"(?i){found[0].name}|\(\d[^()]*\)", "", found[0].text, count=2)
        for words_of, price in (("ranged", 1), ("impervious", 1)):
            rest, count = re.subn(rf"(?i)\b{words_of}\b(?! \d)", "", rest)
            per_rank = per_rank and per_rank + price * count
        for modifier in MODIFIERS:
            if (each := pattern(rf"\b{modifier.words}\b ?(\d*)").search(rest)) and per_rank:
                priced = (modifier.flat and each[1]) or (modifier.per_rank is not None and not each[1])
                rest = rest.replace(each[0], "") if priced else rest
                per_rank += modifier.per_rank or 0
                flat += (modifier.flat or 0) * int(each[1] or 0)
        if per_rank and per_rank > 0 and not set(words_in(rest)) - {"extras", "feats"}:
            cost, given = per_rank * rank + flat, int("".join(points))
            if given not in (cost, 1, 2):  # An alternate effect costs 1 or 2.
                yield f"{found[0]} would cost {plural(cost, 'point')}, not {given}"


def _derived(draft: Draft) -> Iterator[str]:
    initiative = _rank(draft, "agility") + IMPROVED_INITIATIVE * draft.advantage("Improved Initiative")
    if draft.totals.get("initiative", initiative) != initiative:
        yield f"initiative is {draft.totals['initiative']:+}, but Agility and advantages give {initiative:+}"
    parts = [
        *(power.rank or 0 for power in draft.powers if power.name in ("protection", "force field")),
        draft.advantage("Defensive Roll"),
    ]
    gear = any(power.equipment for power in draft.powers) or draft.advantage("Equipment")
    toughness, built = draft.totals["toughness"], _rank(draft, "stamina") + sum(parts)
    shared = any(power.array and power.name in ("protection", "force field") for power in draft.powers)
    whole = any(parts) and not (shared or gear or "armor" in draft.traits)
    if whole and isinstance(toughness, int) and toughness != built:
        yield f"Toughness is {toughness}, but Stamina, Protection and Defensive Roll give {built}"


def _bought(draft: Draft, printed: dict[str, int]) -> Iterator[str]:
    costs = (
        ABILITY_COST * rank if isinstance(rank, int) else ABSENT_COST for rank in draft.abilities.values()
    )
    bought = (
        total - _rank(draft, ability)
        for name, ability in DEFENSES.items()
        if name != "toughness" and isinstance(total := draft.totals[name], int)
    )
    for name, cost in (("abilities", sum(costs)), ("defenses", sum(bought))):
        if printed.get(name, cost) != cost:
            yield _costs(name, printed[name], cost)


def _lists(draft: Draft, printed: dict[str, int]) -> Iterator[str]:
    """Powers may give further advantages and skills, so only too few is a sign of loss."""
    ranks = [int(found[0]) if (found := re.findall(r"\b\d{1,2}\b", each)) else 1 for each in draft.advantages]
    skills = [bought for bought, _ in draft.skills.values()]
    read = {"advantages": sum(ranks)} | ({} if draft.powers else {"powers": 0})
    if None not in skills:
        read["skills"] = math.ceil(SKILL_COST * sum(each or 0 for each in skills))
    for name, cost in read.items():
        if printed.get(name, 0) > cost:
            yield _costs(name, printed[name], cost)


def _costs(section: str, printed: int, read: int) -> str:
    return f"its {section} cost {plural(printed, 'point')}, but those read cost {read}"
