"""How an attack is used: when it works, what it costs its user, and whether it is held."""

import re
from typing import Any, NamedTuple

from mmstats.characters import names
from mmstats.characters.attacks import Attack
from mmstats.characters.registry import MODIFIERS
from mmstats.errors import InputError
from mmstats.importers.common import effects, gear
from mmstats.importers.common.phrases import DEFENSE, defense_named, one_line, pattern
from mmstats.importers.common.powers import Power
from mmstats.rules.effects import required_dc
from mmstats.rules.traits import ABILITIES, SKILLS

USUAL_USES = 5
_OF_USE = {
    each.field: pattern(
        rf"\b{each.words}\b(?: ?(?P<rank>\d{{1,2}})\b(?! uses))?(?P<told>{effects.EXPLANATION})?"
    )
    for each in MODIFIERS
    if each.of_use or each.field == "activation"
}
_ROLLED = pattern(
    rf"\bexpertise ?[:(\[-] ?(?!DC\b)([a-z]{{2,20}})|\b({'|'.join((*SKILLS, *ABILITIES))})\b(?! combat)"
)
_TRIGGER = pattern(r"\b(?:when(?:ever)?|upon|on being)\b[^,;()]{1,60}")
_TOUCH = pattern(r"touch|\bhit|struck|strik|contact|grab|melee|close|attacked|aura|\A\W*\Z|[+-]\d|\branks?\b")
_OTHER_SIDE_EFFECT = pattern(r"always|afflict|weaken|nullif")
_COUNTERS = pattern(
    r"\bcounters:? ([a-z\x20-]{3,30})|\bnullify ((?!linked)[a-z\x20-]{3,30}?) ?(?:\d|\()"
    r"|\bnullify(?: \d{1,2})? ?\(([a-z\x20-]{3,30})[,;)]"
)
_ANY = pattern(r"\b(?:all|any|effects?|powers?|descriptors?|broad|super|based)\b")
_NO_DESCRIPTOR = pattern(
    rf"\b(?:{'|'.join(each.words for each in MODIFIERS)}|{DEFENSE}|ranged?|close|perception|alternate)\b"
)
_HELD = pattern(
    r"(?:sword|gun|pistol|revolver|rifle|\bbow|longbow|crossbow|staff|club|knife|knives|dagger|axe|hammer|mace"
    r"|spear|baton|katana|whip)s?\b"
)
_NOT_HELD = pattern(r"grenade|shuriken|bol[oa]s|knuckles|throw(?!er)|boomerang|javelin")
EASILY_REMOVABLE = pattern(r"\beasily removable\b")


class Usage(NamedTuple):
    """A modifier by its name on the sheet, with its fields of `Attack`; none if we cannot play it."""

    name: str
    fields: dict[str, Any]
    assumed: str = ""


def is_aura(text: str) -> bool:
    """A reaction is one unless the sheet names a trigger other than being touched or hit."""
    if not (found := _OF_USE["reaction"].search(text)):
        return False
    trigger = _TRIGGER.search(text)
    return bool(_TOUCH.search(trigger[0] if trigger else found["told"] or ""))


def _check(rank: int | None, told: str) -> dict[str, Any]:
    if not (rolled := _ROLLED.search(told)):
        return {}
    dc = effects.printed_dc(told)
    try:
        skill = names.trait("skill", f"Expertise: {rolled[1]}" if rolled[1] else rolled[2])
    except InputError:
        return {}
    return {"check_required": max(dc - int(required_dc(0)), 1) if dc else rank or 1, "check_skill": skill}


def _usage(field: str, found: re.Match[str], text: str, whole_rank: int) -> Usage:
    name = re.split(r" ?[\d(\[:]| (?:by|to|-) ", found[0])[0].strip().title()
    rank, told = int(found["rank"]) if found["rank"] else None, found["told"] or ""
    if field in ("homing", "split"):
        return Usage(name, {field: rank or 1})
    if field == "reaction":
        return Usage(name, {field: True} if is_aura(text) else {})
    if field == "check_required":
        return Usage(name, _check(rank, told))
    if field == "activation":
        return Usage(name, {field: "standard" if rank == 2 or "standard" in told.lower() else "move"})
    if field == "resistible":
        named = pattern(rf"\b{DEFENSE}\b").search(told)
        return Usage(name, {field: defense_named(named[0]) if named else "will"}, "" if named else "by Will")
    if field == "side_effect":
        if rank == 2 or _OTHER_SIDE_EFFECT.search(told):
            return Usage(name, {})
        stated = next((each.rank for each in effects.mentions(told)), None)
        return Usage(name, {field: stated or whole_rank}, "" if stated else f"Damage {whole_rank}")
    return Usage(name, {field: True})


def usages(text: str, rank: int) -> list[Usage]:
    """Each of these modifiers that the words of an attack of this rank have."""
    text = effects.affirmed(one_line(text))
    found = {
        field: _usage(field, each, text, rank)
        for field, words in _OF_USE.items()
        # The attack line may name it again, with less said.
        if (each := max(words.finditer(text), key=lambda each: len(each[0]), default=None))
    }
    if uses := effects.USES.search(text):
        count = int(uses[1]) if (uses[1] or "").isdigit() else USUAL_USES
        found["unreliable"] = Usage("Limited Uses", {"uses": count})
    return list(found.values())


def without_usage(text: str) -> str:
    for words in (effects.USES, *_OF_USE.values()):
        text = words.sub("", text)
    return text


def nullified(text: str) -> str | None:
    """The descriptor that Nullify works on: "" for any, and None if the sheet does not say."""
    for found in _COUNTERS.finditer(one_line(text)):
        named = found[1] or found[2] or found[3]
        bare = one_line(_ANY.sub("", named)).strip(" -").lower()
        if not _NO_DESCRIPTOR.search(bare):
            return next(iter(effects.descriptors(bare)), bare)
    return None


def is_held(name: str, power: Power | None, text: str) -> bool:
    """A weapon that is equipment, or a device that is easily removable."""
    if EASILY_REMOVABLE.search(text):
        return True
    weapon = (gear.standard_weapon(name) or _HELD.search(name)) and not _NOT_HELD.search(name)
    return bool(weapon) and (power is None or power.equipment)


def applied(attack: dict[str, Any], found: list[Usage], notes: list[str]) -> tuple[dict[str, Any], list[str]]:
    """The attack with each modifier that suits it, and the names of the others."""
    left = []
    for each in sorted(found, key=lambda each: "reaction" not in each.fields):
        try:
            changed = Attack(**attack | each.fields)
        except InputError:
            changed = None
        if changed is None or not each.fields or (changed.reaction and changed.range != "close"):
            left.append(each.name)
            continue
        attack = attack | each.fields
        notes += [f"{attack['name']}, assumed: its {each.name} is {each.assumed}."] * bool(each.assumed)
    return attack, left
