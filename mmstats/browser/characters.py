"""One entry of a side, as the page shows it and rescales it."""

import re
from collections.abc import Sequence
from typing import Any

from mmstats.browser.encounters import Keys
from mmstats.characters.character import Character
from mmstats.characters.entries import ENTRY_KEYS, copied, entries_of, read_entry
from mmstats.characters.lineups import MAX_FIGHTERS, check_size
from mmstats.characters.notes import UNREAD
from mmstats.characters.summary import part_in_scene
from mmstats.characters.traits import MAX_PL
from mmstats.errors import InputError, quoted
from mmstats.formats.contents import spelled

_MOST_LEFT_OUT = 2


def _no_file(file: Any) -> Sequence[Character]:
    raise InputError(f"the page cannot open {quoted(file)} by its name. Add that file's characters instead.")


def _read(keys: Keys | str) -> tuple[Sequence[Character], int]:
    return read_entry({"lineup": keys} if isinstance(keys, str) else spelled(keys, ENTRY_KEYS), _no_file)


def members_of(keys: Keys | str) -> Sequence[Character]:
    """Every fighter that an entry gives."""
    originals, copies = _read(keys)
    check_size(len(originals) * copies)
    return copied(originals, copies)


def in_plain_words(error: InputError) -> str:
    """Keys as words. What the user typed is in quotation marks, and stays."""
    return re.sub(r"""('[^']*'|"[^"]*")|(?<=[a-z])_(?=[a-z])""", lambda found: found[1] or " ", str(error))


def cost_words(character: Character) -> str:
    """A long list of what has no price is cut short."""
    costs = character.costs
    if len(costs.left_out) > _MOST_LEFT_OUT + 1:
        others = f"and {len(costs.left_out) - _MOST_LEFT_OUT} more"
        costs = costs._replace(left_out=(*costs.left_out[:_MOST_LEFT_OUT], others))
    return str(costs)


def _gist(character: Character) -> str:
    parts = []
    for attack in character.attacks[:1]:
        aim = "Area" if attack.area else "Perception" if attack.bonus is None else f"{attack.bonus:+}"
        parts.append(f"{aim} {attack.effect.title()} {attack.rank}")
    dodge, parry = character.dodge, character.parry
    parts.append(f"Defense {dodge}" if dodge == parry else f"Dodge {dodge}, Parry {parry}")
    return " · ".join([*parts, f"Toughness {character.toughness}"])


def glance(keys: Keys | str) -> dict[str, Any]:
    """What its row shows; or only the `problem`, if it is no character."""
    try:
        (character, *others), copies = _read(keys)
    except InputError as error:
        return {"problem": in_plain_words(error)}
    return {
        "name": character.name,
        "pl": character.pl,
        "count": copies * (1 + len(others)),
        "minion": character.minion,
        "gist": _gist(character),
        "part": part_in_scene(character),
        "not_modelled": character.all_not_modelled,
        "unread": [note.removeprefix(UNREAD) for note in character.notes if note.startswith(UNREAD)],
        "notes": [note for note in character.notes if not note.startswith(UNREAD)],
    }


def limits() -> dict[str, int]:
    return {"pl": MAX_PL, "count": MAX_FIGHTERS}


def written_out(keys: Keys | str) -> list[Keys]:
    """The same fighters, with no lineup, and with every key as the form spells it."""
    originals, copies = _read(keys)
    if len(originals) > 1:
        return list(entries_of(members_of(keys)))
    return [originals[0].to_dict() | ({"count": copies} if copies > 1 else {})]


def is_written_out(keys: Keys) -> bool:
    return written_out(keys) == [keys]


def at_pl(keys: Keys, pl: int, unscaled: Keys | None = None) -> dict[str, Keys]:
    """Its `keys` at another PL, and the `unscaled` keys to start from the next time.

    A later edit is kept. If rescaling had touched what was edited, the edited character is the new start.
    """
    (now, *others) = written_out(keys)
    if others:
        raise InputError("this entry holds different characters. Edit it, which gives each its own row.")
    count = {"count": now.pop("count")} if "count" in now else {}
    start = Character(**now)
    try:
        original = _read(unscaled)[0][0] if unscaled else start
        given, expected = original.to_dict(), original.at_pl(start.pl).to_dict()
        edited = {key: now.get(key) for key in now | expected if now.get(key) != expected.get(key)}
        if all(given.get(key) == expected.get(key) for key in edited):
            start = original.replace(**edited)
    except InputError:
        pass  # The edit does not suit the original.
    return {"keys": start.at_pl(pl).to_dict() | count, "unscaled": start.to_dict()}
