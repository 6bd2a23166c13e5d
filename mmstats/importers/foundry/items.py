"""A Foundry actor's items: its advantages, powers and equipment."""

import re
from dataclasses import replace

from mmstats.display import in_words
from mmstats.importers.common.distances import moves
from mmstats.importers.common.gear import standard_armor, standard_weapon
from mmstats.importers.common.other_programs import can_be_switched, is_attack, named_powers, usable_when_off
from mmstats.importers.common.powers import DEFENSIVE, Power, split_powers
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.foundry.fields import Field
from mmstats.importers.foundry.power_words import LINKED, is_modelled, remarks, report_words, words_of_power
from mmstats.importers.foundry.vocabulary import BOOKKEEPING, DURATIONS, SLOTS

_TYPED_RANK = re.compile(r"(?<= )\d{1,9}\b")


class Item:
    """`current_rank` is what a dynamic power has of its array's points, and otherwise the rank."""

    def __init__(self, field: Field, actor: Field) -> None:
        self.field, self.system = field, field["system"]
        self.key, self.name = field["_id"].text() or field.place, field["name"].name()
        self.kind, self.powers = field["type"].text().lower(), list[Power]()
        self.slot, self.link, self.switched_on = "", "", True
        field.call(self.name)
        field.skip(f"{BOOKKEEPING} system.edit system.listEffectsVariantes system.effectsVarianteSelected")
        if self.kind == "pouvoir":
            self.rank, self.link = self.system["cout.rang"].number(1), self.system["link"].text()
            self.slot = self.system["special"].choice(SLOTS)
            permanent = self.system["duree"].choice(DURATIONS) == "Permanent"
            self.switched_on = self.system["activate"].flag(True) or permanent
        else:
            self.rank = self.system["rang"].number() if self.kind == "talent" else 1
        self.current_rank, allotted = self.rank, actor["system.pwr"][self.key]
        if self.slot == "dynamic":
            self.current_rank = min(allotted["cout.rang"].number(), self.rank)
            allotted.skip("cout.actuel")
        else:
            allotted.skip()


def items_of(actor: Field) -> dict[str, Item]:
    items: dict[str, Item] = {}
    for field in actor["items"].entries():
        item = Item(field, actor)
        items[field.place if item.key in items else item.key] = item
    if all(item.current_rank for item in items.values() if item.slot == "dynamic"):
        actor.skip("system.pwr")  # The rest is left over from deleted powers.
    return items


def read_items(items: dict[str, Item], draft: Draft) -> None:
    """Put the items in the draft, and give each its powers."""
    groups, idle = {item.link for item in items.values()}, list[str]()
    for key, item in items.items():
        if item.kind == "talent":
            item.system.skip("description equipement")
            ranked = item.rank > 1 and not re.match(r"[^(:]*\d", item.name)
            draft.advantages.append(_with_rank(item.name, item.rank) if ranked else item.name)
        elif item.kind == "pouvoir":
            _read_power(item, key in groups, draft)
        elif item.kind == "equipement":
            item.powers = _equipment(item)
            idle += [item.name] * (not item.powers)
        else:
            item.field.refuse(f'is an item of the type "{item.kind[:40]}"')
    if idle:
        draft.notes.append(f"Equipment with no effect that we can read is left out: {in_words(idle)}.")
    _find_arrays(items)
    for item in items.values():
        for power in item.powers:
            if power.array and power.name == "enhanced":
                draft.not_modelled.append(f"{power} (in an array; the actor's totals are used)")
            elif item.slot == "dynamic" and not item.current_rank and not usable_when_off(power):
                draft.not_modelled.append(f"{power} (dynamic, and given no ranks in Foundry)")
            elif item.switched_on or usable_when_off(power):
                draft.powers.append(power)
            elif power.name in ("growth", "shrinking"):
                draft.powers.append(replace(power, off=True))
            elif can_be_switched(power) and power.name not in ("protection", "force field"):
                # Users type Protection into Toughness, whether it is on or off.
                draft.form(power.title).powers.append(power)
            else:
                draft.not_modelled.append(f"{power} (switched off in Foundry)")


