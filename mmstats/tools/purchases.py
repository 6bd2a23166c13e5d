"""What a character can buy with points, and what each purchase costs it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from mmstats.characters import limits, scaling, single_traits
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.lineups import distinct_names
from mmstats.characters.names import base_skill
from mmstats.combat.setup.skills import SKILLS_ROLLED, assumed_ranks
from mmstats.errors import InputError
from mmstats.rules.traits import ABILITIES, DEFENSES, MODELLED_ADVANTAGES, SKILLS

NEW_ATTACKS = ("alternate effect", "new attack")
_ABILITIES = ("strength", "stamina", "agility", "dexterity", "fighting", "awareness")
_POWERS = ("impervious", "regeneration", "healing", "deflect")
_NEED_A_SUBJECT = ("Second Chance", "Skill Mastery", "Ultimate Effort")
_NOT_FOR_FIGHTS = ("Beginner's Luck", "Jack-of-all-trades")
_NOT_OFFERED = ("Favored Environment", "Favored Foe", "Improved Critical")
"""The first two hold only in some encounters. Improved Critical is bought for one attack."""
_OF_STRENGTH = -1
"""In place of the slot of an attack, for an Alternate Effect of Strength's own Damage."""
_EXTRAS = ("multiattack", "secondary_effect", "cumulative", "progressive")
_EFFECTS: dict[str, dict[str, Any]] = {
    "Damage": {},
    "Multiattack Damage": {"multiattack": True},
    "area Damage": {"area": True},
    "Affliction against Will": {"effect": "affliction", "resisted_by": "will"},
    "Affliction against Fortitude": {"effect": "affliction"},
    "Cumulative Affliction against Will": {"effect": "affliction", "resisted_by": "will", "cumulative": True},
    "Cumulative Affliction against Fortitude": {"effect": "affliction", "cumulative": True},
    "area Affliction against Will": {"effect": "affliction", "resisted_by": "will", "area": True},
    "Weaken Toughness": {"effect": "weaken", "weakens": "toughness"},
}


class Purchase(NamedTuple):
    """`change` buys it once. One with a `step` is of that many ranks, and can be bought again."""

    name: str
    kind: str
    change: Callable[[Character], Character]
    step: int = 0
    may_be_free: bool = False

    def made(self, character: Character) -> Character | None:
        """None if it cannot be had, or would break a limit, or one further than it was broken."""
        try:
            after = self.change(character)
        except InputError:
            return None
        broken = set(limits.rank_breaches(after))
        if broken and not broken.issubset(limits.rank_breaches(character)):
            return None
        return after if after != character else None

    def called(self, times: int, after: Character) -> str:
        if self.kind in NEW_ATTACKS:
            attack = after.attacks[-1]
            return f"{self.name} {attack.rank}" + ("" if attack.bonus is None else f" at {attack.bonus:+}")
        return f"{self.name} {times * self.step:+}" if self.step else self.name


def with_limit(character: Character, pl: int) -> Character:
    """The same numbers under the limits of another PL."""
    if character.is_built:
        return character.replace(pl=pl)
    stated = {name: total for name in DEFENSES if isinstance(total := getattr(character, name), int)}
    attacks = [scaling.shifted_attack(each, 0, 0) for each in character.attacks]
    return character.replace(pl=pl, attacks=attacks, **stated)


def raised(trait: str, step: int, character: Character) -> Character:
    now = single_traits.trait_value(character, trait)
    now += assumed_ranks(character, trait) if trait in SKILLS_ROLLED else 0
    return single_traits.with_trait(character, trait, now + step)


def _rearmed(slot: int, change: Callable[[Attack], Attack], character: Character) -> Character:
    attacks = list(character.attacks)
    attacks[slot] = change(attacks[slot])
    return character.replace(pl=character.pl, attacks=attacks)


def _more(name: str, step: int, attack: Attack) -> Attack:
    return attack.replace(**{name: getattr(attack, name) + step})


def _with_extra(name: str, attack: Attack) -> Attack:
    return attack.replace(**{name: True})


def _is_unarmed(attack: Attack) -> bool:
    return attack.added_to_strength == 0 and not attack.power


def _with_effect(
    name: str, fields: dict[str, Any], slot: int | None, points: int, character: Character
) -> Character:
    """With the highest rank that the PL allows: in the array of attack `slot`, or alone for `points`."""
    attacks, pl, array = list(character.attacks), character.pl, None
    if slot == _OF_STRENGTH:
        if not any(map(_is_unarmed, attacks)):
            attacks.append(character._unarmed())
        slot = next(at for at, each in enumerate(attacks) if _is_unarmed(each))
    if slot is not None:
        array = attacks[slot].array or ("Strength" if _is_unarmed(attacks[slot]) else attacks[slot].name)
        attacks[slot] = attacks[slot].replace(array=array)
    taken = [each.name for each in attacks]
    new = Attack(name=distinct_names([*taken, name])[-1] if name in taken else name, array=array, **fields)

    def armed(attack: Attack) -> Character:
        return character.replace(pl=pl, attacks=[*attacks, attack])

    skill = character._attack_parts(new)[0]
    if new.rolled:
        # It is aimed as well as the character's best attack, up to the PL, and the price has that skill.
        best = max((each.bonus for each in character.attacks if each.bonus is not None), default=pl)
        new = new.replace(bonus=max(skill, min(best, pl)))
    least = armed(new.replace(rank=1)).costs.total
    most = character.costs.total + points if slot is None else least
    low, high = 0, pl if new.bonus is None else 2 * pl - new.bonus
    while low < high:
        rank = (low + high + 1) // 2
        low, high = (rank, high) if armed(new.replace(rank=rank)).costs.total <= most else (low, rank - 1)
    if 2 * low < pl or not low:
        raise InputError(f"{name} would be too weak to matter.")
    return armed(new.replace(rank=low))


