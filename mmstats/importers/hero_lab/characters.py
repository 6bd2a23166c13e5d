"""Characters in Hero Lab's XML. Its totals are those of the powers that were on at export."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from xml.etree.ElementTree import Element

from mmstats.characters.character import Character
from mmstats.errors import InputError, at
from mmstats.importers.common.character_assembly import assembled
from mmstats.importers.common.effects import mentions
from mmstats.importers.common.exports import (
    few,
    integer,
    is_attack,
    named_powers,
    plain,
    usable_when_off,
    without_vehicles,
)
from mmstats.importers.common.powers import Power
from mmstats.importers.common.sheet_drafts import Draft, Line
from mmstats.rules.traits import ABILITIES, DEFENSES

_GAMES = re.compile(
    r"Pathfinder|Starfinder|Shadowrun|Savage Worlds|Call of Cthulhu|World of Darkness|d20 System"
)
_NONE = ("-", "--", "—", "none", "absent")
_FOR_EVERYONE = ("grab", "throw", "unarmed")
_MODIFIERS = ("elements/element", "extras/extra", "flaws/flaw", "descriptors/descriptor")


def read_hero_lab(documents: Sequence[tuple[Element, Sequence[Element]]]) -> list[Character]:
    """Each document comes with those of its minions, which it may or may not hold itself."""
    characters, vehicles = list[Character](), list[str]()
    for document, minions in documents:
        family = [each for top in _characters(document) for each in _with_followers(top, "")]
        held = {_get(each, "name") for each, owner in family if owner}
        for minion in (each for root in minions for each in _characters(root)):
            if _get(minion, "name") not in held:
                family.append((minion, _get(family[0][0], "name")))
        for element, owner in family:
            name = _get(element, "name")[:80]
            if re.search("vehicle|headquarter", _nature(element)):
                vehicles.append(name or "unnamed")
                continue
            _check_game(element, document)
            with at(name or "a character"):
                characters.append(assembled(_draft(element, name, owner)))
    return without_vehicles(characters, vehicles)


def _get(element: Element | None, name: str) -> str:
    return "" if element is None else plain(element.get(name, ""))


def _all(element: Element, path: str) -> list[Element]:
    return few(path, element.findall(path))


def _nature(character: Element) -> str:
    return " ".join(_get(character, key) for key in ("nature", "type", "role")).lower()


def _characters(root: Element) -> list[Element]:
    if root.tag != "document" or root.find("public") is None:
        raise InputError("this XML is not an export of Hero Lab, the only XML that mmstats reads.")
    if not (found := root.findall("public/character")):
        raise InputError("it holds no characters.")
    return found


def _with_followers(character: Element, owner: str) -> Iterator[tuple[Element, str]]:
    yield character, owner
    for each in _all(character, "minions/character"):
        yield from _with_followers(each, _get(character, "name") or "another character")


def _check_game(character: Element, document: Element) -> None:
    if any(_get(each, "name").lower() == "parry" for each in character.findall("defenses/defense")):
        return
    if character.find("powerlevel") is None:
        game = _GAMES.search(document.findtext("public/program/programinfo", ""))
        raise InputError(
            f"this Hero Lab file is for {game[0] if game else 'another game'}, not Mutants & Masterminds."
        )
    if any(_get(each, "name") in ("Reflex", "Constitution") for each in character.iter()):
        raise InputError(
            "this is a second edition sheet. mmstats reads the third edition; convert the character first."
        )


def _draft(character: Element, name: str, owner: str) -> Draft:
    nature = _nature(character)
    draft = Draft(name=name, minion="minion" in nature or bool(owner and "sidekick" not in nature))
    if owner:
        kind = "minion" if draft.minion else "sidekick"
        draft.notes.append(f"It comes with {owner[:80]}, and is taken to be one {kind}.")
    if level := _get(character.find("powerlevel"), "value") or _get(character.find("resources"), "currentpl"):
        draft.pl = integer("the power level", level)
    if initiative := _get(character.find("initiative"), "total"):
        draft.totals["initiative"] = integer("initiative", initiative)
    for each in _all(character, "attributes/attribute"):
        if (ability := _get(each, "name").lower()) in ABILITIES:
            draft.abilities[ability] = _total(each, ability)
    for each in _all(character, "defenses/defense"):
        if (defense := _get(each, "name").lower()) in DEFENSES:
            draft.totals[defense] = _total(each, defense)
            impervious = integer(f"Impervious {defense.title()}", _get(each, "impervious") or 0)
            if impervious and defense in ("dodge", "parry"):
                draft.not_modelled.append(f"Impervious {defense.title()} {impervious}")
            elif impervious:
                draft.traits["impervious" if defense == "toughness" else f"impervious_{defense}"] = impervious
    for each in _all(character, "skills/skill"):
        if _get(each, "value") not in ("", *_NONE):
            # Of two figures, the first has every power on.
            total = _get(each, "value").partition("/")[0]
            draft.skills[_get(each, "name")[:80]] = (None, integer("a skill's value", total))
    draft.advantages = [_advantage(each) for each in _all(character, "advantages/advantage")]
    powers = _Powers(draft, character)
    for each in _all(character, "attacks/attack"):
        if _get(each, "name") not in powers.linked:
            draft.lines.append(_line(each, draft))
    return draft


def _total(element: Element, name: str) -> int | str:
    text = _get(element, "text").lower()
    if "immun" in text:
        return "immune"
    return "absent" if text in _NONE else integer(name.title(), _get(element, "modified"))


def _advantage(element: Element) -> str:
    name, ranks = _get(element, "name"), _get(element, "ranks")
    if re.search(r"\d", name) or ranks in ("", "0", "1"):
        return name
    head, colon, subject = name.partition(":")
    return f"{head} {integer('an advantage rank', ranks)}{colon}{subject}"


def _label_and_effect(name: str) -> tuple[str, str]:
    label, _, effect = name.rpartition(":")
    return label.strip()[:80], effect.strip()


def _reach(element: Element) -> str:
    """Three distances are a ranged attack's; a single one is reach."""
    return "Ranged" if _get(element, "range").count("/") == 2 else ""


