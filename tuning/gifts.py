"""Good things to give a side. None takes a choice away, so none should lower its chance."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

import mmstats as mm
from mmstats.combat.setup.skills import SKILLS_ROLLED, assumed_ranks
from tuning.drafts import Draft
from tuning.fighters import fighter, minion
from tuning.traits import TRAITS

SIDES = ("heroes", "villains")
ADVANTAGES = (
    *("Accurate Attack", "Agile Feint", "All-out Attack", "Beginner's Luck", "Close Attack"),
    *("Defensive Attack", "Defensive Roll", "Evasion", "Extraordinary Effort", "Fast Grab"),
    *("Improved Critical", "Improved Defense", "Improved Grab", "Improved Hold", "Improved Initiative"),
    *("Improved Trip", "Inspire", "Interpose", "Jack-of-all-trades", "Luck", "Power Attack"),
    *("Precise Attack", "Prone Fighting", "Ranged Attack", "Second Chance: damage", "Seize Initiative"),
    *("Set-up", "Skill Mastery", "Startle", "Takedown", "Taunt", "Teamwork", "Ultimate Effort: Toughness"),
    "Uncanny Dodge",
)
_TEMPTING = ("Inspire", "Inspire 3", "Interpose", "Fast Grab", "All-out Attack", "Defensive Attack", "Set-up")
"""These can be misused, so they are given more often."""
_DEFENSES = ("dodge", "parry", "fortitude", "toughness", "will", "initiative")
_ABILITIES = ("strength", "stamina", "agility", "dexterity", "fighting", "awareness", "presence")
_POWERS = ("healing", "regeneration", "impervious")
_ATTACKS = (
    *("area damage", "perception damage", "affliction", "cumulative", "progressive", "instant recovery"),
    *("limited degree", "limited degree", "dazzle", "perception area", "weaken", "weaken", "move object"),
)
"""The rows of `TRAITS` that add an attack."""

Given = tuple[str, mm.Character]


class Gift(NamedTuple):
    words: str
    side: str
    encounter: mm.Encounter


def _rank(to: mm.Character, random: Random) -> Given:
    groups = (_DEFENSES, _DEFENSES, _POWERS, SKILLS_ROLLED, ("rank", "bonus"), *[_ABILITIES] * to.is_built)
    trait = random.choice(random.choice(groups))
    changes: dict[str, Any]
    if trait in ("rank", "bonus"):
        attacks, place = list(to.attacks), random.randrange(len(to.attacks))
        trait = trait if attacks[place].rolled else "rank"
        attacks[place] = attacks[place].replace(**{trait: getattr(attacks[place], trait) + 1})
        return f"+1 to the {trait} of {attacks[place].name}", to.replace(attacks=attacks)
    if trait in SKILLS_ROLLED:
        changes = {"skills": {**to.skills, trait: to.skills.get(trait, assumed_ranks(to, trait)) + 1}}
    elif trait in to.bought:
        changes = {"bought": {**to.bought, trait: to.bought[trait] + 1}}
    else:
        changes = {trait: (getattr(to, trait) or 0) + 1}
    return f"+1 {trait}", to.replace(**changes)


def _hero_point(to: mm.Character, random: Random) -> Given:
    return "a hero point", to.replace(hero_points=(to.hero_points or 0) + 1)


def _advantage(to: mm.Character, random: Random) -> Given:
    lacking = [
        each for each in ADVANTAGES + _TEMPTING * 2 if not to.advantage(each.split(":")[0].rstrip(" 3"))
    ]
    advantage = random.choice(lacking)
    changes: dict[str, Any] = {"advantages": [*to.advantages, advantage]}
    if advantage == "Defensive Roll":
        # A total that was given would stand, and only become easier to lose.
        changes["toughness"] = int(to.toughness) + 1
    return advantage, to.replace(**changes)


def _attack(to: mm.Character, random: Random) -> Given:
    kind = random.choice(("useless", "useless", "strong", "strong", "hindering area", *_ATTACKS))
    draft = Draft(to.pl, {})
    if kind == "useless":
        draft.arm("", random, bonus=0, rank=1, effect=random.choice(("damage", "affliction", "weaken")))
    elif kind == "strong":
        draft.arm("", random, bonus=to.pl + 1, rank=to.pl + 2, range="ranged")
    elif kind == "hindering area":
        draft.arm("", random, effect="affliction", area=True, limited_degree=1)
    else:
        TRAITS[kind].apply(draft, random)
    attacks = list(to.attacks)
    attacks.insert(random.randint(0, len(attacks)), mm.Attack(**draft.attacks[0] | {"name": "Gift"}))
    return f"an attack ({kind})", to.replace(attacks=attacks)


def _personal(give: Callable[[mm.Character, Random], Given]) -> Callable[[mm.Encounter, str, Random], Gift]:
    def gift(encounter: mm.Encounter, side: str, random: Random) -> Gift:
        members = list(getattr(encounter, side))
        leaders = [place for place, member in enumerate(members) if not member.minion]
        place = random.choice(leaders or [0])
        words, members[place] = give(members[place], random)
        return Gift(f"{members[place].name} gains {words}", side, encounter.replace(**{side: members}))

    return gift


def _ally(encounter: mm.Encounter, side: str, random: Random) -> Gift:
    members, seed = getattr(encounter, side), f"ally {random.random()}"
    highest = max(member.pl for member in members)
    if random.random() < 0.6:
        ally = minion(seed, random.choice((1, 1, (highest + 1) // 2)), "Ally")
    else:
        ally = fighter(seed, random.randint(1, highest), "Ally")
    words = f"the {side} gain a PL {ally.pl} {'minion' if ally.minion else 'ally'}"
    return Gift(words, side, encounter.replace(**{side: [*members, ally]}))


KINDS = {
    "rank": _personal(_rank),
    "hero point": _personal(_hero_point),
    "advantage": _personal(_advantage),
    "attack": _personal(_attack),
    "ally": _ally,
}


def gifts_for(encounter: mm.Encounter, number: int) -> dict[str, Gift]:
    """One gift of each kind, each for either side."""
    gifts = {}
    for kind, give in KINDS.items():
        random = Random(f"gift {number}/{kind}")
        gifts[kind] = give(encounter, random.choice(SIDES), random)
    return gifts
