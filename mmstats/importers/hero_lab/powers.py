"""Hero Lab's tree of powers and gear."""

import re
from dataclasses import dataclass, replace
from itertools import count
from xml.etree.ElementTree import Element

from mmstats.characters import names
from mmstats.characters.registry import Bearing, effects_that_are
from mmstats.errors import InputError, fold
from mmstats.importers.common import distances, effects
from mmstats.importers.common.advantages import read_advantages
from mmstats.importers.common.other_programs import (
    can_be_switched,
    few,
    integer,
    is_attack,
    named_powers,
    plain,
    usable_when_off,
)
from mmstats.importers.common.power_traits import traits_of
from mmstats.importers.common.powers import Power
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.hero_lab.modifiers import Modifiers
from mmstats.importers.hero_lab.nodes import Node, figures, label_and_effect, reach
from mmstats.rules.traits import MODELLED_ADVANTAGES

_INSTANT = ("healing", "deflect", "nullify", "teleport", "leaping", "luck control")
"""Like attacks, these have no switch, so an export never marks them as on."""
_MINOR = effects_that_are(Bearing.MINOR)
_PEACEFUL_IN_GEAR = (*_MINOR, "environment")
_DEAREST_ALTERNATE = 2


@dataclass(frozen=True)
class Place:
    """Where a power stands in the tree: its array, the gear or group that holds it, and their modifiers."""

    array: int = 0
    item: str = ""
    group: str = ""
    above: Modifiers | None = None