def _line(attack: Element, draft: Draft) -> Line:
    label, effect = _label_and_effect(_get(attack, "name"))
    if not label:
        label, effect = (
            re.sub(r" \d+$", "", effect)[:80] or "Attack",
            effect if re.search(r" \d+$", effect) else "",
        )
    described = _get(attack, "descriptor").replace("Bludgeon", "Bludgeoning")
    words = [effect, _reach(attack), described]
    line = Line(label, None, "", rank_from_dc=True)
    with at(label):
        if (dc := _get(attack, "dc")) not in ("", *_NONE):
            words.append(f"(DC {integer('the DC', dc.split()[-1])})")
        if (bonus := _get(attack, "attack")) not in ("", *_NONE):
            line.bonus = integer("the attack bonus", bonus)
        if (critical := _get(attack, "crit")) not in ("", "20", *_NONE):
            line.known["improved_critical"] = max(
                20 - integer("the critical range", critical.split("-")[0]), 0
            )
    line.text = ", ".join(filter(None, words))
    explained = effect or any(power.title == label for power in draft.powers)
    if not explained and label.lower() not in _FOR_EVERYONE:
        draft.notes.append(f"{label} names no effect, so Damage is assumed.")
    return line


class _Powers:
    """Walks the tree of powers and gear into the draft."""

    def __init__(self, draft: Draft, character: Element) -> None:
        self.draft, self.arrays, self.linked = draft, count(1), set[str]()
        self.attacks = {_get(each, "name") for each in _all(character, "attacks/attack")}
        self.advantages = set(draft.advantages)
        few("the list of powers", character.findall("powers//power") + character.findall("gear//power"))
        for each in character.findall("powers/power"):
            self._add(each, _is_on(each), 0, "")
        idle = []
        for item in _all(character, "gear//item"):
            name = _get(item, "name")[:80]
            powers = item.findall("power") + item.findall("*/power")
            for each in powers:
                self._add(each, True, 0, name or "Equipment")
            bought = _get(item.find("cost"), "value") not in ("", "0")
            idle += [name] * (bought and not powers and name not in self.attacks)
        draft.not_modelled += [f"Equipment, beyond what the totals hold: {', '.join(idle)}"] * bool(idle)

    def _add(self, element: Element, on: bool, array: int, item: str) -> list[Power]:
        draft, name = self.draft, _get(element, "name")
        label, effect = _label_and_effect(name)
        parts, alternates = element.findall("otherpowers/power"), element.findall("alternatepowers/power")
        array = array or (next(self.arrays) if alternates else 0)
        powers = named_powers(item if item in self.attacks else label or item, effect, _words(element))
        for power in powers:
            power.array, power.equipment = array, bool(item)
            if on or usable_when_off(power):
                draft.powers.append(power)
            else:
                draft.not_modelled.append(f"{power} (switched off in Hero Lab)")
        chained = [_get(each, "name") for each in _all(element, "chainedadvantages/chainedadvantage")]
        if on:
            draft.advantages += [each for each in chained if not self._has(each)]
        elif chained and not powers:
            draft.not_modelled.append(f"{name}: {', '.join(chained)} (switched off in Hero Lab)")
        if not powers and not parts and not chained:
            summary = _get(element, "summary")
            draft.not_modelled.append(name + f" ({summary[:80]})" * bool(summary))
        powers += self._add_parts(element, parts, on, array, item)
        for each in alternates:
            self._add(each, _is_on(each), array, item)
        return powers

    def _has(self, advantage: str) -> bool:
        """The list of advantages holds those from powers too, with the ranks added up."""
        return _unranked(advantage) in map(_unranked, self.advantages)

    def _add_parts(
        self, parent: Element, parts: list[Element], on: bool, array: int, item: str
    ) -> list[Power]:
        description = plain(parent.findtext("description", ""), 200)
        told = " ".join([_get(parent, "name"), _get(parent, "summary"), description, *_words(parent)]).lower()
        linked, switched = "linked" in told, [_is_on(each) for each in parts]
        # No field marks an array. Failing its description, a group that is on with parts that are off is one.
        is_array = len(parts) > 1 and (
            "array" in told or (on and not (all(switched) or description or linked or "removable" in told))
        )
        array = array or (next(self.arrays) if is_array else 0)
        together = on and not is_array and not any(switched)
        found = [
            (part, power)
            for part, part_on in zip(parts, switched, strict=True)
            for power in self._add(part, part_on or together, array, item)
        ]
        harmful = [(part, power) for part, power in found if is_attack(power)]
        if linked and not is_array:
            for part, power in harmful[1:]:
                if not power.linked:
                    power.linked = True
                    harmful[0][1].partners.append(power)
                    self.linked |= {_get(part, "name")} - {_get(harmful[0][0], "name")}
        return [power for _, power in found]


def _unranked(advantage: str) -> str:
    return re.sub(r" \d+", "", advantage).lower()


def _is_on(power: Element) -> bool:
    return _get(power, "active").lower() == "yes"


def _words(power: Element) -> list[str]:
    """The summary, and each modifier that it leaves out."""
    summary = _get(power, "summary") or ", ".join(
        _get(each, "name") for each in _all(power, "options/option")
    )
    words = [summary]
    for each in (each for path in _MODIFIERS for each in _all(power, path)):
        name, ranks, info = (_get(each, key) for key in ("name", "ranks", "info"))
        if name.partition(":")[0] not in summary:
            words.append(" ".join(filter(None, [name, ranks, "" if info in name else info])))
    weakened = re.search(r"Affects: (\w+)", "; ".join(words))
    if weakened and any(each.effect == "weaken" for each in mentions(_get(power, "name"))):
        words.append(f"Weaken {weakened[1]}")
    return [*words, _reach(power)]
