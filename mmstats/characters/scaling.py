"""A character made stronger or weaker as a whole: at another power level, or with its numbers traded."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from mmstats.characters import names
from mmstats.characters.attacks import Attack
from mmstats.characters.traits import MAX_PL, Traits
from mmstats.errors import whole
from mmstats.rules import traits
from mmstats.rules.traits import ABILITIES, DEFENSES

Sheet = TypeVar("Sheet", bound=Traits)
"""A `Character`, whose own module imports this one."""
_IN_PROPORTION = {
    **dict.fromkeys((*ABILITIES, "regeneration", "healing"), "pl"),
    **dict.fromkeys(("stamina", "protection", "sustained_protection", "armor", "impervious"), "toughness"),
    "impervious_fortitude": "fortitude",
    "impervious_will": "will",
}
"""What each trait keeps in proportion to. A part follows its defense, so that it never outgrows it."""


def plainly(character: Sheet, change: Callable[[Sheet], Sheet]) -> Sheet:
    """Totals are given with powers on and conditional traits off, so that is how they are changed."""
    switches = {name: character._given.get(name) for name in ("nullified", "switched_on")}
    if not any(switches.values()):
        return change(character)
    return change(character.replace(nullified=None, switched_on=None)).replace(**switches)


def with_totals(character: Sheet, totals: Mapping[str, int]) -> Sheet:
    """Totals that are not yet these are stated, in place of what was bought."""
    wrong = {name: total for name, total in totals.items() if getattr(character, name) != total}
    bought = {name: ranks for name, ranks in character.bought.items() if name not in wrong}
    # With nothing bought and no ability, the character would go back to deriving from its PL.
    built = {"strength": 0} if character.is_built and character.strength is None else {}
    return character.replace(**wrong, **built, bought=bought or None) if wrong else character


def numeric_defenses(character: Sheet) -> dict[str, int]:
    fixed = {"dodge"} if character.agility == "absent" else set()
    return {
        name: total
        for name in DEFENSES
        if isinstance(total := getattr(character, name), int) and name not in fixed
    }


def shifted_attack(attack: Attack, bonus: int, rank: int) -> Attack:
    """An attack that a character has, with its totals moved and stated. No rank goes below 0."""
    moved = max(attack.rank + rank, min(attack.rank, 0))
    changes: dict[str, Any] = {"rank": moved, "penetrating": min(attack.penetrating, max(moved, 0)) or None}
    if attack.bonus is not None:
        changes |= {"bonus": attack.bonus + bonus, "accurate": None}
    if attack.added_to_strength:
        changes["added_to_strength"] = max(attack.added_to_strength + moved - attack.rank, 1)
    if attack.linked:
        changes["linked"] = [shifted_attack(part, 0, moved - attack.rank) for part in attack.linked]
    return attack.replace(**changes)


def _reshaped(attack: Attack, bonus: int, rank: int) -> Attack:
    """Moved as a whole: Penetrating keeps its share, and the bonus pays for a rank that stops at 1."""
    moved = max(attack.rank + rank, min(attack.rank, 1)) - attack.rank
    changed = shifted_attack(attack, bonus + rank - moved, moved)
    if attack.side_effect:
        changed = changed.replace(side_effect=max(attack.side_effect + moved, 1))
    share = _in_proportion(attack.penetrating, attack.rank, changed.rank)
    return changed.replace(penetrating=min(share, max(changed.rank, 0)) or None)


def _in_proportion(ranks: int, before: int, after: int) -> int:
    return max(round(ranks * max(after, 1) / max(before, 1)), 1) if ranks > 0 else ranks


def _moved(character: Sheet, armed: Callable[[Attack], Attack] | None, steps: Mapping[str, int]) -> Sheet:
    """With each attack changed and steps added to defenses, in its conditional traits too."""

    def change(plain: Sheet) -> Sheet:
        changes: dict[str, Any] = {"attacks": list(map(armed, plain.attacks))} if armed else {}
        for when, then in plain.conditional.items():
            moved = {
                name: then[name] + step for name, step in steps.items() if isinstance(then.get(name), int)
            }
            if armed and "attacks" in then:
                moved["attacks"] = list(map(armed, _further_attacks(plain, when)))
            changes.setdefault("conditional", {})[when] = {**then, **moved}
        totals = {name: total + steps.get(name, 0) for name, total in numeric_defenses(plain).items()}
        return with_totals(plain.replace(pl=plain.pl, **changes), totals)

    return plainly(character, change)


def _further_attacks(plain: Sheet, when: str) -> tuple[Attack, ...]:
    return plain.replace(switched_on=[when]).attacks[len(plain.attacks) :]


def shifted(character: Sheet, *, bonus: int = 0, rank: int = 0, **defenses: int) -> Sheet:
    """With so much added to every attack's bonus and rank, and to the named defenses."""
    return _moved(
        character, partial(shifted_attack, bonus=bonus, rank=rank) if bonus or rank else None, defenses
    )


