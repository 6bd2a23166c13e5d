"""Hero Lab's gear. Its own weapons and armor are exported by name alone."""

import re

from mmstats.importers.common.gear import left_out, standard_armor, standard_weapon
from mmstats.importers.common.phrases import pattern
from mmstats.importers.common.powers import Power, split_powers
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.hero_lab.nodes import Node
from mmstats.importers.hero_lab.powers import Place, Powers

FOR_EVERYONE = ("grab", "throw", "unarmed")
_MAY_FIGHT = pattern(
    r"\b(?:grenade|bomb|explosive|mine|(?<!grapple\s)(?<!grappling\s)(?<!flare\s)gun|pistol|revolver|rifle"
    r"|cannon|launcher|blaster|blade|sword|knife|dagger|axe|whip|weapon|gas|poison|flash goggle)s?\b"
    r"(?! (?:ammo|ammunition|case|holster|kit|scope|sight))"
)


def book_weapon(name: str) -> str:
    """Hero Lab puts a weapon's accessories in brackets after its name."""
    return standard_weapon(name) or standard_weapon(re.split(r"[(\[]", name)[0])


def read_gear(draft: Draft, character: Node, powers: Powers) -> list[Power]:
    """Returns the standard armor, for only the total of Toughness tells whether it is worn."""
    armor, waiting = list[Power](), character.all("gear/item")
    for item in waiting:
        name, effects = item["name"][:80], item.all("power") + item.all("*/power")
        waiting += item.all("item") + item.all("*/item")
        for each in effects:
            powers.add(each, each["active"].lower() != "no", Place(item=name or "Equipment"))
        if effects or item["name"] in powers.attacks:
            continue
        if words := standard_armor(name):
            armor += from_book(name, words)
        elif words := book_weapon(name):
            draft.powers += from_book(name, words)
            draft.not_modelled += [f"{name}: {left_out(words)}"] * bool(left_out(words))
        elif name.lower() in FOR_EVERYONE[1:]:
            draft.notes.append(f"{name} is in the gear but not in the attack list, so it is left out.")
        elif _MAY_FIGHT.search(name):
            draft.unread.append(f"{name}, in the gear with no effect")
    return armor


def from_book(name: str, words: str) -> list[Power]:
    found = split_powers(words, equipment=True)[:1]
    for power in found:
        power.label, power.text = name, words
    return found
