"""The book's standard weapons and armor, which sheets give by name alone."""

import re

from mmstats.importers.common.phrases import words_of

_STUN = "Affliction 5, Resisted by Fortitude; Dazed, Stunned, Incapacitated; electricity"
_DAZZLE = "Resisted by Fortitude; Impaired, Disabled, Unaware"
_GAS = "Ranged Cloud Area Affliction 4, Resisted by Fortitude"
WEAPONS = {
    "brass knuckles": "Close Strength-based Damage 1; bludgeoning",
    "club": "Close Strength-based Damage 2; bludgeoning",
    "knife": "Close Strength-based Damage 1, Crit. 19-20; piercing",
    "pepper spray": f"Close Dazzle 4, {_DAZZLE}",
    "stun gun": f"Close {_STUN}",
    "battleaxe|battle axe": "Close Strength-based Damage 3; slashing",
    "sword": "Close Strength-based Damage 3, Crit. 19-20; slashing",
    "spear": "Close Strength-based Damage 3, Crit. 19-20; piercing",
    "warhammer|war hammer": "Close Strength-based Damage 3; bludgeoning",
    "chain": "Close Strength-based Damage 2",
    "chainsaw": "Close Damage 6; slashing",
    "nunchaku": "Close Strength-based Damage 2, Crit. 19-20; bludgeoning",
    "holdout pistol|hold-out pistol": "Ranged Damage 2; ballistic",
    "light pistol": "Ranged Damage 3; ballistic",
    "heavy pistol": "Ranged Damage 4; ballistic",
    "machine pistol": "Ranged Multiattack Damage 3; ballistic",
    "submachine gun|sub-machine gun|smg": "Ranged Multiattack Damage 4; ballistic",
    "shotgun": "Ranged Damage 5; ballistic",
    "assault rifle": "Ranged Multiattack Damage 5; ballistic",
    "sniper rifle": "Ranged Damage 5, Crit. 19-20; ballistic",
    "bow": "Ranged Damage 3",
    "crossbow": "Ranged Damage 3, Crit. 19-20",
    "blaster pistol": "Ranged Damage 5; energy",
    "blaster rifle": "Ranged Damage 8; energy",
    "taser": f"Ranged {_STUN}",
    "flamethrower|flame thrower": "Close Cone Area Damage 6; fire",
    "grenade launcher": "Ranged Burst Area Damage 5",
    "rocket launcher": "Ranged Damage 10; its rank 7 burst is left out",
    "bolos|bolas": "Ranged Snare 3",
    "boomerang": "Ranged Strength-based Damage 1",
    "javelin": "Ranged Strength-based Damage 2",
    "shuriken": "Ranged Multiattack Damage 1",
    "fragmentation grenade|frag grenade|dynamite": "Ranged Burst Area Damage 5",
    "plastic explosive": "Ranged Burst Area Damage 10",
    "smoke grenade": "Ranged Cloud Area Concealment 4, Attack",
    "flash-bang grenade|flash-bang|flashbang grenade|flashbang|flash grenade": (
        f"Ranged Burst Area Dazzle 4, {_DAZZLE}"
    ),
    "sleep gas grenade|sleep gas": f"{_GAS}; Fatigued, Exhausted, Asleep",
    "tear gas grenade|tear gas": f"{_GAS}; Dazed and Impaired, Stunned and Disabled, Incapacitated",
}
ARMOR = {
    "leather armor|leather": "Protection 1",
    "chain-mail|chainmail|chain-mail armor": "Protection 3",
    "plate-mail|platemail|plate-mail armor": "Protection 5",
    "full-plate|full-plate armor": "Protection 6",
    "undercover shirt": "Protection 2, Limited to Ballistic",
    "bulletproof vest": "Protection 4, Limited to Ballistic",
}
_COUNT = re.compile(r"\(?\b(?:x ?\d{1,3}|\d{1,3}x?)\b\)?", re.IGNORECASE)


def _look_up(table: dict[str, str], name: str) -> str:
    """The whole name must match, in any order and number: a "Sword of Night" is no standard sword."""
    words = words_of(_COUNT.sub(" ", name[:100]))
    return next((text for names, text in table.items() if words in map(words_of, names.split("|"))), "")


def standard_weapon(name: str) -> str:
    """The words that describe this weapon, as a sheet would give them; "" if it is not in the book."""
    return _look_up(WEAPONS, name)


def standard_armor(name: str) -> str:
    return _look_up(ARMOR, name)


def left_out(words: str) -> str:
    """The part of a standard weapon that its attack does not hold; "" if there is none."""
    return found[1] if (found := re.search(r"; (its .*) is left out", words)) else ""
