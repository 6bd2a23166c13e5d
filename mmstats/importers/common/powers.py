"""A list of powers cut into its effects.

Brackets in real sheets are often unbalanced and lines wrap anywhere, so the cuts go by the effects'
names: each takes the modifiers and the label before it, and all after it up to the next.
"""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from mmstats.characters.registry import EFFECTS, MODIFIERS, Bearing, effects_that_are
from mmstats.errors import InputError
from mmstats.importers.common.effects import TRAIT
from mmstats.importers.common.phrases import items, masked, one_line, pattern, tidy_name

DEFENSIVE = (*effects_that_are(Bearing.MODELLED), "senses")
_NAMING = [name for name, effect in EFFECTS.items() if effect.subject]
_NAMES = "|".join(sorted(EFFECTS, key=len, reverse=True))
_HEAD = pattern(
    rf"(?<![a-z-])(?:(?P<naming>{'|'.join(_NAMING)})"
    rf"(?P<subject>(?: (?!(?:{_NAMES}|linked)\b)[a-z&/]{{1,14}}){{1,3}})|(?P<name>{_NAMES}))"
    r"(?: ?\((?!\d)[^()]{1,60}\))? ?\+?(?P<rank>\d{1,3})"
    r"(?![\d/]|,\d{3}|[ -]?(?:ft|feet|foot|points?|mph|miles?)\b)"
    r"|(?:^|(?<=[:;(\n\"”]))\s{0,3}(?P<bare>invisibility|insubstantial|immunity(?= (?:\(|to\b)))"
    r"(?!(?: ?\([^()]{1,60}\))? ?\d)"
)
_MODIFIER = "|".join(
    [
        *(each.words for each in MODIFIERS if each.leads),
        r"ranged|close|perception|range|burst|cone|cloud|cylinder|line|shapeable|str(?:ength)?-? ?based",
        r"strength|impervious|effect|visual|auditory|mental|radio|linked|to|limited|fortitude|will|full|total",
        r"partial|half",
    ]
)
_MODIFIERS_BEFORE = pattern(
    rf"(?:(?<![a-z])(?:{_MODIFIER})(?: \d{{1,2}}(?= ))?(?: ?\(\d[^()]{{1,30}}\))?"
    r"[\s-]{1,3}){1,10}\Z"
)
_LABEL_BEFORE = re.compile(
    r"""(?:["“](?P<quoted>[^"“”]{1,80})["”]\s{0,3}[:-]?"""
    r"""|(?P<colon>(?:(?<=[;•] )[^\n:;,.()\[\]•\d]{1,30}\n)?[^\n:;,.()\[\]•]{1,80})"""
    r"""(?:\([^():;\d]{1,40}\)\s?)?:"""
    r"""|(?P<bracket>[^:;,.()\[\]•]{1,80})[(\[])\s{0,3}\Z"""
)
_SLOT_BEFORE = pattern(
    r"(?:(?:dynamic )?\b(?:D?AE|alt(?:ernate)?(?: effect)?) ?[:-]|•|(?<=\n)[-*o] )\s{0,3}\Z"
)
_COST = pattern(r" ?\(-\d{1,3} points?\)|•? ?[(\[]?(?<![\w(])-?\d{1,3} ?(?:points?|pts?|pp)\b[)\]]?\.?")
_RANK_IN_WORDS = pattern(r" ?[(\[](?:rank (\d{1,2})|(\d{1,2}) ranks?(?: only)?)[)\]]| rank (\d{1,2})\b")
_NEXT_ENTRY = re.compile(r"""\n\s?(?=(?:[-*] )?[A-Z"“•])|;\s{1,3}(?=[A-Z][^;,():\n]{1,40}[(:])""")
_NO_POWER = pattern(
    rf"(?:{_MODIFIER}|{'|'.join(each.words for each in MODIFIERS)}|array|device|extras?|flaws?|feats?"
    r"|resisted|overcome|affects|DC|D?AE|alternate|increased|reduced|quirk|source|custom|advantages|traits|none"
    rf"|{TRAIT})\b"
)
GROUP = pattern(r"\b(?:removable|array|linked|device|alternate effects?)\b|\A[\"“][^\"”]*[\"”]\Z|:\W*\Z")
"""Marks a line that only heads other powers."""
_ARRAY = pattern(r"\barray\b|alternate effects?")
_IMMUNITY_BEFORE = pattern(r"immunity (?:\d{1,2} ?\(|to )(?:[a-z]{1,14} ){0,2}\Z")
_SIDE_EFFECT_BEFORE = pattern(r"side effect(?: \d)? ?[(\[:] ?\Z")
_MARKED_LINKED = pattern(r"[(;] ?linked ?[;,)]")
_MARKED_ALTERNATE = pattern(r"[(;] ?alternate ?[;,)]")
_LOOK_BACK, MOST_POWERS = 200, 500


