"""The fields of a Foundry actor, with their types checked, and the totals that they add up to."""

import html
import re
from collections import defaultdict
from typing import Any

from mmstats.errors import InputError
from mmstats.importers.common.exports import few, integer, plain
from mmstats.importers.common.sheet_drafts import Draft

_CHANGE = re.compile(r"system\.(.+?)\.(bonuses|surcharge|ranks|surchargeranks)(?:\.(\w+))?")


class Field:
    """A place in the JSON. Null and missing are the same, and errors name the place but never the value."""

    def __init__(self, value: Any, place: str = "") -> None:
        self.value, self.place = value, place

    def __getitem__(self, path: str) -> "Field":
        key, _, rest = path.partition(".")
        if not isinstance(self.value, dict | None):
            raise InputError(f"{self.place or 'an actor'} must be an object.")
        child = Field((self.value or {}).get(key), f"{self.place}.{key}".lstrip("."))
        return child[rest] if rest else child

    def entries(self) -> list["Field"]:
        """Lists are often stored as objects keyed "0", "1" and so on."""
        if not isinstance(self.value, dict | list | None):
            raise InputError(f"{self.place} must be a list.")
        pairs = list(self.value.items() if isinstance(self.value, dict) else enumerate(self.value or ()))
        if all(str(key).isdecimal() for key, _ in few(self.place, pairs)):
            pairs.sort(key=lambda pair: str(pair[0]).zfill(9))
        return [
            Field(value, f"{self.place}.{key if str(key).isdecimal() else number}"[:200])
            for number, (key, value) in enumerate(pairs)
            if value is not None
        ]

    def number(self, default: int = 0) -> int:
        return default if self.value in (None, "") else integer(self.place, self.value)

    def text(self) -> str:
        """An empty link may be the number 0."""
        if self.value is None or type(self.value) in (int, float):
            return str(self.value or "")
        if not isinstance(self.value, str):
            raise InputError(f"{self.place} must be text.")
        return plain(self.value)

    def name(self) -> str:
        """Importers leave these words where a value was missing."""
        return plain(re.sub(r"\b(?:undefined|null|NaN)\b", "", self.text()), 80)

    def paragraph(self) -> str:
        first = re.split(r"</p>|<h\d", self.text(), maxsplit=1)[0]
        return plain(html.unescape(re.sub(r"<[^<>]*>|\bundefined\b", " ", first)))

    def flag(self, default: bool = False) -> bool:
        if not isinstance(self.value, bool | None):
            raise InputError(f"{self.place} must be true or false.")
        return default if self.value is None else self.value


def rank_of(item: Field) -> int:
    return item["system.rang"].number() or item["system.cout.rang"].number(1)


class Totals:
    """Every stored total is 0, so each is its parts and what the active effects make of them."""

    def __init__(self, actor: Field, items: dict[str, Field], draft: Draft) -> None:
        self.draft, self.changes = draft, defaultdict[str, list[tuple[str, str, int]]](list)
        for effect in _active_effects(actor, items):
            name = effect["name"].name() or effect["label"].name() or "unnamed"
            if effect["statuses"].entries():
                draft.notes.append(f"The condition {name} is left out; everyone starts a fight fresh.")
                continue
            for change in effect["changes"].entries():
                found = _CHANGE.fullmatch(change["key"].text())
                by_rank = found and found[2].endswith("ranks")
                whole = re.fullmatch(r"[+-]?\d{1,4}", str(change["value"].value).strip())
                if not found or not whole or (by_rank and found[3] not in items):
                    draft.not_modelled.append(f"A change by the active effect {name}")
                    continue
                amount = change["value"].number() * (rank_of(items[found[3]]) if by_rank else 1)
                self.changes[found[1]].append((name, found[2], amount))

    def of(self, trait: Field, *parts: str, ability: int = 0, label: str) -> int:
        total = ability + sum(trait[part].number() for part in parts)
        changes = self.changes.pop(trait.place.partition("system.")[2], [])
        replaced = [amount for _, kind, amount in changes if kind.startswith("surcharge")]
        changed = max(replaced) if replaced else total + sum(amount for _, _, amount in changes)
        if changed != total:
            names = ", ".join(dict.fromkeys(name for name, _, _ in changes))
            self.draft.notes.append(f"Active effects take {label} from {total} to {changed}: {names}.")
        return changed

    def report_unused(self) -> None:
        self.draft.not_modelled += [
            f"A change by the active effect {name}" for each in self.changes.values() for name, _, _ in each
        ]


def _active_effects(actor: Field, items: dict[str, Field]) -> list[Field]:
    """Up to Foundry 12 an item's effects are copied to the actor, and the copy is the one that counts."""
    own = actor["effects"].entries()
    copied = {each["origin"].text().rpartition(".")[2] for each in own}
    seen = {_signature(each) for each in own}
    carried = [each for key, item in items.items() if key not in copied for each in item["effects"].entries()]
    effects = own + [each for each in few("effects", carried) if _signature(each) not in seen]
    return [each for each in effects if not each["disabled"].flag()]


def _signature(effect: Field) -> tuple[str, ...]:
    return (effect["name"].text(), *(change["key"].text() for change in effect["changes"].entries()))