class Powers:
    """Walks powers into the draft, and keeps what the attack list and the totals are to be compared with.

    Attributes:
        named: The effects of each power, by the name that its entry in the attack list would have.
        linked: The names of the effects that land with another.
        descriptors: Those of each attack, by its label.
        of_strength: The modifiers that are bought for Strength itself.
        changes: Each trait that a power which is on changes, and by how much.
    """

    def __init__(self, draft: Draft, character: Node) -> None:
        self.draft, self.named, self.linked = draft, dict[str, list[Power]](), set[str]()
        self.descriptors, self.of_strength = dict[str, list[str]](), list[str]()
        self.changes = list[tuple[str, int]]()
        self.attacks = {each["name"] for each in character.all("attacks/attack")}
        self._arrays, self._off = count(1), dict[str, list[str]]()
        self._advantages = set(map(_unranked, draft.advantages))
        # A power may name an advantage without its subject.
        self._advantages |= {(name, "") for name, _ in self._advantages}
        few("the list of powers", [each for top in character.element for each in _powers_under(top)])
        for each in character.all("powers/power"):
            self.add(each, self._is_on(each), Place())

    def report(self) -> None:
        for label, traits in self._off.items():
            # A result judges the entry by its first effect.
            ordered = sorted(dict.fromkeys(traits), key=lambda each: each.lower().startswith(tuple(_MINOR)))
            listed = ", ".join(ordered)
            self.draft.not_modelled.append(
                f"{label}: " * bool(label) + f"{listed} (switched off in Hero Lab)"
            )

    def _is_on(self, node: Node) -> bool:
        if node["active"].lower() not in ("", "yes", "no"):
            self.draft.unread.append(f"{node.quoted('name', 'active')}, so it is taken as off")
        return node["active"].lower() == "yes"

    def add(self, node: Node, on: bool, place: Place) -> list[Power]:
        name, modifiers = node["name"], Modifiers(node, self.draft, place.above)
        parts, alternates = node.all("otherpowers/power"), node.all("alternatepowers/power")
        place = replace(place, array=place.array or (next(self._arrays) if alternates else 0))
        label, effect = label_and_effect(name)
        powers = self._effects(node, modifiers, place, bool(parts))
        self.named[name] = powers
        # A label that only repeats the effect says less than its group's.
        owner = label if label and label not in effect else place.group or (name if parts else "")
        instant = any(is_attack(each) or each.name in _INSTANT for each in powers)
        of_strength = effect.lower().startswith("strength effect")
        on = on or ((instant or of_strength) and not place.array)
        sized = any(each.name in ("growth", "shrinking") for each in powers)
        form = (place.group if place.above and not place.array else owner) or name[:80] or "A power"
        off = [] if on or sized else self._switch_changes(form, modifiers)
        for power in powers:
            peaceful = place.item and power.name in _PEACEFUL_IN_GEAR and not distances.moves(power)
            if peaceful and not traits_of(power, self.draft.totals)[0]:
                continue
            if on or usable_when_off(power) or power.name in _INSTANT:
                self._take(power, modifiers)
            elif power.name in ("growth", "shrinking"):
                self.draft.powers.append(replace(power, off=True))
            elif can_be_switched(power):
                self.draft.form(form).powers.append(power)
            elif power.name == "enhanced" and (modifiers.changes or modifiers.advantages):
                continue
            elif ranks := (traits_of(power, {})[0] or {}).get("enhanced"):
                self.draft.form(form).changes += ranks.items()
            else:
                off.append(str(replace(power, label="")))
        # The list of advantages holds those from powers too, with the ranks added up.
        advantages = [each for each in modifiers.advantages if _unranked(each) not in self._advantages]
        if on:
            self.draft.advantages += advantages
            self._take_changes(modifiers, powers, label or name)
        if of_strength and on:
            self._take_for_strength(name, modifiers)
        elif not (powers or parts or modifiers.advantages or modifiers.changes):
            self._report_unknown(node, modifiers, off if of_strength else self.draft.not_modelled)
        if off := off + ([] if on else self._switch_advantages(form, modifiers.advantages, advantages)):
            self._off.setdefault(name if parts else owner, []).extend(off)
        inner = replace(place, group=(label or name)[:80], above=place.above if powers else modifiers)
        powers = powers + self._add_parts(node, parts, on, inner)
        for each in alternates:
            self.add(each, self._is_on(each), place)
        return powers

    def _switch_changes(self, form: str, modifiers: Modifiers) -> list[str]:
        """Returns those that no switch can hold."""
        left = []
        for name, bonus in modifiers.changes:
            try:
                change = names.trait("trait", name), integer("a change", bonus)
            except InputError:
                left.append(f"{name} {bonus}")
            else:
                self.draft.form(form).changes.append(change)
        return left

    def _switch_advantages(self, form: str, written: list[str], new: list[str]) -> list[str]:
        """Returns those of the `new` ones that no switch can hold."""
        left = []
        for each in written:
            read = read_advantages([each])
            if read and all(one.name in MODELLED_ADVANTAGES for one in read):
                self.draft.form(form).advantages += read
            elif each in new:
                left.append(each)
        return left

    def _effects(self, node: Node, modifiers: Modifiers, place: Place, group: bool) -> list[Power]:
        (label, effect), ranks, at_range = label_and_effect(node["name"]), node["ranks"], reach(node)
        if label and not group and not figures(effect):
            effect = f"{effect} {ranks}".strip()
        label = place.item if place.item in self.attacks else label or place.item
        bare = named_powers(label, effect, [])
        if harmful := next(filter(is_attack, bare), None):
            words = modifiers.of_attack(harmful.title, effects.ALIASES[harmful.name][0])
            words += [at_range, *(each for each in modifiers.descriptors if effects.descriptors(each))]
            self.descriptors[harmful.title] = modifiers.descriptors
        else:
            words = modifiers.of_other()
        if len(bare) == 1 and ranks and bare[0].rank is not None and figures(ranks) != [bare[0].rank]:
            self.draft.disagreements.append(
                f"{bare[0]} has {ranks[:20]} as its ranks, but the name's figure is used"
            )
        powers = named_powers(label, effect, words)
        for power in powers:
            power.array, power.equipment = place.array, bool(place.item)
        return powers

    def _take(self, power: Power, modifiers: Modifiers) -> None:
        self.draft.powers.append(power)
        if is_attack(power):
            return
        modifiers.check(power)
        source = modifiers.title + f" ({modifiers.summary[:120]})" * bool(modifiers.summary)
        for field, value in (traits_of(power, self.draft.totals)[0] or {}).items():
            if value:
                self.draft.sources[field] = "; ".join(filter(None, [self.draft.sources.get(field), source]))

    def _take_changes(self, modifiers: Modifiers, powers: list[Power], label: str) -> None:
        """The totals hold these. They are kept apart as well, so that powers can be nullified."""
        for name, bonus in modifiers.changes:
            try:
                self.changes.append((names.trait("trait", name), int(bonus)))
            except (InputError, ValueError):
                self.draft.unread.append(f"{modifiers.title}: the change {name[:60]} {bonus[:20]}")
        if modifiers.changes and not any(each.name == "enhanced" for each in powers):
            self.draft.powers.append(Power("enhanced", None, modifiers.of_other()[0], label[:80]))

    def _take_for_strength(self, name: str, modifiers: Modifiers) -> None:
        words = modifiers.of_attack("Unarmed", "damage")
        if effects.stated("; ".join(words), "damage").keys() & {"area", "range"}:
            self.draft.not_modelled.append(f"{name} ({', '.join(words)})")
        else:
            self.of_strength += words

    @staticmethod
    def _report_unknown(node: Node, modifiers: Modifiers, listed: list[str]) -> None:
        """With no rank, cost or words of its own, it is only a heading or an empty group."""
        said = modifiers.summary or ", ".join(modifiers.extras + modifiers.options)
        said = "" if re.fullmatch(r"(?i)(?:easily )?removable(?: \(indestructible\))?", said) else said
        if said or node.cost or figures(node["name"]) or node["ranks"] not in ("", "0", "1"):
            listed.append((node["name"] or "A power with no name") + f" ({said[:80]})" * bool(said))

    def _add_parts(self, group: Node, parts: list[Node], on: bool, place: Place) -> list[Power]:
        switched = [self._is_on(each) for each in parts]
        kind = _kind(group, parts, on and not all(switched))
        if kind == "array":
            place = replace(place, array=place.array or next(self._arrays))
        together = on and kind != "array" and not any(switched)
        found = [
            (part, power)
            for part, part_on in zip(parts, switched, strict=True)
            for power in self.add(part, part_on or together, place)
        ]
        harmful = [(part, power) for part, power in found if is_attack(power)]
        for part, power in harmful[1:] if kind == "linked" else []:
            if not power.linked:
                power.linked = True
                harmful[0][1].partners.append(power)
                self.linked |= {part["name"]} - {harmful[0][0]["name"]}
        return [power for _, power in found]


def _powers_under(top: Element) -> list[Element]:
    return list(top.iter("power")) if top.tag in ("powers", "gear") else []


def _kind(group: Node, parts: list[Node], some_off: bool) -> str:
    """Either "array", "linked" or "". No field tells, but Hero Lab's own description does."""
    if len(parts) < 2:
        return ""
    description = plain(group.element.findtext("description", ""), 200).lower()
    extras = [each["name"] for each in group.all("extras/extra")]
    told = " ".join([group["name"], group["summary"], *extras]).lower()
    for words in (description.partition(". ")[0], told):
        if kind := re.search(
            r"\b(?:(array)|(linked|all activated)|device has|multiple effects(?! that))", words
        ):
            return "array" if kind[1] else "linked" if kind[2] else ""
    # All slots of an array but one cost a point or two.
    dear = sum((each.cost or 0) > _DEAREST_ALTERNATE for each in parts)
    return "array" if some_off and dear < 2 and not description and "removable" not in told else ""


def _unranked(advantage: str) -> tuple[str, str]:
    name, _, subject = names.parse_advantage(re.sub(r"\d+", "", advantage[:200]))
    return fold(names.misspelt_advantage(name) or name), fold(subject)