@dataclass
class Power:
    """One effect, with its words. Effects with the same `array` exclude each other; 0 is in none."""

    name: str
    rank: int | None
    text: str
    label: str = ""
    subject: str = ""
    array: int = 0
    linked: bool = False
    equipment: bool = False
    partners: list["Power"] = field(default_factory=list)
    """The effects that are linked to this one."""
    off: bool = False
    """It was switched off when the sheet was exported, so the totals leave it out."""
    heading: str = ""
    """A plain name just above this effect. It may head a group, or be a power that we do not know."""

    def __str__(self) -> str:
        effect = " ".join(
            filter(None, [self.name.title(), self.subject, "" if self.rank is None else str(self.rank)])
        )
        return f"{self.label}: {effect}" if self.label and self.label.lower() != self.name else effect

    @property
    def source(self) -> str:
        """Its words, without the brackets and stops that belong to its neighbours."""
        words = self.text.strip(" ,;.")
        while words.endswith(")") and words.count(")") > words.count("("):
            words = words[:-1].rstrip(" ,;.")
        return f"{self.label}: {words}" if self.label else words

    @property
    def title(self) -> str:
        return self.label or self.name.title()


class _Opening(NamedTuple):
    """Where an effect's entry and its own words start, its label, and its bullet or mark of an alternate."""

    start: int
    words: int
    label: str
    slot: str


def _opening(text: str, start: int, floor: int) -> _Opening:
    if modifiers := _MODIFIERS_BEFORE.search(text, max(floor, start - _LOOK_BACK), start):
        start = modifiers.start()
    words, label = start, ""
    slot = _SLOT_BEFORE.search(text, max(floor, start - 30), start)
    if not slot and (found := _LABEL_BEFORE.search(text, max(floor, start - _LOOK_BACK), start)):
        label, start = found["quoted"] or found["colon"] or found["bracket"], found.start()
        if re.fullmatch(r"(?i)\s*(extras?|feats?|flaws?|traits?|linked)\s*", label):
            return _Opening(words, words, "", "")
        slot = _SLOT_BEFORE.search(text, max(floor, start - 30), start + len(label) - len(label.lstrip()))
    label = tidy_name(re.sub(r'["“”]', "", label))
    return _Opening(slot.start(), words, label, slot[0]) if slot else _Opening(start, words, label, "")


def _modifies(text: str, head: re.Match[str]) -> bool:
    """ "Affects Insubstantial 2" is a modifier, and "(Total Damage 6)" a remark."""
    before = text[max(head.start() - 12, 0) : head.start()].lower().rstrip()
    remark = before.endswith(("total", "total of")) and _name(head) == "damage"
    named = _IMMUNITY_BEFORE.search(text, max(head.start() - 50, 0), head.start())
    named = named or _SIDE_EFFECT_BEFORE.search(text, max(head.start() - 30, 0), head.start())
    return bool(before.endswith(("affects", "counters", "penetrates")) or remark or named)


def _heads(text: str) -> list[re.Match[str]]:
    heads: list[re.Match[str]] = []
    for head in _HEAD.finditer(text):
        modifies = _modifies(text, head)
        # A created object's Impervious is not the character's.
        if heads and _name(heads[-1]) == "create" and _name(head) == "impervious":
            modifies |= "\n" not in text[heads[-1].end() : head.start()]
        heads += [] if modifies else [head]
    if len(heads) > MOST_POWERS:
        raise InputError(f"it lists {len(heads):,} powers, too many for one character.")
    return heads


def ranked_effects(text: str) -> list[tuple[str, int, str]]:
    """Each effect that is named with a rank: its name, the rank, and its words."""
    found = (head for head in _HEAD.finditer(text) if head["rank"] and not head[0].islower())
    return [(_name(head), int(head["rank"]), head[0]) for head in found if not _modifies(text, head)]


def with_bare_ranks(text: str) -> str:
    """ "Damage (Rank 2)" is "Damage 2"."""
    return _RANK_IN_WORDS.sub(lambda rank: f" {rank[1] or rank[2] or rank[3]}", text)


def is_prose(entry: str) -> bool:
    """A trait's name is short or has capitals, and a sentence has neither."""
    words = re.findall(r"[^\W\d_][\w']*", masked(entry).rpartition(": ")[2])
    return len(words) > 3 and 3 * sum(word.islower() for word in words) > 2 * len(words) - 1