def exposed(character: Sheet, ranks: int) -> Sheet:
    """With every defense so much lower, but none below 0. Impervious comes down in proportion."""

    def change(plain: Sheet) -> Sheet:
        totals = numeric_defenses(plain)
        steps = {name: -min(ranks, max(total, 0)) for name, total in totals.items()}
        parts = {
            name: _in_proportion(plain._given[name], totals[basis], totals[basis] + steps[basis])
            for name, basis in _IN_PROPORTION.items()
            if name.startswith("impervious") and name in plain._given and basis in totals
        }
        return _with_toughness_parts_cut(plain, _moved(plain.replace(**parts), None, steps))

    return plainly(character, change) if ranks else character


def traded(character: Sheet, rank: int, toughness: int) -> Sheet:
    """With rank for attack bonus, on each attack that has both, and Toughness for Dodge and Parry."""

    def armed(attack: Attack) -> Attack:
        return _reshaped(attack, -rank, rank) if attack.rolled else attack

    defenses = {"toughness": toughness, "dodge": -toughness, "parry": -toughness}
    return plainly(
        character,
        lambda plain: _with_toughness_parts_cut(plain, _moved(plain, armed if rank else None, defenses)),
    )


def _with_toughness_parts_cut(plain: Sheet, moved: Sheet) -> Sheet:
    """So that Protection and Stamina do not come to more than a lowered Toughness.

    They stay if a conditional trait sets one, since its Toughness is reckoned from theirs.
    """
    totals = numeric_defenses(moved)
    parts = {"stamina", "protection", "sustained_protection", "armor", "advantages"}
    if "toughness" not in totals or any(parts & then.keys() for then in plain.conditional.values()):
        return moved
    most = totals["toughness"] + _parts_over_toughness(plain)
    cut = _within_toughness(moved, moved._built("toughness") - most)
    if (
        isinstance(stamina := cut.stamina, int)
        and (excess := min(cut._built("toughness") - most, stamina)) > 0
    ):
        cut = cut.replace(stamina=stamina - excess)
    return with_totals(cut, totals)


def _parts_over_toughness(plain: Sheet) -> int:
    return max(plain._built("toughness") - numeric_defenses(plain)["toughness"], 0)


def at_pl(character: Sheet, pl: int) -> Sheet:
    """The same shape at another power level.

    Every trait that the PL limits moves by the same step, which keeps each trade-off and each pair's
    distance from its limit. Abilities, skills, Impervious, Healing and the like grow in proportion.
    """
    if (pl := whole("pl", pl, 0, MAX_PL)) == character.pl:
        return character
    return plainly(character, lambda plain: _at_pl(plain, pl, pl - character.pl))


def _at_pl(plain: Sheet, pl: int, step: int) -> Sheet:
    def scaled(ranks: int, basis: str = "pl") -> int:
        before = total if basis != "pl" and isinstance(total := getattr(plain, basis), int) else pl - step
        return _in_proportion(ranks, before, before + step)

    changes: dict[str, Any] = {
        name: scaled(ranks, basis)
        for name, basis in _IN_PROPORTION.items()
        if isinstance(ranks := plain._given.get(name), int)
    }
    enhanced = {
        name: scaled(ranks, name if name in DEFENSES else _IN_PROPORTION.get(name, "pl"))
        for name, ranks in plain.enhanced.items()
    }
    if plain.is_built and plain.strength != "absent" and any(a.added_to_strength == 0 for a in plain.attacks):
        # Strength is the rank of an unarmed blow, so it moves as that does.
        strength = plain.rank_of("strength")
        changes["strength"] = max(strength + step, min(strength, 1)) - enhanced.get("strength", 0)
        changes["strength"] = max(changes["strength"], traits.LOWEST_ABILITY)
    changes |= _further_powers(plain._given, plain.pl, step)
    changes["enhanced"] = enhanced or None
    changes["skills"] = {name: scaled(ranks) for name, ranks in plain.skills.items()} or None
    advantages = (
        each._replace(rank=min(each.rank, traits.highest_luck(pl)))
        if each.name == "Luck" and step < 0
        else each._replace(rank=scaled(each.rank, "toughness"))
        if each.name == "Defensive Roll"
        else each
        for each in plain._advantages
    )
    changes["advantages"] = [str(each) for each in advantages if each.rank] or None
    if "name" in plain._given:
        changes["name"] = re.sub(rf"\bPL {pl - step}\b", f"PL {pl}", plain.name)
    if plain.is_built or "attacks" in plain._given:
        changes["attacks"] = [_reshaped(each, step, step) for each in plain.attacks]
    totals = {name: total + step for name, total in numeric_defenses(plain).items()}
    if plain.agility == "absent" and "toughness" in totals:
        # Dodge stays at 0, so Toughness alone has to come down with their limit.
        totals["toughness"] = min(totals["toughness"], max(2 * pl, totals["toughness"] + step))
    moved = _within_skill_limit(plain.replace(pl=pl, **changes), plain)
    if "toughness" in totals and step < 0:
        over = _parts_over_toughness(plain)
        moved = _within_toughness(moved, moved._built("toughness") - over - totals["toughness"])
    # Initiative follows Agility, even where it was stated.
    totals["initiative"] = plain.initiative + moved._built("initiative") - plain._built("initiative")
    moved = with_totals(moved, totals)
    conditional = {when: _stepped(plain, moved, when, step) for when in plain.conditional}
    return moved.replace(conditional=conditional) if conditional else moved


