"""A Foundry actor's totals. The export stores only their parts, and the active effects that change those."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from mmstats.errors import LIMIT
from mmstats.importers.common.other_programs import few
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.importers.foundry.fields import Field, quoted
from mmstats.importers.foundry.items import Item
from mmstats.importers.foundry.vocabulary import BOOKKEEPING, MANEUVERS

_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, amount: amount,
}
"""In the order in which Foundry applies them."""
_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_USUAL_PRIORITY = {name: 10 * int(mode) for mode, name in _MODES.items()} | {"subtract": 20}
_MANEUVER_LIMIT = re.compile(r"system\.strategie\.limite\.(\w+)\.")


class _Change(NamedTuple):
    priority: int
    operation: str
    amount: int
    effect: str
    field: Field


class Total(NamedTuple):
    value: int
    from_effects: int
    source: str


class Totals:
    def __init__(self, actor: Field, items: dict[str, Item], draft: Draft) -> None:
        self.draft, self.items = draft, items
        self.changes, self.used = defaultdict[str, list[_Change]](list), set[str]()
        for effect in _active_effects(actor, items):
            effect.call(name := _name(effect))
            effect.skip(f"{BOOKKEEPING} label origin type icon tint description duration start showIcon")
            if effect["statuses"].entries():
                draft.notes.append(f"The condition {name} is left out; everyone starts a fight fresh.")
                effect.skip()
                continue
            for change in _changes(effect):
                self._add(change, name)

    def _add(self, change: Field, effect: str) -> None:
        key, mode = change["key"].text(), change["mode"].value
        operation = change["type"].text() or (
            "add" if mode is None else _MODES.get(str(mode).removesuffix(".0"), "")
        )
        change.skip("mode phase")
        if not key:
            return
        if operation not in _OPERATIONS:
            change.refuse(f"changes {key[:80]} in a way that we do not know")
        elif not re.fullmatch(r"[+-]?\d{1,3}(\.0*)?", str(change["value"].value).strip()):
            change.refuse(f"changes {key[:80]} by something other than a whole number")
        else:
            given = change["priority"]
            priority = _USUAL_PRIORITY[operation] if given.value is None else given.number()
            self.changes[key].append(_Change(priority, operation, change["value"].number(), effect, change))

    def _changed(self, field: Field, effects: list[str]) -> int:
        value, key = field.number(), ".".join(field.path)
        self.used.add(key)
        for change in sorted(self.changes.get(key, ()), key=lambda each: each.priority):
            value = max(min(_OPERATIONS[change.operation](value, change.amount), LIMIT), -LIMIT)
            effects.append(change.effect)
        return value

    def _by_rank(self, factors: Field, effects: list[str]) -> list[int]:
        """Each key is the id of an item, whose rank is multiplied."""
        opening = ".".join(factors.path) + "."
        keys = [each.path[-1] for each in factors.entries()]
        keys += [key.removeprefix(opening) for key in self.changes if key.startswith(opening)]
        return [
            self._changed(factors[key], effects) * self.items[key].current_rank
            for key in dict.fromkeys(keys)
            if key in self.items
        ]

    def of(
        self,
        trait: Field,
        *parts: str,
        label: str,
        ability: str = "",
        group: Field | None = None,
        absent: int = 0,
    ) -> Total:
        """A trait's total. Effects reach the skills of a list through their `group`, all alike.

        `absent` is the ability's part if the actor lacks it.
        """
        holder, effects = group or trait, list[str]()
        base = rank if isinstance(rank := self.draft.abilities.get(ability, 0), int) else absent
        typed = base + sum(trait[part].number() for part in parts)
        added = base + sum(self._changed(trait[part], effects) for part in parts)
        added += self._changed(holder["bonuses"], effects) + sum(self._by_rank(holder["ranks"], effects))
        overrides = [
            self._changed(holder["surcharge"], effects),
            *self._by_rank(holder["surchargeranks"], effects),
        ]
        total = max(0, *overrides) or added
        source = f"{trait.place}: {quoted(*(trait[part] for part in parts)) or 'no ranks'}"
        source += f"; {ability.title()} {base}" * bool(ability)
        if total != typed:
            names = ", ".join(dict.fromkeys(effects)) or "stored with the trait"
            self.draft.notes.append(f"Active effects take {label} from {typed} to {total}: {names}.")
            source += f"; active effects {total - typed:+} ({names})"
        trait.skip("carac")
        self.compare(trait["total"], total, label)
        return Total(total, total - typed, source)

    def compare(self, stored: Field, total: int, label: str) -> None:
        """A stored total is usually 0, as the system works each out afresh on loading."""
        if stored.number() not in (0, total):
            self.draft.disagreements.append(
                f"it stores {stored.number()} for {label}, but its parts give {total}, which is used"
            )

    def report_unused(self) -> None:
        for key, changes in self.changes.items():
            # A maneuver's wider limits come with its advantage.
            limit = _MANEUVER_LIMIT.match(key)
            if key not in self.used and not (limit and self.draft.advantage(MANEUVERS.get(limit[1], ""))):
                for change in changes:
                    change.field.refuse(f"changes {key[:80]}")


def _name(effect: Field) -> str:
    return effect["name"].name() or effect["label"].name() or "unnamed"


def _changes(effect: Field) -> list[Field]:
    """Foundry 14 moved the list. If both are there, the old one is a copy."""
    moved, old = effect["system.changes"].entries(), effect["changes"].entries()
    if moved and [each["key"].text() for each in moved] == [each["key"].text() for each in old]:
        effect.skip("changes")
    return moved or old


def _active_effects(actor: Field, items: dict[str, Item]) -> list[Field]:
    """Up to Foundry 12 an item's effects are copied to the actor, and the copy is the one that counts."""
    own = [(each, each["origin"].text().rpartition(".")[2]) for each in actor["effects"].entries()]
    carried = [(each, key) for key, item in items.items() for each in item.field["effects"].entries()]
    copied = {(key, _name(each)) for each, key in own}
    seen, active = {_signature(each) for each, key in own if key not in items}, []
    for effect, key in own + few("effects", carried):
        on_item = effect.path[0] == "items"
        copy = on_item and ((key, _name(effect)) in copied or _signature(effect) in seen)
        if copy or effect["disabled"].flag() or (key in items and not items[key].switched_on):
            effect.skip()
        elif not effect["transfer"].flag(True) and on_item and _changes(effect):
            effect.call(_name(effect))
            effect.refuse("is an effect that does not apply to its owner")
        else:
            active.append(effect)
    return active


def _signature(effect: Field) -> tuple[str, ...]:
    return (_name(effect), *(change["key"].text() for change in _changes(effect)))