def _new_attacks(character: Character, points: int) -> Iterator[Purchase]:
    def worth(slot: int) -> int:
        return character.replace(pl=character.pl, attacks=[character.attacks[slot]]).costs.powers

    powers = [slot for slot, each in enumerate(character.attacks) if each.power and not each.reaction]
    slot = max(powers, key=worth, default=None)
    ranged = slot is not None and character.attacks[slot].range != "close"
    alternate = "Alternate Effect"
    if character.is_built and character.rank_of("strength") > (0 if slot is None else worth(slot)):
        slot, ranged, alternate = _OF_STRENGTH, False, "Alternate Effect of Strength"
    for name, fields in _EFFECTS.items():
        for reach in ("ranged", "close") if ranged else ("close",):
            words, whole = f"{reach} {name}", fields | {"range": reach}
            title = words[0].upper() + words[1:]
            if slot is not None:
                change = partial(_with_effect, title, whole, slot, points)
                yield Purchase(f"{alternate}: {words}", NEW_ATTACKS[0], change)
            if reach == "close":
                change = partial(_with_effect, title, whole, None, points)
                yield Purchase(f"New power: {words}", NEW_ATTACKS[1], change)


def _for_attacks(character: Character) -> Iterator[Purchase]:
    for slot, name in enumerate(distinct_names([each.name for each in character.attacks])):
        attack, ranks = character.attacks[slot], dict[str, tuple[str, int, Callable[[Attack], Attack]]]()
        if attack.rolled and not attack.reaction:
            ranks["attack"] = ("rank", 1, partial(scaling.shifted_attack, bonus=1, rank=0))
            ranks["Improved Critical"] = ("advantage", 1, partial(_more, "improved_critical", 1))
        if attack.power:  # Equipment has no price here, and an unarmed blow rises with Strength.
            ranks["rank"] = ("rank", 1, partial(scaling.shifted_attack, bonus=0, rank=1))
            if attack.effect == "damage":
                ranks["Penetrating"] = ("extra", 2, partial(_more, "penetrating", 2))
            for extra in _EXTRAS:
                change = partial(_rearmed, slot, partial(_with_extra, extra))
                words = f"{name}: {extra.replace('_', ' ').title()}"
                yield Purchase(words, "extra", change, may_be_free=bool(attack.array))
        for words, (kind, step, more) in ranks.items():
            # Two ranks of a skill cost a point, and an array is paid for by its dearest power.
            free = words == "attack" or (bool(attack.array) and kind != "advantage")
            yield Purchase(f"{name}: {words}", kind, partial(_rearmed, slot, more), step, free)


def useful_abilities(character: Character, tasks: Sequence[str]) -> list[str]:
    wanted = [*_ABILITIES, *filter(ABILITIES.__contains__, tasks)] * character.is_built
    return [name for name in dict.fromkeys(wanted) if getattr(character, name) != "absent"]


def useful_skills(skilled: bool, tasks: Sequence[str]) -> list[str]:
    worked = [name for name in tasks if base_skill(name) in SKILLS]
    return list(dict.fromkeys([*(SKILLS_ROLLED if skilled else SKILLS_ROLLED[:2]), *worked]))


def useful_advantages(character: Character) -> list[str]:
    """Those of which it could take a further rank."""
    return [
        name
        for name, highest in MODELLED_ADVANTAGES.items()
        if character.advantage(name) < highest and name not in _NEED_A_SUBJECT + _NOT_FOR_FIGHTS
    ]


def own_powers(character: Character) -> list[str]:
    """Those of which a further rank is worth trying, though a single one is not."""
    return [name for name in ("deflect", "create") if getattr(character, name)]


def on_offer(character: Character, points: int, skilled: bool, tasks: Sequence[str]) -> Iterator[Purchase]:
    """All that could bear on a fight. `tasks` has what the character may have to roll."""

    def ranks(trait: str, kind: str, step: int = 1, name: str = "") -> Purchase:
        return Purchase(name or trait.title(), kind, partial(raised, trait, step), step)

    for name in DEFENSES:
        if isinstance(getattr(character, name), int):
            yield ranks(name, "rank")
    for name in useful_abilities(character, tasks):
        yield ranks(name, "rank")
    for name in useful_skills(skilled, tasks):
        yield ranks(name, "rank", 2, name)
    for name in dict.fromkeys([*_POWERS, *own_powers(character)]):
        yield ranks(name, "rank" if getattr(character, name) else "new power", 2)
    for name in useful_advantages(character):
        if name not in _NOT_OFFERED:
            yield ranks(name, "advantage", name=name)._replace(step=int(MODELLED_ADVANTAGES[name] > 1))
    yield from _for_attacks(character)
    yield from _new_attacks(character, points)