def _with_rank(name: str, rank: int) -> str:
    return " ".join(re.sub(r"(?=[(:]|$)", f" {rank} ", name, count=1).split())


def _find_arrays(items: dict[str, Item]) -> None:
    """A link also groups powers that work together, so it takes more than that to make an array."""
    numbers: dict[str, int] = {}
    for item in items.values():
        if (head := items.get(item.link)) is None or head.kind != "pouvoir":
            if item.link and (item.slot or any(map(is_attack, item.powers))):
                item.system["link"].refuse("names a power that the actor does not have")
            continue
        told = f"{head.name} {''.join(head.system['effets'].paragraphs()[:1])[:40]}"
        if item.slot or "array" in told.lower() or any(map(is_attack, head.powers)):
            for power in (*item.powers, *head.powers):
                power.array = numbers.setdefault(item.link, len(numbers) + 1)


def _equipment(item: Item) -> list[Power]:
    """Equipment has only a name and a description."""
    item.system.skip("cout")
    described = "; ".join(remarks(item.system["description"]))
    for effect in (described, standard_weapon(item.name), standard_armor(item.name), item.name):
        if powers := named_powers(item.name, effect, []):
            for power in powers:
                power.equipment = True
            return powers
    return []


def _ranked(effect: str, stored: int) -> str:
    """The stored rank is the one that the system uses, whatever was typed after the effect."""
    typed = list(_TYPED_RANK.finditer(effect))
    if not typed:
        return _with_rank(effect, stored or 1)
    if len(typed) > 1 or not stored:
        return effect
    return f"{effect[: typed[0].start()]}{stored}{effect[typed[0].end() :]}"


def _read_power(item: Item, heads_group: bool, draft: Draft) -> None:
    item.system.skip("type")
    item.system["cout"].skip(
        "rangDyn rangDynMax parrang parrangtotal divers modrang modfixe total totalTheorique"
    )
    item.powers = _powers_of(item, draft)
    report_words(item.system, item.powers, draft)
    if not item.powers and (not heads_group or item.rank > 1):
        effect = item.system["effetsprincipaux"].name()
        draft.not_modelled.append(item.name + f": {effect}" * (effect not in item.name))
    if 0 < item.current_rank < item.rank:
        draft.notes.append(
            f"{item.name} is dynamic; its current rank {item.current_rank} of {item.rank} is used."
        )


def _powers_of(item: Item, draft: Draft) -> list[Power]:
    """The effect is free text: in the field for it, or failing that in the power's name."""
    system, name, main = item.system, item.name, item.system["effetsprincipaux"].name()
    label, words, stored = re.sub(r" \d+$", "", name), words_of_power(system), system["cout.rang"].number()
    if name.lower().startswith("enhanced"):
        words += [f"{trait} +{rank} ()" for trait, rank in re.findall(r"\b([A-Z][a-z]+) \+?(\d+)", main)]
    # Importers file Impervious under Protection.
    for effect in [name] if name.lower().startswith("impervious") else [main, name]:
        if not (
            powers := named_powers(label, _ranked(effect, stored and (item.current_rank or stored)), words)
        ):
            continue
        first, typed = powers[0], _TYPED_RANK.findall(effect)
        if (
            effect != main
            and not label.lower().startswith(first.name)
            and (is_attack(first) or first.name in DEFENSIVE or moves(first))
        ):
            draft.notes.append(f"{label} is taken to be {first.name.title()} from its name alone.")
        if len(typed) == 1 and stored not in (0, int(typed[0])) and (is_modelled(first) or moves(first)):
            draft.disagreements.append(
                f'{label} is written "{effect}", but its rank in Foundry is {stored}, which is used'
            )
        if linked := re.search(r"(?i)\blinked to [a-z ]{3,30}\d*", "; ".join(words)):
            draft.not_modelled.append(f"{label}: linked{linked[0][len('linked') :]}")
        for each in remarks(system["effets"]):
            for part in split_powers(each.removeprefix(LINKED)) if each.startswith(LINKED) else ():
                part.label, part.linked = first.label, True
                first.partners.append(part)
                powers.append(part)
        return powers
    return []
