"""A foe's card on a run sheet: its numbers and DCs, what it does, and the boxes to tick."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from mmstats.characters.attack_traits import delivered, parts_of
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.encounters import Encounter
from mmstats.characters.field_traits import own_field_traits
from mmstats.characters.foes import foe_named
from mmstats.characters.lineups import stem
from mmstats.characters.orders import added_up
from mmstats.characters.summary import array_words, starting_state, trait_words
from mmstats.characters.tactics import ORDERS
from mmstats.display import in_words, percent
from mmstats.fights.first_turns import Opening
from mmstats.rules.areas import dodge_dc
from mmstats.rules.checks import BASE_DC
from mmstats.rules.effects import base_dc
from mmstats.rules.field import range_bands
from mmstats.rules.traits import DEFENSES
from mmstats.tools.run_sheets import Group

_ORDER_WORDS = dict(zip(ORDERS, ("attack first", "guard", "open with", "never use"), strict=True))
_NEARLY_ALWAYS = 0.9


def defenses_of(fighter: Character) -> list[str]:
    """In the order of DEFENSES."""
    totals = {name: getattr(fighter, name) for name in DEFENSES}
    return [total if isinstance(total, str) else f"{total:+}" for total in totals.values()]


def _dc_to_hit(fighter: Character, defense: str) -> str:
    total = getattr(fighter, defense)
    return f"DC {BASE_DC + total}" if defense in ("dodge", "parry") and isinstance(total, int) else ""


def _attack(attack: Attack, encounter: Encounter) -> list[str]:
    """Its name, how it hits, its DCs, and the rest."""
    rules, parts = encounter.rules, [delivered(attack, each) for each in parts_of(attack)]
    if attack.reaction:
        aim = "aura"
    elif attack.area:
        aim = f"area: Dodge DC {dodge_dc(attack.rank)}"
    elif attack.rolled:
        aim = f"{attack.bonus:+} vs {attack.target_defense.title()}"
    else:
        aim = "no attack check"
    if attack.effect == "nullify":
        resisted = [f"opposed, {attack.rank:+}"]
    else:
        resisted = [
            f"{each.resisted_by.title()} DC {base_dc(each._resisted_as, rules) + each.rank}" for each in parts
        ]
    rest = attack._summary()
    if encounter.distance is not None and attack.range == "ranged":
        bands = "/".join(f"{int(each):,}" for each in range_bands(attack.rank, attack.extended_range))
        rest += f"; range {bands} feet"
    if encounter.distance is None and attack.area and "targets" not in attack._given:
        rest += f"; taken to catch {attack.targets}"
    return [attack.name, aim, ", ".join(resisted), rest]


def _opening(opening: Opening | None, fighter: Character) -> str:
    if opening is None:
        return "It did not act in the fights that were read."
    often = "" if opening.share >= _NEARLY_ALWAYS else f" ({percent(opening.share, 0)} of the time)"
    target = f", going for {opening.target}" if opening.target else ""
    later = len(fighter.attacks) > 1 and opening.favorite and not opening.deed.endswith(opening.favorite)
    usual = f" Its usual attack is {opening.favorite}." if later else ""
    return f"{opening.deed[0].upper()}{opening.deed[1:]}{target}{often}.{usual}"


def _orders(encounter: Encounter, place: int) -> str:
    levels = [
        *filter(None, (encounter.fighters[place].tactics, encounter.villain_tactics, encounter.tactics))
    ]
    given = {words: added_up(levels, order) for order, words in _ORDER_WORDS.items()}
    return "; ".join(f"{words} {', '.join(entries)}" for words, entries in given.items() if entries)


def _bestiary_line(fighter: Character) -> str:
    """Only for the foe itself, and not for a user's own of the same name."""
    foe = foe_named(stem(fighter.name))
    same = foe and {each.name for each in foe.character().attacks} == {each.name for each in fighter.attacks}
    return foe.fights if foe and same else ""


def _card(
    title: str, fighter: Character, labels: Sequence[str], encounter: Encounter, lines: dict[str, str]
) -> dict[str, Any]:
    plain = fighter._with(hero_points=None, tactics=None)
    moving = own_field_traits(fighter) if encounter.distance is not None else []
    traits = [*trait_words(plain), *moving, *fighter.advantages, *array_words(fighter), *fighter.switched_on]
    lines = {"Traits": ", ".join([*traits, *fighter.conditions])} | lines
    lines["Not modelled"] = "; ".join(fighter.all_not_modelled)
    return {
        "name": title,
        "level": f"PL {fighter.pl}{' minion' * fighter.minion}",
        "minion": fighter.minion,
        "defenses": [
            [name.title(), total, _dc_to_hit(fighter, name)]
            for name, total in zip(DEFENSES, defenses_of(fighter), strict=True)
        ],
        "attacks": [_attack(each, encounter) for each in fighter.attacks],
        "lines": [[label, text] for label, text in lines.items() if text],
        "copies": list(labels),
        "bruises": fighter.bruises,
        "staggered": fighter.staggered,
        "points": fighter.hero_points or 0,
    }


def scene_part(fighter: Character, said: Callable[[str], str]) -> str:
    """How it comes in and when it leaves."""
    parts, arrives = starting_state(fighter), fighter.arrives
    if arrives is not None:
        parts.append(
            f"arrives when {said(arrives)}" if isinstance(arrives, str) else f"arrives in round {arrives}"
        )
    return "; ".join(parts + ([f"flees when {said(fighter.flees)}"] if fighter.flees else []))


def title_of(name: str, count: int) -> str:
    return name + f" ×{count}" * (count > 1)


def cards(
    encounter: Encounter, group: Group, opening: Opening | None, said: Callable[[str], str]
) -> Iterator[dict[str, Any]]:
    """The group's card, and one for each kind of creature that it brings."""
    fighter, names = group.fighter, encounter.names
    lines = {
        "Summons": in_words([each._words() for each in fighter.summons]),
        "First": _opening(opening, fighter),
        "Orders": _orders(encounter, group.places[0]),
        "Fights": _bestiary_line(fighter),
        "Scene": scene_part(fighter, said),
    }
    labels = [names[place].removeprefix(group.name).strip(" #") for place in group.places]
    yield _card(title_of(group.name, len(labels)), fighter, labels, encounter, lines)
    for summon in fighter.summons:
        creature, count = summon.creature, summon.count * len(labels)
        creature = creature if summon.present else creature._with(minion=not summon.heroic)
        dazed = not (summon.present or summon.active or summon.heroic)
        told = f"{'comes with' if summon.present else 'summoned by'} {group.name}"
        lines = {"Scene": f"{told}{', and dazed' * dazed}; initiative {creature.initiative:+}"}
        numbers = [str(number) * (count > 1) for number in range(1, count + 1)]
        yield _card(title_of(creature.name, count), creature, numbers, encounter, lines)
