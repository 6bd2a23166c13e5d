"""How a character that was read back differs from the one that was written.

Every field is compared as it stands, unless it is named here. So a new field is reported until it is written.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from mmstats.characters.attack_traits import concerns, is_unarmed
from mmstats.characters.attacks import Attack
from mmstats.characters.character import Character
from mmstats.characters.notes import UNREAD
from mmstats.characters.values import Value
from mmstats.display import plural
from mmstats.exporters.powers import as_it_comes, own_advantages, powered
from mmstats.rules.traits import ABILITIES, COMBAT_SKILLS

_SETS = ("immunities", "half_immunities", "weaknesses", "descriptors", "not_modelled")
_THROWING = "Ranged Combat: Throw"
"""On a field it also aims whatever is picked up and thrown."""


def _fields(value: Value, *but: str) -> dict[str, Any]:
    fields = {name: getattr(value, name) for name in value._fields if name not in but}
    return fields | {name: sorted(set(fields[name])) for name in _SETS if name in fields}


def _array(character: Character, name: str | None) -> list[str]:
    """An array is its members, whatever it is called. One with a single member is none."""
    members = [f"attack {at}" for at, each in enumerate(character.attacks, 1) if name and each.array == name]
    members += sorted(power for power, array in character.arrayed.items() if array == name)
    return members if len(members) > 1 else []


def _character(character: Character) -> dict[str, Any]:
    """Bought ranks are in the defenses, and a combat skill is in the bonus of the attacks that it names."""
    apart = ("attacks", "summons", "conditional", "switched_on", "notes", "nullified")
    fields = _fields(character, "bought", *apart)
    return fields | {
        **{name: fields[name] or 0 for name in ABILITIES if character.is_built},
        "advantages": sorted(map(str, own_advantages(character))),
        "enhanced": {name: ranks for name, ranks in character.enhanced.items() if ranks},
        "skills": {
            name: ranks
            for name, ranks in character.skills.items()
            if ranks
            and not (
                name.startswith(COMBAT_SKILLS)
                and not name.startswith(_THROWING)
                and any(concerns(name.partition(":")[2], each) for each in character.attacks)
            )
        },
        "arrayed": {
            name: of for name, array in character.arrayed.items() if (of := _array(character, array))
        },
    }


def _attack(attack: Attack, owner: Character, linked: bool) -> dict[str, Any]:
    """Accurate is in the bonus, and the ranks that are added to Strength in the rank."""
    fields = _fields(attack, "accurate", "linked", "added_to_strength", *["name", "power"] * linked)
    return fields | {
        "Strength-based": attack.added_to_strength is not None or is_unarmed(attack),
        "unarmed": is_unarmed(attack) and not linked,
        "array": _array(owner, attack.array),
        "bonus": None if attack.reaction else attack.bonus,
        "targets": attack.targets if attack.area and "targets" in attack._given else None,
        "linked": [part.effect for part in attack.linked],
    }


def _items(listed: Any) -> list[str]:
    if isinstance(listed, Mapping):
        return [f"{name} {_shown(each)}" for name, each in listed.items()]
    return list(map(_shown, listed))


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Value):
        value = value.to_dict()
    if isinstance(value, Mapping | list | tuple):
        return ", ".join(_items(value)) or "none"
    return "none" if value is None else str(value)


def _differences(whose: str, written: dict[str, Any], read: dict[str, Any]) -> Iterator[str]:
    for name, value in written.items():
        if value == (back := read.get(name)):
            continue
        opening = f"{whose}: {name.replace('_', ' ')}"
        if name in (*_SETS, "advantages", "skills", "enhanced"):
            was, now = _items(value), _items(back)
            gone, new = [each for each in was if each not in now], [each for each in now if each not in was]
            changes = [f"without {_shown(gone)}"] * bool(gone) + [f"with {_shown(new)}"] * bool(new)
            yield f"{opening} reads back {' and '.join(changes) or 'with other repeats'}."
        else:
            yield f"{opening} is {_shown(value)}, but reads back as {_shown(back)}."


def _of_attacks(written: Character, read: Character) -> Iterator[str]:
    if len(written.attacks) != len(read.attacks):
        was, now = (_shown([each.name for each in one.attacks]) for one in (written, read))
        yield f"{written.name}: its attacks are {was}, but read back as {now}."
        return
    for one, other in zip(written.attacks, read.attacks, strict=True):
        for at, (part, back) in enumerate(zip((one, *one.linked), (other, *other.linked), strict=False)):
            whose = f"{written.name}, {one.name}" + f", linked {part.effect.title()}" * bool(at)
            yield from _differences(whose, _attack(part, written, bool(at)), _attack(back, read, bool(at)))


def _of_summons(written: Character, read: Character) -> Iterator[str]:
    was, now = (sorted(each.summons, key=lambda s: (s.present, s.creature.name)) for each in (written, read))
    if len(was) != len(now):
        yield f"{written.name}: it has {plural(len(was), 'summon')}, but reads back with {len(now)}."
        return
    for one, other in zip(was, now, strict=True):
        whose = f"{written.name}, {one.creature.name}"
        yield from _differences(whose, _fields(one, "creature"), _fields(other, "creature"))
        yield from losses(as_it_comes(one), as_it_comes(other))


def losses(written: Character, read: Character) -> list[str]:
    name, one, other = written.name, powered(written), powered(read)
    lost = [
        *_differences(name, {"nullified": written.nullified}, {"nullified": read.nullified}),
        *_differences(name, _character(one), _character(other)),
        *_of_attacks(one, other),
        *_of_summons(one, other),
    ]
    for switch, changes in one.conditional.items():
        on = switch in one.switched_on
        if other.conditional.get(switch) != changes or on != (switch in other.switched_on):
            fate = "is written as always on" if on else "is off, and what it changes is left out"
            lost.append(f'{name}: the switch "{switch}" {fate}.')
    lost += [
        f'{name}: it reads back with the switch "{each}" on.'
        for each in other.switched_on
        if each not in one.switched_on
    ]
    lost += [f"{name}: {each}" for each in other.notes if each.startswith(UNREAD) and each not in one.notes]
    if notes := [each for each in one.notes if each not in other.notes]:
        lost.append(
            f"{name}: {plural(len(notes), 'note')} on it {'is' if len(notes) == 1 else 'are'} left out."
        )
    return lost
