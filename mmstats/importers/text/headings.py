"""Headings as people word them, put in the one form that `sections` looks for."""

import re

from mmstats.importers.common.vocabulary import words_in

_MEANS = {
    **dict.fromkeys(("powers", "superpowers", "devices"), "Powers"),
    **dict.fromkeys(("equipment", "gear", "inventory", "possessions"), "Equipment"),
    **dict.fromkeys(("offense", "offence", "offenses", "attacks"), "Offense"),
    **dict.fromkeys(("defense", "defence", "defenses", "defences", "saves"), "Defense"),
    "advantages": "Advantages",
    "skills": "Skills",
    "complications": "Complications",
}
_AROUND = (
    *("and", "combat", "matrix", "table", "list", "summary", "super", "abilities", "actions", "weapons"),
    *("stats", "statistics", "effects", "traits", "feats", "motivations", "initiative", "resistances"),
)
_RULE = r"[-=_*•#~—<>\[\] ]"
_LINE = re.compile(
    rf"(?m)^(?P<before>{_RULE}{{0,40}})(?P<words>[A-Za-z]+(?:(?: ?[/&,+] ?|[ -])[A-Za-z]+){{0,3}})"
    r"(?: ?[\[(][^\n\[\]()]{0,30}(?:\d|(?i:pp|points|ranks))[\])])?"
    rf"(?P<after> ?:{_RULE}{{0,40}}$| ?:|{_RULE}{{0,40}}$| ?(?:--?|—) (?=[A-Za-z\"“]))"
)


def _plain(line: re.Match[str]) -> str:
    words = words_in(line["words"])
    meant = [_MEANS[word] for word in words if word in _MEANS]
    usual = len(words) == 1 and not line["before"] and line["after"].strip() in ("", ":")
    usual &= words[0] not in ("superpowers", "inventory", "possessions")
    if not meant or usual or line["words"].islower() or any(w not in (*_MEANS, *_AROUND) for w in words):
        return line[0]
    # Equipment among powers is read all the same; powers among equipment would pass for gear.
    return f"{'Powers' if 'Powers' in meant else meant[0]}:{' ' * (not line['after'].endswith(':'))}"


def with_plain_headings(text: str) -> str:
    return re.sub(r"(?m): $", ":", _LINE.sub(_plain, text))
