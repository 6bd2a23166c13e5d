"""Power level limits, and the level that a character's numbers imply."""

from collections.abc import Iterator
from typing import NamedTuple

from mmstats.characters.costs import costs
from mmstats.characters.names import base_skill
from mmstats.characters.traits import Traits
from mmstats.rules import traits


class Pair(NamedTuple):
    """Two traits that together may be at most twice the PL. A lone rank is paired with itself."""

    name: str
    first: int
    second: int
    lone: bool = False

    @property
    def total(self) -> int:
        return self.first + self.second

    def __str__(self) -> str:
        return f"{self.name} is {self.first if self.lone else self.total}"


def pairs(character: Traits) -> Iterator[Pair]:
    for attack in character.attacks:
        rank = max(part.rank for part in (attack, *attack.linked))
        if attack.bonus is None or attack.reaction:
            yield Pair(f"{attack.name}'s rank (no attack check)", rank, rank, lone=True)
        else:
            yield Pair(f"{attack.name}'s attack + rank", attack.bonus, rank)
    for names in (("dodge", "toughness"), ("parry", "toughness"), ("fortitude", "will")):
        known = {name.title(): total for name in names if isinstance(total := getattr(character, name), int)}
        if "Toughness" in known and character.protection_against:
            # Protection that is limited to a descriptor still counts toward the limit.
            descriptor, ranks = max(character.protection_against.items(), key=lambda item: item[1])
            if ranks > 0:
                known[f"Toughness against {descriptor}"] = known.pop("Toughness") + ranks
        if len(known) == 2:
            first, second = known.values()
            yield Pair(" + ".join(known), first, second)
        elif known and "will" in names:
            # With no partner to trade against, the remaining defense is held to the PL.
            ((name, total),) = known.items()
            yield Pair(name, total, total, lone=True)


def implied_pl(character: Traits) -> int:
    return max([0, *(traits.implied_level(pair.total) for pair in pairs(character))])


def breaches(character: Traits) -> tuple[str, ...]:
    return (*rank_breaches(character), *budget_breach(character))


def rank_breaches(character: Traits) -> Iterator[str]:
    pl = character.pl
    for pair in pairs(character):
        if pair.total > 2 * pl:
            yield f"{pair}, over the limit of {pl if pair.lone else 2 * pl}"
    for skill in dict.fromkeys([*character.skills, *character.enhanced]):
        if (
            base_skill(skill) in traits.SKILLS
            and (bonus := character.bonus(skill) or 0) > pl + traits.SKILL_LIMIT
        ):
            yield f"{skill} is {bonus:+}, over the limit of {pl + traits.SKILL_LIMIT:+}"
    if character.create > pl:
        yield f"Create is {character.create}, over the limit of {pl} for an object that is dropped"
    for each in character.summons:
        if each.creature.pl > pl:
            yield f"{each.creature.name}, whom it brings, is PL {each.creature.pl}, over the limit of {pl}"
    if (luck := character.advantage("Luck")) > traits.highest_luck(pl):
        yield f"Luck is {luck}, over the limit of {traits.highest_luck(pl)}"


def budget_breach(character: Traits) -> Iterator[str]:
    budget = traits.POINTS_PER_LEVEL * character.pl
    if (total := costs(character).total) > budget:
        yield f"The cost is {total} points, over the budget of {budget}, before any Removable or Limited"


def lopsided(character: Traits) -> list[str]:
    """Legal pairs whose two sides are so far apart that a game master should look at them."""
    return [
        f"{pair.name} is split {pair.first} to {pair.second}"
        for pair in pairs(character)
        if traits.is_lopsided(pair.first, pair.second) and pair.total > character.pl + 2
    ]
