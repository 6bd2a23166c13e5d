"""Sentences for what a character has and a sheet has no place for. The exporters write the same ones."""

import re
from typing import Any

from mmstats.characters.tactics import CHOICES
from mmstats.importers.common.phrases import one_line
from mmstats.importers.common.sheet_drafts import Draft
from mmstats.rules.traits import DEFENSES

NO_ABILITIES = "Its abilities are not given."
NO_ATTACKS = "It makes no attack."
BROUGHT = "It comes only with whoever summons or brings it."
NOT_MODELLED = "Also, not modelled: {text}"
PROTECTION_AGAINST = "Against {text}, its Toughness changes by {number}."
WEAKNESS = "It has a weakness: {text}."
OF_FIELDS = {
    "hero_points": "Hero points at the start: {number}.",
    "aloft": "It stays in the air.",
    "speed": "Its ground speed is rank {number}.",
    "reach": "It has {number} feet of extra reach.",
    "cover": "It has {text} cover.",
    "in_favored_environment": "It is in its favored environment.",
    "surprised": "It starts surprised.",
    "bruises": "Bruises at the start: {number}.",
    "staggered": "It starts staggered.",
    "fatigue": "It starts {text} from fatigue.",
    "nullified": "Its powers start nullified.",
    "arrives": "It arrives on this round or event: {text}",
    "flees": "It flees when: {text}",
    "at": "It starts at {pair} on the field.",
}
OF_DEFENSES = {
    (name, state): sentence.format(name.title())
    for name in DEFENSES
    for state, sentence in (("immune", "It never needs to roll {}."), ("absent", "It has no {}."))
}
OF_TACTICS = {
    "preset": "Its tactics are {text}.",
    **{name: f"Its tactic for {name.replace('_', ' ')} is {{text}}." for name in CHOICES},
    "attack_first": "It goes first for {names}.",
    "guard": "It guards {names}.",
    "opening": "It opens with {names}.",
    "never": "It never uses {names}.",
}
_BLANKS = {
    "text": r"(.{1,500})",
    "number": r"([+-]?\d{1,6})",
    "pair": r"(-?\d{1,6}, -?\d{1,6})",
    "names": r'(".{1,2000}")',
}


def filled(sentence: str, value: Any) -> str:
    listed = value if isinstance(value, tuple | list) else ()
    names, pair = ", ".join(f'"{each}"' for each in listed), ", ".join(map(str, listed))
    return one_line(sentence.format(text=value, number=value, names=names, pair=pair))


def _values(sentence: str, line: str) -> list[Any]:
    """What fills the blanks, or True if there are none. Empty if the line is another sentence."""
    parts = re.split(r"\{(\w+)\}", sentence)
    form = "".join(_BLANKS[part] if at % 2 else re.escape(part) for at, part in enumerate(parts))
    if not (found := re.fullmatch(form, line)):
        return []
    return [_value(kind, words) for kind, words in zip(parts[1::2], found.groups(), strict=True)] or [True]


def _value(kind: str, words: str) -> Any:
    if kind == "names":
        return words[1:-1].split('", "')
    if kind == "pair":
        return [int(each) for each in words.split(",")]
    return int(words) if kind == "number" else words


def _take(line: str, draft: Draft) -> bool:
    stated = draft.stated
    for name, sentence in OF_FIELDS.items():
        if found := _values(sentence, line):
            stated[name], draft.sources[name] = found[0], line
            return True
    for name, sentence in OF_TACTICS.items():
        if found := _values(sentence, line):
            stated.setdefault("tactics", {})[name] = found[0]
            return True
    if states := [key for key, sentence in OF_DEFENSES.items() if sentence == line]:
        stated.update(states)
    elif found := _values(PROTECTION_AGAINST, line):
        stated.setdefault("protection_against", {})[found[0]] = found[1]
    elif found := _values(WEAKNESS, line):
        stated.setdefault("weaknesses", []).append(found[0])
    elif found := _values(NOT_MODELLED, line):
        draft.not_modelled.append(found[0])
    elif line == NO_ABILITIES:
        draft.has_abilities = False
    elif line == NO_ATTACKS and not draft.lines:
        stated["attacks"] = []
    elif line == BROUGHT:
        draft.brought = True
    else:
        return False
    return True


def read_circumstances(text: str, draft: Draft) -> str:
    """Takes each line that is one of the sentences, and returns the others."""
    return "\n".join(line for line in text.split("\n") if not _take(line.strip(), draft))