def split_powers(text: str, equipment: bool = False, left_over: list[str] | None = None) -> list[Power]:
    """With `left_over`, prose and the labels of groups go there, and not among the powers."""
    text = re.sub(r"(?i) ?[(\[]\d{1,3} ?(?:points?|pts?|pp)[)\]](?=:)", "", text)
    text = with_bare_ranks(_COST.sub(";", re.sub(r"(?<=\w)-\n(?=\w)", "-", text)))
    text = re.sub(r"(?i)\b(str(?:ength)?)-(?=damage)", r"\1-based ", text)
    heads = _heads(text)
    openings = [
        _opening(text, head.start(), before.end() if before else 0)
        for before, head in pairwise([None, *heads])
        if head
    ]
    ends = [opening.start for opening in openings[1:]] + [len(text)]
    entries = [
        _own_words(text[opening.words : end], head.end() - opening.words)
        for head, opening, end in zip(heads, openings, ends, strict=False)
    ]
    # What stands above each effect and is no part of another: a group's label, or powers that we do not know.
    above = [text[: openings[0].start] if heads else text, *(rest for _, rest in entries)]
    marked = [bool(_MARKED_LINKED.search(own)) for own, _ in entries]
    powers, previous, leader, plain_list = _unknown(above[0], bool(heads), left_over), None, None, False
    for at, (head, opening, (own, rest)) in enumerate(zip(heads, openings, entries, strict=True)):
        rank = int(head["rank"]) if head["rank"] else None
        power = Power(
            _name(head), rank, own, opening.label, one_line(head["subject"] or ""), equipment=equipment
        )
        power.heading = _heading(above[at])
        starts_group = not at or bool(re.search(r"\w", above[at]))
        starts_array = bool(_ARRAY.search(above[at]))
        bullet = opening.slot.strip() in ("•", "-", "*", "o")
        # Bullets that no effect or array heads are only a list.
        plain_list = bullet and (not starts_array if starts_group else plain_list)
        alternate = (opening.slot and not plain_list) or _MARKED_ALTERNATE.search(own)
        # Hero Lab marks every effect of a linked group, the first too.
        leads = (starts_group or not marked[at - 1]) and any(marked[at + 1 : at + 2])
        joins = _follows_linked(text, opening.start, head.start()) or (marked[at] and not leads)
        after_comma = text[max(opening.start - 3, 0) : opening.start].strip().endswith(",")
        power.linked = bool(previous and not opening.slot and joins)
        if starts_array and opening.slot:
            power.array = _next_array(powers)
        elif previous and alternate:
            power.array = previous.array = previous.array or _next_array(powers)
        elif previous and (power.linked or (after_comma and not power.label)):
            power.array, power.label = previous.array, power.label or previous.label
        if power.linked and leader:
            leader.partners.append(power)
        else:
            leader = power
        previous = power
        powers += [power, *_unknown(rest, at + 1 < len(heads), left_over)]
    return powers


def _next_array(powers: list[Power]) -> int:
    return max((each.array for each in powers), default=0) + 1


def _name(head: re.Match[str]) -> str:
    return one_line(head["naming"] or head["name"] or head["bare"]).lower()


def _follows_linked(text: str, start: int, head: int) -> bool:
    before = text[max(start - 14, 0) : head]
    return bool(re.search(r"(?i)(?<!\()\blinked(?:\sto|\swith)?[\s:-]{1,4}[^()\n]{0,60}$", before))


def _own_words(text: str, head_end: int) -> tuple[str, str]:
    """An effect's words end where something else starts, such as the next group's label."""
    hidden = masked(text)
    for entry in _NEXT_ENTRY.finditer(hidden, head_end):
        last = hidden[max(entry.start() - 4, 0) : entry.start() + 1].rstrip()[-1:]
        labelled = re.match(r"[^\n:(),]{2,60}:", text[entry.end() : entry.end() + 61])
        ended = last in ");." or last.isdigit() or (labelled and last not in ",(-:&/")
        if ended and not _NO_POWER.match(text, entry.end()):
            return one_line(text[: entry.start()]), text[entry.start() :]
    return one_line(text), ""


def _entries(text: str) -> list[str]:
    return [each.lstrip("- ") for each in items(text, ";\n•")]


def _is_plain_name(entry: str) -> bool:
    return not re.search(rf"(?i)[\d(:]|\A(?:{_NAMES})\Z", entry)


def _may_be_power(entry: str) -> bool:
    ranked = re.search(r"[a-z] \d{1,2}(?![\w-])", masked(entry)) and not _ARRAY.search(entry)
    heads_group = GROUP.search(entry) and not ranked
    return bool(re.search(r"[A-Za-z]{3}", entry)) and not _NO_POWER.match(entry) and not heads_group


def _heading(above: str) -> str:
    last = "".join(_entries(above)[-1:])
    named = _is_plain_name(last) and _may_be_power(last) and not (is_prose(last) or last.isupper())
    return last[:60] if named else ""


def _unknown(text: str, more: bool, left_over: list[str] | None) -> list[Power]:
    """Entries that name no effect that we know. They have no words, and are only ever reported.

    With `more`, a known effect follows, and a plain name or an open bracket just before it labels its group.
    """
    entries, found = _entries(text), []
    for place, entry in enumerate(entries, 1):
        labels = more and place == len(entries) and (_is_plain_name(entry) or entry.endswith("("))
        aside = left_over is not None and (is_prose(entry) or (entry.isupper() and _is_plain_name(entry)))
        if _may_be_power(entry) and not labels and not aside:
            label, _, effect = entry.rpartition(": ")
            found.append(Power(effect[:60], None, "", tidy_name(label)))
        elif left_over is not None:
            left_over.append(entry)
    return found