def _further_powers(given: Mapping[str, Any], pl: int, step: int) -> dict[str, Any]:
    """Deflect and Create move as a defense and a rank do. Creatures keep their share of the PL."""
    changes: dict[str, Any] = {
        name: max(given[name] + step, 1) for name in ("deflect", "create") if given.get(name)
    }
    if "summons" in given:
        levels = (min(_in_proportion(each.creature.pl, pl, pl + step), MAX_PL) for each in given["summons"])
        changes["summons"] = [
            each.replace(creature=at_pl(each.creature, level * bool(pl + step)))
            for each, level in zip(given["summons"], levels, strict=True)
        ]
    return changes


def _within_toughness(moved: Sheet, excess: int) -> Sheet:
    """Each part is rounded, and to a rank at least, so at a low PL they may come to more than their total."""
    changes: dict[str, Any] = {}
    for name in ("sustained_protection", "protection", "armor"):
        if (cut := min(excess, getattr(moved, name))) > 0:
            changes[name], excess = getattr(moved, name) - cut or None, excess - cut
    if excess > 0 and (ranks := moved.advantage("Defensive Roll")):
        changes["advantages"] = with_ranks(moved, "Defensive Roll", max(ranks - excess, 0)) or None
    return moved.replace(**changes) if changes else moved


def with_ranks(character: Sheet, advantage: str, ranks: int) -> list[str]:
    """Its advantages, with ranks added to the first entry of this one or taken from each in turn."""
    listed, more = list(character._advantages), ranks - character.advantage(advantage)
    listed += [names.Advantage(advantage, 0, "")] * (not character.advantage(advantage))
    for at, each in enumerate(listed):
        if each.name == advantage:
            listed[at] = each._replace(rank=max(each.rank + more, 0))
            more -= listed[at].rank - each.rank
    return [str(each) for each in listed if each.rank]


def _within_skill_limit(moved: Sheet, plain: Sheet) -> Sheet:
    """The limit on skills rises more slowly than they do. None ends further over it than it was."""

    def excess(character: Sheet, skill: str) -> int:
        return max((character.bonus(skill) or 0) - character.pl - traits.SKILL_LIMIT, 0)

    skills = {
        name: ranks - max(excess(moved, name) - excess(plain, name), 0)
        for name, ranks in moved.skills.items()
    }
    kept = {name: ranks for name, ranks in skills.items() if ranks > 0 or ranks == moved.skills[name]}
    return moved if kept == moved.skills else moved.replace(skills=kept or None)


def _stepped(plain: Sheet, moved: Sheet, when: str, step: int) -> dict[str, Any]:
    """Conditional traits, which stay as far from the usual ones as they were."""
    changes = {**plain.conditional[when], **_further_powers(plain.conditional[when], plain.pl, step)}
    for name, value in plain.conditional[when].items():
        before, after = getattr(plain, name) or 0, getattr(moved, name) or 0
        if name in (*DEFENSES, "pl") and isinstance(value, int):
            changes[name] = value + step if name in DEFENSES else min(max(value + step, 0), MAX_PL)
        elif name in _IN_PROPORTION and all(isinstance(each, int) for each in (value, before, after)):
            changes[name] = max(value + after - before, min(value, 0))
        elif name == "initiative":
            changes[name] = value + after - before
        elif name in ("enhanced", "skills"):
            grown = {
                key: getattr(moved, name).get(key, 0) - getattr(plain, name).get(key, 0) for key in value
            }
            changes[name] = {key: max(ranks + grown[key], min(ranks, 0)) for key, ranks in value.items()}
        elif name == "attacks":
            changes[name] = [_reshaped(each, step, step) for each in _further_attacks(plain, when)]
    return changes
